- []
- - "shown": |-
      (400, 64, 64)
- - "shown": |-
      One training patch of each texture.
- - "stdout": |2
                        0        1
      contrast_0   189.06  2602.09
      contrast_90   17.41  2326.00
      entropy_0      5.46     7.34
      entropy_90     5.01     7.29
- - "stdout": |2
       98.8%  ExponentialAR()
       96.2%  WaveletCooccurrence()
      100.0%  MultiscaleStatistics()
