"""A descriptor's features over a sliding window."""

from itertools import product
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .._parallel import create_progress_bar, run_in_threads
from ..checks import check_integer, check_memory, get_max_element_count
from ..images.batches import ImageError, convert_to_array
from .cooccurrence import Cooccurrence
from .whole_image import check_whole_image, ensure_fitted

_BLOCK_ELEMENT_COUNT = 1 << 21  # the limit per block, on window pixels or on feature values


def texture_map(
    image: Any, descriptor: Any, window: int = 15, stride: int = 1, *, progress: bool = True
) -> np.ndarray:
    """Return the features of each sliding window that lies entirely inside the image.

    Parameters
    ----------
    image : array of shape (h, w), or (h, w, channels) for :class:`PerChannel`
    descriptor : function or transformer
        If it is not fitted, a copy is fitted on the whole image, so that all windows share one
        intensity range. A pipeline with a trainable step, such as PCA, must be fitted on patches.
    window, stride : int
        The side length of a window, and the step between windows, in pixels.
    progress : bool
        Show a progress bar after a delay of two seconds.

    Returns
    -------
    array of shape (rows, columns, features)
        Entry ``[r, c]`` describes the window whose top-left pixel is ``(r * stride, c * stride)``.

    Examples
    --------
    >>> import texture_lib as tl
    >>> image = tl.data.open_textures()["brick"][:64, :80]
    >>> tl.texture_map(image, tl.Cooccurrence(levels=32), window=15, stride=2).shape
    (25, 33, 16)
    """
    image = convert_to_array(image)
    if image.ndim not in (2, 3):
        raise ValueError(f"image must have shape (h, w) or (h, w, channels), got {image.shape}.")
    if isinstance(image, np.ma.MaskedArray):
        raise ValueError(
            "image is a masked array, but texture_map takes no masks. Pass image.data, and mask "
            "the result."
        )
    window = check_integer("window", window, 1, min(image.shape[:2]))
    stride = check_integer("stride", stride, 1)
    descriptor = check_whole_image(ensure_fitted(descriptor, image), image)
    first_window = image[:window, :window]
    feature_count = _describe_block(first_window, descriptor, window, stride, (0, 0)).size
    out = _allocate_map(image, window, stride, feature_count)

    # Updating counts is faster than recounting if windows overlap by at least two thirds. A
    # subclass may compute other features.
    is_incremental = type(descriptor) is Cooccurrence and 3 * stride <= window
    if is_incremental:
        elements_per_window = 4 * max(feature_count, stride**2)
    else:
        elements_per_window = max(feature_count, first_window.size)
    block_width = min(out.shape[1], max(1, _BLOCK_ELEMENT_COUNT // elements_per_window))
    block_height = max(1, _BLOCK_ELEMENT_COUNT // (elements_per_window * block_width))
    origins = list(product(range(0, len(out), block_height), range(0, out.shape[1], block_width)))

    def fill_block(origin: tuple[int, int]) -> None:
        out_block = out[origin[0] : origin[0] + block_height, origin[1] : origin[1] + block_width]
        top, left = origin[0] * stride, origin[1] * stride
        bottom, right = (np.array(out_block.shape[:2]) - 1) * stride + window + (top, left)
        crop = image[top:bottom, left:right]
        if is_incremental:
            out_block[...] = descriptor._describe_windows(crop, window, stride)
        else:
            out_block[...] = _describe_block(crop, descriptor, window, stride, (top, left))
        bar.update()

    with create_progress_bar(progress, total=len(origins), delay=2, desc="texture map") as bar:
        # The non-incremental path calls transform, which has its own thread pool.
        run_in_threads(fill_block, origins, descriptor.n_jobs if is_incremental else 1)
    return out


def _allocate_map(image: np.ndarray, window: int, stride: int, feature_count: int) -> np.ndarray:
    """Return the uninitialized map, or raise ``ValueError`` with a stride that fits in memory."""
    max_top, max_left = (side - window for side in image.shape[:2])
    shape = max_top // stride + 1, max_left // stride + 1, feature_count
    min_stride, limit = stride, max(get_max_element_count(), feature_count)
    while (max_top // min_stride + 1) * (max_left // min_stride + 1) * feature_count > limit:
        min_stride += 1
    element_count = shape[0] * shape[1] * feature_count
    check_memory(element_count, f"A map of shape {shape}", f"Use stride={min_stride}.")
    return np.empty(shape)


def _describe_block(
    crop: np.ndarray, descriptor: Any, window: int, stride: int, origin: tuple[int, int]
) -> np.ndarray:
    """Return the map of ``crop``. ``origin`` is its top-left pixel in the image, for errors."""
    views = sliding_window_view(crop, (window, window), axis=(0, 1))[::stride, ::stride]
    stack = np.moveaxis(views, (-2, -1), (2, 3)).reshape(-1, window, window, *crop.shape[2:])
    try:
        features = descriptor.transform(stack)
    except ImageError as error:
        row, column = np.array(divmod(error.index, views.shape[1])) * stride + origin
        raise ValueError(f"The window at row {row}, column {column} {error.problem}") from error
    return np.asarray(features).reshape(*views.shape[:2], -1)
