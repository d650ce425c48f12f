"""Stratified group k-fold assignment: no user-defined group spans two folds."""

from collections.abc import Callable, Hashable

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import DisjointSet

FOLD_COUNT = 4


def assign_group_folds(
    index: pd.DataFrame, get_group: Callable[[str], Hashable], rng: np.random.Generator
) -> pd.DataFrame:
    """Return a copy of a ``PatchSet.index`` with new ``source`` and ``fold`` columns.

    Sources that share a group are merged by union-find. ``get_group`` maps a value of the ``file``
    column to its group.
    """
    merged_sources = DisjointSet(index["source"])
    first_source_by_group: dict[Hashable, int] = {}
    for file, source in index[["file", "source"]].drop_duplicates().itertuples(index=False):
        group = get_group(file)
        # An object that compares by identity, such as re.Match, differs between two calls.
        if not isinstance(group, Hashable) or pd.isna(group) is True or group != get_group(file):
            raise ValueError(
                f"groups returned {group!r} for {file}. Return a string or a number that is equal "
                "for all files of a group, such as match.group(1) of a regular expression."
            )
        merged_sources.merge(source, first_source_by_group.setdefault(group, source))
    source_ids = pd.factorize(np.array([merged_sources[source] for source in index["source"]]))[0]
    patch_counts = pd.crosstab(source_ids, index["label"])
    for label, source_count in (patch_counts > 0).sum().items():
        if source_count < 2:
            raise ValueError(
                f"All images of class {label} are in one group, or near-duplicates link their "
                "groups, so the class cannot be cross-validated. Add images from another group, "
                "or make groups return finer groups."
            )
    source_folds = _stratify_groups(patch_counts.to_numpy(), rng)
    return index.assign(source=source_ids, fold=source_folds[source_ids])


def check_classes_span_folds(index: pd.DataFrame) -> None:
    """Raise ``ValueError`` if a class of a ``PatchSet.index`` is missing from a training set."""
    for label, fold_count in index.groupby("label")["fold"].nunique().items():
        if fold_count < 2:
            raise ValueError(
                f"All patches of class {label} are in one fold, as happens with near-duplicates, "
                "so it cannot be cross-validated. Add a different image, or lower size."
            )


def _stratify_groups(patch_counts: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Return each source's fold, given ``patch_counts`` of shape (sources, classes).

    The assignment is greedy, starting with the sources that have the most classes. Each source goes
    to the fold with the smallest fraction of its classes so far; ties go to the smallest fold.
    """
    class_fractions = patch_counts / patch_counts.sum(axis=0)
    shuffled_sources = rng.permutation(len(patch_counts))
    fold_fractions = np.zeros((FOLD_COUNT, patch_counts.shape[1]))
    folds = np.empty(len(patch_counts), int)
    for source in sorted(shuffled_sources, key=lambda i: -np.count_nonzero(patch_counts[i])):
        sort_keys = [fold_fractions.sum(axis=1), fold_fractions @ class_fractions[source]]
        folds[source] = np.lexsort(sort_keys)[0]  # the last key is the primary one
        fold_fractions[folds[source]] += class_fractions[source]
    return folds
