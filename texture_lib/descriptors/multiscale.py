"""A log-Euclidean covariance descriptor of contrast-normalised filter responses."""

from dataclasses import KW_ONLY, dataclass
from math import comb

import numpy as np

from .._kernels.matrix_logarithm import compute_logarithms
from .._kernels.multiscale import (
    BANDS,
    CHANNELS,
    COARSE_ROWS,
    FINE_ROWS,
    ORIENTED_ROWS,
    ROTATION_INVARIANT_ROWS,
    describe_image,
)
from ..base import CompiledDescriptor
from ..checks import check_integer, check_memory
from ..images.intensity_range import IntensityRange

_ELEMENTS_PER_PIXEL = 3  # the image, and two smoothed copies
_GLOBAL_FEATURES = (*(f"energy:{band}" for band in BANDS), "extreme:bright", "extreme:dark")
# The weights of the squared BANDS in the local contrast. The second set is rotation invariant.
_UNIFORM_BAND_WEIGHTS = (1.0,) * 6
_ISOTROPIC_BAND_WEIGHTS = (1.0, 1.0, 8.0, 8.0, 1.0, 0.0)


@dataclass(eq=False, repr=False)
class MultiscaleStatistics(CompiledDescriptor):
    r"""Channel means and log-Euclidean covariances at each scale of an undecimated Haar transform.

    Six bands (the gradient, the Hessian and an autoregressive prediction error) are divided by the
    local contrast. The channels describe the local intensity surface: half-wave rectified bands,
    directional derivatives, the structure tensor and order statistics. The finest scale is pooled
    three times: with weights that emphasise ``dark`` pixels, or ``bright`` ones, and with
    ``oriented`` channels. Each coarser scale is pooled once, over ``all`` pixels. A pool gives its
    channels' means and, for their covariance :math:`C`, the upper triangle of the matrix logarithm

    .. math:: \log(C + 0.01\,I)

    Each scale also gives the log energy of its six bands, and its maximum and minimum grey level.
    The features are invariant to brightness and contrast, and are named like
    ``s1:dark:covariance:slope*twist``. The kernel is in :mod:`texture_lib._kernels.multiscale`.

    Parameters
    ----------
    scales : int
        The number of scales. A patch needs a side of at least ``3 * 2**(scales - 1) + 1``.
    rotation_invariant : bool
        Use only channels that do not depend on orientation. The features are then invariant to
        90-degree rotations and reflections, and approximately invariant at other angles, most
        closely with ``scales=1``.
    value_range, n_jobs
        As for :class:`Descriptor`.

    References
    ----------
    The descriptor is original to this library, and is defined in the book's multiscale chapter.
    Region covariance descriptors are from Tuzel, Porikli and Meer, *Proc. ECCV*, 2006.

    Examples
    --------
    >>> import texture_lib as tl
    >>> patch = tl.data.open_textures()["brick"][:64, :64]
    >>> tl.MultiscaleStatistics().fit_transform([patch]).shape
    (1, 940)
    """

    depends_on_size = False

    scales: int = 3
    _: KW_ONLY
    rotation_invariant: bool = False

    def _check_parameters(self) -> None:
        check_integer("scales", self.scales, 1, 12)

    def _get_feature_names(self) -> list[str]:
        scales, is_invariant = range(1, self.scales + 1), self.rotation_invariant
        global_names = _GLOBAL_FEATURES[len(BANDS) :] if is_invariant else _GLOBAL_FEATURES
        names = [f"s{scale}:{name}" for scale in scales for name in global_names]
        pools = {"s1:dark": FINE_ROWS, "s1:bright": FINE_ROWS}
        pools |= {} if is_invariant else {"s1:oriented": ORIENTED_ROWS}
        pools |= {f"s{scale}:all": COARSE_ROWS for scale in scales[1:]}
        for pool, rows in pools.items():
            channels = CHANNELS[slice(*(ROTATION_INVARIANT_ROWS if is_invariant else rows))]
            names += [f"{pool}:mean:{name}" for name in channels]
            names += [
                f"{pool}:covariance:{a}*{b}" for i, a in enumerate(channels) for b in channels[i:]
            ]
        return names

    def _get_min_shape(self) -> tuple[int, int]:
        side = 3 * 2 ** (self.scales - 1) + 1
        return side, side

    def describe_batch(self, images: np.ndarray, intensity_range: IntensityRange) -> np.ndarray:
        check_memory(
            _ELEMENTS_PER_PIXEL * images[0].size,
            "The multiscale transform of one image",
            "Split the image into patches.",
        )
        global_features = np.empty((len(images), self.scales, len(_GLOBAL_FEATURES)))
        weighted_moments = _allocate_moments(len(images), 2, FINE_ROWS)
        unweighted_moments = _allocate_moments(len(images), self.scales, COARSE_ROWS)
        band_weights = _ISOTROPIC_BAND_WEIGHTS if self.rotation_invariant else _UNIFORM_BAND_WEIGHTS
        for image, *outputs in zip(
            intensity_range.normalize(images), global_features, weighted_moments, unweighted_moments
        ):
            describe_image(image, band_weights, *outputs)
        if self.rotation_invariant:
            # FINE_ROWS and COARSE_ROWS start at the same row, so one slice applies to both.
            channel_slice = slice(*np.subtract(ROTATION_INVARIANT_ROWS, FINE_ROWS[0]))
            feature_groups = [
                global_features[..., len(BANDS) :],
                _compute_pool_features(weighted_moments, channel_slice),
                _compute_pool_features(unweighted_moments[:, 1:], channel_slice),
            ]
        else:
            feature_groups = [
                global_features,
                _compute_pool_features(weighted_moments),
                _compute_pool_features(unweighted_moments),
            ]
        return np.hstack([group.reshape(len(images), -1) for group in feature_groups])


def _allocate_moments(image_count: int, pool_count: int, rows: tuple[int, int]) -> np.ndarray:
    """Return zeros for each pool's covariance (lower triangle) and means (extra last row)."""
    channel_count = rows[1] - rows[0]
    return np.zeros((image_count, pool_count, channel_count + 1, channel_count))


def _compute_pool_features(moments: np.ndarray, channel_slice: slice = slice(None)) -> np.ndarray:
    """Return the selected channels' means, then the upper triangle of ``logm(C + 0.01 I)``.

    ``moments`` has shape ``(images, pools, channels + 1, channels)``. Each pool gives one row.
    """
    pools = moments.reshape(-1, *moments.shape[2:])
    means = pools[:, -1, channel_slice]
    covariances = np.ascontiguousarray(pools[:, :-1][:, channel_slice, channel_slice])
    logarithms = np.empty((len(pools), comb(means.shape[1] + 1, 2)))
    compute_logarithms(covariances, 0.01, logarithms)
    return np.hstack([means, logarithms])
