"""Patch sampling and extraction."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..checks import check_integer
from .batches import convert_to_array
from .mask_sampler import MaskSampler
from .masks import find_holes, get_mask

Seed = int | np.random.Generator | None


def sample_corners(
    shape: tuple[int, ...], size: int, count: int, *, disjoint: bool = False, seed: Seed = None
) -> np.ndarray:
    """Sample random positions for square patches.

    Parameters
    ----------
    shape : tuple of int
        The image's height and width.
    size, count : int
        The side of a patch in pixels, and the number of patches.
    disjoint : bool
        Sample from a grid, so that no patches overlap.
    seed : int or numpy.random.Generator, optional
        Makes the sampling reproducible.

    Returns
    -------
    array of shape (count, 2)
        The row and column of each top-left corner.

    Examples
    --------
    >>> import texture_lib as tl
    >>> sorted(tl.sample_corners((64, 128), size=64, count=2, disjoint=True).tolist())
    [[0, 0], [0, 64]]
    """
    return _sample_corners(shape, None, size, count, disjoint, seed)


def _sample_corners(
    shape: tuple[int, ...],
    mask: np.ndarray | None,
    size: int,
    count: int,
    disjoint: bool,
    seed: Seed,
) -> np.ndarray:
    size, count = check_integer("size", size, 1), check_integer("count", count, 1)
    rng, sampler = np.random.default_rng(seed), MaskSampler(shape, mask)
    if mask is not None and sampler.find_corners(size).sum() < count:
        sampler = MaskSampler(shape, mask | find_holes(mask))
    if size > sampler.max_size:
        raise ValueError(
            f"A {size}x{size} patch does not fit in {'the mask of ' * (mask is not None)}"
            f"{shape[0]}x{shape[1]} pixels. Use a size of at most {sampler.max_size}."
        )
    if not disjoint:
        return sampler.sample_corners(size, count, rng)
    return sampler.sample_grid_corners(size, count, rng)


def cut_patches(image: np.ndarray, corners: Any, size: int) -> np.ndarray:
    """Extract square patches at given positions.

    Parameters
    ----------
    image : array of shape (h, w) or (h, w, channels)
        The patches of a masked array keep their masks.
    corners : array of shape (n, 2)
        The row and column of each top-left corner.
    size : int
        The side of a patch in pixels. A patch that crosses the image border raises ``ValueError``.

    Returns
    -------
    array of shape (n, size, size) or (n, size, size, channels)

    Examples
    --------
    >>> import numpy as np, texture_lib as tl
    >>> tl.cut_patches(np.arange(16).reshape(4, 4), [(1, 2)], size=2).tolist()
    [[[6, 7], [10, 11]]]
    """
    image, size, patches = convert_to_array(image), check_integer("size", size, 1), []
    height, width = image.shape[:2]
    for row, column in (map(operator.index, corner) for corner in corners):
        if not (0 <= row <= height - size and 0 <= column <= width - size):
            raise ValueError(
                f"A {size}x{size} patch at row {row}, column {column} does not lie inside "
                f"{height}x{width} pixels. Change corners, or reduce size."
            )
        patches.append(image[None, row : row + size, column : column + size])
    return concatenate_masked(patches)


def concatenate_masked(stacks: Sequence[np.ndarray]) -> np.ndarray:
    """Concatenate ``stacks`` and preserve any masks, which ``np.concatenate`` would discard."""
    has_masks = any(isinstance(stack, np.ma.MaskedArray) for stack in stacks)
    return np.ma.concatenate(stacks) if has_masks else np.concatenate(stacks)


def sample_patches(
    image: np.ndarray, size: int, count: int, *, disjoint: bool = False, seed: Seed = None
) -> np.ndarray:
    """Extract square patches at random positions.

    Parameters
    ----------
    image : array of shape (h, w) or (h, w, channels)
        The patches of a masked array lie inside its unmasked region. If scattered masked pixels
        leave fewer than ``count`` positions, patches may contain those, and keep their masks.
    size, count, disjoint, seed
        As for :func:`sample_corners`.

    Returns
    -------
    array of shape (count, size, size) or (count, size, size, channels)

    Examples
    --------
    >>> import texture_lib as tl
    >>> tl.sample_patches(tl.data.open_textures()["brick"], size=64, count=16, seed=0).shape
    (16, 64, 64)
    """
    image = convert_to_array(image)
    mask = get_mask(image) if np.ma.is_masked(image) else None
    corners = _sample_corners(image.shape, mask, size, count, disjoint, seed)
    return cut_patches(image, corners, size)
