"""``MultiscaleStatistics`` and its baselines on all 111 Brodatz textures, also under transforms."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from skimage.feature import local_binary_pattern
from skimage.transform import rescale, rotate
from sklearn.preprocessing import FunctionTransformer

import texture_lib as tl

from . import albums
from .albums import Album, crop_center
from .jobs import DITHERING_MODES, UNDITHERED, Descriptors, Rows, collect_rows
from .record import Record
from .sayadi_experiments import PATCH_SIZE


def compute_lbp_histograms(patches: np.ndarray) -> np.ndarray:
    """Return histograms of the 59 uniform local binary patterns, at three radii."""

    def compute_histogram(patch: np.ndarray, radius: int) -> np.ndarray:
        codes = local_binary_pattern(patch, 8, radius, "nri_uniform").astype(int)
        return np.bincount(codes.ravel(), minlength=59) / codes.size

    return np.array([np.concatenate([compute_histogram(x, r) for r in (1, 2, 4)]) for x in patches])


METHODS = {
    "Multiscale": tl.MultiscaleStatistics(),
    "LBP": FunctionTransformer(compute_lbp_histograms),
    "Wavelet": tl.WaveletCooccurrence(),
    "Exponential": tl.ExponentialAR(standardize=True),
}
#: A regular expression for the feature names that each ablation removes.
ABLATIONS = {
    "the covariances": "covariance",
    "the bright pool": "s1:bright",
    "the oriented pool": "oriented",
    "the rank channels": "spike|below|above",
    "relief, coherence and alignment": "relief|coherence|alignment",
    "scales 2 and 3": "s2|s3",
    "the prediction error": "residual",
    "the contrast": "contrast|surround",
}
MAX_ZOOM = 1.41
_NOISE = "noise at 0 dB"  # affects training too, so it is added to the whole images
PERTURBATIONS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "none": np.asarray,
    "half contrast": lambda x: 0.25 + x / 2,
    "gamma 2": np.square,
    "zoom 1.25": partial(rescale, scale=1.25, order=3),
    "turned 90°": np.rot90,
    "turned 2°": partial(rotate, angle=2, order=3, mode="reflect"),
    "turned 30°": partial(rotate, angle=30, order=3, mode="reflect"),
    _NOISE: np.asarray,
}


@collect_rows
def run_benchmark(album: Album, descriptors: Descriptors, seed: int, patches: int) -> Rows:
    """Each descriptor's accuracy on a spatial hold-out, and that of each multiscale ablation."""
    split = tl.split_patches(album.images, PATCH_SIZE, patches, patches, seed=seed)
    features = {method: split.describe(descriptor) for method, descriptor in descriptors.items()}
    if isinstance(multiscale := descriptors.get("Multiscale"), tl.MultiscaleStatistics):
        names = pd.Series(multiscale.get_feature_names_out())
        for component, pattern in ABLATIONS.items():
            is_retained = ~names.str.contains(pattern)
            features[f"without {component}"] = features["Multiscale"].columns(is_retained)
    for method in features:
        yield {"method": method, "accuracy": features[method].accuracy(tl.linear_classifier())}


def count_confusions(album: Album, descriptor: Any, seed: int, patches: int) -> pd.DataFrame:
    """The nonzero off-diagonal entries of the confusion matrix."""
    split = tl.split_patches(album.images, PATCH_SIZE, patches, patches, seed=seed)
    features, names = split.describe(descriptor), np.array(album.names)
    classifier = tl.linear_classifier().fit(features.train, features.train_labels)
    y_true, y_pred = features.test_labels, classifier.predict(features.test)
    pairs = pd.DataFrame({"plate": names[y_true], "taken for": names[y_pred]})
    return pairs[y_pred != y_true].groupby(list(pairs)).size().reset_index(name="errors")


@collect_rows
def run_robustness_test(
    album: Album, descriptors: Descriptors, seed: int, change: str, patches: int
) -> Rows:
    """Each descriptor's accuracy on test patches under one of ``PERTURBATIONS``."""
    rng, images = np.random.default_rng(seed), album.images
    if change == _NOISE:
        images = [tl.add_noise(image, 0, seed=rng) for image in images]
    # Sample with a margin and crop after the perturbation, so that no padding remains.
    padded = tl.split_patches(images, 96, patches, patches, seed=rng)
    perturbed = [crop_center(PERTURBATIONS[change](x / 255), PATCH_SIZE) for x in padded.test]
    split = padded._replace(
        train=np.array([crop_center(patch, PATCH_SIZE) for patch in padded.train]),
        test=np.rint(255 * np.clip(perturbed, 0, 1)).astype(np.uint8),
    )
    for method, descriptor in descriptors.items():
        accuracy = split.describe(descriptor).accuracy(tl.linear_classifier())
        yield {"method": method, "accuracy": accuracy}


def sample_transformed_patches(
    album: Album, seed: int, patches: int
) -> tuple[np.ndarray, np.ndarray]:
    """Return randomly scaled and rotated patches of the right halves, and their labels."""
    rng = np.random.default_rng(seed)
    padded = tl.split_patches(album.images, 2 * PATCH_SIZE, 1, patches, seed=rng)
    scaled = (rescale(x / 255, MAX_ZOOM ** rng.uniform(-1, 1), order=3) for x in padded.test)
    rotated = (rotate(x, rng.uniform(0, 360), order=3, mode="reflect") for x in scaled)
    cropped = [crop_center(x, PATCH_SIZE) for x in rotated]
    return np.rint(255 * np.array(cropped)).astype(np.uint8), padded.test_labels


@collect_rows
def run_augmentation_test(
    album: Album, descriptors: Descriptors, seed: int, views: int, patches: int
) -> Rows:
    """``TextureClassifier``, trained on the left halves: its accuracy and confidence, in %."""
    test_patches, y_true = sample_transformed_patches(album, seed, patches)
    left_halves = [image[:, : album.side // 2] for image in album.images]
    for method, descriptor in descriptors.items():
        model = tl.TextureClassifier(descriptor, PATCH_SIZE, MAX_ZOOM, True, seed, views=views)
        model.set_params(progress=False).fit(left_halves, range(len(left_halves)))
        probabilities = model.predict_proba(test_patches)
        is_correct, confidence = probabilities.argmax(axis=1) == y_true, probabilities.max(axis=1)
        yield {
            "method": method,
            "accuracy": 100 * is_correct.mean(),
            "confidence": 100 * confidence.mean(),
            "sure mistakes": 100 * np.mean(~is_correct & (confidence > 0.99)),
        }


_GRID: dict[str, Any] = {"seed": range(3), "patches": [30]}
BENCHMARK = Record(
    "multiscale_plates",
    run_benchmark,
    albums.load_brodatz_album,
    METHODS,
    _GRID | {"scans": DITHERING_MODES},
    decisive={"seed": [0], "scans": [UNDITHERED]},
)
CONFUSIONS = Record(
    "multiscale_confusions",
    count_confusions,
    albums.load_brodatz_album,
    METHODS["Multiscale"],
    _GRID,
)
_LBP_AND_MULTISCALE = {name: METHODS[name] for name in ("LBP", "Multiscale")}
ROBUSTNESS = Record(
    "multiscale_changes",
    run_robustness_test,
    albums.load_brodatz_album,
    _LBP_AND_MULTISCALE
    | {"Multiscale, invariant": tl.MultiscaleStatistics(rotation_invariant=True)},
    {"seed": range(3), "change": list(PERTURBATIONS), "patches": [15]},
    decisive={"seed": [0], "change": ["gamma 2", "zoom 1.25", "turned 30°"]},
)
_AUGMENTATION_METHODS = _LBP_AND_MULTISCALE | {"Default": None}
AUGMENTATION = Record(
    "multiscale_views",
    run_augmentation_test,
    albums.load_brodatz_album,
    _AUGMENTATION_METHODS,
    _GRID | {"views": [100, 400], "method": _AUGMENTATION_METHODS},
    decisive={"seed": [0], "views": [100], "method": ["Multiscale", "Default"]},
)
