"""Benchmark PixelClassifier against scikit-image's trainable segmentation, and its scaling."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import joblib
import numpy as np

import texture_lib as tl
from texture_lib.protocols import segmentation
from texture_lib.protocols.micrographs import ForestBaseline

from .timing import measure_min_times, measure_peak_bytes, sample_crops, save_results


def make_training_set() -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Return ten 512x512 mosaics of three textures, and their labels from 1 to 3."""
    rng, textures = np.random.default_rng(0), sample_crops(512, 3)
    labels = [segmentation.make_label_image(16, rng) % 3 for _ in range(10)]
    images = [np.choose(x, np.roll(textures, 50 * i, axis=(1, 2))) for i, x in enumerate(labels)]
    return images, [x + 1 for x in labels]


def benchmark_pixel_classifier() -> Iterator[dict[str, Any]]:
    """Yield the seconds of each call. The baseline is timed only on the smaller inputs."""
    images, labels = make_training_set()
    model, baseline = tl.PixelClassifier(0, random_state=0, progress=False), ForestBaseline(0, 0)
    workloads = {"fit, ten 512×512": ("fit", images, labels)}
    for side in (256, 1100, 3478):  # the last has ten times the pixels of the one before
        workloads[f"predict, {side}×{side}"] = "predict", [np.tile(images[0], (7, 7))[:side, :side]]
    for workload, (method, *arguments) in workloads.items():
        call = partial(getattr(model, method), *arguments)
        peak_bytes, calls = measure_peak_bytes(call), [partial(call_on_one_core, call), call]
        if arguments[0][0].size < 2e6:
            calls.append(partial(getattr(baseline, method), *arguments))
        round_count = 3 if method == "predict" and len(calls) == 3 else 1
        seconds = measure_min_times(*calls, min_duration=5, min_round_count=round_count)
        columns = "one core", "two cores", "scikit-image"
        yield {"work": workload, "MB": peak_bytes / 1e6} | dict(zip(columns, seconds))


def call_on_one_core(call: partial[Any]) -> None:
    with joblib.parallel_config(n_jobs=1):
        call()


if __name__ == "__main__":
    save_results("pixels", benchmark_pixel_classifier(), ["scikit-image", "scikit-learn", "scipy"])
