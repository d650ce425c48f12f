- []
- - "shown": |-
      **In noise, Gabor filters are more accurate than every descriptor from the two papers.** With
      linear discriminant analysis (LDA) as the classifier and a signal-to-noise ratio (SNR) of −5 dB,
      they score 93.1 %. The best of the papers' descriptors there is the
      exponential filter, at 80.5 %. Without noise their best is the
      Volterra filter, at 99.8 %, beside 99.2 % for Gabor
      filters and 97.1 % for LBP. Multiscale scores
      100.0 % without noise and 97.6 % at −5 dB.
- - "shown": |-
      Mean accuracy on a spatial hold-out. Each band spans the five seeds.
- - "shown": |-
      Mean accuracy in % with LDA, beside each descriptor's size and its time on one core.
      method,clean,5 dB,−5 dB,features,ms a patch
      Linear,93.7,93.1,68.3,80,0.22
      Volterra,99.8,86.0,35.2,600,0.52
      Exponential,93.5,96.4,80.5,81,0.52
      Lattice,66.1,64.9,50.3,80,0.76
      Co-occurrence,97.0,83.4,70.9,16,0.08
      Run length,54.6,33.7,44.5,5,0.02
      Fractal,82.1,79.0,78.5,7,0.07
      Wavelet,94.3,80.2,30.9,48,0.14
      LBP,97.1,89.4,64.5,59,0.15
      Gabor,99.2,97.7,93.1,48,1.08
      Multiscale,100.0,100.0,97.6,940,1.03
  - "shown": |-
      Accuracy in % without noise.
      method,minimum distance,LDA,network
      Linear,92.1 ± 0.4,93.7 ± 0.5,87.6 ± 1.4
      Volterra,98.9 ± 0.3,99.8 ± 0.1,93.0 ± 1.9
      Exponential,92.8 ± 0.6,93.5 ± 0.2,87.9 ± 1.0
      Lattice,49.6 ± 2.9,66.1 ± 1.4,58.9 ± 3.1
      Co-occurrence,80.8 ± 1.2,97.0 ± 1.0,88.2 ± 3.2
      Run length,44.3 ± 1.4,54.6 ± 1.6,65.0 ± 1.1
      Fractal,74.1 ± 2.2,82.1 ± 1.9,77.8 ± 1.8
      Wavelet,86.7 ± 1.2,94.3 ± 0.8,88.4 ± 1.6
      LBP,97.3 ± 0.7,97.1 ± 0.3,93.4 ± 3.9
      Gabor,99.3 ± 0.2,99.2 ± 0.2,96.4 ± 0.9
      Multiscale,97.5 ± 0.5,100.0 ± 0.0,95.5 ± 2.4
- - "shown": |-
      **Without noise, the Volterra filter is competitive with both baselines.** With LDA it is ahead
      of Gabor filters by +0.6 (+0.4 to +0.9) points, and of LBP by +2.7 (+2.4 to +3.0).
      Its order is 5 and that of the other filters is 9, so this experiment does not separate the
      effect of its quadratic terms from that of its order. The two descriptors that the papers
      propose cannot be told apart: wavelet minus exponential is +0.8 (−0.3 to +1.9).

      **In heavy noise the two baselines differ widely.** With LDA at −5 dB, Gabor filters are ahead
      of the exponential filter by +12.6 (+9.4 to +15.8) points, while that filter is ahead of
      LBP by +16.0 (+14.2 to +17.7). Its difference from the fractal features is not clear, at
      +2.0 (−2.1 to +6.2), and with the network those have the best mean of the papers' descriptors.
      The wavelet features fall to 31 % with LDA.

      **The classifier can reverse a ranking.** With LDA, Multiscale has the highest mean at every
      noise level, and at −5 dB its difference from Gabor filters is +4.5 (+2.6 to +6.4) points.
      That difference becomes −7.3 (−9.9 to −4.7) with minimum distance, and
      −6.3 (−9.3 to −3.2) with the network. Likewise, without noise, co-occurrence
      minus its wavelet version is +2.8 (+0.8 to +4.7) points with LDA,
      −0.2 (−3.4 to +3.1) with the network, and
      −5.9 (−8.4 to −3.4) with minimum distance.

      [Dithering](audit_overlap.py#the-gaps-in-the-scans), which fills the gaps in the images'
      histograms, does not change which descriptor is best with LDA. It moves the accuracy of
      run length by 3.8 points, and no other by more than
      1.8.
- - "shown": |-
      Accuracy in %: twelve bundled textures, 15 + 15 patches, no noise.
      method,minimum distance,LDA
      Linear,65.0,86.7
      Volterra,82.2,90.0
      Exponential,68.3,88.3
      Lattice,34.4,52.2
      Co-occurrence,78.3,91.1
      Run length,77.8,82.8
      Fractal,80.6,83.9
      Wavelet,78.9,87.8
      LBP,91.1,92.2
      Gabor,83.3,90.0
      Multiscale,93.9,96.1
- - "shown": |-
      In a small run on twelve bundled textures, with LDA and no noise, the best of the papers'
      descriptors is co-occurrence at 91.1 %. LBP scores
      92.2 %, Gabor filters 90.0 % and Multiscale
      96.1 %.
  - "shown": |-
      The code of texture_lib.protocols.audit_comparison
