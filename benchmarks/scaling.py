"""Benchmark each descriptor's scaling with cores, pixels and patches, and its compilation time."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from sklearn.base import clone

import texture_lib as tl

from .timing import measure_min_times, measure_peak_bytes, sample_crops, save_results

FIRST_CALL_SCRIPT = """
import sys, time, texture_lib as tl
image, descriptor = tl.data.open_textures()["rock"][:64, :64], tl.all_descriptors()[sys.argv[1]]
start = time.perf_counter()
descriptor.fit_transform([image])
print(time.perf_counter() - start)
"""


def measure_first_call_times(descriptor_name: str) -> list[float]:
    """Return the first call's seconds in a new process, with a cold and a warm Numba cache."""
    with TemporaryDirectory() as cache_directory:
        command = [sys.executable, "-c", FIRST_CALL_SCRIPT, descriptor_name]
        environment = {"NUMBA_CACHE_DIR": cache_directory}
        return [float(subprocess.check_output(command, env=os.environ | environment)) for _ in "12"]


def benchmark_descriptors() -> Iterator[dict[str, Any]]:
    inputs = {
        "patches": (sample_crops(64, 200), sample_crops(64, 2000)),
        "pixels": (sample_crops(256, 1), sample_crops(810, 1)),
    }
    for name, descriptor in tl.all_descriptors().items():
        serial, parallel = (
            clone(descriptor).set_params(n_jobs=job_count).fit(inputs["pixels"][0])
            for job_count in (1, 2)
        )
        row: dict[str, Any] = {"method": name}
        for dimension, batches in inputs.items():
            calls = [partial(serial.transform, batch) for batch in batches]
            calls[0]()
            small_time, large_time = measure_min_times(*calls, min_duration=0.5)
            row[f"time, 10× {dimension}"] = large_time / small_time
            large_peak, small_peak = measure_peak_bytes(calls[1]), measure_peak_bytes(calls[0])
            row[f"memory, 10× {dimension}"] = large_peak / small_peak
        batch = inputs["patches"][1]
        assert (serial.transform(batch) == parallel.transform(batch)).all()
        serial_time, parallel_time = measure_min_times(
            partial(serial.transform, batch), partial(parallel.transform, batch)
        )
        row |= {
            "ms a patch": 1000 * serial_time / len(batch),
            "two cores": serial_time / parallel_time,
        }
        yield row | dict(zip(["first call s", "cached s"], measure_first_call_times(name)))


def benchmark_large_map() -> Iterator[dict[str, Any]]:
    image, descriptor = sample_crops(4096, 1)[0], tl.Cooccurrence(angles=(0,), levels=32, n_jobs=1)
    tl.texture_map(image[:64, :64], descriptor)
    start = perf_counter()
    output_bytes = tl.texture_map(image, descriptor, progress=False).nbytes
    seconds = perf_counter() - start
    peak_memory = measure_peak_bytes(partial(tl.texture_map, image, descriptor, progress=False))
    yield {
        "seconds": seconds,
        "output MB": output_bytes / 1e6,
        "extra MB": (peak_memory - output_bytes) / 1e6,
    }


if __name__ == "__main__":
    save_results("scaling", benchmark_descriptors(), [])
    save_results("large_map", benchmark_large_map(), [])
