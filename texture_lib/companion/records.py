"""How a chapter gets its recorded results."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from ..protocols import Record

#: "read" the records, "reproduce" them all, or compute only the "missing" ones.
mode = "read"


def load_record(record: Record, **settings: Iterable[Any]) -> pd.DataFrame:
    """Return the stored rows with these settings, first recomputing them if ``mode`` says so."""
    if mode not in (modes := ("read", "reproduce", "missing")):
        raise ValueError(f"records.mode must be one of {modes}, got {mode!r}.")
    if mode == "reproduce" or mode == "missing" and not record.path.exists():
        print(record.reproduce())
    return record.read(**settings)
