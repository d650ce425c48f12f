"""A *method* is a descriptor, or a list of variants of one, of which the best score counts."""

from typing import Any

import numpy as np

import texture_lib as tl

from .albums import Album


def clone_variants(method: Any) -> list[Any]:
    """Return unfitted copies of a method's descriptors."""
    descriptors = method if isinstance(method, list) else [method]
    return [tl.as_descriptor(descriptor) for descriptor in descriptors]


def extract_features(album: Album, split: tl.Split, name: str, method: Any) -> list[tl.Split]:
    """Return the features of each of the method's variants, which must be finite."""
    variant_features = [split.describe(descriptor) for descriptor in clone_variants(method)]
    for features in variant_features:
        parts = (features.train, features.train_labels), (features.test, features.test_labels)
        for matrix, labels in parts:
            if not (is_finite := np.isfinite(matrix := np.asarray(matrix))).all():
                row, column = np.argwhere(~is_finite)[0]
                raise ValueError(
                    f"Feature {column} of {name!r} is {matrix[row, column]} on a patch of "
                    f"{album.names[labels[row]]}. Return finite numbers: look for a division by "
                    "zero, or a logarithm of it."
                )
    return variant_features
