import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage.transform import resize

from texture_lib.images.augmentation import (
    PatchSource,
    get_crop_size,
    interpolate_pixels,
    resize_crop,
    transform_crop,
)


@given(scale=st.floats(0.3, 3), angle=st.floats(0, 6.3), seed=st.integers(0, 99))
def test_transformed_ramp_has_the_requested_gradient(scale, angle, seed):
    ramp = np.indices((get_crop_size(16, scale, angle),) * 2)[1] + 0.5
    patch = transform_crop(ramp, 16, scale, angle, np.random.default_rng(seed))[2:-2, 2:-2]
    gradient = np.diff(patch, axis=1).mean(), np.diff(patch, axis=0).mean()
    expected = scale * np.cos(angle), -scale * np.sin(angle)
    np.testing.assert_allclose(gradient, expected, atol=0.01)


@given(seed=st.integers(0, 99), fraction=st.floats(0.01, 0.6), size=st.integers(2, 25))
def test_patches_contain_no_masked_value(seed, fraction, size):
    rng = np.random.default_rng(seed)
    is_masked = rng.random((20, 30)) < fraction
    source = PatchSource(np.ma.array(np.where(is_masked, np.nan, 1.0), mask=is_masked))
    assert np.array_equal(source.cut_patches(size, rng.random((5, 2))), np.ones((5, size, size)))


@pytest.mark.parametrize("shape", [(9, 9), (45, 45), (23, 23, 3), (32, 32, 1)])
def test_resize_crop_matches_scikit_image(shape):
    crop = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    expected = resize(crop / 255, (16, 16), order=3)
    np.testing.assert_allclose(resize_crop(crop / 255, 16), expected, atol=1e-6)
    np.testing.assert_allclose(resize_crop(crop, 16), 255 * expected, atol=0.501)
    assert resize_crop(crop, 16).dtype == np.uint8


def test_uniform_points_give_uniform_positions_in_a_region():
    rows, columns = np.indices((40, 40))
    source = PatchSource(np.ma.array(40 * rows + columns, mask=columns > rows))
    patches = source.cut_patches(20, np.random.default_rng(0).random((6000, 2)))
    corners, counts = np.unique([patch[0, 0] for patch in patches], return_counts=True)
    assert list(corners) == [40 * i + j for i in range(21) for j in range(21) if j + 19 <= i]
    np.testing.assert_allclose(counts, 2000, rtol=0.1)


def test_isolated_hole_is_the_mean_of_its_four_neighbors():
    image = np.random.default_rng(0).random((5, 5, 3))
    holes = np.pad([[True]], 2)
    expected = image.copy()
    expected[2, 2] = image[[1, 3, 2, 2], [2, 2, 1, 3]].mean(axis=0)
    np.testing.assert_allclose(interpolate_pixels(image, holes, ~holes), expected)


def test_patches_cover_a_region_with_scattered_holes():
    rng, rows = np.random.default_rng(0), np.indices((144, 144))[0]
    is_masked = (rng.random(rows.shape) < 0.02) & (rows > 32)
    patches = PatchSource(np.ma.array(rows, mask=is_masked)).cut_patches(32, rng.random((200, 2)))
    assert np.histogram(np.mean(patches, axis=(1, 2)), 4, (15, 128))[0].min() > 30
