- []
- - "stdout": |
      channel0_run_percentage  0.899
      channel1_run_percentage  0.898
      channel2_run_percentage  0.907
- - "shown": |-
      **A little, and not as texture.** Colour adds +3.1 (+2.1 to +4.1) points to the wavelet
      features, and about as much to the other two from the papers. But a window's mean colour
      alone scores 71 %, which no colour texture descriptor beats.
      Our own descriptor scores 71 % in grey, and colour changes that by
      −2.0 (−3.0 to −1.1). None of this is near a useful detector.
- - "shown": |-
      Accuracy in % on unseen videos, over ten splits. Chance is 50 %.
      method,grey,colour,colour − grey
      Mean alone,66.9 ± 4.5,71.0 ± 4.0,+4.1 (+2.8 to +5.3)
      Wavelet,61.3 ± 4.6,64.4 ± 4.5,+3.1 (+2.1 to +4.1)
      Co-occurrence,64.0 ± 4.6,68.2 ± 4.2,+4.2 (+2.7 to +5.6)
      Linear,63.2 ± 3.8,66.7 ± 3.7,+3.6 (+1.9 to +5.2)
      Multiscale,70.5 ± 3.0,68.5 ± 3.0,−2.0 (−3.0 to −1.1)
- - "shown": |-
      The code of texture_lib.protocols.colour
- - "shown": |-
      The task is to tell windows inside the disc from windows outside it.
  - "shown": |-
      On unseen tiles, the mean alone scores 40 % in grey and 84 % in colour. The
      best texture descriptor in colour scores 78 %.
