"""Sampling of labelled patches from an image directory, in folds that share no source."""

import hashlib
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from .._parallel import create_progress_bar
from ..checks import check_integer, check_memory
from ..images.batches import ImageError
from ..images.files import read_masked_image
from ..images.intensity import convert_to_grey
from ..images.intensity_range import (
    IntensityRange,
    PixelSummary,
    ValueRange,
    resolve_ranges_by_dtype,
)
from ..images.mask_sampler import MaskSampler
from ..images.masks import get_mask, mask_image
from ..images.patches import cut_patches
from .directory_layout import check_no_mask_files, find_classes
from .folds import FOLD_COUNT, assign_group_folds
from .near_duplicates import align_orientation, compute_perceptual_hash, group_near_duplicates


@dataclass(frozen=True)
class PatchSet:
    """Labelled patches on a common intensity scale, as returned by :func:`sample_folder`.

    Attributes
    ----------
    patches : array of shape (n, size, size), or (n, size, size, 3) in colour
        ``uint8`` if all files are, and otherwise floats from 0 to 1.
    index : DataFrame
        Each patch's ``label``, ``file``, ``row``, ``column``, ``source`` and ``fold``. A source is
        an image with its near-duplicates and its group, or one region of them if the class has no
        other image. All patches of a source are in the same fold.
    skipped : dict
        The reason for skipping each unused file, keyed by relative path.
    ranges : dict
        The intensity range of each dtype.
    directory : Path
        The root directory, to which each ``file`` is relative.
    regions : dict
        The row and column slices of each region, keyed by ``(file, source)``. Only a class's only
        image is split into regions.

    Examples
    --------
    >>> import texture_lib as tl
    >>> sample = tl.sample_folder(tl.data.OPEN_TEXTURES, per_class=8, progress=False)
    >>> sample.index["fold"].nunique(), sample.read(tl.data.OPEN_TEXTURES / "brick.png").shape
    (4, (512, 512))
    """

    patches: np.ndarray
    index: pd.DataFrame
    skipped: dict[str, str] = field(default_factory=dict)
    ranges: dict[np.dtype, IntensityRange] = field(default_factory=dict)
    directory: Path | None = None
    regions: dict[tuple[str, int], tuple[slice, ...]] = field(default_factory=dict)

    def read(self, path: str | PathLike[str], *, masked: bool = False) -> np.ndarray:
        """Read an image file with the patches' preprocessing, as input for a model fitted on them.

        If ``masked`` is true, transparent and no-data pixels are masked.
        """
        image = read_masked_image(path, color=self.patches.ndim == 4)
        explicit_ranges = (
            dtype_range
            for dtype, dtype_range in self.ranges.items()
            if dtype_range.is_explicit and dtype != "u1"
        )
        with reraise_with_path([Path(path)]):
            summaries, value_range = [PixelSummary.from_image(image)], next(explicit_ranges, None)
            intensity_range = resolve_ranges_by_dtype(summaries, value_range, self.ranges)[
                image.dtype
            ]
            intensity_range.check([image])
        pixels = np.nan_to_num(np.asarray(image))  # NaN remains only where there is no data
        is_uint8 = self.patches.dtype == np.uint8
        pixels = (
            intensity_range.quantize(pixels, 256) if is_uint8 else intensity_range.normalize(pixels)
        )
        return mask_image(pixels, get_mask(image)) if masked and np.ma.is_masked(image) else pixels

    def select_files(self, max_per_class: int) -> pd.DataFrame:
        """Return one row of ``index`` for each of at most ``max_per_class`` files of each class.

        The subset is random but repeatable. It takes one file from each source before it takes a
        second from any.
        """
        max_per_class = check_integer("max_per_class", max_per_class, 1)
        files = self.index.drop_duplicates("file").sample(frac=1, random_state=0)
        rank_in_source = files.groupby(["label", "source"]).cumcount()
        files = files.iloc[rank_in_source.argsort(kind="stable")]
        return files.groupby("label").head(max_per_class).sort_index()


class _FilePatches(NamedTuple):
    """The patches from one file, or from one region of it."""

    file: Path
    corners: np.ndarray  # (n, 2): the top-left (row, column) of each patch
    patches: np.ndarray
    source: int = 0  # unique only within the class
    region: tuple[slice, ...] | None = None


def sample_folder(
    folder: str | PathLike[str],
    size: int = 64,
    per_class: int = 60,
    *,
    labels: Callable[[Path], str | float] | None = None,
    groups: Callable[[Path], Hashable] | None = None,
    color: bool = False,
    value_range: ValueRange = None,
    seed: int = 0,
    progress: bool = True,
) -> PatchSet:
    """Sample labelled patches from an image directory, in folds that share no image.

    Patches avoid transparent and no-data pixels. Exact duplicates of an image are skipped, and
    near-duplicates within a class share a fold.

    Parameters
    ----------
    folder : str or path
        The root directory. Without ``labels``, each subdirectory is a class or, if there is none,
        each image.
    size : int
        The side length of a patch, in pixels.
    per_class : int
        The maximum number of patches per class, except that every image yields at least one.
    labels : function, optional
        Maps the ``pathlib.Path`` of each image, at any depth below ``folder``, to its class, as
        ``lambda path: path.name.split("_")[0]`` does. A number is converted to a string.
    groups : function, optional
        Maps a file's ``pathlib.Path`` to a key that correlated images share, such as the specimen
        or patient ID. A group never spans two folds, even across classes.
    color : bool
        Keep the RGB channels instead of converting to greyscale.
    value_range : (low, high), optional
        The pixel values of black and white. If the files have mixed dtypes, 8-bit files and floats
        from 0 to 1 keep their own ranges.
    seed : int
        The random seed for the patch positions and the fold assignment.
    progress : bool
        Show a progress bar after a delay of two seconds.

    Returns
    -------
    PatchSet

    Examples
    --------
    >>> import texture_lib as tl
    >>> tl.sample_folder(tl.data.OPEN_TEXTURES, size=32, per_class=8, progress=False).patches.shape
    (200, 32, 32)
    """
    size, per_class = check_integer("size", size, 5), check_integer("per_class", per_class, 1)
    root = Path(folder).expanduser().resolve()
    for name, function in {"labels": labels, "groups": groups}.items():
        if function is not None and not callable(function):
            raise ValueError(
                f"{name} must be a function, such as lambda path: path.parent.name, "
                f"got {type(function).__name__}."
            )
    files_by_label, skipped = find_classes(root, labels)
    max_patch_count = sum(max(per_class, len(files)) for files in files_by_label.values())
    element_count = (3 if color else 1) * max_patch_count * size**2
    check_memory(2 * element_count, "The patches", "Lower size or per_class.")
    rng = np.random.default_rng(seed)
    extractor = _PatchExtractor(size, per_class, rng, skipped, color, groups is None)
    stacks: list[np.ndarray] = []
    rows: list[tuple[object, ...]] = []
    regions, source_count = {}, 0
    for label, files in create_progress_bar(
        progress, iterable=files_by_label.items(), delay=2, desc="reading"
    ):
        batches = extractor.extract_class_patches(label, files)
        source_indices = np.unique([batch.source for batch in batches], return_inverse=True)[1]
        folds = rng.permutation(source_indices.max() + 1) % FOLD_COUNT
        for batch, source_index in zip(batches, source_indices):
            relative_path = batch.file.relative_to(root).as_posix()
            source, fold = source_count + int(source_index), folds[source_index]
            rows += [(label, relative_path, *corner, source, fold) for corner in batch.corners]
            if batch.region:  # never with groups, which renumber the sources
                regions[relative_path, source] = batch.region
            stacks.append(batch.patches)
        source_count += len(folds)
    index = pd.DataFrame(rows, columns=["label", "file", "row", "column", "source", "fold"])
    if groups is not None:
        index = assign_group_folds(index, lambda file: groups(root / file), rng)
    check_no_mask_files({path: summary.subsample for path, summary in extractor.summaries.items()})
    with reraise_with_path(list(extractor.summaries)):
        ranges = resolve_ranges_by_dtype(list(extractor.summaries.values()), value_range, {})
    for path, (subsample, _) in extractor.summaries.items():
        with reraise_with_path([path]):
            ranges[subsample.dtype].check([subsample])
    if value_range is not None or any(stack.dtype != np.uint8 for stack in stacks):
        stacks = [ranges[stack.dtype].normalize(stack) for stack in stacks]
    skip_reasons = {
        path.relative_to(root).as_posix(): reason for path, reason in sorted(skipped.items())
    }
    return PatchSet(np.concatenate(stacks), index, skip_reasons, ranges, root, regions)


@dataclass
class _PatchExtractor:
    """Extracts patches class by class, with one image in memory at a time.

    ``skipped``, ``summaries`` and ``file_by_digest`` are updated in place across classes.
    """

    size: int
    per_class: int
    rng: np.random.Generator
    skipped: dict[Path, str]
    color: bool
    can_split_image: bool  # whether a class's only image may be split into regions
    summaries: dict[Path, PixelSummary] = field(default_factory=dict)
    #: The label and path of the first file with each SHA-256 digest of the pixels.
    file_by_digest: dict[bytes, tuple[str, Path]] = field(default_factory=dict)

    def extract_class_patches(self, label: str, files: list[Path]) -> list[_FilePatches]:
        """Return the patches of one class. Near-duplicate files get the same ``source``."""
        batches, hashes, shapes = [], [], []
        patch_counts = _distribute_counts(self.per_class, len(files), min_count=1)
        for file, patch_count in zip(files, patch_counts):
            image = read_masked_image(file, color=self.color)
            pixels = np.ma.filled(image, 0)
            digest = hashlib.sha256(pixels.tobytes() + repr(image.shape).encode()).digest()
            first_label, first_file = self.file_by_digest.setdefault(digest, (label, file))
            if first_label != label:
                raise ValueError(
                    f"{file} and {first_file} are identical images in different classes. "
                    "Remove one."
                )
            if first_file != file:
                self.skipped[file] = f"a copy of {first_file.name}"
                continue
            with reraise_with_path([file]):
                self.summaries[file] = PixelSummary.from_image(image)
            corners = self._sample_corners(image, patch_count)
            if not len(corners):
                raise ValueError(
                    f"{file} ({image.shape[0]}x{image.shape[1]}) is too small for a patch of "
                    f"{self.size}x{self.size} opaque pixels. Remove it, or lower size."
                )
            batches.append(_FilePatches(file, corners, cut_patches(pixels, corners, self.size)))
            hashes.append(compute_perceptual_hash(convert_to_grey(np.atleast_3d(pixels))))
            shapes.append(image.shape[:2])
        group_ids = group_near_duplicates(hashes)
        if self.can_split_image and not group_ids.any():  # one image, up to near-duplicates
            unique_files = [batch.file for batch in batches]
            region_batches = self._extract_region_patches(unique_files, hashes, shapes)
            if len({batch.source for batch in region_batches}) > 1:
                return region_batches
        if self.can_split_image and len(batches) == 1:
            raise ValueError(
                f"{batches[0].file} is its class's only image, and two disjoint patches of "
                f"size={self.size} do not fit in it. Add an image, or lower size to "
                f"{max(shapes[0]) // 2} or less."
            )
        return [batch._replace(source=group_id) for batch, group_id in zip(batches, group_ids)]

    def _sample_corners(self, image: np.ndarray, patch_count: int) -> np.ndarray:
        sampler = MaskSampler(image.shape, get_mask(image) if np.ma.is_masked(image) else None)
        return sampler.sample_distinct_corners(self.size, patch_count, self.rng)

    def _extract_region_patches(
        self, files: list[Path], hashes: list[np.ndarray], shapes: list[tuple[int, ...]]
    ) -> list[_FilePatches]:
        """Split a class's only image into at most 2x2 regions, and sample each as one source.

        ``files`` are near-duplicates of that image. The grid is aligned to each file's orientation,
        so that a source covers the same content in all of them.
        """
        smallest_index = int(np.prod(shapes, axis=1).argmin())
        grid_shape = np.minimum(np.array(shapes[smallest_index]) // self.size, 2)
        region_grid, batches = np.arange(grid_shape.prod()).reshape(grid_shape), []
        region_count = region_grid.size * len(files)
        patch_counts = _distribute_counts(self.per_class, region_count, min_count=2)
        for file, image_hash in zip(files, hashes):
            image = read_masked_image(file, color=self.color)
            aligned_grid = align_orientation(region_grid, hashes[smallest_index], image_hash)
            region_shape = np.array(image.shape[:2]) // aligned_grid.shape
            for grid_index, source in np.ndenumerate(aligned_grid):
                offset = region_shape * grid_index
                slices = tuple(
                    slice(start, start + length) for start, length in zip(offset, region_shape)
                )
                corners = self._sample_corners(image[slices], next(patch_counts)) + offset
                if len(corners):
                    patches = cut_patches(np.asarray(image), corners, self.size)
                    batches.append(_FilePatches(file, corners, patches, source, slices))
        return batches


@contextmanager
def reraise_with_path(paths: Sequence[Path]) -> Iterator[None]:
    """Convert an ``ImageError`` to a ``ValueError`` that names the file ``paths[error.index]``."""
    try:
        yield
    except ImageError as error:
        raise ValueError(f"{paths[error.index]} {error.problem}") from None


def _distribute_counts(total: int, bin_count: int, min_count: int) -> Iterator[int]:
    """Divide ``total`` evenly among ``bin_count`` bins, then raise each count to ``min_count``."""
    return (max(min_count, total // bin_count + (i < total % bin_count)) for i in range(bin_count))
