"""Class separability of features, confidence intervals, and the confusion matrix."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import linalg, stats
from sklearn.metrics import balanced_accuracy_score
from sklearn.utils.validation import check_X_y

from ..checks import check_unmasked


def characterization_degree(X: Any, y: Any, *, shrinkage: float = 0.0) -> float:
    r"""Return the Fisher criterion: between-class scatter relative to within-class scatter.

    .. math:: CD = \operatorname{trace}\bigl(S_\text{intra}^{-1}\, S_\text{inter}\bigr)

    Each feature is first divided by its within-class standard deviation, which leaves the degree
    unchanged. If ``S_intra`` is singular, its pseudo-inverse is used; the result then depends
    strongly on the number of samples. All classes have equal weight, and a feature with zero
    within-class variance is excluded.

    Parameters
    ----------
    X : array of shape (n, features)
    y : array of shape (n,)
    shrinkage : float
        Ridge term added to the unit diagonal of ``S_intra``, which makes it invertible.

    Returns
    -------
    float

    References
    ----------
    Sayadi, Sakrani, Fnaiech and Cheriet, *ELCVIA*, 2008, equation 25.

    Examples
    --------
    >>> import texture_lib as tl
    >>> round(tl.characterization_degree([[0], [2], [10], [12]], [0, 0, 1, 1]), 6)
    25.0
    """
    X, y = check_X_y(check_unmasked(X), check_unmasked(y), dtype=np.float64)
    classes, class_indices, class_sizes = np.unique(y, return_inverse=True, return_counts=True)
    if len(classes) < 2:
        raise ValueError(f"y must contain at least 2 classes, got {len(classes)}.")
    if not 0 <= shrinkage < np.inf:
        raise ValueError(f"shrinkage must be finite and >= 0, got {shrinkage}.")
    means = np.array([X[class_indices == i].mean(axis=0) for i in range(len(classes))])
    # S_intra = within.T @ within, and S_inter = between.T @ between.
    within = (X - means[class_indices]) / np.sqrt(len(classes) * class_sizes[class_indices, None])
    between = (means - means.mean(axis=0)) / np.sqrt(len(classes))
    within_std = np.linalg.norm(within, axis=0)
    has_variance = within_std > 1e-13 * np.abs(means).max(axis=0)
    if not has_variance.any():
        raise ValueError(
            "Every feature of X has zero within-class variance, so the characterization degree is "
            "undefined."
        )
    within, between = (
        np.compress(has_variance, deviations, axis=1) / within_std[has_variance]
        for deviations in (within, between)
    )
    # With more features than samples, use the dual form: the samples' Gram matrix is smaller.
    is_dual = within.shape[1] > within.shape[0]
    gram = within @ within.T if is_dual else within.T @ within
    projected = within @ between.T if is_dual else between.T
    if shrinkage:
        gram[np.diag_indices_from(gram)] += shrinkage
        quadratic_form = (projected * linalg.cho_solve(linalg.cho_factor(gram), projected)).sum()
        # The dual form follows from the Woodbury identity.
        return float(
            ((between**2).sum() - quadratic_form) / shrinkage if is_dual else quadratic_form
        )
    eigenvalues, eigenvectors = linalg.eigh(gram, driver="evd")
    is_nonzero = eigenvalues > 1e-12 * eigenvalues[-1]  # the pseudo-inverse's cutoff
    squared_norms = ((eigenvectors[:, is_nonzero].T @ projected) ** 2).sum(axis=1)
    return float((squared_norms / eigenvalues[is_nonzero] ** (2 if is_dual else 1)).sum())


def mean_interval(values: Any) -> tuple[float, float, float]:
    r"""Return the mean of independent values, with its 95 % Student's t confidence interval.

    .. math:: \bar x \pm t_{0.975,\,n-1}\; s / \sqrt n

    Parameters
    ----------
    values : array of shape (n,)
        At least two. For a paired interval, pass the differences.

    Returns
    -------
    mean, low, high : float

    References
    ----------
    Student, *Biometrika* 6, 1908.

    Examples
    --------
    >>> import texture_lib as tl
    >>> [round(value, 2) for value in tl.mean_interval([1, 2, 3])]
    [2.0, -0.48, 4.48]
    """
    values = np.asarray(check_unmasked(values), dtype=np.float64)
    if values.size < 2:
        raise ValueError(f"values must contain at least 2 elements, got {values.size}.")
    mean = float(values.mean())
    half_width = float(stats.t.ppf(0.975, values.size - 1) * values.std(ddof=1) / values.size**0.5)
    return mean, mean - half_width, mean + half_width


def compute_accuracy_interval(index: pd.DataFrame, predicted: pd.Series) -> pd.Series:
    """Return the balanced ``accuracy`` in %, with the ``low`` and ``high`` of its Wilson interval.

    ``index`` has the ``label`` and ``source`` of each prediction. The sample size counts sources.
    """
    accuracy = balanced_accuracy_score(index["label"], predicted)
    source_counts = index.groupby("label")["source"].nunique()
    effective_sample_size = len(source_counts) * stats.hmean(source_counts)
    z_squared_over_n = stats.norm.ppf(0.975) ** 2 / effective_sample_size
    center = accuracy + z_squared_over_n / 2
    half_width = np.sqrt(z_squared_over_n * accuracy * (1 - accuracy) + z_squared_over_n**2 / 4)
    low = (center - half_width) / (1 + z_squared_over_n)
    high = (center + half_width) / (1 + z_squared_over_n)
    return 100 * pd.Series({"accuracy": accuracy, "low": low, "high": high}).clip(0, 1)


def compute_confusion_matrix(predictions: pd.DataFrame) -> pd.DataFrame:
    """Return the square matrix of row counts, by ``label`` (rows) and ``predicted`` (columns)."""
    counts = pd.crosstab(predictions["label"], predictions["predicted"])
    return counts.reindex(columns=counts.index.rename("predicted"), fill_value=0)
