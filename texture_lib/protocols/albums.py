"""The data sets that experiments run on."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from skimage.transform import resize

from .. import data
from .frames import filter_usable_frames

#: Brodatz numbers: 3 stands for D3.
SAYADI_TEXTURE_IDS: tuple[int, ...] = (3, 4, 5, 9, 12, 15, 16, 17, 19, 20, 21, 24, 29, 38, 51, 57)
SAYADI_TEXTURE_IDS += (68, 77, 78, 79, 84, 92, 93, 94, 112)
MAGOULAS_TEXTURE_IDS = (3, 5, 9, 12, 15, 20, 51, 68, 77, 78, 79, 93)
POOL_SIZE = 50  # random texture sets are sampled from this many of the most homogeneous textures
RANDOM_SET_COUNT = 8  # for each seed

#: The class indices of each texture set, by its label in a result's ``plates`` column.
TextureSets = dict[str, np.ndarray]

# The bundled textures that substitute for the twelve of Magoulas et al.
_OPEN_TWELVE: tuple[str, ...] = ("brick", "carpet", "desert", "dirt", "forest_floor", "grass")
_OPEN_TWELVE += ("gravel", "ground", "jungle", "old_brick", "potato_field", "rock")


@dataclass(frozen=True, eq=False)
class Album:
    """A data set of named texture images, each of which is one class.

    Parameters
    ----------
    names : tuple of str
    plates : tuple of arrays
        Grey ``uint8`` images, one for each name, of at least ``side`` by ``side`` pixels.
    side : int
        Experiments use the central square of this side: 256 for those of Sayadi et al., and 512
        for those of Magoulas et al.
    chosen : int, optional
        In experiments that score several texture sets, the set labelled "chosen" is the first
        ``chosen`` images; by default, all. The other experiments use every image.
    pool : tuple of int
        The indices of the images from which those experiments also sample random texture sets.
        There must be at least ``chosen`` of them.

    Examples
    --------
    >>> import texture_lib as tl
    >>> from texture_lib.protocols import Album
    >>> textures = tl.data.open_textures()
    >>> Album(tuple(textures), tuple(textures.values()), side=256).images[0].shape
    (256, 256)
    """

    names: tuple[str, ...]
    plates: tuple[np.ndarray, ...]
    side: int
    chosen: int | None = None
    pool: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        for name, image in zip(self.names, self.plates, strict=True):
            if image.dtype != np.uint8 or image.ndim != 2 or min(image.shape) < self.side:
                raise ValueError(
                    f"{name} is {image.dtype} with shape {image.shape}. plates must hold grey "
                    f"uint8 images of at least {self.side}x{self.side} pixels."
                )

    def __sizeof__(self) -> int:
        """Dask sends an argument that reports a large size once per worker, not once per job."""
        return sum(image.nbytes for image in self.plates)

    @property
    def images(self) -> list[np.ndarray]:
        """The central ``side`` by ``side`` crop of each image."""
        return [crop_center(image, self.side) for image in self.plates]

    def first(self, count: int) -> Album:
        """Return an album of the first ``count`` images, without a pool."""
        return Album(self.names[:count], self.plates[:count], self.side)

    def resize(self) -> Album:
        """Return an album whose images are downsampled to ``side``, and so are not cropped."""
        shape = self.side, self.side
        resized = (resize(x, shape, anti_aliasing=True, preserve_range=True) for x in self.plates)
        return replace(self, plates=tuple(np.rint(x).astype(np.uint8) for x in resized))

    def dither(self) -> Album:
        """Return an album whose images have no gaps in their grey-level histograms."""
        rng = np.random.default_rng(0)
        return replace(self, plates=tuple(dither_image(image, rng) for image in self.plates))

    def compute_mean_variance(self) -> float:
        return float(np.mean([image.var() for image in self.images]))

    def sample_texture_sets(self, seed: int) -> TextureSets:
        """Return the chosen texture set, and this seed's random sets if there is a pool."""
        class_count, rng = self.chosen or len(self.plates), np.random.default_rng([seed, 1])
        texture_sets = {"chosen": np.arange(class_count)}
        for index in range(RANDOM_SET_COUNT if self.pool else 0):
            texture_sets[f"random {index + 1}"] = rng.choice(self.pool, class_count, replace=False)
        return texture_sets


def crop_center(image: np.ndarray, side: int) -> np.ndarray:
    top, left = ((length - side) // 2 for length in image.shape)
    return image[top : top + side, left : left + side]


def dither_image(image: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Add uniform noise that keeps each pixel nearer its own level than any other level in use."""
    used_levels = np.flatnonzero(np.bincount(image.ravel()))
    midpoints = (used_levels[:-1] + used_levels[1:]) / 2
    bin_edges = np.concatenate([used_levels[:1], midpoints, used_levels[-1:]])
    bin_indices = used_levels.searchsorted(image)
    return np.rint(rng.uniform(bin_edges[bin_indices], bin_edges[bin_indices + 1])).astype(np.uint8)


def compute_inhomogeneity(image: np.ndarray) -> float:
    """Return the variation of mean and contrast among 64x64 blocks, over the image's contrast."""
    blocks = crop_center(image, 512).reshape(8, 64, 8, 64)
    return float((blocks.mean(axis=(1, 3)).std() + blocks.std(axis=(1, 3)).std()) / blocks.std())


def _build_album(
    images: dict[str, np.ndarray], chosen: Iterable[str], side: int, pool: Iterable[str] = ()
) -> Album:
    chosen, pool = list(chosen), list(pool)
    names = tuple(dict.fromkeys(chosen + pool))
    pool_indices = tuple(names.index(name) for name in pool)
    return Album(names, tuple(images[name] for name in names), side, len(chosen), pool_indices)


def _load_brodatz(texture_ids: Iterable[int], side: int, with_pool: bool) -> Album:
    images = data.brodatz()
    pool = sorted(images, key=lambda name: compute_inhomogeneity(images[name])) if with_pool else []
    return _build_album(images, [f"D{number}" for number in texture_ids], side, pool[:POOL_SIZE])


@cache
def load_sayadi_album() -> Album:
    return _load_brodatz(SAYADI_TEXTURE_IDS, 256, with_pool=False)


@cache
def load_sayadi_pool() -> Album:
    return _load_brodatz(SAYADI_TEXTURE_IDS, 256, with_pool=True)


@cache
def load_magoulas_album() -> Album:
    return _load_brodatz(MAGOULAS_TEXTURE_IDS, 512, with_pool=False)


@cache
def load_magoulas_pool() -> Album:
    return _load_brodatz(MAGOULAS_TEXTURE_IDS, 512, with_pool=True)


@cache
def load_brodatz_album() -> Album:
    images = data.brodatz()
    return _build_album(images, images, 640)


@cache
def open_album(side: int = 256) -> Album:
    """Return the 25 bundled textures."""
    images = data.open_textures()
    return _build_album(images, images, side)


@cache
def open_twelve(side: int = 512) -> Album:
    """Return twelve of the bundled textures."""
    return _build_album(data.open_textures(), _OPEN_TWELVE, side)


@cache
def load_micrographs() -> tuple[data.Micrograph, ...]:
    return tuple(data.load_micrographs())


@cache
def load_colonoscopy_frames() -> tuple[data.Frame, ...]:
    return filter_usable_frames(data.colonoscopy().values())
