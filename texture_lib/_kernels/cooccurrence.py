r"""The symmetric grey-level co-occurrence matrix (GLCM) ``p`` (Magoulas et al., Table 1).

Its features include:

.. math::

    \sum_{i,j} p(i,j)^2, \qquad -\sum_{i,j} p(i,j) \ln p(i,j)

    \sum_{i,j} \frac{p(i,j)}{1 + (i-j)^2}

**Implementation.** The GLCM of a patch is sparse, so only its nonzero cells are visited. The flat
table ``counts`` holds one triangle: an unordered pair of levels is counted once, at the cell index
``|i - j| * row_stride + min(i, j)``. Only asm, entropy and max_probability need those counts; the
other features need the histograms of ``i + j``, ``|i - j|`` and ``i``. A texture map uses an
incremental sliding-window histogram: each step removes one column of pairs and adds another.
"""

import numpy as np
from numpy import ndarray

from .compiler import inlined, kernel, uintp
from .haralick import FEATURES, compute_features, compute_xlogx
from .simd import movemask, take_lowest_bit

_MAX_PROBABILITY_INDEX = FEATURES.index("max_probability")
#: Unused cells after each row of ``counts``. A power-of-two row stride causes cache conflicts.
ROW_PADDING = 64


@inlined
def _encode_pair(a: int, b: int, row_stride: int) -> np.uint32:
    """Return the index in ``counts`` of the unordered pair of levels ``a`` and ``b``."""
    low, high = np.uint32(min(a, b)), np.uint32(max(a, b))
    return np.uint32(np.uint32(np.uint32(high - low) * np.uint32(row_stride)) + low)


@kernel
def count_pairs(
    image: ndarray,
    mask: ndarray | None,
    row_offset: int,
    column_offset: int,
    bits_per_level: int,
    counts: ndarray,
    dirty_blocks: ndarray,
) -> None:
    """Add the pixel pairs at one offset to ``counts``, if both pixels are in ``mask``.

    ``counts`` has ``2**bits_per_level`` rows of ``2**bits_per_level + ROW_PADDING`` cells.
    ``dirty_blocks`` has a byte for each block of 64 cells, which is set to 1 if the block may be
    nonzero.
    """
    height, width = image.shape
    # Each pair consists of a reference pixel a and its neighbour b.
    start_a, start_b = uintp(max(-column_offset, 0)), uintp(max(column_offset, 0))
    cell_indices, is_sparse = np.empty(width, np.uint32), 4 * image.size < 1 << 2 * bits_per_level
    if not is_sparse:  # scanning every block is then cheaper than flagging blocks
        dirty_blocks[:] = 1
    for row in range(max(-row_offset, 0), height - max(row_offset, 0)):
        row_a, row_b = uintp(row), uintp(row + row_offset)
        pair_count = uintp(max(width - abs(column_offset), 0))
        for i in range(pair_count):
            a, b = image[row_a, start_a + i], image[row_b, start_b + i]
            cell_indices[i] = _encode_pair(a, b, (1 << bits_per_level) + ROW_PADDING)
        if mask is not None:  # branchless stream compaction
            valid_count = uintp(0)
            for i in range(pair_count):
                cell_indices[valid_count] = cell_indices[i]
                valid_count += uintp(mask[row_a, start_a + i] & mask[row_b, start_b + i])
            pair_count = valid_count
        for i in range(pair_count):
            cell_index = cell_indices[i]
            counts[cell_index] += 1
            if is_sparse:
                dirty_blocks[uintp(cell_index >> 6)] = 1


@kernel
def _reduce_counts(
    counts: ndarray, dirty_blocks: ndarray, bits_per_level: int, marginal_histogram: ndarray | None
) -> tuple[float, ...]:
    """Return all ``FEATURES`` of ``counts``, which are NaN if it has no pairs.

    Nonzero cells are located by two nested bit scans: over the dirty blocks, then over a block's
    cells. ``counts`` and ``dirty_blocks`` are zeroed, and ``marginal_histogram`` is overwritten.
    """
    sum_histogram = np.zeros(2 << bits_per_level)
    difference_histogram = np.zeros(1 << bits_per_level)
    square_sum, xlogx_sum, max_count = 0.0, 0.0, 0
    if marginal_histogram is not None:
        marginal_histogram[:] = 0
    for first_block in range(0, len(dirty_blocks), 64):
        dirty_bits = movemask(dirty_blocks, first_block, 1)
        while dirty_bits:
            block_offset, dirty_bits = take_lowest_bit(dirty_bits)
            first_cell = 64 * (first_block + block_offset)
            dirty_blocks[first_block + block_offset] = 0
            difference, first_level = divmod(first_cell, (1 << bits_per_level) + ROW_PADDING)
            nonzero_bits = movemask(counts, first_cell, -1)
            block_pair_count, block_square_sum, block_max_count = 0, 0.0, 0
            while nonzero_bits:
                i, nonzero_bits = take_lowest_bit(nonzero_bits)
                count, counts[uintp(first_cell + i)] = int(counts[uintp(first_cell + i)]), 0
                sum_histogram[uintp(2 * (first_level + i) + difference)] += count
                if marginal_histogram is not None:
                    marginal_histogram[uintp(first_level + i)] += count
                    marginal_histogram[uintp(first_level + i + difference)] += count
                block_pair_count += count
                block_square_sum += float(count) ** 2
                xlogx_sum += compute_xlogx(count)
                block_max_count = max(block_max_count, count)
            # Adding the transpose doubles a diagonal cell, and duplicates any other cell.
            multiplicity = 2 if difference == 0 else 1
            difference_histogram[difference] += block_pair_count
            square_sum += 2 * multiplicity * block_square_sum
            max_count = max(max_count, multiplicity * block_max_count)
    return compute_features(
        sum_histogram,
        difference_histogram,
        marginal_histogram,
        square_sum,
        xlogx_sum,
        float(max_count),
    )


@kernel
def describe_images(
    images: ndarray,
    masks: ndarray | None,
    offsets: ndarray,
    bits_per_level: int,
    counts: ndarray,
    marginal_histogram: ndarray | None,
    feature_indices: ndarray,
    out: ndarray,
) -> None:
    """Fill ``out (n, features, offsets)`` with the GLCM features of quantized ``images (n, h, w)``.

    ``offsets`` has one (row, column) offset per row, and ``feature_indices`` indexes ``FEATURES``.
    ``counts`` must be zero on entry, and is zero on return. ``marginal_histogram (levels,)`` is a
    scratch buffer, or ``None`` if no requested feature is in ``MARGINAL_FEATURES``.
    """
    bits_per_level = max(bits_per_level, 6)  # so that a block of 64 cells has one value of |i - j|
    dirty_blocks = np.zeros(((1 << bits_per_level) + ROW_PADDING) << bits_per_level - 6, np.uint8)
    for image_index in range(len(images)):
        for offset_index in range(len(offsets)):
            image = images[image_index]
            row_offset, column_offset = offsets[offset_index, 0], offsets[offset_index, 1]
            if masks is None:
                count_pairs(
                    image, None, row_offset, column_offset, bits_per_level, counts, dirty_blocks
                )
            else:
                mask = masks[image_index]
                count_pairs(
                    image, mask, row_offset, column_offset, bits_per_level, counts, dirty_blocks
                )
            features = _reduce_counts(counts, dirty_blocks, bits_per_level, marginal_histogram)
            for i in range(len(feature_indices)):
                out[image_index, i, offset_index] = features[feature_indices[i]]


@kernel
def describe_windows(
    image: ndarray,
    row_offset: int,
    column_offset: int,
    window: int,
    stride: int,
    bits_per_level: int,
    counts: ndarray,
    marginal_histogram: ndarray | None,
    feature_indices: ndarray,
    out: ndarray,
) -> None:
    """Fill ``out (rows, columns, features)`` with each window's GLCM features at one offset.

    The window slides along each output row by one column of pairs at a time, and the histograms
    and sums are updated incrementally. ``counts`` and ``marginal_histogram`` must be zero on entry,
    and are zero on return. Few cells are in use at once, so ``counts`` has no ``ROW_PADDING`` here.
    """
    level_count = 1 << bits_per_level
    # A window holds row_count * column_count pairs of a reference pixel a and its neighbour b.
    row_count, column_count = window - abs(row_offset), window - abs(column_offset)
    top = max(-row_offset, 0)
    start_a, start_b = uintp(max(-column_offset, 0)), uintp(max(column_offset, 0))
    column_stop = (out.shape[1] - 1) * stride + column_count
    sum_histogram, difference_histogram = np.zeros(2 * level_count), np.zeros(level_count)
    # The number of cells with each value in the symmetric GLCM, to track the maximum as it falls.
    count_histogram = np.zeros(2 * row_count * column_count + 1, np.int64)
    needs_max_count = False
    for feature_index in feature_indices:
        needs_max_count |= feature_index == _MAX_PROBABILITY_INDEX
    for out_row in range(out.shape[0]):
        half_square_sum, xlogx_sum, max_count, out_column = 0, 0.0, 0, 0
        # The last column_count iterations only remove pairs, which resets the histograms.
        for leading_column in range(column_stop + column_count):
            for column, delta in ((leading_column - column_count, -1), (leading_column, 1)):
                if not 0 <= column < column_stop:
                    continue
                for row in range(out_row * stride + top, out_row * stride + top + row_count):
                    a = image[uintp(row), start_a + uintp(column)]
                    b = image[uintp(row + row_offset), start_b + uintp(column)]
                    # Shifting by is_diagonal doubles a diagonal cell, as adding the transpose does.
                    cell_index, is_diagonal = _encode_pair(a, b, level_count), a == b
                    old_count = np.int64(counts[cell_index])
                    new_count = counts[cell_index] = old_count + delta
                    sum_histogram[uintp(a) + uintp(b)] += delta
                    difference_histogram[uintp(cell_index >> bits_per_level)] += delta
                    if marginal_histogram is not None:
                        marginal_histogram[a] += delta
                        marginal_histogram[b] += delta
                    square_delta = new_count * new_count - old_count * old_count
                    half_square_sum += square_delta << is_diagonal
                    xlogx_sum += compute_xlogx(new_count) - compute_xlogx(old_count)
                    if needs_max_count:
                        count_histogram[old_count << is_diagonal] -= 1
                        count_histogram[new_count << is_diagonal] += 1
                        max_count = max(max_count, new_count << is_diagonal)
            window_last_column = out_column * stride + column_count - 1
            if leading_column == window_last_column and out_column < out.shape[1]:
                while max_count > 0 and count_histogram[max_count] == 0:
                    max_count -= 1
                features = compute_features(
                    sum_histogram,
                    difference_histogram,
                    marginal_histogram,
                    2.0 * half_square_sum,
                    xlogx_sum,
                    float(max_count),
                )
                for i in range(len(feature_indices)):
                    out[out_row, out_column, i] = features[feature_indices[i]]
                out_column += 1


@kernel
def average_angles(features: ndarray, out: ndarray) -> None:
    """Fill ``out (n,)`` with the row means of ``features (n, angles)``, ignoring NaN.

    Uncompiled, ``numpy.nanmean`` takes a third as long as describing a patch.
    """
    for row in range(len(out)):
        out[row] = np.nanmean(features[row])
