"""White noise at a given signal-to-noise ratio."""

import numpy as np

from ..checks import check_choice
from .patches import Seed


def add_noise(
    image: np.ndarray,
    snr: float,
    *,
    kind: str = "gaussian",
    clip: bool = True,
    variance: float | None = None,
    seed: Seed = None,
) -> np.ndarray:
    r"""Add white noise to an image.

    .. math:: \sigma^2_\text{noise} = \sigma^2_\text{image} \big/ 10^{\text{SNR}/10}

    Parameters
    ----------
    image : array
    snr : float
        The signal-to-noise ratio in decibels; infinity adds no noise.
    kind : {"gaussian", "uniform"}
    clip : bool
        Round and clip a ``uint8`` image, as a camera would. Other dtypes require ``False``.
    variance : float, optional
        Overrides the image variance, so that several images can get the same noise power.
    seed : int or numpy.random.Generator, optional

    Returns
    -------
    array
        ``uint8`` with ``clip``; otherwise float64, and unbounded.

    Examples
    --------
    >>> import texture_lib as tl
    >>> image = tl.data.open_textures()["gravel"]
    >>> noise = tl.add_noise(image, snr=10, clip=False, seed=0) - image
    >>> round(image.var() / noise.var())
    10
    """
    check_choice("kind", kind, ("gaussian", "uniform"))
    if clip and image.dtype != np.uint8:
        raise ValueError(f"clip=True requires a uint8 image, got {image.dtype}. Pass clip=False.")
    if not snr > -np.inf:
        raise ValueError(f"snr must be > -inf decibels, got {snr!r}.")
    rng, shape = np.random.default_rng(seed), image.shape
    unit_noise = (
        rng.standard_normal(shape) if kind == "gaussian" else rng.uniform(-1, 1, shape) * 3**0.5
    )
    signal_power = image.var(dtype=np.float64) if variance is None else variance
    noisy = image + unit_noise * np.sqrt(signal_power / 10 ** (snr / 10))
    return round_to_uint8(noisy) if clip else noisy


def round_to_uint8(image: np.ndarray) -> np.ndarray:
    """Round and saturate, as an 8-bit camera does."""
    return np.rint(image).clip(0, 255).astype(np.uint8)
