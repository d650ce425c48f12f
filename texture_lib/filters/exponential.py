"""The matrix-exponential filter (Sayadi et al., eq. 15 to 20)."""

from dataclasses import KW_ONLY, dataclass

import numpy as np

from .._kernels import exponential as kernel
from ..checks import check_choice, check_integer
from .lms import LMSFilter, get_row_major_indices

_MAX_DEGREE = 200


@dataclass(eq=False, repr=False)
class ExponentialAR(LMSFilter):
    r"""The exponential filter: ``order**2`` weights on the matrix exponential of the window.

    .. math:: \hat y = \bigl(\exp Y - I\bigr) \cdot W
        \approx \bigl(Y + Y^2/2 + Y^3/6\bigr) \cdot W

    The dot is the Frobenius inner product: the sum of the elementwise products. The filter is
    computed by :mod:`texture_lib._kernels.exponential`.

    Parameters
    ----------
    order, step, gain, standardize, normalized, value_range, n_jobs
        As for :class:`LMSFilter`.
    degree : int or None
        The highest power in the Taylor series. ``None`` sums the series to machine precision.
    elementwise : bool
        Use elementwise powers instead of matrix powers.
    keep_center : bool
        Leave the predicted pixel in the window, as eq. 16 does. ``False`` zeroes it first.
    update : {"exponential", "window"}
        The direction of the weight update: the regressor (eq. 19) or the window itself (eq. 20).

    References
    ----------
    Sayadi, Sakrani, Fnaiech and Cheriet, *ELCVIA*, 2008, equations 15 to 20.

    Examples
    --------
    >>> import texture_lib as tl
    >>> patch = tl.data.open_textures()["brick"][:64, :64]
    >>> tl.ExponentialAR(order=9).fit_transform([patch]).shape
    (1, 81)
    """

    _max_order = 31

    _: KW_ONLY
    degree: int | None = 3
    elementwise: bool = False
    keep_center: bool = True
    update: str = "exponential"

    def _check_parameters(self) -> None:
        super()._check_parameters()
        if self.degree is not None:
            check_integer("degree", self.degree, 1, _MAX_DEGREE)
        check_choice("update", self.update, ("exponential", "window"))

    def _get_feature_names(self) -> list[str]:
        return [f"w{offset}" for offset in self._format_offsets(include_center=True)]

    def _run_raster_scan(self, pixels: np.ndarray, errors: np.ndarray) -> np.ndarray:
        order = self.order
        step_sizes = np.full(order * order, float(self.step))
        weights = np.zeros((len(pixels), order * order))
        degree = self.degree or _find_convergence_degree(order * np.abs(pixels).max())
        variant_flags = bool(self.elementwise), bool(self.keep_center), self.update == "window"
        kernel.run_raster_scan(
            pixels,
            (0,) * order,
            step_sizes,
            bool(self.normalized),
            degree,
            *variant_flags,
            weights,
            errors,
        )
        return weights.take(get_row_major_indices(order, include_center=True), axis=1)


def _find_convergence_degree(max_norm: float) -> int:
    """Return the first degree whose Taylor term is negligible for matrices up to ``max_norm``."""
    term_bound = 1.0
    for degree in range(1, _MAX_DEGREE):
        term_bound *= max_norm / degree
        if term_bound < 1e-17:
            return degree
    raise ValueError(
        f"With degree=None, the exponential series must converge in under {_MAX_DEGREE} terms, "
        f"but the window norm can reach {max_norm:g}. Lower gain."
    )
