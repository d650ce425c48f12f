"""The ``groups`` and ``color`` parameters of ``sample_folder``."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import texture_lib as tl
from texture_lib.data.folds import assign_group_folds


def get_specimen_id(path):
    return path.name.split("_")[0]


@pytest.fixture
def specimen_directory(tmp_path):
    """Images whose class labels carry no signal, but each specimen's four images share a tint."""
    rng = np.random.default_rng(0)
    for specimen_id in range(12):
        tint = rng.uniform(40, 210, 3)
        for image_index in range(4):
            path = tmp_path / "ab"[specimen_id % 2] / f"{specimen_id}_{image_index}.png"
            path.parent.mkdir(exist_ok=True)
            Image.fromarray(np.uint8(rng.normal(tint, 4, (40, 40, 3)))).save(path)
    return tmp_path


def test_groups_prevent_specimen_leakage(specimen_directory):
    def extract_tint_features(image):
        return np.cos(np.arange(1, 9) * np.pi * image.mean())

    accuracies = []
    for groups in (None, get_specimen_id):
        sample = tl.sample_folder(specimen_directory, 32, groups=groups, color=True)
        comparison = tl.compare_descriptors(sample, {"tint": extract_tint_features})
        accuracies.append(comparison.accuracy()["accuracy"].item())
    assert accuracies[0] > 95 and accuracies[1] < 80 and sample.index["source"].nunique() == 12


@given(seed=st.integers(0, 999), group_count=st.integers(2, 12))
def test_assign_group_folds_keeps_each_group_and_source_in_one_fold(seed, group_count):
    rng, files = np.random.default_rng(seed), np.arange(72)
    group_ids = rng.permutation(files % group_count)
    index = pd.DataFrame({"file": files, "label": files % 3, "source": files})
    index.loc[72] = 72, 0, 0  # a near-duplicate of file 0, in a separate group
    result = assign_group_folds(
        index, lambda file: group_ids[file] if file < 72 else "singleton", rng
    )
    assert result.groupby(np.append(group_ids, group_ids[0]))["fold"].nunique().max() == 1
    assert result["fold"].nunique() == min(group_count, 4)
    assert result.groupby("label")["fold"].nunique().min() >= 2


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        (lambda path: path.parent.name, "All images of class a are in one group"),
        (lambda path: None, "groups returned None for a/"),
        (lambda path: path.name.split("_"), r"groups returned \["),
        (lambda path: re.match(r"\d+", path.name), "groups returned <re.Match .* match.group"),
        (lambda path: (path.parent.name, re.match(".", path.name)), "match.group"),
        (["x"], "groups must be a function"),
    ],
)
def test_sample_folder_rejects_invalid_groups(specimen_directory, groups, message):
    with pytest.raises(ValueError, match=message):
        tl.sample_folder(specimen_directory, 32, groups=groups)


def test_sample_folder_uses_same_positions_for_color_and_grey(image_directory):
    grey_sample, color_sample = (
        tl.sample_folder(image_directory, 32, 20, color=color) for color in (False, True)
    )
    assert grey_sample.index.equals(color_sample.index)
    assert np.array_equal(color_sample.patches, np.stack([grey_sample.patches] * 3, axis=-1))


def test_patch_set_read_keeps_color_and_masks_transparency(specimen_directory):
    sample, pixels = (
        tl.sample_folder(specimen_directory, 32, color=True),
        np.full((9, 9, 4), 255, np.uint8),
    )
    pixels[..., 0], pixels[:2, :, 3] = 10, 0
    Image.fromarray(pixels).save(specimen_directory / "new.png")
    assert np.array_equal(sample.read(specimen_directory / "new.png"), pixels[..., :3])
    masked = sample.read(specimen_directory / "new.png", masked=True)
    assert np.array_equal(masked.mask.all(axis=2), pixels[..., 3] == 0)
