"""Models that released versions stored, with the inputs to train and test them again.

Each ``<case>.joblib`` is ``joblib.dump(train_model(case))`` under commit 4180e51, compressed for
the case "colour". ``version_1.json`` holds that commit's ``predict_proba(get_test_images(case))``.
Each ``<case>.npz`` is ``save_model(train_model(case))`` under release 1.2.0, and ``version_2.json``
holds its probabilities.

``unzoomed.npz`` and ``zoomed.npz`` are from release 1.4.0, with ``zoom`` 1 and 2.
``version_2_whole_images.json`` holds their probabilities for the lower half of each grey texture
and for its bottom left patch, and every fourth label in row 32 of ``segment`` on a mosaic.

Never rewrite these files.
"""

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline, make_union

import texture_lib as tl

LABELS = ["brick", "grass", "gravel"]


def compute_gradients(image):
    return [np.log(np.abs(np.diff(image, axis=axis)).mean() + 1e-3) for axis in (0, 1)]


def make_grey(image):
    return image


def make_colour(image):
    return np.dstack([image, image // 2, 255 - image])


def make_signed(image):
    return image * np.int16(4) - 500


#: For each case: the descriptor, whether load_model needs it again, and the images' conversion.
CASES = {
    "grey": (None, False, make_grey),
    "colour": (None, False, make_colour),
    "signed": (tl.Cooccurrence(levels=32, value_range=(-500, 520)), False, make_signed),
    "channels": (tl.LinearAR(3), False, make_colour),
    "function": (compute_gradients, True, make_colour),
    "pipeline": (
        make_pipeline(make_union(tl.RunLength(), tl.LinearAR(3)), PCA(9)),
        True,
        make_grey,
    ),
}


def read_textures(case):
    return [CASES[case][2](tl.read_image(tl.data.OPEN_TEXTURES / f"{x}.png")) for x in LABELS]


def train_model(case):
    model = tl.TextureClassifier(CASES[case][0], 32, 1.5, True, np.int64(0), views=40)
    labels = pd.Series(LABELS) if case == "grey" else LABELS  # object and string dtypes
    return model.fit([image[:256] for image in read_textures(case)], labels)


def get_test_images(case):
    shapes = (80, 100), (20, 50)  # the second is lower than a patch
    return [x[-height:, :width] for x in read_textures(case) for height, width in shapes]
