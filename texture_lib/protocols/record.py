"""One full-size run of an experiment: reading, verifying and recomputing its stored result."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from importlib.metadata import version
from io import StringIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .._files import write_atomically
from ..data import Frame, Micrograph
from .albums import Album
from .jobs import Experiment, Grid, Job, expand_grid, run_jobs

RESULTS_DIRECTORY = Path(__file__).parent / "results"
SEEDS = range(5)


@dataclass(frozen=True)
class Tolerance:
    """How far a job's column means may differ on another processor, since training is chaotic.

    Parameters
    ----------
    absolute, relative : dict
        The limits, by column. A relative one is a fraction of the stored mean: 0.5 is 50 %. A
        column that neither names must agree to 0.01 %, in every row.

    Examples
    --------
    >>> from texture_lib.protocols import magoulas_brodatz
    >>> magoulas_brodatz.TABLE_3.tolerance.relative
    {'gradients': 0.5, 'errors': 0.5, 'loss': 0.5}
    """

    absolute: Mapping[str, float] = field(default_factory=dict)
    relative: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Record:
    """An experiment with the inputs and settings of its stored result.

    Parameters
    ----------
    name : str
        The name of the result's file in the package's ``protocols/results``, without ``.csv``.
    experiment : function
        Takes an album, descriptors, and by keyword one value of each setting other than ``method``
        and ``scans``. Returns a DataFrame.
    load_album : function
        Takes no arguments, and returns an :class:`Album`, or a tuple of ``Frame`` or of
        ``Micrograph``.
    descriptors : dict, or one descriptor
        As the experiment takes them.
    grid : dict
        The values of each setting. Every combination is one job. A setting called ``method``
        gives each descriptor jobs of its own. One called ``scans`` runs the experiment on the
        album ``"as scanned"`` or ``"dithered"``, which fills the gaps in the histograms.
    decisive : dict
        Narrows the grid to the jobs on which the conclusion rests, which ``verify`` recomputes. The
        default is ``{"seed": [0]}``, so a grid without that seed needs another, such as ``{}``.
    tolerance : Tolerance, optional
        Without one, values must agree to 0.01 %.
    keys : tuple of str
        The numeric columns that identify a row within its job, as text columns do. ``tolerance``
        applies to the mean over the rows with equal settings and keys.

    Examples
    --------
    >>> import numpy as np
    >>> from texture_lib.protocols import albums, sayadi_experiments
    >>> record = sayadi_experiments.TABLE_4
    >>> record.read().columns.tolist()
    ['seed', 'protocol', 'plates', 'method', 'accuracy', 'degree', 'log variance']
    >>> record.run(albums.open_album(), {"contrast": np.std}, seed=[0])["protocol"].tolist()
    ['anywhere', 'halves']
    """

    name: str
    experiment: Experiment
    load_album: Callable[[], Any]
    descriptors: Any
    grid: Grid
    decisive: Grid = field(default_factory=lambda: {"seed": [0]})
    tolerance: Tolerance | None = None
    keys: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        jobs = expand_grid(self.grid)
        if any(job not in jobs for job in self._get_decisive_jobs()):
            raise ValueError(
                f"decisive must select a subset of the grid of {self.name}, got {self.decisive}."
            )

    @property
    def path(self) -> Path:
        return RESULTS_DIRECTORY / f"{self.name}.csv"

    def read(self, **settings: Iterable[Any]) -> pd.DataFrame:
        """Return the stored result: each job's settings, followed by the rows that it returned.

        Parameters
        ----------
        **settings : list
            The values to keep, for any of the settings in ``grid``. Each must have been recorded.

        Returns
        -------
        DataFrame
        """
        table = pd.read_csv(self.path)
        if table[list(self.grid)].drop_duplicates().to_dict("records") != expand_grid(self.grid):
            raise AssertionError(f"{self.path} was made with other settings. Run `make reproduce`.")
        self._check_setting_names(settings)
        for name, values in pd.DataFrame(expand_grid(settings)).items():
            if missing := values[~values.isin(table[name])].unique().tolist():
                raise ValueError(
                    f"{self.name} was recorded with {name}={list(self.grid[name])}, and not with "
                    f"{missing}. Its `run` method takes other values."
                )
            table = table[table[name].isin(values)]
        return table.reset_index(drop=True)

    def run(
        self, album: Any = None, descriptors: Any = None, **settings: Iterable[Any]
    ) -> pd.DataFrame:
        """Run the experiment now. Whatever is not given is as recorded, and nothing is stored.

        Parameters
        ----------
        album : Album, or a tuple of Frame or of Micrograph, optional
            Of the kind that ``load_album`` returns. The recorded one is mostly of research images:
            fetch them first, with ``python -m texture_lib.data``.
        descriptors : dict, or one descriptor, optional
            Functions or transformers, in the form of this record's ``descriptors``.
        **settings : list
            Other values for any of the settings in ``grid``.

        Returns
        -------
        DataFrame
            With the columns of :meth:`read`.
        """
        self._check_setting_names(settings)
        grid, prefer = dict(self.grid), "threads"
        if descriptors is None:
            descriptors = self.descriptors
        elif descriptors == {} or isinstance(descriptors, Mapping) != isinstance(
            self.descriptors, Mapping
        ):
            raise ValueError(
                f"descriptors must have the form of {self.descriptors} for {self.name}, got "
                f"{descriptors!r}."
            )
        else:
            prefer = "processes"  # a user's descriptors may hold the GIL, or not be thread-safe
            # A setting that runs over the recorded descriptors now runs over these.
            grid |= {name: descriptors for name in grid if grid[name] is self.descriptors}
        album = self.load_album() if album is None else album
        if not isinstance(album, Album) and not all(
            isinstance(x, Frame | Micrograph) for x in album
        ):
            raise ValueError(
                "album must be an Album or a tuple of Frames or Micrographs, got "
                f"{type(album).__name__}. Pass your images as Album(names, plates, side)."
            )
        return run_jobs(
            self.experiment,
            album,
            descriptors,
            expand_grid(grid | settings),
            prefer=prefer,
            desc=self.name,
        )

    def verify(self) -> str:
        """Recompute the decisive jobs, and return one line of text that says they agree.

        It raises ``AssertionError`` if they differ from the stored result. It needs the recorded
        album, as :meth:`run` does.
        """
        stored = self.read()
        jobs = pd.DataFrame(self._get_decisive_jobs()).astype(stored.dtypes[list(self.grid)])
        computed = _round_trip_csv(self.run(**self.decisive))
        if differing_columns := self._find_differing_columns(jobs.merge(stored), computed):
            raise AssertionError(
                f"{self.path} differs from a fresh run in: {', '.join(differing_columns)}."
            )
        job_count = len(expand_grid(self.grid))
        return f"{self.name}: {len(jobs)} of {job_count} jobs recomputed, and they agree"

    def reproduce(self, checkpoints: str | Path | None = None) -> str:
        """Recompute all jobs, store the result if it differs, and return one line of report.

        It writes into the package's ``protocols/results``, and needs the recorded album, as
        :meth:`run` does.

        Parameters
        ----------
        checkpoints : path, optional
            A directory that stores finished jobs under the record's name, so that an interrupted
            run can resume. Empty it when the code or the images change.
        """
        jobs, album = expand_grid(self.grid), self.load_album()
        directory = Path(checkpoints, self.name) if checkpoints else None
        table = run_jobs(
            self.experiment,
            album,
            self.descriptors,
            jobs,
            checkpoint_directory=directory,
            desc=self.name,
        )
        differing_columns = ["all"]
        if self.path.exists():
            differing_columns = self._find_differing_columns(
                pd.read_csv(self.path), _round_trip_csv(table)
            )
        if not differing_columns:
            return f"{self.name}: unchanged"
        provenance = {
            "experiment": self.experiment.__name__,
            "album": self.load_album.__name__,
            "jobs": len(jobs),
            "date": date.today().isoformat(),
            **{name: version(name) for name in ("texture-lib", "numpy", "numba", "scikit-learn")},
        }
        with write_atomically(self.path) as file:
            file.write(_format_csv(table).encode())
        provenance_json = json.dumps(provenance, indent=1) + "\n"
        self.path.with_suffix(".json").write_text(provenance_json, encoding="utf-8")
        return f"{self.name}: changed columns: {', '.join(differing_columns)}"

    def _check_setting_names(self, settings: Grid) -> None:
        if unknown := [name for name in settings if name not in self.grid]:
            raise ValueError(f"{self.name} has the settings {list(self.grid)}, not {unknown}.")

    def _get_decisive_jobs(self) -> list[Job]:
        return expand_grid({**self.grid, **self.decisive})

    def _find_differing_columns(self, old: pd.DataFrame, new: pd.DataFrame) -> list[str]:
        """Return the columns in which two results disagree beyond the tolerance."""
        if list(old) != list(new) or len(old) != len(new):
            return ["its shape"]
        numeric = old.select_dtypes("number").columns
        value_columns = [name for name in numeric if name not in (*self.grid, *self.keys)]
        key_columns = [name for name in old if name not in value_columns]
        if differing_columns := [
            name for name in key_columns if list(old[name]) != list(new[name])
        ]:
            return differing_columns
        tolerance = self.tolerance or Tolerance()
        groups = [old[name].to_numpy() for name in key_columns]

        def is_close(name: str) -> bool:
            rtol, atol = tolerance.relative.get(name, 0), tolerance.absolute.get(name, 0)
            if not (rtol or atol):
                return np.allclose(new[name], old[name], 1e-4, 1e-9, equal_nan=True)
            computed, stored = (x[name].groupby(groups).mean(skipna=False) for x in (new, old))
            return np.allclose(computed, stored, rtol, atol, equal_nan=True)

        return [name for name in value_columns if not is_close(name)]


def _format_csv(table: pd.DataFrame) -> str:
    return table.to_csv(index=False, float_format="%.6g", lineterminator="\n")


def _round_trip_csv(table: pd.DataFrame) -> pd.DataFrame:
    return pd.read_csv(StringIO(_format_csv(table)))
