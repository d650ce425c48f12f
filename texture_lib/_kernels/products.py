"""A register-blocked matrix multiplication micro-kernel, for the lattice's small matrices.

It replaces BLAS, whose threads would compete with the threads that process a batch of images.
"""

from numpy import ndarray

from .compiler import kernel
from .simd import LANES, Vector, broadcast, load, store

#: The shape of the register block: the part of the product that is accumulated in registers.
BLOCK_HEIGHT, BLOCK_WIDTH = 3, 3 * LANES
_BlockRow = tuple[Vector, Vector, Vector]


def round_up_to_block(size: int) -> int:
    """Round ``size`` up to a multiple of ``BLOCK_WIDTH``, and hence of ``BLOCK_HEIGHT``."""
    return -(-size // BLOCK_WIDTH) * BLOCK_WIDTH


@kernel
def _load_row(matrix: ndarray, row: int, column: int) -> _BlockRow:
    offset = row * (matrix.strides[0] // 8) + column
    return load(matrix, offset), load(matrix, offset + LANES), load(matrix, offset + 2 * LANES)


@kernel
def _store_row(matrix: ndarray, row: int, column: int, values: _BlockRow) -> None:
    offset = row * (matrix.strides[0] // 8) + column
    store(matrix, offset, values[0])
    store(matrix, offset + LANES, values[1])
    store(matrix, offset + 2 * LANES, values[2])


@kernel
def _add_scaled_row(sums: _BlockRow, factor: float, row: _BlockRow) -> _BlockRow:
    scale = broadcast(factor)
    return sums[0] + scale * row[0], sums[1] + scale * row[1], sums[2] + scale * row[2]


@kernel
def add_product(out: ndarray, sign: float, a: ndarray, b: ndarray) -> None:
    """Add ``sign * a[:, :BLOCK_HEIGHT].T @ b[: len(a)]`` to ``out[:BLOCK_HEIGHT]``, in place.

    ``out`` and ``b`` are float64 with contiguous rows. The first ``round_up_to_block(width)``
    columns of both are accessed, for ``width = out.shape[1]``, so they must be allocated.
    """
    for column in range(0, out.shape[1], BLOCK_WIDTH):
        sums_0 = sums_1 = sums_2 = broadcast(0.0), broadcast(0.0), broadcast(0.0)
        for k in range(len(a)):
            b_row = _load_row(b, k, column)
            sums_0 = _add_scaled_row(sums_0, a[k, 0], b_row)
            sums_1 = _add_scaled_row(sums_1, a[k, 1], b_row)
            sums_2 = _add_scaled_row(sums_2, a[k, 2], b_row)
        _store_row(out, 0, column, _add_scaled_row(_load_row(out, 0, column), sign, sums_0))
        _store_row(out, 1, column, _add_scaled_row(_load_row(out, 1, column), sign, sums_1))
        _store_row(out, 2, column, _add_scaled_row(_load_row(out, 2, column), sign, sums_2))
