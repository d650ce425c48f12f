"""Shared benchmark helpers: timing, peak memory, input images and result files."""

import json
import platform
import re
import tracemalloc
from collections.abc import Callable, Iterable
from datetime import date
from importlib.metadata import version
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd
import psutil
from llvmlite.binding import get_host_cpu_name
from threadpoolctl import threadpool_info

import texture_lib as tl
from texture_lib.companion import TIMINGS_DIRECTORY

# Freeing a block this large raises glibc's dynamic mmap threshold, so later calls reuse memory
# instead of page-faulting it in. That halves the NumPy baselines' times, for a fair comparison.
np.empty(30_000_000, np.uint8)


def measure_min_times(
    *calls: Callable[[], Any], min_duration: float = 1.5, min_round_count: int = 3
) -> list[float]:
    """Return the minimum wall time of each call, in seconds.

    The calls are interleaved for at least ``min_round_count`` rounds and ``min_duration`` seconds.
    The caller must warm them up first.
    """
    min_times, round_count, deadline = [np.inf] * len(calls), 0, perf_counter() + min_duration
    while round_count < min_round_count or perf_counter() < deadline:
        for index, call in enumerate(calls):
            start = perf_counter()
            call()
            min_times[index] = min(min_times[index], perf_counter() - start)
        round_count += 1
    return min_times


def measure_peak_bytes(call: Callable[[], Any]) -> int:
    """Return the peak memory that tracemalloc records during ``call``."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def sample_crops(size: int, crop_count: int) -> np.ndarray:
    """Return random crops of the last 16 bundled textures, shape (crop_count, size, size).

    The kernels were tuned on none of these textures. Above 512 pixels, the crops come from a tiled
    mosaic of all 16.
    """
    textures = list(tl.data.open_textures().values())[-16:]
    if size > 512:
        textures = [np.tile(np.block([textures[i : i + 4] for i in range(0, 16, 4)]), (2, 2))]
    rng = np.random.default_rng(0)
    return np.concatenate(
        [
            tl.sample_patches(textures[i % len(textures)], size, 1, seed=rng)
            for i in range(crop_count)
        ]
    )


def save_results(name: str, rows: Iterable[dict[str, Any]], packages: Iterable[str]) -> None:
    """Print ``rows`` and write them to ``<name>.csv`` in ``TIMINGS_DIRECTORY``.

    ``<name>.json`` records the hardware and the versions of NumPy, Numba and ``packages``.
    """
    collected_rows = []
    for row in rows:
        print(
            *(f"{value:.4g}" if isinstance(value, float) else value for value in row.values()),
            sep=" | ",
            flush=True,
        )
        collected_rows.append(row)
    pd.DataFrame(collected_rows).to_csv(
        TIMINGS_DIRECTORY / f"{name}.csv", index=False, float_format="%.5g"
    )
    cpuinfo = Path("/proc/cpuinfo")
    cpu_models = re.findall(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else []
    metadata = {
        "date": date.today().isoformat(),
        "processor": cpu_models[0] if cpu_models else platform.processor(),
        "design": get_host_cpu_name(),  # microarchitecture; VMs report generic model names
        "cores": psutil.cpu_count(),
        "blas": sorted(
            {
                f"{pool['internal_api']} {pool.get('architecture', '')}".strip()
                for pool in threadpool_info()
                if pool["user_api"] == "blas"
            }
        ),
        "python": platform.python_version(),
        "packages": {package: version(package) for package in ("numpy", "numba", *packages)},
    }
    (TIMINGS_DIRECTORY / f"{name}.json").write_text(json.dumps(metadata, indent=1) + "\n")
