r"""Differential box counting (Magoulas et al., section 2.3), on grid cells of side ``s``:

.. math::

    N_s = \sum_\text{cells} (l - k + 1)

    \log N_s = D \log(M/s) + \text{constant}

``M`` is the shorter side of the image. A cell's minimum lies in box ``k``, its maximum in ``l``.

**Implementation.** The cells' minima and maxima form a pyramid: each level is a 2x2 reduction of
the previous one, at a quarter of the cost. The undecimated (à trous) wavelet transform uses integer
filter taps, so all seven images are exact integers.
"""

import numpy as np
from numpy import ndarray

from .compiler import inlined, kernel, uintp

_Taps = tuple[int, int, int, int]
_LOWPASS_TAPS, _HIGHPASS_TAPS = (1, 3, 3, 1), (0, -2, 2, 0)
_LOWPASS_GAIN = sum(_LOWPASS_TAPS) ** 2  # the DC gain of the unnormalized filter on both axes


@inlined
def _reflect_index(index: int, length: int) -> int:
    """Map ``index`` into ``range(length)`` by symmetric padding, which repeats the edge sample."""
    index %= 2 * length
    return min(index, 2 * length - 1 - index)


@kernel
def _filter_vertically(image: ndarray, taps: _Taps, dilation: int) -> ndarray:
    """Return the correlation of ``image`` with ``taps`` along axis 0, with symmetric padding.

    The taps are at the offsets -1, 0, 1 and 2 times ``dilation``.
    """
    out, height = np.empty_like(image), len(image)
    for row in range(height):
        a, b = image[_reflect_index(row - dilation, height)], image[row]
        c = image[_reflect_index(row + dilation, height)]
        d = image[_reflect_index(row + 2 * dilation, height)]
        for i in range(image.shape[1]):
            out[row, i] = taps[0] * a[i] + taps[1] * b[i] + taps[2] * c[i] + taps[3] * d[i]
    return out


@kernel
def _filter_horizontally(image: ndarray, taps: _Taps, dilation: int) -> ndarray:
    """Return the same correlation as ``_filter_vertically``, along axis 1."""
    out, width = np.empty_like(image), image.shape[1]
    padded = np.empty(width + 3 * dilation, image.dtype)
    # One shifted view of the padded row for each tap; b is aligned with the image.
    a, b, c, d = padded, padded[dilation:], padded[2 * dilation :], padded[3 * dilation :]
    for row in range(len(image)):
        for i in range(width):
            b[i] = image[row, i]
        for i in range(dilation):
            a[i] = b[dilation - 1 - i]
        for i in range(2 * dilation):
            b[width + i] = b[width - 1 - i]
        for i in range(width):
            out[row, i] = taps[0] * a[i] + taps[1] * b[i] + taps[2] * c[i] + taps[3] * d[i]
    return out


@kernel
def _downsample_extrema(minima: ndarray, maxima: ndarray) -> tuple[ndarray, ndarray]:
    """Return the 2x2 min pooling of ``minima`` and the 2x2 max pooling of ``maxima``."""
    shape = minima.shape[0] // 2, minima.shape[1] // 2
    pooled_minima, pooled_maxima = np.empty(shape, np.int32), np.empty(shape, np.int32)
    for row in range(shape[0]):
        a, b, c, d = minima[2 * row], minima[2 * row + 1], maxima[2 * row], maxima[2 * row + 1]
        for i in range(shape[1]):
            left, right = uintp(2 * i), uintp(2 * i + 1)
            pooled_minima[row, i] = min(a[left], a[right], b[left], b[right])
            pooled_maxima[row, i] = max(c[left], c[right], d[left], d[right])
    return pooled_minima, pooled_maxima


@kernel
def _estimate_dimension(image: ndarray, min_value: int, max_value: int) -> float:
    """Return ``D``, the least-squares slope of ``y = log N_s`` against ``x = log(M / s)``.

    The intensities from ``min_value`` to ``max_value`` are treated as the levels 0 to 255.
    """
    side, cell_size, minima, maxima = min(image.shape), 2, image, image
    scale_count = sum_x = sum_y = sum_xx = sum_xy = 0.0
    while 2 * cell_size <= side:
        minima, maxima = _downsample_extrema(minima, maxima)
        inverse_box_height = 255 * side / (256 * cell_size * max(max_value - min_value, 1))
        low, high, box_count = minima.reshape(-1), maxima.reshape(-1), 0.0
        # The 1e-11 stops a value on a box's lower boundary from rounding into the box below.
        for i in range(len(low)):
            top_box = np.floor((high[i] - float(min_value)) * inverse_box_height + 1e-11)
            bottom_box = np.floor((low[i] - float(min_value)) * inverse_box_height + 1e-11)
            box_count += top_box - bottom_box + 1
        x = np.log(side / cell_size)
        y = np.log(box_count / len(low)) + 2 * x  # the mean per cell, times (M / s)**2 cells
        scale_count, sum_x, sum_y = scale_count + 1, sum_x + x, sum_y + y
        sum_xx, sum_xy, cell_size = sum_xx + x * x, sum_xy + x * y, 2 * cell_size
    return (scale_count * sum_xy - sum_x * sum_y) / (scale_count * sum_xx - sum_x**2)


@kernel
def _estimate_normalized_dimension(image: ndarray) -> float:
    """Return the box-counting dimension of ``image`` after min-max normalization."""
    values = image.reshape(-1)
    min_value = max_value = values[0]
    for i in range(len(values)):
        min_value, max_value = min(min_value, values[i]), max(max_value, values[i])
    return _estimate_dimension(image, np.int64(min_value), np.int64(max_value))


@kernel
def describe_images(images: ndarray, out: ndarray) -> None:
    """Fill ``out (n, 7)`` with the dimensions of int32 ``images (n, h, w)`` with levels 0 to 255.

    The columns are the original, the approximations at levels 1 and 2, ``dx`` and ``dy`` at level
    1, and ``dx`` and ``dy`` at level 2.
    """
    for image_index in range(len(images)):
        image, min_value, max_value = images[image_index], np.int64(0), np.int64(255)
        out[image_index, 0] = _estimate_dimension(image, min_value, max_value)
        for level in range(2):
            dilation = 1 << level
            dx = _filter_horizontally(image, _HIGHPASS_TAPS, dilation)
            dy = _filter_vertically(image, _HIGHPASS_TAPS, dilation)
            out[image_index, 3 + 2 * level] = _estimate_normalized_dimension(dx)
            out[image_index, 4 + 2 * level] = _estimate_normalized_dimension(dy)
            image = _filter_vertically(
                _filter_horizontally(image, _LOWPASS_TAPS, dilation), _LOWPASS_TAPS, dilation
            )
            max_value *= _LOWPASS_GAIN
            out[image_index, 1 + level] = _estimate_dimension(image, min_value, max_value)
