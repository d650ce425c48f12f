"""Grey-level run-length features (Galloway, 1975)."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from .._kernels import run_length as kernel
from ..checks import check_choice, check_choices, check_integer
from ..images.intensity_range import IntensityRange
from .counting import OFFSETS, CountingDescriptor


@dataclass(eq=False, repr=False)
class RunLength(CountingDescriptor):
    r"""Five features of the grey-level run-length matrix (GLRLM), each averaged over the angles.

    With :math:`P(i,j)` runs of level :math:`i` and length :math:`j`, and :math:`R` runs in total:

    - ``short_run_emphasis``: :math:`\sum P / j^2 / R`
    - ``long_run_emphasis``: :math:`\sum j^2 P / R`
    - ``gray_level_nonuniformity``: :math:`\sum_i (\sum_j P)^2 / R`
    - ``run_length_nonuniformity``: :math:`\sum_j (\sum_i P)^2 / R`
    - ``run_percentage``: :math:`R / \sum j P`, the number of runs per pixel

    A pixel outside the mask ends a run. The kernel is in :mod:`texture_lib._kernels.run_length`.

    Parameters
    ----------
    angles : tuple of int
        Any of 0, 45, 90 and 135 degrees, anticlockwise from the positive x axis.
    levels : int
        The number of equal-width bins that quantize the intensity range; at most 65536.
    normalized : bool
        Divide the two nonuniformities by :math:`R^2`, and suffix their names with ``_normalized``.
        Otherwise they grow with the number of runs, so they mostly measure a region's area.
    value_range, n_jobs
        As for :class:`Descriptor`.

    References
    ----------
    Siew, Hodgson and Wood, *IEEE Trans. PAMI* 10, 1988, after Galloway, 1975.

    Examples
    --------
    >>> import numpy as np, texture_lib as tl
    >>> tl.RunLength(angles=(0,)).fit_transform([np.array([[7, 7, 7, 2]])])
    array([[0.55555556, 5.        , 1.        , 1.        , 0.5       ]])
    """

    angles: tuple[int, ...] = (0, 45, 90, 135)
    levels: int = 256
    normalized: bool = False

    def _check_parameters(self) -> None:
        check_choices("angles", self.angles, OFFSETS)
        check_integer("levels", self.levels, 2, 65536)
        check_choice("normalized", self.normalized, (False, True))

    def _get_feature_names(self) -> list[str]:
        suffix = "_normalized" if self.normalized else ""
        return [
            "short_run_emphasis",
            "long_run_emphasis",
            f"gray_level_nonuniformity{suffix}",
            f"run_length_nonuniformity{suffix}",
            "run_percentage",
        ]

    def _get_min_shape(self) -> tuple[int, int]:
        return 1, 1

    @property
    def depends_on_size(self) -> bool:  # type: ignore[override]
        return not self.normalized

    def describe_batch(self, images: np.ndarray, intensity_range: IntensityRange) -> np.ndarray:
        offsets = _get_predecessor_offsets(tuple(self.angles))
        pixels, masks = self._quantize_stack(images, intensity_range)
        out = np.zeros((len(images), 5))
        kernel.describe_images(pixels, masks, offsets, self.levels, bool(self.normalized), out)
        return out


@cache
def _get_predecessor_offsets(angles: tuple[int, ...]) -> np.ndarray:
    """Return, for each angle, the (row, column) offset to the neighbour earlier in memory."""
    return np.array([OFFSETS[angle] if angle else (0, -1) for angle in angles])
