- []
- []
- []
- - "shown": |-
      Two weights of a 3×3 linear filter for 150 patches, and the region that each class wins. A class with larger variances wins more ground.
- - "stdout": |
      TC = 97.3 %
- - "stdout": |
      by hand: 25.0
      3 textures: 9.46
- - "shown": |-
      Equation 23 alone gives it to the loose class, whose mean is 9 away, and
      the extra term gives it to the tight one.
- - "shown": |-
      Only the accuracy can change, here from 97.3 % to 96.0 %,
      because the classifier ignores correlations. The degree uses the whole covariance, and
      stays at 9.46.
