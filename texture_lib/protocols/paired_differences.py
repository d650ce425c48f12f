"""Accuracies, and paired differences between methods, with confidence intervals."""

from collections.abc import Iterable

import pandas as pd

import texture_lib as tl


def compute_paired_differences(
    results: pd.DataFrame, candidate_methods: Iterable[str]
) -> pd.DataFrame:
    """Return each method's accuracy, and each candidate's minus it, with 95 % t intervals.

    The results of one seed share their patches, so their mean is one replicate.
    """
    # Round to a record's precision, or equal scores would differ by its rounding error.
    scores_by_seed = results.pivot_table("accuracy", "seed", "method", sort=False).round(4)
    tables = [_compute_intervals(scores_by_seed, ["accuracy", "low", "high"]).clip(0, 100)]
    for method in candidate_methods:
        differences = scores_by_seed.rsub(scores_by_seed[method], axis="index")
        columns = [f"lead of {method}{suffix}" for suffix in ("", ", low", ", high")]
        tables.append(_compute_intervals(differences, columns))
    return pd.concat(tables, axis=1).sort_values("accuracy", ascending=False, kind="stable")


def _compute_intervals(replicates: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    intervals = [tl.mean_interval(replicates[method]) for method in replicates]
    return pd.DataFrame(intervals, replicates.columns, columns)
