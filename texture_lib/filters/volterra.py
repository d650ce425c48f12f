"""The second-order Volterra filter (Sayadi et al., eq. 10 to 14)."""

from dataclasses import KW_ONLY, dataclass
from functools import cache, lru_cache
from itertools import product

import numpy as np

from .._kernels import volterra as kernel
from ..checks import check_positive
from .lms import LMSFilter, get_row_major_indices


@dataclass(eq=False, repr=False)
class VolterraAR(LMSFilter):
    r"""The second-order Volterra filter: a weight for each neighbour, and for each product of two.

    .. math:: \hat y = \sum_u w_L(u)\, y_u + \sum_u \sum_v w_Q(u,v)\, y_u\, y_v

    The ``n = order**2 - 1`` linear weights come first, then the symmetric ``n x n`` quadratic
    ones in row-major order. The filter is computed by :mod:`texture_lib._kernels.volterra`.

    Parameters
    ----------
    order, step, gain, standardize, normalized, value_range, n_jobs
        As for :class:`LMSFilter`.
    quadratic_step : float, optional
        The LMS step size of the quadratic weights; by default the same as ``step``.

    References
    ----------
    Sayadi, Sakrani, Fnaiech and Cheriet, *ELCVIA*, 2008, equations 10 to 14.

    Examples
    --------
    >>> import texture_lib as tl
    >>> patch = tl.data.open_textures()["brick"][:64, :64]
    >>> tl.VolterraAR(order=3).fit_transform([patch]).shape
    (1, 72)
    """

    _max_order = 21

    _: KW_ONLY
    quadratic_step: float | None = None

    def _check_parameters(self) -> None:
        super()._check_parameters()
        if self.quadratic_step is not None:
            check_positive("quadratic_step", self.quadratic_step)

    def _get_feature_names(self) -> tuple[str, ...]:
        return _format_weight_names(*self._format_offsets())

    def _run_raster_scan(self, pixels: np.ndarray, errors: np.ndarray) -> np.ndarray:
        order = self.order
        step_sizes = float(self.step), float(self.quadratic_step or self.step)
        weights = np.zeros((len(pixels), order**2 * (order**2 - 1)))
        kernel.run_raster_scan(
            pixels, (0,) * order, *step_sizes, bool(self.normalized), weights, errors
        )
        return weights.take(_get_weight_indices(order), axis=1)


@lru_cache(maxsize=8)  # transform counts the names on every call, and order 9 has 6,480
def _format_weight_names(*offsets: str) -> tuple[str, ...]:
    return (*(f"w{a}" for a in offsets), *(f"w{a}{b}" for a, b in product(offsets, offsets)))


@cache
def _get_weight_indices(order: int) -> np.ndarray:
    """Return, for each output feature, its index in a row of the kernel's ``weights``."""
    window_indices = get_row_major_indices(order, include_center=False)
    # The kernel omits the centre pixel, so the indices after it are one lower.
    linear_indices = window_indices - (window_indices > order * order // 2)
    quadratic_indices = len(linear_indices) * (1 + linear_indices[:, None]) + linear_indices
    return np.append(linear_indices, quadratic_indices)
