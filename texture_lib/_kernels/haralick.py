r"""Haralick features of a symmetric grey-level co-occurrence matrix (GLCM).

**Implementation.** The features need only three histograms and three scalar reductions of the GLCM.
``sum_histogram`` counts the pairs by ``i + j``, ``difference_histogram`` by ``|i - j|``, and
``marginal_histogram`` counts their pixels by level. With the marginal entropy :math:`H_x` and the
joint entropy :math:`H`, Haralick's double sums HXY1 and HXY2 both equal :math:`2 H_x`. So his
information measures of correlation need only the mutual information:

.. math:: I = 2 H_x - H
"""

import numpy as np
from numpy import ndarray

from .compiler import inlined, kernel, uintp

BASIC_FEATURES = (
    "asm",
    "correlation",
    "homogeneity",
    "entropy",
    "contrast",
    "max_probability",
    "cluster_shade",
    "cluster_prominence",
    "inverse_difference",
)
#: These are slower, so they are computed only if the caller passes a ``marginal_histogram``.
MARGINAL_FEATURES = (
    "variance",
    "sum_average",
    "sum_variance",
    "sum_entropy",
    "difference_variance",
    "difference_entropy",
    "difference_asm",
    "information_correlation_1",
    "information_correlation_2",
)
FEATURES = BASIC_FEATURES + MARGINAL_FEATURES
_MARGINAL_NANS = (np.nan,) * len(MARGINAL_FEATURES)
_XLOGX_TABLE = np.arange(1024) * np.log(np.maximum(np.arange(1024), 1))


@inlined
def compute_xlogx(count: int) -> float:
    """Return ``count * ln(count)``, or 0 for 0. Small counts use a lookup table."""
    return _XLOGX_TABLE[uintp(count)] if count < len(_XLOGX_TABLE) else count * np.log(count)


@kernel
def compute_features(
    sum_histogram: ndarray,
    difference_histogram: ndarray,
    marginal_histogram: ndarray | None,
    square_sum: float,
    xlogx_sum: float,
    max_count: float,
) -> tuple[float, ...]:
    """Return all ``FEATURES``. Without ``marginal_histogram``, the ``MARGINAL_FEATURES`` are NaN.

    ``square_sum`` and ``max_count`` are the sum of squares and the maximum of the unnormalized
    symmetric GLCM. ``xlogx_sum`` is the sum of ``c ln c`` over the counts ``c`` of unordered pairs.
    """
    pair_count = contrast = homogeneity = inverse_difference = 0.0
    for index in range(len(difference_histogram)):
        difference, count = float(np.int32(index)), difference_histogram[index]
        # A common denominator lets homogeneity and inverse_difference share one division.
        quotient = count / ((1 + difference * difference) * (1 + difference))
        pair_count += count
        contrast += count * difference * difference
        homogeneity += quotient * (1 + difference)
        inverse_difference += quotient * (1 + difference * difference)
    # The mean of i + j, and its unnormalized central moments of order 2, 3 and 4.
    mean = variance = shade = prominence = 0.0
    for index in range(len(sum_histogram)):
        mean += sum_histogram[index] * np.int32(index)
    mean /= pair_count
    for index in range(len(sum_histogram)):
        deviation = np.int32(index) - mean
        weighted_square = sum_histogram[index] * deviation * deviation
        variance += weighted_square
        shade += weighted_square * deviation
        prominence += weighted_square * deviation * deviation
    # var(i + j) and var(i - j) sum to 4 var(i), and differ by 4 cov(i, j).
    is_constant = variance + contrast < 1e-9
    entropy = (
        np.log(2 * pair_count) - (xlogx_sum + np.log(2) * difference_histogram[0]) / pair_count
    )
    basic_features = (
        square_sum / (2 * pair_count) ** 2,
        1.0 if is_constant else (variance - contrast) / (variance + contrast),
        homogeneity / pair_count,
        0.0 if is_constant else entropy,
        contrast / pair_count,
        max_count / (2 * pair_count),
        shade / pair_count,
        prominence / pair_count,
        inverse_difference / pair_count,
    )
    if marginal_histogram is None:
        return basic_features + _MARGINAL_NANS
    return basic_features + _compute_marginal_features(
        sum_histogram, difference_histogram, marginal_histogram, entropy
    )


@kernel
def _compute_histogram_statistics(histogram: ndarray) -> tuple[float, float, float, float]:
    """Return the mean, variance, entropy and angular second moment (sum of ``p**2``)."""
    total = mean = variance = square_sum = xlogx_sum = 0.0
    for index in range(len(histogram)):
        total += histogram[index]
        mean += histogram[index] * np.int32(index)
        square_sum += histogram[index] ** 2
    mean /= total
    for index in range(len(histogram)):
        variance += histogram[index] * (np.int32(index) - mean) ** 2
    for index in range(len(histogram)):
        xlogx_sum += compute_xlogx(int(histogram[index]))
    entropy = 0.0 if variance == 0 else np.log(total) - xlogx_sum / total
    return mean, variance / total, entropy, square_sum / total**2


@kernel
def _compute_marginal_features(
    sum_histogram: ndarray,
    difference_histogram: ndarray,
    marginal_histogram: ndarray,
    joint_entropy: float,
) -> tuple[float, ...]:
    """Return the values of ``MARGINAL_FEATURES``, in that order."""
    _, variance, marginal_entropy, _ = _compute_histogram_statistics(marginal_histogram)
    sum_average, sum_variance, sum_entropy, _ = _compute_histogram_statistics(sum_histogram)
    _, difference_variance, difference_entropy, difference_asm = _compute_histogram_statistics(
        difference_histogram
    )
    mutual_information = 2 * marginal_entropy - joint_entropy
    is_independent = mutual_information < 1e-12  # the square root would amplify rounding error
    return (
        variance,
        sum_average,
        sum_variance,
        sum_entropy,
        difference_variance,
        difference_entropy,
        difference_asm,
        0.0 if is_independent else -mutual_information / marginal_entropy,
        0.0 if is_independent else np.sqrt(-np.expm1(-2 * mutual_information)),
    )
