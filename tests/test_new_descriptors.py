"""Custom descriptors (function, subclass, transformer) in every API that takes a descriptor."""

import pickle

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer

import texture_lib as tl
from tests.samples import make_two_class_files, save_images


def compute_gradients(image, step=1):
    vertical, horizontal = image[step:] - image[:-step], image[:, step:] - image[:, :-step]
    return np.array([np.abs(vertical).mean(), np.abs(horizontal).mean()])


class Gradients(tl.Descriptor):
    def __init__(self, step=1, levels=3):  # ``levels`` clashes with a built-in parameter
        self.step, self.levels = step, levels

    def describe(self, image):
        return compute_gradients(image, self.step)


def compute_batch_gradients(stack):
    return np.array([compute_gradients(image) for image in stack / 255])


def compute_expected_features(patches):
    return np.array([compute_gradients(patch / 255) for patch in patches])


@pytest.fixture(
    params=[compute_gradients, Gradients(), FunctionTransformer(compute_batch_gradients)],
    ids=lambda value: type(value).__name__,
)
def custom_descriptor(request):
    return request.param


def test_split_describe_accepts_custom_descriptor(custom_descriptor, textures):
    split = tl.split_patches([textures["grass"], textures["brick"]], 32, 4, 3, seed=0)
    np.testing.assert_allclose(
        split.describe(custom_descriptor).test, compute_expected_features(split.test)
    )


def test_texture_map_accepts_custom_descriptor(custom_descriptor, textures):
    image = textures["gravel"][:30, :41]
    features = tl.texture_map(image, custom_descriptor, window=9, stride=4)
    corners = 4 * np.array(list(np.ndindex(6, 9)))
    np.testing.assert_allclose(
        features.reshape(-1, 2), compute_expected_features(tl.cut_patches(image, corners, 9))
    )


def test_per_channel_accepts_custom_descriptor(custom_descriptor, patches):
    images = patches.reshape(2, 3, 24, 24).transpose(0, 2, 3, 1)
    features = tl.PerChannel(custom_descriptor).fit_transform(images)
    np.testing.assert_allclose(features.reshape(6, 2), compute_expected_features(patches))


def test_compare_descriptors_accepts_custom_descriptor(custom_descriptor, textures, tmp_path):
    sample = tl.sample_folder(save_images(tmp_path, make_two_class_files(textures)), 32, 12)
    result = tl.compare_descriptors(
        sample, {"custom": custom_descriptor, "both": make_union(Gradients(), Gradients(2))}
    )
    prefixes = {FunctionTransformer: "feature", Gradients: "gradients"}
    prefix = prefixes.get(type(custom_descriptor), "compute_gradients")
    assert list(result.features["custom"]) == [f"{prefix}_0", f"{prefix}_1"]
    np.testing.assert_allclose(result.features["custom"], compute_expected_features(sample.patches))
    assert result.accuracy()["accuracy"].min() > 75


@pytest.mark.parametrize(
    "custom_descriptor", [compute_gradients, Gradients()], ids=lambda value: type(value).__name__
)
def test_explicit_sample_range_is_not_revalidated(custom_descriptor, textures, tmp_path):
    save_images(tmp_path, make_two_class_files(textures, lambda tile: tile * np.uint16(10)))
    sample = tl.sample_folder(tmp_path, 32, value_range=(0, 65535))
    features = tl.compare_descriptors(sample, {"custom": custom_descriptor}).features["custom"]
    np.testing.assert_allclose(features, compute_expected_features(255 * sample.patches))


def test_custom_descriptor_supports_grid_search_and_pickle(textures):
    split = tl.split_patches([textures["grass"], textures["brick"]], 32, 10, 5, seed=0)
    model = make_pipeline(make_union(Gradients(), tl.as_descriptor(np.std)), tl.linear_classifier())
    search = GridSearchCV(model, {"featureunion__gradients__step": [1, 2]}, error_score="raise")
    restored = pickle.loads(pickle.dumps(search.fit(split.train, split.train_labels)))
    assert restored.score(split.test, split.test_labels) == 1
    assert restored.best_estimator_[0].get_feature_names_out()[-1].endswith("__std_0")


@pytest.mark.parametrize("convert", [lambda x: x / 255, lambda x: x * np.uint16(257)])
def test_describe_receives_image_normalized_to_unit_range(convert, patches):
    np.testing.assert_allclose(
        Gradients().fit_transform(convert(patches)), compute_expected_features(patches)
    )


def test_describe_may_modify_its_argument_in_parallel(textures):
    def center_in_place(image):
        image -= image.mean()
        return np.abs(image).mean()

    images = tl.sample_patches(textures["grass"] / 255, 64, 200, seed=0)
    original_images = images.copy()
    features = tl.as_descriptor(center_in_place).set_params(n_jobs=2).fit_transform(images)
    assert np.array_equal(images, original_images)
    np.testing.assert_allclose(features[:, 0], list(map(center_in_place, original_images)))


def test_training_size_is_enforced_only_if_depends_on_size(patches):
    descriptor, larger_images = (
        Gradients().fit(patches, np.arange(6) % 2),
        [np.tile(patches[0], (2, 2))],
    )
    with pytest.raises(tl.ImageError, match="trained on 24x24"):
        descriptor.transform(larger_images)
    descriptor.depends_on_size = False
    assert descriptor.fit(patches, np.arange(6) % 2).transform(larger_images).shape == (1, 2)


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda image: None, "must return a 1-D array"),
        (lambda image: image, r"shape \(24, 24\)"),
        (lambda image: [], "must return a 1-D array"),
        (lambda image: np.fft.fft(image[0]), "complex"),
        (lambda image: np.unique(image), "Image 1 has .* features, and an earlier one has"),
        (lambda image: np.ones(2 if len(image) == 24 else 1), "Image 6 has 1 features"),
    ],
)
def test_invalid_return_value_is_rejected(function, message, patches):
    with pytest.raises(ValueError, match=message):
        tl.as_descriptor(function).fit_transform([*patches, patches[0, :9]])


def test_compare_descriptors_reports_file_with_nan_features(textures, tmp_path):
    sample = tl.sample_folder(save_images(tmp_path, make_two_class_files(textures)), 32, 12)
    with pytest.raises(ValueError, match="A patch of grass/0.tif has NaN .* from broken"):
        tl.compare_descriptors(sample, {"broken": lambda image: np.nan})


def test_subclass_must_implement_one_method(patches):
    with pytest.raises(TypeError, match="Empty must implement describe or describe_batch"):
        type("Empty", (tl.Descriptor,), {})().fit_transform(patches)


def test_describe_override_replaces_library_features(descriptor, patches):
    class Extended(type(descriptor)):
        def describe(self, image):
            return np.append(super().describe(image), image.mean())

    extended = Extended(**descriptor.get_params())
    expected = np.column_stack([descriptor.fit_transform(patches), patches.mean(axis=(1, 2)) / 255])
    np.testing.assert_allclose(extended.fit_transform(patches), expected, atol=1e-12)
    assert extended.get_feature_names_out()[-1] == f"extended_{expected.shape[1] - 1}"


def test_describe_override_applies_to_maps_and_rejects_masks(patches):
    class Mean(tl.Cooccurrence):
        def describe(self, image):
            return image.mean()

    expected = sliding_window_view(patches[0] / 255, (9, 9)).mean(axis=(2, 3))
    np.testing.assert_allclose(tl.texture_map(patches[0], Mean(), 9)[..., 0], expected)
    with pytest.raises(tl.ImageError, match="Mean.describe takes no masks"):
        Mean().fit_transform(patches, masks=patches > 100)


@pytest.mark.parametrize("base_class", [tl.Descriptor, Gradients, tl.Cooccurrence])
def test_describe_batch_override_defines_features_and_names(base_class, patches):
    class Variance(base_class):
        def describe_batch(self, images, intensity_range):
            return intensity_range.normalize(images).var(axis=(1, 2))[:, None]

    table = Variance().set_output(transform="pandas").fit_transform(patches)
    assert list(table.columns) == ["variance_0"]
    np.testing.assert_allclose(table["variance_0"], (patches / 255).var(axis=(1, 2)))


def test_describe_batch_must_return_one_row_per_image(patches):
    class Pooled(tl.Descriptor):
        def describe_batch(self, images, intensity_range):
            return [[images.mean()]]

    with pytest.raises(ValueError, match="one row for each of the 6 images"):
        Pooled().fit_transform(patches)


def test_builtin_describe_matches_fit_transform(descriptor, patches):
    wrapped = tl.as_descriptor(descriptor.describe).fit_transform(patches)
    assert not hasattr(descriptor, "intensity_range_")
    np.testing.assert_allclose(wrapped, descriptor.fit_transform(patches), atol=1e-12)
    with pytest.raises(tl.ImageError, match="intensity range, 0 to 1"):
        descriptor.describe(patches[0])


@pytest.mark.parametrize("base_class", [Gradients, tl.RunLength])
def test_fit_transform_calls_overridden_fit_and_transform(base_class, patches):
    class Centered(base_class):
        def fit(self, X, y=None):
            super().fit(X, y)
            self.mean_ = super().transform(X).mean(axis=0)
            return self

        def transform(self, X):
            return super().transform(X) - self.mean_

    uncentered = base_class().fit_transform(patches)
    np.testing.assert_allclose(
        Centered().fit_transform(iter(patches)), uncentered - uncentered.mean(axis=0)
    )


def test_common_usage_errors_include_hint(textures, tmp_path):
    save_images(tmp_path, make_two_class_files(textures, lambda tile: tile * np.uint16(16)))
    sample, per_image = tl.sample_folder(tmp_path, 32, 12), FunctionTransformer(compute_gradients)
    for descriptors, message in [
        ([compute_gradients], "by name"),
        ({"custom": per_image}, "function of one image"),
        ({"custom": tl.Cooccurrence(value_range=(0, 4095))}, "to sample_folder instead"),
    ]:
        with pytest.raises(ValueError, match=message):
            tl.compare_descriptors(sample, descriptors)
    with pytest.raises(ValueError, match="function of one image"):
        tl.split_patches([textures["grass"]], 32, 2, 2).describe(per_image)
