"""A classifier of whole images, applied to files: cross-validation, and labelling a directory."""

import csv
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.utils.validation import check_is_fitted

from .._files import escape_formula
from .._parallel import create_progress_bar
from ..checks import check_integer
from ..data.directory import PatchSet, reraise_with_path
from ..data.directory_layout import find_images
from ..data.folds import check_classes_span_folds
from ..images.batches import ImageError
from ..images.files import read_masked_image
from .metrics import compute_accuracy_interval, compute_confusion_matrix


@dataclass(frozen=True)
class CrossValidation:
    """The result of :func:`cross_validate_classifier`.

    Attributes
    ----------
    predictions : DataFrame
        A row for each image, or for each region of a class's only image: its ``label``, ``file``,
        ``source`` and ``fold``, the ``predicted`` class, and that class's ``probability``.

    Examples
    --------
    >>> import pandas as pd, texture_lib as tl
    >>> table = pd.DataFrame({"label": [*"aabb"], "source": range(4), "predicted": [*"abbb"]})
    >>> tl.CrossValidation(table).accuracy().round().to_dict()
    {'accuracy': 75.0, 'low': 30.0, 'high': 95.0}
    """

    predictions: pd.DataFrame

    def accuracy(self) -> pd.Series:
        """Return the balanced ``accuracy`` in %, and the ``low`` and ``high`` of a 95 % interval.

        As in :meth:`Comparison.accuracy`, it is a Wilson score interval that counts sources.
        """
        return compute_accuracy_interval(self.predictions, self.predictions["predicted"])

    def confusion(self) -> pd.DataFrame:
        """Return the counts of images or regions, by true class (rows) and predicted class."""
        return compute_confusion_matrix(self.predictions)


def cross_validate_classifier(
    classifier: Any, sample: PatchSet, max_files_per_class: int = 20, *, progress: bool = True
) -> CrossValidation:
    """Classify each whole image of a sample, with a classifier trained on the other folds.

    The folds are the sample's, so near-duplicates and groups are never split between training and
    testing. If the sample has split a class's only image into regions, each counts as an image.

    Parameters
    ----------
    classifier : TextureClassifier
        Or another scikit-learn classifier that takes a list of images and has ``predict_proba``.
        Each fold trains an unfitted copy.
    sample : PatchSet
        From :func:`sample_folder`. Its files are read again; its patches are not used.
    max_files_per_class : int
        The limit on each fold's training files, which are held in memory and are chosen by
        :meth:`PatchSet.select_files`. Every file is tested, one at a time.
    progress : bool
        Show a progress bar after a delay of two seconds.

    Returns
    -------
    CrossValidation

    Examples
    --------
    >>> import texture_lib as tl
    >>> sample = tl.sample_folder(
    ...     tl.data.OPEN_TEXTURES, labels=lambda path: "brick" in path.name, progress=False
    ... )
    >>> classifier = tl.TextureClassifier(tl.RunLength(), views=20, random_state=0)
    >>> tl.cross_validate_classifier(classifier, sample).confusion().sum(axis=1).to_dict()
    {'False': 23, 'True': 2}
    """
    check_integer("max_files_per_class", max_files_per_class, 1)
    if (directory := sample.directory) is None:
        raise ValueError("sample has no directory to read from. Pass the result of sample_folder.")
    check_classes_span_folds(sample.index)
    rows = sample.index[["label", "file", "source", "fold"]].drop_duplicates(ignore_index=True)

    def read_row(row: Any) -> np.ndarray:
        image = sample.read(directory / row.file, masked=True)
        return image[sample.regions.get((row.file, row.source), ...)].copy()  # frees the rest

    results = {}
    for fold, test_rows in rows.groupby("fold"):
        train_rows = rows[rows["fold"] != fold]
        files = replace(sample, index=train_rows).select_files(max_files_per_class)["file"]
        train_rows = train_rows[train_rows["file"].isin(files)]
        with reraise_with_path([directory / file for file in train_rows["file"]]):
            model = clone(classifier).fit(
                list(map(read_row, train_rows.itertuples())), train_rows["label"]
            )
        for row in create_progress_bar(
            progress, iterable=list(test_rows.itertuples()), delay=2, desc=f"testing fold {fold}"
        ):
            with reraise_with_path([directory / row.file]):
                results[row.Index] = _classify_image(model, read_row(row))
    columns = ["predicted", "probability"]
    return CrossValidation(rows.join(pd.DataFrame.from_dict(results, "index", columns=columns)))


def label_directory(
    classifier: Any,
    directory: str | PathLike[str],
    output_path: str | PathLike[str],
    *,
    sample: PatchSet | None = None,
    progress: bool = True,
) -> dict[str, str]:
    """Classify each image file below a directory, and write the results to a new CSV file.

    The columns are ``file``, relative to the directory, the most probable ``label``, and its
    ``probability``. Text is escaped as in :meth:`Comparison.to_csv`. One image is in memory at a
    time, and an interruption keeps the rows so far. Transparent and no-data pixels are ignored.

    Parameters
    ----------
    classifier : TextureClassifier
        A fitted one.
    directory : str or path
        Its subdirectories are included.
    output_path : str or path
        If it exists, ``FileExistsError`` is raised.
    sample : PatchSet, optional
        The sample whose :meth:`~PatchSet.read` read the training images, so that the new files get
        the same intensity scale. Without it they keep their stored values, which for 8-bit files
        is the same.
    progress : bool
        Show a progress bar after a delay of two seconds.

    Returns
    -------
    dict
        The reason for skipping each file that could not be read or classified, keyed by relative
        path. These files have no row.

    Examples
    --------
    >>> import pathlib, tempfile, pandas as pd, texture_lib as tl
    >>> names, textures = ["brick", "gravel"], tl.data.open_textures()
    >>> classifier = tl.TextureClassifier(tl.RunLength(), views=20, random_state=0)
    >>> classifier = classifier.fit([textures[name] for name in names], names)
    >>> with tempfile.TemporaryDirectory() as output_directory:
    ...     path = pathlib.Path(output_directory, "labels.csv")
    ...     skipped = tl.label_directory(classifier, tl.data.OPEN_TEXTURES, path)
    ...     print(pd.read_csv(path, index_col="file").loc["gravel.png", "label"])
    gravel
    """
    check_is_fitted(classifier)
    root = Path(directory).expanduser().resolve()
    paths, skipped = find_images(root)
    if not paths:
        raise ValueError(f"{root} contains no image files.")
    if sample is None:
        read = partial(read_masked_image, color=bool(classifier.channels_))
    else:
        read = partial(sample.read, masked=True)
    output_path = Path(output_path).expanduser()
    with open(
        output_path, "x", encoding="utf-8-sig", errors="backslashreplace", newline=""
    ) as file:
        writer = csv.writer(file)
        writer.writerow(["file", "label", "probability"])
        for path in create_progress_bar(progress, iterable=paths, delay=2, desc="labelling"):
            try:
                result = _classify_image(classifier, read(path))
            except (OSError, ValueError) as error:
                skipped[path] = error.problem if isinstance(error, ImageError) else str(error)
            else:
                writer.writerow(map(escape_formula, [path.relative_to(root).as_posix(), *result]))
    return {path.relative_to(root).as_posix(): reason for path, reason in sorted(skipped.items())}


def _classify_image(classifier: Any, image: np.ndarray) -> tuple[Any, float]:
    """Return the most probable class of ``image``, and its probability."""
    (probabilities,) = classifier.predict_proba([image])
    return classifier.classes_[probabilities.argmax()], float(probabilities.max())
