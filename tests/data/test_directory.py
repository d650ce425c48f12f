"""Sampling an image directory, and comparing descriptors on it."""

import re
import shutil

import numpy as np
import pytest
from PIL import Image

import texture_lib as tl
from tests.samples import cut_tiles, make_two_class_files, save_images


def test_sample_folder_folds_share_no_image_or_pixel(image_directory):
    sample = tl.sample_folder(image_directory, 32, 20)
    for patch, row in zip(sample.patches, sample.index.itertuples()):
        image = tl.read_image(image_directory / row.file)
        crop = image[row.row : row.row + 32, row.column : row.column + 32]
        np.testing.assert_allclose(patch, crop / np.iinfo(image.dtype).max)
    pairs = sample.index.merge(sample.index, on="file").query("fold_x != fold_y")
    assert set(pairs["file"]) == {"$grass$/only.bmp"}
    assert (
        np.maximum(abs(pairs.row_x - pairs.row_y), abs(pairs.column_x - pairs.column_y)).min() >= 32
    )
    assert sample.index["file"].nunique() == 3


@pytest.mark.parametrize(
    ("pixels", "message"),
    [
        (np.zeros((10, 90), np.uint8), "bad.tif .* is too small"),
        (np.zeros((40, 40), np.uint8), "bad.tif is its class's only image"),
        (np.full((90, 90), np.nan, np.float32), "bad.tif has NaN"),
        (np.full((90, 90), -5, np.int32), "bad.tif .*value_range"),
    ],
)
def test_sample_folder_error_names_invalid_file(image_directory, pixels, message):
    (image_directory / "third").mkdir()
    with pytest.raises(ValueError, match="third contains no images"):
        tl.sample_folder(image_directory, 32)
    Image.fromarray(pixels).save(image_directory / "third/bad.tif")
    with pytest.raises(ValueError, match=message):
        tl.sample_folder(image_directory, 32)


def test_sample_folder_rejects_identical_images_in_two_classes(image_directory):
    shutil.copy(image_directory / "$grass$/only.bmp", image_directory / "=grès")
    with pytest.raises(ValueError, match="identical images"):
        tl.sample_folder(image_directory)


def test_sample_folder_skips_duplicates_and_groups_near_duplicates(textures, tmp_path):
    files = make_two_class_files(textures)
    image = files["grass/0.tif"]
    near_duplicates = {
        "grass/0.jpg": image,
        "grass/half.png": np.array(Image.fromarray(image).resize((80, 80))),
        "grass/mirrored.png": image[::-1].T,
        "grass/noisy.png": tl.add_noise(image, 15, seed=0),
    }
    skipped_files = dict.fromkeys(["grass/copy.png", "loose.png"], image)
    (save_images(tmp_path, files | near_duplicates | skipped_files) / "grass/notes.txt").touch()
    sample = tl.sample_folder(tmp_path, 32)
    assert set(sample.index["file"]) == {*files, *near_duplicates}
    assert set(sample.skipped) == {*skipped_files, "grass/notes.txt"}
    assert sample.skipped["grass/copy.png"] == "a copy of 0.tif"
    duplicate_rows = sample.index[sample.index["file"].isin([*near_duplicates, "grass/0.tif"])]
    assert duplicate_rows["fold"].nunique() == 1 and sample.index["source"].nunique() == 6


@pytest.mark.parametrize("shape", [(128, 128), (60, 128)])
def test_sample_folder_splits_class_of_rotated_copies_by_region(shape, textures, tmp_path):
    """Each pixel's value encodes its flat index, so a pixel shared by two folds is detectable."""
    flat_indices = np.arange(np.prod(shape)).reshape(shape)
    image = (textures["grass"][: shape[0], : shape[1]] + flat_indices / flat_indices.size) / 256
    reflections = enumerate([image, image.T])
    files = {
        f"grass/{i}{k}.tif": np.rot90(pixels, k) for i, pixels in reflections for k in range(4)
    }
    files["gravel/only.tif"] = textures["gravel"] / 255
    sample = tl.sample_folder(save_images(tmp_path, files), 32)
    grass_index = sample.index.query("label == 'grass'")
    fold_values = [np.unique(sample.patches[rows.index]) for _, rows in grass_index.groupby("fold")]
    assert grass_index["file"].nunique() == 8 and len(fold_values) > 1
    assert len(np.unique(np.hstack(fold_values))) == sum(map(len, fold_values))


def test_sample_folder_keeps_all_images_of_periodic_pattern(textures, tmp_path):
    """The images are near-duplicates: one microplate's grid of wells, over faint textures."""
    rows, columns = np.indices((128, 128)) % 16 - 8
    wells = 140 * (np.hypot(rows, columns) < 6)
    files = {
        f"plate/{i}.tif": (wells + tile / 20).astype(np.uint8)
        for i, tile in enumerate(cut_tiles(textures["grass"]))
    }
    save_images(tmp_path, files | make_two_class_files(textures))
    sample = tl.sample_folder(tmp_path)
    assert set(files) < set(sample.index["file"]) and sample.skipped == {}
    confusion = tl.compare_descriptors(sample, {"runs": tl.RunLength()}).confusion("runs")
    assert confusion["plate"]["plate"] > 50
    with pytest.raises(ValueError, match="plate are in one fold"):
        tl.compare_descriptors(tl.sample_folder(tmp_path, 128))


def test_sample_folder_does_not_group_by_shared_vignetting(textures, tmp_path):
    vignette = np.outer(*[np.pad(np.hanning(104), 12)] * 2)
    files = {
        f"{name}/{i}.png": (vignette * (150 + tile / 3)).astype(np.uint8)
        for name in textures
        for i, tile in enumerate(cut_tiles(textures[name])[:6])
    }
    sample = tl.sample_folder(save_images(tmp_path, files), 32)
    assert sample.index["source"].nunique() == len(files)


def test_sample_folder_avoids_transparent_pixels(textures, tmp_path):
    is_opaque = np.hypot(*np.mgrid[-64:64, -64:64]) < 50
    files = make_two_class_files(
        textures, lambda tile: np.dstack([tile.clip(1), ~np.zeros_like(tile)])
    )
    files = {name[:-3] + "png": pixels * is_opaque[..., None] for name, pixels in files.items()}
    files = dict(list(files.items())[2:])  # one class now has a single image
    sample = tl.sample_folder(save_images(tmp_path, files), 16, 2000)
    assert len(sample.patches) > 3000 and sample.patches.min() > 0


def test_patch_set_read_uses_intensity_range_of_patches(textures, tmp_path):
    files = make_two_class_files(textures, lambda tile: tile.astype(np.uint16) * 16)
    sample = tl.sample_folder(save_images(tmp_path / "train", files), 32)
    dark_image = files["grass/0.tif"] // 8
    save_images(
        tmp_path,
        {"dark.tif": dark_image, "uint8.png": textures["grass"], "bright.tif": dark_image * 100},
    )
    np.testing.assert_allclose(sample.read(tmp_path / "dark.tif"), dark_image / 4095)
    with pytest.raises(ValueError, match="uint8.png is uint8 among uint16"):
        sample.read(tmp_path / "uint8.png")
    with pytest.raises(ValueError, match="bright.tif .*does not match the fitted intensity range"):
        sample.read(tmp_path / "bright.tif")

    explicit_sample = tl.sample_folder(tmp_path / "train", 32, value_range=(0, 4095))
    save_images(
        tmp_path, {"float.tif": dark_image.astype(np.float32), "unit.tif": dark_image / 4095}
    )
    np.testing.assert_allclose(explicit_sample.read(tmp_path / "unit.tif"), dark_image / 4095)
    np.testing.assert_allclose(
        explicit_sample.read(tmp_path / "uint8.png"), textures["grass"] / 255
    )
    np.testing.assert_allclose(explicit_sample.read(tmp_path / "float.tif"), dark_image / 4095)


def test_sample_folder_rejects_two_bit_depths_in_one_dtype(textures, tmp_path):
    files = make_two_class_files(textures, lambda tile: tile.astype(np.uint16) * 16)
    files["gravel/1.tif"] *= 16
    with pytest.raises(ValueError, match=r"1.tif has maximum .*1/16 .*\(0, 65535\)"):
        tl.sample_folder(save_images(tmp_path, files), 32)


def test_value_range_skips_uint8_and_unit_floats_in_mixed_dtypes(textures, tmp_path):
    files = make_two_class_files(textures)
    expected = tl.sample_folder(save_images(tmp_path, files), 32).patches / 255
    files["grass/1.tif"] = files["grass/1.tif"].astype(np.int16) * 4 - 1000
    files["grass/2.tif"] = files["grass/2.tif"] / 255
    sample = tl.sample_folder(save_images(tmp_path, files), 32, value_range=(-1000, 20))
    np.testing.assert_allclose(sample.patches, expected)


def test_sample_folder_returns_balanced_distinct_patches(textures, tmp_path):
    save_images(tmp_path, make_two_class_files(textures, count=7))
    assert list(tl.sample_folder(tmp_path, 32, 8).index["label"].value_counts()) == [8, 8]
    assert len(tl.sample_folder(tmp_path, 128, 60).patches) == 14


def test_sample_folder_requires_value_range_for_dark_mixed_dtypes(textures, tmp_path):
    files = make_two_class_files(textures, lambda tile: tile // 4)
    uint8_sample = tl.sample_folder(save_images(tmp_path, files), 32)
    save_images(tmp_path, {"grass/1.tif": files["grass/1.tif"] * np.uint16(257)})
    with pytest.raises(ValueError, match="1.tif is uint16"):
        uint8_sample.read(tmp_path / "grass/1.tif")
    with pytest.raises(ValueError, match=r"1.tif is uint16 .*value_range=\(0, 65535\)"):
        tl.sample_folder(tmp_path, 32)
    sample = tl.sample_folder(tmp_path, 32, value_range=(0, 65535))
    np.testing.assert_allclose(sample.patches, uint8_sample.patches / 255)


@pytest.mark.parametrize("sparse_spot_count", [0, 2, 10])
def test_sample_folder_accepts_sparse_image_among_dense_images(sparse_spot_count, tmp_path):
    rng = np.random.default_rng(0)

    def make_image(spot_count):
        pixels = rng.poisson(100, (256, 256)).astype(np.uint16)
        for row, column in rng.integers(0, 254, (spot_count, 2)):
            pixels[row : row + 2, column : column + 2] = 3500
        return pixels

    files = {f"{label}/{i}.tif": make_image(200) for label in "ab" for i in range(3)}
    sample = tl.sample_folder(
        save_images(tmp_path, files | {"a/sparse.tif": make_image(sparse_spot_count)})
    )
    assert sample.index["file"].nunique() == 7 and sample.patches.max() == 3500 / 4095


def test_sample_folder_does_not_clip_small_bright_object(textures, tmp_path):
    files = {
        f"{name}.tif": np.tile(textures[name], (2, 2)) * np.uint16(4)
        for name in ("grass", "gravel")
    }
    files["grass.tif"][:20, :20] = 4000
    assert (
        tl.sample_folder(save_images(tmp_path, files)).read(tmp_path / "grass.tif").max()
        == 4000 / 4095
    )


@pytest.mark.parametrize("outlier_value", [1030, 65535])
def test_sample_folder_tolerates_same_outliers_as_descriptors(outlier_value, textures, tmp_path):
    files = {f"{name}.tif": textures[name] * np.uint16(4) for name in ("grass", "gravel")}
    files["grass.tif"][7, :100] = outlier_value
    sample = tl.sample_folder(save_images(tmp_path, files))
    np.testing.assert_allclose(sample.read(tmp_path / "gravel.tif"), files["gravel.tif"] / 1023)


def make_nested_files(textures, directories, subdirectories):
    tiles = iter(cut_tiles(textures["grass"]))
    return {
        f"{directory}/{subdirectory}/0.png": next(tiles)
        for directory in directories
        for subdirectory in subdirectories
    }


@pytest.mark.parametrize(
    "split_names",
    [
        ("train", "test"),
        ("Training", "Validation"),
        ("seg_train", "new"),
        ("fold1", "fold2"),
        ("trainImages", "testImages"),
        ("images", "masks"),
    ],
)
def test_sample_folder_rejects_split_directories(split_names, textures, tmp_path):
    save_images(tmp_path, make_nested_files(textures, split_names, ("oak", "ash")))
    with pytest.raises(ValueError, match="data set splits"):
        tl.sample_folder(tmp_path)
    assert set(tl.sample_folder(tmp_path / split_names[0]).index["label"]) == {"oak", "ash"}


@pytest.mark.parametrize(
    ("classes", "subdirectories"),
    [
        (("oak", "ash"), ("train", "test")),
        (("valve", "sunset"), ("day1", "day2")),
        (("control", "test"), "."),
        (("good_part", "with_mask"), ("cam1",)),
        (("split", "fold"), "."),
    ],
)
def test_sample_folder_accepts_classes_with_same_subdirectory_names(
    classes, subdirectories, textures, tmp_path
):
    sample = tl.sample_folder(
        save_images(tmp_path, make_nested_files(textures, classes, subdirectories))
    )
    assert set(sample.index["label"]) == set(classes)


def test_sample_folder_detects_extensionless_images_by_content(textures, tmp_path):
    save_images(tmp_path, make_two_class_files(textures))
    (tmp_path / "grass/0.tif").rename(tmp_path / "grass/1.2.840")
    (tmp_path / "grass/1.tif").rename(tmp_path / "grass/1.btf")
    (tmp_path / "grass/README").write_text("no image")
    sample = tl.sample_folder(tmp_path)
    assert sample.index["file"].nunique() == 6 and list(sample.skipped) == ["grass/README"]


def test_paths_expand_tilde_and_are_absolute_in_errors(textures, tmp_path, monkeypatch):
    files = make_two_class_files(textures)
    monkeypatch.setenv("HOME", str(save_images(tmp_path, files)))
    assert np.array_equal(tl.sample_folder("~").read("~/grass/0.tif"), files["grass/0.tif"])
    monkeypatch.chdir(tmp_path / "grass")
    monkeypatch.setenv("TEXTURE_LIB_DATA", "../missing")
    for load in (tl.sample_folder, tl.read_image, lambda _: tl.data.brodatz()):
        with pytest.raises(OSError, match=re.escape(str(tmp_path / "missing"))):
            load("../missing")


def test_sample_folder_follows_symlinks_except_cycles(textures, tmp_path):
    root = save_images(tmp_path / "data", make_two_class_files(textures))
    save_images(tmp_path / "external", {"more.png": textures["grass"][300:, 300:]})
    (root / "grass/linked").symlink_to(tmp_path / "external")
    (root / "grass/parent").symlink_to(root)
    (tmp_path / "external/self").symlink_to(tmp_path / "external")
    sample = tl.sample_folder(root)
    assert set(sample.index["file"]) == {*make_two_class_files(textures), "grass/linked/more.png"}


@pytest.mark.parametrize(
    "name",
    [
        "masks/a.jpg",
        "mask/a.jpg",
        "GroundTruth/a.png",
        "m/0.png",
        "grass/0_b.png",
        "grass/mask_x.png",
        "grass/masks/x.png",
    ],
)
def test_sample_folder_rejects_mask_files(name, textures, tmp_path):
    mask = (cut_tiles(textures["grass"])[0] > 128) * np.uint8(255)
    with pytest.raises(ValueError, match="looks like (a directory of masks|the mask of)"):
        tl.sample_folder(save_images(tmp_path, make_two_class_files(textures) | {name: mask}), 32)


def test_sample_folder_accepts_binary_textures(textures, tmp_path):
    save_images(tmp_path, make_two_class_files(textures, lambda tile: (tile > 128) * np.uint8(255)))
    save_images(
        tmp_path, {"grey/5.png": textures["brick"], "grass/15.png": 255 * np.eye(99, dtype="u1")}
    )
    assert tl.sample_folder(tmp_path).index["file"].nunique() == 8


def get_name_prefix(path):
    return path.name.split("_")[0]


def test_labels_from_names_give_same_sample_as_subdirectories(textures, tmp_path):
    files = make_two_class_files(textures)
    flat_files = {name.replace("/", "_"): pixels for name, pixels in files.items()}
    expected = tl.sample_folder(save_images(tmp_path / "nested", files), 32)
    (save_images(tmp_path / "flat", flat_files) / "notes.txt").touch()
    sample = tl.sample_folder(tmp_path / "flat", 32, labels=get_name_prefix)
    assert np.array_equal(sample.patches, expected.patches)
    assert sample.index.drop(columns="file").equals(expected.index.drop(columns="file"))
    assert list(sample.skipped) == ["notes.txt"]


def test_labels_apply_at_any_depth_and_combine_with_groups(textures, tmp_path):
    names = ["1_a.png", "2_a.png", "test/1_b.png", "train/deep/2_b.png"]
    save_images(tmp_path, dict(zip(names, cut_tiles(textures["grass"]))))
    sample = tl.sample_folder(
        tmp_path, 32, labels=lambda path: int(path.name[0]), groups=lambda path: path.stem[-1]
    )
    files = sample.index.drop_duplicates("file").set_index("file").loc[names]
    assert list(files["label"]) == ["1", "2", "1", "2"] and list(files["source"]) == [0, 0, 1, 1]
    save_images(tmp_path, {"masks/1_a.png": textures["gravel"] > 100})
    with pytest.raises(ValueError, match="directory of masks"):
        tl.sample_folder(tmp_path, 32, labels=get_name_prefix)


@pytest.mark.parametrize(
    ("labels", "error_type", "message"),
    [
        (lambda path: None, ValueError, "labels returned None for .*0.tif"),
        (lambda path: np.nan, ValueError, "labels returned nan"),
        (lambda path: "", ValueError, "labels returned ''"),
        (lambda path: re.match(".", path.name), ValueError, "re.Match .* match.group"),
        (lambda path: path.suffix, ValueError, r"got 1. labels returned \['.tif'\] for its 6"),
        (lambda path: path.name.split("_")[1], IndexError, "labels raised .*grass/0.tif"),
        (["grass"], ValueError, "labels must be a function"),
    ],
)
def test_sample_folder_rejects_invalid_labels(textures, tmp_path, labels, error_type, message):
    with pytest.raises(error_type, match=message):
        tl.sample_folder(save_images(tmp_path, make_two_class_files(textures)), labels=labels)
