- []
- []
- - "shown": |-
      One row of old_brick, covered by boxes that are s pixels wide. A row is a curve and not a landscape, so halving the boxes takes only two to four times as many.
- - "stdout": |
      r = 0.25: N_r = 32
      r = 0.5: N_r = 6
- - "stdout": |
      tiny: D = 2.415
      flat: D = 2.000
      checkerboard: D = 3.000
- []
- []
- - "shown": |-
      The seven images of a patch of old_brick, each with its dimension.
- - "shown": |-
      Three surfaces of known dimension.
  - "shown": |-
      The mean estimate over ten surfaces of each kind. The black line is the truth.
  - "shown": |-
      A true 2.1 reads as 2.10, and a true 2.9 as only
      2.46: a small cell has too few pixels to show its full range. The
      ranking is right, and a steady bias does not trouble a classifier.
- - "shown": |-
      It can, since the boxes are fixed in grey levels: a quarter of the contrast takes the
      patch from 2.46 to 2.40, while the four stretched images move by
      at most 0.004.
