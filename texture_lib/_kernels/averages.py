"""Means, box filters and covariances of images, each flattened into a 1-D row-major array."""

import numpy as np
from numpy import ndarray

from .compiler import inlined, kernel, uintp

_Float4 = tuple[float, float, float, float]
_BLOCK_PIXEL_COUNT = 512  # cache blocking: this many pixels of all channels fit in the CPU cache


@kernel
def compute_mean(values: ndarray) -> float:
    total = 0.0
    for k in range(len(values)):
        total += values[k]
    return total / len(values)


@kernel
def compute_mean_product(a: ndarray, b: ndarray) -> float:
    total = 0.0
    for k in range(len(a)):
        total += a[k] * b[k]
    return total / len(a)


@kernel
def standardize(values: ndarray, epsilon: float) -> None:
    """Subtract the mean and divide by the standard deviation plus ``epsilon``, in place."""
    # Subtracting a sample makes a constant array exactly zero; subtracting the mean may not.
    first_value = values[0]
    for k in range(len(values)):
        values[k] -= first_value
    mean = compute_mean(values)
    for k in range(len(values)):
        values[k] -= mean
    scale = np.sqrt(compute_mean_product(values, values)) + epsilon or 1.0  # avoids 0 / 0
    for k in range(len(values)):
        values[k] *= 1 / scale


@kernel
def apply_box_filter(values: ndarray, width: int, radius: int, out: ndarray) -> None:
    """Fill ``out`` with the means over squares of side ``2 * radius + 1``, replicating the border.

    The filter is separable: a running sum down each column, then a prefix sum along the row.
    """
    height, side, column_count = len(values) // width, 2 * radius + 1, uintp(width)
    # Layout of column_sums: one zero, radius padding elements, width sums, radius padding elements.
    column_sums, prefix_sums = np.zeros(width + side), np.empty(width + side)
    offset = uintp(radius + 1)
    for i in range(-side, height):  # the iterations with i < 0 initialize column_sums
        added_start = uintp(min(max(i + radius, 0), height - 1) * width)
        removed_start = uintp(max(i - radius - 1, 0) * width)
        for j in range(column_count):
            column_sums[offset + j] += (
                values[added_start + j] - (i >= 0) * values[removed_start + j]
            )
        if i < 0:
            continue
        left_sum, right_sum, total = column_sums[radius + 1], column_sums[radius + width], 0.0
        for j in range(uintp(radius)):
            column_sums[uintp(1) + j], column_sums[offset + column_count + j] = left_sum, right_sum
        for j in range(len(column_sums)):
            total = prefix_sums[j] = total + column_sums[j]
        for j in range(column_count):
            box_sum = prefix_sums[uintp(side) + j] - prefix_sums[j]
            out[uintp(i * width) + j] = box_sum * (1 / side**2)


@inlined
def add_scaled(sums: _Float4, scale: float, row: _Float4) -> _Float4:
    """Return ``sums + scale * row`` (axpy) for 4-tuples."""
    a, b, c, d = sums
    return a + scale * row[0], b + scale * row[1], c + scale * row[2], d + scale * row[3]


@kernel
def accumulate_moments(
    channels: ndarray, weights: ndarray | None, pixel_range: tuple[int, int], out: ndarray
) -> float:
    """Add the weighted raw moments of ``channels (c, pixels)`` to ``out``; return the weight sum.

    ``out`` has shape ``(c + 1, c)``. Its lower triangle accumulates the products of channels, and
    its last row their sums, over the half-open ``pixel_range``. ``c`` must be a multiple of 4: the
    products are computed in 4x2 tiles, which keeps eight accumulators in registers.
    """
    total_weight = 0.0
    for block_start in range(pixel_range[0], pixel_range[1], _BLOCK_PIXEL_COUNT):
        start = uintp(block_start)
        stop = uintp(min(block_start + _BLOCK_PIXEL_COUNT, pixel_range[1]))
        for k in range(start, stop):
            total_weight += 1.0 if weights is None else weights[k]
        for i in range(0, len(channels), 4):
            for j in range(0, i + 4, 2):
                products_0 = products_1 = (0.0, 0.0, 0.0, 0.0)  # the tile's columns j and j + 1
                sum_0 = sum_1 = 0.0
                for k in range(start, stop):
                    weight = 1.0 if weights is None else weights[k]
                    weighted_0, weighted_1 = weight * channels[j, k], weight * channels[j + 1, k]
                    x = channels[i, k], channels[i + 1, k], channels[i + 2, k], channels[i + 3, k]
                    products_0 = add_scaled(products_0, weighted_0, x)
                    products_1 = add_scaled(products_1, weighted_1, x)
                    sum_0, sum_1 = sum_0 + weighted_0, sum_1 + weighted_1
                for tile_row in range(4):
                    out[i + tile_row, j] += products_0[tile_row]
                    out[i + tile_row, j + 1] += products_1[tile_row]
                if j >= i:  # only on the diagonal, so that each channel is summed once
                    out[-1, j] += sum_0
                    out[-1, j + 1] += sum_1
    return total_weight


@kernel
def finalize_moments(moments: ndarray, total_weight: float) -> None:
    """Convert the sums of ``accumulate_moments`` to a covariance matrix and means, in place."""
    for i in range(moments.shape[1]):
        moments[-1, i] /= total_weight
        for j in range(i + 1):
            moments[i, j] = moments[i, j] / total_weight - moments[-1, i] * moments[-1, j]
