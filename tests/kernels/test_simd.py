"""Compare each SIMD intrinsic with NumPy at both lane counts. They depend on Numba's internals."""

import runpy

import numba
import numpy as np
import pytest

from texture_lib._kernels import simd


@pytest.fixture(scope="module", params=[4, 8])
def symbol_getter(request):
    """Return a getter for names in ``simd``, loaded as on a CPU with ``request.param`` lanes.

    LLVM splits vectors that are too wide for the host.
    """
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(numba.config, "CPU_FEATURES", "+avx512f" * (request.param == 8))
        namespace = runpy.run_path(simd.__file__)
    assert namespace["LANES"] == request.param
    return lambda names: (namespace[name] for name in names.split())


def test_arithmetic_matches_numpy_at_unaligned_offsets(symbol_getter):
    lane_count, load, store, broadcast, reduce_add = symbol_getter(
        "LANES load store broadcast reduce_add"
    )

    @numba.njit
    def compute_sum(values, out):
        sums = broadcast(3.0)
        sums += load(values, 1) * load(values, 10) + broadcast(0.5)
        store(out, 3, sums)
        return reduce_add(sums)

    values, out = np.arange(20.0) ** 2, np.zeros(20)
    expected = values[1 : 1 + lane_count] * values[10 : 10 + lane_count] + 3.5
    assert compute_sum(values, out) == expected.sum()
    assert np.array_equal(out, np.pad(expected, (3, 17 - lane_count)))


def test_selection_and_square_root_match_numpy(symbol_getter):
    lane_count, load, store, sqrt, select_greater = symbol_getter(
        "LANES load store sqrt select_greater"
    )

    @numba.njit
    def select_values(a, b, out):
        x, y = load(a, 0), load(b, 0)
        store(out, 0, select_greater(x, y, sqrt(x - y), x / y))

    a, b, out = (
        np.resize([7.0, 3.0, 1.0], lane_count),
        np.full(lane_count, 3.0),
        np.empty(lane_count),
    )
    select_values(a, b, out)
    assert np.array_equal(out, np.resize([2, 1, 1 / 3], lane_count))


def test_masked_copy_writes_at_most_count_elements(symbol_getter):
    lane_count, copy_masked = symbol_getter("LANES copy_masked")
    copy_elements = numba.njit(lambda a, b, count: copy_masked(a, 1, b, 2, count))
    for count in range(11):
        source, out, expected = np.arange(12.0), np.full(12, -1.0), np.full(12, -1.0)
        copy_elements(source, out, count)
        expected[2:][: min(count, lane_count)] = source[1:][: min(count, lane_count)]
        assert np.array_equal(out, expected)


def test_aligned_allocation_starts_on_vector_boundary():
    for allocate in (simd.allocate_aligned, numba.njit(lambda n: simd.allocate_aligned(n))):
        for size, array in [(size, allocate(size)) for size in range(1, 20)]:
            assert array.ctypes.data % (8 * simd.LANES) == 0
            assert np.array_equal(array, np.zeros(size))


def test_transpose_writes_block_at_offset_and_stride(symbol_getter):
    lane_count, transpose = symbol_getter("LANES transpose")
    source, out = np.arange(1.0, 70), np.zeros((lane_count, 11))
    numba.njit(lambda a, b: transpose(a, 5, b, 2, 11))(source, out)
    block = source[5 : 5 + lane_count**2].reshape(lane_count, lane_count)
    assert np.array_equal(out, np.pad(block.T, [(0, 0), (2, 9 - lane_count)]))


@pytest.mark.parametrize("dtype", [np.uint8, np.uint32])
def test_bit_intrinsics_enumerate_set_bits(symbol_getter, dtype):
    movemask, popcount, take_lowest_bit = symbol_getter("movemask popcount take_lowest_bit")

    @numba.njit
    def find_set_bits(values):
        word, bit_indices = movemask(values, 3, 6), []
        bit_count = popcount(word)
        while word:
            bit_index, word = take_lowest_bit(word)
            bit_indices.append(bit_index)
        return bit_count, bit_indices

    values = np.random.default_rng(0).integers(0, 8, 70).astype(dtype)
    values[[3, 66]] = 2
    expected = list(np.flatnonzero(values[3:67] & 6))
    assert find_set_bits(values) == (len(expected), expected)
