"""PixelClassifier, on images whose labels are known by construction."""

import tracemalloc
from pathlib import Path
from unittest.mock import Mock

import joblib
import numpy as np
import pytest
from scipy.ndimage import binary_dilation, gaussian_filter
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score
from sklearn.neural_network import MLPClassifier

import texture_lib as tl
from tests.classifiers import stored_models
from texture_lib.classifiers import pixel, pixel_features
from texture_lib.classifiers.pixel_network import PixelNetwork
from texture_lib.protocols.micrographs import simulate_scribbles

STORED_DIRECTORY = Path(stored_models.__file__).parent


def make_micrograph(seed, shape=(100, 140)):
    """Return an image and its labels: smooth (1) and rough (2) at equal brightness, a crack (7)."""
    rng = np.random.default_rng(seed)
    field = gaussian_filter(rng.normal(size=shape), 14)
    labels = np.where(field > np.median(field), 2, 1).astype(np.uint8)
    labels[:, (column := rng.integers(20, 80)) : column + 3] = 7
    image = np.where(labels == 7, 50, 128) + rng.normal(size=shape) * np.where(labels == 2, 20, 4)
    return image.clip(0, 255).astype(np.uint8), labels


IMAGE, LABELS = make_micrograph(0)
SCRIBBLES = simulate_scribbles(LABELS, np.random.default_rng(0))
TEST_IMAGE, TEST_LABELS = make_micrograph(1)


def fit_model(image=IMAGE, labels=SCRIBBLES, unlabeled=0):
    return tl.PixelClassifier(unlabeled, random_state=0).fit([image], [labels])


@pytest.fixture(scope="module")
def model():
    return fit_model()


def test_scribbles_generalize_to_another_image_and_score_is_mean_iou(model):
    (labels,), (probabilities,) = model.predict([TEST_IMAGE]), model.predict_proba([TEST_IMAGE])
    masks = [(labels == label, label == TEST_LABELS) for label in (1, 2, 7)]
    ious = [(a & b).sum() / (a | b).sum() for a, b in masks]
    assert min(ious) > 0.85 and labels.dtype == np.uint8
    assert model.score([TEST_IMAGE], [TEST_LABELS]) == pytest.approx(np.mean(ious))
    assert np.array_equal(model.classes_[probabilities.argmax(axis=2)], labels)
    np.testing.assert_allclose(probabilities.sum(axis=2), 1, atol=1e-5)


def test_cross_validation_by_image_with_boolean_labels_and_mixed_sizes():
    images, labels = zip(make_micrograph(2, (60, 90)), make_micrograph(3, (70, 100)))
    scores = cross_val_score(
        tl.PixelClassifier(None, random_state=0), images, [x == 7 for x in labels], cv=2
    )
    assert scores.min() > 0.9


def test_texture_in_one_of_several_bands_is_found():
    def add_bands(image):
        noise = np.random.default_rng(int(image.sum())).normal(900, 80, (*image.shape, 3))
        return np.dstack([noise, np.full(image.shape, -5), image / 100])

    assert fit_model(add_bands(IMAGE)).score([add_bands(TEST_IMAGE)], [TEST_LABELS]) > 0.85


@pytest.mark.parametrize("convert", [lambda x: x / 255, lambda x: x.astype(np.int16) * 9 - 1000])
def test_labels_do_not_depend_on_intensity_units(convert, model):
    (labels,) = fit_model(convert(IMAGE)).predict([convert(TEST_IMAGE)])
    assert np.mean(labels == model.predict([TEST_IMAGE])[0]) > 0.99


def test_grey_image_stored_as_rgb_gives_the_same_labels(model):
    (labels,) = fit_model(np.dstack([IMAGE] * 3)).predict([np.dstack([TEST_IMAGE] * 3)])
    assert np.mean(labels == model.predict([TEST_IMAGE])[0]) > 0.99


def test_faint_color_is_found_under_strong_shading():
    def add_color(image, labels):
        return image.T[:100, :100, None] + np.array([2, 0, -2]) * (labels[:, :100, None] == 2)

    y_train, y_test = (np.minimum(x[:, :100], 2) for x in (SCRIBBLES, TEST_LABELS))
    model = fit_model(add_color(IMAGE, np.minimum(LABELS, 2)), y_train)
    assert model.score([add_color(TEST_IMAGE, y_test)], [y_test]) > 0.97


def test_constant_image_gives_finite_probabilities():
    (probabilities,) = fit_model(0 * IMAGE + 99).predict_proba([IMAGE])
    assert np.isfinite(probabilities).all()


def test_masked_pixels_and_their_labels_have_no_effect():
    is_masked = np.random.default_rng(0).random(IMAGE.shape) < 0.02
    is_masked[60:, 90:] = True
    results = []
    for fill_value, label in [(np.nan, 9), (1e9, 1)]:
        image = np.ma.array(np.where(is_masked, fill_value, IMAGE), mask=is_masked)
        model = fit_model(image, np.where(is_masked, label, SCRIBBLES))
        results += model.predict_proba([image])
    assert np.array_equal(results[0].data, results[1].data)
    assert np.array_equal(model.predict([image])[0].mask, is_masked)
    assert model.classes_.tolist() == [1, 2, 7] and model.score([image], [LABELS]) > 0.85


def test_result_does_not_depend_on_tiles_threads_or_batch(model, monkeypatch):
    expected = model.predict([TEST_IMAGE])[0]
    assert np.array_equal(model.predict([IMAGE[:1, :1], TEST_IMAGE])[1], expected)
    with joblib.parallel_config(n_jobs=1):
        assert np.array_equal(fit_model().network_[0], model.network_[0])
    monkeypatch.setattr(pixel_features, "_TILE_SIZE", 20)
    assert np.array_equal(model.predict([TEST_IMAGE])[0], expected)


def test_crop_of_one_class_keeps_its_label(model):
    rng = np.random.default_rng(0)
    for label, noise_std in [(1, 4), (2, 20)]:
        crop = rng.normal(128, noise_std, (60, 60)).astype(np.uint8)
        assert np.mean(model.predict([crop])[0] == label) > 0.95


def test_memory_grows_by_a_few_bytes_for_each_pixel(model):
    peaks = []
    for side in (256, 768):
        image = np.resize(IMAGE, (side, side))
        tracemalloc.start()
        with joblib.parallel_config(n_jobs=1):
            model.predict([image])
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert (peaks[1] - peaks[0]) / (768**2 - 256**2) < 25


def test_prior_correction_recovers_class_frequencies():
    """The logit 4x is Bayes-optimal for N(-2, 1) against N(2, 1), at equal priors."""
    network = PixelNetwork(
        *map(np.float32, ([[1], [-1]], [[0], [0]], [[0, 0], [4, -4]], [[0], [0]]))
    )
    features = np.random.default_rng(0).normal([-2] * 9000 + [2] * 1000)[:, None]
    counts = np.array([50, 50])
    biases = network.correct_priors(counts, counts, features, 10**6).output_biases
    assert biases[0, 0] - biases[1, 0] == pytest.approx(np.log(9), abs=0.05)


def test_dense_probabilities_match_class_frequencies_in_pure_noise(monkeypatch):
    monkeypatch.setattr(pixel, "_LABELLED_SAMPLE_COUNT", 10_000)
    rng = np.random.default_rng(0)
    image, other_image, field = rng.random((3, 250, 250))
    (probabilities,) = fit_model(image, field < 0.1, None).predict_proba([other_image])
    assert probabilities[..., 1].mean() == pytest.approx(0.1, abs=0.03)


def test_simulated_scribbles_are_thin_and_correct():
    labels = np.repeat([[1, 2]], 400, axis=0).repeat(200, axis=1)
    scribbles = simulate_scribbles(labels, np.random.default_rng(0))
    assert np.array_equal(scribbles[scribbles > 0], labels[scribbles > 0])
    assert 400 < np.count_nonzero(scribbles == 1) < 1000
    assert binary_dilation(scribbles == 0, iterations=4).all()


@pytest.mark.parametrize(
    ("images", "labels", "message"),
    [
        ([IMAGE], [LABELS.T], r"shape \(100, 140\), but its label image has shape \(140, 100\)"),
        ([IMAGE], [np.dstack([LABELS] * 3)], "colour-coded"),
        ([IMAGE], [LABELS == 7], r"two classes besides unlabeled=0, got \[True\].*unlabeled=None"),
        ([IMAGE], [0 * LABELS], "at least two classes"),
        ([IMAGE], [IMAGE], "at most 64 classes"),
        ([IMAGE], [LABELS / 2], "value 0.5"),
        ([IMAGE], [np.where(LABELS == 7, np.nan, LABELS)], "value nan"),
        ([IMAGE, IMAGE], ["oak", "ash"], "its label image has shape"),
        ([IMAGE, IMAGE], [LABELS], "one label image for each image"),
        (IMAGE, LABELS, r"pass \[image\]"),
        ([IMAGE, np.dstack([IMAGE] * 3)], [LABELS] * 2, "Image 1 .* 1 channel"),
        ([np.dstack([IMAGE] * 17)], [LABELS], "at most 16 channels"),
        ([IMAGE / 255, IMAGE], [LABELS] * 2, "Image 0 .* one intensity scale"),
        ([IMAGE * np.uint16(16), IMAGE], [LABELS] * 2, "Image 1 .* one intensity scale"),
    ],
)
def test_fit_rejects_invalid_input_and_keeps_the_model(images, labels, message, model):
    network = model.network_
    with pytest.raises(ValueError, match=message):
        model.fit(images, labels)
    assert model.network_ is network and model.classes_.tolist() == [1, 2, 7]


@pytest.mark.filterwarnings("ignore:Training interrupted")
def test_interrupted_training_raises_and_leaves_model_unfitted(monkeypatch):
    monkeypatch.setattr(MLPClassifier, "_backprop", Mock(side_effect=KeyboardInterrupt))
    model = tl.PixelClassifier(0)
    with pytest.raises(KeyboardInterrupt):
        model.fit([IMAGE], [SCRIBBLES])
    assert not hasattr(model, "classes_")


def test_unlabeled_is_required_and_validated():
    with pytest.raises(TypeError, match="unlabeled"):
        tl.PixelClassifier()
    with pytest.raises(ValueError, match="unlabeled must be an integer or None"):
        fit_model(unlabeled="0")
    with pytest.raises(NotFittedError):
        tl.PixelClassifier(0).predict([IMAGE])


def test_predict_rejects_other_intensity_scale_but_accepts_dark_images(model):
    for image in (IMAGE / 255, IMAGE * np.uint16(16), IMAGE * np.uint16(257)):
        with pytest.raises(tl.ImageError, match="one intensity scale"):
            model.predict([image])
    assert len(model.predict([IMAGE // 50, 0 * IMAGE, 0.0 * IMAGE, IMAGE.astype(float)])) == 4


def test_saved_model_predicts_identically(model, tmp_path):
    loaded = tl.load_model(path := tl.save_model(model, tmp_path / "model.npz"))
    assert np.array_equal(loaded.predict_proba([TEST_IMAGE]), model.predict_proba([TEST_IMAGE]))
    assert repr(loaded) == repr(model) and loaded.classes_.dtype == model.classes_.dtype
    with pytest.raises(ValueError, match="takes no descriptor"):
        tl.load_model(path, descriptor=np.std)


def test_released_file_keeps_its_predictions(textures):
    model = tl.load_model(STORED_DIRECTORY / "pixel.npz")
    (probabilities,) = model.predict_proba([textures["brick"][:200, :300]])
    expected = np.loadtxt(STORED_DIRECTORY / "pixel.txt")
    np.testing.assert_allclose(probabilities[::25, ::50, 0], expected, atol=1e-4)
