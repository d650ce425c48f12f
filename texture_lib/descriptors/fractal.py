"""Fractal dimensions by differential box counting (Magoulas et al., section 2.3)."""

import numpy as np

from .._kernels import fractal as kernel
from ..base import CompiledDescriptor
from ..images.intensity_range import IntensityRange

#: The input image, and the approximations and details of its wavelet transform.
IMAGE_NAMES = ("original", "smooth_1", "smooth_2", "dx_1", "dy_1", "dx_2", "dy_2")


class FractalDimension(CompiledDescriptor):
    r"""The box-counting dimension of an image and of six images of its dyadic wavelet transform.

    With :math:`M` the shorter side, differential box counting uses grid cells of side
    :math:`s = 2, 4, \ldots, M/2`, and boxes that are :math:`256\,s/M` levels high. If :math:`N(s)`
    boxes cover the intensity surface, the dimension is the least-squares slope :math:`D` in

    .. math:: \log N(s) = D \log(M/s) + \text{constant}

    Partial cells are dropped, and :math:`N` is scaled to an :math:`M \times M` area. The other six
    images are two approximations and two pairs of details from the undecimated (à trous)
    Mallat-Zhong transform. Each detail image is min-max normalised to 0..255. The kernel is in
    :mod:`texture_lib._kernels.fractal`.

    Parameters
    ----------
    value_range, n_jobs
        As for :class:`Descriptor`.

    References
    ----------
    Sarkar and Chaudhuri, *Pattern Recognition* 25, 1992. Mallat and Zhong, *IEEE Trans. PAMI* 14,
    1992.

    Examples
    --------
    >>> import numpy as np, texture_lib as tl
    >>> tl.FractalDimension().fit_transform([np.full((20, 33), 7)]).round(6)
    array([[2., 2., 2., 2., 2., 2., 2.]])
    """

    def _get_feature_names(self) -> list[str]:
        return [f"dimension_{name}" for name in IMAGE_NAMES]

    def _get_min_shape(self) -> tuple[int, int]:
        return 8, 8

    def describe_batch(self, images: np.ndarray, intensity_range: IntensityRange) -> np.ndarray:
        out = np.empty((len(images), len(IMAGE_NAMES)))
        kernel.describe_images(intensity_range.quantize(images, 256).astype(np.int32), out)
        return out
