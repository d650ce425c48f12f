"""The default feature extractor of ``TextureClassifier``."""

from typing import Any

import numpy as np

from ..images.intensity import compute_luma
from ..images.intensity_range import IntensityRange
from .multiscale import MultiscaleStatistics

_LOG_OFFSET = 1 / 32  # limits the gain of the log transform on noise in dark regions
_UNIT_RANGE = IntensityRange(0, 1, is_checked=False)


class PhotoStatistics:
    """Multiscale statistics of the grey image and two log transforms, plus intensity moments.

    The log transforms expand the shadows and the highlights. The moments restore the brightness
    and contrast, to which the multiscale statistics are invariant, and add the colour.
    """

    def __init__(self, intensity_range: IntensityRange) -> None:
        self.intensity_range_ = intensity_range

    def transform(self, X: Any) -> np.ndarray:
        """Return the features of windows of shape ``(n, h, w)`` or ``(n, h, w, channels)``."""
        windows = np.asarray(X)
        pixels = self.intensity_range_.normalize(windows.reshape(*windows.shape[:3], -1))
        grey = compute_luma(pixels) if pixels.shape[-1] == 3 else pixels.mean(axis=-1)
        log_grey, log_inverted = _apply_log_transform(grey), _apply_log_transform(1 - grey)
        scale_count = min(3, int(np.log2((grey.shape[1] - 1) / 3)) + 1)
        multiscale = MultiscaleStatistics(scale_count, value_range=_UNIT_RANGE)
        single_scale = MultiscaleStatistics(1, rotation_invariant=True, value_range=_UNIT_RANGE)
        features = [
            multiscale.fit_transform(grey),
            *map(single_scale.fit_transform, (log_grey, log_inverted)),
        ]
        features.append(_compute_intensity_moments(log_grey))
        if pixels.shape[-1] > 1:
            features += [
                _compute_intensity_moments(_apply_log_transform(channel) - log_grey)
                for channel in np.moveaxis(pixels, -1, 0)
            ]
        return np.hstack(features)


def _apply_log_transform(pixels: np.ndarray) -> np.ndarray:
    """Map [0, 1] onto [0, 1] logarithmically. Exposure becomes an offset, except near black."""
    return np.log(pixels / _LOG_OFFSET + 1) / np.log(1 / _LOG_OFFSET + 1)


def _compute_intensity_moments(stack: np.ndarray) -> np.ndarray:
    """Return the mean and the log standard deviation of each image, with shape ``(n, 2)``."""
    return np.column_stack([stack.mean(axis=(1, 2)), np.log(stack.std(axis=(1, 2)) + 1e-3)])
