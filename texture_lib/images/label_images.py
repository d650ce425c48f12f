"""Validation of label images, which hold an integer for each pixel of an image."""

from typing import Any

import numpy as np

from .batches import ImageError


def validate_label_image(label_image: Any, shape: tuple[int, ...], index: int = 0) -> np.ndarray:
    """Return the label image for image ``index``, whose shape is ``shape``. It keeps any mask."""
    labels = np.asanyarray(label_image)
    if labels.ndim == 3 and labels.shape[2] in (3, 4):
        raise ImageError(
            index,
            f"has a label image of shape {labels.shape}, which seems to be colour-coded. Convert "
            "each colour to one integer, as labels[..., :3] @ [65536, 256, 1] does.",
        )
    if labels.shape != shape[:2]:
        raise ImageError(index, f"has shape {shape}, but its label image has shape {labels.shape}.")
    if labels.dtype.kind not in "buif":
        raise ImageError(index, f"has a label image of dtype {labels.dtype}. Pass integers.")
    if labels.dtype.kind == "f":
        values = np.ma.filled(labels, 0)
        is_integer = (values == np.rint(values)) & (abs(values) < np.float64(2**63))
        if not is_integer.all():
            raise ImageError(
                index,
                f"has a label image with the value {values[~is_integer][0]:g}. Pass integers, and "
                "resize labels with nearest-neighbour interpolation.",
            )
    return labels
