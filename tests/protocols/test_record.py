import pickle
import threading
from dataclasses import replace

import joblib
import numpy as np
import pandas as pd
import pytest
from distributed import LocalCluster

import texture_lib as tl
from book.tools import records as record_tools
from texture_lib.companion import records as chapter_records
from texture_lib.protocols import Record, Tolerance, albums, magoulas_brodatz, sayadi_experiments
from texture_lib.protocols import record as record_module


@pytest.fixture(autouse=True)
def temporary_directories(tmp_path, monkeypatch):
    monkeypatch.setattr(record_module, "RESULTS_DIRECTORY", tmp_path)
    monkeypatch.setattr(record_tools, "CHECKPOINT_DIRECTORY", tmp_path / "checkpoints")


def run_mock_experiment(album, offset, seed, **settings):
    """Return one accuracy, shifted offset ``offset``, which a record passes as its descriptors."""
    return pd.DataFrame([{"method": "a", "accuracy": 90 + np.pi * seed + offset}])


MOCK_RECORD = Record("trial", run_mock_experiment, tuple, 0, {"seed": range(3)})


def test_verify_fails_only_beyond_tolerance():
    loose_tolerance = Tolerance({"accuracy": 1})
    assert MOCK_RECORD.reproduce().endswith("all") and MOCK_RECORD.reproduce().endswith("unchanged")
    assert "1 of 3 jobs" in MOCK_RECORD.verify()
    replace(MOCK_RECORD, descriptors=0.5, tolerance=loose_tolerance).verify()
    for offset, tolerance in [(0.08, None), (1.5, loose_tolerance)]:
        with pytest.raises(AssertionError, match="differs from a fresh run in: accuracy"):
            replace(MOCK_RECORD, descriptors=offset, tolerance=tolerance).verify()
    with pytest.raises(AssertionError, match="other settings"):
        replace(MOCK_RECORD, grid={"seed": [0, 1]}).read()


def test_load_record_follows_mode(monkeypatch):
    def load_first_accuracy(mode, offset):
        monkeypatch.setattr(chapter_records, "mode", mode)
        return chapter_records.load_record(replace(MOCK_RECORD, descriptors=offset))["accuracy"][0]

    steps = [("missing", 1), ("missing", 2), ("read", 3), ("reproduce", 4)]
    assert [load_first_accuracy(*step) for step in steps] == [91, 91, 91, 94]
    with pytest.raises(ValueError, match="records.mode must be"):
        load_first_accuracy("reproduse", 4)


def test_interrupted_reproduce_keeps_old_result_and_checkpoints(tmp_path):
    calls, failing_seeds = [], {2}

    def run_experiment(album, descriptors, seed):
        calls.append(seed)
        if seed in failing_seeds:
            raise RuntimeError("interrupted")
        return pd.DataFrame({"accuracy": [seed]})

    MOCK_RECORD.reproduce()
    record, old_result = replace(MOCK_RECORD, experiment=run_experiment), MOCK_RECORD.read()
    with pytest.raises(RuntimeError), joblib.parallel_config("sequential"):
        record.reproduce(tmp_path / "checkpoints")
    assert record.read().equals(old_result)
    failing_seeds.clear()
    record.reproduce(tmp_path / "checkpoints")
    assert list(record.read()["accuracy"]) == [0, 1, 2] and calls == [0, 1, 2, 2]


def test_reproduce_separates_checkpoints_by_record_name(tmp_path):
    other_record = replace(MOCK_RECORD, name="other", descriptors=1)
    for record in (MOCK_RECORD, other_record):
        record.reproduce(str(tmp_path / "checkpoints"))
    assert [record.read()["accuracy"][0] for record in (MOCK_RECORD, other_record)] == [90, 91]


def test_verify_recomputes_decisive_jobs_under_each_protocol():
    calls = []

    def run_experiment(album, descriptors, seed, protocol):
        calls.append((seed, protocol))
        return pd.DataFrame({"accuracy": [seed]})

    grid = {"seed": range(3), "protocol": ["anywhere", "halves"]}
    record = Record("trial", run_experiment, tuple, None, grid, decisive={"seed": [1]})
    record.reproduce()
    calls.clear()
    record.verify()
    assert sorted(calls) == [(1, "anywhere"), (1, "halves")]
    for seeds in ([], [7]):
        with pytest.raises(ValueError, match="decisive must select|at least one value"):
            replace(record, decisive={"seed": seeds})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seed": 0}, r"seed=\[0\]"),
        ({"protocol": "halves"}, r"protocol=\['halves'\]"),
        ({"order": [3]}, "has the settings"),
        ({"descriptors": np.std}, "descriptors must have the form"),
        ({"descriptors": {}}, "descriptors must have the form"),
    ],
)
def test_run_rejects_invalid_arguments_with_hint(arguments, message):
    with pytest.raises(ValueError, match=message):
        sayadi_experiments.TABLE_4.run(albums.open_album(), **arguments)


@pytest.mark.parametrize(
    "corrupt", [lambda bands: bands[:, ::-1], lambda bands: bands // 2, lambda bands: bands.mT]
)
def test_verify_detects_corrupted_wavelet_bands(corrupt, monkeypatch):
    album, compute_bands = albums.open_twelve().first(2), tl.WaveletCooccurrence._compute_bands
    grid = {"seed": [0], "method": ["Wavelet"]}
    record = replace(magoulas_brodatz.FEATURE_STATISTICS, load_album=lambda: album, grid=grid)
    record.reproduce()
    record.verify()
    monkeypatch.setattr(
        tl.WaveletCooccurrence, "_compute_bands", lambda *args: corrupt(compute_bands(*args))
    )
    with pytest.raises(AssertionError, match="differs from a fresh run in: mean"):
        record.verify()


def test_every_record_is_picklable():
    for record in sum(record_tools.get_records_by_chapter().values(), []):
        assert pickle.loads(pickle.dumps(record)).experiment is record.experiment


@pytest.mark.tooling
def test_reproduce_on_dask_cluster_matches_shipped_result(monkeypatch):
    full_record = sayadi_experiments.ORDER_SWEEP_BUNDLED
    record = replace(full_record, grid={**full_record.grid, "order": [3, 5]})
    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, **options) as cluster:
        record_tools.reproduce([record], cluster.scheduler_address)
        assert cluster.scheduler.n_tasks >= 4
    computed = record.read()
    monkeypatch.undo()
    assert computed.equals(full_record.read().query("order <= 5").reset_index(drop=True))


def test_read_filters_by_settings_and_rejects_unrecorded_values():
    record = replace(MOCK_RECORD, grid={"seed": range(3), "order": [3, 5, 9]})
    record.reproduce()
    subset = record.read(order=(9, 3), seed=[1])
    assert subset[["seed", "order"]].to_numpy().tolist() == [[1, 3], [1, 9]]
    for settings, message in [
        ({"order": [3, 4]}, r"order=\[3, 5, 9\], and not with \[4\]"),
        ({"order": 3}, "a list of values"),
        ({"order": []}, "at least one"),
        ({"orders": [3]}, "has the settings"),
    ]:
        with pytest.raises(ValueError, match=message):
            record.read(**settings)


@pytest.mark.parametrize(
    "record",
    sum(record_tools.get_records_by_chapter().values(), []),
    ids=lambda record: record.name,
)
def test_verify_fails_on_any_corrupted_column(record, monkeypatch):
    monkeypatch.undo()
    stored = record.read(**record.decisive)
    monkeypatch.setattr(Record, "run", lambda self, **settings: stored)
    monkeypatch.setattr(Record, "read", lambda self: stored)
    assert "they agree" in record.verify()
    for column in stored.select_dtypes("number").columns.difference(list(record.grid)):
        corrupted = stored.assign(**{column: -999})
        monkeypatch.setattr(Record, "read", lambda self, table=corrupted: table)
        with pytest.raises(AssertionError, match="differs from a fresh run") as raised:
            record.verify()
        assert str(raised.value).endswith(f"in: {column}.")


def test_reproduce_applies_tolerance_within_keys_and_replaces_stale_columns():
    def run_experiment(album, accuracies, seed):
        return pd.DataFrame({"hidden": [5, 10], "accuracy": accuracies, "loss": accuracies[0]})

    options = {"tolerance": Tolerance({"accuracy": 3}), "keys": ("hidden",)}
    record = Record("trial", run_experiment, tuple, [80, 90], {"seed": [0]}, **options)
    record.reproduce()
    assert replace(record, descriptors=[81, 90]).reproduce().endswith("columns: loss")
    assert replace(record, descriptors=[90, 81]).reproduce().endswith("columns: accuracy, loss")


def test_run_uses_one_thread_under_parallel_config():
    thread_ids = set()

    def log_thread_id(image):
        thread_ids.add(threading.get_ident())
        return 0

    def run_experiment(album, descriptors, seed):
        descriptor = tl.as_descriptor(log_thread_id).set_params(n_jobs=-1)
        return pd.DataFrame(descriptor.fit_transform(np.zeros((4, 512, 512), np.uint8)))

    with joblib.parallel_config(n_jobs=1):
        replace(MOCK_RECORD, experiment=run_experiment).run()
    assert thread_ids == {threading.get_ident()}
