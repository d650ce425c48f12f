"""An image's class probabilities from those of its patches, and their calibration.

The mean of calibrated patch probabilities is underconfident, because it ignores that the patches
are several observations. So it is raised to the power of their effective sample size,
``n / (1 + (n - 1) * correlation)``, which is 1 for one patch. ``correlation`` is fitted on held-out
images.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import softmax

_MIN_VOTE_WEIGHT = 1e-9  # keeps the ranking of the classes in an image with only novel patches
_ABSTENTION_WEIGHT = 0.1  # of a novel patch's vote for uniform probabilities
_MEAN_WEIGHT = 0.01  # of the plain mean in the result, so that no power rounds it to certainty
_MIN_CORRELATION, _MAX_CORRELATION = 0.1, 0.75
_SCALE_EXPONENT = 0.5  # on the likelihood of each scale
_NATIVE_SCALE_PRIOR = 2  # relative to the other scales; it separates classes that differ in scale
_MIN_WEIGHT_SUM = 6  # of the novelty weights in a final vote
_MAX_TIE_BREAK_COUNT = 32  # patches after which a close vote is final too


class Vote(NamedTuple):
    """The pooled vote of one image's patches."""

    probabilities: np.ndarray  # (classes,): their weighted mean
    weight: float  # their mean novelty weight: 0 if all are novel, and 1 if none is
    patch_count: float  # the number of disjoint patches that are not novel
    is_final: bool  # whether more patches are unlikely to change the most probable class

    @classmethod
    def from_patches(
        cls, scores: np.ndarray, weights: np.ndarray, scales: np.ndarray, relative_area: float
    ) -> Self:
        """Pool the patches' log likelihoods ``scores``, given their novelty ``weights``.

        Each distinct value of ``scales`` is weighted by its patches' mean score for the class that
        fits them best. ``relative_area`` is the image's area, in patches.
        """
        floored_weights = np.maximum(weights, _MIN_VOTE_WEIGHT)
        scale_scores = np.empty(len(scores))
        for rows in np.unique(scales)[:, None] == scales:
            scale_scores[rows] = np.average(scores[rows], 0, floored_weights[rows]).max()
        log_priors = np.where(scales == 1, np.log(_NATIVE_SCALE_PRIOR), 0)
        scale_weights = softmax(_SCALE_EXPONENT * scale_scores + log_priors)
        patch_probabilities = softmax(scores, axis=1)
        probabilities = np.average(patch_probabilities, 0, scale_weights * floored_weights)
        weight = float(scale_weights @ weights)
        second, first = patch_probabilities.T[probabilities.argsort()[-2:]]
        is_final = weights.sum() >= _MIN_WEIGHT_SUM and (
            len(scores) >= _MAX_TIE_BREAK_COUNT or _exceeds_standard_error(first - second, weights)
        )
        patch_count = max(weight * min(len(scores), relative_area), 1)
        return cls(probabilities, weight, patch_count, is_final)


def compute_probabilities(votes: Sequence[Vote], correlation: float) -> np.ndarray:
    """Return the calibrated probabilities of each image, with shape ``(len(votes), classes)``."""
    means, weights, counts, _ = map(np.array, zip(*votes))
    effective_counts = counts / (1 + (counts - 1) * correlation)
    sharpened = softmax(
        effective_counts[:, None] * np.log(means.clip(np.finfo(float).tiny)), axis=1
    )
    probabilities = (1 - _MEAN_WEIGHT) * sharpened + _MEAN_WEIGHT * means
    abstentions = _ABSTENTION_WEIGHT * (1 - weights[:, None]) / means.shape[1]
    totals = np.maximum(weights[:, None], _MIN_VOTE_WEIGHT) * probabilities + abstentions
    return totals / totals.sum(axis=1, keepdims=True)


def fit_correlation(votes: Sequence[Vote], y: np.ndarray) -> float:
    """Return the correlation at which the mean confidence equals the accuracy on held-out images.

    ``y`` holds their class indices. The log loss is not used, since one confident error would
    dominate it. Without an image of more than one patch, the result is the most conservative value.
    """
    if all(vote.patch_count == 1 for vote in votes):
        return _MAX_CORRELATION
    weights = 1 / np.bincount(y)[y]  # the class priors are uniform
    is_correct = np.argmax([vote.probabilities for vote in votes], axis=1) == y
    # Laplace's rule of succession, so that zero errors do not imply certainty.
    accuracy = (len(y) * np.average(is_correct, weights=weights) + 1) / (len(y) + 2)

    def compute_gap(correlation: float) -> float:
        confidences = compute_probabilities(votes, correlation).max(axis=1)
        return abs(np.average(confidences, weights=weights) - accuracy)

    return float(minimize_scalar(compute_gap, bounds=(_MIN_CORRELATION, _MAX_CORRELATION)).x)


def _exceeds_standard_error(values: np.ndarray, weights: np.ndarray) -> bool:
    """Return whether the weighted mean of ``values`` is greater than its standard error."""
    mean = np.average(values, weights=weights)
    return bool(mean > np.linalg.norm(weights * (values - mean)) / weights.sum())
