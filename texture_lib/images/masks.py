"""Masks. Throughout the library, an image with a region of interest is a NumPy masked array."""

from typing import Any

import numpy as np
from joblib.hashing import NumpyHasher
from scipy.ndimage import uniform_filter

from .batches import ImageError, Images

_HOLE_WINDOW = 13
_MAX_HOLE_FRACTION = 1 / 4  # of the window's area; includes lines 3 pixels wide and 6x6 spots


def apply_masks(images: Images, masks: Any) -> Images:
    """Return masked arrays if ``masks`` is given or any image has one, and otherwise ``images``.

    ``masks`` is the public form: one ``(h, w)`` array for each image, nonzero inside the region.
    """
    arrays = images if isinstance(images, list) else [images]
    has_masks = any(isinstance(array, np.ma.MaskedArray) for array in arrays)
    if masks is None:
        if not has_masks:
            return images
        return [_validate_masked_array(image, index) for index, image in enumerate(images)]
    if has_masks:
        raise ValueError("Got both masked arrays and masks=. Pass only one of them.")
    if len(masks) != len(images):
        raise ValueError(
            f"Got {len(masks)} masks for {len(images)} images. Pass a list with one mask per image."
        )
    return [
        mask_image(image, _validate_mask(mask, image.shape[:2], index))
        for index, (image, mask) in enumerate(zip(images, masks))
    ]


def mask_image(image: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """Return a masked array of ``image`` with all channels masked where ``mask`` is false."""
    is_masked = ~mask if image.ndim == 2 else np.repeat(~mask[..., None], image.shape[2], axis=2)
    return np.ma.MaskedArray(np.asarray(image), is_masked)


def get_mask(image: np.ndarray) -> np.ndarray:
    """Return a boolean ``(h, w)`` array that is true where no channel of ``image`` is masked."""
    is_masked = np.ma.getmaskarray(image)
    return ~(is_masked.any(axis=2) if image.ndim == 3 else is_masked)


def get_valid_pixels(image: np.ndarray) -> np.ndarray:
    """Return the unmasked values as a 2-D ``ndarray``, with any channels flattened into rows."""
    if np.ma.is_masked(image):
        return np.asarray(image)[get_mask(image)].reshape(1, -1)
    return np.asarray(image).reshape(len(image), -1)


def find_holes(mask: np.ndarray) -> np.ndarray:
    """Return the pixels outside ``mask`` that are mostly surrounded by it, as dead pixels are."""
    outside_fraction = uniform_filter(~mask, _HOLE_WINDOW, output=np.float32, mode="mirror")
    return ~mask & (outside_fraction <= _MAX_HOLE_FRACTION)


def find_data_pixels(samples: np.ndarray, no_data: float) -> np.ndarray:
    """Return the mask of the ``(h, w, bands)`` samples that differ from ``no_data``."""
    is_data = (samples != no_data) & ~np.isnan(samples)
    if samples.dtype != np.uint8:
        return is_data.all(axis=2)
    # Every 8-bit value also occurs in real data, in single bands and in scattered pixels.
    return (mask := is_data.any(axis=2)) | find_holes(mask)


def stack_images(images: Images) -> np.ndarray:
    """Stack images of equal shape. ``np.ma.stack`` would be slower than the feature extraction."""
    if isinstance(images, np.ndarray) or not isinstance(images[0], np.ma.MaskedArray):
        return np.asanyarray(images)
    return np.ma.MaskedArray(
        np.asarray(images), np.asarray([np.ma.getmask(image) for image in images])
    )


def _validate_masked_array(image: np.ndarray, index: int) -> np.ndarray:
    """Return ``image`` with a full mask array that is the same in all channels."""
    mask = _validate_mask(get_mask(image), image.shape[:2], index)
    return image if np.ma.getmask(image).shape == mask.shape else mask_image(image, mask)


def _validate_mask(mask: Any, shape: tuple[int, ...], index: int) -> np.ndarray:
    mask = np.ma.filled(mask, 0)
    if mask.shape != shape:
        raise ImageError(
            index,
            f"has shape {shape}, but its mask has shape {mask.shape}. Pass a mask of equal shape.",
        )
    if mask.dtype.kind not in "buif" or mask.dtype != bool and np.isnan(mask).any():
        raise ImageError(
            index,
            f"has a mask with NaN or non-numeric values (dtype {mask.dtype}). Pass a boolean mask.",
        )
    binary_mask = mask.astype(bool, copy=False)
    if not binary_mask.any():
        raise ImageError(
            index,
            "has an empty mask. Select at least one pixel, or remove the image. In a masked array, "
            "the mask is true outside the region.",
        )
    if mask.dtype != bool and np.ptp(mask[binary_mask]):
        raise ImageError(
            index,
            f"has a mask with {len(np.unique(mask))} distinct values, expected a binary mask. "
            f"Pass mask > {mask.max() / 2:g} for a JPEG, or mask == label for a label image.",
        )
    return binary_mask


def _hash_with_mask(hasher: Any, value: Any, original_save: Any = NumpyHasher.save) -> None:
    is_masked_array = isinstance(value, np.ma.MaskedArray)
    original_save(
        hasher, ("masked", value.data, np.ma.getmaskarray(value)) if is_masked_array else value
    )


# joblib hashes a masked array by its data alone, and has no hook to change that. A pipeline with
# memory= would return features cached for other masks without calling the descriptor.
NumpyHasher.save = _hash_with_mask
