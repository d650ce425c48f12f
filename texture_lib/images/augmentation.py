"""Patches inside an image's mask, and data augmentation by scaling and rotation."""

from functools import lru_cache
from typing import Any

import numpy as np
from scipy.ndimage import distance_transform_edt, find_objects, gaussian_filter
from skimage.transform import resize, warp

from .batches import ImageError, check_channels_last, check_finite_pixels, convert_to_batch
from .mask_sampler import MaskSampler
from .masks import apply_masks, find_holes, get_mask

_NEIGHBOR_OFFSETS = np.array([[-1, 1, 0, 0], [0, 0, -1, 1]])[..., None]


class PatchSource:
    """An image, cropped to its mask, with the mask's holes interpolated so that patches fit."""

    def __init__(self, image: np.ndarray) -> None:
        self.pixels, mask = np.asarray(image), None
        self.holes: np.ndarray | None = None
        self.area = image.shape[0] * image.shape[1]
        if np.ma.is_masked(image):
            mask = get_mask(image)
            (bounding_box,) = find_objects(mask.view(np.uint8))
            self.pixels, mask = self.pixels[bounding_box], mask[bounding_box]
            self.area = int(mask.sum())
            if (holes := find_holes(mask)).any():
                self.pixels, self.holes = interpolate_pixels(self.pixels, holes, mask), holes
                mask = mask | holes
        self._mask = None if mask is None or mask.all() else mask
        self.sampler = MaskSampler(self.pixels.shape, mask)

    def sample_box(self, side: int, rng: np.random.Generator) -> tuple[slice, ...]:
        """Return the slices of a random square inside the mask."""
        (corner,) = self.sampler.sample_corners(side, 1, rng)
        return tuple(map(slice, corner, corner + side))

    def cut_patches(self, size: int, points: np.ndarray) -> list[np.ndarray]:
        """Return a patch for each of ``points``, which lie in the unit square.

        Uniform points give positions that are uniform over the region. A region too small for a
        patch is padded by reflection.
        """
        if self._mask is None:
            pixels = pad_reflect(self.pixels, size)
            corners = (points * (np.array(pixels.shape[:2]) - size + 1)).astype(int)
            return [pixels[i : i + size, j : j + size] for i, j in corners]
        side = min(size, self.sampler.max_size)
        corners = _map_to_mask(points, self.sampler.find_corners(side)) - (size - side) // 2
        corners = corners.clip(0, np.maximum(np.subtract(self._mask.shape, size), 0))
        boxes = (tuple(map(slice, corner, corner + size)) for corner in corners)
        return [
            pad_reflect(fill_by_reflection(self.pixels[box], self._mask[box]), size)
            for box in boxes
        ]


def validate_images(X: Any) -> list[np.ndarray]:
    """Return a list of finite grey or multichannel images, which may be masked arrays."""
    images = list(convert_to_batch(X))
    for index, image in enumerate(images):
        if image.ndim not in (2, 3) or not image.size:
            raise ImageError(index, f"has shape {image.shape}. Pass (h, w) or (h, w, channels).")
        if image.ndim == 3:
            check_channels_last(image, index)
    images = list(apply_masks(images, None))
    for index, image in enumerate(images):
        check_finite_pixels(image, index)
    return images


def get_crop_size(size: int, scale: float, angle: float) -> int:
    """Return the side of the crop from which :func:`transform_crop` needs no padding."""
    if scale == 1 and angle == 0:
        return size
    return int((abs(scale * np.cos(angle)) + abs(scale * np.sin(angle))) * size) + 4


def transform_crop(
    crop: np.ndarray, size: int, scale: float, angle: float, rng: np.random.Generator
) -> np.ndarray:
    """Return a ``size`` x ``size`` patch, scaled and rotated about the centre of ``crop``.

    One patch pixel spans ``scale`` crop pixels. ``angle`` is in radians.
    """
    if scale == 1 and angle == 0:
        return crop
    values = crop.astype(np.float64)
    if scale > 1.4:  # anti-aliasing; below that scale, the blur has no effect
        values = gaussian_filter(values, (scale - 1) / 2, axes=(0, 1))
    # A subpixel jitter, so that a small image still gives different patches.
    center = np.subtract(crop.shape[1::-1], 1) / 2 + rng.uniform(-0.5, 0.5, 2)
    cos, sin = scale * np.cos(angle), scale * np.sin(angle)
    inverse_map = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
    inverse_map[:2, 2] = center - inverse_map[:2, :2].sum(axis=1) * (size - 1) / 2
    order = 1 if rng.random() < 0.5 else 3  # bilinear or bicubic, since lenses vary in sharpness
    patch = warp(
        values, inverse_map, output_shape=(size, size), order=order, mode="reflect", clip=False
    )
    return _cast_like(patch.clip(values.min(), values.max()), crop)


def resize_crop(crop: np.ndarray, size: int) -> np.ndarray:
    """Return a square ``crop`` resized to ``size``, by bicubic interpolation with anti-aliasing."""
    if len(crop) == size:
        return crop
    matrix = _get_resize_matrix(len(crop), size)
    channels = np.moveaxis(np.atleast_3d(crop), -1, 0).astype(np.float64, order="C")
    patch = np.moveaxis(matrix @ channels @ matrix.T, 0, -1).reshape(size, size, *crop.shape[2:])
    return _cast_like(patch.clip(crop.min(), crop.max()), crop)


def interpolate_pixels(image: np.ndarray, holes: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """Return a copy in which each hole is the mean of its 4-neighbours, from ``mask`` inward."""
    result, is_known = image.copy(), np.pad(mask, 1)
    channels, coordinates = np.atleast_3d(result), np.array(np.nonzero(holes))
    last_index = np.reshape(mask.shape, (2, 1, 1)) - 1
    while True:
        neighbors = coordinates[:, None] + _NEIGHBOR_OFFSETS
        is_neighbor_known = is_known[*neighbors + 1]
        if not (is_frontier := is_neighbor_known.any(axis=0)).any():
            return result
        is_neighbor_known = is_neighbor_known[:, is_frontier, None]
        frontier = coordinates[:, is_frontier]
        values = channels[*neighbors[..., is_frontier].clip(0, last_index)]
        values[~is_neighbor_known[..., 0]] = 0
        means = values.sum(axis=0, dtype=np.float64) / is_neighbor_known.sum(axis=0)
        channels[*frontier], is_known[*frontier + 1] = _cast_like(means, values), True
        coordinates = coordinates[:, ~is_frontier]


def pad_reflect(image: np.ndarray, size: int) -> np.ndarray:
    """Pad the bottom and right of ``image`` by reflection, to at least ``size`` x ``size``."""
    if min(image.shape[:2]) >= size:
        return image
    pad_widths = [(0, max(size - side, 0)) for side in image.shape[:2]]
    return np.pad(image, pad_widths + [(0, 0)] * (image.ndim - 2), "reflect")


@lru_cache(maxsize=16)
def _get_resize_matrix(side: int, size: int) -> np.ndarray:
    """Return the matrix that resizes one axis. Two products are much faster than ``resize``."""
    return resize(np.eye(side), (size, side), order=3, clip=False)


def _map_to_mask(points: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """Map the unit square to true pixels, as the quantiles of the row and of the column in it."""
    cumulative_counts = np.count_nonzero(mask, axis=1).cumsum()
    rows = cumulative_counts.searchsorted(points[:, 0] * cumulative_counts[-1], side="right")
    row_columns = (np.flatnonzero(mask[row]) for row in rows)
    columns = [x[int(quantile * len(x))] for x, quantile in zip(row_columns, points[:, 1])]
    return np.column_stack([rows, columns])


def fill_by_reflection(crop: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """Fill the pixels outside ``mask`` by reflection in the nearest pixel inside it."""
    if mask.all():
        return crop
    nearest = distance_transform_edt(~mask, return_distances=False, return_indices=True)
    last_index = np.reshape(mask.shape, (2, 1, 1)) - 1
    reflected = np.clip(2 * nearest - np.indices(mask.shape), 0, last_index)
    return crop[*np.where(mask[*reflected], reflected, nearest)]


def _cast_like(values: np.ndarray, source: np.ndarray) -> np.ndarray:
    """Cast interpolated values to the dtype of ``source``, rounding if it is integer-valued."""
    is_integer_valued = source.dtype.kind != "f" or (np.rint(source) == source).all()
    return (np.rint(values) if is_integer_valued else values).astype(source.dtype)
