"""The range of image sizes for which a fitted, size-dependent descriptor is valid."""

from typing import NamedTuple, Self

import numpy as np

from .batches import ImageError, Images

_MAX_EQUAL_AREA_RATIO = 1.05  # areas within this factor count as equal, as for an off-by-one crop


class TrainedSizes(NamedTuple):
    """The minimum and maximum accepted area in pixels, and the training sizes as text."""

    min_area: float
    max_area: float
    description: str

    @classmethod
    def from_images(cls, images: Images) -> Self:
        areas = list(map(_count_pixels, images))
        min_area, max_area = min(areas), max(areas)
        # If sizes vary, a test fold may contain the smallest or largest image.
        is_variable = np.ma.isMaskedArray(images[0]) or max_area > _MAX_EQUAL_AREA_RATIO * min_area
        area_tolerance = 2 * max_area / min_area if is_variable else _MAX_EQUAL_AREA_RATIO
        size_labels = (_format_size(images[areas.index(area)]) for area in (min_area, max_area))
        description = " to ".join(dict.fromkeys(size_labels))
        return cls(min_area / area_tolerance, max_area * area_tolerance, description)

    def check(self, stack: np.ndarray) -> None:
        """Raise ``ImageError`` for the first image whose unmasked area is out of range."""
        for index, image in enumerate(stack if np.ma.isMaskedArray(stack) else stack[:1]):
            if not self.min_area <= _count_pixels(image) <= self.max_area:
                raise ImageError(
                    index,
                    f"is {_format_size(image)}, but the descriptor was trained on "
                    f"{self.description}, and its features depend on the image size. Use patches "
                    "or windows of the training size, or refit on images of this size.",
                )


def _count_pixels(image: np.ndarray) -> int:
    return int(image.count()) if isinstance(image, np.ma.MaskedArray) else image.size


def _format_size(image: np.ndarray) -> str:
    suffix = f" with {_count_pixels(image)} inside the mask" if np.ma.isMaskedArray(image) else ""
    return f"{image.shape[0]}x{image.shape[1]} pixels{suffix}"
