- []
- []
- []
- - "shown": |-
      A 9×9 window of gravel and the terms of its series, each on its own colour scale. A matrix product sums along rows and columns, so the higher terms look woven.
- - "stdout": |
      [[0.  1.  0.5]
       [0.  0.  1. ]
       [0.  0.  0. ]]
- - "stdout": |
      update='exponential': the centre weight is 0.0854
      update='window': the centre weight is 0.0800
- - "shown": |-
      [Sayadi et al., Table 1] The number of weights in each filter.
      order,Linear,Exponential,Volterra
      3,8,9,72
      5,24,25,600
      7,48,49,2352
      9,80,81,6480
      11,120,121,14520
- - "shown": |-
      At order 9 and step 0.1. Below 2, no update can make its own error grow.
      filter,step × squared norm
      Linear,0.32
      Volterra,1.34
      Exponential,1.93
      "Exponential, whole series",2.55
- - "shown": |-
      Three terms miss the whole series by 2 %, where two miss it by 11 %
      and one by 39 %.
- - "shown": |-
      They head for a plain copy of the target, which is among the inputs: the centre weight
      has reached 0.99, and the others are within
      0.005 of zero.
