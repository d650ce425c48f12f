"""Labelled video frames: sampling windows from them, and synthetic frames of bundled textures."""

from collections.abc import Iterable, Sequence

import numpy as np

from .. import Split, cut_patches
from ..data import Frame, open_textures
from ..images.intensity import compute_luma
from ..images.mask_sampler import MaskSampler

WINDOW_SIZE = 32
_MIN_CORNER_COUNT = 150  # of each class, for a frame to be used
_BORDER_THRESHOLD = 20  # pixels outside an endoscope's field of view are at most this bright


def find_window_corners(frame: Frame) -> list[np.ndarray]:
    """Return the corners of the windows wholly outside the mask, and of those wholly inside it."""
    is_in_view = frame.image.max(axis=2) > _BORDER_THRESHOLD
    class_masks = is_in_view & ~frame.mask, is_in_view & frame.mask
    return [np.argwhere(MaskSampler(x.shape, x).find_corners(WINDOW_SIZE)) for x in class_masks]


def filter_usable_frames(frames: Iterable[Frame]) -> tuple[Frame, ...]:
    return tuple(x for x in frames if min(map(len, find_window_corners(x))) >= _MIN_CORNER_COUNT)


def make_control_frame(frame: Frame, rng: np.random.Generator) -> Frame:
    """Return a negative control: the frame with its mask translated onto the background.

    The true region is set to black, so that no window overlaps it.
    """
    image, coordinates = frame.image * ~frame.mask[..., None], np.argwhere(frame.mask)
    min_shift, max_shift = -coordinates.min(axis=0), frame.mask.shape - coordinates.max(axis=0)
    masks = [np.roll(frame.mask, x, (0, 1)) for x in rng.integers(min_shift, max_shift, (20, 2))]
    is_in_view = image.max(axis=2) > _BORDER_THRESHOLD
    return Frame(image, max(masks, key=lambda mask: np.sum(mask & is_in_view)), frame.sequence)


def sample_labeled_windows(
    frames: Iterable[Frame], count: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Return ``count`` colour windows per class and frame, and labels: 1 inside the mask."""
    stacks = [
        cut_patches(frame.image, rng.choice(corners, count, replace=False), WINDOW_SIZE)
        for frame in frames
        for corners in find_window_corners(frame)
    ]
    return np.concatenate(stacks), (np.arange(len(stacks)) % 2).repeat(count)


def convert_split_to_grey(split: Split) -> Split:
    return split._replace(train=compute_luma(split.train), test=compute_luma(split.test))


def make_synthetic_frames(
    background: np.ndarray, foreground: np.ndarray, side: int
) -> tuple[Frame, ...]:
    """Return disjoint tiles of one RGB image, each with a disc of another, as a sequence each."""
    rows, columns = np.ogrid[:side, :side]
    mask = np.hypot(rows - 0.65 * side, columns - 0.65 * side) < 0.33 * side
    grid_shape = np.minimum(background.shape[:2], foreground.shape[:2]) // side
    corners = side * np.array(list(np.ndindex(*grid_shape)))
    images = (np.maximum(x, _BORDER_THRESHOLD + 1) for x in (background, foreground))  # all in view
    tiles = zip(*(cut_patches(image, corners, side) for image in images))
    return filter_usable_frames(
        Frame(np.where(mask[..., None], foreground_tile, background_tile), mask, index)
        for index, (background_tile, foreground_tile) in enumerate(tiles)
    )


def make_bundled_frames(side: int = 128) -> tuple[Frame, ...]:
    """Return frames of grass with a disc of gravel. They are not medical images."""
    textures = open_textures()
    grass, gravel = (np.dstack([textures[name]] * 3) for name in ("grass", "gravel"))
    return make_synthetic_frames(grass, gravel, side)


def split_sequences(
    frames: Sequence[Frame], rng: np.random.Generator
) -> tuple[list[Frame], list[Frame]]:
    """Return training and test frames, grouped by sequence, with two thirds for training."""
    sequences = rng.permutation(sorted({frame.sequence for frame in frames}))
    train_sequences = set(sequences[: 2 * len(sequences) // 3])
    return (
        [frame for frame in frames if frame.sequence in train_sequences],
        [frame for frame in frames if frame.sequence not in train_sequences],
    )
