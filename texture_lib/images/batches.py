"""Conversion and validation of image batches."""

from collections.abc import Iterator, Sequence
from os import PathLike
from typing import Any

import numpy as np
from PIL import Image

Images = np.ndarray | list[np.ndarray]

_COLOR_HINT = "Convert it to greyscale, as read_image does, or wrap the descriptor in PerChannel."


class ImageError(ValueError):
    """An image in a batch is invalid, or its features cannot be computed.

    Parameters
    ----------
    index : int
        The index of the image in the batch.
    problem : str
        The cause and the fix. The error message is ``f"Image {index} {problem}"``.

    Examples
    --------
    >>> import numpy as np, texture_lib as tl
    >>> try:
    ...     tl.LinearAR().fit_transform([np.ones((16, 16)), np.ones((4, 4))])
    ... except tl.ImageError as error:
    ...     print(error.index, error.problem[:13])
    1 is 4x4 pixels
    """

    def __init__(self, index: int, problem: str) -> None:
        super().__init__(index, problem)
        self.index, self.problem = index, problem

    def __str__(self) -> str:
        return f"Image {self.index} {self.problem}"


class remap_error_index:
    """Re-raise an ``ImageError`` about item ``i`` as one about image ``indices[i]``."""

    def __init__(self, indices: Sequence[int] | np.ndarray) -> None:
        self._indices = indices

    def __enter__(self) -> None:
        pass

    def __exit__(self, error_type: Any, error: BaseException | None, traceback: Any) -> None:
        if isinstance(error, ImageError):
            raise type(error)(int(self._indices[error.index]), error.problem) from None


def convert_to_array(image: Any, index: int = 0) -> np.ndarray:
    """Return one image as a numeric array, without copying pixels or dropping a mask."""
    if not isinstance(image, np.ndarray):
        if isinstance(image, (str, PathLike)):
            raise ImageError(index, f"is the path {str(image)!r}. Load it with read_image.")
        if isinstance(image, Image.Image) and image.mode in ("P", "PA"):
            raise ImageError(
                index, 'contains palette indices. Call its convert("L") or convert("RGB").'
            )
        image = np.asanyarray(image)
    if image.dtype.kind not in "buif":
        raise ImageError(index, f"has dtype {image.dtype}. Pass integers or floats.")
    return image


def convert_to_batch(images: Any) -> Images:
    """Return a numeric array of images unchanged, and any other iterable as a list of arrays."""
    if isinstance(images, np.ndarray) and images.dtype.kind not in "OUS":
        if images.ndim < 3:
            raise ValueError(
                f"Expected a batch of images, got one array of shape {images.shape}. "
                "For a single image, pass [image]."
            )
        if images.ndim == 3 and has_channel_axis(images.shape):
            raise ValueError(
                f"Expected a batch of images, got shape {images.shape}, which may be one colour "
                "image. For one image, pass [image] and wrap any descriptor in PerChannel. For a "
                "stack of narrow images, pass list(images)."
            )
        convert_to_array(images)
    elif isinstance(images, (str, PathLike, Image.Image)):
        raise ValueError(
            f"Expected a batch of images, got one {type(images).__name__}. "
            "Pass a list of arrays, such as [read_image(path)]."
        )
    else:
        images = [convert_to_array(image, index) for index, image in enumerate(images)]
    if len(images) == 0:
        raise ValueError("Expected at least one image, got none.")
    return images


def validate_grey_images(images: Any, *, allow_masks: bool = False) -> Images:
    """Return an ``(n, h, w)`` array or a list of 2-D arrays, without copying pixels."""
    images = convert_to_batch(images)
    for index, image in enumerate(images if isinstance(images, list) else images[:1]):
        if image.ndim != 2 or image.size == 0:
            hint = _COLOR_HINT if image.ndim == 3 else "Pass a list of 2-D arrays."
            raise ImageError(index, f"has shape {image.shape}, expected a non-empty (h, w). {hint}")
        if not allow_masks and isinstance(image, np.ma.MaskedArray):
            raise ImageError(
                index,
                "is a masked array, but this descriptor does not support masks. "
                "Pass an unmasked array.",
            )
    return images


def materialize_iterator(images: Any) -> Any:
    """Return an iterator as a list, which can be read repeatedly, and anything else unchanged."""
    return list(images) if isinstance(images, Iterator) else images


def stack_if_uniform(images: list[np.ndarray]) -> Images:
    """Return ``images`` as one array, which third-party transformers expect, if that is lossless.

    They remain a list if they differ in type, shape or dtype, if they are masked, or if the stack
    could be mistaken for one multichannel image.
    """
    is_uniform = len({(type(image), image.shape, image.dtype) for image in images}) == 1
    if not is_uniform or isinstance(images[0], np.ma.MaskedArray):
        return images
    if images[0].ndim == 2 and has_channel_axis(images[0].shape):
        return images
    # A single image may be very large, so return a view instead of a copy.
    return images[0][None] if len(images) == 1 else np.stack(images)


def has_channel_axis(shape: tuple[int, ...]) -> bool:
    """Return whether the last axis is too short to be a width. The batch size is ignored."""
    height, width = shape[-2:]
    return width <= 16 and 2 * width < height


def check_channels_last(image: np.ndarray, index: int) -> None:
    """Raise ``ImageError`` if the shape of a 3-D image suggests ``(channels, h, w)``."""
    first, second, last = image.shape
    if last > 4 and first != second and (second == last or 2 * first <= min(second, last, 64)):
        raise ImageError(
            index,
            f"has shape {image.shape}, which suggests channels first. Move the channels last with "
            "numpy.moveaxis(image, 0, -1). If they are last already, crop the image to a square.",
        )


def check_finite_pixels(image: np.ndarray, index: int) -> None:
    """Raise ``ImageError`` if an unmasked pixel is NaN or infinite."""
    if image.dtype.kind == "f" and not (is_finite := np.isfinite(np.ma.filled(image, 0))).all():
        row, column, *_ = np.unravel_index(is_finite.argmin(), image.shape)
        raise ImageError(
            index,
            f"has NaN or infinite pixels, the first at row {row}, column {column}. "
            "Replace them with numpy.nan_to_num, or crop the image.",
        )
