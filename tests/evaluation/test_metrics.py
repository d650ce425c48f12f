import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import texture_lib as tl
from tests.samples import LABELS, X


@given(feature_count=st.sampled_from([1, 5, 40, 90]), shrinkage=st.sampled_from([0, 0.01, 2]))
def test_characterization_degree_matches_equation_25_even_if_singular(feature_count, shrinkage):
    features = (
        np.random.default_rng(feature_count).normal(size=(60, feature_count)) + LABELS[:, None]
    )
    means = np.array([features[k == LABELS].mean(axis=0) for k in range(3)])
    within_std = (features - means[LABELS]).std(axis=0)
    within_scatter, between_scatter = (
        np.atleast_2d(np.cov((rows / within_std).T, bias=True))
        for rows in (features - means[LABELS], means)
    )
    expected = np.trace(
        np.linalg.pinv(within_scatter + shrinkage * np.eye(feature_count), 1e-12) @ between_scatter
    )
    assert tl.characterization_degree(features, LABELS, shrinkage=shrinkage) == pytest.approx(
        expected
    )


def test_mean_interval_matches_scipy():
    expected = stats.ttest_1samp(X[:5, 0], 0).confidence_interval()
    np.testing.assert_allclose(tl.mean_interval(X[:5, 0])[1:], expected)
