r"""The exponential filter (Sayadi et al., eq. 15, 16 and 19), for the window ``Y``:

.. math::

    E = Y + Y^2/2 + Y^3/6

    \hat y = E \cdot W, \qquad W \leftarrow W + \mu\,\xi\,E

**Implementation.** The Taylor series ``E`` does not depend on the weights, so it is vectorised
across windows, one per SIMD lane. Horner's scheme evaluates it with one matrix product per term
after the first, and the products use 3x3 register blocking.

**Buffer layout.** A *tile* holds a matrix for each of ``LANES`` horizontally consecutive windows,
interleaved: element ``(i, j)`` of window ``k`` is at ``(j * order + i) * LANES + k``. The LMS
update is sequential, so a tile is first de-interleaved to make each matrix contiguous.
"""

import numpy as np
from numpy import ndarray

from .compiler import inlined, kernel
from .lms import OrderTuple, adapt_weights, pad_to_lanes
from .simd import LANES, Vector, allocate_aligned, broadcast, load, store, transpose

_BlockRow = tuple[Vector, Vector, Vector]  # one row of a 3x3 register block


@inlined
def _get_offset(order: int, i: int, j: int) -> int:
    """Return the offset in a tile of the vector that holds element ``(i, j)`` of every window."""
    return (j * order + i) * LANES


@inlined
def _add_scaled_row(sums: _BlockRow, scale: Vector, row: _BlockRow) -> _BlockRow:
    return sums[0] + scale * row[0], sums[1] + scale * row[1], sums[2] + scale * row[2]


@kernel
def _apply_horner_step(
    order_tuple: OrderTuple, y: ndarray, e: ndarray, factor: float, out: ndarray
) -> None:
    """Set ``out = Y + factor * Y @ E`` for each window. ``y``, ``e`` and ``out`` are tiles."""
    order = len(order_tuple)
    for block_column in range(0, order, 3):
        for block_row in range(0, order, 3):
            # If order is not a multiple of 3, the last block overlaps the previous one.
            i, j = min(block_row, order - 3), min(block_column, order - 3)
            sums_0 = sums_1 = sums_2 = (broadcast(0.0), broadcast(0.0), broadcast(0.0))
            for k in range(order):
                e_row = (
                    load(e, _get_offset(order, k, j)),
                    load(e, _get_offset(order, k, j + 1)),
                    load(e, _get_offset(order, k, j + 2)),
                )
                sums_0 = _add_scaled_row(sums_0, load(y, _get_offset(order, i, k)), e_row)
                sums_1 = _add_scaled_row(sums_1, load(y, _get_offset(order, i + 1, k)), e_row)
                sums_2 = _add_scaled_row(sums_2, load(y, _get_offset(order, i + 2, k)), e_row)
            for m in range(3):
                for n in range(3):
                    offset = _get_offset(order, i + m, j + n)
                    store(
                        out,
                        offset,
                        load(y, offset) + broadcast(factor) * (sums_0, sums_1, sums_2)[m][n],
                    )


@kernel
def _load_tile(
    order_tuple: OrderTuple, image: ndarray, row: int, column: int, out: ndarray
) -> None:
    """Fill the tile ``out``. Lane ``k`` gets the window with top left ``(row, column + k)``."""
    order = len(order_tuple)
    for i in range(order):
        for j in range(order):
            store(
                out, _get_offset(order, i, j), load(image, (row + i) * image.shape[1] + column + j)
            )


@kernel
def _deinterleave_tile(tile: ndarray, out: ndarray) -> None:
    """Transpose ``tile``, viewed as ``(padded_size, LANES)``, into ``out``: one row per window."""
    padded_size = len(tile) // LANES
    for i in range(0, padded_size, LANES):
        transpose(tile, i * LANES, out, i, padded_size)


@kernel
def run_raster_scan(
    images: ndarray,
    order_tuple: OrderTuple,
    step_sizes: ndarray,
    normalized: bool,
    degree: int,
    elementwise: bool,
    keep_center: bool,
    update_with_window: bool,
    weights: ndarray,
    errors: ndarray,
) -> None:
    """Run the filter over each image, overwriting ``weights`` and ``errors`` as ``lms`` describes.

    ``step_sizes`` and each row of ``weights`` have ``order**2`` elements. The options are those of
    ``ExponentialAR``, and ``update_with_window`` is its ``update="window"``.
    """
    order, step_sizes = len(order_tuple), pad_to_lanes(step_sizes)
    # Buffer 0 is the tile of windows, and 1 and 2 are the alternating outputs of Horner's scheme.
    # 3 and 4 hold the de-interleaved series and windows.
    buffers = allocate_aligned(5 * len(step_sizes) * LANES).reshape(5, -1)
    y, regressors = buffers[0], buffers[3]
    directions = buffers[4] if update_with_window else regressors  # eq. 20 or eq. 19
    # The last tile of a row may extend past the right edge of the image.
    padded_image = np.zeros((images.shape[1], images.shape[2] + LANES))
    for image_index in range(len(images)):
        for row in range(images.shape[1]):
            for column in range(images.shape[2]):
                padded_image[row, column] = images[image_index, row, column]
        w = pad_to_lanes(weights[image_index])
        for row in range(errors.shape[1]):
            for tile_start in range(0, errors.shape[2], LANES):
                _load_tile(order_tuple, padded_image, row, tile_start, y)
                if not keep_center:
                    store(y, _get_offset(order, order // 2, order // 2), broadcast(0.0))
                series = y  # eq. 15 by Horner's scheme: Y + Y/2 (Y + Y/3 (...))
                for k in range(degree, 1, -1):
                    out = buffers[1 + k % 2]
                    if elementwise:
                        for i in range(len(y)):
                            out[i] = y[i] + y[i] * series[i] / k
                    else:
                        _apply_horner_step(order_tuple, y, series, 1 / k, out)
                    series = out
                _deinterleave_tile(series, regressors)
                if update_with_window:
                    _deinterleave_tile(y, directions)
                tile_errors = errors[image_index, row, tile_start : tile_start + LANES]
                adapt_weights(
                    w, step_sizes, regressors, directions, len(step_sizes), tile_errors, normalized
                )
        for i in range(order * order):
            weights[image_index, i] = w[i]
