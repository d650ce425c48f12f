"""The values reported in the two papers. Nothing here is computed."""

import pandas as pd

SAYADI_TABLE_1 = pd.DataFrame(
    {
        "Linear": [8, 24, 48, 80, 120],
        "Exponential": [9, 25, 49, 81, 121],
        "Volterra": [72, 600, 2352, 6480, 14520],
    },
    index=pd.Index([3, 5, 7, 9, 11], name="order"),
)
SAYADI_TABLE_3 = pd.DataFrame(
    {
        "w00": [0.244, 0.229, 0.221, 0.298, 0.288, 0.305],
        "w01": [0.307, 0.314, 0.321, 0.214, 0.224, 0.201],
    },
    index=pd.MultiIndex.from_product([[1, 2], [1, 2, 3]], names=["texture", "patch"]),
)
SAYADI_TABLE_4 = pd.DataFrame(
    {"accuracy": [98.4, 96.8, 93.8, 91.0, 88.0], "degree": [171, 160, 129, 114, 93]},
    index=pd.Index(
        ["Exponential", "Volterra", "Linear", "Co-occurrence", "Lattice"], name="method"
    ),
)

MAGOULAS_HIDDEN_UNITS = {"Wavelet": 30, "Fractal": 7, "Co-occurrence": 40, "Run length": 18}
MAGOULAS_INPUT_COUNTS = {"Wavelet": 48, "Fractal": 7, "Co-occurrence": 16, "Run length": 5}
MAGOULAS_GRADIENTS = pd.DataFrame(
    [
        [1054, 688889, 924, 4906],
        [1067, 596430, 9236, 5006],
        [327, 407500, 531, 390],
        [72, 469297, 172, 180],
        [262, 23597, 677, 265],
    ],
    index=pd.Index(["bp", "mbp", "abp", "rprop", "bpvs"], name="trainer"),
    columns=list(MAGOULAS_HIDDEN_UNITS),
)
# The other trainers evaluate the error once for each gradient.
MAGOULAS_BPVS_ERRORS = {"Wavelet": 386, "Fractal": 37678, "Co-occurrence": 1008, "Run length": 388}
MAGOULAS_WAVELET_ACCURACY = dict.fromkeys(["bp", "mbp", "abp", "bpvs"], 99)
#: (method, test patterns misclassified out of 240) -> their frequency among 30 BPVS networks.
MAGOULAS_FIGURE_4 = {("Wavelet", 6): 7, ("Run length", 8): 18, ("Wavelet", 0): 1}
COLONOSCOPY = {
    "best accuracy": 96.5,
    "best hidden": 15,
    "hidden of best": 15,
    "gradients": 60,
    "worst gradients": 247,
    "fewest errors": 59,
    "hidden of fewest": 10,
}
