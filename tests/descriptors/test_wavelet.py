import numpy as np
import pytest
import pywt
from hypothesis import given
from hypothesis import strategies as st

import texture_lib as tl
from tests.chapters import load_chapter


def test_wavelet_cooccurrence_matches_exact_haar_reference():
    chapter = load_chapter("wavelets")
    image = np.random.default_rng(0).integers(0, 256, (200, 200))
    descriptor = tl.WaveletCooccurrence().fit([image])
    assert np.array_equal(
        descriptor.bands(image), chapter.quantize_details(chapter.compute_haar_details(image))
    )
    crop = image[:20, :30]
    glcm_chapter, expected = load_chapter("cooccurrence_and_runs"), []
    for band in chapter.quantize_details(chapter.compute_haar_details(crop)):
        features_by_angle = [
            glcm_chapter.compute_glcm_features(glcm_chapter.compute_glcm(band, angle, 256))
            for angle in glcm_chapter.OFFSETS_BY_ANGLE
        ]
        expected += [
            features[name] for name in tl.Cooccurrence().features for features in features_by_angle
        ]
    np.testing.assert_allclose(descriptor.transform([crop])[0], expected)


@pytest.mark.parametrize("wavelet", ["haar", "db3", "db10", pywt.Wavelet("bior2.2")])
@given(shape=st.tuples(st.integers(3, 30), st.integers(3, 30)))
def test_bands_match_pywavelets_dwt2(wavelet, shape):
    image = np.random.default_rng(shape).integers(0, 256, shape)
    details = np.array(pywt.dwt2(image / 1.0, wavelet)[1])
    expected = load_chapter("wavelets").quantize_details(details.round(9))
    assert np.array_equal(tl.WaveletCooccurrence(wavelet).fit([image]).bands(image), expected)
