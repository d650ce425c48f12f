"""The patches that classify a whole image: evenly spread over its region, and at several scales."""

from collections.abc import Iterator
from math import ceil

import numpy as np
from scipy.stats.qmc import Sobol

from ..images.augmentation import PatchSource, resize_crop

INITIAL_PATCH_COUNT = 8
_MAX_PATCH_COUNT = 1024
# Every aligned run of 4**k Sobol points has one point in each cell of a 2**k x 2**k grid. The
# shift moves the first point from a corner to the centre.
_POINTS = (Sobol(2, scramble=False).random(_MAX_PATCH_COUNT) + 17 / 32) % 1
# The scales cycle through these powers of zoom. They extend further towards reduction, since
# enlarging a training patch cannot supply the detail that a nearer photograph has.
_ZOOM_EXPONENTS = np.array([0, 0, 0, 0, 1.5, 1.5, 1, -1])


class PredictionSampler:
    """A fixed sequence of patches, whose every prefix is spread over the image.

    ``sides`` has the side of each patch's crop, which is resized to ``size``.
    """

    def __init__(self, source: PatchSource, size: int, zoom: float) -> None:
        self._source, self._size = source, size
        #: The area of the region, in patches.
        self.relative_area = source.area / size**2
        tile_count = ceil(max(2 * self.relative_area**0.5 - 1, 1) ** 2)  # with 50 % overlap
        sides, patch_count = np.array([size]), min(tile_count, _MAX_PATCH_COUNT)
        if zoom > 1 and source.sampler.max_size > size:
            sides = np.rint(size * zoom**_ZOOM_EXPONENTS).astype(int)
            sides = sides.clip(1, max(source.sampler.get_covering_size(int(sides.max())), size))
            patch_count = max(patch_count, INITIAL_PATCH_COUNT)
        self.sides = np.resize(sides, patch_count)

    def generate_patches(self, start: int, stop: int) -> Iterator[np.ndarray]:
        """Yield the patches from index ``start`` to ``stop``, or to the end of the sequence."""
        sides, crops = self.sides[start:stop].tolist(), {}
        for side in set(sides):  # each scale continues its own prefix of the points
            points = _POINTS[np.count_nonzero(self.sides[:start] == side) :][: sides.count(side)]
            crops[side] = iter(self._source.cut_patches(side, points))
        for side in sides:
            yield resize_crop(next(crops[side]), self._size)
