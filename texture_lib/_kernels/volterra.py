r"""The Volterra filter (Sayadi et al., eq. 10, 13 and 14), for the vector ``x`` of neighbours:

.. math::

    \xi = d - w \cdot x - x^\top W x

    w \leftarrow w + \mu_1\,\xi\,x, \qquad W \leftarrow W + \mu_2\,\xi\,x x^\top

Here :math:`d` is the centre pixel, :math:`\xi` its prediction error, and :math:`\mu_1, \mu_2` are
the step sizes. Normalised LMS divides both updates by :math:`\|x\|^2 + \|x\|^4`.

**Implementation.** ``W`` is symmetric, so only its lower triangle is stored. Each window's rank-1
update is deferred and fused with the quadratic form of the next window, so one pass over ``W``
computes both. The result equals that of immediate updates.

**Buffer layout.** ``x`` is in column-major order. ``order`` must be odd, so that the SIMD width
``LANES`` (4 or 8) divides its length ``order**2 - 1``. The 1-D ``triangle`` packs ``W`` in panels
of ``LANES`` columns: the panel at column ``j`` holds the vector ``W[i, j : j + LANES]`` for each
row ``i >= j``. The diagonal blocks are thus stored in full.
"""

import numpy as np
from numpy import ndarray

from .compiler import inlined, kernel, uintp
from .lms import EPSILON, OrderTuple, dot, load_strip
from .simd import LANES, allocate_aligned, broadcast, load, reduce_add, store


@kernel
def _update_and_predict_quadratic(
    order_tuple: OrderTuple, triangle: ndarray, scaled_error: float, previous_x: ndarray, x: ndarray
) -> float:
    """Update ``W`` in ``triangle``, then return the quadratic form ``x @ W @ x`` (eq. 10).

    The update is ``W += scaled_error * outer(previous_x, previous_x)`` (eq. 14).
    """
    neighbor_count, offset, total = len(order_tuple) ** 2 - 1, 0, broadcast(0.0)
    for j in range(0, neighbor_count, LANES):
        scaled_x, panel_sums = broadcast(scaled_error) * load(previous_x, j), broadcast(0.0)
        for i in range(j, neighbor_count, LANES):
            block_sums = broadcast(0.0)
            for block_row in range(uintp(LANES)):
                update = broadcast(previous_x[uintp(i) + block_row]) * scaled_x
                entries = load(triangle, offset) + update
                store(triangle, offset, entries)
                block_sums += entries * broadcast(x[uintp(i) + block_row])
                offset += LANES
            # A block below the diagonal also counts for its transpose above it.
            panel_sums += block_sums * broadcast(1.0 if i == j else 2.0)
        total += panel_sums * load(x, j)
    return reduce_add(total)


@inlined
def _load_neighbors(strip: ndarray, start: int, neighbor_count: int, out: ndarray) -> None:
    """Copy the window that begins at ``strip[start]`` into ``out``, without its centre pixel."""
    half_count = uintp(neighbor_count // 2)
    for i in range(half_count):
        out[i] = strip[uintp(start) + i]
        out[half_count + i] = strip[uintp(start + neighbor_count // 2 + 1) + i]


@kernel
def _unpack_triangle(triangle: ndarray, size: int, out: ndarray) -> None:
    """Expand ``triangle`` into ``out``, the flattened symmetric ``size x size`` matrix."""
    offset = 0
    for panel_start in range(0, size, LANES):
        for i in range(panel_start, size):
            for j in range(panel_start, panel_start + LANES):
                out[i * size + j] = out[j * size + i] = triangle[offset]
                offset += 1


@kernel
def run_raster_scan(
    images: ndarray,
    order_tuple: OrderTuple,
    linear_step_size: float,
    quadratic_step_size: float,
    normalized: bool,
    weights: ndarray,
    errors: ndarray,
) -> None:
    """Adapt the filter over each image's windows, row by row.

    A row of ``weights`` is zero on entry. It receives the ``order**2 - 1`` linear weights ``w``,
    then the flattened ``W``. ``errors`` holds the targets on entry, and their errors on return.
    """
    order = len(order_tuple)
    neighbor_count = order * order - 1
    strip = np.empty(images.shape[2] * order)
    for image_index in range(len(images)):
        w = weights[image_index, :neighbor_count]
        triangle = allocate_aligned(neighbor_count * (neighbor_count + LANES) // 2)
        previous_x, x = allocate_aligned(neighbor_count), allocate_aligned(neighbor_count)
        previous_error = 0.0
        for row in range(errors.shape[1]):
            load_strip(images[image_index], row, order, strip)
            for column in range(errors.shape[2]):
                # Apply the deferred update for previous_x and its error, then predict from x.
                _load_neighbors(strip, column * order, neighbor_count, x)
                linear_gain = broadcast(linear_step_size * previous_error)
                for i in range(0, neighbor_count, LANES):  # eq. 13
                    store(w, i, load(w, i) + linear_gain * load(previous_x, i))
                quadratic_term = _update_and_predict_quadratic(
                    order_tuple, triangle, quadratic_step_size * previous_error, previous_x, x
                )
                error = errors[image_index, row, column] - dot(w, x) - quadratic_term
                errors[image_index, row, column] = error
                if normalized:  # the squared Frobenius norm of outer(x, x) is dot(x, x) ** 2
                    squared_norm = dot(x, x)
                    error /= EPSILON + squared_norm + squared_norm**2
                previous_x, x, previous_error = x, previous_x, error
        # Apply the deferred update for the last window. The prediction is discarded.
        for i in range(neighbor_count):
            w[i] += linear_step_size * previous_error * previous_x[i]
        _update_and_predict_quadratic(
            order_tuple, triangle, quadratic_step_size * previous_error, previous_x, x
        )
        _unpack_triangle(triangle, neighbor_count, weights[image_index, neighbor_count:])
