"""``PixelClassifier`` and scikit-image's trainable segmentation, on labelled micrographs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.ndimage import binary_dilation
from skimage.draw import line
from skimage.feature import multiscale_basic_features
from sklearn.base import BaseEstimator, clone
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import jaccard_score

import texture_lib as tl

from ..checks import check_choice
from ..data import Micrograph
from .jobs import Rows, collect_rows

STROKE_COUNT, STROKE_LENGTH, STROKE_WIDTH = 4, 60, 3  # for each class, in each scribbled image
SCRIBBLED_IMAGE_COUNT = 3
FOREST_SAMPLE_COUNT = 60_000


@dataclass(eq=False)
class ForestBaseline(BaseEstimator):
    """A random forest on scikit-image's ``multiscale_basic_features`` of grey images.

    With ``tuned``, each image is standardized, and the classes are sampled as ``PixelClassifier``
    samples them: in proportion to the square root of their area.
    """

    unlabeled: int = 0
    random_state: int | None = None
    tuned: bool = False

    def fit(self, X: Sequence[np.ndarray], y: Sequence[np.ndarray]) -> Self:
        masks = [labels != self.unlabeled for labels in y]
        features = np.vstack([self._describe(image)[mask] for image, mask in zip(X, masks)])
        targets = np.hstack([labels[mask] for labels, mask in zip(y, masks)])
        weights = np.bincount(targets)[targets] ** (-0.5 if self.tuned else 0.0)
        rows = np.random.default_rng(self.random_state).choice(
            len(targets), min(len(targets), FOREST_SAMPLE_COUNT), False, weights / weights.sum()
        )
        self.forest_ = RandomForestClassifier(50, max_depth=12, random_state=self.random_state)
        self.forest_.fit(features[rows], targets[rows])
        return self

    def predict(self, X: Sequence[np.ndarray]) -> list[np.ndarray]:
        return [
            self.forest_.predict(self._describe(image).reshape(image.size, -1)).reshape(image.shape)
            for image in X
        ]

    def _describe(self, image: np.ndarray) -> np.ndarray:
        if self.tuned:
            image = (image - image.mean()) / image.std()
        return multiscale_basic_features(image, sigma_min=1, sigma_max=16, workers=1)


METHODS = {
    "PixelClassifier": tl.PixelClassifier(0, progress=False),
    "scikit-image": ForestBaseline(),
    "scikit-image, tuned": ForestBaseline(tuned=True),
}


def simulate_scribbles(labels: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Return ``labels`` along random straight strokes, and 0 elsewhere.

    A stroke is centred on a random pixel of its class, and marks only pixels of that class.
    """
    scribbles = np.zeros_like(labels)
    for label in np.unique(labels):
        strokes = np.zeros(labels.shape, bool)
        for center in rng.choice(np.argwhere(labels == label), STROKE_COUNT):
            angle = rng.uniform(0, np.pi)
            offset = np.rint(STROKE_LENGTH / 2 * np.array([np.sin(angle), np.cos(angle)]))
            ends = np.clip([center - offset, center + offset], 0, np.subtract(labels.shape, 1))
            strokes[line(*ends.astype(int).ravel())] = True
        strokes = binary_dilation(strokes, np.ones((STROKE_WIDTH, STROKE_WIDTH)))
        scribbles[strokes & (labels == label)] = label
    return scribbles


@collect_rows
def run_pixel_classification(
    album: Sequence[Micrograph], classifiers: Mapping[str, Any], seed: int, task: str, labels: str
) -> Rows:
    """Each classifier's intersection over union in %, by class, pooled over the test images.

    A classifier has the interface of ``PixelClassifier(unlabeled=0)``.
    """
    check_choice("task", task, {micrograph.task for micrograph in album})
    check_choice("labels", labels, ("dense", "scribbles"))
    train, test = (
        [x for x in album if (x.task, x.part) == (task, part)] for part in ("train", "test")
    )
    y_train, rng = [x.labels + 1 for x in train], np.random.default_rng(seed)
    if labels == "scribbles":
        train = [train[index] for index in rng.permutation(len(train))[:SCRIBBLED_IMAGE_COUNT]]
        y_train = [simulate_scribbles(x.labels + 1, rng) for x in train]
    y_true = np.hstack([x.labels.ravel() + 1 for x in test])
    for method, classifier in classifiers.items():
        model = clone(classifier).set_params(random_state=seed)
        predictions = model.fit([x.image for x in train], y_train).predict([x.image for x in test])
        y_pred = np.hstack([prediction.ravel() for prediction in predictions])
        for label, iou in zip(np.unique(y_true), jaccard_score(y_true, y_pred, average=None)):
            yield {"method": method, "class": f"class {label - 1}", "iou": 100 * iou}
