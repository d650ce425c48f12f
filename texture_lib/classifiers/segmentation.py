"""Segmentation: a class for each pixel, from the class scores of overlapping windows.

Window scores blur the boundaries between regions. They are refined by classification EM: each
class's 3x3 neighbourhoods in the image itself are modelled, and the pixels near a boundary are
reassigned by the spatially smoothed posterior, with the window probabilities as a tempered prior.
"""

import math
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import gaussian_filter, maximum_filter
from scipy.special import softmax

from .._parallel import (
    create_progress_bar,
    get_configured_n_jobs,
    limit_blas_threads,
    run_in_threads,
)
from ..images.intensity import standardize_images
from .discriminant import compute_log_density

# In pixels. Tiling bounds the memory, and adapts the class models to uneven illumination.
# Tiles are refined independently, so a boundary can shift where two tiles meet.
_TILE_SIZE, _TILE_MARGIN = 512, 48
_REFINEMENT_ITERATIONS = 2
_MAX_SAMPLE_COUNT = 1 << 16  # neighbourhoods to which a class's distribution is fitted
_MAX_QUARTER_STRIDE_WINDOW_COUNT = 1 << 14  # above it, windows overlap by 50 % instead of 75 %
# The prior is (window probability + offset) ** exponent, so it favours a class by at most 2:1.
_PRIOR_OFFSET, _PRIOR_EXPONENT = 0.01, 0.15
_MIN_LOG_LIKELIHOOD = -600  # relative to a tile's maximum; prevents underflow to zero
_COVARIANCE_RIDGE = 1e-4


def compute_window_origins(shape: tuple[int, ...], window_size: int) -> list[np.ndarray]:
    """Return the top rows and the left columns of evenly spaced windows that cover ``shape``."""
    has_quarter_stride = (
        shape[0] * shape[1] <= _MAX_QUARTER_STRIDE_WINDOW_COUNT * (window_size / 4) ** 2
    )
    stride = window_size / (4 if has_quarter_stride else 2)
    max_offsets = (length - window_size for length in shape[:2])
    return [
        np.linspace(0, max_offset, int(np.ceil(max_offset / stride)) + 1, dtype=int)
        for max_offset in max_offsets
    ]


def label_pixels(
    image: np.ndarray, scores: np.ndarray, window_size: int, progress: bool
) -> np.ndarray:
    """Return the class index of each pixel, with shape (h, w).

    ``scores`` holds the log likelihoods of the windows at :func:`compute_window_origins`, with
    shape (window rows, window columns, classes).
    """
    window_origins = compute_window_origins(image.shape, window_size)
    class_indices = np.empty(image.shape[:2], np.int32)

    def label_tile(tile_origin: tuple[int, int]) -> None:
        coordinates = [
            np.arange(max(start - _TILE_MARGIN, 0), min(start + _TILE_SIZE + _TILE_MARGIN, length))
            for start, length in zip(tile_origin, image.shape)
        ]
        candidate_classes, probabilities = _interpolate_window_scores(
            scores, window_origins, coordinates, window_size
        )
        tile_classes = candidate_classes[
            _refine_boundaries(image[np.ix_(*coordinates)], probabilities, window_size)
        ]
        top, left = tile_origin
        cropped = tile_classes[top - coordinates[0][0] :, left - coordinates[1][0] :]
        tile_box = np.s_[top : top + _TILE_SIZE, left : left + _TILE_SIZE]
        class_indices[tile_box] = cropped[:_TILE_SIZE, :_TILE_SIZE]
        progress_bar.update()

    tile_origins = list(product(*(range(0, length, _TILE_SIZE) for length in image.shape[:2])))
    progress_bar = create_progress_bar(
        progress, total=len(tile_origins), delay=2, desc="boundaries", unit=" tiles"
    )
    with progress_bar, limit_blas_threads():  # BLAS's threads would oversubscribe the cores
        # At most two threads, since each allocates the per-class maps of a tile.
        run_in_threads(label_tile, tile_origins, n_jobs=1 if get_configured_n_jobs() == 1 else 2)
    return class_indices


def _interpolate_window_scores(
    scores: np.ndarray,
    window_origins: list[np.ndarray],
    coordinates: list[np.ndarray],
    window_size: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Return a tile's candidate classes, and their probabilities with shape (candidates, h, w).

    ``coordinates`` holds the tile's row and column indices. A class is a candidate if it has the
    top score in a window that overlaps the tile. Likelihoods are interpolated with a separable
    triangular kernel before they are normalised, so a window that straddles a boundary, and is
    unlikely under every class, has little weight.
    """
    row_weights, column_weights = (
        np.maximum(window_size / 2 - np.abs(indices[:, None] - origins - (window_size - 1) / 2), 0)
        for indices, origins in zip(coordinates, window_origins)
    )
    row_mask, column_mask = row_weights.any(axis=0), column_weights.any(axis=0)
    tile_scores = scores[np.ix_(row_mask, column_mask)]
    candidate_classes = np.unique(tile_scores.argmax(axis=2))
    log_likelihoods = tile_scores[..., candidate_classes] - tile_scores.max()
    likelihoods = np.exp(np.maximum(log_likelihoods, _MIN_LOG_LIKELIHOOD))
    interpolated = (
        row_weights[:, row_mask] @ np.moveaxis(likelihoods, 2, 0) @ column_weights[:, column_mask].T
    )
    return candidate_classes, (interpolated / interpolated.sum(axis=0)).astype(np.float32)


def _refine_boundaries(tile: np.ndarray, probabilities: np.ndarray, window_size: int) -> np.ndarray:
    """Return each pixel's index into the first axis of ``probabilities``, with shape (h, w).

    Each iteration refits one distribution per class, reassigns the pixels within a quarter of
    ``window_size`` of a boundary, and applies a Gaussian-weighted majority filter.
    """
    labels = probabilities.argmax(axis=0)
    if not np.ptp(labels):
        return labels
    neighborhoods = _extract_neighborhoods(tile)
    sigma = min(window_size, 32) / 10  # of the Gaussian smoothing, in pixels
    prior, label_values = (
        (probabilities + _PRIOR_OFFSET) ** _PRIOR_EXPONENT,
        np.arange(len(probabilities)),
    )
    for _ in range(_REFINEMENT_ITERATIONS):
        log_likelihoods = np.full(probabilities.shape, -np.inf, np.float32)
        for label in np.unique(labels):
            class_mask = labels == label
            dilated_mask = maximum_filter(class_mask, window_size // 2 + 1)
            log_likelihoods[label][dilated_mask] = _compute_log_likelihood(
                neighborhoods, class_mask, dilated_mask
            )
        smoothed_likelihoods = _smooth_maps(softmax(log_likelihoods, axis=0), sigma)
        unfiltered_labels = (smoothed_likelihoods * prior).argmax(axis=0)
        one_hot = unfiltered_labels == label_values[:, None, None]
        labels = _smooth_maps(one_hot, 2 * sigma).argmax(axis=0)  # the majority filter
    return labels


def _extract_neighborhoods(tile: np.ndarray) -> np.ndarray:
    """Return the standardised tile's 3x3 neighbourhoods, with shape (h, w, 9 * channels)."""
    standardized = standardize_images(np.atleast_3d(tile)[None])[0].astype(np.float32)
    padded = np.pad(standardized, [(1, 1), (1, 1), (0, 0)], "reflect")
    return sliding_window_view(padded, (3, 3), axis=(0, 1)).reshape(*tile.shape[:2], -1)


def _compute_log_likelihood(
    neighborhoods: np.ndarray, class_mask: np.ndarray, query_mask: np.ndarray
) -> np.ndarray:
    """Return a Student's t log density at each pixel of ``query_mask``.

    Its location and scale matrix are the sample mean and covariance within ``class_mask``.
    """
    coordinates = np.argwhere(class_mask)
    stride = math.ceil(len(coordinates) / _MAX_SAMPLE_COUNT)
    samples = neighborhoods[*coordinates[::stride].T].astype(np.float64)
    mean = samples.mean(axis=0).astype(np.float32)
    covariance = np.cov(samples.T, bias=True) + _COVARIANCE_RIDGE * np.eye(len(mean))
    chunks = zip(np.array_split(neighborhoods, 8), np.array_split(query_mask, 8))  # to save memory
    return np.hstack([compute_log_density(rows[mask], mean, covariance) for rows, mask in chunks])


def _smooth_maps(maps: np.ndarray, sigma: float) -> np.ndarray:
    """Apply a Gaussian filter to each of ``maps``, which has shape (classes, h, w)."""
    return gaussian_filter(maps, sigma, output=np.float32, truncate=2.5, axes=(1, 2))
