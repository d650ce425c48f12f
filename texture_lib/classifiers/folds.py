"""The cross-validation folds on which ``TextureClassifier`` calibrates patches and whole images."""

from math import ceil

import numpy as np

from .discriminant import group_rows

_IMAGE_FOLD_COUNT = 5  # with two, the models of the folds are much worse than the final model
_MAX_HELD_OUT_IMAGE_COUNT = 256


def assign_patch_folds(y: np.ndarray, image_indices: np.ndarray, centers: np.ndarray) -> np.ndarray:
    """Split each class's patches into two folds: by image or, if it has only one, by position."""
    is_second_fold = np.zeros(len(y), bool)
    for rows in group_rows(y):
        class_images = np.unique(image_indices[rows])
        if len(class_images) > 1:
            is_second_fold[rows] = image_indices[rows] >= class_images[len(class_images) // 2]
        else:
            positions = centers[rows, np.ptp(centers[rows], axis=0).argmax()]
            is_second_fold[rows[positions.argsort(kind="stable")[len(rows) // 2 :]]] = True
    return is_second_fold


def split_images(y: np.ndarray, image_indices: np.ndarray) -> list[tuple[np.ndarray, list[int]]]:
    """Return each fold's training patches, as a boolean array, and its held-out images' indices.

    ``y`` and ``image_indices`` have an entry for each patch. A fold excludes consecutive images of
    each class, since neighbours are often related, and returns a bounded sample of them. A class's
    only image is never excluded.
    """
    patch_folds, held_out = np.full(len(y), -1), dict[int, list[int]]()
    images_per_class = ceil(_MAX_HELD_OUT_IMAGE_COUNT / (y.max() + 1))
    for rows in group_rows(y):
        class_images, ranks = np.unique(image_indices[rows], return_inverse=True)
        if (image_count := len(class_images)) > 1:
            folds = np.arange(image_count) * _IMAGE_FOLD_COUNT // image_count
            patch_folds[rows] = folds[ranks]
            for rank in range(0, image_count, ceil(image_count / images_per_class)):
                held_out.setdefault(int(folds[rank]), []).append(int(class_images[rank]))
    return [(patch_folds != fold, indices) for fold, indices in held_out.items()]
