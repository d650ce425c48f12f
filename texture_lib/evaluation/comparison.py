"""Comparison of descriptors by cross-validated classification accuracy."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from .._files import escape_formula
from .._parallel import create_progress_bar
from ..base import as_descriptor, check_feature_matrix, check_finite_features
from ..classifiers.linear import linear_classifier
from ..data.directory import PatchSet
from ..data.folds import check_classes_span_folds
from ..descriptors.color import wrap_for_color
from ..descriptors.composition import bind_intensity_ranges
from ..descriptors.cooccurrence import Cooccurrence
from ..descriptors.fractal import FractalDimension
from ..descriptors.gabor import GaborBank
from ..descriptors.local_binary_pattern import LocalBinaryPattern
from ..descriptors.multiscale import MultiscaleStatistics
from ..descriptors.run_length import RunLength
from ..descriptors.wavelet import WaveletCooccurrence
from ..filters.exponential import ExponentialAR
from ..filters.lattice import CumulantLattice
from ..filters.linear import LinearAR
from ..filters.volterra import VolterraAR
from ..images.batches import ImageError
from .metrics import compute_accuracy_interval, compute_confusion_matrix


def all_descriptors() -> dict[str, Any]:
    """Return a new instance of each descriptor, with its default parameters.

    Returns
    -------
    dict
        The descriptors, keyed by name. Volterra has ``order=5``, since LDA would be too slow on
        the default's 6,480 features.

    Examples
    --------
    >>> import texture_lib as tl
    >>> tl.all_descriptors()["Volterra"]
    VolterraAR(order=5)
    """
    return {
        "Linear": LinearAR(),
        "Volterra": VolterraAR(order=5),
        "Exponential": ExponentialAR(),
        "Lattice": CumulantLattice(),
        "Co-occurrence": Cooccurrence(),
        "Run length": RunLength(),
        "Fractal": FractalDimension(),
        "Wavelet": WaveletCooccurrence(),
        "LBP": LocalBinaryPattern(),
        "Gabor": GaborBank(),
        "Multiscale": MultiscaleStatistics(),
    }


@dataclass(frozen=True)
class Comparison:
    """The result of :func:`compare_descriptors`.

    Attributes
    ----------
    sample : PatchSet
    features : dict of DataFrame
        Each descriptor's features, with a row for each patch.
    predictions : dict of DataFrame
        The sample's index, with each descriptor's cross-validated ``predicted`` and ``margin``.
        The margin is the true class's decision score minus the highest score of any other class,
        so it is negative for a misclassified patch.

    Examples
    --------
    >>> import texture_lib as tl
    >>> sample = tl.sample_folder(tl.data.OPEN_TEXTURES, per_class=8, progress=False)
    >>> result = tl.compare_descriptors(sample, {"runs": tl.RunLength()}, progress=False)
    >>> result.confusion("runs").shape
    (25, 25)
    """

    sample: PatchSet
    features: dict[str, pd.DataFrame]
    predictions: dict[str, pd.DataFrame]

    def accuracy(self) -> pd.DataFrame:
        """Return the balanced accuracy in %, best first, with a 95 % Wilson score interval.

        All classes have equal weight, so chance level is 100 divided by the number of classes.
        Patches of one source are not independent, so the interval's sample size counts sources.

        Returns
        -------
        DataFrame
            A row for each descriptor, with the columns ``accuracy``, ``low`` and ``high``.
        """
        rows = {
            name: compute_accuracy_interval(self.sample.index, table["predicted"])
            for name, table in self.predictions.items()
        }
        return pd.DataFrame(rows).T.sort_values("accuracy", ascending=False, kind="stable")

    def confusion(self, name: str) -> pd.DataFrame:
        """Return the confusion matrix of the descriptor ``name``, as a DataFrame of patch counts.

        Rows are true classes, and columns are predicted classes. ``name`` is a key of
        ``predictions``.
        """
        return compute_confusion_matrix(self.predictions[name])

    def worst(self, name: str, count: int = 8) -> pd.DataFrame:
        """Return the ``count`` rows of ``predictions[name]`` with the lowest ``margin``.

        These are the patches that the descriptor ``name`` classifies worst. Their pixels are
        ``sample.patches[rows.index]``.
        """
        return self.predictions[name].nsmallest(count, "margin")

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Write each patch's ``sample.index`` row and its features, named ``descriptor:feature``.

        A label, file name or column name that a spreadsheet would evaluate as a formula gets a
        leading apostrophe, which prevents CSV injection.
        """
        metadata = self.sample.index.copy()
        for column in ("label", "file"):
            metadata[column] = metadata[column].map(escape_formula)
        feature_tables = [table.add_prefix(f"{name}:") for name, table in self.features.items()]
        pd.concat([metadata, *feature_tables], axis=1).rename(columns=escape_formula).to_csv(
            path, index=False, encoding="utf-8-sig", errors="backslashreplace"
        )


def compare_descriptors(
    sample: PatchSet, descriptors: Mapping[str, Any] | None = None, *, progress: bool = True
) -> Comparison:
    """Cross-validate :func:`linear_classifier` on each descriptor, over the sample's folds.

    The class priors are uniform, to match the balanced accuracy.

    Parameters
    ----------
    sample : PatchSet
    descriptors : dict, optional
        Functions or transformers, keyed by name; by default, :func:`all_descriptors`. Each is
        fitted once, on all patches, so one that learns from them would leak test data. The
        built-in descriptors do not. In a colour sample, a function or a :class:`Descriptor` is
        applied to each channel.
    progress : bool
        Show a progress bar.

    Returns
    -------
    Comparison

    Examples
    --------
    >>> import numpy as np, texture_lib as tl
    >>> sample = tl.sample_folder(tl.data.OPEN_TEXTURES, per_class=8, progress=False)
    >>> descriptors = {"mean": np.mean, "pairs": tl.Cooccurrence()}
    >>> list(tl.compare_descriptors(sample, descriptors, progress=False).accuracy().index)
    ['pairs', 'mean']
    """
    descriptors = all_descriptors() if descriptors is None else descriptors
    if not isinstance(descriptors, Mapping):
        raise ValueError(
            f"descriptors must be a mapping, got {type(descriptors).__name__}. Pass the "
            'descriptors by name, as in {"mine": descriptor}.'
        )
    index, features, predictions = sample.index.reset_index(drop=True), {}, {}
    classes, y_true = np.unique(index["label"], return_inverse=True)
    check_classes_span_folds(index)
    min_train_count = len(index) - index["fold"].value_counts().max()
    if min_train_count <= len(classes):
        raise ValueError(
            f"Each training set needs more patches than the {len(classes)} classes, got "
            f"{min_train_count}. Add images, or raise per_class."
        )
    classifier = linear_classifier(priors=np.full(len(classes), 1 / len(classes)))
    for name, descriptor in create_progress_bar(
        progress, iterable=descriptors.items(), desc="comparing"
    ):
        features[name] = _extract_features(sample, name, as_descriptor(descriptor))
        X = features[name].to_numpy()
        folds = PredefinedSplit(index["fold"])
        scores = cross_val_predict(classifier, X, y_true, cv=folds, method="decision_function")
        if scores.ndim == 1:  # with two classes, the score of class 1 relative to class 0
            scores = np.column_stack([np.zeros_like(scores), scores])
        is_true_class = y_true[:, None] == np.arange(len(classes))
        margin = scores[is_true_class] - np.where(is_true_class, -np.inf, scores).max(axis=1)
        predictions[name] = index.assign(predicted=classes[scores.argmax(axis=1)], margin=margin)
    return Comparison(replace(sample, index=index), features, predictions)


def _extract_features(sample: PatchSet, name: str, descriptor: Any) -> pd.DataFrame:
    """Fit ``descriptor`` on all patches of ``sample``, and return one row of features for each."""
    if sample.patches.ndim == 4:
        descriptor = wrap_for_color(descriptor)
    if sample.ranges and sample.patches.dtype != np.uint8:  # sample_folder has normalized them
        try:
            bind_intensity_ranges(descriptor, [np.concatenate(sample.patches)], value_range=(0, 1))
        except ImageError as error:
            raise ValueError(
                f"The value_range of {name} does not match the sample's patches, which are "
                "normalized to (0, 1). Pass the files' value_range to sample_folder instead."
            ) from error
    try:
        features = check_feature_matrix(descriptor.fit_transform(sample.patches), sample.patches)
        features = check_finite_features(features, name)
    except ImageError as error:
        file = sample.index["file"].iloc[error.index]
        raise ValueError(f"A patch of {file} {error.problem}") from error
    try:
        return pd.DataFrame(features, columns=descriptor.get_feature_names_out())
    except AttributeError:  # the transformer, or one of its steps, provides no feature names
        return pd.DataFrame(features).add_prefix("feature_")
