"""The base class of the LMS filters: input scaling, weight history and divergence detection."""

from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .._kernels.lms import find_divergence
from ..base import CompiledDescriptor
from ..checks import check_integer, check_memory, check_positive
from ..images.batches import ImageError, check_finite_pixels, validate_grey_images
from ..images.intensity import standardize_images
from ..images.intensity_range import IntensityRange

# The largest allowed magnitude of a final weight, and of an error relative to the largest pixel.
_DIVERGENCE_THRESHOLD = 100.0
_HISTORY_BATCH_ELEMENT_COUNT = 1 << 17  # the weights that history reconstructs at once


class DivergenceError(ImageError):
    """An :class:`ImageError`: the LMS weights diverged, as ``step`` is too large for the image.

    Examples
    --------
    >>> import numpy as np, texture_lib as tl
    >>> try:
    ...     tl.LinearAR(step=10).fit_transform([np.zeros((32, 32)), np.ones((32, 32))])
    ... except tl.DivergenceError as error:
    ...     print(error.index)
    1
    """


@dataclass(frozen=True)
class History:
    """The errors and weights during one raster scan, as returned by :meth:`LMSFilter.history`.

    Attributes
    ----------
    errors : array of shape (windows,)
        The prediction error before each update.
    steps : array of shape (snapshots,)
        The number of updates applied before each snapshot of the weights.
    weights : array of shape (snapshots, features)
        The weights at each snapshot.

    Examples
    --------
    >>> import numpy as np, texture_lib as tl
    >>> image = np.ones((12, 12))
    >>> history = tl.LinearAR(order=3).fit([image]).history(image, every=40)
    >>> history.steps, history.weights.shape
    (array([ 40,  80, 100]), (3, 8))
    """

    errors: np.ndarray
    steps: np.ndarray
    weights: np.ndarray


@dataclass(eq=False, repr=False)
class LMSFilter(CompiledDescriptor, ABC):
    r"""Predict each pixel from its window, and describe the image by the final weights.

    This class is abstract: use :class:`LinearAR`, :class:`VolterraAR` or :class:`ExponentialAR`.

    The three filters differ in the *regressor* :math:`x` that they compute from a window. The
    weights start at zero and follow the least mean squares (LMS) update, with the window's centre
    pixel :math:`d` as the target and the step size :math:`\mu`:

    .. math:: \xi = d - w \cdot x, \qquad w \leftarrow w + \mu\,\xi\,x

    A raster scan (row by row, left to right) visits the windows that lie entirely within the image.
    Weights are returned in row-major order, and named by row and column offset: ``w(-1,0)`` is the
    weight of the pixel above.

    Parameters
    ----------
    order : int
        The side length of the window in pixels; must be odd.
    step : float
        The LMS step size. If the weights diverge, ``DivergenceError`` is raised.
    gain : float, optional
        The value that white is scaled to. The default, ``1.8 / order``, keeps all three filters
        stable at ``step=0.1`` on any image.
    standardize : bool
        Give each image zero mean and a standard deviation of ``gain``, which then defaults
        to ``1 / (3 * order)``.
    normalized : bool
        Divide each update by the regressor's squared norm (normalised LMS).
    value_range, n_jobs
        As for :class:`Descriptor`.

    References
    ----------
    Hadhoud and Thomas, *IEEE Trans. Circuits and Systems* 35, 1988.

    Examples
    --------
    >>> import numpy as np, texture_lib as tl
    >>> tl.LinearAR(order=3).fit_transform([np.ones((64, 64))]).round(3)  # the sum tends to 1
    array([[0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125, 0.125]])
    """

    _max_order = 99

    order: int = 9
    step: float = 0.1
    _: KW_ONLY
    gain: float | None = None
    standardize: bool = False
    normalized: bool = False

    def adapt(self, images: Any) -> np.ndarray:
        """Return the final weights for a stack of images, without scaling them. Needs no ``fit``.

        Parameters
        ----------
        images : array of shape (n, h, w)
            Scale them yourself: ``value_range``, ``gain`` and ``standardize`` are not applied.
            Values from 0 to 255 diverge at the default step.

        Returns
        -------
        array of shape (n, features)
        """
        self._check_parameters()
        pixels = np.array(validate_grey_images(images), dtype=np.float64, order="C")
        self._check_min_shape(pixels)
        for index, image in enumerate(pixels):
            check_finite_pixels(image, index)
        return self._compute_weights_and_errors(pixels)[0]

    def history(self, image: Any, *, every: int = 1) -> History:
        """Return the errors and weights during the raster scan of one image. Needs ``fit``.

        Parameters
        ----------
        image : array of shape (h, w)
        every : int
            The number of updates between snapshots of the weights.

        Returns
        -------
        History
        """
        every = check_integer("every", every, 1)
        pixels = self._scale_pixels(self._validate_single_image(image), self.intensity_range_)
        final_weights, errors = self._compute_weights_and_errors(pixels)
        steps = np.append(np.arange(every, errors.size, every), errors.size)
        check_memory(
            len(steps) * final_weights.size, "The weight history", f"Increase every (got {every})."
        )
        # The kernel stores no intermediate weights, so reconstruct them. Each update is its error
        # times the update for an error of 1, which is the result of filtering that window alone
        # with a target of 1.
        snapshots = np.empty((len(steps), final_weights.size))
        weights = np.zeros(final_weights.size)
        windows = sliding_window_view(pixels[0], (self.order, self.order))
        batch_size = max(1, _HISTORY_BATCH_ELEMENT_COUNT // len(weights))
        for start in range(0, errors.size, batch_size):
            indices = range(start, min(start + batch_size, errors.size))
            rows, columns = np.unravel_index(indices, errors.shape[1:])
            batch = np.ascontiguousarray(windows[rows, columns])
            unit_updates = self._run_raster_scan(batch, np.ones((len(batch), 1, 1)))
            for window_index, update in zip(indices, errors[0, rows, columns, None] * unit_updates):
                weights += update
                snapshots[window_index // every] = weights
        return History(errors.ravel(), steps, snapshots)

    def _check_parameters(self) -> None:
        check_integer("order", self.order, 3, self._max_order)
        if self.order % 2 == 0:
            raise ValueError(
                f"order must be odd, so that the window has a centre pixel, got {self.order}. "
                f"Use {self.order - 1} or {self.order + 1}."
            )
        check_positive("step", self.step)
        if self.gain is not None:
            check_positive("gain", self.gain)

    def _get_min_shape(self) -> tuple[int, int]:
        return self.order, self.order

    def _format_offsets(self, include_center: bool = False) -> list[str]:
        """Return ``"(row,column)"`` for each offset from the window centre, in row-major order."""
        offsets = range(-(self.order // 2), self.order // 2 + 1)
        return [f"({i},{j})" for i in offsets for j in offsets if include_center or i or j]

    def describe_batch(self, images: np.ndarray, intensity_range: IntensityRange) -> np.ndarray:
        return self._compute_weights_and_errors(self._scale_pixels(images, intensity_range))[0]

    def _scale_pixels(self, images: np.ndarray, intensity_range: IntensityRange) -> np.ndarray:
        pixels = intensity_range.normalize(images)
        if self.standardize:
            return standardize_images(pixels) * (self.gain or 1 / (3 * self.order))
        pixels *= self.gain or 1.8 / self.order
        return pixels

    def _compute_weights_and_errors(self, pixels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the final weights and the prediction errors, or raise ``DivergenceError``."""
        radius = self.order // 2
        errors = pixels[:, radius:-radius, radius:-radius].copy()
        weights = self._run_raster_scan(pixels, errors)
        image_index, window_index = find_divergence(pixels, errors, weights, _DIVERGENCE_THRESHOLD)
        if image_index >= 0:
            raise DivergenceError(
                image_index,
                f"made {type(self).__name__} diverge at scan step {window_index} with "
                f"step={self.step:g}. Lower step or gain, or pass normalized=True.",
            )
        return weights, errors

    @abstractmethod
    def _run_raster_scan(self, pixels: np.ndarray, errors: np.ndarray) -> np.ndarray:
        """Return the final weights, of shape ``(n, features)``, for ``pixels (n, h, w)``.

        ``errors``, of shape ``(n, h - order + 1, w - order + 1)``, holds the target of each window
        on entry, and is overwritten with the prediction errors.
        """


@cache
def get_row_major_indices(order: int, include_center: bool) -> np.ndarray:
    """Return the indices that reorder a kernel's column-major window into row-major order."""
    indices = np.arange(order * order).reshape(order, order).T.ravel()
    return indices if include_center else np.delete(indices, order * order // 2)
