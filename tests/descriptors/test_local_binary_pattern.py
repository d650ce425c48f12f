"""Local binary patterns, against scikit-image and the definition."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import map_coordinates
from skimage.feature import local_binary_pattern

import texture_lib as tl

seed_strategy = st.integers(0, 2**32)


def count_patterns(image, point_count, radius, mask=None):
    """Return the count of each bit string, from SciPy's interpolation."""
    margin = int(np.ceil(radius))
    angles = 2 * np.pi * np.arange(point_count) / point_count
    offsets = np.round([-radius * np.sin(angles), radius * np.cos(angles)], 5)
    is_outside = np.zeros(image.shape) if mask is None else 1.0 - mask
    counts = Counter()
    for center in np.argwhere(is_outside[margin:-margin, margin:-margin] == 0) + margin:
        coordinates = center[:, None] + offsets
        if not map_coordinates(is_outside, coordinates, order=1).any():
            bits = map_coordinates(image, coordinates, float, order=1) >= image[*center]
            is_uniform = np.sum(bits != np.roll(bits, 1)) <= 2
            counts["".join(map(str, bits.astype(int))) if is_uniform else "nonuniform"] += 1
    return counts


@given(
    seed_strategy, st.sampled_from([2, 4, 5, 8, 16]), st.sampled_from([1, 1.5, 2]), st.booleans()
)
def test_named_bins_match_definition(seed, point_count, radius, has_mask):
    rng = np.random.default_rng(seed)
    image = rng.permutation(65536)[:132].reshape(11, 12).astype(np.uint16)  # no ties
    mask = rng.random(image.shape) > 0.05 if has_mask else None
    descriptor = tl.LocalBinaryPattern(point_count, radius).set_output(transform="pandas")
    histogram = descriptor.fit_transform([image], masks=[mask] if has_mask else None).loc[0]
    counts = count_patterns(image, point_count, radius, mask)
    expected = {f"r{radius:g}_{bits}": count / counts.total() for bits, count in counts.items()}
    assert dict(histogram[histogram > 0]) == pytest.approx(expected)


@pytest.mark.parametrize(("point_count", "radius"), [(8, 1), (8, 3), (16, 2)])
@pytest.mark.parametrize("method", ["nri_uniform", "uniform"])
def test_every_dtype_gives_scikit_image_codes_despite_ties(point_count, radius, method):
    image = np.random.default_rng(0).integers(99, 102, (70, 90), np.uint8)
    codes = local_binary_pattern(image, point_count, radius, method)[radius:-radius, radius:-radius]
    expected = np.bincount(codes.astype(int).ravel()) / codes.size
    descriptor = tl.LocalBinaryPattern(point_count, radius, rotation_invariant=method == "uniform")
    for copy in (image, image * np.uint16(257), image / 255, np.float32(image / 255)):
        assert np.array_equal(descriptor.fit_transform([copy])[0], expected)


def test_16_bit_detail_is_not_quantized_to_8_bits(patches):
    low_contrast = patches.astype(np.uint16) + 32768
    expected = tl.LocalBinaryPattern(4).fit_transform(patches)  # 4 points need no interpolation
    descriptor = tl.LocalBinaryPattern(4, value_range=(0, 65535))
    assert np.array_equal(descriptor.fit_transform(low_contrast), expected)


def test_several_radii_concatenate_their_histograms(patches):
    expected = [tl.LocalBinaryPattern(radius=radius).fit_transform(patches) for radius in (1, 2.5)]
    actual = tl.LocalBinaryPattern(radius=(1, 2.5)).fit_transform(patches)
    assert np.array_equal(actual, np.hstack(expected))


@given(seed_strategy)
def test_rotation_invariant_histogram_ignores_rotation_and_reflection(seed):
    image = np.random.default_rng(seed).random((12, 15))
    descriptor = tl.LocalBinaryPattern(radius=(1, 2), rotation_invariant=True)
    features = descriptor.fit_transform([image, np.rot90(image), image[::-1]])
    assert features.shape == (3, 20) and (features == features[0]).all()


def test_constant_image_has_only_the_all_ones_pattern():
    images = np.arange(256, dtype=np.uint8).repeat(81).reshape(256, 9, 9)
    features = tl.LocalBinaryPattern().set_output(transform="pandas").fit_transform(images)
    assert (features["r1_11111111"] == 1).all()


def test_pixels_outside_mask_are_ignored(patches):
    mask = np.tri(24, dtype=bool)
    expected = tl.LocalBinaryPattern().fit_transform(patches[:1], masks=[mask])
    image = np.ma.masked_invalid(np.where(mask, patches[0] / 255, np.nan))
    assert np.array_equal(tl.LocalBinaryPattern().fit_transform([image]), expected)


@pytest.mark.parametrize("side", [1, 2, 9])
def test_mask_without_complete_neighborhood_gives_nan(side, patches):
    image, mask = patches[0, :side, :side], np.eye(side, dtype=bool)
    features = tl.LocalBinaryPattern().fit_transform([image], masks=[mask])
    assert features.shape == (1, 59) and np.isnan(features).all()


def test_minimum_shape_follows_largest_radius(patches):
    descriptor = tl.LocalBinaryPattern(radius=(1, 2.5)).fit(patches)
    assert descriptor.transform([patches[0, :7, :7]]).sum() == 2
    with pytest.raises(tl.ImageError, match="needs at least 7x7"):
        descriptor.transform([patches[0, :6]])


@given(seed_strategy, st.integers(2, 32), st.sampled_from([0.5, 1, 1.5, 2, 3.3]), st.booleans())
def test_16_bit_ties_round_as_in_scikit_image(seed, point_count, radius, is_invariant):
    rng, margin = np.random.default_rng(seed), int(np.ceil(radius))
    image = rng.integers(0, 3, (40, 140), np.uint16) * 999 + rng.integers(60000, dtype=np.uint16)
    method = "uniform" if is_invariant else "nri_uniform"
    codes = local_binary_pattern(image, point_count, radius, method)[margin:-margin, margin:-margin]
    descriptor = tl.LocalBinaryPattern(
        point_count, radius, rotation_invariant=is_invariant, value_range=(0, 65535)
    )
    actual = descriptor.fit_transform([image])[0]
    expected = np.bincount(codes.astype(int).ravel(), minlength=len(actual)) / codes.size
    assert np.array_equal(actual, expected)


def test_8_bit_image_keeps_its_codes_in_a_batch_of_16_bit_images():
    rng = np.random.default_rng(0)
    image = rng.integers(0, 4, (70, 90), np.uint8)
    batch = [image * np.uint16(257), rng.integers(0, 65536, image.shape, np.uint16)]
    expected = tl.LocalBinaryPattern().fit_transform([image])[0]
    assert np.array_equal(tl.LocalBinaryPattern().fit_transform(batch)[0], expected)
