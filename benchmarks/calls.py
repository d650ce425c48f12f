"""Benchmark the latency and peak memory of the high-level API, on two cores."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from PIL import Image

import texture_lib as tl

from .timing import measure_peak_bytes, sample_crops, save_results


def measure_call(workload: str, call: Callable[[], Any]) -> dict[str, Any]:
    """Return a result row with the wall time and peak memory of ``call``, which runs twice.

    The first run compiles the kernels and measures memory. The second is timed, without
    tracemalloc's overhead.
    """
    peak_bytes, start = measure_peak_bytes(call), perf_counter()
    call()
    return {"work": workload, "seconds": perf_counter() - start, "MB": peak_bytes / 1e6}


def benchmark_directory() -> Iterator[dict[str, Any]]:
    with TemporaryDirectory() as directory:
        for index, image in enumerate(sample_crops(200, 1000)):
            path = Path(directory, str(index % 16), f"{index}.png")
            path.parent.mkdir(exist_ok=True)
            Image.fromarray(image).save(path)
        load_samples = partial(tl.sample_folder, directory, progress=False)
        yield measure_call("sample_folder, 1,000 files", load_samples)
        yield measure_call(
            "compare_descriptors on them", partial(tl.compare_descriptors, load_samples())
        )


def benchmark_classifier() -> Iterator[dict[str, Any]]:
    model = tl.TextureClassifier(zoom=2, rotate=True, random_state=0, progress=False)
    yield measure_call(
        "fit, 16 classes", partial(model.fit, list(sample_crops(256, 16)), range(16))
    )
    for size_label, image in [
        ("1 MP", sample_crops(1000, 1)[0]),
        ("12 MP", sample_crops(4000, 1)[0, :3000]),
    ]:
        yield measure_call(f"predict, {size_label}", partial(model.predict, [image]))
        yield measure_call(f"segment, {size_label}", partial(model.segment, image))


def benchmark_texture_maps() -> Iterator[dict[str, Any]]:
    image = sample_crops(256, 1)[0]
    for name, descriptor in tl.all_descriptors().items():
        yield measure_call(
            f"map, {name}", partial(tl.texture_map, image, descriptor, progress=False)
        )


if __name__ == "__main__":
    benchmarks = benchmark_directory, benchmark_classifier, benchmark_texture_maps
    save_results("calls", (row for benchmark in benchmarks for row in benchmark()), [])
