"""Sampling of positions at which a square patch lies entirely inside an image and its mask."""

from bisect import bisect_left

import numpy as np
from scipy.ndimage import maximum_filter

_REJECTION_ROUNDS = 32


class MaskSampler:
    """Samples top-left corners uniformly. ``mask`` is true inside; ``None`` is the whole image."""

    def __init__(self, shape: tuple[int, ...], mask: np.ndarray | None = None) -> None:
        self._shape = np.array(shape[:2], np.int64)
        self._max_sizes = None if mask is None or mask.all() else _compute_max_sizes(mask)
        #: The side of the largest patch that fits.
        self.max_size = int(min(shape[:2]) if self._max_sizes is None else self._max_sizes.max())

    def find_corners(self, size: int) -> np.ndarray:
        """Return a boolean image that is true at the top-left corner of each patch that fits."""
        if self._max_sizes is not None:
            return self._max_sizes >= size
        rows, columns = (np.arange(side) + size <= side for side in self._shape)
        return rows[:, None] & columns

    def sample_corners(self, size: int, count: int, rng: np.random.Generator) -> np.ndarray:
        """Return ``count`` corners, drawn with replacement. ``size`` is at most ``max_size``."""
        extent = self._shape - size + 1
        corners = rng.integers(0, extent, (count, 2))
        if self._max_sizes is None:
            return corners
        # Rejection sampling avoids a pass over the image, unless valid corners are rare.
        for _ in range(_REJECTION_ROUNDS):
            if not (is_rejected := self._max_sizes[*corners.T] < size).any():
                return corners
            corners[is_rejected] = rng.integers(0, extent, (is_rejected.sum(), 2))
        return rng.choice(np.argwhere(self.find_corners(size)), count)

    def sample_distinct_corners(
        self, size: int, count: int, rng: np.random.Generator
    ) -> np.ndarray:
        """Return ``count`` corners drawn without replacement, or all if there are fewer."""
        if self._max_sizes is not None:
            corners = np.argwhere(self.find_corners(size))
            return corners[rng.choice(len(corners), min(count, len(corners)), replace=False)]
        extent = np.maximum(self._shape - size + 1, 0)
        flat_indices = rng.choice(extent.prod(), min(count, extent.prod()), replace=False)
        return np.column_stack(np.divmod(flat_indices, extent[1]))

    def sample_grid_corners(self, size: int, count: int, rng: np.random.Generator) -> np.ndarray:
        """Return the corners of ``count`` disjoint patches, from a grid with a random offset."""
        if self._max_sizes is None:
            grid_shape = self._shape // size
            _check_cell_count(int(grid_shape.prod()), size, count)
            cells = MaskSampler(tuple(grid_shape)).sample_distinct_corners(1, count, rng)
            return cells * size + rng.integers(0, self._shape % size + 1)
        corners = np.argwhere(self.find_corners(size))
        offsets = np.ravel_multi_index(tuple(corners.T), (size, size), mode="wrap")
        cell_counts = np.bincount(offsets)
        _check_cell_count(int(cell_counts.max()), size, count)
        offset = rng.choice(np.flatnonzero(cell_counts >= count))
        return rng.choice(corners[offsets == offset], count, replace=False)

    def get_covering_size(self, limit: int) -> int:
        """Return the largest size, up to ``limit``, whose patches cover half of the mask.

        The covered pixels are the morphological opening of the mask by a square.
        """
        limit = min(limit, self.max_size)
        if self._max_sizes is None:
            return limit
        area = np.count_nonzero(self._max_sizes)

        def is_too_large(size: int) -> bool:
            corners = self.find_corners(size)
            opening = maximum_filter(corners, size, mode="constant", origin=(size - 1) // 2)
            return bool(2 * np.count_nonzero(opening) < area)

        if not is_too_large(limit):
            return limit
        return bisect_left(range(1, limit), True, key=is_too_large)


def _check_cell_count(cell_count: int, size: int, count: int) -> None:
    if count > cell_count:
        raise ValueError(
            f"Only {cell_count} disjoint {size}x{size} patches fit, got count={count}. "
            "Reduce count or size."
        )


def _compute_max_sizes(mask: np.ndarray) -> np.ndarray:
    """Return the side of the largest all-true square at each top-left corner of ``mask``."""
    height, width = mask.shape
    sizes = np.zeros((height + 1, width + 1), np.min_scalar_type(min(height, width) + 1))
    columns = np.arange(width)
    for row in reversed(range(height)):
        next_false_column = np.minimum.accumulate(np.where(mask[row], width, columns)[::-1])[::-1]
        next_row_sizes = np.minimum(sizes[row + 1, :-1], sizes[row + 1, 1:])
        sizes[row, :-1] = np.minimum(next_false_column - columns, next_row_sizes + 1)
    return sizes[:-1, :-1]
