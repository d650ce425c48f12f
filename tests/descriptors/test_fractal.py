import numpy as np
from hypothesis import given

import texture_lib as tl
from tests.chapters import load_chapter
from tests.samples import crop_strategy, crop_texture


@given(crop=crop_strategy)
def test_fractal_dimension_matches_reference(textures, crop):
    chapter, image = load_chapter("box_counting"), crop_texture(textures, crop)
    expected = [
        chapter.estimate_dimension(subband) for subband in chapter.compute_feature_images(image)
    ]
    np.testing.assert_allclose(tl.FractalDimension().fit_transform([image])[0], expected)


def test_fractal_dimension_is_2_for_constant_image_and_3_for_checkerboard():
    checkerboard = np.indices((64, 64)).sum(axis=0) % 2 == 0
    constant_features, checkerboard_features = tl.FractalDimension().fit_transform(
        [np.ones((9, 31)), checkerboard]
    )
    np.testing.assert_allclose([*constant_features, checkerboard_features[0]], [2] * 7 + [3])
