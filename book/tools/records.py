"""Verify or reproduce the recorded results of the experiments."""

import pkgutil
import shutil
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

import joblib
from distributed import Client

import texture_lib
from texture_lib import protocols
from texture_lib.protocols import Record

from . import ROOT

CHECKPOINT_DIRECTORY = ROOT / "_build" / "checkpoints"


def get_records_by_chapter() -> dict[str, list[Record]]:
    """Return the records by chapter name, which is also their module's name in ``protocols``."""
    records_by_chapter = {}
    for module in pkgutil.iter_modules(protocols.__path__):
        values = vars(import_module(f"{protocols.__name__}.{module.name}")).values()
        if records := [value for value in values if isinstance(value, Record)]:
            records_by_chapter[module.name] = records
    return records_by_chapter


def verify(records: list[Record]) -> None:
    with ProcessPoolExecutor(2) as pool:  # parallel over records: many have only one job to verify
        for report in pool.map(Record.verify, records):
            print(report, flush=True)


def reproduce(records: list[Record], cluster: str | None = None) -> None:
    """Recompute ``records``, on the Dask scheduler at the address ``cluster`` if one is given.

    Checkpoints are keyed by a hash of the library's source, so an interrupted run resumes only with
    unchanged code.
    """
    source_paths = sorted(Path(texture_lib.__file__).parent.rglob("*.py"))
    checkpoint_directory = CHECKPOINT_DIRECTORY / joblib.hash(
        [path.read_bytes() for path in source_paths]
    )
    with ExitStack() as stack:
        if cluster:
            stack.enter_context(Client(cluster))
            stack.enter_context(joblib.parallel_config("dask"))
        for record in records:
            print(record.reproduce(checkpoint_directory), flush=True)
    # Delete the checkpoints last, so that a resumed run skips the finished records.
    for record in records:
        shutil.rmtree(checkpoint_directory / record.name)
    print("If a record changed, review its chapter and run `make references`.")
