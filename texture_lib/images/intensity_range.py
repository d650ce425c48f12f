"""The intensity range (the pixel values of black and white): inference, checks, quantization."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import isqrt
from statistics import median_low
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.ndimage import binary_erosion

from .batches import ImageError, Images, check_finite_pixels, remap_error_index
from .masks import get_valid_pixels

type ValueRange = tuple[float, float] | IntensityRange | None

_BIT_DEPTH_MAXIMA = (255, 1023, 4095, 16383, 65535)
_ROUNDING_TOLERANCE = 1e-3  # floating-point error, as from filtering, around 0, 1 or an integer
_CLIPPING_TOLERANCE = 1 / 16  # fraction of the range by which an inlier may exceed it
_MAX_CLIPPED_FRACTION = 3 / 4  # a soft-tissue window may clip over half of a CT slice
_SUBSAMPLE_SIZE = 1 << 14


@dataclass(frozen=True)
class IntensityRange:
    """The pixel values of black (``low``) and white (``high``).

    ``is_explicit`` marks a range that the user passed as ``value_range``. ``is_checked`` is false
    for patches of an image that passed :meth:`check` as a whole: a patch may be saturated.
    """

    low: float
    high: float
    is_explicit: bool = False
    is_checked: bool = True

    @classmethod
    def from_value_range(cls, value_range: Any) -> IntensityRange:
        if isinstance(value_range, IntensityRange):
            return value_range
        bounds = np.asarray(value_range)
        is_pair = bounds.shape == (2,) and bounds.dtype.kind in "uif"
        if not (is_pair and np.isfinite(bounds).all() and bounds[0] < bounds[1]):
            raise ValueError(
                f"value_range must be (low, high) with low < high, got {value_range!r}."
            )
        return cls(float(bounds[0]), float(bounds[1]), is_explicit=True)

    @classmethod
    def resolve(cls, images: Images, value_range: Any = None, levels: int = 256) -> IntensityRange:
        """Return ``value_range``, or infer one range for quantizing all images to ``levels``."""
        if value_range is not None:
            return cls.from_value_range(value_range)
        arrays = images if isinstance(images, list) else [images]
        if all(array.dtype == np.uint8 for array in arrays):
            inferred = cls(0, 255)
        else:
            summaries = [PixelSummary.from_image(x, index) for index, x in enumerate(images)]
            inferred = _infer_range(summaries, levels)
        _check_not_quantized(images, int(inferred.high), levels)
        return inferred

    @property
    def is_wide(self) -> bool:
        """Whether the unit interval [0, 1] spans at most 1/16 of this range."""
        return self.high - self.low >= 16

    def check(self, images: Images) -> None:
        """Raise ``ImageError`` for the first image that is incompatible with this range."""
        if not self.is_checked:
            return
        if isinstance(images, np.ndarray) and self._contains_pixels(np.ma.filled(images, 0), 0):
            return
        for index, image in enumerate(images):
            check_finite_pixels(image, index)
            pixels = get_valid_pixels(image)
            if self.is_explicit:
                is_valid = not (
                    self._clips_most_pixels(pixels) or self._collapses_unit_range(pixels)
                )
            else:
                # Tolerate more outliers than resolve, to depend less on the training fold.
                is_valid = self._contains_pixels(pixels, 4 * _get_max_outlier_count(pixels))
            if is_valid:
                continue
            problem = (
                f"would lose most of its detail under value_range=({self.low:g}, {self.high:g}). "
                "Rescale it to that range, or pass a value_range that matches it. If the clipping "
                "is intended, apply numpy.clip first."
                if self.is_explicit
                else f"does not match the fitted intensity range, 0 to {self.high:g}. Convert all "
                "images to one dtype and range, or pass value_range=(low, high)."
            )
            raise ImageError(index, f"{_format_pixels(pixels)} {problem}")

    def normalize(self, pixels: np.ndarray, *, clip: bool = True) -> np.ndarray:
        """Return a new, unmasked float64 array with black at 0 and white at 1."""
        normalized = np.array(np.ma.filled(pixels, 0), dtype=np.float64, order="C")
        if not self._is_uint8_range(pixels):
            if clip:
                normalized.clip(self.low, self.high, out=normalized)
            normalized -= self.low
        normalized /= self.high - self.low
        return normalized

    def quantize(self, pixels: np.ndarray, levels: int) -> np.ndarray:
        """Return each pixel's index among ``levels`` uniform bins, for an image or a stack."""
        if not self._is_uint8_range(pixels):
            bins = _compute_bins(self.normalize(pixels), levels)
        elif 256 % levels:
            bins = _get_uint8_bins(levels).take(np.asarray(pixels))
        else:
            bins = pixels if levels == 256 else np.asarray(pixels) // (256 // levels)
        bins = np.ascontiguousarray(bins, np.uint8 if levels <= 256 else np.uint16)
        return bins if bins.flags.writeable else bins.copy()  # avoids a second Numba signature

    def _is_uint8_range(self, pixels: np.ndarray) -> bool:
        return pixels.dtype == np.uint8 and (self.low, self.high) == (0, 255)

    def _contains_pixels(self, pixels: Any, max_outlier_count: int) -> bool:
        """Return whether ``pixels`` match this range. Only an inferred range tolerates outliers."""
        if self.is_explicit:
            may_collapse = pixels.dtype.kind == "f" and self.is_wide
            return not may_collapse and self.low <= pixels.min() and pixels.max() <= self.high
        if pixels.dtype == np.uint8:
            return self.high == 255
        if pixels.dtype == bool:
            return self.high == 1
        margin = _CLIPPING_TOLERANCE * self.high
        is_within = _is_within_range(pixels, self.high, max_outlier_count, margin)
        return is_within and (self.high == 1 or _is_integer_valued(pixels))

    def _clips_most_pixels(self, pixels: np.ndarray) -> bool:
        """Return whether this range would clip more than ``_MAX_CLIPPED_FRACTION`` of ``pixels``.

        The minimum and maximum are not counted, since they may be padding or saturation.
        """
        values = _subsample_pixels(pixels)
        values = values[(values > values.min()) & (values < values.max())].astype(np.float64)
        margin = _ROUNDING_TOLERANCE * (self.high - self.low)
        is_clipped = (values < self.low - margin) | (values > self.high + margin)
        return bool(is_clipped.sum() > _MAX_CLIPPED_FRACTION * values.size)

    def _collapses_unit_range(self, pixels: np.ndarray) -> bool:
        """Return whether ``pixels`` are non-integers in [0, 1] and this range is much wider."""
        is_unit = self.is_wide and _is_within_range(pixels, 1, 0)
        return is_unit and not _is_integer_valued(pixels)


class PixelSummary(NamedTuple):
    """Per-image statistics for range inference, so that the images need not stay in memory."""

    subsample: np.ndarray  # includes the minimum and the maximum
    # 1 for the unit range, else the maximum of the smallest bit depth that covers all pixels
    # except outliers; 0 if no bit depth does.
    max_value: int

    @classmethod
    def from_image(cls, image: np.ndarray, index: int = 0) -> Self:
        check_finite_pixels(image, index)
        if not (pixels := get_valid_pixels(image)).size:
            raise ImageError(index, "has no valid pixels. Remove it.")
        return cls(_subsample_pixels(pixels), _infer_max_value(pixels))


def resolve_ranges_by_dtype(
    summaries: Sequence[PixelSummary],
    value_range: ValueRange,
    known_ranges: Mapping[np.dtype, IntensityRange],
) -> dict[np.dtype, IntensityRange]:
    """Return ``known_ranges`` plus a range for each new dtype, all normalizing to one scale.

    With mixed dtypes, ``value_range`` does not apply to uint8 images, and a wide ``value_range``
    does not apply to images in [0, 1].
    """
    explicit_range = None if value_range is None else IntensityRange.from_value_range(value_range)
    dtypes, ranges = [summary.subsample.dtype for summary in summaries], dict(known_ranges)
    is_mixed = len({*dtypes, *ranges}) > 1
    for dtype in [dtype for dtype in dict.fromkeys(dtypes) if dtype not in ranges]:
        indices = [index for index, other in enumerate(dtypes) if other == dtype]
        group = [summaries[index] for index in indices]
        is_unit = all(summary.max_value == 1 for summary in group)
        keeps_native_range = (
            dtype == np.uint8 or is_unit and explicit_range and explicit_range.is_wide
        )
        with remap_error_index(indices):
            if explicit_range and not (is_mixed and keeps_native_range):
                ranges[dtype] = explicit_range
            else:
                ranges[dtype] = _infer_range(group, 256)
                _check_same_bit_depth(group, ranges[dtype])
    if len({(bounds.low, bounds.high) for bounds in ranges.values()}) > 1:
        for dtype, bounds in ranges.items():
            is_native = bounds.low == 0 and bounds.high in (
                (255,) if dtype == np.uint8 else (1, 65535)
            )
            if not is_native and (dtype == np.uint8 or not bounds.is_explicit):
                index = dtypes.index(dtype) if dtype in dtypes else 0
                raise ImageError(
                    index,
                    f"is {dtypes[index]} among {', '.join(map(str, ranges))} images, and the "
                    f"{dtype} intensity range ({bounds.low:g}, {bounds.high:g}) does not "
                    "determine their relative scale. Convert all images to one dtype and range, "
                    "or pass the range of the non-uint8 images to sample_folder, such as "
                    "value_range=(0, 65535) for dark 16-bit images.",
                )
    return ranges


def _infer_range(summaries: Sequence[PixelSummary], levels: int) -> IntensityRange:
    """Return the widest per-image range. Raise ``ImageError`` if an image does not match it."""
    inferred = IntensityRange(0, max(summary.max_value for summary in summaries))
    subsamples = [summary.subsample for summary in summaries]
    for index, (pixels, max_value) in enumerate(summaries):
        if not max_value or max_value == 1 < inferred.high and not _is_integer_valued(pixels):
            hint = _suggest_value_range(subsamples)
            raise ImageError(
                index, f"{_format_pixels(pixels)} has an ambiguous intensity range. {hint}"
            )
    if any(pixels.dtype != np.uint8 for pixels in subsamples):  # uint8 is lossless
        _check_dynamic_range(subsamples, inferred, max(levels, 256))
    return inferred


def _infer_max_value(pixels: np.ndarray) -> int:
    """Return the value of white: 1, one of ``_BIT_DEPTH_MAXIMA``, or 0 if none matches."""
    if pixels.dtype == np.uint8:
        return 255
    max_outlier_count = _get_max_outlier_count(pixels)
    if pixels.dtype.kind in "bf" and _is_within_range(pixels, 1, max_outlier_count):
        return 1
    candidates = _BIT_DEPTH_MAXIMA if _is_integer_valued(pixels) else ()
    return next((x for x in candidates if _is_within_range(pixels, x, max_outlier_count)), 0)


def _check_dynamic_range(
    subsamples: Sequence[np.ndarray], inferred: IntensityRange, levels: int
) -> None:
    """Raise if an offset or a no-data value would make every quantized image nearly constant."""
    degraded_indices = []
    for index, pixels in enumerate(subsamples):
        values = np.sort(pixels[(pixels > 0) & (pixels < inferred.high)])  # without padding
        if not values.size:
            continue
        outlier_count = _get_max_outlier_count(values)
        span = float(values[-1 - outlier_count]) - float(values[outlier_count])
        if span > 16 / levels * inferred.high:
            return
        if len(np.unique(values)) > len(np.unique(inferred.quantize(values[None], levels))):
            degraded_indices.append(index)
    if degraded_indices:
        raise ImageError(
            degraded_indices[0],
            f"would lose its detail in quantization: no image spans more than {16 / levels:.2%} of "
            f"the inferred intensity range (0, {inferred.high:g}). "
            f"{_suggest_value_range(subsamples)}",
        )


def _check_same_bit_depth(summaries: Sequence[PixelSummary], inferred: IntensityRange) -> None:
    """Raise if half of the images appear to have at least 4 bits fewer than ``inferred``."""
    maxima = [float(summary.subsample.max()) for summary in summaries]
    if 16 * max(median_low(maxima), 255) <= inferred.high:
        raise ImageError(
            int(np.argmax(maxima)),
            f"has maximum {max(maxima):g}, but half of the images are below 1/16 of the inferred "
            "intensity range. Convert all images to one bit depth, or pass "
            f"value_range=(0, {inferred.high:g}).",
        )


def _check_not_quantized(images: Images, max_value: int, levels: int) -> None:
    """Raise if the images may already be quantized and each bin would merge 4 or more values."""
    bin_width = (max_value + 1) // levels
    if bin_width < 4:
        return
    limit, extrema = max(levels, bin_width - 1), []
    for pixels in map(get_valid_pixels, images):
        if not _is_within_range(pixels, limit, _get_max_outlier_count(pixels)):
            return
        values = pixels[(pixels >= 0) & (pixels <= limit)]
        extrema += [float(values.min()), float(values.max())]
    low, high = min(extrema), max(extrema)
    if low < high:
        first_level = int(low >= 1 and high == levels)
        raise ImageError(
            0,
            f"is in a batch with intensities from {low:g} to {high:g}, which levels={levels} would "
            f"merge in the inferred intensity range (0, {max_value}). If the images are already "
            f"quantized, pass value_range=({first_level}, {max(high, levels - 1):g}). If they are "
            f"dark, pass value_range=(0, {max_value}).",
        )


def _suggest_value_range(subsamples: Sequence[np.ndarray]) -> str:
    """Return a hint with the range within Tukey's fences, which excludes no-data values."""
    if len({pixels.dtype for pixels in subsamples}) > 1:
        return (
            "Convert all images to one dtype and range or, if their ranges are already equal, "
            "pass value_range=(low, high)."
        )
    values = np.unique(np.hstack(subsamples)).astype(np.float64)
    lower, upper = np.quantile(values, [0.25, 0.75])
    margin = 2.5 * (upper - lower)
    low, high = values[(values >= lower - margin) & (values <= upper + margin)][[0, -1]]
    suffix = ", which clips the outliers" if values[0] < low or values[-1] > high else ""
    return (
        "Pass the values of black and white, such as "
        f"value_range=({low:.8g}, {high + (low == high):.8g}){suffix}."
    )


def _format_pixels(pixels: np.ndarray) -> str:
    return f"({pixels.dtype}, {pixels.min():g} to {pixels.max():g})"


def _subsample_pixels(pixels: np.ndarray) -> np.ndarray:
    """Return evenly spaced pixels and both extrema, as one row."""
    if pixels.size <= _SUBSAMPLE_SIZE:
        return pixels.reshape(1, -1)
    step = -(-pixels.size // _SUBSAMPLE_SIZE) | 1  # an even step could skip whole columns
    return np.hstack([pixels.flat[::step], pixels.min(), pixels.max()], dtype=pixels.dtype)[None]


def _is_integer_valued(pixels: np.ndarray) -> bool:
    if pixels.dtype.kind != "f":
        return True
    rounded = np.rint(pixels)
    return bool((rounded == pixels).all() or np.abs(rounded - pixels).max() <= _ROUNDING_TOLERANCE)


def _get_max_outlier_count(pixels: np.ndarray) -> int:
    """Return the number of out-of-range pixels tolerated: a quarter of a square image's side."""
    return isqrt(pixels.size) // 4


def _is_within_range(
    pixels: np.ndarray, high: float, max_outlier_count: int, margin: float = _ROUNDING_TOLERANCE
) -> bool:
    """Return whether ``pixels`` lie in [0, ``high``], to within ``margin``.

    Up to ``max_outlier_count`` outliers are tolerated, unless they fill a 3x3 block.
    """

    def find_outliers(margin: float) -> np.ndarray:
        return (pixels < np.float64(-margin)) | (pixels > np.float64(high + margin))

    if float(pixels.min()) >= -margin and float(pixels.max()) <= high + margin:
        return True
    if not 0 < np.count_nonzero(find_outliers(margin)) <= max_outlier_count:
        return False
    return not binary_erosion(find_outliers(_CLIPPING_TOLERANCE * high), np.ones((3, 3))).any()


@lru_cache
def _get_uint8_bins(levels: int) -> np.ndarray:
    """Return the lookup table from uint8 values to bin indices.

    Values are rescaled and rounded to a multiple of ``levels`` steps, then merged into equal bins.
    """
    steps_per_bin = -(-256 // levels)
    steps = np.rint(np.arange(256) / 255 * (steps_per_bin * levels - 1))
    return (steps // steps_per_bin).astype(np.uint16)


def _compute_bins(normalized: np.ndarray, levels: int) -> np.ndarray:
    """Return the bin indices as floats, to be truncated. ``normalized`` is overwritten."""
    if 256 % levels:
        # A uint8 value can then lie on a bin edge, where the rounding of its dtype picks the bin.
        for image in normalized.reshape(-1, *normalized.shape[-2:]):
            if _is_integer_valued(255 * image[0]) and _is_integer_valued(255 * image):
                bins = _get_uint8_bins(levels).take(np.rint(255 * image).astype(np.uint8))
                image[:] = (bins + 0.5) / levels
    normalized *= levels + 1e-9  # the epsilon keeps a value on a bin's lower edge in that bin
    return np.minimum(normalized, levels - 1, out=normalized)
