"""Grey-level co-occurrence matrices (GLCM) and their features (Haralick et al., 1973)."""

import threading
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from .._kernels import cooccurrence as kernel
from .._kernels.haralick import FEATURES, MARGINAL_FEATURES
from ..checks import check_choice, check_choices, check_integer
from ..images.intensity_range import IntensityRange
from .counting import OFFSETS, CountingDescriptor

HARALICK_FEATURES = (
    "asm",
    "contrast",
    "correlation",
    "variance",
    "homogeneity",
    "sum_average",
    "sum_variance",
    "sum_entropy",
    "entropy",
    "difference_variance",
    "difference_entropy",
    "information_correlation_1",
    "information_correlation_2",
)
# Unlike moments, these depend on individual cells or bins, which are sparser with fewer pairs.
_SIZE_DEPENDENT_FEATURES = {
    "asm",
    "entropy",
    "max_probability",
    "sum_entropy",
    "difference_entropy",
    "difference_asm",
    "information_correlation_1",
    "information_correlation_2",
}

_thread_local = threading.local()


class _KernelArguments(NamedTuple):
    """The descriptor's parameters, converted for the kernels."""

    offsets: np.ndarray  # shape (distances * angles, 2): (row, column) offsets, angle fastest
    feature_indices: np.ndarray  # indices into FEATURES
    bits_per_level: int  # ceil(log2(levels))
    has_marginal_features: bool  # whether any requested feature is in MARGINAL_FEATURES


@dataclass(eq=False, repr=False)
class Cooccurrence(CountingDescriptor):
    r"""Haralick features of the symmetric, normalised grey-level co-occurrence matrix (GLCM).

    Let :math:`p(i,j)` be the fraction of the pixel pairs at a given offset that have the levels
    :math:`i` and :math:`j`. Both marginals have the same mean :math:`\mu` and standard deviation
    :math:`\sigma`. The features are:

    - ``asm`` (angular second moment): :math:`\sum p^2`
    - ``contrast``: :math:`\sum (i-j)^2\,p`
    - ``correlation``: :math:`\sum (i-\mu)(j-\mu)\,p / \sigma^2`, or 1 for a constant image
    - ``variance``: :math:`\sigma^2`
    - ``homogeneity``: :math:`\sum p / (1 + (i-j)^2)`
    - ``sum_average``, ``sum_variance``, ``sum_entropy``: the mean, variance and entropy of
      :math:`i+j`, with levels counted from 0
    - ``entropy``: :math:`H = -\sum p \ln p`
    - ``difference_variance``, ``difference_entropy``: the variance and entropy of :math:`|i-j|`
    - ``information_correlation_1``: :math:`-I/H_x`, or 0 for a constant image, where :math:`H_x`
      is the entropy of :math:`i`, and :math:`I = 2H_x - H`
    - ``information_correlation_2``: :math:`\sqrt{1 - e^{-2I}}`

    Those are Haralick's 13, in his order, and all use the natural logarithm. There are also:

    - ``max_probability``: :math:`\max p`
    - ``cluster_shade``: :math:`\sum (i+j-2\mu)^3\,p`
    - ``cluster_prominence``: :math:`\sum (i+j-2\mu)^4\,p`
    - ``inverse_difference``: :math:`\sum p / (1 + |i-j|)`
    - ``difference_asm``: the sum of the squared probabilities of each value of :math:`|i-j|`

    Columns are named like ``entropy_45``, or ``entropy_d2_45`` with a tuple of distances. The angle
    changes fastest, then the distance; ``average`` drops the angle from the name.

    With masks, a pair is counted if both pixels are in the mask. An offset with no such pair gives
    NaN in its own columns only, and ``average`` ignores it, so a mean is NaN only if its distance
    has no pair at any angle. The kernels are in
    :mod:`texture_lib._kernels.cooccurrence` and :mod:`texture_lib._kernels.haralick`.

    Parameters
    ----------
    features : tuple of str, or "haralick"
        Any of those above, or Haralick's 13.
    angles : tuple of int
        Any of 0, 45, 90 and 135 degrees, anticlockwise from the positive x axis.
    distance : int or tuple of int
        The offset, in rows and in columns, between the two pixels.
    levels : int
        The number of equal-width bins that quantize the intensity range; at most 4096.
    average : bool
        Return each feature's mean over the angles, for each distance.
    value_range, n_jobs
        As for :class:`Descriptor`.

    References
    ----------
    Haralick, Shanmugam and Dinstein, *IEEE Trans. Systems, Man and Cybernetics* 3, 1973.

    Examples
    --------
    >>> import numpy as np, texture_lib as tl
    >>> image = np.array([[0, 0, 1, 1], [0, 0, 1, 1], [0, 2, 2, 2], [2, 2, 3, 3]])
    >>> tl.Cooccurrence(("contrast",), (0,), levels=4, value_range=(0, 3)).fit_transform([image])
    array([[0.58333333]])
    >>> haralick = tl.Cooccurrence("haralick", distance=(1, 2, 4), average=True)
    >>> haralick.get_feature_names_out()[:4].tolist()
    ['asm_d1', 'asm_d2', 'asm_d4', 'contrast_d1']
    """

    features: tuple[str, ...] | str = ("asm", "correlation", "homogeneity", "entropy")
    angles: tuple[int, ...] = (0, 45, 90, 135)
    distance: int | tuple[int, ...] = 1
    levels: int = 256
    average: bool = False

    def matrices(self, image: Any) -> np.ndarray:
        """Return one image's normalised GLCMs, with shape ``(angles, levels, levels)``.

        Needs ``fit``. A tuple of distances adds a leading axis.
        """
        stack = self._validate_single_image(image)
        pixels = self.intensity_range_.quantize(stack, self.levels)[0]
        offsets, _, bits_per_level, _ = self._get_kernel_arguments()
        result = np.zeros((len(offsets), self.levels, self.levels))
        bits_per_level = max(bits_per_level, 6)
        for matrix, (row_offset, column_offset) in zip(result, offsets):
            counts = _allocate_counts(bits_per_level)
            dirty_blocks = np.zeros(len(counts) // 64, np.uint8)
            kernel.count_pairs(
                pixels, None, row_offset, column_offset, bits_per_level, counts, dirty_blocks
            )
            cell_indices = np.flatnonzero(counts)
            row_stride = (1 << bits_per_level) + kernel.ROW_PADDING
            differences, lower_levels = np.divmod(cell_indices, row_stride)
            matrix[lower_levels, lower_levels + differences] = counts[cell_indices]
            matrix += matrix.T
            matrix /= matrix.sum()
        return result.reshape(*np.shape(self.distance), -1, self.levels, self.levels)

    def _check_parameters(self) -> None:
        if isinstance(self.features, str) and self.features != "haralick":
            raise ValueError(
                f'features must be "haralick" or a tuple of names from {FEATURES}, '
                f"got {self.features!r}."
            )
        check_choices("features", self._get_selected_features(), FEATURES)
        check_choices("angles", self.angles, OFFSETS)
        distances = [check_integer("distance", distance, 1) for distance in self._get_distances()]
        if not distances or len(set(distances)) < len(distances):
            raise ValueError(
                "distance must be an integer or a non-empty tuple of distinct integers, "
                f"got {self.distance}."
            )
        check_integer("levels", self.levels, 2, 4096)
        check_choice("average", self.average, (False, True))

    def _get_selected_features(self) -> tuple[str, ...]:
        return HARALICK_FEATURES if isinstance(self.features, str) else self.features

    def _get_distances(self) -> tuple[Any, ...]:
        is_sequence = isinstance(self.distance, (tuple, list, np.ndarray))
        return tuple(self.distance) if is_sequence else (self.distance,)  # type: ignore[arg-type]

    def _get_feature_names(self) -> list[str]:
        distance_suffixes = (
            [""] if isinstance(self.distance, int) else [f"_d{value}" for value in self.distance]
        )
        angle_suffixes = [""] if self.average else [f"_{angle}" for angle in self.angles]
        name_parts = product(self._get_selected_features(), distance_suffixes, angle_suffixes)
        return list(map("".join, name_parts))

    def _get_min_shape(self) -> tuple[int, int]:
        has_row_offset = any(self.angles)
        has_column_offset = any(angle != 90 for angle in self.angles)
        max_distance = int(max(self._get_distances()))
        return 1 + max_distance * has_row_offset, 1 + max_distance * has_column_offset

    @property
    def depends_on_size(self) -> bool:  # type: ignore[override]
        return not _SIZE_DEPENDENT_FEATURES.isdisjoint(self._get_selected_features())

    def _get_kernel_arguments(self) -> _KernelArguments:
        features = tuple(self._get_selected_features())
        return _build_kernel_arguments(
            features, tuple(self.angles), self._get_distances(), self.levels
        )

    def describe_batch(self, images: np.ndarray, intensity_range: IntensityRange) -> np.ndarray:
        pixels, masks = self._quantize_stack(images, intensity_range)
        offsets, feature_indices, bits_per_level, has_marginal_features = (
            self._get_kernel_arguments()
        )
        out = np.empty((len(images), len(feature_indices), len(offsets)))
        counts = _get_counts_buffer(bits_per_level)
        marginal_histogram = np.zeros(self.levels) if has_marginal_features else None
        kernel.describe_images(
            pixels, masks, offsets, bits_per_level, counts, marginal_histogram, feature_indices, out
        )
        return self._average_angles(out).reshape(len(images), -1)

    def _describe_windows(self, image: np.ndarray, window: int, stride: int) -> np.ndarray:
        """Return ``texture_map``'s result, updating the counts incrementally between windows."""
        pixels = self.intensity_range_.quantize(image, self.levels)
        row_count, column_count = ((side - window) // stride + 1 for side in image.shape)
        offsets, feature_indices, bits_per_level, has_marginal_features = (
            self._get_kernel_arguments()
        )
        out = np.empty((row_count, column_count, len(feature_indices), len(offsets)))
        counts = _get_counts_buffer(bits_per_level)
        marginal_histogram = np.zeros(self.levels) if has_marginal_features else None
        for offset_index, (row_offset, column_offset) in enumerate(offsets):
            kernel.describe_windows(
                pixels,
                row_offset,
                column_offset,
                window,
                stride,
                bits_per_level,
                counts,
                marginal_histogram,
                feature_indices,
                out[..., offset_index],
            )
        return self._average_angles(out).reshape(row_count, column_count, -1)

    def _average_angles(self, values: np.ndarray) -> np.ndarray:
        """Return the flattened means over the non-NaN angles if ``average``, else ``values``."""
        if not self.average:
            return values
        means = np.empty(values.size // len(self.angles))
        kernel.average_angles(values.reshape(len(means), -1), means)
        return means


@lru_cache
def _build_kernel_arguments(
    features: tuple[str, ...], angles: tuple[int, ...], distances: tuple[int, ...], levels: int
) -> _KernelArguments:
    offsets = [
        np.multiply(OFFSETS[angle], int(distance)) for distance, angle in product(distances, angles)
    ]
    return _KernelArguments(
        np.array(offsets),
        np.array([FEATURES.index(name) for name in features]),
        (levels - 1).bit_length(),
        not set(MARGINAL_FEATURES).isdisjoint(features),
    )


def _allocate_counts(bits_per_level: int) -> np.ndarray:
    """Return a zeroed table of pair counts, in the layout of ``kernel.count_pairs``."""
    return np.zeros(((1 << bits_per_level) + kernel.ROW_PADDING) << bits_per_level, np.uint32)


def _get_counts_buffer(bits_per_level: int) -> np.ndarray:
    """Return a zeroed table of pair counts; up to 256 levels, a thread-local one is reused.

    The kernels leave the table zeroed. Clearing it would cost more than describing a patch.
    """
    if bits_per_level > 8:
        return _allocate_counts(bits_per_level)
    if not hasattr(_thread_local, "counts"):
        _thread_local.counts = _allocate_counts(8)
    return _thread_local.counts
