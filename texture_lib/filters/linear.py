"""The linear filter (Sayadi et al., eq. 1 to 9)."""

import numpy as np

from .._kernels import linear as kernel
from .lms import LMSFilter, get_row_major_indices


class LinearAR(LMSFilter):
    r"""The linear filter: ``order**2 - 1`` weights, one for each neighbour of a pixel.

    .. math:: \hat y(r, n) = \sum_{(i,j) \neq (0,0)} w(i,j)\; y(r+i,\, n+j)

    The row index :math:`r` comes first, as in the feature names; the paper puts the column first.
    The filter is computed by :mod:`texture_lib._kernels.linear`.

    Parameters
    ----------
    order, step, gain, standardize, normalized, value_range, n_jobs
        As for :class:`LMSFilter`.

    References
    ----------
    Sayadi, Sakrani, Fnaiech and Cheriet, *ELCVIA*, 2008, equations 1 to 9.

    Examples
    --------
    >>> import texture_lib as tl
    >>> patch = tl.data.open_textures()["brick"][:64, :64]
    >>> tl.LinearAR(order=9).fit_transform([patch]).shape
    (1, 80)
    """

    def _get_feature_names(self) -> list[str]:
        return [f"w{offset}" for offset in self._format_offsets()]

    def _run_raster_scan(self, pixels: np.ndarray, errors: np.ndarray) -> np.ndarray:
        order = self.order
        step_sizes = np.full(order * order, float(self.step))
        weights = np.zeros((len(pixels), order * order))
        step_sizes[order * order // 2] = 0  # the centre pixel is the target, not an input
        kernel.run_raster_scan(pixels, order, step_sizes, bool(self.normalized), weights, errors)
        return weights.take(get_row_major_indices(order, include_center=False), axis=1)
