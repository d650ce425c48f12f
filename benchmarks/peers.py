"""Benchmark the public classes against baselines on one core, after checking that values agree."""

import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

import texture_lib as tl

from . import baselines
from .timing import measure_min_times, sample_crops, save_results

Row = dict[str, Any]


class BenchmarkCase(NamedTuple):
    """A descriptor and the baseline implementation that it is timed against.

    ``image_sizes`` are side lengths in pixels. ``convert_features(features, image_size)`` maps the
    descriptor's output to the baseline's. ``prepare_input`` maps an image to the baseline's input,
    and is not timed. A slow baseline runs on only the first ``max_baseline_images`` of a batch.
    """

    workload: str
    make_descriptor: Callable[..., tl.Descriptor]
    baseline_name: str
    baseline: Callable[[np.ndarray], Any]
    image_sizes: list[int]
    convert_features: Callable[[np.ndarray, int], np.ndarray] = lambda features, _: features
    prepare_input: Callable[[np.ndarray], Any] = np.asarray
    max_baseline_images: int | None = None


def merge_angles(features_by_angle: np.ndarray, image_size: int) -> np.ndarray:
    """Return a feature's value on the merged GLCM of all four angles (the last axis).

    This is the mean weighted by pair count, so the feature must be linear in the GLCM.
    """
    return np.average(
        features_by_angle, axis=-1, weights=[image_size, image_size - 1, image_size, image_size - 1]
    )


COOCCURRENCE, RUN_LENGTH = ("Co-occurrence", tl.Cooccurrence), ("Run length", tl.RunLength)
SGD_FIT_ONLY = "SGDRegressor, fit alone", baselines.fit_sgd_epoch, [64]
CASES = [
    BenchmarkCase(
        "Haralick's 13",
        partial(tl.Cooccurrence, "haralick"),
        "mahotas",
        baselines.compute_mahotas_haralick,
        [64, 256, 2048],
        lambda features, image_size: baselines.convert_to_mahotas_convention(features),
    ),
    BenchmarkCase(
        *COOCCURRENCE, "scikit-image", baselines.compute_skimage_glcm_features, [64, 256, 2048]
    ),
    BenchmarkCase(
        *COOCCURRENCE,
        "pictologics",
        baselines.compute_pictologics_homogeneity,
        [64, 256, 2048],
        lambda features, image_size: merge_angles(features[:, 8:12], image_size),
    ),
    BenchmarkCase(
        *RUN_LENGTH,
        "pictologics",
        baselines.compute_pictologics_run_percentage,
        [256, 2048],
        lambda features, image_size: features[:, 4],
    ),
    BenchmarkCase("Linear", tl.LinearAR, "SGDRegressor", baselines.fit_linear_ar, [64, 512]),
    BenchmarkCase(
        "Linear", tl.LinearAR, *SGD_FIT_ONLY, prepare_input=baselines.make_linear_samples
    ),
    BenchmarkCase(
        "Exponential", tl.ExponentialAR, "SGDRegressor", baselines.fit_exponential_ar, [64, 512]
    ),
    BenchmarkCase(
        "Exponential",
        tl.ExponentialAR,
        *SGD_FIT_ONLY,
        prepare_input=baselines.make_exponential_samples,
    ),
    BenchmarkCase("Volterra", tl.VolterraAR, "padasip", baselines.fit_volterra_ar, [64]),
    BenchmarkCase(
        "Lattice", tl.CumulantLattice, "NumPy", baselines.compute_lattice_coefficients, [64, 256]
    ),
    BenchmarkCase(
        "Fractal",
        tl.FractalDimension,
        "NumPy",
        baselines.compute_fractal_dimensions,
        [64, 256, 2048],
    ),
    BenchmarkCase(
        "Wavelet",
        tl.WaveletCooccurrence,
        "mahotas",
        baselines.compute_wavelet_features,
        [64, 256, 2048],
    ),
    BenchmarkCase(
        "LBP",
        tl.LocalBinaryPattern,
        "scikit-image",
        baselines.compute_skimage_lbp_histogram,
        [64, 256],
    ),
    BenchmarkCase(
        "Gabor",
        tl.GaborBank,
        "scikit-image",
        baselines.compute_skimage_gabor_features,
        [64],
        max_baseline_images=2,
    ),
]


def make_row(workload: str, size: str, baseline_name: str, *seconds: float) -> Row:
    times = dict(zip(["peer ms", "single ms", "batch ms"], 1000 * np.array(seconds)))
    return {"work": workload, "size": size, "peer": baseline_name, **times}


def benchmark_case(case: BenchmarkCase, image_size: int) -> Row:
    images = sample_crops(image_size, 16 if image_size <= 256 else 1)
    descriptor = case.make_descriptor(n_jobs=1).fit(images)
    inputs = list(map(case.prepare_input, images[: case.max_baseline_images]))

    def run_baseline() -> Any:
        return [case.baseline(x) for x in inputs]

    features = case.convert_features(descriptor.transform(images), image_size)
    np.testing.assert_allclose(features[: len(inputs)], run_baseline(), 1e-6, 1e-6)
    seconds = measure_min_times(
        run_baseline,
        lambda: [descriptor.transform([x]) for x in images],
        partial(descriptor.transform, images),
    )
    seconds_per_image = np.divide(seconds, [len(inputs), len(images), len(images)])
    return make_row(
        case.workload, f"{image_size}×{image_size}", case.baseline_name, *seconds_per_image
    )


def benchmark_texture_map() -> Row:
    image = sample_crops(512, 1)[0]
    features = ("asm", "correlation", "homogeneity", "entropy", "contrast")
    descriptor = tl.Cooccurrence(
        (*features, "cluster_shade", "cluster_prominence"), levels=32, n_jobs=1
    )
    run_library = partial(tl.texture_map, image, descriptor)
    run_baseline = partial(baselines.compute_itk_contrast_map, image)
    np.testing.assert_allclose(
        merge_angles(run_library()[..., 16:20], 15), run_baseline(), rtol=1e-4, atol=1e-4
    )
    return make_row(
        "Co-occurrence map", "512×512", "ITK", *measure_min_times(run_baseline, run_library)
    )


def benchmark_training_epochs() -> Iterator[Row]:
    """Yield the time per epoch. The two minimise different losses, so no values are compared."""
    X, y = tl.WaveletCooccurrence().fit_transform(sample_crops(64, 120)), np.arange(120) % 12
    X, epoch_count = (X - X.mean(axis=0)) / X.std(axis=0), 500
    options = {"activation": "logistic", "solver": "sgd", "momentum": 0, "shuffle": False}
    baseline = MLPClassifier(
        (30,), batch_size=120, max_iter=epoch_count, n_iter_no_change=epoch_count, **options
    )
    for trainer in ("bp", "rprop"):
        network = tl.FeedforwardClassifier(30, trainer, 0, max_epochs=epoch_count, error_goal=0)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            assert (
                network.fit(X, y).n_gradient_evaluations_
                == baseline.fit(X, y).n_iter_
                == epoch_count
            )
            seconds = measure_min_times(partial(baseline.fit, X, y), partial(network.fit, X, y))
        yield make_row(
            f"Epoch of {trainer}", "48-30-12", "MLPClassifier", *np.divide(seconds, epoch_count)
        )


def run_benchmarks() -> Iterator[Row]:
    yield from (
        benchmark_case(case, image_size) for case in CASES for image_size in case.image_sizes
    )
    yield benchmark_texture_map()
    yield from benchmark_training_epochs()


if __name__ == "__main__":
    baseline_packages = ["mahotas", "scikit-image", "pictologics", "padasip", "itk-texturefeatures"]
    save_results("peers", run_benchmarks(), [*baseline_packages, "scikit-learn"])
