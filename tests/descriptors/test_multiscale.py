import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import gaussian_filter, rotate

import texture_lib as tl
from tests.chapters import load_chapter
from tests.samples import crop_strategy, crop_texture


@given(crop=crop_strategy, scales=st.integers(1, 3), is_invariant=st.booleans())
def test_multiscale_matches_reference(textures, crop, scales, is_invariant):
    image = crop_texture(textures, crop)
    actual = tl.MultiscaleStatistics(scales, rotation_invariant=is_invariant).fit_transform(
        [image]
    )[0]
    chapter = load_chapter("multiscale")
    compute_reference = (
        chapter.extract_invariant_features if is_invariant else chapter.extract_features
    )
    np.testing.assert_allclose(actual, compute_reference(image / 255, scales), atol=1e-8)


def test_multiscale_is_invariant_to_rot90_and_affine_intensity_change(patches):
    descriptor = tl.MultiscaleStatistics(rotation_invariant=True)
    image = patches[0] / 255
    original, rotated, low_contrast = descriptor.fit_transform(
        [image, np.rot90(image), 0.3 + image / 2]
    )
    np.testing.assert_allclose(rotated, original, atol=1e-8)
    np.testing.assert_allclose(low_contrast, original, atol=1e-3)


def test_rotation_invariant_features_change_less_under_rotation(textures):
    smoothed = gaussian_filter(textures["brick"] / 255, 1)
    images = [
        rotate(smoothed, angle, reshape=False)[156:356, 156:356].clip(0, 1) for angle in (0, 30)
    ]
    feature_changes = [
        np.ptp(
            tl.MultiscaleStatistics(1, rotation_invariant=is_invariant).fit_transform(images),
            axis=0,
        )
        for is_invariant in (False, True)
    ]
    assert feature_changes[1].max() < feature_changes[0].max() / 4


def test_multiscale_matches_reference_across_strip_boundaries(textures):
    image = textures["brick"][:150]  # three strips at each scale
    actual = tl.MultiscaleStatistics().fit_transform([image])[0]
    np.testing.assert_allclose(
        actual, load_chapter("multiscale").extract_features(image / 255), atol=1e-8
    )
