"""Tests of the co-occurrence (GLCM) and run-length (GLRLM) descriptors."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from skimage.feature import graycomatrix, graycoprops

import texture_lib as tl
from tests.chapters import load_chapter
from texture_lib._kernels.haralick import BASIC_FEATURES

chapter = load_chapter("cooccurrence_and_runs")
ANGLES = (0, 45, 90, 135)
IBSI_PATH = Path(__file__).parents[3] / "shared/reference/ibsi_phantom.json"


@pytest.mark.parametrize("levels", [32, 256])
def test_cooccurrence_matches_scikit_image(textures, levels):
    image = textures["grass"][:70, :51]
    expected_matrices = graycomatrix(
        image // (256 // levels), [1], np.radians([0, 135, 90, 45]), levels, True, True
    )
    names = ("ASM", "correlation", "homogeneity", "entropy", "contrast")
    descriptor = tl.Cooccurrence(tuple(map(str.lower, names)), levels=levels).fit([image])
    np.testing.assert_allclose(
        descriptor.matrices(image), expected_matrices[:, :, 0].transpose(2, 0, 1)
    )
    expected = np.ravel([graycoprops(expected_matrices, name) for name in names])
    np.testing.assert_allclose(descriptor.transform([image])[0], expected)


@given(
    shape=st.tuples(st.integers(8, 20), st.integers(8, 20)),
    levels=st.sampled_from([2, 3, 10, 200, 300]),
    distance=st.integers(1, 3),
    has_mask=st.booleans(),
)
def test_cooccurrence_and_run_length_match_reference(shape, levels, distance, has_mask):
    rng = np.random.default_rng(shape)
    image = rng.integers(0, levels, shape)
    mask = rng.random(shape) < 0.8 if has_mask else None
    options = {"levels": levels, "value_range": (0, levels - 1)}
    masks = [mask] if has_mask else None

    features_by_angle = [
        chapter.compute_glcm_features(chapter.compute_glcm(image, angle, levels, distance, mask))
        for angle in ANGLES
    ]
    actual = tl.Cooccurrence(BASIC_FEATURES, ANGLES, distance, **options).fit_transform(
        [image], masks=masks
    )
    expected = [features[name] for name in BASIC_FEATURES for features in features_by_angle]
    np.testing.assert_allclose(actual[0], expected, rtol=1e-9, atol=1e-9)

    run_matrices = [
        chapter.compute_run_length_matrix(image, angle, levels, mask) for angle in ANGLES
    ]
    run_features = np.array(
        [list(chapter.compute_run_length_features(matrix).values()) for matrix in run_matrices]
    )
    actual = tl.RunLength(**options).fit_transform([image], masks=masks)
    np.testing.assert_allclose(actual[0], np.mean(run_features, axis=0))
    run_features[:, 2:4] /= [[matrix.sum()] for matrix in run_matrices]
    actual = tl.RunLength(normalized=True, **options).fit_transform([image], masks=masks)
    np.testing.assert_allclose(actual[0], np.mean(run_features, axis=0))


def test_run_length_suffixes_normalized_feature_names():
    raw_names, normalized_names = (
        tl.RunLength(normalized=value).get_feature_names_out() for value in (False, True)
    )
    assert list(normalized_names) == [
        name + "_normalized" * ("nonuniformity" in name) for name in raw_names
    ]


@pytest.mark.parametrize("shape", [(1, 1), (1, 200), (200, 1), (2, 2), (3, 64), (70, 131)])
@pytest.mark.parametrize("foreground_fraction", [0, 0.02, 0.5])
def test_run_length_matches_reference_on_long_runs_and_thin_images(shape, foreground_fraction):
    image = (np.random.default_rng(0).random(shape) < foreground_fraction).astype(np.uint8)
    for angle in ANGLES:
        expected = list(
            chapter.compute_run_length_features(
                chapter.compute_run_length_matrix(image, angle, 2)
            ).values()
        )
        np.testing.assert_allclose(tl.RunLength((angle,)).fit_transform([image])[0], expected)


def test_descriptors_return_documented_values_for_constant_image():
    constant_images = [np.full((50, 60), 9)]
    np.testing.assert_allclose(
        tl.Cooccurrence(angles=(45,)).fit_transform(constant_images), [[1, 1, 1, 0]]
    )
    expected = [[1 / 60**2, 60**2, 50, 50, 1 / 60]]
    np.testing.assert_allclose(tl.RunLength(angles=(0,)).fit_transform(constant_images), expected)


def test_cooccurrence_returns_nan_only_for_angles_without_pairs(patches):
    mask = np.zeros((24, 24), np.uint8)
    mask[3] = 255
    descriptor = tl.Cooccurrence(("entropy",)).fit(patches)
    features = descriptor.transform(patches[:1], masks=[mask])[0]
    assert features[0] == tl.Cooccurrence(("entropy",), (0,)).fit_transform([patches[0, 3:4]])
    assert np.isnan(features[1:]).all()


@pytest.mark.parametrize("descriptor_class", [tl.Cooccurrence, tl.RunLength])
@pytest.mark.parametrize(
    ("remaining_masks", "message"),
    [
        ([np.zeros((24, 24))], "Image 1 has an empty mask"),
        ([np.ones((24, 23))], r"Image 1 .* mask has shape \(24, 23\)"),
        ([np.full((24, 24), np.nan)], "Image 1 has a mask with NaN or non-numeric values"),
        ([], "1 masks for 2 images"),
    ],
)
def test_descriptors_reject_invalid_masks(descriptor_class, remaining_masks, message, patches):
    with pytest.raises(ValueError, match=message):
        descriptor_class().fit_transform(patches[:2], masks=[np.ones((24, 24)), *remaining_masks])


@pytest.mark.skipif(not IBSI_PATH.exists(), reason="the IBSI phantom is not part of the repository")
def test_descriptors_match_ibsi_consensus_values():
    reference = json.loads(IBSI_PATH.read_text())
    images, masks = np.array(reference["phantom"]), np.array(reference["mask"])
    glcm_features = (
        tl.Cooccurrence(BASIC_FEATURES).fit_transform(images, masks=masks).reshape(4, -1, 4)
    )
    actual = dict(zip(BASIC_FEATURES, glcm_features.mean(axis=(0, 2))))
    actual |= {
        "joint_max": actual["max_probability"],
        "joint_entropy": actual["entropy"] / np.log(2),
        "inverse_difference_moment": actual["homogeneity"],
    }
    run_features = tl.RunLength().fit_transform(images, masks=masks).mean(axis=0)
    actual |= zip(["sre", "lre", "glnu", "rlnu", "run_percentage"], run_features)
    for name, feature in reference["features"].items():
        assert float(f"{actual[name]:.3g}") == feature["consensus"]["2d_averaged"], name


@pytest.mark.parametrize("distance", [1, 3, (1, 3), 40])
@pytest.mark.parametrize("shape", [(1, 1), (2, 1), (1, 4), (3, 3)])
def test_cooccurrence_nan_columns_are_independent_of_mask_padding(shape, distance, patches):
    crop = patches[0, : shape[0], : shape[1]]
    descriptor, mask = tl.Cooccurrence(("contrast",), distance=distance), np.ones(shape)
    features = descriptor.fit(patches).transform([crop], masks=[mask])
    padded = descriptor.transform([np.pad(crop, 50)], masks=[np.pad(mask, 50)])
    assert np.array_equal(features, padded, equal_nan=True)
    offsets = np.multiply.outer(np.ravel(distance), [(0, 1), (1, 1), (1, 0), (1, 1)])
    assert np.array_equal(np.isnan(features[0]), (offsets >= shape).any(axis=2).ravel())
