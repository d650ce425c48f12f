"""Training patches whose distribution does not depend on any class's masks or image sizes.

Padding and interpolation leave artefacts that a classifier can learn, which is data leakage. So
every class gets the same crop sizes, and each crop is also interpolated at the other classes'
holes.
"""

from math import isqrt
from statistics import median_high

import numpy as np

from ..images.augmentation import PatchSource, get_crop_size, interpolate_pixels

THIN_REGION_HINT = "For thin regions and scribbles, use PixelClassifier."
_MIN_SIZE = 8  # the lowest size that is chosen automatically
_MIN_PATCH_COUNT = 4  # disjoint patches that a class needs, to show its variation
# The fraction of a patch that is interpolated, within these multiples of the largest class's own.
# Beyond it the other classes' holes are subsampled, or many classes would erase the texture.
_HOLE_BUDGET, _HOLE_BUDGET_MULTIPLES = 0.15, np.array([2, 8])


class TrainingSampler:
    """Samples crops of the training images, and chooses a patch ``size`` that fits all classes."""

    def __init__(
        self,
        sources: list[PatchSource],
        class_indices: np.ndarray,
        labels: np.ndarray,
        size: int,
        zoom: float,
    ) -> None:
        self._sources, self._class_indices = sources, class_indices
        self._class_image_indices = [np.flatnonzero(class_indices == k) for k in range(len(labels))]
        class_sources = [
            [sources[index] for index in image_indices]
            for image_indices in self._class_image_indices
        ]
        largest_crop = get_crop_size(size, zoom, np.pi / 4)
        covering_sizes = [
            median_high(source.sampler.get_covering_size(largest_crop) for source in group)
            for group in class_sources
        ]
        self.size = _choose_size(class_sources, covering_sizes, labels, size)
        self._max_crop_size = min(covering_sizes)
        self._hole_fractions = np.array(
            [np.mean([_get_hole_fraction(source) for source in group]) for group in class_sources]
        )

    def sample_crop(
        self, image_index: int, side: int, rng: np.random.Generator
    ) -> tuple[int, np.ndarray, list[float]]:
        """Return an image index, a square crop of at most ``side``, and the crop's centre.

        If the crop does not fit in image ``image_index``, another image of its class is used.
        """
        side = min(side, self._max_crop_size)
        image_index, box = self._sample_box(image_index, side, rng)
        source = self._sources[image_index]
        crop = source.pixels[box]
        if self._hole_fractions.any():
            holes = self._sample_other_holes(self._class_indices[image_index], side, rng)
            if source.holes is not None:
                holes |= source.holes[box]
            crop = interpolate_pixels(crop, holes, ~holes)
        return image_index, crop, [axis.start + side / 2 for axis in box]

    def _sample_box(
        self, image_index: int, side: int, rng: np.random.Generator
    ) -> tuple[int, tuple[slice, ...]]:
        # This terminates, since the crop fits in at least half of each class's images.
        while self._sources[image_index].sampler.max_size < side:
            image_index = rng.choice(self._class_image_indices[self._class_indices[image_index]])
        return image_index, self._sources[image_index].sample_box(side, rng)

    def _sample_other_holes(
        self, class_index: int, side: int, rng: np.random.Generator
    ) -> np.ndarray:
        """Return the union of the holes in one random crop of each other class."""
        fractions, holes = self._hole_fractions.copy(), np.zeros((side, side), bool)
        budget = np.clip(_HOLE_BUDGET, *_HOLE_BUDGET_MULTIPLES * fractions.max())
        budget -= fractions[class_index]
        fractions[class_index] = 0
        is_selected = (fractions > 0) & (rng.random(len(fractions)) * fractions.sum() <= budget)
        for other_class in np.flatnonzero(is_selected):
            image_index, box = self._sample_box(
                int(rng.choice(self._class_image_indices[other_class])), side, rng
            )
            if (other_holes := self._sources[image_index].holes) is not None:
                holes |= other_holes[box]
        return holes


def _get_hole_fraction(source: PatchSource) -> float:
    return 0 if source.holes is None else np.count_nonzero(source.holes) / source.area


def _choose_size(
    class_sources: list[list[PatchSource]], covering_sizes: list[int], labels: np.ndarray, size: int
) -> int:
    """Return the largest size that fits all classes, unless one class would halve it.

    The reference is the size that the largest class would allow if its regions were compact.
    """
    compact_sizes = [
        min(
            median_high(min(source.pixels.shape[:2]) for source in group),
            isqrt(sum(source.area for source in group) // _MIN_PATCH_COUNT),
        )
        for group in class_sources
    ]
    max_sizes = np.minimum(compact_sizes, covering_sizes)
    index = int(max_sizes.argmin())
    max_size, reference_size = int(max_sizes[index]), min(size, max(compact_sizes))
    if 2 * max_size < reference_size or max_size < min(size, _MIN_SIZE):
        is_thin = covering_sizes[index] < compact_sizes[index]
        problem = "is mostly thinner than" if is_thin else "has too few pixels for four of"
        fix = f", or pass size={max_size}, the largest that it allows" if max_size >= 5 else ""
        alternative = f" {THIN_REGION_HINT}" if is_thin else ""
        raise ValueError(
            f"The class {labels[index]} {problem} the {size}x{size} patches. Give it larger "
            f"images or regions{fix}.{alternative}"
        )
    return min(size, max_size)
