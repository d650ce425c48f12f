r"""The LMS update of the adaptive filters (Sayadi et al., eq. 5 and 8), for a regressor ``x``:

.. math:: \xi = d - w \cdot x, \qquad w \leftarrow w + \mu\,\xi\,x

**Implementation.** Each prediction depends on the previous update, and that loop-carried dependency
would stall the CPU. A one-step look-ahead shortens it. For the next regressor :math:`x'`,

.. math:: (w + \mu\,\xi\,x) \cdot x' = w \cdot x' + \xi\,(\mu\,x \cdot x')

and both dot products can start before the error :math:`\xi` is known.

**Buffer layout.** Each filter has a ``run_raster_scan`` kernel, which takes these float64 arrays:

- ``images``, of shape ``(n, height, width)``.
- ``weights``, of shape ``(n, weight_count)``: zeros on entry, the final weights on return.
- ``errors``, of shape ``(n, height - order + 1, width - order + 1)``: the target :math:`d` of each
  window on entry, its prediction error on return.

Windows and weights are flattened in column-major order. Working buffers are padded to a whole
number of SIMD vectors, and the padding has a step size of 0.
"""

from numpy import ndarray

from .compiler import inlined, kernel, uintp
from .simd import LANES, allocate_aligned, broadcast, load, reduce_add, store

# A tuple of length `order`, whose values are ignored. The length is part of its Numba type, so
# `len(order_tuple)` is a compile-time constant and loops over it can be unrolled.
OrderTuple = tuple[int, ...]

EPSILON = 1e-6  # prevents division by zero in normalised LMS on an all-zero window


@kernel
def pad_to_lanes(values: ndarray) -> ndarray:
    """Return an aligned copy of the 1-D ``values``, zero-padded to a multiple of ``LANES``."""
    padded = allocate_aligned(-(-len(values) // LANES) * LANES)
    for i in range(len(values)):
        padded[i] = values[i]
    return padded


@inlined
def dot(a: ndarray, b: ndarray) -> float:
    """Return the dot product of ``a`` and ``b[: len(a)]``, for a multiple of ``LANES`` elements."""
    sums = broadcast(0.0)
    for i in range(0, len(a), LANES):
        sums += load(a, i) * load(b, i)
    return reduce_add(sums)


@kernel
def load_strip(image: ndarray, row: int, order: int, strip: ndarray) -> None:
    """Copy ``image[row : row + order]`` into the 1-D ``strip``, in column-major order.

    The window at column ``c`` is then the ``order**2`` elements from ``strip[c * order]`` on.
    """
    for column in range(uintp(image.shape[1])):
        for i in range(uintp(order)):
            strip[column * uintp(order) + i] = image[uintp(row) + i, column]


@kernel
def adapt_weights(
    weights: ndarray,
    step_sizes: ndarray,
    regressors: ndarray,
    directions: ndarray,
    stride: int,
    errors: ndarray,
    normalized: bool,
) -> None:
    """Apply one LMS update to ``weights``, in place, for each of ``len(errors)`` windows.

    ``weights`` and ``step_sizes`` have the same length, a multiple of ``LANES``. A step size of 0
    excludes its weight. Window ``k`` starts at ``k * stride`` in both ``regressors``, which give
    the prediction, and ``directions``, which give the update; in standard LMS they are one buffer.
    ``errors`` holds the targets on entry and the prediction errors on return.
    """
    window_count, prediction = len(errors), dot(weights, regressors)  # eq. 2, 16
    for k in range(window_count):
        start, next_start = k * stride, min(k + 1, window_count - 1) * stride
        error = errors[k] = errors[k] - prediction  # eq. 5, 17
        if normalized:
            squared_norm = EPSILON
            for i in range(uintp(len(weights))):
                squared_norm += (step_sizes[i] > 0) * directions[uintp(start) + i] ** 2
            error /= squared_norm
        # The two look-ahead dot products: the next regressor with the weights before the update,
        # and with the update for an error of 1.
        weight_dot = update_dot = broadcast(0.0)
        for i in range(0, len(weights), LANES):
            w, next_x = load(weights, i), load(regressors, next_start + i)
            unit_update = load(step_sizes, i) * load(directions, start + i)
            store(weights, i, w + broadcast(error) * unit_update)  # eq. 8, 19
            weight_dot, update_dot = weight_dot + w * next_x, update_dot + unit_update * next_x
        prediction = reduce_add(weight_dot) + error * reduce_add(update_dot)


@kernel
def _count_out_of_range(values: ndarray, limit: float) -> int:
    """Return the number of ``values`` that are NaN or exceed ``limit`` in magnitude."""
    count = 0
    for i in range(len(values)):
        count += not abs(values[i]) <= limit  # unlike ">", also true for NaN
    return count


@kernel
def find_divergence(
    images: ndarray, errors: ndarray, weights: ndarray, threshold: float
) -> tuple[int, int]:
    """Return the indices of the first image and window where LMS diverged, or ``(-1, 0)``.

    It diverged if, in magnitude, an error exceeds ``threshold`` times the image's largest pixel,
    or a final weight exceeds ``threshold``. The second case is reported at the last window.
    """
    for image_index in range(len(images)):
        pixels, image_errors = images[image_index].reshape(-1), errors[image_index].reshape(-1)
        # Any pixel is a lower bound on the maximum, so most images need no search for it.
        if _count_out_of_range(image_errors, threshold * abs(pixels[len(pixels) // 2])):
            max_magnitude = 0.0
            for pixel in pixels:
                max_magnitude = max(max_magnitude, abs(pixel))
            for window_index in range(len(image_errors)):
                if not abs(image_errors[window_index]) <= threshold * max_magnitude:
                    return image_index, window_index
        if _count_out_of_range(weights[image_index], threshold):
            return image_index, len(image_errors) - 1
    return -1, 0
