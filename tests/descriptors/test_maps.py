import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage.feature import local_binary_pattern
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import texture_lib as tl
from texture_lib.descriptors.cooccurrence import FEATURES


def compute_reference_map(image, descriptor, window, stride):
    """Return the texture map, computed by cropping and transforming every window."""
    tops, lefts = (range(0, side - window + 1, stride) for side in image.shape[:2])
    windows = [image[i : i + window, j : j + window] for i in tops for j in lefts]
    return descriptor.fit([image]).transform(windows).reshape(len(tops), len(lefts), -1)


@given(
    window=st.integers(3, 20),
    stride=st.integers(1, 6),
    distance=st.integers(1, 2),
    levels=st.sampled_from([2, 32, 300]),
)
def test_incremental_map_matches_per_window_transform(textures, window, stride, distance, levels):
    image = textures["brick"][:31, :47].copy()
    image[:22, 10:35] = 80  # constant windows, computed by incremental updates
    descriptor = tl.Cooccurrence(FEATURES, distance=distance, levels=levels)
    result = tl.texture_map(image, descriptor, window, stride)
    expected = compute_reference_map(image, descriptor, window, stride)
    np.testing.assert_allclose(result, expected, rtol=1e-9, atol=1e-9)


def test_blockwise_map_matches_per_window_transform(descriptor, textures, monkeypatch):
    monkeypatch.setattr(tl.descriptors.maps, "_BLOCK_ELEMENT_COUNT", 700)
    image = textures["grass"][:30, :70] / 255
    result = tl.texture_map(image, descriptor, 15, 3)
    np.testing.assert_allclose(result, compute_reference_map(image, descriptor, 15, 3), atol=1e-9)


def test_lbp_map_rounds_ties_as_scikit_image_does_in_each_window():
    image = np.random.default_rng(0).integers(0, 4, (20, 90), np.uint8)
    result = tl.texture_map(image, tl.LocalBinaryPattern(), 15)
    for top, left in np.ndindex(result.shape[:2]):
        codes = local_binary_pattern(image[top : top + 15, left : left + 15], 8, 1, "nri_uniform")
        counts = np.bincount(codes[1:-1, 1:-1].astype(int).ravel(), minlength=59)
        assert np.array_equal(result[top, left], counts / 13**2)


def test_map_supports_per_channel_feature_union(textures):
    image = np.dstack([textures[name][:20, :25] for name in ("grass", "gravel", "rock")])
    descriptor = tl.PerChannel(make_union(tl.RunLength(), tl.LinearAR(3)))
    result = tl.texture_map(image, descriptor, 9, 4)
    assert np.array_equal(result, compute_reference_map(image, descriptor, 9, 4))


def test_map_rejects_invalid_input_with_actionable_message(textures):
    with pytest.raises(ValueError, match="at least 9x9"):
        tl.texture_map(textures["grass"], tl.LinearAR(), window=7)
    with pytest.raises(ValueError, match="window must be .* to 512"):
        tl.texture_map(textures["grass"], tl.LinearAR(), window=513)
    with pytest.raises(ValueError, match=r"Use stride=\d+"):
        tl.texture_map(np.zeros((8000, 8000), np.uint8), tl.VolterraAR())
    image_with_nan = textures["grass"] / 255
    image_with_nan[300, 300] = np.nan
    with pytest.raises(ValueError, match="NaN"):
        tl.texture_map(image_with_nan, tl.Cooccurrence(levels=8, value_range=(0, 1)))


@pytest.mark.parametrize("descriptor", [tl.Cooccurrence(angles=(0,), levels=32), tl.RunLength()])
def test_map_memory_overhead_is_bounded(descriptor, textures):
    image = np.tile(textures["grass"], (2, 2))
    tl.texture_map(
        image[:40, :40], descriptor, 31, stride=4
    )  # warm-up: JIT compilation also allocates
    tracemalloc.start()
    result = tl.texture_map(image, descriptor, 31, stride=4)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes - result.nbytes < 30e6  # all windows at once would take 60e6 bytes


class IdentityTransformer(TransformerMixin, BaseEstimator):
    """A step that, like many custom ones, sets no fitted attribute in ``fit``."""

    def fit(self, X, y=None):
        return self

    def transform(self, X):
        return X


def test_map_fits_stateless_pipeline_and_rejects_unfitted_scaler(textures, patches):
    image, run_length = textures["grass"][:40, :40], tl.RunLength()
    log_map = tl.texture_map(image, make_pipeline(run_length, FunctionTransformer(np.log)), 24, 8)
    np.testing.assert_allclose(np.exp(log_map), tl.texture_map(image, run_length, 24, 8))
    scaled_pipeline = make_pipeline(run_length, IdentityTransformer(), StandardScaler())
    with pytest.raises(ValueError, match="StandardScaler.* on patches first"):
        tl.texture_map(image, make_union(scaled_pipeline), 24, 8)
    feature_map = tl.texture_map(image, scaled_pipeline.fit(patches), 24, 8)
    np.testing.assert_allclose(feature_map[0, :1], scaled_pipeline.transform([image[:24, :24]]))
