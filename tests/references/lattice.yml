- []
- []
- - "shown": |-
      A lattice predicts the pixel o from ever larger rectangles. Each gives one feature: how much its far corner c adds. Here are three of the eight at order 3. An offset counts rows up, then columns to the left.
- - "stdout": |
      C = [ 4. 12.], a = -0.333
      C = [ 8. 16.], a = -0.500
- - "stdout": |
      k = -0.996
- []
- - "stdout": |
      80 coefficients; the first three are [-0.98   0.886 -0.545]
- - "shown": |-
      A corner of one field. Its rare bright spots are the skew that cumulants need.
- - "shown": |-
      Mean and standard deviation of 20 estimates. A perfect one lies on the line.
  - "shown": |-
      The largest bias is 0.009 with cumulants and 0.292 with
      least squares. The cumulant estimates scatter
      6 times as much. A classifier does not mind
      a steady bias, and does mind scatter. The authors likewise blame the variance of OLRIV's
      coefficients for its coming last in their comparison.
- - "shown": |-
      It fails, with its largest error up from 0.009 to 0.296, because a
      Gaussian field has no third-order cumulants.
