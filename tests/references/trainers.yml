- []
- []
- - "shown": |-
      A small network. Each line is a weight, and the weights from a constant 1 are the biases. A patch goes to the class with the largest output.
- []
- - "stdout": |
      E = 0.125, g = [-3. -1. -1. -2.] / 16
- []
- []
- []
- []
- - "stdout": |
      bp     [-0.2  -0.16]
      mbp    [-0.02   -0.0376]
      abp    [-0.02    -0.03858]
      rprop  [-0.1  -0.12]
      bpvs   [-0.2 -0.4]
- []
- - "shown": |-
      40 epochs of each rule from one start. All but Rprop begin at rate 0.5. The cross is the minimum.
  - "shown": |-
      Here the error ends lowest under BPVS, at 0.00041, and highest under
      BP, at 0.022. The [experiments](magoulas_brodatz.py) compare the rules
      on whole networks.
- - "stdout": |
      All 43 weights and slopes agree. E starts at 11.343.
- - "shown": |-
      Only Rprop keeps its path, because it uses nothing but the gradient's sign.
