"""The linear discriminant analysis (LDA) pipeline for the comparisons beyond the papers."""

from typing import Any

from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler


def linear_classifier(priors: Any = None) -> Pipeline:
    r"""Return a pipeline of standardisation and linear discriminant analysis with shrinkage 0.02.

    With class means :math:`m_k`, priors :math:`\pi_k` and pooled covariance :math:`S`, it predicts
    the class that maximises the discriminant function

    .. math:: m_k^\top S^{-1} (x - m_k / 2) + \ln \pi_k

    Parameters
    ----------
    priors : array of shape (classes,), optional
        The prior class probabilities; by default, the class proportions in the training set.

    Returns
    -------
    sklearn.pipeline.Pipeline

    References
    ----------
    scikit-learn's user guide, *Linear and Quadratic Discriminant Analysis*.

    Examples
    --------
    >>> import texture_lib as tl
    >>> tl.linear_classifier().fit([[0], [1], [8], [9]], list("aabb")).predict([[2]])
    array(['a'], dtype='<U1')
    """
    lda = LinearDiscriminantAnalysis(solver="lsqr", shrinkage=0.02, priors=priors)
    return make_pipeline(StandardScaler(), lda)
