"""Audit 5: all descriptors on the same patches, with the same three classifiers."""

from typing import Any

import numpy as np

import texture_lib as tl

from . import albums
from .albums import Album
from .jobs import DITHERED, DITHERING_MODES, Descriptors, Rows, collect_rows
from .record import SEEDS, Record, Tolerance
from .sayadi_experiments import PATCH_SIZE, make_noisy_images


def make_classifiers(seed: int) -> dict[str, Any]:
    return {
        "minimum distance": tl.MinimumDistanceClassifier(),
        "LDA": tl.linear_classifier(),
        "network": tl.FeedforwardClassifier(30, "rprop", seed, max_epochs=500),
    }


@collect_rows
def run_classifier_comparison(
    album: Album, descriptors: Descriptors, seed: int, snr: float, patches: int
) -> Rows:
    """Each descriptor's accuracy with each classifier, on a spatial hold-out of noisy images."""
    images = make_noisy_images(album, seed, snr)
    split = tl.split_patches(images, PATCH_SIZE, patches, patches, seed=seed)
    for method, descriptor in descriptors.items():
        features, classifiers = split.describe(descriptor), make_classifiers(seed)
        yield {"method": method} | {name: features.accuracy(x) for name, x in classifiers.items()}


CLASSIFIER_COMPARISON = Record(
    "audit_comparison",
    run_classifier_comparison,
    albums.load_sayadi_album,
    tl.all_descriptors(),
    {"seed": SEEDS, "scans": DITHERING_MODES, "snr": [np.inf, 5, -5], "patches": [50]},
    decisive={"seed": [0], "scans": [DITHERED], "snr": [np.inf, -5]},
    tolerance=Tolerance(absolute={"network": 5}),
)
