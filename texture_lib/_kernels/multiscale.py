r"""The covariance pooling of ``MultiscaleStatistics``, for channels ``c`` and pixel weights ``v``:

.. math::

    m = \sum_t v_t\,c_t \Big/ \sum_t v_t

    C = \sum_t v_t\,(c_t - m)(c_t - m)^\top \Big/ \sum_t v_t

The weights are uniform, or ``sqrt(1 + g**2) ± g`` to emphasize the bright or the dark values of the
standardized grey level ``g``. The scales are those of an undecimated (à trous) Haar transform: each
smooths the image and doubles the dilation of the 3x3 window, which is applied without padding.

**Implementation.** At each scale, two passes compute whole-image statistics and store no per-pixel
data. The third computes the channels in horizontal strips, so that they stay in the CPU cache. Each
channel is one row of the buffer ``channels (31, strip pixels)``, ordered so that each *pool* (a
group of channels with one mean and covariance) is a contiguous range of rows. The last row holds
the pooling weights.
"""

import numpy as np
from numpy import ndarray

from .averages import (
    accumulate_moments,
    add_scaled,
    apply_box_filter,
    finalize_moments,
    standardize,
)
from .compiler import inlined, kernel, uintp

#: The filter responses: the gradient, the Hessian and the autoregressive prediction error.
BANDS = ("dx", "dy", "dxx", "dyy", "dxy", "residual")
#: The rows of ``channels``. These strings are part of the feature names, and stand for:
#:
#: - ``contrast``, ``surround``: the local contrast, and its local mean
#: - ``slope``: the gradient magnitude
#: - ``across``, ``along``, ``twist``: the gauge derivatives Lww / 4, Lvv / 4 and ``abs(Lvw)``
#: - ``relief``: the high-pass filtered grey level, normalized by ``surround``
#: - ``coherence``, ``alignment``: the structure tensor's anisotropy, and its gradient component
#: - ``spike``, ``below``, ``above``: centre - median, median - minimum and maximum - median
#:
#: A suffix + or - marks the positive or the negative part.
CHANNELS = (
    *(name + sign for name in (*BANDS, "grey") for sign in "+-"),
    *("contrast", "surround", "slope", "twist", "across+", "across-", "along+", "along-"),
    *("relief+", "relief-", "coherence", "alignment", "spike+", "spike-", "below", "above"),
)
# Row indices. A signed channel is stored in its "+" row until it is half-wave rectified.
_DX, _DY, _DXX, _DYY, _DXY, _RESIDUAL = (CHANNELS.index(f"{band}+") for band in BANDS)
_GREY, _ACROSS, _ALONG = map(CHANNELS.index, ("grey+", "across+", "along+"))
_RELIEF, _SPIKE, _BELOW, _ABOVE = map(CHANNELS.index, ("relief+", "spike+", "below", "above"))
_CONTRAST, _SURROUND, _SLOPE = map(CHANNELS.index, ("contrast", "surround", "slope"))
_TWIST, _COHERENCE, _ALIGNMENT = map(CHANNELS.index, ("twist", "coherence", "alignment"))
_CHANNEL_COUNT = len(CHANNELS)

# Each pool's rows, as a half-open range. The first two have equal lengths, and share an array.
ORIENTED_ROWS = (_DX, _SLOPE)  # the unweighted pool of the finest scale
COARSE_ROWS = (_RESIDUAL, _SPIKE)  # the unweighted pool of each coarser scale
FINE_ROWS = (_RESIDUAL, _CHANNEL_COUNT)  # the dark and the bright pool of the finest scale
ROTATION_INVARIANT_ROWS = (_GREY, _SPIKE)  # not a pool: the class selects these from each pool

EPSILON = 1e-6  # keeps the features of constant patches finite
_RIDGE_PENALTY = 1e-4  # per pixel of the standardized image
_STRIP_PIXEL_COUNT = 1 << 15


@inlined
def _sort_triple(a: float, b: float, c: float) -> tuple[float, float, float]:
    return min(a, b, c), max(min(a, b), min(max(a, b), c)), max(a, b, c)


@inlined
def _apply_stencil(image: ndarray, dilation: int, i: int, j: int) -> tuple:
    """Return the derivatives, centre and neighbour sums of the 3x3 window with top left ``(i, j)``.

    The derivatives are the Sobel gradient ``dx``, ``dy`` and the Hessian ``dxx``, ``dyy``, ``dxy``;
    ``dxx`` and ``dyy`` are scaled by 1/4. The four sums are those of opposite neighbours.
    """
    top, center_row, bottom = uintp(i), uintp(i + dilation), uintp(i + 2 * dilation)
    center_column, right = j + uintp(dilation), j + uintp(2 * dilation)
    nw, n, ne = image[top, j], image[top, center_column], image[top, right]
    w, c, e = image[center_row, j], image[center_row, center_column], image[center_row, right]
    sw, s, se = image[bottom, j], image[bottom, center_column], image[bottom, right]
    west, east, north, south = nw + 2 * w + sw, ne + 2 * e + se, nw + 2 * n + ne, sw + 2 * s + se
    gradient = (east - west) / 8, (south - north) / 8
    dxx, dyy = (west + east - 2 * (n + 2 * c + s)) / 16, (north + south - 2 * (w + 2 * c + e)) / 16
    return (*gradient, dxx, dyy, (nw + se - ne - sw) / 4), c, (nw + se, n + s, ne + sw, w + e)


@inlined
def _compute_bands(
    image: ndarray, dilation: int, i: int, j: int, predictor: tuple, band_weights: tuple
) -> tuple:
    """Return a window's six ``BANDS``, their root mean square (RMS), and its centre.

    In the RMS, each band's square is multiplied by its entry of ``band_weights``.
    """
    (dx, dy, dxx, dyy, dxy), center, pair_sums = _apply_stencil(image, dilation, i, j)
    (a0, a1, a2, a3), (s0, s1, s2, s3) = predictor, pair_sums
    residual = center - a0 * s0 - a1 * s1 - a2 * s2 - a3 * s3
    gradient_energy = band_weights[0] * dx**2 + band_weights[1] * dy**2
    hessian_energy = band_weights[2] * dxx**2 + band_weights[3] * dyy**2 + band_weights[4] * dxy**2
    rms = np.sqrt((gradient_energy + hessian_energy + band_weights[5] * residual**2) * (1 / 6))
    return (dx, dy, dxx, dyy, dxy, residual), rms, center


@kernel
def _fit_predictor(image: ndarray, dilation: int) -> tuple:
    """Return the four autoregressive coefficients and the mean of the window centres (pass 1).

    The model predicts a window's centre from its four sums of opposite neighbours. It is fitted by
    ridge regression, through the normal equations.
    """
    height, width = image.shape[0] - 2 * dilation, image.shape[1] - 2 * dilation
    gram_0 = gram_1 = gram_2 = gram_3 = rhs = (0.0, 0.0, 0.0, 0.0)  # Gram rows; right-hand side
    grey_sum = 0.0
    for i in range(height):
        for j in range(uintp(width)):
            _, center, regressors = _apply_stencil(image, dilation, i, j)
            gram_0 = add_scaled(gram_0, regressors[0], regressors)
            gram_1 = add_scaled(gram_1, regressors[1], regressors)
            gram_2 = add_scaled(gram_2, regressors[2], regressors)
            gram_3 = add_scaled(gram_3, regressors[3], regressors)
            rhs, grey_sum = add_scaled(rhs, center, regressors), grey_sum + center
    augmented = np.empty((4, 5))
    for row in range(4):
        for column in range(4):
            gram_entry = (gram_0, gram_1, gram_2, gram_3)[row][column]
            augmented[row, column] = gram_entry + _RIDGE_PENALTY * height * width * (row == column)
        augmented[row, 4] = rhs[row]
    # Gauss-Jordan elimination: np.linalg.solve would add seconds to the first call.
    for pivot in range(4):
        for row in range(4):
            if pivot == row:  # this factor divides the pivot row by its diagonal entry
                factor = 1 - 1 / augmented[pivot, pivot]
            else:
                factor = augmented[row, pivot] / augmented[pivot, pivot]
            for column in range(5):
                augmented[row, column] -= factor * augmented[pivot, column]
    predictor = augmented[0, 4], augmented[1, 4], augmented[2, 4], augmented[3, 4]
    return predictor, grey_sum / (height * width)


@kernel
def _compute_band_statistics(
    image: ndarray,
    dilation: int,
    predictor: tuple,
    band_weights: tuple,
    grey_mean: float,
    global_features: ndarray,
) -> tuple[float, float]:
    """Return the mean band RMS and the standard deviation of the window centres (pass 2).

    Also fill ``global_features (8,)`` with the log energy of each band, then ``log1p`` of the
    absolute z-scores of the maximum and of the minimum grey level.
    """
    height, width = image.shape[0] - 2 * dilation, image.shape[1] - 2 * dilation
    e0 = e1 = e2 = e3 = e4 = e5 = rms_sum = square_sum = 0.0  # e0 to e5 are the band energies
    for i in range(height):
        for j in range(uintp(width)):
            bands, rms, center = _compute_bands(image, dilation, i, j, predictor, band_weights)
            e0, e1, e2 = e0 + bands[0] ** 2, e1 + bands[1] ** 2, e2 + bands[2] ** 2
            e3, e4, e5 = e3 + bands[3] ** 2, e4 + bands[4] ** 2, e5 + bands[5] ** 2
            rms_sum, square_sum = rms_sum + rms, square_sum + (center - grey_mean) ** 2
    pixel_count, grey_max, grey_min = height * width, grey_mean, grey_mean
    for i in range(dilation, dilation + height):
        for j in range(uintp(dilation), uintp(dilation + width)):
            grey_max, grey_min = max(grey_max, image[i, j]), min(grey_min, image[i, j])
    grey_std = np.sqrt(square_sum / pixel_count) + EPSILON
    for band_index in range(6):
        energy = (e0, e1, e2, e3, e4, e5)[band_index]
        global_features[band_index] = np.log(energy / pixel_count + EPSILON)
    global_features[6] = np.log1p((grey_max - grey_mean) / grey_std)
    global_features[7] = np.log1p((grey_mean - grey_min) / grey_std)
    return rms_sum / pixel_count, grey_std


@kernel
def _compute_normalized_bands(
    image: ndarray,
    dilation: int,
    predictor: tuple,
    band_weights: tuple,
    normalization: tuple,
    channels: ndarray,
) -> None:
    """Fill the rows of ``contrast``, the bands divided by it, and the standardized ``grey``.

    This is divisive contrast normalization: ``contrast`` is the band RMS plus ``contrast_offset``.
    """
    width, (contrast_offset, grey_mean, grey_std) = image.shape[1] - 2 * dilation, normalization
    for i in range(image.shape[0] - 2 * dilation):
        for j in range(uintp(width)):
            bands, rms, center = _compute_bands(image, dilation, i, j, predictor, band_weights)
            k, gain = uintp(i * width) + j, 1 / (rms + contrast_offset)
            channels[_DX, k] = bands[0] * gain
            channels[_DY, k] = bands[1] * gain
            channels[_DXX, k] = bands[2] * gain
            channels[_DYY, k] = bands[3] * gain
            channels[_DXY, k] = bands[4] * gain
            channels[_RESIDUAL, k] = bands[5] * gain
            channels[_CONTRAST, k] = rms + contrast_offset
            channels[_GREY, k] = (center - grey_mean) * (1 / grey_std)


@kernel
def _compute_order_statistics(image: ndarray, channels: ndarray) -> None:
    """Fill the rows that compare each 3x3 window with its median, in units of ``3 * contrast``.

    ``spike`` is centre - median, ``below`` is median - minimum, and ``above`` is maximum - median.
    """
    width = image.shape[1] - 2
    for i in range(image.shape[0] - 2):
        for j in range(uintp(width)):
            k, center_column, right = uintp(i * width) + j, j + uintp(1), j + uintp(2)
            # A median-of-9 selection network: sort rows, then columns, then the anti-diagonal.
            a = _sort_triple(image[i, j], image[i, center_column], image[i, right])
            b = _sort_triple(image[i + 1, j], image[i + 1, center_column], image[i + 1, right])
            c = _sort_triple(image[i + 2, j], image[i + 2, center_column], image[i + 2, right])
            minima, maxima = _sort_triple(a[0], b[0], c[0]), _sort_triple(a[2], b[2], c[2])
            median = _sort_triple(minima[2], _sort_triple(a[1], b[1], c[1])[1], maxima[0])[1]
            gain = 1 / (3 * channels[_CONTRAST, k])
            channels[_SPIKE, k] = (image[i + 1, center_column] - median) * gain
            channels[_BELOW, k] = (median - minima[0]) * gain
            channels[_ABOVE, k] = (maxima[2] - median) * gain


@kernel
def _compute_directional_derivatives(channels: ndarray, width: int, radius: int) -> None:
    """Fill the rows that derive from the gradient, the Hessian and the structure tensor.

    The inputs are the contrast-normalized bands. The Hessian is rotated to gauge coordinates, with
    w along the gradient and v along the edge. ``across`` is Lww / 4 and ``along`` is Lvv / 4, on
    the scale of ``dxx`` and ``dyy``; ``twist`` is ``abs(Lvw)``, on the scale of ``dxy``.

    The structure tensor is averaged over a box of ``radius``. ``coherence`` is half the difference
    of its eigenvalues, not divided by their sum. ``alignment`` is that value times the cosine of
    twice the angle between the tensor's dominant orientation and the pixel's gradient.
    """
    pixel_count, dx, dy = channels.shape[1], channels[_DX], channels[_DY]
    # The gradient in double-angle form, in which opposite directions are equal. The rows "dx-" and
    # "dy-" are scratch space until rectification.
    double_angle_x, double_angle_y = channels[_DX + 1], channels[_DY + 1]
    for k in range(pixel_count):
        double_angle_x[k], double_angle_y[k] = dx[k] ** 2 - dy[k] ** 2, 2 * dx[k] * dy[k]
    # Until the next loop, these rows hold Jxx - Jyy and 2 Jxy of the structure tensor J.
    apply_box_filter(double_angle_x, width, radius, channels[_COHERENCE])
    apply_box_filter(double_angle_y, width, radius, channels[_ALIGNMENT])
    for k in range(pixel_count):
        energy = dx[k] ** 2 + dy[k] ** 2
        inverse_energy = 1 / (energy + EPSILON)
        cosine, sine = double_angle_x[k] * inverse_energy, double_angle_y[k] * inverse_energy
        dxx, dyy, dxy = channels[_DXX, k], channels[_DYY, k], channels[_DXY, k]
        deviator = cosine * (dxx - dyy) / 2 + sine * dxy / 4
        channels[_ACROSS, k] = (dxx + dyy) / 2 + deviator
        channels[_ALONG, k] = (dxx + dyy) / 2 - deviator
        channels[_SLOPE, k] = np.sqrt(energy)
        channels[_TWIST, k] = abs(2 * sine * (dyy - dxx) + cosine * dxy)
        tensor_x, tensor_y = channels[_COHERENCE, k] / 2, channels[_ALIGNMENT, k] / 2
        channels[_COHERENCE, k] = np.sqrt(tensor_x**2 + tensor_y**2)
        channels[_ALIGNMENT, k] = cosine * tensor_x + sine * tensor_y


@kernel
def _compute_center_surround(
    channels: ndarray, width: int, radius: int, mean_contrast: float, pixel_range: tuple
) -> float:
    """Fill ``surround`` and ``relief``, and compress ``contrast``, over ``pixel_range``.

    ``surround`` is the box-filtered contrast. ``relief`` is the grey level minus its local mean,
    divided by ``surround / mean_contrast``. Both contrasts are then divided by ``mean_contrast``
    and compressed by ``4 * x**(1/4)``, which has slope 1 at 1. Return the sum of ``|relief|``
    before its division, for :func:`_rescale_relief`.
    """
    contrast, surround = channels[_CONTRAST], channels[_SURROUND]
    grey, relief = channels[_GREY], channels[_RELIEF]
    apply_box_filter(contrast, width, radius, surround)
    apply_box_filter(grey, width, radius, relief)
    relief_sum = 0.0
    for k in range(uintp(pixel_range[0]), uintp(pixel_range[1])):
        relief_sum += abs(grey[k] - relief[k])
        relief[k] = (grey[k] - relief[k]) * mean_contrast / surround[k]
        contrast[k] = 4 * np.sqrt(np.sqrt(contrast[k] * (1 / mean_contrast)))
        surround[k] = 4 * np.sqrt(np.sqrt(surround[k] * (1 / mean_contrast)))
    return relief_sum


@kernel
def _rectify_channels(channels: ndarray) -> None:
    """Half-wave rectify each even row in place, and write its negative part to the next row."""
    for row in range(0, len(channels), 2):
        positive, negative = channels[row], channels[row + 1]
        for k in range(len(positive)):
            positive[k], negative[k] = max(positive[k], 0.0), max(-positive[k], 0.0)


@kernel
def _apply_haar_lowpass(image: ndarray, dilation: int) -> ndarray:
    """Return the next à trous approximation, which is ``dilation`` pixels shorter on each axis."""
    smoothed = np.empty((image.shape[0] - dilation, image.shape[1] - dilation))
    for i in range(len(smoothed)):
        nw, ne = image[i], image[i, dilation:]
        sw, se = image[i + dilation], image[i + dilation, dilation:]
        for j in range(smoothed.shape[1]):
            smoothed[i, j] = (nw[j] + ne[j] + sw[j] + se[j]) / 4
    return smoothed


@kernel
def _compute_pooling_weights(channels: ndarray, sign: float, weights: ndarray) -> None:
    """Fill ``weights`` from the rectified grey rows. ``sign`` is -1 for dark, or 1 for bright."""
    for k in range(len(weights)):
        grey = sign * (channels[_GREY, k] - channels[_GREY + 1, k])
        weights[k] = np.sqrt(1 + grey**2) + grey


@kernel
def _rescale_relief(moments: ndarray, first_row: int, factor: float) -> None:
    """Multiply both ``relief`` channels by ``factor`` in the moments of a pool from ``first_row``.

    ``factor`` normalizes ``relief`` by twice its mean absolute value over the image. That is known
    only after the last strip, so it cannot be applied to the pixels.
    """
    for channel_index in range(_RELIEF - first_row, _COHERENCE - first_row):
        for k in range(moments.shape[1]):
            moments[channel_index, k] *= factor
        for k in range(moments.shape[0]):
            moments[k, channel_index] *= factor


@kernel
def describe_image(
    image: ndarray,
    band_weights: tuple,
    global_features: ndarray,
    weighted_moments: ndarray,
    unweighted_moments: ndarray,
) -> None:
    """Fill ``global_features (scales, 8)`` and the moments of each pool. ``image`` is overwritten.

    ``weighted_moments (2, 21, 20)`` receives the dark and the bright pool of the finest scale, and
    ``unweighted_moments (scales, 17, 16)`` one pool per scale. Both must be zero on entry. A pool
    has its covariance matrix in the lower triangle, and its channel means in the last row.
    """
    standardize(image.reshape(-1), EPSILON)
    for scale in range(len(global_features)):
        dilation = 1 << scale
        radius = 2 * dilation + 1  # of the box filters
        height, width = image.shape[0] - 2 * dilation, image.shape[1] - 2 * dilation
        predictor, grey_mean = _fit_predictor(image, dilation)
        mean_rms, grey_std = _compute_band_statistics(
            image, dilation, predictor, band_weights, grey_mean, global_features[scale]
        )
        contrast_offset = mean_rms / 2 + EPSILON  # limits the gain in near-constant regions
        normalization = contrast_offset, grey_mean, grey_std
        strip_height = max(_STRIP_PIXEL_COUNT // width, 4 * radius)
        buffer = np.empty((_CHANNEL_COUNT + 1) * min(strip_height + 2 * radius, height) * width)
        first_row, stop_row = COARSE_ROWS if scale else ORIENTED_ROWS
        relief_sum = dark_weight = bright_weight = pixel_count = 0.0
        for start in range(0, height, strip_height):
            # The box filters need a halo of radius rows on each side; pixel_range excludes it.
            top, bottom = max(start - radius, 0), min(start + strip_height + radius, height)
            pixel_range = (start - top) * width, (min(start + strip_height, height) - top) * width
            strip = image[top : bottom + 2 * dilation]
            element_count = (_CHANNEL_COUNT + 1) * (bottom - top) * width
            channels = buffer[:element_count].reshape(_CHANNEL_COUNT + 1, -1)
            _compute_normalized_bands(
                strip, dilation, predictor, band_weights, normalization, channels
            )
            if scale == 0:
                _compute_order_statistics(strip, channels)
            _compute_directional_derivatives(channels, width, radius)
            relief_sum += _compute_center_surround(
                channels, width, radius, mean_rms + contrast_offset, pixel_range
            )
            _rectify_channels(channels[first_row:_CONTRAST])
            _rectify_channels(channels[_ACROSS:_COHERENCE])
            pixel_count += accumulate_moments(
                channels[first_row:stop_row], None, pixel_range, unweighted_moments[scale]
            )
            if scale == 0:
                _rectify_channels(channels[_SPIKE:_BELOW])
                pool, weights = channels[FINE_ROWS[0] : FINE_ROWS[1]], channels[_CHANNEL_COUNT]
                _compute_pooling_weights(channels, -1.0, weights)
                dark_weight += accumulate_moments(pool, weights, pixel_range, weighted_moments[0])
                _compute_pooling_weights(channels, 1.0, weights)
                bright_weight += accumulate_moments(pool, weights, pixel_range, weighted_moments[1])
        relief_factor = 1 / (2 * relief_sum / pixel_count + EPSILON)
        finalize_moments(unweighted_moments[scale], pixel_count)
        if scale == 0:
            for pool_index in range(2):
                total_weight = (dark_weight, bright_weight)[pool_index]
                finalize_moments(weighted_moments[pool_index], total_weight)
                _rescale_relief(weighted_moments[pool_index], FINE_ROWS[0], relief_factor)
        else:
            _rescale_relief(unweighted_moments[scale], first_row, relief_factor)
        image = _apply_haar_lowpass(image, dilation)
