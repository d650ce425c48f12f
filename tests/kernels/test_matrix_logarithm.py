"""The batched matrix logarithm, against LAPACK's eigendecomposition."""

import numpy as np
import pytest
from scipy.linalg import block_diag, toeplitz

from texture_lib._kernels.matrix_logarithm import compute_logarithms

RIDGE = 0.01


def compute_upper_triangles(matrices):
    size = matrices.shape[1]
    out = np.empty((len(matrices), size * (size + 1) // 2))
    compute_logarithms(np.tril(matrices), RIDGE, out)
    return out


def make_matrices(size):
    """Return covariances of each rank and of extreme scales, and matrices that can stall QR."""
    rng = np.random.default_rng(size)
    factors = [rng.normal(size=(size, rank)) for rank in range(size + 2)]
    factors += [factors[-1] * scale for scale in (1e-160, 1e-80, 1e-8, 1e3)]
    factors += [factors[-1] * np.logspace(-12, -1, size)[::step, None] for step in (1, -1)]
    laplacian = toeplitz(np.r_[2.0, -1.0, np.zeros(size)][:size])
    special_matrices = [
        np.eye(size),
        np.ones((size, size)),
        np.diag(np.arange(size) % 3),
        laplacian,
        block_diag(*[laplacian[: size // 2, : size // 2]] * 2),
        np.eye(size) + np.eye(size)[::-1],
    ]
    return np.array([factor @ factor.T for factor in factors] + special_matrices)


@pytest.mark.parametrize("size", [2, 14, 16, 20])
def test_logarithms_match_lapack(size):
    matrices = make_matrices(size)
    for matrix, actual in zip(matrices, compute_upper_triangles(matrices)):
        eigenvalues, eigenvectors = np.linalg.eigh(matrix + RIDGE * np.eye(size))
        expected = eigenvectors * np.log(eigenvalues) @ eigenvectors.T
        tolerance = 1e-13 + 1e-14 * eigenvalues[-1] / eigenvalues[0]
        np.testing.assert_allclose(actual, expected[np.triu_indices(size)], rtol=0, atol=tolerance)


def test_logarithm_is_independent_of_the_other_matrices():
    matrices = make_matrices(20)
    expected = [compute_upper_triangles(matrix[None])[0] for matrix in matrices]
    assert np.array_equal(compute_upper_triangles(matrices), expected)
