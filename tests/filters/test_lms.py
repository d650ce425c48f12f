import numpy as np
import padasip
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import expm

import texture_lib as tl
from tests.chapters import load_chapter

exponential_chapter = load_chapter("exponential_filter")
volterra_chapter = load_chapter("volterra_filter")
compute_series = exponential_chapter.sum_exp_series
REFERENCE_IMPLEMENTATIONS = {
    tl.LinearAR: load_chapter("linear_filter").run_lms,
    tl.VolterraAR: volterra_chapter.run_volterra_lms,
    tl.ExponentialAR: exponential_chapter.run_exponential_lms,
}
REGRESSORS = {
    tl.LinearAR: lambda window: np.delete(window, window.size // 2),
    tl.VolterraAR: volterra_chapter.build_volterra_regressor,
    tl.ExponentialAR: lambda window: compute_series(window).ravel(),
}
parametrize_filters = pytest.mark.parametrize("filter_class", REGRESSORS)


def run_reference_lms(image, order, step, regressor, direction=None):
    """Return the final weights from the exponential chapter's loop, which takes any regressor."""
    return exponential_chapter.run_exponential_lms(
        image, order, step, regressor, direction or regressor
    )


def assert_close(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=0, atol=1e-9)


@parametrize_filters
def test_reference_and_history_match_padasip(filter_class, patches, monkeypatch):
    monkeypatch.setattr(tl.filters.lms, "_HISTORY_BATCH_ELEMENT_COUNT", 1000)  # several batches
    image = patches[0] / 255 * 1.8 / 5
    windows = np.lib.stride_tricks.sliding_window_view(image, (5, 5)).reshape(-1, 5, 5)
    regressors = np.array([REGRESSORS[filter_class](window) for window in windows])
    padasip_filter = padasip.filters.FilterLMS(regressors.shape[1], mu=0.1, w="zeros")
    _, errors, weights_before_update = padasip_filter.run(windows[:, 2, 2], regressors)
    assert_close(REFERENCE_IMPLEMENTATIONS[filter_class](image, 5, 0.1), padasip_filter.w)

    history = filter_class(5).fit(patches).history(patches[0], every=7)
    assert_close(history.errors, errors)
    assert_close(history.weights[:-1], weights_before_update[history.steps[:-1]])
    assert_close(history.weights[-1], padasip_filter.w)


@parametrize_filters
@given(
    order=st.sampled_from([3, 5, 9]), extra_height=st.integers(0, 6), extra_width=st.integers(0, 40)
)
def test_filter_matches_reference(filter_class, order, extra_height, extra_width):
    shape = order + extra_height, order + extra_width
    image = np.random.default_rng(extra_width).integers(0, 256, shape)
    expected = REFERENCE_IMPLEMENTATIONS[filter_class](image / 255 * 1.8 / order, order, 0.1)
    assert_close(filter_class(order).fit_transform([image])[0], expected)


def zero_center(window):
    return np.insert(REGRESSORS[tl.LinearAR](window), window.size // 2, 0).reshape(window.shape)


@pytest.mark.parametrize(
    ("options", "regressor", "direction"),
    [
        ({"degree": None}, lambda y: (expm(y) - np.eye(5)).ravel(), None),
        ({"degree": 1}, np.ravel, None),
        ({"elementwise": True}, lambda y: (y + y**2 / 2 + y**3 / 6).ravel(), None),
        ({"keep_center": False}, lambda y: compute_series(zero_center(y)).ravel(), None),
        ({"update": "window"}, lambda y: compute_series(y).ravel(), np.ravel),
    ],
)
def test_exponential_variants_match_reference(options, regressor, direction, patches):
    expected = run_reference_lms(patches[0] / 255 * 1.8 / 5, 5, 0.1, regressor, direction)
    assert_close(tl.ExponentialAR(5, **options).fit_transform(patches)[0], expected)


@parametrize_filters
def test_scaling_options_match_reference(filter_class, patches):
    regressor, image = REGRESSORS[filter_class], patches[0] / 255

    def normalize_regressor(window):
        return regressor(window) / (1e-6 + np.sum(regressor(window) ** 2))

    standardized = (image - image.mean()) / image.std() / 15
    expected = run_reference_lms(standardized, 5, 0.1, regressor)
    assert_close(filter_class(5, standardize=True).fit_transform(patches)[0], expected)
    assert_close(filter_class(5).adapt([standardized])[0], expected)
    nlms_weights = filter_class(5, gain=1, normalized=True).fit_transform(patches)[0]
    assert_close(nlms_weights, run_reference_lms(image, 5, 0.1, regressor, normalize_regressor))


def test_volterra_applies_quadratic_step_to_quadratic_weights(patches):
    step_sizes = np.repeat([0.1, 0.03], [8, 64])
    expected = run_reference_lms(
        patches[0] / 255 * 1.8 / 3, 3, step_sizes, REGRESSORS[tl.VolterraAR]
    )
    assert_close(tl.VolterraAR(3, quadratic_step=0.03).fit_transform(patches)[0], expected)


@parametrize_filters
def test_divergence_error_reports_image_index_and_step(filter_class):
    images = [np.zeros((30, 30)), np.ones((31, 31))]
    with pytest.raises(tl.DivergenceError, match=r"Image 1 .* scan step \d+ with step=0.1"):
        filter_class(gain=1).fit_transform(images)
    with pytest.raises(tl.DivergenceError):
        filter_class(step=1e6).fit_transform([np.ones((9, 9))])


@parametrize_filters
def test_default_gain_is_stable_on_white_and_binary_images(filter_class):
    binary_noise = np.random.default_rng(0).random((64, 64)) < 0.9
    assert np.abs(filter_class().fit_transform([np.ones((64, 64)), binary_noise])).max() < 1
