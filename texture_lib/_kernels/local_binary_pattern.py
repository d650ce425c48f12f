"""Histograms of uniform local binary patterns, with the codes of scikit-image.

Where an interpolated neighbour equals the centre, rounding error decides its bit, and that error
depends on the pixel's coordinates. These kernels therefore round as scikit-image does: they
interpolate in the same order, from the same coordinates, and are compiled without fast-math. For
the same reason, overlapping windows cannot share their codes.
"""

import numpy as np
from numpy import ndarray

from .compiler import strict_kernel, uintp
from .simd import popcount


@strict_kernel
def _get_bin_index(pattern: int, point_count: int, is_rotation_invariant: bool) -> int:
    """Return scikit-image's ``uniform`` or ``nri_uniform`` code. Bit ``p`` is neighbour ``p``."""
    # The ones whose predecessor on the circle is a zero. A uniform pattern has at most one.
    arc_starts = pattern & ~(pattern << 1 | pattern >> (point_count - 1))
    one_count = popcount(pattern)
    all_ones_index = point_count if is_rotation_invariant else point_count * (point_count - 1) + 1
    if popcount(arc_starts) > 1:
        return all_ones_index + 1
    if is_rotation_invariant or one_count == 0:
        return one_count
    if one_count == point_count:
        return all_ones_index
    start_index = popcount(arc_starts - 1)
    return 1 + (one_count - 1) * point_count + (point_count - start_index if start_index else 0)


@strict_kernel
def describe_images(
    images: ndarray,
    masks: ndarray | None,
    offsets: ndarray,
    margin: int,
    is_rotation_invariant: bool,
    out: ndarray,
) -> None:
    """Fill ``out (n, bins)``, which must be zero on entry, with each image's normalized histogram.

    ``offsets (points, 2)`` holds each neighbour's row and column offset, of at most ``margin``.
    An image in which no pixel counts gets NaN.
    """
    width = max(images.shape[2] - 2 * margin, 0)
    patterns, is_counted = np.empty(width, np.int64), np.empty(width, np.bool_)
    right_weights = np.empty((len(offsets), width))
    for p in range(len(offsets)):
        for j in range(width):
            right_weights[p, j] = (margin + j + offsets[p, 1]) % 1
    for n in range(len(images)):
        image, pixel_count = images[n], 0
        for i in range(margin, len(image) - margin):
            for j in range(width):
                patterns[j], is_counted[j] = 0, True if masks is None else masks[n, i, margin + j]
            for p in range(len(offsets)):
                row, column = i + offsets[p, 0], margin + offsets[p, 1]
                top, bottom = uintp(np.floor(row)), uintp(np.ceil(row))
                left, right = uintp(np.floor(column)), uintp(np.ceil(column))
                bottom_weight = row - top
                for j in range(uintp(width)):
                    weight = right_weights[p, j]
                    upper = (1 - weight) * image[top, left + j] + weight * image[top, right + j]
                    lower = (1 - weight) * image[bottom, left + j] + weight * image[
                        bottom, right + j
                    ]
                    neighbor = (1 - bottom_weight) * upper + bottom_weight * lower
                    patterns[j] |= (neighbor >= image[i, uintp(margin) + j]) << p
                    if masks is not None:
                        is_counted[j] &= masks[n, top, left + j] & masks[n, top, right + j]
                        is_counted[j] &= masks[n, bottom, left + j] & masks[n, bottom, right + j]
            for j in range(width):
                if is_counted[j]:
                    out[n, _get_bin_index(patterns[j], len(offsets), is_rotation_invariant)] += 1
                    pixel_count += 1
        for bin_index in range(out.shape[1]):
            out[n, bin_index] /= pixel_count
