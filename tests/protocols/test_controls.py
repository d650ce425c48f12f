"""The experimental controls: dithering, the negative-control mask, and disjoint windows."""

import numpy as np
import pandas as pd
import pytest

import texture_lib as tl
from book.tools import records
from texture_lib.protocols import Album, Record, albums, colonoscopy, frames, magoulas_brodatz
from texture_lib.protocols.jobs import DITHERING_MODES


@pytest.mark.parametrize("seed", range(5))
def test_dither_image_fills_histogram_gaps_and_is_reversible(seed):
    rng = np.random.default_rng(seed)
    used_levels = np.sort(rng.choice(256, 60, replace=False))
    image = rng.choice(used_levels, (200, 200)).astype(np.uint8)
    dithered = albums.dither_image(image, rng).astype(int)
    assert list(np.unique(dithered)) == list(range(used_levels[0], used_levels[-1] + 1))
    nearest_level_distance = abs(dithered[..., None] - used_levels).min(axis=-1)
    assert (abs(dithered - image) == nearest_level_distance).all()


def test_dither_image_preserves_image_without_gaps():
    image = np.random.default_rng(0).integers(30, 200, (100, 100), np.uint8)
    assert (albums.dither_image(image, np.random.default_rng(1)) == image).all()


def test_scans_setting_dithers_album():
    def count_levels(album, descriptors):
        return pd.DataFrame({"levels": [len(np.unique(album.images))]})

    image = np.tile(np.arange(0, 256, 4, np.uint8), (64, 1))
    album = Album(("a",), (image,), 64)
    record = Record("trial", count_levels, lambda: album, None, {"scans": DITHERING_MODES}, {})
    assert list(record.run()["levels"]) == [64, 253]


def test_brodatz_records_with_256_levels_have_dithered_control():
    def uses_256_levels(method):
        descriptors = method.values() if isinstance(method, dict) else [method]
        return any(
            getattr(x, "levels", 0) == 256 or type(x) is tl.WaveletCooccurrence for x in descriptors
        )

    affected_records = [
        record
        for record in sum(records.get_records_by_chapter().values(), [])
        if record.load_album is not albums.load_colonoscopy_frames
        and uses_256_levels(record.descriptors)
    ]
    without_control = [record for record in affected_records if "scans" not in record.grid]
    # That record is only a regression check on the features, and supports no conclusion.
    assert without_control == [magoulas_brodatz.FEATURE_STATISTICS]
    assert len(affected_records) > 10


@pytest.mark.parametrize("seed", range(3))
def test_control_frame_windows_do_not_overlap_true_mask(seed):
    frame = frames.make_bundled_frames(256)[0]
    control_frame = frames.make_control_frame(frame, np.random.default_rng(seed))
    assert control_frame.mask.sum() == frame.mask.sum()
    for corners in frames.find_window_corners(control_frame):
        assert len(corners)
        assert not tl.cut_patches(frame.mask, corners[::7], frames.WINDOW_SIZE).any()


def test_leakage_controls_score_control_mask_above_chance_only_with_overlap():
    rng, mask = np.random.default_rng(0), np.zeros((160, 160), bool)
    mask[:72, :72] = True
    noise = rng.integers(30, 200, (2, 160, 160, 3), np.uint8)
    noise_frames = [
        tl.data.Frame(image + 50 * mask[..., None].astype(np.uint8), mask, sequence)
        for sequence, image in enumerate(noise)
    ]

    def compute_moments(window):
        return [np.mean(np.cos(k * 40 * window)) for k in range(1, 13)] + [window.mean()]

    results = colonoscopy.run_leakage_controls(noise_frames, compute_moments, seed=0, rounds=15)
    accuracy = results.set_index(["mask", "windows"])["accuracy"]
    assert accuracy["real"].min() > 70
    assert accuracy["sham", "overlapping"] > 70 and accuracy["sham", "apart"] < 60
