"""An OLRIV-style reconstruction: reflection coefficients from third-order cumulants."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._kernels import lattice as kernel
from ..base import CompiledDescriptor
from ..checks import check_integer
from ..images.intensity import standardize_images
from ..images.intensity_range import IntensityRange


@dataclass(eq=False, repr=False)
class CumulantLattice(CompiledDescriptor):
    r"""Reflection coefficients of a causal autoregressive model, fitted to third-order cumulants.

    Let :math:`C` hold a row of cumulants for each offset in the rectangle from the origin :math:`o`
    to a corner :math:`c`. Then

    .. math:: Q = (C C^\top)^{-1}, \qquad k(c) = Q_{oc} \big/ \sqrt{Q_{oo} Q_{cc}}

    This is a reconstruction. It has the components of the 2-D OLRIV filter that Sayadi et al.
    compare with, but not its equations, which were not available. The columns ``k(i,j)`` cover
    the support in row-major order, without ``(0,0)``; a constant image gives zeros. The cumulants
    are defined in :mod:`texture_lib._kernels.lattice`, which computes them.

    Parameters
    ----------
    order : int
        The side length of the quarter-plane support.
    value_range, n_jobs
        As for :class:`Descriptor`.

    References
    ----------
    Buzenac, Settiner and Najim, *Proc. ICASSP*, 1996, for OLRIV itself.

    Examples
    --------
    >>> import texture_lib as tl
    >>> patch = tl.data.open_textures()["brick"][:64, :64]
    >>> tl.CumulantLattice(order=9).fit_transform([patch]).shape
    (1, 80)
    """

    depends_on_size = False

    order: int = 9

    def ar_coefficients(self, image: Any) -> np.ndarray:
        """Return the autoregressive coefficients ``a`` of one image. Needs ``fit``.

        ``a`` has shape ``(order, order)``, with ``a[0, 0] = 1``. The prediction error at ``(r, n)``
        is the sum of ``a[i, j] * y[r - i, n - j]``, where ``y`` is the standardised image.
        """
        stack = self._validate_single_image(image)
        gram = next(self._iterate_gram_matrices(stack, self.intensity_range_))
        inverse_column = np.linalg.solve(gram, np.eye(len(gram))[0])
        return (inverse_column / inverse_column[0]).reshape(self.order, self.order)

    def _check_parameters(self) -> None:
        check_integer("order", self.order, 2, 31)

    def _get_feature_names(self) -> list[str]:
        return [f"k({i},{j})" for i, j in np.ndindex(self.order, self.order) if i or j]

    def _get_min_shape(self) -> tuple[int, int]:
        return self.order + 1, self.order + 1

    def describe_batch(self, images: np.ndarray, intensity_range: IntensityRange) -> np.ndarray:
        out = np.empty((len(images), self.order, self.order))
        for gram, coefficients in zip(self._iterate_gram_matrices(images, intensity_range), out):
            kernel.compute_reflection_coefficients(gram, self.order, coefficients)
        return out.reshape(len(images), -1)[:, 1:]

    def _iterate_gram_matrices(
        self, images: np.ndarray, intensity_range: IntensityRange
    ) -> Iterator[np.ndarray]:
        return kernel.iterate_gram_matrices(
            standardize_images(intensity_range.normalize(images)), self.order
        )
