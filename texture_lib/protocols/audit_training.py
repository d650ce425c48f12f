"""Audit 3: why the networks of Magoulas et al. train slowly, or not at all, on some inputs."""

from typing import Any

import numpy as np
from scipy.special import expit

import texture_lib as tl

from . import albums
from .albums import Album
from .jobs import DITHERING_MODES, UNDITHERED, Descriptors, Rows, collect_rows
from .magoulas_brodatz import (
    DESCRIPTORS,
    SCALERS,
    TRAINERS,
    TRAINING_TOLERANCE,
    extract_crop_features,
    get_hidden_unit_count,
    run_trainer_comparison,
    scale_features,
)
from .record import Record, Tolerance

METHODS = DESCRIPTORS | {"Run length, 8 levels": tl.RunLength(levels=8)}


@collect_rows
def measure_initial_saturation(album: Album, descriptors: Descriptors, seed: int) -> Rows:
    """An untrained network's hidden activations under each scaling; the features' collinearity."""
    for method, features in extract_crop_features(album, descriptors, seed):
        eigenvalues = np.linalg.eigvalsh(np.atleast_2d(np.corrcoef(features.train.T)))
        for inputs in SCALERS:
            X, unit_count = scale_features(features, inputs).train, get_hidden_unit_count(method)
            network = tl.FeedforwardClassifier(unit_count, random_state=seed, max_epochs=0)
            network.fit(X, features.train_labels)
            first_layer = network.weights_[: (X.shape[1] + 1) * unit_count].reshape(-1, unit_count)
            activations = expit(np.column_stack([X, np.ones(len(X))]) @ first_layer)
            yield {
                "method": method,
                "inputs": inputs,
                "largest input": np.abs(X).max(),
                "saturated": 100 * np.mean(np.abs(activations - 0.5) > 0.49),
                "codes": len(np.unique(activations.round(6), axis=0)),
                # The percentage of the inputs' energy that lies in their mean.
                "offset": 100 * np.sum(X.mean(axis=0) ** 2) / np.sum(np.mean(X**2, axis=0)),
                "in two components": 100 * eigenvalues[-2:].sum() / eigenvalues.sum(),
            }


_ONE_SEED: dict[str, Any] = {"seed": [0], "scans": DITHERING_MODES}
# The accuracy of a network that does not converge differs more between processors.
_CONVERGENCE_TOLERANCE = Tolerance(
    {"accuracy": 6, "validation": 6, "capped": 0.4}, TRAINING_TOLERANCE.relative
)
INITIAL_SATURATION = Record(
    "training_start", measure_initial_saturation, albums.load_magoulas_album, METHODS, _ONE_SEED
)
SCALINGS = Record(
    "training_scalings",
    run_trainer_comparison,
    albums.load_magoulas_album,
    METHODS,
    _ONE_SEED | {"method": METHODS, "inputs": SCALERS, "trainer": ["bp", "rprop"], "starts": [10]},
    decisive={"scans": [UNDITHERED], "inputs": ["raw", "decorrelated"], "trainer": ["bp"]},
    tolerance=_CONVERGENCE_TOLERANCE,
)
_ABP_GRID: dict[str, Any] = {"inputs": ["raw"], "trainer": ["abp"], "starts": [10]}
ABP_TOLERANCES = Record(
    "training_tolerances",
    run_trainer_comparison,
    albums.load_magoulas_album,
    DESCRIPTORS,
    _ONE_SEED | {"method": DESCRIPTORS, "tolerance": [0.04, 0.02, 0.01, 0.0]} | _ABP_GRID,
    decisive={"scans": [UNDITHERED], "method": ["Wavelet"], "tolerance": [0.04, 0.01]},
    tolerance=_CONVERGENCE_TOLERANCE,
)
_UNCAPPED_GRID: dict[str, Any] = {"trainer": TRAINERS, "cap": [1_000_000], "starts": [3]}
UNCAPPED_TRAINING = Record(
    "training_to_the_end",
    run_trainer_comparison,
    albums.load_magoulas_album,
    DESCRIPTORS,
    _ONE_SEED | {"inputs": ["divided by maximum"], "method": DESCRIPTORS} | _UNCAPPED_GRID,
    decisive={"scans": [UNDITHERED], "method": ["Wavelet", "Fractal"], "trainer": ["bp"]},
    tolerance=_CONVERGENCE_TOLERANCE,
)
