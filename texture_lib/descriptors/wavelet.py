"""Co-occurrence statistics of wavelet details (Magoulas et al., section 3)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pywt

from ..base import CompiledDescriptor
from ..images.intensity_range import IntensityRange
from .cooccurrence import Cooccurrence

BANDS = ("horizontal", "vertical", "diagonal")
_BAND_DESCRIPTOR = Cooccurrence(n_jobs=1).fit([np.zeros((2, 2), np.uint8)])


@dataclass(eq=False, repr=False)
class WaveletCooccurrence(CompiledDescriptor):
    r"""The 16 default :class:`Cooccurrence` features of each of three detail bands.

    The image is quantised to 256 levels and decomposed by PyWavelets' single-level discrete wavelet
    transform (DWT), with symmetric padding. Each detail coefficient :math:`w` is requantised to a
    grey level, clipped to 0..255:

    .. math:: \bigl\lfloor 256 - 3.8 \sqrt{|w|} \bigr\rfloor

    Columns are named like ``diagonal_entropy_45``. As in PyWavelets, the horizontal band responds
    to horizontal edges.

    Parameters
    ----------
    wavelet : str or pywt.Wavelet
        Any discrete wavelet that PyWavelets supports.
    value_range, n_jobs
        As for :class:`Descriptor`.

    References
    ----------
    Magoulas, Karkanis, Karras and Vrahatis, *Evaluation of texture-based schemes in neural
    classifiers training*, section 3.

    Examples
    --------
    >>> import texture_lib as tl
    >>> patch = tl.data.open_textures()["brick"][:64, :64]
    >>> tl.WaveletCooccurrence().fit_transform([patch]).shape
    (1, 48)
    """

    wavelet: Any = "haar"

    def bands(self, image: Any) -> np.ndarray:
        """Return the three quantised detail bands of one image. Needs ``fit``.

        Returns
        -------
        uint8 array of shape (3, rows, columns)
            Horizontal, vertical and diagonal, each with about half the image's height and width.
        """
        return self._compute_bands(self._validate_single_image(image), self.intensity_range_)[0]

    def _check_parameters(self) -> None:
        self._resolve_wavelet()

    def _resolve_wavelet(self) -> pywt.Wavelet:
        """Return ``wavelet`` as an object. PyWavelets raises the error for an unknown name."""
        is_wavelet = isinstance(self.wavelet, pywt.Wavelet)
        return self.wavelet if is_wavelet else pywt.Wavelet(str(self.wavelet))

    def _get_feature_names(self) -> list[str]:
        return [
            f"{band}_{name}" for band in BANDS for name in _BAND_DESCRIPTOR.get_feature_names_out()
        ]

    def _get_min_shape(self) -> tuple[int, int]:
        return 3, 3

    def _compute_bands(self, images: np.ndarray, intensity_range: IntensityRange) -> np.ndarray:
        """Return the quantised detail bands of ``images``, with shape ``(n, 3, rows, columns)``."""
        wavelet = self._resolve_wavelet()

        def decompose_columns(stack: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            # Transposing keeps the filtered axis contiguous; pywt.dwt2 takes twice as long.
            return pywt.dwt(stack.mT.astype(np.float64, order="C"), wavelet)

        lowpass, highpass = decompose_columns(intensity_range.quantize(images, 256))
        (_, vertical), (horizontal, diagonal) = (
            decompose_columns(lowpass),
            decompose_columns(highpass),
        )
        return np.stack(
            [_quantize_details(band) for band in (horizontal, vertical, diagonal)], axis=1
        )

    def describe_batch(self, images: np.ndarray, intensity_range: IntensityRange) -> np.ndarray:
        bands = [band for triple in self._compute_bands(images, intensity_range) for band in triple]
        return np.reshape(_BAND_DESCRIPTOR.transform(bands), (len(images), -1))


def _quantize_details(details: np.ndarray) -> np.ndarray:
    # Haar coefficients such as 25 map exactly to an integer; 1e-9 stops it from rounding down.
    return (256 + 1e-9 - 3.8 * np.sqrt(np.abs(details))).clip(0, 255).astype(np.uint8)
