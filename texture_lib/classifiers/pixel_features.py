"""The features of ``PixelClassifier``: Gaussian derivatives and their pooled energies.

Fine scales are computed tile by tile, at full resolution. Coarse scales and pooled energies vary
slowly, so they are computed once for the whole image, on a Gaussian pyramid, and interpolated into
each tile. A pixel's features therefore do not depend on the tiling.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import product
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.ndimage import gaussian_filter
from sklearn.decomposition import PCA

from .._parallel import run_in_threads
from ..images.augmentation import fill_by_reflection
from ..images.masks import get_mask

Tile = tuple[slice, slice]

_FINE_SIGMAS = (0.7, 1.5, 3)
_STRIDES = (4, 8, 16, 32)  # of the pyramid's levels
_SIGMA_IN_CELLS = 1.5  # of each level
_POOLING_STRIDES = (4, 16)
_TILE_SIZE = 120  # a multiple of the first stride; a power of two would cause cache conflicts
_MARGIN = 10  # the radius of the widest fine Gaussian, plus one pixel for its derivatives
_BIN_COUNT = 8
_MAX_MAGNITUDE = 1e6  # of a normalized pixel, so that its square is finite in float32


class IntensityScale(NamedTuple):
    """Maps channels to their principal components. It is fitted once, and shared by all images.

    In a colour image the components separate brightness from colour. Each is measured in units of
    its typical difference between adjacent pixels, so that the image's own units have no effect.
    """

    offsets: np.ndarray  # (channels,)
    projection: np.ndarray  # (channels, components)
    bin_edges: np.ndarray  # (components, bins + 1)

    @classmethod
    def fit(cls, images: list[np.ndarray], samples: np.ndarray) -> Self:
        """Fit the units on whole images, and the rest on pixel values of shape (n, channels)."""
        differences = np.vstack([part for x in images for part in _sample_differences(x)])
        offsets, units = np.median(samples, axis=0), _compute_units(differences)
        pca = PCA(svd_solver="full")
        with np.errstate(invalid="ignore"):  # a constant image has no explained variance ratio
            pca.fit(((samples - offsets) / units).clip(-_MAX_MAGNITUDE, _MAX_MAGNITUDE))
        # A constant or duplicated channel leaves a component that is only rounding error.
        is_retained = pca.singular_values_ >= 1e-6 * pca.singular_values_[0]
        projection = pca.components_[is_retained].T / units[:, None]
        projection /= _compute_units(differences @ projection)
        values = ((samples - offsets) @ projection).clip(-_MAX_MAGNITUDE, _MAX_MAGNITUDE)
        quantiles = np.quantile(values, np.linspace(0.001, 0.999, _BIN_COUNT + 1), axis=0)
        # Quantiles alone would coincide where one value, such as a black background, dominates.
        edges = (quantiles + np.linspace(quantiles[0], quantiles[-1], _BIN_COUNT + 1)) / 2
        return cls(offsets, projection, edges.T.astype(np.float32))


class PixelFeatures:
    """The feature maps of one image. The constructor builds the pyramid."""

    def __init__(self, image: np.ndarray, scale: IntensityScale) -> None:
        pixels = np.asarray(image)
        if np.ma.is_masked(image):
            pixels = fill_by_reflection(pixels, get_mask(image))
        self._pixels, self._scale = np.atleast_3d(pixels), scale
        self._pyramids = [self._build_pyramid(index) for index in range(len(scale.bin_edges))]

    def compute(self, tile: Tile) -> np.ndarray:
        """Return the features of a tile, with shape ``(features, height, width)``."""
        return np.concatenate([maps for _, maps in self._generate_features(tile)])

    def _generate_features(self, tile: Tile) -> Iterator[tuple[Any, np.ndarray]]:
        """Yield stacks of maps with their sigmas, which repeat. Model files depend on the order."""
        sigmas = np.array([_FINE_SIGMAS[0], *_FINE_SIGMAS])  # of ``intensities``
        for component, pyramid in enumerate(self._pyramids):
            padded = self._read_tile(tile, component)
            smoothed = _smooth(padded)
            intensities = _crop(np.stack([padded, *smoothed]), _MARGIN)
            levels = {stride: _interpolate(maps, stride, tile) for stride, maps in pyramid.items()}
            background = levels[_STRIDES[-1]][:1]
            yield sigmas[::2], intensities[::2]
            yield sigmas, intensities - background
            yield _FINE_SIGMAS, _compress(_compute_derivatives(_crop(smoothed, _MARGIN - 1)))
            yield sigmas[0], _compute_morphology(_crop(smoothed[0], _MARGIN - 2))
            # Piecewise-linear encoding, with which a small network can learn a sharp threshold.
            edges = self._scale.bin_edges[component, :, None, None]
            for sigma, intensity in zip(sigmas[:3], intensities):
                yield sigma, intensity.clip(edges[:-1], edges[1:])
            for stride, level in levels.items():
                if stride != _STRIDES[-1]:
                    level[:1] -= background
                yield _SIGMA_IN_CELLS * stride, level

    def _read_tile(self, tile: Tile, component: int) -> np.ndarray:
        """Return one component of a tile and its margin. The image's borders reflect."""
        rows, columns = map(_get_reflected_indices, tile, self._pixels.shape)
        values = self._pixels[rows[:, None], columns] - self._scale.offsets
        values = np.tensordot(values, self._scale.projection[:, component], 1)
        return values.clip(-_MAX_MAGNITUDE, _MAX_MAGNITUDE).astype(np.float32)

    def _build_pyramid(self, component: int) -> dict[int, np.ndarray]:
        """Return a stack of maps for each stride: the intensity, its derivatives, any energies."""
        step = _STRIDES[0]
        height, width = (-(-length // step) for length in self._pixels.shape[:2])
        maps = np.empty((1 + 7 * len(_FINE_SIGMAS), height, width), np.float32)

        def fill_cells(tile: Tile) -> None:
            smoothed = _crop(_smooth(self._read_tile(tile, component)), _MARGIN - 1)
            cells: Any = tuple(slice(axis.start // step, axis.stop // step) for axis in tile)
            maps[0, *cells] = _average_blocks(_crop(smoothed[0], 1), step)
            maps[1:, *cells] = _average_blocks(_compute_energies(smoothed), step)

        run_in_threads(fill_cells, split_into_tiles(height * step, width * step), -1)
        blur = partial(gaussian_filter, truncate=3, axes=(1, 2))
        levels, pyramid = [blur(maps, _SIGMA_IN_CELLS, output=maps)], {}
        for _ in _STRIDES[1:]:  # halving the size leaves a quarter of the variance, in cells
            levels.append(blur(levels[-1][:, ::2, ::2], _SIGMA_IN_CELLS * 0.75**0.5))
        for stride, level in zip(_STRIDES, levels):
            derivatives = _compute_derivatives(np.pad(level[0], 1, "symmetric")[None])
            energies = [_compress_energies(level[1:])] if stride in _POOLING_STRIDES else []
            pyramid[stride] = np.concatenate([level[:1], _compress(derivatives), *energies])
        return pyramid


def get_feature_sigmas(scale: IntensityScale) -> np.ndarray:
    """Return the scale of each feature: the sigma of its widest Gaussian, in pixels."""
    pixel = np.zeros((1, 1, len(scale.offsets)))
    groups = PixelFeatures(pixel, scale)._generate_features(*split_into_tiles(1, 1))
    return np.concatenate([np.resize(sigmas, len(maps)) for sigmas, maps in groups])


def split_into_tiles(height: int, width: int) -> list[Tile]:
    rows, columns = (
        [slice(start, min(start + _TILE_SIZE, length)) for start in range(0, length, _TILE_SIZE)]
        for length in (height, width)
    )
    return list(product(rows, columns))


def _get_reflected_indices(axis: slice, length: int) -> np.ndarray:
    indices = np.arange(axis.start - _MARGIN, axis.stop + _MARGIN) % (2 * length)
    return np.minimum(indices, 2 * length - 1 - indices)


def _smooth(image: np.ndarray) -> np.ndarray:
    """Blur a tile at each fine scale. At this size, matrix products are faster than filtering."""
    return _get_blur_matrices(len(image)) @ image @ _get_blur_matrices(image.shape[1]).mT


@lru_cache(maxsize=8)
def _get_blur_matrices(length: int) -> np.ndarray:
    identity = np.eye(length, dtype=np.float32)
    return np.stack([gaussian_filter(identity, s, truncate=3, axes=0) for s in _FINE_SIGMAS])


def _crop(maps: np.ndarray, margin: int) -> np.ndarray:
    return maps[..., margin:-margin, margin:-margin]


def _compute_derivatives(maps: np.ndarray) -> np.ndarray:
    """Return seven derivative features of each map, without its outermost pixels.

    They are the gradient's magnitude, the Hessian's two eigenvalues, the gradient's two components,
    and the two components of the Hessian that change with orientation. The result has the shape
    ``(7 * len(maps), height - 2, width - 2)``, and is ordered by feature first.
    """
    left, middle, right = maps[..., :-2], maps[..., 1:-1], maps[..., 2:]
    x_differences, twice_center = (right - left) / 2, 2 * middle[:, 1:-1]
    dx, dy = x_differences[:, 1:-1], (middle[:, 2:] - middle[:, :-2]) / 2
    dxy = (x_differences[:, 2:] - x_differences[:, :-2]) / 2
    dxx = left[:, 1:-1] + right[:, 1:-1] - twice_center
    dyy = middle[:, :-2] + middle[:, 2:] - twice_center
    mean, half_difference = (dxx + dyy) / 2, (dxx - dyy) / 2
    radius, magnitude = np.sqrt(half_difference**2 + dxy**2), np.sqrt(dx**2 + dy**2)
    return np.concatenate([magnitude, mean + radius, mean - radius, dx, dy, half_difference, dxy])


def _compute_energies(maps: np.ndarray) -> np.ndarray:
    """Return seven maps to pool for each of ``maps``, ordered as ``_compute_derivatives`` does.

    They are the gradient's magnitude, the four half-wave rectified eigenvalues, and two measures of
    the gradient's orientation: along the axes, and along the diagonals.
    """
    magnitude, larger, smaller, dx, dy, _, _ = np.split(_compute_derivatives(maps), 7)
    rectified = [np.maximum(x, 0) for x in (larger, -larger, smaller, -smaller)]
    return np.concatenate([magnitude, *rectified, abs(dx) - abs(dy), abs(dx + dy) - abs(dx - dy)])


def _compress(derivatives: np.ndarray) -> np.ndarray:
    """Apply a signed logarithm, so that strong edges do not dominate weak texture."""
    return np.arcsinh(10 * derivatives)


def _compress_energies(energies: np.ndarray) -> np.ndarray:
    """Return the energies' logarithms, and the orientations relative to the gradient magnitude."""
    energies = energies.reshape(7, -1, *energies.shape[1:])
    return np.concatenate([*np.log(energies[:5] + 0.005), *energies[5:] / (energies[0] + 0.005)])


def _compute_morphology(image: np.ndarray) -> np.ndarray:
    """Return the 3x3 erosion, dilation, opening and closing, minus the image, without a margin."""
    eroded, dilated = _reduce_3x3(np.minimum, image), _reduce_3x3(np.maximum, image)
    opened, closed = _reduce_3x3(np.maximum, eroded), _reduce_3x3(np.minimum, dilated)
    return np.stack([_crop(eroded, 1), _crop(dilated, 1), opened, closed]) - _crop(image, 2)


def _reduce_3x3(function: np.ufunc, image: np.ndarray) -> np.ndarray:
    rows = function(function(image[:-2], image[1:-1]), image[2:])
    return function(function(rows[:, :-2], rows[:, 1:-1]), rows[:, 2:])


def _average_blocks(maps: np.ndarray, size: int) -> np.ndarray:
    rows = maps.reshape(*maps.shape[:-2], -1, size, maps.shape[-1]).mean(axis=-2)
    return np.mean([rows[..., offset::size] for offset in range(size)], axis=0)


def _interpolate(maps: np.ndarray, stride: int, tile: Tile) -> np.ndarray:
    """Return a pyramid level at the pixels of a tile, by bilinear interpolation."""
    first_cell_center, cell_slices, weights = (_STRIDES[0] - 1) / 2, [], []
    for axis, cell_count in zip(tile, maps.shape[1:]):
        positions = (np.arange(axis.start, axis.stop) - first_cell_center) / stride
        positions = positions.clip(0, cell_count - 1).astype(np.float32)
        cells = np.arange(int(positions[0]), int(np.ceil(positions[-1])) + 1, dtype=np.float32)
        cell_slices.append(slice(int(cells[0]), int(cells[-1]) + 1))
        weights.append(np.maximum(1 - abs(positions[:, None] - cells), 0))
    return weights[0] @ (maps[:, *cell_slices] @ weights[1].T)


def _sample_differences(image: np.ndarray) -> Iterator[np.ndarray]:
    """Yield the differences of adjacent unmasked pixels, along some rows and columns."""
    for lines in (np.ma.atleast_3d(image), np.ma.atleast_3d(image).swapaxes(0, 1)):
        lines = lines[:: max(len(lines) // 16, 1)]
        mask, values = get_mask(lines), np.ma.filled(lines, 0).astype(np.float64)
        yield np.diff(values, axis=1)[mask[:, 1:] & mask[:, :-1]]


def _compute_units(differences: np.ndarray) -> np.ndarray:
    """Return each column's mean nonzero magnitude without the largest tenth, or else 1."""
    columns = (np.sort(abs(column[column != 0])) for column in differences.T)
    return np.array([x[: len(x) - len(x) // 10].mean() if len(x) else 1.0 for x in columns])
