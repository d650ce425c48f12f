"""The feature maps of PixelClassifier, against SciPy and scikit-image."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage
from skimage.feature import hessian_matrix_eigvals

from texture_lib.classifiers import pixel_features
from texture_lib.classifiers.pixel_features import IntensityScale, PixelFeatures, get_feature_sigmas

IDENTITY_SCALE = IntensityScale(np.zeros(1), np.eye(1), np.linspace(0, 8, 9, dtype="f4")[None])


def compute_maps(image):
    features, maps = PixelFeatures(image, IDENTITY_SCALE), np.empty((129, *image.shape))
    for tile in pixel_features.split_into_tiles(*image.shape):
        maps[:, *tile] = features.compute(tile)
    return maps


def find_map(maps, expected, tolerance):
    errors = abs(maps - expected).max(axis=(1, 2))
    assert errors.min() < tolerance
    return errors.argmin()


@pytest.mark.parametrize("sigma", [0.7, 1.5, 3])
def test_fine_features_match_scipy_and_report_their_scale(sigma, textures):
    image = textures["gravel"][:150, :140] / 32
    smoothed, maps = ndimage.gaussian_filter(image, sigma, truncate=3), compute_maps(image)
    dy, dx = (ndimage.correlate1d(smoothed, [-0.5, 0, 0.5], axis) for axis in (0, 1))
    dyy, dxx = (ndimage.correlate1d(smoothed, [1, -2, 1], axis) for axis in (0, 1))
    dxy = ndimage.correlate1d(dx, [-0.5, 0, 0.5], 0)
    for derivative in (np.hypot(dx, dy), dx, dy, dxy, *hessian_matrix_eigvals([dyy, dxy, dxx])):
        index = find_map(maps, np.arcsinh(10 * derivative), 1e-4)
        assert get_feature_sigmas(IDENTITY_SCALE)[index] == sigma


def test_morphology_and_intensity_encoding_match_scipy(textures):
    image = textures["gravel"][:40, :50] / 32
    smoothed, maps = ndimage.gaussian_filter(image, 0.7, truncate=3), compute_maps(image)
    for operation in (ndimage.grey_erosion, ndimage.grey_opening, ndimage.grey_closing):
        find_map(maps, operation(smoothed, size=3) - smoothed, 1e-5)
    find_map(maps, smoothed.clip(3, 4), 1e-5)


def test_pyramid_approximates_wide_gaussians_without_a_shift():
    rows, columns = np.indices((600, 600))
    image, interior = np.sin(rows / 60) + np.cos(columns / 45), np.s_[200:400, 200:400]
    maps, background = compute_maps(image)[:, *interior], ndimage.gaussian_filter(image, 48)
    maps += maps[find_map(maps, background[interior], 0.07)]  # the others are relative to it
    for sigma in (6, 12, 24):
        index = find_map(maps, ndimage.gaussian_filter(image, sigma)[interior], sigma / 500)
        assert get_feature_sigmas(IDENTITY_SCALE)[index] == sigma


def test_pooled_gradient_energy_matches_scipy(textures):
    image = textures["gravel"][:256, :256] / 32
    magnitude = np.hypot(*np.gradient(ndimage.gaussian_filter(image, 1.5)))
    interior = np.s_[80:176, 80:176]
    for sigma, tolerance in [(6, 0.08), (24, 0.02)]:
        expected = np.log(ndimage.gaussian_filter(magnitude, sigma) + 0.005)
        find_map(compute_maps(image)[:, *interior], expected[interior], tolerance)


@given(st.integers(1, 70), st.integers(1, 70), st.sampled_from([8, 12, 36]))
def test_features_do_not_depend_on_tile_size(height, width, tile_size):
    image = np.random.default_rng(0).random((height, width))
    expected = compute_maps(image)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pixel_features, "_TILE_SIZE", tile_size)
        np.testing.assert_allclose(compute_maps(image), expected, atol=1e-5)
