"""Discovery of the classes in an image directory, and validation of its layout."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import combinations
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from ..images.files import read_image

_TIFF_EXTENSIONS = (".tif", ".tiff", ".btf", ".tf2", ".tf8")
_IMAGE_EXTENSIONS = (
    ".png",
    ".jpg",
    ".jpeg",
    ".jfif",
    *_TIFF_EXTENSIONS,
    ".gif",
    ".bmp",
    ".pgm",
    ".ppm",
    ".webp",
)
# Names of a data set's split or other structural directory, rather than of a class.
_SPLIT_DIRECTORY = re.compile(
    r"(?<![a-z])(train|test|val|eval|holdout)(?:s|ing|id|idation|uation|set|data)?(?![a-z])"
    r"|^(fold|split|batch|set|part)[ _-]?\d+$"
    r"|^(dev|image|mask|label|annotation)s?$"
)
# Names of a directory of masks. The singular "mask" may be a class, as opposed to "no_mask".
_MASK_DIRECTORY = re.compile(r"(?<![a-z])(masks|labels|annotations|ground[ _-]?truths?)$|^gt$")
_MASK_WORDS = {"mask", "masks", "label", "labels", "gt", "seg", "roi"}
_MAX_MASK_VALUE_COUNT = 8


def find_images(root: Path) -> tuple[list[Path], dict[Path, str]]:
    """Return the image files below ``root``, and the reason to skip each other visible file."""
    if not root.is_dir():
        raise FileNotFoundError(f"There is no directory at {root}.")
    paths = sorted(_find_files(root, set()))
    skipped = {path: "not an image type that can be read" for path in paths if not _is_image(path)}
    return [path for path in paths if path not in skipped], skipped


def find_classes(
    root: Path, get_label: Callable[[Path], Any] | None = None
) -> tuple[dict[str, list[Path]], dict[Path, str]]:
    """Return the image files of each class, and the reason for skipping each other visible file.

    Without ``get_label``, each subdirectory is a class or, if there is none, each image.
    """
    image_paths, skipped = find_images(root)
    subdirectories = [path.name for path in _list_visible_entries(root) if path.is_dir()]
    files_by_label: dict[str, list[Path]] = {}
    hint = f"Each class needs a subdirectory with {', '.join(_IMAGE_EXTENSIONS)} files."
    if get_label is not None:
        for path in image_paths:
            files_by_label.setdefault(_compute_label(get_label, path), []).append(path)
        files_by_label = dict(sorted(files_by_label.items()))
        hint = f"labels returned {list(files_by_label)} for its {len(image_paths)} images."
    elif subdirectories:
        files_by_label = {name: [] for name in subdirectories}
        for path in image_paths:
            if path.parent == root:
                skipped[path] = "in no class's subfolder"
            else:
                files_by_label[path.relative_to(root).parts[0]].append(path)
        _check_no_split_directories(root, files_by_label)
    else:
        files_by_label = {path.name: [path] for path in image_paths}
    _check_no_mask_directories(root, subdirectories)
    for label, paths in files_by_label.items():
        if not paths:
            raise ValueError(f"{root / label} contains no images. Remove it, or add images. {hint}")
    if len(files_by_label) < 2:
        raise ValueError(
            f"{root} must contain at least 2 classes, got {len(files_by_label)}. {hint}"
        )
    return files_by_label, skipped


def _compute_label(get_label: Callable[[Path], Any], path: Path) -> str:
    try:
        label = get_label(path)
    except Exception as error:
        error.add_note(f"labels raised this error for {path}.")
        raise
    if not isinstance(label, (str, Real, np.bool_)) or label == "" or label != label:  # NaN
        raise ValueError(
            f"labels returned {label!r} for {path}. Return a non-empty string or a number, such as "
            "match.group(1) of a regular expression."
        )
    return str(label)


def _check_no_split_directories(root: Path, files_by_label: dict[str, list[Path]]) -> None:
    """Raise ``ValueError`` if subdirectories of ``root`` are named like data set splits.

    ``train/oak`` and ``test/oak`` have the same structure as ``oak/day1`` and ``ash/day1``, so only
    the names distinguish splits from classes.
    """
    matches = {
        name: _SPLIT_DIRECTORY.search(_convert_to_snake_case(name)) for name in files_by_label
    }
    split_keywords = {name: "".join(match.groups("")) for name, match in matches.items() if match}
    child_directories = {
        name: {path.relative_to(root).parts[1] for path in paths if path.parent != root / name}
        for name, paths in files_by_label.items()
    }
    parent_counts = Counter(child for children in child_directories.values() for child in children)
    if len(set(split_keywords.values())) > 1 or any(
        parent_counts[child] > 1 for name in split_keywords for child in child_directories[name]
    ):
        raise ValueError(
            f"The subdirectories of {root} ({', '.join(split_keywords)}) look like data set "
            f"splits, not classes. Pass one split, such as {root / next(iter(split_keywords))}, "
            "or merge them by class. If they are classes, rename them."
        )


def _check_no_mask_directories(root: Path, names: list[str]) -> None:
    for name in names:
        if _MASK_DIRECTORY.search(_convert_to_snake_case(name)):
            raise ValueError(
                f"{root / name} looks like a directory of masks, not a class. Move it out of "
                f"{root}. If it is a class, rename it."
            )


def check_no_mask_files(subsamples: Mapping[Path, np.ndarray]) -> None:
    """Raise ``ValueError`` for a file that has both the pixel values and the name of a mask.

    A mask's name contains the name of an image, or it or its directory's name contains one of
    ``_MASK_WORDS``. ``subsamples`` holds a subsample of each file's pixels.
    """
    value_counts = {path: len(np.unique(pixels)) for path, pixels in subsamples.items()}
    image_names = {
        _split_words(path.stem)
        for path, value_count in value_counts.items()
        if value_count > _MAX_MASK_VALUE_COUNT
    }
    for path, pixels in subsamples.items():
        words, has_few_values = _split_words(path.stem), value_counts[path] <= _MAX_MASK_VALUE_COUNT
        if _MASK_WORDS.isdisjoint(words + _split_words(path.parent.name)):
            ngrams = (words[start:stop] for start, stop in combinations(range(len(words) + 1), 2))
            is_mask = has_few_values and not image_names.isdisjoint(ngrams)
        else:  # a JPEG mask has many values, but nearly all are close to its extremes
            extreme_count = int(np.histogram(pixels, 8)[0][[0, -1]].sum())
            is_mask = has_few_values or extreme_count > 0.95 * pixels.size
        if is_mask and value_counts[path] > 1:
            raise ValueError(
                f"{path} looks like the mask of an image, by its name and its pixel values. Move "
                "the masks out of the directory. If it is an image, rename it."
            )


def _convert_to_snake_case(name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower()


def _split_words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+|\d+", name.lower()))


def _is_image(path: Path) -> bool:
    """Return whether ``path`` is an image, by its extension if alphabetic, else by decoding it.

    Trusting the extension makes a corrupt image an error later, instead of a skipped file.
    """
    if path.suffix[1:2].isalpha():
        return path.suffix.lower() in _IMAGE_EXTENSIONS
    try:
        read_image(path)
    except OSError, ValueError:
        return False
    return True


def _find_files(directory: Path, ancestors: set[Path]) -> Iterator[Path]:
    """Yield the visible files below ``directory``, following symlinks that form no cycle."""
    target = directory.resolve()
    if not any(ancestor.is_relative_to(target) for ancestor in ancestors):
        for path in _list_visible_entries(directory):
            yield from _find_files(path, ancestors | {target}) if path.is_dir() else [path]


def _list_visible_entries(directory: Path) -> list[Path]:
    paths = sorted(directory.iterdir())
    return [
        path
        for path in paths
        if path.name[0] != "." and path.name not in ("__MACOSX", "__pycache__")
    ]
