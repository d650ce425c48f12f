"""A projection by shrinkage LDA, then regularized discriminant analysis (RDA) with heavy tails.

1. Linear discriminant analysis (LDA) whitens the within-class covariance, and projects onto the
   span of the class means.
2. There, each class is a Student's t distribution. As in Friedman's RDA, its scale matrix blends
   the pooled covariance with the class's own, so the decision boundaries are not linear.
3. Temperature scaling calibrates the probabilities.

The priors are uniform, and every class has equal weight in the pooled covariance and in the loss.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Self

import numpy as np
from scipy.linalg import solve_triangular
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from ..checks import check_memory

_SHRINKAGES = (0.001, 0.02, 0.3)
# A class's scale matrix is weight * pooled covariance + (1 - weight) * its own covariance.
_POOLED_WEIGHT = 2 / 3
_DEGREES_OF_FREEDOM = 8  # heavy tails prevent overconfidence far from every class
# Principal components kept of a class's own covariance; full rank would need cubic memory.
_MAX_CLASS_RANK = 16
_MAX_CALIBRATION_ROWS = 20_000


class Discriminant(NamedTuple):
    """A Student's t distribution for each class, on the discriminant axes."""

    scalings: np.ndarray  # (features, axes): the projection onto the discriminant axes
    means: np.ndarray  # (classes, axes)
    factors: np.ndarray  # (classes, axes, rank): see compute_factors
    inverse_temperature: float = 1.0

    @classmethod
    def fit(
        cls, features: np.ndarray, y: np.ndarray, shrinkage: float, inverse_temperature: float
    ) -> Self:
        """Fit on class indices ``y``."""
        (model,) = cls._fit_model_per_shrinkage(features, y, [shrinkage])
        return model._replace(inverse_temperature=inverse_temperature)

    @classmethod
    def select_parameters(
        cls, features: np.ndarray, y: np.ndarray, is_second_fold: np.ndarray
    ) -> tuple[float, float]:
        """Return the shrinkage and inverse temperature for :meth:`fit`, by cross-validation.

        The boolean ``is_second_fold`` assigns each row to a fold. Both must contain every class.
        """
        check_memory(6 * features.shape[1] ** 2, "The features' covariance", "Use fewer features.")
        class_count = y.max() + 1
        rows_per_class = max(_MAX_CALIBRATION_ROWS // class_count, 1)
        rows = np.hstack(
            [group[:: math.ceil(len(group) / rows_per_class)] for group in group_rows(y)]
        )
        scores = np.empty((len(_SHRINKAGES), len(rows), class_count))
        for is_test in (is_second_fold, ~is_second_fold):
            test_rows = rows[is_test[rows]]
            models = cls._fit_model_per_shrinkage(features[~is_test], y[~is_test], _SHRINKAGES)
            for index, model in enumerate(models):
                scores[index, is_test[rows]] = model.compute_scores(features[test_rows])
        losses, inverse_temperatures = zip(
            *(_fit_inverse_temperature(holdout_scores, y[rows]) for holdout_scores in scores)
        )
        best_index = np.argmin(losses)
        return _SHRINKAGES[best_index], inverse_temperatures[best_index]

    def compute_scores(self, features: np.ndarray) -> np.ndarray:
        """Return tempered log likelihoods, whose softmax is the class probabilities."""
        points = features @ self.scalings
        scores = compute_squared_distances(points, self.means)  # replaced column by column
        for index, (mean, factors) in enumerate(zip(self.means, self.factors)):
            low_rank_term = np.square(points @ factors - mean @ factors).sum(axis=1)
            squared_mahalanobis = (scores[:, index] - low_rank_term).clip(0) / _POOLED_WEIGHT
            scores[:, index] = _compute_log_kernel(squared_mahalanobis, len(mean))
        # Half the log determinant of each inverse scale matrix, up to a shared constant.
        scores += np.log1p(-np.square(self.factors).sum(axis=1)).sum(axis=1) / 2
        return self.inverse_temperature * scores

    @classmethod
    def _fit_model_per_shrinkage(
        cls, features: np.ndarray, y: np.ndarray, shrinkages: Sequence[float]
    ) -> Iterator[Self]:
        """Yield an uncalibrated model for each shrinkage.

        The within-class covariance is shrunk towards the diagonal of the total covariance.
        """
        groups = group_rows(y)
        means = np.array([features[rows].mean(axis=0) for rows in groups])
        weighted_residuals = (features - means[y]) / np.sqrt(np.bincount(y) * len(groups))[y, None]
        within_covariance = weighted_residuals.T @ weighted_residuals
        del weighted_residuals
        total_std = np.sqrt(np.diagonal(within_covariance) + means.var(axis=0))
        total_std[total_std <= 1e-9 * np.abs(means).max(axis=0)] = np.inf  # drops constant features
        within_covariance /= total_std * total_std[:, None]
        scaled_means = (means - means.mean(axis=0)) / total_std
        for shrinkage in shrinkages:
            shrunk = (1 - shrinkage) * within_covariance + shrinkage * np.eye(len(total_std))
            lower = np.linalg.cholesky(shrunk)
            whitened_means = solve_triangular(lower, scaled_means.T, lower=True)
            axes = np.linalg.svd(whitened_means, full_matrices=False).U[:, : len(groups) - 1]
            scalings = solve_triangular(lower.T, axes) / total_std[:, None]
            rank = min(scalings.shape[1], _MAX_CLASS_RANK)
            factors = np.zeros((len(groups), scalings.shape[1], rank))
            for class_factors, rows, mean in zip(factors, groups, means):
                residuals = (features[rows] - mean) @ scalings
                _, singular_values, components = np.linalg.svd(residuals, full_matrices=False)
                variances = (1 - _POOLED_WEIGHT) * singular_values[:rank] ** 2 / len(rows)
                class_factors[:, : len(variances)] = compute_factors(
                    _POOLED_WEIGHT + variances, components[:rank].T
                )
            yield cls(scalings, means @ scalings, factors)


def compute_factors(eigenvalues: np.ndarray, eigenvectors: np.ndarray) -> np.ndarray:
    """Return F such that inv(scale_matrix) = (I - F F^T) / _POOLED_WEIGHT (Woodbury identity).

    The scale matrix has these eigenpairs, and the eigenvalue ``_POOLED_WEIGHT`` on all other axes.
    """
    return eigenvectors * np.sqrt(np.maximum(1 - _POOLED_WEIGHT / eigenvalues, 0))[..., None, :]


def compute_log_density(
    points: np.ndarray, mean: np.ndarray, scale_matrix: np.ndarray
) -> np.ndarray:
    """Return the log density of a multivariate Student's t, up to a constant."""
    precision_cholesky = np.linalg.cholesky(np.linalg.inv(scale_matrix)).astype(points.dtype)
    residuals = points @ precision_cholesky
    residuals -= mean @ precision_cholesky
    log_kernel = _compute_log_kernel(np.einsum("ij,ij->i", residuals, residuals), len(mean))
    return np.log(precision_cholesky.diagonal()).sum() + log_kernel


def _compute_log_kernel(squared_distances: np.ndarray, dimension: int) -> np.ndarray:
    exponent = (_DEGREES_OF_FREEDOM + dimension) / 2
    return -exponent * np.log1p(squared_distances / _DEGREES_OF_FREEDOM)


def compute_squared_distances(points: np.ndarray, means: np.ndarray) -> np.ndarray:
    """Return the squared Euclidean distances, with shape ``(len(points), len(means))``."""
    center = means.mean(axis=0)  # centring limits the cancellation below
    points, means = points - center, means - center
    squared_norms = np.square(points).sum(axis=1)[:, None] + np.square(means).sum(axis=1)
    return np.maximum(squared_norms - 2 * points @ means.T, 0)


def group_rows(y: np.ndarray) -> list[np.ndarray]:
    """Return the row indices of each class."""
    return np.split(y.argsort(kind="stable"), np.bincount(y).cumsum()[:-1])


def _fit_inverse_temperature(scores: np.ndarray, y: np.ndarray) -> tuple[float, float]:
    """Return the minimum class-balanced log loss, and its multiplier for ``scores``."""
    # As in Platt scaling, smooth the labels, so that zero errors do not imply certainty.
    label_smoothing = 1 / (len(y) + 2)
    weights = 1 / np.bincount(y)[y]

    def compute_loss(log_multiplier: float) -> float:
        log_probabilities = log_softmax(np.exp(log_multiplier) * scores, axis=1)
        log_likelihoods = (1 - label_smoothing) * log_probabilities[np.arange(len(y)), y]
        log_likelihoods += label_smoothing * log_probabilities.mean(axis=1)
        return -np.average(log_likelihoods, weights=weights)

    result = minimize_scalar(compute_loss, bounds=(-6, 1), options={"xatol": 0.01})
    return result.fun, float(np.exp(result.x))
