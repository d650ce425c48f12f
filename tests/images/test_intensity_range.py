"""The intensity range is inferred correctly, or the error suggests a valid value_range."""

import re
from ast import literal_eval

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import uniform_filter
from skimage.feature import graycomatrix, graycoprops
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline, make_union

import texture_lib as tl
from texture_lib.images.intensity_range import IntensityRange

HARALICK_IMAGE = np.array([[0, 0, 1, 1], [0, 0, 1, 1], [0, 2, 2, 2], [2, 2, 3, 3]])


def extract_with_suggested_range(descriptor, images):
    """Assert that ``fit`` raises, and return the features for the suggested ``value_range``."""
    with pytest.raises(ValueError, match="value_range") as raised:
        descriptor.fit(images)
    suggested_range = literal_eval(re.search(r"value_range=(\(.*?\))", str(raised.value))[1])
    return descriptor.set_params(value_range=suggested_range).fit_transform(images)


@pytest.fixture
def full_range_patch(textures):
    """A uint8 patch that spans 0 to 255."""
    patch = textures["gravel"][:64, :64].copy()
    patch[0, :2] = 0, 255
    return patch


@pytest.mark.parametrize(
    "convert",
    [
        lambda x: x + np.uint16(32768),
        lambda x: x * np.uint16(16) + 30000,
        lambda x: x * np.int16(4) - 1000,
        lambda x: x / 255e3,
        lambda x: x / 255e2 + 0.5,
        lambda x: x / 10,
    ],
)
def test_offset_or_nonstandard_scale_raises_with_suggested_range(
    descriptor, convert, full_range_patch
):
    expected = descriptor.fit_transform([full_range_patch])
    features = extract_with_suggested_range(descriptor, [convert(full_range_patch)])
    np.testing.assert_allclose(features, expected, atol=1e-5)


@pytest.mark.parametrize(("offset", "padding"), [(32768, 0), (100, 65535)])
def test_low_dynamic_range_is_detected_despite_padding(offset, padding, full_range_patch):
    padded = np.pad(full_range_patch + np.uint16(offset), 20, constant_values=padding)
    expected = tl.Cooccurrence().fit_transform(
        [np.pad(full_range_patch, 20, constant_values=padding % 256)]
    )
    assert np.array_equal(extract_with_suggested_range(tl.Cooccurrence(), [padded]), expected)


@pytest.mark.parametrize("levels", [2, 4, 8, 32, 64])
@pytest.mark.parametrize("first_level", [0, 1])
def test_prequantized_image_raises_with_suggested_range(levels, first_level, full_range_patch):
    quantized = full_range_patch // (256 // levels)
    expected = graycoprops(graycomatrix(quantized, [1], [0], levels, True), "contrast")
    descriptor = tl.Cooccurrence(("contrast",), (0,), levels=levels)
    np.testing.assert_allclose(
        extract_with_suggested_range(descriptor, [quantized + first_level]), expected
    )


def test_no_range_is_suggested_for_mixed_scales(full_range_patch):
    with pytest.raises(ValueError, match="Convert all images to one dtype"):
        tl.Cooccurrence().fit([full_range_patch, full_range_patch / 255])


def test_haralick_example_gives_expected_contrast():
    descriptor = tl.Cooccurrence(("contrast",), (0,), levels=4)
    assert extract_with_suggested_range(descriptor, [HARALICK_IMAGE]) == pytest.approx(7 / 12)
    assert tl.Cooccurrence(("contrast",), (0,)).fit_transform([HARALICK_IMAGE]) == pytest.approx(
        7 / 12
    )


def test_low_contrast_8_bit_image_is_accepted_in_any_dtype(full_range_patch):
    low_contrast = full_range_patch // 32 + 100
    descriptor = tl.Cooccurrence(levels=64)
    expected = descriptor.fit_transform([low_contrast])
    for converted in (low_contrast / 255, low_contrast * np.uint16(257), low_contrast.tolist()):
        assert np.array_equal(descriptor.fit_transform([converted]), expected)


@pytest.mark.parametrize("outlier", [1024, 1030, 65535, -9999])
@pytest.mark.parametrize("count", [1, 8])
def test_outliers_are_clipped_to_inferred_range(descriptor, outlier, count, textures):
    images = tl.sample_patches(textures["gravel"], 64, 3, seed=0) * np.int32(4)
    images[2, 9, :count] = np.clip(outlier, 0, 1023)
    expected = descriptor.fit_transform(images)
    images[2, 9, :count] = outlier
    assert np.array_equal(descriptor.fit_transform(images), expected)


@pytest.mark.parametrize("count", [2, 1000])
def test_resolve_ignores_hot_pixel_in_every_image(count, full_range_patch):
    images = np.stack([full_range_patch * np.uint16(4)] * count)
    images[:, 5, 5] = 4095
    assert IntensityRange.resolve(images).high == 1023


def test_offset_and_prequantization_are_detected_despite_outliers(full_range_patch):
    offset, levels = full_range_patch + np.uint16(32768), full_range_patch // 32
    offset[7, :5], levels[7, :5] = 60000, 255
    for descriptor, image in [(tl.Cooccurrence(), offset), (tl.Cooccurrence(levels=8), levels)]:
        with pytest.raises(ValueError, match=r"value_range=\((32768, 33023|0, 7)\)"):
            descriptor.fit([image])


def test_small_bright_object_is_not_an_outlier(textures):
    image = textures["gravel"] * np.uint16(4)
    fitted = tl.RunLength().fit([image])
    image[9:12, 9:12] = 4000
    assert IntensityRange.resolve([image]).high == 4095
    with pytest.raises(ValueError, match="does not match the fitted intensity range"):
        fitted.transform([image])


@pytest.mark.parametrize("side", [1, 6])
def test_grid_search_tolerates_bright_spot_in_test_fold(side, textures):
    split = tl.split_patches([textures["grass"], textures["brick"]], 64, 10, 10, seed=0)
    patches, labels = split.pooled()
    patches = patches * np.uint16(4)
    patches[7, :side, :side] = 1030
    model = make_pipeline(tl.Cooccurrence(), tl.linear_classifier())
    search = GridSearchCV(model, {"cooccurrence__levels": [16, 64]}, error_score="raise")
    assert search.fit(patches, labels).cv_results_["mean_test_score"].min() > 0.9


def test_texture_map_accepts_window_of_outliers(textures):
    image = textures["gravel"][:256, :256] * np.uint16(4)
    image[:7, :7] = 1023
    union = make_union(tl.RunLength(), tl.Cooccurrence())
    expected = tl.texture_map(image, union, 7, 7)
    image[:7, :7] = 1030
    assert np.array_equal(tl.texture_map(image, union, 7, 7), expected)


def test_rounding_error_outside_unit_range_is_clipped(descriptor, textures):
    smoothed = uniform_filter((textures["gravel"][:64, :64] / 60 - 1.5).clip(0, 1), 3)
    assert smoothed.max() > 1 and smoothed.min() < 0
    expected = descriptor.fit_transform([smoothed.clip(0, 1)])
    assert np.array_equal(descriptor.fit_transform([smoothed]), expected)


@given(count=st.sampled_from([1000, 1024, 4096, 65536]), levels=st.integers(2, 500))
def test_quantize_uses_uniform_bins(count, levels):
    ramp = np.arange(count).reshape(8, -1)
    bin_counts = np.bincount(IntensityRange(0, count - 1).quantize(ramp, levels).ravel())
    assert len(bin_counts) == levels and np.ptp(bin_counts) <= (count % levels > 0)


def test_12_bit_ramp_fills_256_bins_uniformly():
    ramp = np.arange(4096).reshape(1, -1)
    descriptor = tl.RunLength(angles=(0,)).set_output(transform="pandas")
    for image in (ramp, ramp / 4095):
        assert descriptor.fit_transform([image])["long_run_emphasis"][0] == 16**2


@given(levels=st.integers(2, 4096))
def test_quantize_rounds_uint8_to_multiple_of_levels_before_merging(levels):
    ramp, steps_per_bin = np.arange(256, dtype=np.uint8).reshape(16, 16), -(-256 // levels)
    expected = np.rint(ramp / 255 * (steps_per_bin * levels - 1)) // steps_per_bin
    assert np.array_equal(IntensityRange(0, 255).quantize(ramp, levels), expected)


def test_dark_patches_are_accepted_at_128_levels(textures):
    patch = textures["dirt"][:64, :64].clip(0, 127)
    expected = graycoprops(graycomatrix(patch // 2, [1], [0], 128, True), "contrast")
    features = tl.Cooccurrence(("contrast",), (0,), levels=128).fit_transform([patch])
    np.testing.assert_allclose(features, expected)


@pytest.mark.parametrize(
    ("value_range", "convert"),
    [
        ((-3, 3), np.asarray),
        ((0, 255), lambda x: x * np.uint16(16)),
        ((-3, 3), lambda x: x - 128.0),
        ((0, 255), lambda x: x / 255),
    ],
)
def test_explicit_range_rejects_an_image_on_another_scale(
    descriptor, value_range, convert, full_range_patch
):
    valid_image = np.interp(full_range_patch, (0, 255), value_range)
    descriptor.set_params(value_range=value_range).fit([valid_image])
    with pytest.raises(tl.ImageError, match="Image 1 .* would lose most of its detail"):
        descriptor.transform([valid_image, convert(full_range_patch)])


def test_map_accepts_clipped_windows_of_a_valid_image(full_range_patch):
    image = full_range_patch.astype(float)
    image[:20] += 500
    descriptor = tl.RunLength(value_range=(0, 255)).fit([image])
    expected = tl.texture_map(image.clip(0, 255), descriptor, 9, 9)
    assert np.array_equal(tl.texture_map(image, descriptor, 9, 9), expected)
    with pytest.raises(ValueError, match="would lose most"):
        tl.texture_map(image + 500, descriptor, 9, 9)


def test_suggested_range_includes_extrema_of_large_image(textures):
    image = textures["gravel"].clip(1, 254)
    image[301, 7:9] = 0, 255
    expected = tl.Cooccurrence().fit_transform([image])
    features = extract_with_suggested_range(tl.Cooccurrence(), [image + np.uint16(32768)])
    assert np.array_equal(features, expected)
