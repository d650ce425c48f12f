- []
- []
- []
- - "shown": |-
      A co-occurrence matrix, with 32 grey levels. Where near pixels are alike, pairs crowd the diagonal. They spread out with distance, and more slowly along a texture's lines than across them.
- - "stdout": |
      The image:
      [[0 0 1 1]
       [0 0 1 1]
       [0 2 2 2]
       [2 2 3 3]]
      Its counts:
      [[4 2 1 0]
       [2 4 0 0]
       [1 0 6 1]
       [0 0 1 2]]
- []
- - "stdout": |
      [[1 2 0 0]
       [0 2 0 0]
       [0 1 1 0]
       [0 1 0 0]]
- []
- - "shown": |-
      [Magoulas et al., Table 1] All nine measures on the tiny image. The library gives the values found by hand.
      measure,by hand,as misprinted
      "f1, energy",0.1458,–
      "f2, correlation",0.7195,–
      "f3, inverse difference moment",0.8083,inf
      "f4, entropy",2.0947,–
      "r1, long-run emphasis",4.2500,–
      "r2, short-run emphasis",0.3264,–
      "r3, grey-level nonuniformity",2.2500,4.7500
      "r4, run-length nonuniformity",4.7500,2.2500
      "r5, run percentage",0.5000,2.1250
- - "shown": |-
      The correlation goes from 0.80 to 0.00, and the run
      percentage from 0.98 to 0.99. With 256 levels, the mean run was
      1.0 pixels long to begin with.
- - "shown": |-
      It takes few levels: the mean run is 1.0 pixels long with 256,
      1.1 with 64, 1.3 with 16 and 3.1 with 4.
