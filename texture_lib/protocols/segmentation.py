"""Segmenting a mosaic of textures with ``TextureClassifier``, and the chapter's records."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.ndimage import distance_transform_cdt

import texture_lib as tl

from ..checks import check_choice
from . import albums, micrographs
from .albums import Album
from .jobs import DITHERING_MODES, UNDITHERED, Descriptors, Rows, collect_rows
from .record import SEEDS, Record, Tolerance

WINDOW_SIZE = 32
ROI_SIZE = 64  # the side of an annotated square
LAYOUTS = {5: (384, 2), 16: (512, 4)}  # by class count: the mosaic's side, and its regions per row


class SegmentationTask(NamedTuple):
    """A mosaic of right halves, its ground-truth labels, and a training image for each class."""

    mosaic: np.ndarray
    ground_truth: np.ndarray
    train_images: Sequence[np.ndarray]


def make_label_image(class_count: int, rng: np.random.Generator) -> np.ndarray:
    """Return four quadrants and a disc, or a 4x4 grid, with sinusoidally warped boundaries."""
    side, grid_size = LAYOUTS[class_count]
    y, x = np.indices((side, side))
    warped = np.array([a + 14 * np.sin(b / 27 + rng.uniform(0, 7)) for a, b in ((y, x), (x, y))])
    row, column = np.clip(warped * grid_size // side, 0, grid_size - 1).astype(int)
    is_in_disc = (class_count == 5) & (np.hypot(*(warped - side / 2)) < side / 4)
    return rng.permutation(class_count)[np.where(is_in_disc, 4, row * grid_size + column)]


def compose_mosaic(
    labels: np.ndarray, sources: Sequence[np.ndarray], rng: np.random.Generator
) -> np.ndarray:
    """Return an image whose regions are each copied from a random offset in their source."""
    mosaic = np.empty(labels.shape, np.uint8)
    for label, source in enumerate(sources):
        coordinates = np.argwhere(labels == label)
        coordinates -= coordinates.min(axis=0)
        coordinates += rng.integers(0, source.shape - coordinates.max(axis=0))
        mosaic[labels == label] = source[tuple(coordinates.T)]
    return mosaic


def make_task(album: Album, seed: int, classes: int) -> SegmentationTask:
    check_choice("classes", classes, LAYOUTS)
    min_side = min(min(image.shape) for image in album.plates)
    if len(album.plates) < classes or min_side < 512:
        raise ValueError(
            f"classes={classes} needs {classes} images of at least 512x512 pixels, got "
            f"{len(album.plates)} with a shortest side of {min_side}."
        )
    rng = np.random.default_rng(seed)
    images = [album.plates[i] for i in rng.choice(len(album.plates), classes, replace=False)]
    left_halves, right_halves = zip(*(np.hsplit(image, 2) for image in images))
    labels = make_label_image(classes, rng)
    return SegmentationTask(compose_mosaic(labels, right_halves, rng), labels, list(left_halves))


def annotate_rois(task: SegmentationTask) -> SegmentationTask:
    """Return the task that trains on the mosaic itself, in one central square of each region."""
    train_images = []
    for label in range(len(task.train_images)):
        distances = distance_transform_cdt(np.pad(task.ground_truth == label, 1))[1:-1, 1:-1]
        center = np.unravel_index(distances.argmax(), distances.shape)
        top, left = np.subtract(center, ROI_SIZE // 2)
        is_outside = np.ones(distances.shape, bool)
        is_outside[top : top + ROI_SIZE, left : left + ROI_SIZE] = False
        train_images.append(np.ma.array(task.mosaic, mask=is_outside))
    return task._replace(train_images=train_images)


@collect_rows
def run_segmentation(
    album: Album, descriptors: Descriptors, seed: int, classes: int, training: str, views: int
) -> Rows:
    """Each descriptor's pixel error rate in %, over the mosaic's pixels that are not annotated."""
    check_choice("training", training, ("halves", "marks"))
    task = make_task(album, seed, classes)
    is_scored = np.ones(task.ground_truth.shape, bool)
    if training == "marks":
        task = annotate_rois(task)
        is_scored = np.all([np.ma.getmaskarray(image) for image in task.train_images], axis=0)
    for method, descriptor in descriptors.items():
        model = tl.TextureClassifier(descriptor, WINDOW_SIZE, random_state=seed, views=views)
        model.set_params(progress=False).fit(task.train_images, range(classes))
        is_error = model.segment(task.mosaic) != task.ground_truth
        yield {"method": method, "error": 100 * is_error[is_scored].mean()}


_DESCRIPTORS = {  # the papers' descriptors, and Multiscale
    name: descriptor
    for name, descriptor in tl.all_descriptors().items()
    if name not in ("LBP", "Gabor")
}
_GRID: dict[str, Any] = {"seed": SEEDS, "classes": [5, 16], "views": [400]}
_SEGMENTATION_TOLERANCE = Tolerance({"error": 0.02})  # boundaries are refined in float32
MOSAICS = Record(
    "segmentation",
    run_segmentation,
    albums.load_sayadi_album,
    {"Default": None} | _DESCRIPTORS,
    _GRID | {"training": ["halves"], "scans": DITHERING_MODES},
    decisive={"seed": [0], "scans": [UNDITHERED]},
    tolerance=_SEGMENTATION_TOLERANCE,
)
ROI_TRAINING = Record(
    "segmentation_marked",
    run_segmentation,
    albums.load_sayadi_album,
    {"Default": None},
    _GRID | {"training": ["marks"]},
    tolerance=_SEGMENTATION_TOLERANCE,
)
MICROGRAPHS = Record(
    "segmentation_micrographs",
    micrographs.run_pixel_classification,
    albums.load_micrographs,
    micrographs.METHODS,
    {
        "seed": SEEDS,
        "task": ["Super1", "EBC2"],
        "labels": ["dense", "scribbles"],
        "method": micrographs.METHODS,
    },
    decisive={"seed": [0], "method": ["PixelClassifier", "scikit-image"]},
    tolerance=Tolerance({"iou": 3}),
)
