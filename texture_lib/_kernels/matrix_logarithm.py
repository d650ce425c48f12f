r"""The logarithms of many small symmetric matrices, from their eigendecompositions:

.. math:: A = V^\top \operatorname{diag}(\lambda)\,V, \qquad
          \log A = V^\top \operatorname{diag}(\log \lambda)\,V

Givens rotations reduce ``A`` to tridiagonal form, and the shifted QR algorithm diagonalizes that.

**Implementation.** Each rotation depends on the last, so one small matrix cannot keep a processor
busy, and LAPACK takes longer than the rest of ``MultiscaleStatistics`` on a 32x32 patch. Here each
SIMD lane holds another matrix: an array has shape ``(rows, columns, LANES)``, and its elements are
vectors. A lane that has converged gets identity rotations, so no result depends on the other lanes.
"""

import numpy as np
from numpy import ndarray

from .compiler import kernel
from .simd import (
    LANES,
    Vector,
    allocate_aligned,
    broadcast,
    load,
    reduce_add,
    select_greater,
    sqrt,
    store,
)

_MAX_ITERATION_COUNT = 30  # per eigenvalue; convergence is cubic, and takes about three
_MIN_SQUARE = 1e-200  # squares above this limit do not underflow
_TOLERANCE = 1e-16  # on an off-diagonal element, relative to the trace


@kernel
def _get_element(matrix: ndarray, row: int, column: int) -> Vector:
    return load(matrix, (row * matrix.shape[1] + column) * LANES)


@kernel
def _set_element(matrix: ndarray, row: int, column: int, value: Vector) -> None:
    store(matrix, (row * matrix.shape[1] + column) * LANES, value)


@kernel
def _compute_rotation(a: Vector, b: Vector) -> tuple[Vector, Vector]:
    """Return the cosine and sine that rotate ``(a, b)`` to ``(r, 0)``; (1, 0) if ``b`` is zero."""
    scale, limit = broadcast(1.0) / sqrt(a * a + b * b), broadcast(_MIN_SQUARE)
    return (
        select_greater(b * b, limit, a * scale, broadcast(1.0)),
        select_greater(b * b, limit, b * scale, broadcast(0.0)),
    )


@kernel
def _rotate_pairs(
    matrix: ndarray, start: int, distance: int, step: int, count: int, rotation: tuple
) -> None:
    """Rotate ``count`` elements, ``step`` apart from the flat index ``start``, in place.

    Each is paired with the element that is ``distance`` further on.
    """
    cosine, sine = rotation
    for k in range(count):
        index = start + k * step
        a, b = _get_element(matrix, 0, index), _get_element(matrix, 0, index + distance)
        _set_element(matrix, 0, index, cosine * a + sine * b)
        _set_element(matrix, 0, index + distance, cosine * b - sine * a)


@kernel
def _tridiagonalize(matrix: ndarray, basis: ndarray) -> None:
    """Make the symmetric ``matrix`` tridiagonal, and apply its row rotations to ``basis``."""
    size = len(matrix)
    for column in range(size - 2):
        pivot = column + 1
        for row in range(pivot + 1, size):
            a, b = _get_element(matrix, pivot, column), _get_element(matrix, row, column)
            rotation, distance = _compute_rotation(a, b), row - pivot
            start = pivot * size
            _rotate_pairs(matrix, start + column, distance * size, 1, size - column, rotation)
            _rotate_pairs(matrix, start + pivot, distance, size, size - pivot, rotation)
            _rotate_pairs(basis, start, distance * size, 1, size, rotation)


@kernel
def _compute_wilkinson_shift(matrix: ndarray, last: int) -> Vector:
    """Return the eigenvalue of the 2x2 block ending at ``last`` that is nearer its last element."""
    corner, off_diagonal = _get_element(matrix, last, last), _get_element(matrix, last, last - 1)
    half_gap = (_get_element(matrix, last - 1, last - 1) - corner) * broadcast(0.5)
    radius = sqrt(half_gap * half_gap + off_diagonal * off_diagonal)
    return corner + select_greater(half_gap, broadcast(0.0), half_gap - radius, half_gap + radius)


@kernel
def _apply_qr_step(matrix: ndarray, basis: ndarray, last: int, is_active: Vector) -> None:
    """Replace the tridiagonal ``T``, up to row ``last``, with ``R Q + s I`` for ``Q R = T - s I``.

    Only the diagonal and the subdiagonal are used. A lane in which ``is_active`` is 0, and not 1,
    is unchanged. The shift is explicit, since a zero on the subdiagonal would stop an implicit one.
    """
    size, zero = len(matrix), broadcast(0.0)
    shift = is_active * _compute_wilkinson_shift(matrix, last)
    pivot, cosine, sine = _get_element(matrix, 0, 0) - shift, broadcast(1.0), zero
    for i in range(last + 1):
        below = is_active * _get_element(matrix, i + 1, i) if i < last else zero
        previous_cosine, previous_sine = cosine, sine
        cosine, sine = _compute_rotation(pivot, below)
        if i > 0:
            new_value = previous_sine * (cosine * pivot + sine * below)
            old_value = _get_element(matrix, i, i - 1)
            _set_element(matrix, i, i - 1, select_greater(is_active, zero, new_value, old_value))
        diagonal = previous_cosine * pivot + shift
        if i < last:
            right, next_diagonal = (
                previous_cosine * below,
                _get_element(matrix, i + 1, i + 1) - shift,
            )
            diagonal += sine * (cosine * right + sine * next_diagonal)
            pivot = cosine * next_diagonal - sine * right
            _rotate_pairs(basis, i * size, size, 1, size, (cosine, sine))
        _set_element(matrix, i, i, diagonal)


@kernel
def _diagonalize(matrix: ndarray, basis: ndarray) -> None:
    """Put the eigenvalues of the tridiagonal ``matrix`` on its diagonal, and rotate ``basis``."""
    tolerance = broadcast(0.0)
    for i in range(len(matrix)):
        tolerance += broadcast(_TOLERANCE) * _get_element(matrix, i, i)
    for last in range(len(matrix) - 1, 0, -1):
        for _ in range(_MAX_ITERATION_COUNT):
            error = _get_element(matrix, last, last - 1)
            is_active = select_greater(
                error * error, tolerance * tolerance, broadcast(1.0), broadcast(0.0)
            )
            if reduce_add(is_active) == 0:
                break
            _apply_qr_step(matrix, basis, last, is_active)


@kernel
def compute_logarithms(matrices: ndarray, ridge: float, out: ndarray) -> None:
    """Fill each row of ``out`` with the upper triangle of ``logm(A + ridge * I)``, row by row.

    ``matrices (n, size, size)`` holds the lower triangle of each positive semidefinite ``A``.
    """
    size = matrices.shape[1]
    matrix, basis = allocate_aligned(2 * size * size * LANES).reshape(2, size, size, LANES)
    logarithms, triangle = np.empty((size, LANES)), np.empty((out.shape[1], LANES))
    for start in range(0, len(matrices), LANES):
        lane_count = min(LANES, len(matrices) - start)
        for i in range(size):
            for j in range(size):
                _set_element(basis, i, j, broadcast(1.0 * (i == j)))
            for j in range(i + 1):
                for lane in range(LANES):  # spare lanes repeat the last matrix
                    value = matrices[start + min(lane, lane_count - 1), i, j]
                    matrix[i, j, lane] = matrix[j, i, lane] = value + ridge * (i == j)
        _tridiagonalize(matrix, basis)
        _diagonalize(matrix, basis)
        for k in range(size):
            for lane in range(LANES):
                logarithms[k, lane] = np.log(matrix[k, k, lane])
        index = 0
        for i in range(size):
            for j in range(i, size):
                total = broadcast(0.0)
                for k in range(size):
                    product = _get_element(basis, k, i) * _get_element(basis, k, j)
                    total += product * load(logarithms, k * LANES)
                store(triangle, index * LANES, total)
                index += 1
        for lane in range(lane_count):
            for index in range(len(triangle)):
                out[start + lane, index] = triangle[index, lane]
