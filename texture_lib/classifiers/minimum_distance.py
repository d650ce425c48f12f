"""The weighted minimum-distance classifier (Sayadi et al., eq. 21 to 23)."""

from typing import Any, Self

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ..checks import check_unmasked


class MinimumDistanceClassifier(ClassifierMixin, BaseEstimator):
    r"""Nearest-mean classifier, with a diagonal Mahalanobis distance for each class.

    .. math:: \operatorname{dist}(y, m_k) = \sum_t \bigl(y(t) - m_k(t)\bigr)^2 \big/ v_k(t)

    Here :math:`m_k` and :math:`v_k` are the mean and variance of class :math:`k`. Each variance has
    a lower bound of 1e-9 times the feature's overall variance, and a feature that is constant over
    all the training data is ignored.

    Parameters
    ----------
    log_variance : bool
        Add each class's summed log variance to its distance. Eq. 23 has no such term; with it
        this is Gaussian naive Bayes with equal priors.

    References
    ----------
    Sayadi, Sakrani, Fnaiech and Cheriet, *ELCVIA*, 2008, equations 21 to 23.

    Examples
    --------
    >>> import texture_lib as tl
    >>> tl.MinimumDistanceClassifier().fit([[0], [1], [8], [9]], list("aabb")).predict([[2]])
    array(['a'], dtype='<U1')
    """

    def __init__(self, *, log_variance: bool = False) -> None:
        self.log_variance = log_variance

    def fit(self, X: Any, y: Any) -> Self:
        """Estimate each class's ``means_`` (eq. 21) and ``variances_`` (eq. 22).

        ``X`` has the shape ``(n, features)``, and ``y`` holds a label for each row. Per-class
        results are in the order of ``classes_``, the sorted labels.
        """
        X, y = validate_data(self, check_unmasked(X), check_unmasked(y), dtype=np.float64)
        check_classification_targets(y)
        self.classes_, class_indices = np.unique(y, return_inverse=True)
        class_samples = [X[class_indices == k] for k in range(len(self.classes_))]
        self.means_ = np.array([samples.mean(axis=0) for samples in class_samples])
        self.variances_ = np.array([samples.var(axis=0) for samples in class_samples])
        self._min_variances = np.where(np.ptp(X, axis=0) > 0, 1e-9 * X.var(axis=0), 0)
        return self

    def distances(self, X: Any) -> np.ndarray:
        """Return each sample's distance (eq. 23) to each class, with shape ``(n, classes)``."""
        check_is_fitted(self)
        is_varying = self._min_variances > 0
        X = validate_data(self, check_unmasked(X), dtype=np.float64, reset=False)
        X = np.compress(is_varying, X, axis=1)
        variances = np.maximum(self.variances_, self._min_variances)[:, is_varying]
        distances = np.hstack(
            [
                cdist(X, [mean], "sqeuclidean", w=1 / variance)
                for mean, variance in zip(self.means_[:, is_varying], variances)
            ]
        )
        return distances + self.log_variance * np.log(variances).sum(axis=1)

    def predict(self, X: Any) -> np.ndarray:
        """Return the label of the nearest class for each sample."""
        class_indices = self.distances(X).argmin(axis=1)
        return self.classes_[class_indices]

    def decision_function(self, X: Any) -> np.ndarray:
        """Return the negated distances; for two classes, the first distance minus the second."""
        scores = -self.distances(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict_proba(self, X: Any) -> np.ndarray:
        """Return the softmax of ``-distance / 2``. Correlated features make it overconfident."""
        return softmax(-self.distances(X) / 2, axis=1)
