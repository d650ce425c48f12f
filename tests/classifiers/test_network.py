from itertools import islice

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn.datasets import make_blobs
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import cross_val_score

import texture_lib as tl
from tests.chapters import load_chapter
from tests.samples import LABELS, X

trainers_chapter = load_chapter("trainers")


def fit_network(trainer, max_epochs, learning_rate=0.01):
    options = {
        "max_epochs": max_epochs,
        "error_goal": 0,
        "learning_rate": learning_rate,
        "standardize": False,
    }
    return tl.FeedforwardClassifier(5, trainer, 0, tolerance=0.04, **options).fit(X, LABELS)


def test_gradient_matches_finite_differences():
    model = fit_network("bp", 0)
    weights = np.random.default_rng(1).normal(size=model.weights_.size)
    expected = approx_fprime(weights, lambda w: model.error_and_gradient(X, LABELS, w)[0], 1e-7)
    np.testing.assert_allclose(model.error_and_gradient(X, LABELS, weights)[1], expected, atol=1e-5)


@pytest.mark.parametrize("trainer", trainers_chapter.OPTIMIZERS)
# The extremes cover BPVS's minimum learning rate and the steps that ABP rejects.
@pytest.mark.parametrize("learning_rate", [1e-4, 0.1, 3.0])
def test_optimizer_matches_reference_implementation(trainer, learning_rate):
    def compute_loss_and_gradient(w):
        return trainers_chapter.evaluate_network(w, X, np.eye(3)[LABELS], 5)

    trajectory = list(
        islice(
            trainers_chapter.OPTIMIZERS[trainer](
                compute_loss_and_gradient, fit_network("bp", 0).weights_, learning_rate
            ),
            12,
        )
    )
    model = fit_network(trainer, 12, learning_rate)
    np.testing.assert_allclose(model.weights_, trajectory[-1], atol=1e-6)
    np.testing.assert_allclose(
        model.loss_curve_[1:], [compute_loss_and_gradient(w)[0] for w in trajectory], atol=1e-6
    )
    assert (model.n_gradient_evaluations_, model.converged_) == (12, False)
    assert trainer == "bpvs" or model.n_error_evaluations_ == 12


def test_bpvs_counts_each_line_search_evaluation():
    model = fit_network("bpvs", 1, learning_rate=64.0)
    initial_weights = fit_network("bp", 0).weights_
    gradient = model.error_and_gradient(X, LABELS, initial_weights)[1]
    accepted_rate = np.linalg.norm(model.weights_ - initial_weights) / np.linalg.norm(gradient)
    assert model.n_error_evaluations_ == 1 + round(np.log2(64 / accepted_rate)) > 1


def test_training_stops_at_first_epoch_that_meets_error_goal():
    model = tl.FeedforwardClassifier(random_state=0).fit(X, LABELS)
    assert model.converged_ and model.score(X, LABELS) > 0.97
    with pytest.warns(ConvergenceWarning, match="did not reach error_goal=0.03"):
        model.set_params(max_epochs=model.n_gradient_evaluations_ - 1).fit(X, LABELS)
    assert not model.converged_ and model.score(X, LABELS) <= 0.97


def test_bpvs_stops_when_line_search_fails():
    constant_features = np.full((60, 1), 5e4)
    with pytest.warns(ConvergenceWarning):
        model = tl.FeedforwardClassifier(5, "bpvs", 0, standardize=False).fit(
            constant_features, LABELS
        )
    assert not model.converged_ and model.n_error_evaluations_ < 20_000


@pytest.mark.parametrize("class_counts", [(490, 10), (20, 980), (300, 300, 300, 10)])
@pytest.mark.parametrize("seed", range(3))
def test_network_learns_rare_class(class_counts, seed):
    y = np.repeat(range(len(class_counts)), class_counts)
    features = np.random.default_rng(seed).normal(size=(len(y), 4)) + 5 * y[:, None]
    rare_class = np.argmin(class_counts)
    model = tl.FeedforwardClassifier(random_state=seed).fit(features, y)
    assert model.converged_ and (model.predict(features[y == rare_class]) == rare_class).all()


def test_network_learns_each_of_many_classes():
    features, y = make_blobs(500, 6, centers=50, cluster_std=0.3, random_state=0)
    for seed in range(3):
        is_correct = (
            tl.FeedforwardClassifier(random_state=seed).fit(features, y).predict(features) == y
        )
        assert np.bincount(y, is_correct).min() > 5


@pytest.mark.parametrize("class_count", [25, 50])
def test_abp_converges_on_many_classes_unless_loss_increases_are_tolerated(class_count):
    features, y = make_blobs(20 * class_count, 16, centers=class_count, random_state=0)
    model = tl.FeedforwardClassifier(30, "abp", 0, max_epochs=500).fit(features, y)
    assert model.converged_ and model.score(features, y) > 0.97
    with pytest.warns(ConvergenceWarning):
        assert model.set_params(tolerance=0.04).fit(features, y).score(features, y) < 0.7


@pytest.mark.parametrize(
    "model", [tl.MinimumDistanceClassifier(), tl.FeedforwardClassifier(5, "rprop", 0)]
)
@pytest.mark.parametrize(("class_count", "scoring"), [(2, "roc_auc"), (3, "roc_auc_ovr")])
def test_classifiers_support_roc_auc_scoring(model, class_count, scoring):
    features, y = make_blobs(90, 4, centers=class_count, random_state=0)
    assert cross_val_score(model, features, y, scoring=scoring, error_score="raise").min() > 0.95


def test_classifiers_and_metrics_reject_masked_features():
    masked, minimum_distance = np.ma.masked_greater(X, 3), tl.MinimumDistanceClassifier()
    for call in (
        lambda: minimum_distance.fit(masked, LABELS),
        lambda: minimum_distance.fit(X, LABELS).predict(list(masked)),
        lambda: tl.FeedforwardClassifier().fit(masked, LABELS),
        lambda: fit_network("bp", 0).predict(masked),
        lambda: tl.characterization_degree(masked, LABELS),
        lambda: tl.mean_interval(masked.ravel()),
    ):
        with pytest.raises(ValueError, match="masked"):
            call()
