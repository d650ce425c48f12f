import numpy as np
import pytest

import texture_lib as tl


def test_split_patches_rejects_mixed_dtypes(textures):
    with pytest.raises(ValueError, match="Image 1 is uint16"):
        tl.split_patches([textures["grass"], textures["grass"] * np.uint16(257)], 32, 1, 1)


def test_split_selects_classes_and_columns():
    features, labels = np.arange(12).reshape(4, 3), np.array([0, 1, 2, 1])
    split = tl.Split(features, labels, -features[:2], labels[:2]).only([1]).columns([2, 0])
    assert split.pooled()[0].tolist() == [[5, 3], [11, 9], [-5, -3]]
    assert split.pooled()[1].tolist() == [1, 1, 1]


def test_split_patches_accepts_dict_and_columns_rejects_patches(textures):
    split = tl.split_patches(textures, 8, 1, 1, seed=0)
    assert (split.test == tl.split_patches(textures.values(), 8, 1, 1, seed=0).test).all()
    with pytest.raises(ValueError, match="Call describe first"):
        split.columns([0])
