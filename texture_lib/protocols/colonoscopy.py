"""The last experiment of Magoulas et al., on other frames, and a test on held-out videos.

In the settings, ``starts`` is the number of random initializations of each network.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

import texture_lib as tl

from ..data import Frame
from ..images.intensity import compute_luma
from . import albums
from .frames import (
    WINDOW_SIZE,
    convert_split_to_grey,
    find_window_corners,
    make_control_frame,
    sample_labeled_windows,
    split_sequences,
)
from .jobs import Rows, collect_rows
from .record import Record, Tolerance

HIDDEN_SIZES = [5, 10, 15, 20, 25, 30]
_TRAINING_WINDOW_COUNT = 50  # of each class, from each of two frames


def sample_frame_pair(frames: Sequence[Frame], rng: np.random.Generator) -> list[Frame]:
    """Return two frames of different videos."""
    first, *others = [frames[i] for i in rng.permutation(len(frames))]
    return [first, next(frame for frame in others if frame.sequence != first.sequence)]


@collect_rows
def run_frame_pair(frames: Sequence[Frame], descriptor: Any, seed: int, starts: int) -> Rows:
    """Figures 6 to 8: networks of each size, with 200 windows to train on and 400 to test."""
    rng = np.random.default_rng(seed)
    X, y = sample_labeled_windows(sample_frame_pair(frames, rng), 3 * _TRAINING_WINDOW_COUNT, rng)
    is_train = np.arange(len(X)) % 3 == 0
    split = tl.Split(X[is_train], y[is_train], X[~is_train], y[~is_train])
    features = convert_split_to_grey(split).describe(descriptor)
    for hidden in HIDDEN_SIZES:
        networks = [tl.FeedforwardClassifier(hidden, "bpvs", state) for state in range(starts)]
        accuracies = [features.accuracy(network) for network in networks]
        gradient_counts = [network.n_gradient_evaluations_ for network in networks]
        error_counts = [network.n_error_evaluations_ for network in networks]
        yield {
            "hidden": hidden,
            "accuracy": np.mean(accuracies),
            "best": max(accuracies),
            "gradients": np.mean(gradient_counts),
            "most gradients": max(gradient_counts),
            "errors": np.mean(error_counts),
            "fewest errors": min(error_counts),
            "capped": sum(not network.converged_ for network in networks),
        }


class WindowSample(NamedTuple):
    """Up to 500 grey windows of one class in one frame, in random order."""

    windows: np.ndarray
    is_disjoint: np.ndarray  # (n, n): whether two windows share no pixel
    test_candidates: np.ndarray  # indices of the windows that enough others are disjoint from


def _sample_windows(frame: Frame, rng: np.random.Generator) -> list[WindowSample]:
    """Return a sample of the background and one of the mask, if each has a test candidate."""
    samples = []
    for all_corners in find_window_corners(frame):
        corners = rng.permutation(all_corners)[:500]
        is_disjoint = cdist(corners, corners, "chebyshev") >= WINDOW_SIZE
        test_candidates = np.flatnonzero(is_disjoint.sum(axis=1) >= _TRAINING_WINDOW_COUNT)
        if len(test_candidates):
            windows = compute_luma(tl.cut_patches(frame.image, corners, WINDOW_SIZE))
            samples.append(WindowSample(windows, is_disjoint, test_candidates))
    return samples


def _sample_true_and_control_windows(
    frames: Sequence[Frame], rng: np.random.Generator
) -> dict[str, list[WindowSample]]:
    """Return, for the true and the control mask, both classes of two frames of different videos."""
    by_sequence: dict[int, list[list[WindowSample]]] = {}
    for frame in (frames[i] for i in rng.permutation(len(frames))):
        pair = [_sample_windows(frame, rng), _sample_windows(make_control_frame(frame, rng), rng)]
        if all(len(samples) == 2 for samples in pair):
            by_sequence[frame.sequence] = pair
        if len(by_sequence) == 2:
            return {mask: a + b for mask, a, b in zip(("real", "sham"), *by_sequence.values())}
    raise ValueError(
        "frames must come from 2 or more videos whose background can hold a copy of the mask, "
        f"got {len(by_sequence)}."
    )


@collect_rows
def run_leakage_controls(frames: Sequence[Frame], descriptor: Any, seed: int, rounds: int) -> Rows:
    """Test one window per class and frame in each round; train on any others, or disjoint ones."""
    rng, classes = np.random.default_rng(seed), np.array([0, 1, 0, 1])
    for mask, samples in _sample_true_and_control_windows(frames, rng).items():
        fitted = tl.as_descriptor(descriptor).fit(np.concatenate([x.windows for x in samples]))
        features = [fitted.transform(sample.windows) for sample in samples]
        test_schedule = np.transpose([rng.choice(x.test_candidates, rounds) for x in samples])
        for condition in ("overlapping", "apart"):
            accuracies = []
            for round_index, test_indices in enumerate(test_schedule):
                train = []
                for X, sample, index in zip(features, samples, test_indices):
                    is_other = np.arange(len(X)) != index
                    is_eligible = sample.is_disjoint[index] if condition == "apart" else is_other
                    train.append(rng.choice(X[is_eligible], _TRAINING_WINDOW_COUNT, replace=False))
                test = np.array([X[index] for X, index in zip(features, test_indices)])
                labels = classes.repeat(_TRAINING_WINDOW_COUNT)
                split = tl.Split(np.concatenate(train), labels, test, classes)
                accuracies.append(split.accuracy(tl.FeedforwardClassifier(15, "bpvs", round_index)))
            yield {"mask": mask, "windows": condition, "accuracy": np.mean(accuracies)}


@collect_rows
def run_video_holdout(frames: Sequence[Frame], descriptor: Any, seed: int, starts: int) -> Rows:
    """Each network's accuracy on its training frames, and on held-out videos."""
    rng = np.random.default_rng(seed)
    train_frames, test_frames = split_sequences(frames, rng)
    holdout_windows = sample_labeled_windows(test_frames, 20, rng)
    training_sets = {
        "two frames": (sample_frame_pair(train_frames, rng), _TRAINING_WINDOW_COUNT),
        "all frames": (train_frames, 10),
    }
    for training, (subset, count) in training_sets.items():
        train, same_frame_windows = [sample_labeled_windows(subset, count, rng) for _ in range(2)]
        same_frames, holdout = (
            convert_split_to_grey(tl.Split(*train, *windows)).describe(descriptor)
            for windows in (same_frame_windows, holdout_windows)
        )
        for random_state in range(starts):
            network = tl.FeedforwardClassifier(15, "bpvs", random_state, max_epochs=2000)
            network.fit(same_frames.train, same_frames.train_labels)
            for test, features in {"same frames": same_frames, "unseen videos": holdout}.items():
                accuracy = 100 * network.score(features.test, features.test_labels)
                yield {"training": training, "test": test, "accuracy": accuracy}


FRAME_PAIRS = Record(
    "colonoscopy_pairs",
    run_frame_pair,
    albums.load_colonoscopy_frames,
    tl.WaveletCooccurrence(),
    {"seed": range(20), "starts": [100]},
    tolerance=Tolerance(
        absolute={"accuracy": 2, "best": 3, "capped": 2},
        relative={"gradients": 0.3, "errors": 0.3, "most gradients": 0.5, "fewest errors": 0.5},
    ),
    keys=("hidden",),
)
LEAKAGE_CONTROLS = Record(
    "colonoscopy_controls",
    run_leakage_controls,
    albums.load_colonoscopy_frames,
    tl.WaveletCooccurrence(),
    {"seed": range(20), "rounds": [50]},
    tolerance=Tolerance(absolute={"accuracy": 5}),
)
VIDEO_HOLDOUT = Record(
    "colonoscopy_unseen",
    run_video_holdout,
    albums.load_colonoscopy_frames,
    tl.WaveletCooccurrence(),
    {"seed": range(10), "starts": [5]},
    tolerance=Tolerance(absolute={"accuracy": 3}),
)
