"""How closely each specification can match the values of Sayadi et al.: a fit, and not a test."""

import numpy as np
import pandas as pd

from ..protocols import published
from ..protocols.audit_readings import FACTORS
from .summary import pivot_by_replicate

COMPONENTS = ["error rates", "degrees", "Table 3"]
_TABLE_4 = published.SAYADI_TABLE_4.drop("Lattice")


def compute_relative_error(reproduced: pd.DataFrame, reference: pd.Series) -> pd.Series:
    """Return each row's mean absolute difference from ``reference``, in % of the larger value."""
    reproduced = reproduced[reference.index]
    scale = np.maximum(reproduced.abs(), reference.abs().to_numpy())
    return 100 * ((reproduced - reference).abs() / scale).mean(axis=1, skipna=False)


def compute_weight_errors(weights: pd.DataFrame) -> pd.Series:
    """Return, by specification and indexing, the error of the textures nearest to Table 3's."""
    factors = [*(name for name in FACTORS if name in weights), "naming"]
    pairs, textures = weights.set_index(factors), published.SAYADI_TABLE_3.groupby("texture").mean()
    errors = [compute_relative_error(pairs, pair) for _, pair in textures.iterrows()]
    return pd.concat([error.groupby(factors).min() for error in errors], axis=1).mean(axis=1)


def rank_specifications(
    clean_grid: pd.DataFrame, weights: pd.DataFrame, table_4: pd.DataFrame = _TABLE_4
) -> pd.DataFrame:
    """Return each specification's errors, minimized over replicates and indexings; best first."""
    accuracy, degree = (pivot_by_replicate(clean_grid, x, "method", *FACTORS) for x in table_4)
    errors = [
        compute_relative_error(100 - accuracy, 100 - table_4["accuracy"]),
        compute_relative_error(degree, table_4["degree"].drop("Volterra")),  # undefined by eq. 25
    ]
    table = pd.concat(errors, axis=1, keys=COMPONENTS[:2]).reset_index()
    table = table.merge(compute_weight_errors(weights).rename(COMPONENTS[2]).reset_index())
    table["all"] = table[COMPONENTS].mean(axis=1, skipna=False)
    return table.sort_values("all").drop_duplicates(list(FACTORS), ignore_index=True)
