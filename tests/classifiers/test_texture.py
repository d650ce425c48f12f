"""Classification and segmentation of whole images by TextureClassifier."""

import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.ndimage import rotate, zoom
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_union
from sklearn.preprocessing import FunctionTransformer
from threadpoolctl import threadpool_info, threadpool_limits

import texture_lib as tl
from texture_lib.classifiers.segmentation import label_pixels

NAMES = ["brick", "grass", "gravel"]


def compute_gradient_features(image):
    """Return the log mean absolute finite difference, along each axis at two strides."""
    mean_differences = [
        np.abs(np.diff(image[::stride, ::stride], axis=axis)).mean()
        for axis in (0, 1)
        for stride in (1, 3)
    ]
    return np.log(np.add(mean_differences, 1e-3))


def make_classifier(descriptor=compute_gradient_features, **options):
    return tl.TextureClassifier(
        descriptor, **{"size": 32, "random_state": 0, "views": 40} | options
    )


def make_stripes(period, angle=0.0, side=96):
    y, x = np.indices((side, side))
    wave = np.sin(2 * np.pi * (x * np.cos(angle) + y * np.sin(angle)) / period)
    return np.uint8(128 + 60 * wave + np.random.default_rng(0).normal(0, 3, x.shape))


@pytest.fixture(scope="module")
def train_images(textures):
    return [textures[name][:256] for name in NAMES]


@pytest.fixture(scope="module")
def test_images(textures):
    return [textures[name][256:] for name in NAMES]


@pytest.fixture(scope="module")
def default_model(train_images):
    return make_classifier(None, zoom=1.5, rotate=True, views=100).fit(train_images, NAMES)


@pytest.mark.parametrize(
    "transform",
    [
        lambda x: x[:20, :90],
        lambda x: rotate(x, 40, reshape=False)[64:192, 192:320],
        lambda x: zoom(x[:80, :80], 1.4),
        lambda x: np.uint8(0.7 * x[:100, :100]),
    ],
)
def test_predict_classifies_transformed_test_images(default_model, test_images, transform):
    assert list(default_model.predict(map(transform, test_images))) == NAMES


def test_rotation_augmentation_generalizes_to_rotated_images():
    X_train, X_test = (
        [make_stripes(5), make_stripes(12, np.pi / 2)],
        [make_stripes(5, np.pi / 2), make_stripes(12)],
    )
    assert make_classifier().fit(X_train, [5, 12]).score(X_test, [5, 12]) == 0
    assert make_classifier(rotate=True).fit(X_train, [5, 12]).score(X_test, [5, 12]) == 1


def test_predict_proba_is_invariant_to_batch_order_and_pickling(default_model, test_images):
    crops = [image[:70, :90] for image in test_images]
    expected, loaded = default_model.predict_proba(crops), pickle.loads(pickle.dumps(default_model))
    np.testing.assert_allclose(expected.sum(axis=1), 1)
    np.testing.assert_allclose(loaded.predict_proba(crops[::-1])[::-1], expected)


def test_predict_proba_is_calibrated():
    rng = np.random.default_rng(0)

    def make_noise_images(count):  # the classes overlap, and 60 of the features are uninformative
        labels = np.arange(count) % 2
        return rng.normal(0.5 + 0.012 * labels[:, None, None], 0.08, (count, 8, 8)), labels

    model = make_classifier(lambda x: [x.mean(), *x.ravel()[:60]], size=8, views=4).fit(
        *make_noise_images(120)
    )
    images, labels = make_noise_images(1500)
    probabilities = model.predict_proba(list(images))
    accuracy = np.mean(probabilities.argmax(axis=1) == labels)
    assert 0.55 < accuracy < 0.8 and abs(probabilities.max(axis=1).mean() - accuracy) < 0.07


def test_classifier_ignores_masked_pixels(train_images):
    mask = np.hypot(*(np.indices(train_images[0].shape) - 100)) > 45
    probabilities = []
    for fill_value in (np.nan, 9999):
        images = [np.ma.array(np.where(mask, fill_value, x / 255), mask=mask) for x in train_images]
        probabilities.append(
            make_classifier(zoom=2, rotate=True).fit(images, NAMES).predict_proba(images)
        )
    assert np.isfinite(probabilities).all() and np.array_equal(*probabilities)


def test_fit_reduces_patch_size_only_for_class_with_too_few_pixels(train_images):
    assert make_classifier(size=64).fit([x[:64, :64] for x in train_images], NAMES).size_ == 32
    patches = [x[:64, i : i + 64] for x in train_images for i in range(0, 256, 64)]
    assert make_classifier(size=64).fit(patches, np.repeat(NAMES, 4)).size_ == 64
    crops = [x[:20, :20] for x in patches]
    assert make_classifier().fit(crops, np.repeat(NAMES, 4)).size_ == 20


@pytest.mark.parametrize("descriptor", [None, np.mean])
def test_classifier_separates_classes_by_color_alone(descriptor, train_images, test_images):
    tints = np.array([[1, 0.5, 0.6], [0.5, 0.755, 0.6]])  # equally bright
    tinted_train, tinted_test = (
        [np.uint8(images[1][:96, :96, None] * tint) for tint in tints]
        for images in (train_images, test_images)
    )
    model = make_classifier(descriptor).fit(tinted_train, ["red", "green"])
    assert list(model.predict(tinted_test)) == ["red", "green"]
    assert list(model.segment(np.hstack(tinted_test))[40, [92, 100]]) == ["red", "green"]


@pytest.mark.parametrize("convert", [lambda x: x / 255, lambda x: x * np.uint16(257), np.float32])
def test_predict_proba_is_invariant_to_dtype(convert, train_images, test_images):
    model = make_classifier(zoom=1.5, rotate=True)
    expected = model.fit(train_images, NAMES).predict_proba(test_images)
    actual = model.fit(map(convert, train_images), NAMES).predict_proba(map(convert, test_images))
    np.testing.assert_allclose(actual, expected, atol=0.03)


def test_classifier_cross_validates_with_third_party_transformer(train_images):
    batch_transformer = FunctionTransformer(
        lambda stack: np.array([compute_gradient_features(x / 255) for x in stack])
    )
    images = [x[:100, i : i + 100] for x in train_images[:2] for i in range(0, 400, 100)]
    assert (
        cross_val_score(
            make_classifier(batch_transformer), images, np.repeat(NAMES[:2], 4), cv=2
        ).min()
        == 1
    )


def test_segment_locates_boundaries_within_and_across_tiles(train_images, test_images):
    y, x = np.indices((96, 640))
    y_true = (y > 48 + 12 * np.sin(x / 30)).astype(int)
    image = np.choose(y_true, [np.tile(texture[:96], 2)[:, :640] for texture in test_images[:2]])
    is_misclassified = make_classifier().fit(train_images[:2], [0, 1]).segment(image) != y_true
    assert is_misclassified.mean() < 0.03 and is_misclassified[:, 480:544].mean() < 0.03


def test_segment_accepts_image_smaller_than_window(default_model, test_images):
    assert np.array_equal(
        default_model.segment(test_images[1][:20, :45]), np.full((20, 45), "grass")
    )


def test_segment_bounds_peak_memory_per_pixel(train_images):
    std_transformer = FunctionTransformer(lambda stack: stack[:, ::8].std(axis=(1, 2))[:, None])
    model, image = (
        make_classifier(std_transformer, size=128).fit(train_images[:2], NAMES[:2]),
        np.tile(train_images[0], (8, 6)),
    )
    tracemalloc.start()
    model.segment(image)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < 40 * image.size


@pytest.mark.parametrize(
    ("options", "transform", "labels", "message"),
    [
        ({}, list, NAMES[:2], "2 labels .* 3 images"),
        ({}, list, ["a"] * 3, "at least two classes"),
        ({}, list, ["a", None, "b"], "Image 1 has no label"),
        ({}, list, ["a", np.nan, "b"], "Image 1 has no label"),
        ({}, list, ["a", 1, "b"], "mixes strings and numbers"),
        ({}, lambda x: [np.stack(x)] * 3, NAMES, "Image 0 .* channels last"),
        ({}, lambda x: x[0], NAMES, r"pass \[image\]"),
        ({}, lambda x: ["a.png"] * 3, NAMES, "Image 0 is the path .* read_image"),
        ({}, lambda x: [*x[:2], np.dstack(x)], NAMES, "Image 2 .* no channels"),
        ({}, lambda x: [*x[:2], x[2][:5]], NAMES, "gravel has too few pixels"),
        ({}, lambda x: [np.stack([x[0][:64, :64]] * 13)] * 3, NAMES, "channels first"),
        ({}, list, [0.1, 0.25, 0.7], "continuous"),
        ({}, lambda x: [*x[:2], x[2][:5]], list("abb"), "Image 2 fits a square of at most 5x5"),
        ({}, lambda x: [*x[:2], np.ma.array(x[2], mask=True)], NAMES, "Image 2 has an empty mask"),
        ({}, lambda x: [*x[:2], np.insert(x[2] / 1, 70, np.nan, 1)], NAMES, "2 .* column 70"),
        ({"descriptor": lambda x: np.nan}, list, NAMES, "Image 0 .* NaN or infinite features"),
        ({"descriptor": None}, lambda x: [image - 500.0 for image in x], NAMES, "value_range=\\(-"),
        ({"zoom": 0.5}, list, NAMES, "zoom must be from 1"),
        ({"value_range": (0, 1)}, list, NAMES, "Image 0 .* value_range=.0, 1."),
        ({"descriptor": FunctionTransformer(), "value_range": (0, 9)}, list, NAMES, "no effect"),
    ],
)
def test_fit_rejects_invalid_input_and_leaves_model_unchanged(
    options, transform, labels, message, train_images
):
    model, crops = make_classifier().fit(train_images, NAMES), [x[:40, :40] for x in train_images]
    expected = model.predict_proba(crops)
    with pytest.raises(ValueError, match=message):
        model.set_params(**options).fit(transform(train_images), labels)
    assert np.array_equal(model.predict_proba(crops), expected)


def test_prediction_rejects_other_intensity_range_and_unfitted_model(default_model, test_images):
    with pytest.raises(ValueError, match="Image 1 .* does not match the fitted intensity range"):
        default_model.predict([test_images[0][:40, :40], test_images[1][:40, :40] / 255])
    with pytest.raises(NotFittedError):
        make_classifier().segment(test_images[0])


def test_label_pixels_assigns_low_likelihood_windows_to_most_likely_class():
    image = np.hstack([make_stripes(5), make_stripes(12, np.pi / 2)])
    scores = np.zeros((9, 21, 2))
    scores[:, :8], scores[:, 8:] = (0, -10), (-110, -100)
    assert list(label_pixels(image, scores, 32, progress=False)[48, [20, 170]]) == [0, 1]


@pytest.mark.parametrize(
    "descriptor", [None, compute_gradient_features, make_union(tl.LinearAR(3), tl.RunLength())]
)
def test_intensity_range_comes_from_whole_images(descriptor, train_images):
    images = [image * np.uint16(4) for image in train_images]
    images[0][:6, :6] = 4000
    for seed in range(3):
        model = make_classifier(descriptor, random_state=seed, views=12).fit(images, NAMES)
        assert {intensity_range.high for intensity_range in model.intensity_ranges_} == {4095}
        assert model.predict([images[0][:40, :40]]) == ["brick"]


def test_value_range_applies_to_a_function(train_images, test_images):
    expected = make_classifier().fit(train_images, NAMES).predict_proba(test_images)
    X_train, X_test = (
        [image * np.int16(4) - 1000 for image in images] for images in (train_images, test_images)
    )
    model = make_classifier(value_range=(-1000, 20)).fit(X_train, NAMES)
    np.testing.assert_allclose(model.predict_proba(X_test), expected, atol=1e-6)


@pytest.mark.parametrize("descriptor", [None, compute_gradient_features])
def test_mostly_clipped_image_is_rejected_but_a_clipped_patch_is_not(descriptor, train_images):
    z_scores = [(image - image.mean()) / image.std() for image in train_images]
    z_scores[0][:, :150] += 10
    model = make_classifier(descriptor, value_range=(-3, 3)).fit(z_scores, NAMES)
    assert list(model.predict(z_scores)) == NAMES
    with pytest.raises(tl.ImageError, match=r"Image 1 .* value_range=\(-3, 3\)"):
        model.predict([z_scores[0], train_images[0]])


@pytest.mark.parametrize("descriptor", [None, tl.Cooccurrence()])
def test_novel_patches_have_no_vote(descriptor, textures):
    names = ["brick", "gravel"]
    model = make_classifier(descriptor, size=64, views=100).fit(
        [textures[x][:256] for x in names], names
    )
    constant_images = [np.full((99, 99), value, np.uint8) for value in (0, 128, 255)]
    np.testing.assert_allclose(model.predict_proba(constant_images), 0.5, atol=0.01)
    novel_images = [image[:128, :128] for name, image in textures.items() if name not in names]
    assert np.mean(model.predict_proba(novel_images).max(axis=1) > 0.7) < 0.15
    for index, name in enumerate(names):
        padded = np.pad(textures[name][256:, :256], 80)
        assert model.predict_proba([padded])[0, index] > 0.7


def test_fit_rejects_class_count_above_limit():
    with pytest.raises(ValueError, match="at most 1,000, got 1,001"):
        make_classifier().fit([np.zeros((64, 64), np.uint8)] * 1001, range(1001))


@pytest.mark.filterwarnings("error")
def test_fit_accepts_scikit_learn_keywords_and_one_image_per_class(textures):
    model = make_classifier(views=4).fit(X=list(textures.values()), y=list(textures))
    assert model.predict(X=[textures["brick"][:32, :32]]).shape == (1,)
    assert not model.get_metadata_routing().fit.requests


def test_concurrent_segmentation_restores_blas_threads(train_images):
    model = make_classifier().fit(train_images, NAMES)
    images = [np.hstack([x[:side, :64] for x in train_images]) for side in (64, 256, 96, 200)]
    with threadpool_limits(2, "blas"), ThreadPoolExecutor(2) as executor:
        list(executor.map(model.segment, images))
        assert {
            info["num_threads"] for info in threadpool_info() if info["user_api"] == "blas"
        } == {2}
