import re
import tracemalloc
from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import binary_erosion
from skimage.draw import disk
from skimage.feature import graycomatrix, graycoprops, local_binary_pattern
from skimage.measure import regionprops
from sklearn.pipeline import FeatureUnion, make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, StandardScaler

import texture_lib as tl
from texture_lib.descriptors import regions

MEAN_FEATURES = ("contrast", "homogeneity", "inverse_difference", "sum_average")


class BoxShape(tl.RunLength):
    def describe_batch(self, images, intensity_range):
        return np.tile(images.shape[1:], (len(images), 1))


class MaskedUnsupported(tl.RunLength):
    def describe(self, image):
        return [image.mean()]


@pytest.fixture
def image(textures):
    return textures["gravel"][:64, :80].copy()


@pytest.fixture
def label_image():
    """A disc, a ring around it whose bounding box contains it, and a corner of the image."""
    labels = np.zeros((64, 80), np.int64)
    labels[disk((30, 30), 20)], labels[disk((30, 30), 9)], labels[50:, 60:] = 7, 2, 40
    return labels


def extract_default(image, label_image):
    descriptor = make_union(tl.Cooccurrence(), tl.RunLength(), tl.LocalBinaryPattern())
    return tl.extract_region_features(image, label_image, descriptor)


def test_cooccurrence_matches_scikit_image(image, label_image):
    names = ("contrast", "correlation", "homogeneity", "entropy")
    table = tl.extract_region_features(image, label_image, tl.Cooccurrence(names, (0, 90), 2))
    assert table.index.name == "label" and list(table.index) == [2, 7, 40]
    assert list(table) == [f"{name}_{angle}" for name in names for angle in (0, 90)]
    for label, row in table.iterrows():
        pixels = np.where(label_image == label, image, np.uint16(256))  # an extra level, dropped
        matrix = graycomatrix(pixels, [2], [0, np.pi / 2], 257, symmetric=True)[:256, :256]
        np.testing.assert_allclose(row, np.ravel([graycoprops(matrix, name) for name in names]))


def test_local_binary_pattern_matches_scikit_image(image, label_image):
    table = tl.extract_region_features(image, label_image, tl.LocalBinaryPattern(4))
    codes = local_binary_pattern(image, 4, 1, "nri_uniform").astype(int)
    for label, row in table.iterrows():
        counts = np.bincount(codes[binary_erosion(label_image == label)], minlength=15)
        np.testing.assert_allclose(row, counts / counts.sum())


@given(seed=st.integers(0, 999), distance=st.integers(1, 5), radius=st.integers(1, 3))
def test_scattered_objects_match_full_size_masks(seed, distance, radius):
    rng = np.random.default_rng(seed)
    image, label_image = rng.integers(0, 256, (40, 50), np.uint8), np.zeros((40, 50), int)
    for top, left, height, width, label in rng.integers(0, [40, 50, 12, 12, 7], (25, 5)):
        label_image[top : top + height, left : left + width] = label - 3
    for descriptor in (
        tl.Cooccurrence("haralick", distance=distance),
        tl.Cooccurrence(angles=(0,), distance=(1, distance + 1)),
        tl.RunLength(levels=2),
        tl.LocalBinaryPattern(4, radius),
    ):
        table = tl.extract_region_features(image, label_image, descriptor)
        assert set(table.index) == set(label_image.flat) - {0}
        masks = [label_image == label for label in table.index]
        expected = descriptor.fit_transform([image] * len(masks), masks=masks)
        np.testing.assert_allclose(table, expected, atol=1e-12)


def test_result_is_independent_of_batch_size(image, label_image, monkeypatch):
    expected = extract_default(image, label_image)
    monkeypatch.setattr(regions, "_BATCH_ELEMENT_COUNT", 1)
    pd.testing.assert_frame_equal(extract_default(image, label_image), expected)


@pytest.mark.parametrize("channel_count", [3, 6])
def test_per_channel_matches_each_channel(textures, label_image, channel_count):
    image = np.dstack([texture[:64, :80] for texture in textures.values()][:channel_count])
    label_image[:2, :6] = 1  # its crop has the shape of a channels-first image
    descriptor = make_union(tl.Cooccurrence(), tl.RunLength(), tl.LocalBinaryPattern())
    table = tl.extract_region_features(image, label_image, tl.PerChannel(descriptor))
    expected = extract_default(image[..., 2], label_image).add_prefix("channel2_")
    pd.testing.assert_frame_equal(table.filter(like="channel2_"), expected)


def test_subclass_receives_whole_bounding_box(image, label_image):
    label_image[0, 0] = 40
    table = tl.extract_region_features(image, label_image, BoxShape())
    assert list(table) == ["boxshape_0", "boxshape_1"]
    assert table.to_numpy().tolist() == [list(x.image.shape) for x in regionprops(label_image)]


@pytest.mark.parametrize("value_range", [None, (0, 4095)])
def test_dark_and_flat_objects_use_range_of_whole_image(image, label_image, value_range):
    image = image * np.uint16(16)
    image[label_image == 2], image[label_image == 7] = 0, 160
    image[label_image == 40] %= 7
    descriptor = tl.Cooccurrence(("sum_average",), (0,), value_range=value_range)
    table = tl.extract_region_features(image, label_image, descriptor)
    assert list(table["sum_average_0"]) == [0, 2 * 160 / 16, 0]
    assert not hasattr(descriptor, "intensity_range_")


def test_fitted_descriptor_keeps_its_range_and_its_checks(image, label_image):
    descriptor = tl.Cooccurrence(("sum_average",), (0,)).fit([image * np.uint16(257)])
    table = tl.extract_region_features(np.full(image.shape, 512), label_image, descriptor)
    assert set(table["sum_average_0"]) == {2 * 512 / 256}
    with pytest.raises(ValueError, match="^image .* does not match the fitted intensity range"):
        tl.extract_region_features(image / 255, label_image, descriptor)


def test_descriptor_fitted_with_labels_rejects_other_areas_if_size_dependent(
    image, label_image, patches
):
    y = [0, 1] * 3
    with pytest.raises(ValueError, match=r"object with label \d+ .* trained on 24x24 pixels"):
        tl.extract_region_features(image, label_image, tl.Cooccurrence().fit(patches, y))
    pipeline = make_pipeline(tl.Cooccurrence(MEAN_FEATURES), StandardScaler()).fit(patches, y)
    unscaled = tl.extract_region_features(image, label_image, tl.Cooccurrence(MEAN_FEATURES))
    table = tl.extract_region_features(image, label_image, pipeline)
    np.testing.assert_allclose(table, pipeline[1].transform(unscaled.to_numpy()))


@pytest.mark.parametrize(
    ("dtype", "factor"),
    [("u1", 1), ("f2", 1), ("f8", -3), ("i1", -1), ("u4", 10**8), ("u8", 2**58 + 1), (">i4", 1)],
)
def test_label_values_and_dtype_change_only_index(image, label_image, dtype, factor):
    expected = extract_default(image, label_image).rename(lambda label: label * factor)
    table = extract_default(image, label_image.astype(dtype) * factor)
    assert table.index.dtype.kind in "iu" and table.index.tolist() == sorted(expected.index)
    np.testing.assert_array_equal(table, expected.sort_index())


def test_boolean_or_masked_label_image_selects_one_object(image, label_image):
    expected = extract_default(image, label_image).loc[[7]]
    assert extract_default(image, label_image == 7).equals(expected.rename({7: 1}))
    assert extract_default(image, np.ma.masked_not_equal(label_image, 7)).equals(expected)


def test_masked_pixels_belong_to_no_object(image, label_image):
    is_masked = (label_image == 2) | (np.arange(80) % 9 == 0)
    masked_image = np.ma.array(np.where(is_masked, -9999, image.astype(int)), mask=is_masked)
    expected = extract_default(image, label_image * ~is_masked).reindex([2, 7, 40])
    pd.testing.assert_frame_equal(extract_default(masked_image, label_image), expected)


def test_nan_is_accepted_only_outside_objects(image, label_image):
    expected = extract_default(image / 255, label_image)
    with_nan = np.where(label_image, image / 255, np.nan)
    pd.testing.assert_frame_equal(extract_default(with_nan, label_image), expected)
    with_nan[-1, -1] = np.nan
    with pytest.raises(ValueError, match="label 40 has NaN .*masked_invalid"):
        extract_default(with_nan, label_image)


def test_no_objects_give_empty_table_with_columns(image, label_image):
    expected = extract_default(image, label_image).iloc[:0]
    pd.testing.assert_frame_equal(extract_default(image, 0 * label_image), expected)


@pytest.mark.parametrize(
    ("convert", "message"),
    [
        (lambda x: x.T, r"shape \(80, 64\)"),
        (lambda x: np.dstack([x] * 3), "colour-coded"),
        (lambda x: x / 4, "value 1.75"),
        (lambda x: np.where(x, x, np.nan), "value nan"),
        (lambda x: x * 1e30, "Pass integers"),
        (lambda x: "labels.png", r"shape \(\)"),
    ],
)
def test_invalid_label_image_is_rejected(image, label_image, convert, message):
    with pytest.raises(ValueError, match=f"label image .*{message}"):
        extract_default(image, convert(label_image))


def test_color_image_needs_per_channel(image, label_image):
    with pytest.raises(ValueError, match="^image has shape .*PerChannel"):
        extract_default(np.dstack([image] * 3), label_image)


@pytest.mark.parametrize(
    "descriptor",
    [
        tl.GaborBank(),
        np.mean,
        tl.Cooccurrence,
        MaskedUnsupported(),
        tl.PerChannel(tl.LinearAR()),
        make_union(tl.RunLength(), FunctionTransformer()),
    ],
)
def test_descriptor_without_mask_support_is_rejected(image, label_image, descriptor):
    with pytest.raises(ValueError, match="descriptor must take masks"):
        tl.extract_region_features(image, label_image, descriptor)


def test_memory_is_independent_of_label_values_and_bounding_boxes(textures):
    image, label_image = np.tile(textures["grass"], (2, 2)), np.zeros((1024, 1024), np.uint32)
    label_image[0, :100] = label_image[-1, -100:] = 4_000_000_000 + np.arange(100)
    extract_default(image, label_image)  # warm-up: JIT compilation also allocates
    tracemalloc.start()
    extract_default(image, label_image)
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < 2 * image.size  # one masked bounding box would take nearly that much


def make_disc_grid(radius, side=256):
    """Return a label image of discs of one radius, evenly spaced over a square."""
    count = min(side // (2 * radius + 1), 8)
    centers = (np.arange(count) * side + side // 2) // count
    label_image = np.zeros((side, side), int)
    for label, center in enumerate(product(centers, repeat=2), 1):
        label_image[disk(center, radius + 0.001)] = label
    return label_image


def measure_area_ratios(textures, descriptor):
    """Return the median over textures of each feature's mean on small discs / on large discs."""
    means = {}
    for label_image in map(make_disc_grid, (3, 6, 12, 50)):
        tables = [
            tl.extract_region_features(texture[:256, :256], label_image, descriptor)
            for texture in textures.values()
        ]
        means[np.count_nonzero(label_image == 1)] = pd.DataFrame(map(pd.DataFrame.mean, tables))
    reference = means.pop(7845)
    return pd.DataFrame({area: (mean / reference).median() for area, mean in means.items()})


def test_documented_area_dependence_matches_measurement(textures):
    features = (*MEAN_FEATURES, "asm", "entropy", "correlation", "variance")
    descriptor = FeatureUnion(
        [
            ("256 pairs", tl.Cooccurrence(features, average=True)),
            ("8 pairs", tl.Cooccurrence(features, levels=8, average=True)),
            ("256 runs", tl.RunLength()),
            ("256 normalized", tl.RunLength(normalized=True)),
            ("8 runs", tl.RunLength(levels=8)),
            ("lbp", tl.LocalBinaryPattern(rotation_invariant=True)),
        ]
    )
    ratios = measure_area_ratios(textures, descriptor)
    unbiased = ratios.filter(regex=f"lbp|{'|'.join(MEAN_FEATURES)}", axis=0)
    assert len(unbiased) == 18
    np.testing.assert_allclose(unbiased, 1, atol=0.06)

    docstring = tl.extract_region_features.__doc__
    header, *rows = map(str.split, re.findall(r"^ *\w+ +\w+(?: +[\d.]+){3}$", docstring, re.M))
    assert list(ratios) == list(map(int, header[2:])) and len(rows) == 15
    for name, levels, *documented in rows:
        measured = ratios.filter(regex=f"^{levels} .*__{name}$", axis=0).iloc[0]
        decimals = [len(text.partition(".")[2]) for text in documented]
        assert [f"{x:.{count}f}" for x, count in zip(measured, decimals)] == documented, name
