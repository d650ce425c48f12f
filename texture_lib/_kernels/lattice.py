r"""Reflection coefficients from third-order cumulants of the standardised image ``y``:

.. math::

    C_{u,vs} = \sum_t y(t-u)\,z_s(t-v)

    Q = (C C^\top)^{-1}, \qquad k_c = Q_{oc} / \sqrt{Q_{oo} Q_{cc}}

The instrumental variable ``z`` is ``y(t) y(t - s)`` minus its mean, for the shifts ``s`` = (0,0),
(0,1) and (1,0). The offset ``v`` covers the whole support except its origin ``o``, and ``u`` covers
the rectangle from ``o`` to the corner ``c``.

**Implementation.** Cumulants with the same lag ``u - v`` sum the same products over boxes that
differ by one row or column, so they are computed as sliding-window sums. For supports of one width,
the Gram matrices :math:`C C^\top` are leading principal submatrices of the tallest support's, so
one Cholesky factorisation serves them all. Most of the work is in small matrix products, which
``products`` computes three rows at a time.

**Buffer layout.** An offset ``(i, j)`` in the support has the flat index ``i * order + j``. The
cumulants are indexed ``[v, s, u]``, with the last axis padded to whole register blocks.
"""

from collections.abc import Iterator

import numpy as np
from numpy import ndarray
from numpy.lib.stride_tricks import sliding_window_view

from .compiler import kernel, uintp
from .products import BLOCK_HEIGHT, BLOCK_WIDTH, add_product, round_up_to_block
from .simd import LANES, allocate_aligned, broadcast, copy_masked, load, store

_SHIFTS = ((0, 0), (0, 1), (1, 0))  # add_product requires len(_SHIFTS) == BLOCK_HEIGHT
_EQUATIONS_PER_CHUNK = 40  # cache blocking: this many rows of C.T fit in the L1 cache


def iterate_gram_matrices(images: ndarray, order: int) -> Iterator[ndarray]:
    """Yield the Gram matrix ``C @ C.T``, of side ``order**2``, for each of ``images (n, h, w)``.

    The same array is yielded each time, and the next iteration overwrites it.
    """
    support_size, lag_count = order * order, round_up_to_block(2 * order - 1)
    height, width = images.shape[1] - 1, images.shape[2] - 1
    y, z = np.zeros((height, width + lag_count - 1)), np.empty((height, width, len(_SHIFTS)))
    lagged_y = sliding_window_view(y, lag_count, axis=1)  # last axis: column lag + order - 1
    cumulants = allocate_aligned(support_size * len(_SHIFTS) * round_up_to_block(support_size))
    cumulants = cumulants.reshape(support_size, len(_SHIFTS), -1)
    # A view of C.T. It omits v = (0, 0), which contains the innovation and so is no instrument.
    equations = cumulants[1:].reshape(-1, cumulants.shape[2])
    gram = np.empty((support_size, support_size))
    for image in images:
        _build_instruments(image, order, y, z)
        _compute_cumulants(lagged_y, z, order, cumulants)
        _compute_gram_matrix(equations, gram)
        yield gram


@kernel
def _build_instruments(image: ndarray, order: int, y: ndarray, z: ndarray) -> None:
    """Fill ``y`` and the instruments ``z (h - 1, w - 1, shifts)``, both rotated by 180 degrees.

    The rotation turns ``t - u`` into ``t + u``. Both omit the row and the column from which a shift
    leaves the image. ``y`` starts at column ``order - 1``, and its padding is left unchanged.
    """
    rotated, (height, width, _) = image[::-1, ::-1].copy(), z.shape
    for s, (row_shift, column_shift) in enumerate(_SHIFTS):
        total = 0.0
        for i in range(height):
            for j in range(uintp(width)):
                total += rotated[i, j] * rotated[i + row_shift, j + uintp(column_shift)]
        for i in range(height):
            for j in range(uintp(width)):
                product = rotated[i, j] * rotated[i + row_shift, j + uintp(column_shift)]
                z[i, j, s] = product - total / (height * width)
    for i in range(height):
        for j in range(uintp(width)):
            y[i, uintp(order - 1) + j] = rotated[i, j]


@kernel
def _accumulate_rows(y: ndarray, z: ndarray, deltas: ndarray) -> None:
    """Add to ``deltas`` the products of each row of ``z`` with the same row of ``y``.

    ``deltas[0]`` gains their sum over the leftmost box. ``deltas[j]`` gains the column that enters
    the box as it moves from ``j - 1`` to ``j``, minus the column that leaves it.
    """
    box_width = z.shape[1] - len(deltas) + 1
    for row in range(len(z)):
        add_product(deltas[0], 1.0, z[row, :box_width], y[row])
    for column in range(len(deltas) - 1):
        add_product(deltas[column + 1], 1.0, z[:, column + box_width], y[:, column + box_width])
        add_product(deltas[column + 1], -1.0, z[:, column], y[:, column])


@kernel
def _copy_elements(source: ndarray, start: int, out: ndarray, out_start: int, count: int) -> None:
    """Copy ``count`` elements between flat indices. LLVM would not vectorize so short a loop."""
    for k in range(0, count, LANES):
        copy_masked(source, start + k, out, out_start + k, count - k)


@kernel
def _store_box_sums(deltas: ndarray, box_sums: ndarray, out: ndarray, v: int, u: int) -> None:
    """Fill ``box_sums`` with the prefix sums of ``deltas`` over ``j``, and copy them to ``out``.

    ``out[v + j, s, u + k]`` gets the column lag ``k - j``, for the columns ``k`` of the support.
    """
    order, row_size = len(deltas), deltas.shape[1] * deltas.shape[2]
    for start in range(0, row_size, LANES):
        total = broadcast(0.0)
        for j in range(order):
            total += load(deltas, j * row_size + start)
            store(box_sums, j * row_size + start, total)
    for j in range(order):
        for s in range(len(_SHIFTS)):
            start = j * row_size + s * deltas.shape[2] + order - 1 - j
            out_start = ((v + j) * len(_SHIFTS) + s) * out.shape[2] + u
            _copy_elements(box_sums, start, out, out_start, order)


@kernel
def _compute_cumulants(y: ndarray, z: ndarray, order: int, out: ndarray) -> None:
    """Set ``out[v, s, u]`` to the sum of ``y(t + u) z_s(t + v)`` over a box of ``t``.

    For ``v = (i, j)``, ``deltas[j, s, lag_index]`` holds the sum for ``j = 0``, and for ``j > 0``
    its change from ``j - 1`` to ``j``. Accumulating the two rows in ``row_updates[i - 1]`` moves
    the box from ``i - 1`` to ``i``: the row of ``z`` that leaves, negated, and the row that enters.
    """
    box_height, lag_count = len(z) - order + 1, y.shape[2]
    row_updates = np.empty((order - 1, 2, z.shape[1], len(_SHIFTS)))
    for i in range(order - 1):
        for j in range(z.shape[1]):
            for s in range(len(_SHIFTS)):
                row_updates[i, 0, j, s] = -z[i, j, s]
                row_updates[i, 1, j, s] = z[i + box_height, j, s]
    buffer = allocate_aligned(2 * order * len(_SHIFTS) * lag_count)
    deltas, box_sums = buffer.reshape(2, order, len(_SHIFTS), lag_count)
    for row_lag in range(1 - order, order):  # the row of u minus the row of v
        first_row = max(-row_lag, 0)
        deltas[:] = 0.0
        _accumulate_rows(y[first_row + row_lag :], z[first_row : first_row + box_height], deltas)
        for i in range(first_row, order - max(row_lag, 0)):
            if i > first_row:
                _accumulate_rows(y[i - 1 + row_lag :: box_height], row_updates[i - 1], deltas)
            _store_box_sums(deltas, box_sums, out, i * order, (i + row_lag) * order)


@kernel
def _compute_gram_matrix(equations: ndarray, gram: ndarray) -> None:
    """Set ``gram`` to ``C @ C.T`` plus a small ridge, where ``equations`` is the padded ``C.T``.

    If ``C`` is zero, ``gram`` is the identity. The scale of ``C`` cancels in the reflection
    coefficients, so its sums need not be divided by the pixel count.
    """
    size, padded_size = len(gram), equations.shape[1]
    # Only the lower triangle will be complete.
    lower = allocate_aligned(padded_size**2).reshape(padded_size, padded_size)
    for chunk_start in range(0, len(equations), _EQUATIONS_PER_CHUNK):
        chunk = equations[chunk_start : chunk_start + _EQUATIONS_PER_CHUNK]
        for i in range(0, size, BLOCK_HEIGHT):
            add_product(
                lower[i:, : i + BLOCK_HEIGHT], 1.0, chunk[:, i:], chunk[:, : i + BLOCK_HEIGHT]
            )
    trace = 0.0
    for i in range(size):
        trace += lower[i, i]
        for j in range(i + 1):
            gram[i, j] = gram[j, i] = lower[i, j]
    for i in range(size):
        gram[i, i] += 1e-10 * trace / size if trace > 0 else 1.0


@kernel
def _factor_cholesky(matrix: ndarray, size: int) -> None:
    """Overwrite the augmented matrix ``[G, e]`` with ``[U, f]``: ``U.T @ U = G``, ``U.T @ f = e``.

    This is a blocked, left-looking Cholesky factorisation, in which column ``size`` undergoes
    forward substitution. Only elements on and above the diagonal are valid. ``matrix`` must be
    padded for ``add_product``.
    """
    stride = matrix.shape[1]
    for block_start in range(0, size, BLOCK_HEIGHT):
        factored_rows = matrix[:block_start, block_start:]
        add_product(
            matrix[block_start:, block_start : size + 1], -1.0, factored_rows, factored_rows
        )
        for row in range(block_start, min(block_start + BLOCK_HEIGHT, size)):
            pivot = matrix[row, row]
            for k in range(block_start, row):
                pivot -= matrix[k, row] ** 2
            scale = broadcast(1 / np.sqrt(pivot))
            for column in range(block_start, size + 1, LANES):
                values = load(matrix, row * stride + column)
                for k in range(block_start, row):
                    values = values - broadcast(matrix[k, row]) * load(matrix, k * stride + column)
                store(matrix, row * stride + column, values * scale)


@kernel
def compute_reflection_coefficients(gram: ndarray, order: int, out: ndarray) -> None:
    """Set ``out[c] = Q[o, c] / sqrt(Q[o, o] * Q[c, c])`` for each corner ``c`` of the support.

    ``out`` has shape ``(order, order)``, and ``Q`` is the inverse of ``gram`` restricted to the
    rectangle from ``o`` to ``c``. With the Cholesky factor ``U`` and ``U.T @ f = e_o``, the unit
    vector of the origin, the coefficient equals ``f[c] / norm(f[: c + 1])``.
    """
    for width in range(1, order + 1):
        size = order * width
        # Copy the upper triangle of gram, restricted to the first `width` columns of the support.
        augmented = np.zeros((size + BLOCK_HEIGHT, size + BLOCK_WIDTH))
        for row in range(size):
            gram_start = (row // width * order + row % width) * len(gram)
            for i in range(row // width, order):
                out_start = row * augmented.shape[1] + i * width
                _copy_elements(gram, gram_start + i * order, augmented, out_start, width)
        augmented[0, size], squared_norm = 1.0, 0.0
        _factor_cholesky(augmented, size)
        for c in range(size):
            squared_norm += augmented[c, size] ** 2
            if c % width == width - 1:
                out[c // width, width - 1] = augmented[c, size] / np.sqrt(squared_norm)
