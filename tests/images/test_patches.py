import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import texture_lib as tl

INDEX_IMAGE = np.arange(90 * 101).reshape(90, 101)


@given(size=st.integers(1, 45), seed=st.integers(0, 99))
def test_disjoint_patches_and_spatial_split_do_not_overlap(size, seed):
    patches = tl.sample_patches(INDEX_IMAGE, size, 4, disjoint=True, seed=seed)
    assert len(np.unique(patches)) == 4 * size**2
    split = tl.split_patches([INDEX_IMAGE], size, 9, 7, seed=seed)
    assert not np.isin(split.train, split.test).any()
    assert np.array_equal(split.test, tl.split_patches([INDEX_IMAGE], size, 9, 7, seed=seed).test)


def test_sample_corners_covers_every_position():
    assert len(np.unique(tl.sample_corners((6, 7), 4, 500, seed=0), axis=0)) == 12


def test_sampling_rejects_excessive_count_or_size():
    with pytest.raises(ValueError, match="Only 16 disjoint"):
        tl.sample_corners((256, 256), 64, 17, disjoint=True)
    with pytest.raises(ValueError, match="at most 90"):
        tl.sample_patches(INDEX_IMAGE, 91, 1)


@pytest.mark.parametrize("corner", [(60, 60), (33, 0), (0, 33), (-1, 0), (0, -40), (64, 64)])
def test_cut_patches_rejects_out_of_bounds_corner(corner):
    image = INDEX_IMAGE[:64, :64]
    assert np.array_equal(tl.cut_patches(image, [(32, 32)], 32)[0], image[32:, 32:])
    with pytest.raises(ValueError, match="32x32 patch .* inside 64x64"):
        tl.cut_patches(image, [corner], 32)


def test_patches_and_noise_preserve_masks():
    image = np.ma.array(INDEX_IMAGE, mask=INDEX_IMAGE % 7 == 0)
    split = tl.split_patches([image, image], 9, 3, 3, seed=0)
    stacks = tl.sample_patches(image, 9, 4, seed=0), split.pooled()[0], split.only([1]).test
    for stack in stacks:
        assert np.array_equal(stack.mask, stack.data % 7 == 0)
    noisy = tl.add_noise(image, 0, clip=False, seed=0)
    assert np.array_equal(noisy.mask, image.mask)


@pytest.mark.parametrize("disjoint", [False, True])
def test_patches_lie_inside_the_mask(disjoint):
    rows, columns = np.indices(INDEX_IMAGE.shape)
    image = np.ma.array(INDEX_IMAGE, mask=np.hypot(rows - 50, columns - 40) > 33)
    patches = tl.sample_patches(image, 14, 9, disjoint=disjoint, seed=0)
    assert not patches.mask.any() and (not disjoint or len(np.unique(patches)) == 9 * 14**2)
    with pytest.raises(ValueError, match="the mask of .* at most 47"):
        tl.sample_patches(image, 48, 1, disjoint=disjoint)
