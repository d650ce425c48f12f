"""Tune two pretrained networks on the left halves, and test them on the right halves.

Requires the Brodatz images and PyTorch. Name steps on the command line to run only those. The
steps ``patches`` and ``speed`` read the selected configurations from the result of ``tuning``.
The step ``images`` times whole images, and needs no research data.
"""

import argparse
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from joblib import parallel_config
from scipy.linalg import cho_factor, cho_solve
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import texture_lib as tl
from texture_lib.companion import TIMINGS_DIRECTORY
from texture_lib.protocols import albums
from texture_lib.protocols.sayadi_experiments import PATCH_SIZE

from .pretrained import NORMALIZATIONS, POOLINGS, assemble_features, compute_moments
from .timing import measure_min_times, sample_crops, save_results

Rows = Iterator[dict[str, Any]]

#: (network, input size) -> candidate layer sets. The larger inputs stop at an earlier layer, so
#: that they cost about as much as the whole network on the smaller input.
LAYER_SETS: dict[tuple[str, int], list[tuple[int, ...]]] = {
    ("ResNet-50", 64): [(0, 1, 2), (2, 3), (0, 1, 2, 3), (0, 1, 2, 3, 4)],
    ("ResNet-50", 96): [(0, 1, 2)],
    ("DINOv2-small", 70): [(2, 4, 6), (3, 6, 9), (3, 6, 9, 12)],  # 5x5 tokens of 14x14 pixels
    ("DINOv2-small", 112): [(1, 2, 3), (2, 4, 6)],
}
SHRINKAGES = (0.005, 0.02, 0.1, 0.4)
SEEDS, PATCH_COUNT = range(3), 30  # as in the descriptor's records
TUNING_PATCH_COUNT = 20  # per texture and fold


def score_lda(features: tl.Split, shrinkages: Sequence[float]) -> list[float]:
    """Return the accuracy in % of ``tl.linear_classifier()`` at each of ``shrinkages``.

    The labels must count from 0, with equal class sizes. By the Woodbury identity, the linear
    system has one unknown per patch instead of per feature. All shrinkages share its Gram matrix.
    """
    scaler, labels = StandardScaler().fit(features.train), features.train_labels
    train, test = scaler.transform(features.train), scaler.transform(features.test)
    means = np.array([train[labels == label].mean(axis=0) for label in np.unique(labels)])
    residuals = train - means[labels]
    gram, projected_means = residuals @ residuals.T, residuals @ means.T
    accuracies = []
    for shrinkage in shrinkages:
        ridge = shrinkage / (1 - shrinkage) * gram.trace() / train.shape[1]
        factor = cho_factor(gram + ridge * np.eye(len(gram)))
        weights = means - cho_solve(factor, projected_means).T @ residuals
        scores = test @ weights.T - (weights * means).sum(axis=1) / 2
        accuracies.append(100 * np.mean(scores.argmax(axis=1) == features.test_labels))
    return accuracies


def tune_networks() -> Rows:
    """Yield each configuration's accuracy in two-fold cross-validation on the left halves.

    The folds are the two vertical strips of each left half, and share no pixel.
    """
    album = albums.load_brodatz_album()
    left_halves = [image[:, : album.side // 2] for image in album.images]
    split = tl.split_patches(left_halves, PATCH_SIZE, *[TUNING_PATCH_COUNT] * 2, seed=0)
    patches, labels = split.pooled()[0], split.train_labels
    for (method, size), layer_sets in LAYER_SETS.items():
        moments = compute_moments(patches, method, size, max(map(max, layer_sets)))
        for layers, pooling, normalization in product(layer_sets, POOLINGS, NORMALIZATIONS):
            folds = np.split(assemble_features(moments, layers, pooling, normalization), 2)
            accuracies = [
                score_lda(tl.Split(train, labels, validation, labels), SHRINKAGES)
                for train, validation in (folds, folds[::-1])
            ]
            for shrinkage, accuracy in zip(SHRINKAGES, np.mean(accuracies, axis=0)):
                yield {
                    "method": method,
                    "size": size,
                    "layers": " ".join(map(str, layers)),
                    "pooling": pooling,
                    "normalization": normalization,
                    "shrinkage": shrinkage,
                    "accuracy": accuracy,
                }


def select_configurations() -> dict[str, pd.Series]:
    """Return each network's row of the tuning table with the highest validation accuracy."""
    tuning = pd.read_csv(TIMINGS_DIRECTORY / "networks_tuning.csv")
    return {
        method: rows.loc[rows["accuracy"].idxmax()] for method, rows in tuning.groupby("method")
    }


def extract_features(configuration: pd.Series, patches: np.ndarray) -> np.ndarray:
    layers = list(map(int, configuration["layers"].split()))
    size = int(configuration["size"])
    moments = compute_moments(patches, configuration["method"], size, max(layers))
    return assemble_features(moments, layers, *configuration[["pooling", "normalization"]])


def build_descriptor(configuration: pd.Series) -> FunctionTransformer:
    return FunctionTransformer(partial(extract_features, configuration))


def benchmark_on_patches() -> Rows:
    """Yield the accuracies on the patches of ``multiscale.BENCHMARK``."""
    images = albums.load_brodatz_album().images
    for (method, configuration), seed in product(select_configurations().items(), SEEDS):
        split = tl.split_patches(images, PATCH_SIZE, PATCH_COUNT, PATCH_COUNT, seed=seed)
        features = split.describe(build_descriptor(configuration))
        (accuracy,) = score_lda(features, [configuration["shrinkage"]])
        yield {"seed": seed, "method": method, "accuracy": accuracy}


def benchmark_speed() -> Rows:
    """Yield the feature extraction time of the descriptor and of the selected configurations."""
    descriptors = {"Multiscale": tl.MultiscaleStatistics(n_jobs=1)}
    descriptors |= {name: build_descriptor(row) for name, row in select_configurations().items()}
    patches = sample_crops(PATCH_SIZE, 64)
    calls = [partial(descriptor.fit_transform, patches) for descriptor in descriptors.values()]
    for call in calls:
        call()  # compiles the kernels and loads the weights
    for method, seconds in zip(descriptors, measure_min_times(*calls, min_duration=5)):
        yield {"method": method, "ms a patch": 1000 * seconds / len(patches)}


def benchmark_whole_images() -> Rows:
    """Yield the time to label one 640x480 image, and DINOv2-small's time to extract its features.

    The classifier learns the upper halves of 16 bundled textures. The test images are their lower
    halves, extended by reflection. Each time is a mean over all test images, one call for each.
    """
    textures = list(tl.data.open_textures().values())[-16:]
    for color, zoom in product(("grey", "colour"), (1, 2)):
        images = [x if color == "grey" else np.dstack([x, x // 2, 255 - x]) for x in textures]
        pad_widths = [(0, 480 - 256), (0, 640 - 512), (0, 0)][: images[0].ndim]
        model = tl.TextureClassifier(zoom=zoom, random_state=0, views=100)
        model.fit([x[:256] for x in images], range(len(images)))
        seconds = []
        for image in images:
            batch = np.pad(image[256:], pad_widths, "reflect")[None]
            calls = (
                partial(model.predict, list(batch)),
                partial(compute_moments, batch, "DINOv2-small", 224, 12),
            )
            with parallel_config(n_jobs=1):
                seconds.append(
                    measure_min_times(*calls, min_duration=0)
                )  # the first round warms up
        for method, mean in zip(("TextureClassifier", "DINOv2-small"), np.mean(seconds, axis=0)):
            yield {"image": color, "zoom": zoom, "method": method, "ms an image": 1000 * mean}


STEPS = {
    "tuning": tune_networks,
    "patches": benchmark_on_patches,
    "speed": benchmark_speed,
    "images": benchmark_whole_images,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="*", choices=STEPS)
    for step in parser.parse_args().steps or STEPS:
        save_results(f"networks_{step}", STEPS[step](), ["torch", "transformers"])
