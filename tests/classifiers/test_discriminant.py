import numpy as np
from scipy.stats import multivariate_t
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from texture_lib.classifiers.discriminant import Discriminant, compute_log_density


def fit_discriminant(X, y, is_second_fold):
    return Discriminant.fit(X, y, *Discriminant.select_parameters(X, y, is_second_fold))


def test_log_density_matches_scipy_up_to_a_constant():
    rng, differences = np.random.default_rng(0), []
    for _ in range(2):
        points, mean = rng.normal(size=(9, 3)), rng.normal(size=3)
        covariance = np.cov(rng.normal(size=(3, 6)))
        expected = multivariate_t(mean, covariance, df=8).logpdf(points)
        differences += list(compute_log_density(points, mean, covariance) - expected)
    assert np.ptp(differences) < 1e-9


def test_scores_match_scipy_on_the_blended_covariances():
    rng, y = np.random.default_rng(0), np.arange(400) % 4
    X = rng.normal(size=(400, 6)) * (1 + y[:, None]) + rng.normal(size=(4, 6))[y]
    model = fit_discriminant(X, y, np.arange(400) < 200)
    points, expected = X @ model.scalings, []
    for rows in (points[y == k] for k in range(4)):
        covariance = np.cov(rows.T, bias=True) / 3 + 2 / 3 * np.eye(3)
        expected.append(multivariate_t(rows.mean(axis=0), covariance, df=8).logpdf(points))
    assert np.ptp(model.compute_scores(X).T / model.inverse_temperature - expected) < 1e-9


def test_scalings_span_scikit_learn_subspace_despite_constant_feature():
    rng, y = np.random.default_rng(0), np.arange(3000) % 3
    X = (rng.normal(size=(3000, 5)) + rng.normal(size=(3, 5))[y]) @ (np.eye(5) + 0.2)
    with_constant = np.column_stack([X, np.full(3000, 0.1)])
    points = with_constant @ fit_discriminant(with_constant, y, np.arange(3000) < 1500).scalings
    expected = LinearDiscriminantAnalysis().fit_transform(X, y)
    residuals = np.linalg.lstsq(np.column_stack([points, np.ones(3000)]), expected)[1]
    assert (residuals < 0.01 * np.square(expected).sum(axis=0)).all()


def test_model_size_grows_at_most_quadratically_with_the_class_count():
    byte_counts = []
    for class_count in (40, 80):
        y = np.arange(class_count).repeat(4)
        X = np.random.default_rng(0).normal(size=(len(y), 100))
        model = fit_discriminant(X, y, np.arange(len(y)) % 2 == 0)
        byte_counts.append(sum(np.asarray(field).nbytes for field in model))
    assert byte_counts[1] < 4.1 * byte_counts[0]
