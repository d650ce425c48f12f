r"""The linear filter (Sayadi et al., eq. 1 and 9), over the neighbours ``u`` of a pixel:

.. math:: \hat y = \sum_u w(u)\,y_u, \qquad w(u) \leftarrow w(u) + \mu\,\xi\,y_u

**Implementation.** For each row of windows, the ``order`` image rows that it covers are copied once
into a column-major buffer, the *strip*. Consecutive windows are then overlapping slices of the
strip, ``order`` elements apart, so no window is copied. The centre pixel stays in the slice, and a
step size of 0 keeps its weight at zero.
"""

import numpy as np
from numpy import ndarray

from .compiler import kernel
from .lms import adapt_weights, load_strip, pad_to_lanes
from .simd import LANES


@kernel
def run_raster_scan(
    images: ndarray,
    order: int,
    step_sizes: ndarray,
    normalized: bool,
    weights: ndarray,
    errors: ndarray,
) -> None:
    """Run the filter over each image, overwriting ``weights`` and ``errors`` as ``lms`` describes.

    ``step_sizes`` and each row of ``weights`` have ``order**2`` elements, including the centre.
    """
    # The last window's final vector load may read up to LANES elements past the pixels.
    strip, step_sizes = np.zeros(images.shape[2] * order + LANES), pad_to_lanes(step_sizes)
    for image_index in range(len(images)):
        w = pad_to_lanes(weights[image_index])
        for row in range(errors.shape[1]):
            load_strip(images[image_index], row, order, strip)
            adapt_weights(w, step_sizes, strip, strip, order, errors[image_index, row], normalized)
        for i in range(order * order):
            weights[image_index, i] = w[i]
