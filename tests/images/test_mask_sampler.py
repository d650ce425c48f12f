import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import gaussian_filter, grey_opening
from scipy.stats import chisquare

from texture_lib.images.mask_sampler import MaskSampler


def make_mask(seed):
    noise = gaussian_filter(np.random.default_rng(seed).normal(size=(30, 41)), 3)
    return noise > np.quantile(noise, 0.3)


@given(seed=st.integers(0, 99), size=st.integers(1, 12))
def test_find_corners_matches_sliding_windows_inside_mask(seed, size):
    mask = make_mask(seed)
    expected = np.argwhere(sliding_window_view(mask, (size, size)).all(axis=(2, 3)))
    assert np.array_equal(np.argwhere(MaskSampler(mask.shape, mask).find_corners(size)), expected)


@given(seed=st.integers(0, 99))
def test_covering_size_is_the_largest_opening_that_keeps_half(seed):
    mask = make_mask(seed)
    areas = [grey_opening(mask, size, mode="constant").sum() for size in range(1, 31)]
    expected = np.count_nonzero(2 * np.array(areas) >= mask.sum())
    assert MaskSampler(mask.shape, mask).get_covering_size(64) == expected


def test_sampling_is_uniform_for_common_and_for_rare_corners():
    for side in (14, 300):
        mask = np.pad(np.ones((12, 12), bool), (0, side - 12))
        corners = MaskSampler(mask.shape, mask).sample_corners(10, 900, np.random.default_rng(0))
        counts = np.bincount(np.ravel_multi_index(corners.T, (3, 3)))
        assert len(counts) == 9 and chisquare(counts).pvalue > 0.01


def test_max_size_above_255_does_not_overflow():
    assert (
        MaskSampler((300, 301), np.pad(np.ones((300, 300), bool), [(0, 0), (0, 1)])).max_size == 300
    )
