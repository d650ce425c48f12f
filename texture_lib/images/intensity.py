"""Greyscale conversion and standardization."""

import numpy as np
from PIL import Image

from .._kernels import averages


def compute_luma(rgb: np.ndarray) -> np.ndarray:
    """Return the ITU-R 601 luma of a ``(..., 3)`` RGB array, in the same dtype."""
    luma = rgb @ [0.299, 0.587, 0.114]
    return (luma if rgb.dtype.kind == "f" else np.rint(luma)).astype(rgb.dtype)


def convert_to_grey(samples: np.ndarray) -> np.ndarray:
    """Convert ``(h, w, 1 or 3)`` samples to ``(h, w)`` greyscale. uint8 matches Pillow exactly."""
    if samples.shape[-1] == 1:
        return samples[..., 0]
    if samples.dtype == np.uint8:
        return np.asarray(Image.fromarray(samples).convert("L"))
    return compute_luma(samples)


def standardize_images(stack: np.ndarray) -> np.ndarray:
    """Return a float64 copy in which each image has zero mean and unit variance.

    A constant image becomes all zeros.
    """
    standardized = np.array(stack, dtype=np.float64, order="C")
    for pixels in standardized.reshape(len(standardized), -1):
        averages.standardize(pixels, 0.0)
    return standardized
