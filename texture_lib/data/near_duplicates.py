"""Near-duplicate detection that tolerates compression, resizing, flips and 90-degree rotations."""

import numpy as np
from PIL import Image

_HASH_SIZE = 24  # side of the filtered thumbnail, in pixels
_MIN_SET_BIT_COUNT = 64  # a nearly constant image sets too few bits to be compared
#: The eight symmetries of a square, as (is_transposed, number of 90-degree rotations).
_DIHEDRAL_TRANSFORMS = [(is_transposed, k) for is_transposed in (False, True) for k in range(4)]


def compute_perceptual_hash(image: np.ndarray) -> np.ndarray:
    """Return the hash of a 2-D image under each dihedral transform, as an (8, 18) uint64 array.

    The hash holds the signs of a high-pass filtered thumbnail, in two bit planes: positive and
    negative. Row 0 is the hash of the untransformed image.
    """
    pil_image = Image.fromarray(image.astype(np.float32))
    thumbnail_size = (_HASH_SIZE + 2,) * 2
    thumbnail = np.asarray(pil_image.resize(thumbnail_size, Image.Resampling.BILINEAR), float)
    # Second differences along both axes cancel the illumination common to one camera's images.
    high_pass = np.diff(np.diff(thumbnail, 2, axis=0), 2, axis=1)
    transformed = np.array(
        [
            np.rot90(high_pass.T if is_transposed else high_pass, k)
            for is_transposed, k in _DIHEDRAL_TRANSFORMS
        ]
    )
    tolerance = 1e-5 * np.abs(thumbnail).max()  # smaller responses are rounding error
    bits = np.concatenate([transformed > tolerance, transformed < -tolerance], axis=1)
    return np.packbits(bits.reshape(8, -1), axis=1).view(np.uint64)


def group_near_duplicates(hashes: list[np.ndarray]) -> np.ndarray:
    """Return each image's group, as the index of the group's first image.

    This is single-linkage clustering by Hamming distance: an image that matches two groups merges
    them. ``hashes`` holds one result of :func:`compute_perceptual_hash` for each image.
    """
    untransformed_hashes = np.array([image_hash[0] for image_hash in hashes])
    group_ids = np.arange(len(hashes))
    for index, image_hash in enumerate(hashes):
        set_bit_count = np.bitwise_count(image_hash[0]).sum()
        distances = _compute_hamming_distance(untransformed_hashes[:index, None], image_hash)
        # Unrelated images differ in about set_bit_count bits; two crops of a periodic texture in
        # far fewer.
        is_match = distances.min(axis=1) < set_bit_count / 4
        if is_match.any() and set_bit_count >= _MIN_SET_BIT_COUNT:
            matched_ids = group_ids[:index][is_match]
            group_ids[np.isin(group_ids, [index, *matched_ids])] = matched_ids.min()
    return group_ids


def align_orientation(
    region_grid: np.ndarray, reference_hash: np.ndarray, duplicate_hash: np.ndarray
) -> np.ndarray:
    """Transform the reference image's ``region_grid`` to the orientation of its near-duplicate."""
    distances = _compute_hamming_distance(duplicate_hash[0], reference_hash)
    is_transposed, k = _DIHEDRAL_TRANSFORMS[distances.argmin()]
    return np.rot90(region_grid.T if is_transposed else region_grid, k)


def _compute_hamming_distance(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.bitwise_count(a ^ b).sum(axis=-1)
