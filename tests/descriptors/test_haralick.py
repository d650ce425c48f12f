"""Tests of Haralick's 13 features, multiple distances, and averaging over angles."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import entr, xlogy

import texture_lib as tl
from tests.chapters import load_chapter
from texture_lib.descriptors.cooccurrence import FEATURES

ANGLES = (0, 45, 90, 135)
pair_counts = load_chapter("cooccurrence_and_runs").compute_glcm


def compute_reference_features(counts):
    """Return Haralick's f1 to f13, as sums over the dense GLCM, and then ``difference_asm``."""
    p = counts / counts.sum()
    i, j = np.indices(p.shape)
    p_independent = np.outer(p.sum(axis=1), p.sum(axis=0))
    p_sum, p_difference = (np.bincount(k.ravel(), p.ravel()) for k in (i + j, abs(i - j)))
    hx, hxy, hxy2 = entr(p.sum(axis=1)).sum(), entr(p).sum(), entr(p_independent).sum()
    hxy1 = -xlogy(p, p_independent).sum()

    def compute_variance(values):
        return np.sum(p * (values - np.sum(p * values)) ** 2)

    return {
        "asm": np.sum(p**2),
        "contrast": np.sum(p * (i - j) ** 2),
        "correlation": (np.sum(p * i * j) - np.sum(p * i) * np.sum(p * j)) / compute_variance(i),
        "variance": compute_variance(i),
        "homogeneity": np.sum(p / (1 + (i - j) ** 2)),
        "sum_average": np.sum(p * (i + j)),
        "sum_variance": compute_variance(i + j),
        "sum_entropy": entr(p_sum).sum(),
        "entropy": hxy,
        "difference_variance": compute_variance(abs(i - j)),
        "difference_entropy": entr(p_difference).sum(),
        "information_correlation_1": (hxy - hxy1) / hx,
        "information_correlation_2": np.sqrt(1 - np.exp(-2 * (hxy2 - hxy))),
        "difference_asm": np.sum(p_difference**2),
    }


@given(
    shape=st.tuples(st.integers(9, 20), st.integers(9, 20)),
    levels=st.sampled_from([3, 10, 70, 260]),
    distances=st.lists(st.integers(1, 4), min_size=1, max_size=2, unique=True),
    has_mask=st.booleans(),
)
def test_cooccurrence_matches_dense_glcm_reference(shape, levels, distances, has_mask):
    rng = np.random.default_rng(shape)
    image = rng.integers(0, levels, shape)
    mask = rng.random(shape) < 0.8 if has_mask else None
    reference_features = [
        compute_reference_features(pair_counts(image, angle, levels, distance, mask))
        for distance, angle in product(distances, ANGLES)
    ]
    expected = np.array([list(features.values()) for features in reference_features]).T
    options = {"distance": distances, "levels": levels, "value_range": (0, levels - 1)}

    def compute_features(features, average):
        descriptor = tl.Cooccurrence(features, average=average, **options)
        return descriptor.fit_transform([image], masks=[mask] if has_mask else None)[0]

    np.testing.assert_allclose(
        compute_features(tuple(reference_features[0]), False), expected.ravel(), atol=1e-9
    )
    means = expected[:13].reshape(-1, 4).mean(axis=1)
    np.testing.assert_allclose(compute_features("haralick", True), means, atol=1e-9)


def test_single_feature_matches_reference_with_large_counts(textures):
    image = textures["gravel"][:100, :100]
    for name, value in compute_reference_features(pair_counts(image // 32, 45, 8)).items():
        actual = tl.Cooccurrence((name,), (45,), levels=8).fit_transform([image, image])
        np.testing.assert_allclose(actual, value, err_msg=name)


def test_columns_and_matrices_follow_parameter_order(patches):
    descriptor = tl.Cooccurrence(("entropy", "variance"), (90, 0), (3, 1))
    descriptor.set_output(transform="pandas")
    table = descriptor.fit_transform(patches)
    assert list(table)[:3] == ["entropy_d3_90", "entropy_d3_0", "entropy_d1_90"]
    for distance, matrices in zip((3, 1), descriptor.matrices(patches[0]), strict=True):
        single_distance = tl.Cooccurrence(("variance",), (90, 0), distance).fit(patches)
        assert np.array_equal(
            table.filter(like=f"variance_d{distance}"), single_distance.transform(patches)
        )
        assert np.array_equal(matrices, single_distance.matrices(patches[0]))
    descriptor.set_params(average=True)
    assert list(descriptor.get_feature_names_out())[1:3] == ["entropy_d1", "variance_d3"]
    assert list(descriptor.set_params(distance=3).get_feature_names_out()) == [
        "entropy",
        "variance",
    ]


def test_cooccurrence_rejects_image_too_small_for_max_distance(patches):
    with pytest.raises(ValueError, match="at least 25x25"):
        tl.Cooccurrence(distance=(1, 24, 2)).fit_transform(patches)


@pytest.mark.parametrize("side", [5, 60])
def test_haralick_features_are_exact_for_constant_patch(side):
    actual = tl.Cooccurrence("haralick", average=True).fit_transform([np.full((side, side), 9)])
    assert actual.tolist() == [[1, 0, 1, 0, 1, 18, 0, 0, 0, 0, 0, 0, 0]]


def test_average_ignores_angles_without_pairs(patches):
    line_mask = np.zeros((24, 24), bool)
    line_mask[3, :4] = True
    descriptor = tl.Cooccurrence("haralick", distance=(1, 4), average=True).fit(patches)
    at_distance_1, at_distance_4 = (
        descriptor.transform(patches[:1], masks=[line_mask]).reshape(13, 2).T
    )
    expected = tl.Cooccurrence("haralick", (0,)).fit_transform([patches[0, 3:4, :4]])[0]
    np.testing.assert_allclose(at_distance_1, expected)
    assert np.isnan(at_distance_4).all()


@pytest.mark.parametrize("stride", [1, 7])
def test_texture_map_matches_transform_with_average_and_multiple_distances(stride, patches):
    descriptor = tl.Cooccurrence("haralick", distance=(1, 2, 4), average=True).fit(patches)
    actual = tl.texture_map(patches[0], descriptor, 15, stride)[7 // stride, 0]
    np.testing.assert_allclose(actual, descriptor.transform([patches[0, 7:22, :15]])[0])


def test_depends_on_size_matches_bias_on_white_noise():
    """White noise has the same pair distribution at any size, so only bias shifts a feature."""
    rng, descriptor = np.random.default_rng(0), tl.Cooccurrence(FEATURES, average=True)
    small_features, large_features = (
        descriptor.fit_transform(rng.integers(0, 256, (50, side, side), np.uint8))
        for side in (16, 64)
    )
    is_biased = abs(small_features.mean(axis=0) - large_features.mean(axis=0)) > small_features.std(
        axis=0
    )
    assert [tl.Cooccurrence((name,)).depends_on_size for name in FEATURES] == list(is_biased)
