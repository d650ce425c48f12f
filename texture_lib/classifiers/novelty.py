"""Novelty detection by the diagonal Mahalanobis distance to the nearest class mean.

LDA keeps only the directions that separate the classes, so it cannot detect that a patch resembles
none of them. This distance uses every feature.
"""

from typing import NamedTuple, Self

import numpy as np

from .discriminant import compute_squared_distances, group_rows

_QUANTILE, _MARGIN = 0.75, 1.2  # a class's threshold, from its held-out squared distances
_MIN_THRESHOLD = 12  # about 3.5 standard deviations, for few features or a constant class
_STEEPNESS = 12  # exponent of the weight's decay around the threshold


class NoveltyDetector(NamedTuple):
    """Class means and thresholds, in units of the pooled within-class standard deviation."""

    inverse_std: np.ndarray  # (features,)
    means: np.ndarray  # (classes, features)
    thresholds: np.ndarray  # (classes,)

    @classmethod
    def fit(cls, features: np.ndarray, y: np.ndarray, is_second_fold: np.ndarray) -> Self:
        """Fit on class indices ``y``, with thresholds from two-fold cross-validation."""
        distances = np.empty(len(y))
        for is_test in (is_second_fold, ~is_second_fold):
            inverse_std, means = _fit_moments(features[~is_test], y[~is_test])
            offsets = features[is_test] * inverse_std - means[y[is_test]]
            distances[is_test] = np.square(offsets).sum(axis=1)
        thresholds = [_MARGIN * np.quantile(distances[rows], _QUANTILE) for rows in group_rows(y)]
        return cls(*_fit_moments(features, y), np.maximum(thresholds, _MIN_THRESHOLD))

    def compute_weights(self, features: np.ndarray) -> np.ndarray:
        """Return a weight for each row: 1 near a class, 1/2 at its threshold, and 0 far away."""
        distances = compute_squared_distances(features * self.inverse_std, self.means)
        ratios = (distances / self.thresholds).min(axis=1)
        return 1 / (1 + np.minimum(ratios, 100) ** _STEEPNESS)


def _fit_moments(features: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the inverse pooled standard deviations, and the class means scaled by them."""
    groups = group_rows(y)
    means = np.array([features[rows].mean(axis=0) for rows in groups])
    variances = np.mean([features[rows].var(axis=0) for rows in groups], axis=0)
    std = np.sqrt(variances + 1e-6 * means.var(axis=0))
    std[std <= 1e-9 * np.abs(means).max(axis=0)] = np.inf  # constant up to rounding error
    return 1 / std, means / std
