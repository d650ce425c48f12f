"""Histograms of uniform local binary patterns (Ojala, Pietikäinen and Mäenpää, 2002)."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import lru_cache
from math import ceil

import numpy as np

from .._kernels import local_binary_pattern as kernel
from ..checks import check_choice, check_integer, check_memory, check_numbers
from ..images.intensity_range import IntensityRange
from .counting import CountingDescriptor

_UINT8_TO_UINT16 = 257  # the factor that maps 255 to 65535
_ELEMENTS_PER_PIXEL = 3  # the float64 temporaries of quantization


@dataclass(eq=False, repr=False)
class LocalBinaryPattern(CountingDescriptor):
    r"""The normalized histogram of uniform local binary patterns (LBP).

    Each pixel :math:`g_c` is compared with :math:`P` bilinearly interpolated neighbours
    :math:`g_p` on a circle around it, anticlockwise from the positive x axis:

    .. math:: b_p = [\,g_p \ge g_c\,], \qquad p = 0, \ldots, P - 1

    A pattern is *uniform* if its bits change at most twice around the circle. Each uniform pattern
    has a bin, named like ``r1_01110000`` from :math:`b_0` on, and all others share
    ``r1_nonuniform``: :math:`P(P-1) + 3` bins, in the order of scikit-image's ``nri_uniform``.

    A pixel counts if its circle lies inside the image. With a mask, it and every pixel that its
    neighbours are interpolated from must be inside the mask; if there is no such pixel, the
    histogram is NaN. Intensities are quantized to 16 bits, and the 8-bit, 16-bit and float copies
    of an 8-bit image all give scikit-image's codes for the ``uint8`` one. The kernel is in
    :mod:`texture_lib._kernels.local_binary_pattern`.

    Parameters
    ----------
    points : int
        The number of neighbours, from 2 to 32.
    radius : float, or tuple of float
        The circle's radius in pixels, at least 0.5. Several radii give one histogram each.
    rotation_invariant : bool
        Merge the uniform patterns that are rotations of each other, as scikit-image's ``uniform``
        does. That leaves :math:`P + 2` bins, named like ``r1_ones_3``.
    value_range, n_jobs
        As for :class:`Descriptor`.

    References
    ----------
    Ojala, Pietikäinen and Mäenpää, *IEEE Trans. PAMI* 24, 2002.

    Examples
    --------
    >>> import numpy as np, texture_lib as tl
    >>> edge = np.array([[9, 9, 9], [1, 5, 1], [1, 1, 1]], np.uint8)
    >>> histogram = tl.LocalBinaryPattern().set_output(transform="pandas").fit_transform([edge])
    >>> histogram.shape, histogram.loc[0].idxmax()
    ((1, 59), 'r1_01110000')
    """

    depends_on_size = False
    levels = 65536

    points: int = 8
    radius: float | Sequence[float] = 1
    _: KW_ONLY
    rotation_invariant: bool = False

    def _check_parameters(self) -> None:
        check_integer("points", self.points, 2, 32)
        self._get_radii()
        check_choice("rotation_invariant", self.rotation_invariant, (False, True))

    def _get_radii(self) -> tuple[float, ...]:
        return check_numbers("radius", self.radius, 0.5)

    def _get_feature_names(self) -> list[str]:
        bin_names = _get_bin_names(self.points, bool(self.rotation_invariant))
        return [f"r{radius:g}_{name}" for radius in self._get_radii() for name in bin_names]

    def _get_min_shape(self) -> tuple[int, int]:
        side = 2 * ceil(max(self._get_radii())) + 1
        return side, side

    def _get_level_count(self) -> int:
        return 256  # not self.levels: an inferred range is checked as for the other descriptors

    def describe_batch(self, images: np.ndarray, intensity_range: IntensityRange) -> np.ndarray:
        check_memory(
            _ELEMENTS_PER_PIXEL * images[0].size,
            "The local binary patterns of one image",
            "Split the image into patches.",
        )
        pixels, masks = self._quantize_stack(images, intensity_range)
        pixels = _reduce_bit_depth(pixels if masks is None else pixels * masks)
        radii, is_invariant = self._get_radii(), bool(self.rotation_invariant)
        bin_count = len(_get_bin_names(self.points, is_invariant))
        histograms = np.zeros((len(radii), len(images), bin_count))
        for radius, out in zip(radii, histograms):
            offsets = _compute_offsets(self.points, radius)
            kernel.describe_images(pixels, masks, offsets, ceil(radius), is_invariant, out)
        return np.hstack(list(histograms))


def _reduce_bit_depth(stack: np.ndarray) -> np.ndarray:
    """Return a uint16 stack in which each image is divided by 257, if that is lossless.

    Where an interpolated neighbour equals the centre, rounding error decides the comparison, so
    the codes of ``image`` and ``257 * image`` can differ.
    """
    reduced = stack // _UINT8_TO_UINT16
    is_lossless = (reduced * _UINT8_TO_UINT16 == stack).all(axis=(1, 2), keepdims=True)
    return np.where(is_lossless, reduced, stack)


@lru_cache
def _get_bin_names(point_count: int, is_rotation_invariant: bool) -> tuple[str, ...]:
    """Return the name of each of scikit-image's codes."""
    if is_rotation_invariant:
        return *(f"ones_{count}" for count in range(point_count + 1)), "nonuniform"
    arcs = ("1" * count + "0" * (point_count - count) for count in range(1, point_count))
    rotations = (arc[shift:] + arc[:shift] for arc in arcs for shift in range(point_count))
    return "0" * point_count, *rotations, "1" * point_count, "nonuniform"


def _compute_offsets(point_count: int, radius: float) -> np.ndarray:
    """Return each neighbour's (row, column) offset, rounded to 5 decimals as in scikit-image."""
    angles = 2 * np.pi * np.arange(point_count) / point_count
    return np.column_stack([-radius * np.sin(angles), radius * np.cos(angles)]).round(5)
