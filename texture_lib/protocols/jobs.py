"""Running an experiment once for each combination of its settings, through joblib."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import wraps
from itertools import product
from pathlib import Path
from typing import Any

import joblib
import pandas as pd
from sklearn.exceptions import ConvergenceWarning

from .._files import write_atomically
from .._parallel import create_progress_bar, get_configured_n_jobs, limit_blas_threads
from ..checks import check_choice

Experiment = Callable[..., pd.DataFrame]
Descriptors = Mapping[str, Any]
Grid = Mapping[str, Iterable[Any]]
Job = dict[str, Any]
Rows = Iterator[dict[str, Any]]

#: The values of the ``scans`` setting. The Brodatz files skip most grey levels, which affects any
#: descriptor that counts all 256; dithering is the control for that.
DITHERING_MODES = ["as scanned", "dithered"]
UNDITHERED, DITHERED = DITHERING_MODES


def collect_rows[**P](generate_rows: Callable[P, Rows]) -> Callable[P, pd.DataFrame]:
    """Decorate a function that yields rows, so that it returns them as a DataFrame."""

    @wraps(generate_rows)
    def run_experiment(*arguments: P.args, **settings: P.kwargs) -> pd.DataFrame:
        table = pd.DataFrame(generate_rows(*arguments, **settings))
        if table.empty:
            raise ValueError(
                f"{generate_rows.__name__} has no result for these inputs. {generate_rows.__doc__}"
            )
        return table

    return run_experiment


def expand_grid(grid: Grid) -> list[Job]:
    """Return the Cartesian product of the settings' values."""
    for setting, values in grid.items():
        if isinstance(values, str) or not isinstance(values, Iterable):
            raise ValueError(
                f"{setting} must be a list of values, got {values!r}. Pass {setting}=[{values!r}]."
            )
    if not (jobs := [dict(zip(grid, values)) for values in product(*grid.values())]):
        raise ValueError(f"Each setting must have at least one value, got {dict(grid)}.")
    return jobs


def run_jobs(
    experiment: Experiment,
    album: Any,
    descriptors: Any,
    jobs: list[Job],
    *,
    prefer: str = "threads",
    checkpoint_directory: Path | None = None,
    **progress_options: Any,
) -> pd.DataFrame:
    """Return the rows of all jobs, with each job's settings as the first columns.

    Jobs with a result in ``checkpoint_directory`` are skipped. ``progress_options`` go to tqdm.
    """
    keys = [joblib.hash(job) for job in jobs]
    checkpoint_paths = checkpoint_directory.glob("*.pickle") if checkpoint_directory else ()
    results = {path.stem: pd.read_pickle(path) for path in checkpoint_paths}
    calls = [
        joblib.delayed(_run_job)(key, experiment, album, descriptors, job)
        for key, job in zip(keys, jobs)
        if key not in results
    ]
    n_jobs = get_configured_n_jobs() if len(calls) > 1 else 1  # a process takes seconds to start
    parallel = joblib.Parallel(n_jobs, prefer=prefer, return_as="generator_unordered")
    progress_options = {"total": len(calls), "leave": False, "delay": 2} | progress_options
    with _ignore_convergence_warnings(), limit_blas_threads():  # the jobs already use every core
        for key, rows in create_progress_bar(True, iterable=parallel(calls), **progress_options):
            results[key] = rows
            if checkpoint_directory:  # not in the job: a cluster's workers need not share this disk
                checkpoint_directory.mkdir(parents=True, exist_ok=True)
                with write_atomically(checkpoint_directory / f"{key}.pickle") as file:
                    rows.to_pickle(file)
    return pd.concat([results[key] for key in keys], ignore_index=True)


def _run_job(
    key: str, experiment: Experiment, album: Any, descriptors: Any, job: Job
) -> tuple[str, pd.DataFrame]:
    settings = dict(job)
    if method := settings.pop("method", None):  # a long experiment runs one descriptor per job
        check_choice("method", method, descriptors)
        descriptors = {method: descriptors[method]}
    dithering_mode = settings.pop("scans", UNDITHERED)
    check_choice("scans", dithering_mode, DITHERING_MODES)
    album = album.dither() if dithering_mode == DITHERED else album
    with _ignore_convergence_warnings():  # again, in case this is another process
        rows = experiment(album, descriptors, **settings)
    return key, rows.assign(**job)[list({**job, **rows})]


def _ignore_convergence_warnings() -> Any:
    """Return a context without these warnings: experiments report non-convergence as a result."""
    return warnings.catch_warnings(action="ignore", category=ConvergenceWarning)
