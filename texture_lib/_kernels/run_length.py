r"""Features of the grey-level run-length matrix (GLRLM; Magoulas et al., Table 1).

With ``P(i, j)`` runs of level ``i`` and length ``j``, they include:

.. math::

    R = \sum_{i,j} P, \qquad \frac1R \sum_{i,j} \frac{P}{j^2}, \qquad \frac1R \sum_{i,j} j^2 P

    \frac1R \sum_i \Bigl(\sum_j P\Bigr)^2, \qquad \frac1R \sum_j \Bigl(\sum_i P\Bigr)^2

**Implementation.** The features need only the two marginals of ``P``, so ``P`` is never built. One
continuation bit per pixel and angle is set if the pixel continues a run. A clear bit starts a run,
so a histogram of the clear bits gives the run count per level. The run count per length is
bit-parallel: each bitwise AND with a shifted copy of the bits keeps the runs that are one pixel
longer, for 64 pixels at a time.
"""

import numpy as np
from numpy import ndarray

from .compiler import inlined, kernel, uintp
from .simd import movemask, popcount


@kernel
def _flag_continuations(
    image: ndarray,
    mask: ndarray | None,
    lag: int,
    column_offset: int,
    angle_bit: int,
    flags: ndarray,
) -> None:
    """Set ``angle_bit`` in ``flags`` for each pixel that continues the run of its predecessor.

    ``mask`` and ``flags`` are indexed like the flattened ``image``. The predecessor is ``lag``
    elements earlier, and its column differs by ``column_offset``.
    """
    pixels, bit = image.reshape(-1), np.uint8(angle_bit)
    for previous_index in range(uintp(max(len(pixels) - lag, 0))):
        index = previous_index + uintp(lag)
        is_continuation = pixels[index] == pixels[previous_index]
        if mask is not None:
            is_continuation &= mask[index] & mask[previous_index]
        flags[index] |= bit if is_continuation else np.uint8(0)
    if column_offset:  # a run must not wrap around the left or right border
        border_column = 0 if column_offset < 0 else image.shape[1] - 1
        for index in range(border_column, len(pixels), image.shape[1]):
            flags[index] &= ~bit


@inlined
def _load_bits(bitset: ndarray, bit_index: int) -> int:
    """Return the 64 bits that start at ``bit_index``. ``bitset[0]`` holds the indices -64 to -1."""
    i, shift = uintp(bit_index + 64) >> uintp(6), uintp(bit_index & 63)
    # Two left shifts, because a single shift by 64 is undefined.
    return bitset[i] >> shift | bitset[i + uintp(1)] << uintp(1) << uintp(63) - shift


@kernel
def _count_run_lengths(flags: ndarray, angle_bit: int, lag: int, tail_counts: ndarray) -> None:
    """Set ``tail_counts[j]`` to the number of runs of length ``j`` or more, for ``j >= 2``.

    Runs are traced backwards from their last pixels, one 64-bit word at a time. ``run_words[i]``
    has a bit for each run that is still active, and ``bit_indices[i]`` is the pixel of its bit 0.
    """
    word_count = len(flags) // 64
    continuations = np.zeros(word_count + lag // 64 + 3, np.uint64)  # a zero-padded bitset
    for i in range(word_count):
        continuations[i + 1] = movemask(flags, 64 * i, angle_bit)
    run_words, bit_indices = np.empty(word_count, np.uint64), np.empty(word_count, np.int64)
    for i in range(word_count):  # a run ends at a continuation whose successor is not one
        run_words[i] = continuations[i + 1] & ~_load_bits(continuations, 64 * i + lag)
        bit_indices[i] = 64 * i
    length, active_count = 2, uintp(word_count)
    while active_count:
        run_count, write_index = 0, uintp(0)
        for i in range(active_count):
            word, bit_index = run_words[i], max(bit_indices[i] - lag, -64)
            run_count += popcount(word)
            run_words[write_index] = word = word & _load_bits(continuations, bit_index)
            bit_indices[write_index] = bit_index
            write_index += uintp(word != 0)  # branchless compaction: a zero word is overwritten
        tail_counts[length], length, active_count = run_count, length + 1, write_index


@kernel
def _sum_level_counts(histogram: ndarray, run_counts: ndarray, square_sums: ndarray) -> int:
    """Add each angle's run counts per level, and their squares; return the number of pixels.

    ``histogram`` counts the pixels by level and flag pattern, at ``16 * level + pattern``.
    """
    pixel_count = 0
    for start in range(0, len(histogram), 16):
        level_pixel_count = 0
        for pattern in range(16):
            level_pixel_count += histogram[uintp(start + pattern)]
        if not level_pixel_count:  # true of most levels in a small patch
            continue
        pixel_count += level_pixel_count
        for angle_index in range(len(run_counts)):
            run_count = 0
            for pattern in range(16):
                run_count += 0 if pattern >> angle_index & 1 else histogram[uintp(start + pattern)]
            run_counts[angle_index] += run_count
            square_sums[angle_index] += float(run_count) ** 2
    return pixel_count


@kernel
def describe_images(
    images: ndarray,
    masks: ndarray | None,
    offsets: ndarray,
    level_count: int,
    is_normalized: bool,
    out: ndarray,
) -> None:
    """Add the features of quantized ``images (n, h, w)``, averaged over angles, to ``out (n, 5)``.

    ``out`` must be zero on entry. Its columns are short-run emphasis, long-run emphasis, grey-level
    nonuniformity, run-length nonuniformity and run percentage. For each of at most four angles,
    ``offsets`` has the (row, column) offset to the predecessor, which must be earlier in memory.
    ``is_normalized`` divides the two nonuniformities by ``R**2`` instead of ``R``.
    """
    size, lags = images[0].size, -offsets[:, 0] * images.shape[2] - offsets[:, 1]
    for image_index in range(len(images)):
        # flags has a byte per pixel, padded to a multiple of 64, with one bit per angle.
        image, flags = images[image_index], np.zeros(-(-size // 64) * 64, np.uint8)
        for angle_index in range(len(offsets)):
            lag, column_offset = lags[angle_index], offsets[angle_index, 1]
            if masks is None:
                _flag_continuations(image, None, lag, column_offset, 1 << angle_index, flags)
            else:
                mask = masks[image_index].reshape(-1)
                _flag_continuations(image, mask, lag, column_offset, 1 << angle_index, flags)
        # One joint histogram of the level and the 16 flag patterns covers all angles.
        histogram, pixels = np.zeros(16 * level_count, np.uint32), image.reshape(-1)
        if masks is None:
            for k in range(size):
                histogram[uintp(16) * pixels[k] + flags[k]] += 1
        else:
            for k, is_in_mask in enumerate(masks[image_index].reshape(-1)):
                histogram[uintp(16) * pixels[k] + flags[k]] += is_in_mask
        run_counts, square_sums = np.zeros(len(offsets), np.int64), np.zeros(len(offsets))
        pixel_count = _sum_level_counts(histogram, run_counts, square_sums)
        for angle_index, run_count in enumerate(run_counts):
            tail_counts = np.zeros(max(image.shape) + 2, np.int64)
            _count_run_lengths(flags, 1 << angle_index, lags[angle_index], tail_counts)
            tail_counts[1], scale = run_count, 1 / (run_count * len(offsets))
            nonuniformity_scale = scale / run_count if is_normalized else scale
            for length in range(1, len(tail_counts) - 1):
                if not tail_counts[length]:
                    break
                length_run_count = float(tail_counts[length] - tail_counts[length + 1])
                out[image_index, 0] += scale * length_run_count / length**2
                out[image_index, 1] += scale * length_run_count * length**2
                out[image_index, 3] += nonuniformity_scale * length_run_count**2
            out[image_index, 2] += nonuniformity_scale * square_sums[angle_index]
            out[image_index, 4] += run_count / (pixel_count * len(offsets))
