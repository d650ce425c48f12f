import numpy as np
from sklearn.naive_bayes import GaussianNB

import texture_lib as tl
from tests.chapters import load_chapter
from tests.samples import LABELS, X


def test_minimum_distance_matches_eq_23_and_with_log_variance_naive_bayes():
    model = tl.MinimumDistanceClassifier().fit(X, LABELS)
    X_test = 3 * np.random.default_rng(1).normal(size=(200, 4))
    expected = load_chapter("sayadi_criteria").compute_distances(X, LABELS, X_test)
    np.testing.assert_allclose(model.distances(X_test), expected)
    naive_bayes = GaussianNB().fit(X, LABELS)
    assert np.array_equal(
        model.set_params(log_variance=True).predict(X_test), naive_bayes.predict(X_test)
    )
    np.testing.assert_allclose(
        model.predict_proba(X_test), naive_bayes.predict_proba(X_test), atol=1e-6
    )


def test_minimum_distance_handles_constant_features():
    model = tl.MinimumDistanceClassifier().fit(
        [[0, 0.1], [0, 0.1], [5, 0.1], [7, 0.1]], list("aabb")
    )
    assert list(model.predict([[0, 9], [6, 9]])) == ["a", "b"]
