"""Whether colour helps to detect polyps in held-out videos."""

from collections.abc import Sequence

import numpy as np

import texture_lib as tl

from ..data import Frame
from . import albums
from .frames import convert_split_to_grey, sample_labeled_windows, split_sequences
from .jobs import Descriptors, Rows, collect_rows
from .record import Record

DESCRIPTORS = {
    "Mean alone": np.mean,
    "Wavelet": tl.WaveletCooccurrence(),
    "Co-occurrence": tl.Cooccurrence(),
    "Linear": tl.LinearAR(order=5),
    "Multiscale": tl.MultiscaleStatistics(),
}


@collect_rows
def run_color_comparison(
    frames: Sequence[Frame], descriptors: Descriptors, seed: int, count: int
) -> Rows:
    """Each descriptor's accuracy in grey and colour, on ``count`` windows per class and frame."""
    rng = np.random.default_rng(seed)
    train, test = [sample_labeled_windows(x, count, rng) for x in split_sequences(frames, rng)]
    color_split = tl.Split(*train, *test)
    for mode, split in {"grey": convert_split_to_grey(color_split), "colour": color_split}.items():
        for method, descriptor in descriptors.items():
            features = split.describe(descriptor if mode == "grey" else tl.PerChannel(descriptor))
            accuracy = features.accuracy(tl.linear_classifier())
            yield {"method": method, "input": mode, "accuracy": accuracy}


COLOR_COMPARISON = Record(
    "colour",
    run_color_comparison,
    albums.load_colonoscopy_frames,
    DESCRIPTORS,
    {"seed": range(10), "count": [20]},
)
