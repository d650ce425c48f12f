"""A descriptor's features for each object of a label image."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import FeatureUnion, Pipeline

from ..checks import check_memory
from ..images.batches import ImageError, convert_to_array, remap_error_index
from ..images.label_images import validate_label_image
from ..images.masks import get_mask, mask_image
from .color import PerChannel
from .composition import get_input_descriptors
from .cooccurrence import Cooccurrence
from .counting import CountingDescriptor
from .local_binary_pattern import LocalBinaryPattern
from .run_length import RunLength
from .whole_image import check_whole_image, ensure_fitted

_BATCH_ELEMENT_COUNT = 1 << 21  # a batch of crops ends once it has this many pixel values
_UNLIMITED_STEP = 1 << 32
_NAMING_SIDE = 32  # of the image from which a subclass's columns are counted
# Their results depend only on pixels that are close to each other, and not on their positions.
_LOCAL_METHODS = [cls.describe_batch for cls in (Cooccurrence, RunLength, LocalBinaryPattern)]


def extract_region_features(image: Any, label_image: Any, descriptor: Any) -> pd.DataFrame:
    """Return the features of each object of a label image, computed from its own pixels only.

    **Most features depend on an object's area**, so they can separate two groups of objects that
    differ only in size. Those that are plain means over pixel pairs or pixels have no such bias:
    use ``Cooccurrence(("contrast", "homogeneity", "inverse_difference", "sum_average"))`` or
    :class:`LocalBinaryPattern`. A small object only makes them noisier.

    The table gives a feature's mean on discs of 29, 113 and 441 pixels, divided by its mean on
    discs of 7,845 pixels in the same image: the median over the bundled textures. 1 is no bias.

    ===================================== ====== ===== ===== =====
    Feature                               levels 29    113   441
    ===================================== ====== ===== ===== =====
    contrast                              256    1.0   1.0   1.0
    homogeneity                           256    1.0   1.0   1.0
    asm                                   256    36    12    3.7
    asm                                   8      1.7   1.4   1.2
    entropy                               256    0.45  0.64  0.80
    entropy                               8      0.68  0.82  0.92
    correlation                           256    0.47  0.76  0.91
    correlation                           8      0.52  0.72  0.88
    variance                              256    0.49  0.71  0.86
    long_run_emphasis                     256    0.96  0.99  0.99
    long_run_emphasis                     8      0.34  0.56  0.77
    run_length_nonuniformity              256    0.004 0.015 0.057
    run_length_nonuniformity_normalized   256    1.0   1.0   1.0
    gray_level_nonuniformity              256    0.016 0.031 0.081
    gray_level_nonuniformity_normalized   256    4.2   2.2   1.5
    ===================================== ====== ===== ===== =====

    Few pairs leave most cells of a co-occurrence matrix empty, which biases ``asm`` and
    ``entropy``; fewer ``levels`` reduce that, but do not remove it. ``correlation`` and
    ``variance`` measure deviations from the object's own mean, so they are too low at any
    ``levels``. The boundary cuts runs short, so :class:`RunLength` is best with many ``levels`` and
    ``normalized=True``; its grey-level nonuniformity is biased even then. Compare the biased
    features only between objects of similar area.

    Parameters
    ----------
    image : array of shape (h, w), or (h, w, channels) for :class:`PerChannel`
        Masked pixels belong to no object. Pixels outside the objects may be NaN.
    label_image : array of shape (h, w)
        Integer values, with 0 for the background. All pixels with one other value, even a negative
        one, form an object, which need not be connected. So a boolean mask is one object, with the
        label 1; ``skimage.measure.label(mask)`` separates its connected components.
    descriptor : transformer
        :class:`Cooccurrence`, :class:`RunLength`, :class:`LocalBinaryPattern` or a subclass, or a
        :class:`PerChannel` or scikit-learn union of them. If it is not fitted, a copy is fitted on
        the whole image, so that all objects share one intensity range. To compare several images
        that are not ``uint8``, give it a ``value_range``. If it is fitted with labels and its
        ``depends_on_size`` is true, an object unlike its training images in area is an error.

    Returns
    -------
    DataFrame
        A row for each nonzero label, indexed by ``label`` in ascending order, and a column for each
        feature. A feature is NaN if the object is too small for it: if it has no pixel pair at that
        offset, no pixel with all its LBP neighbours, or no unmasked pixel.

    Examples
    --------
    >>> import numpy as np, texture_lib as tl
    >>> image = np.array([[0, 2, 0, 9, 9], [2, 0, 2, 9, 7]], np.uint8)
    >>> label_image = np.array([[1, 1, 1, 5, 5], [1, 1, 1, 0, 8]])
    >>> contrast = tl.Cooccurrence(("contrast",), angles=(0, 90))
    >>> tl.extract_region_features(image, label_image, contrast).reset_index()
       label  contrast_0  contrast_90
    0      1         4.0          4.0
    1      5         0.0          NaN
    2      8         NaN          NaN
    """
    max_step = _get_max_step(descriptor)
    try:
        image = convert_to_array(image)
        if image.ndim not in (2, 3):
            raise ImageError(0, f"has shape {image.shape}. Pass (h, w) or (h, w, channels).")
        label_image = np.ma.filled(validate_label_image(label_image, image.shape), 0)
        labels, runs = _find_runs(label_image)
        descriptor = _prepare_descriptor(descriptor, image)
    except ImageError as error:
        raise ValueError(f"image {error.problem}") from None
    names = descriptor.get_feature_names_out()
    check_memory(len(labels) * len(names), "The features", "Pass fewer objects at once.")
    features = np.full((len(labels), len(names)), np.nan)
    try:
        for crops in _crop_objects(image, label_image, zip(labels, runs), max_step):
            # Consecutive crops of one shape are described in one call.
            indices = sorted(crops, key=lambda index: crops[index].shape)
            with remap_error_index(indices):
                features[indices] = descriptor.transform([crops[index] for index in indices])
    except ImageError as error:
        label = int(labels[error.index])
        raise ValueError(f"The object with label {label} {error.problem}") from None
    index = pd.Index(labels.astype(labels.dtype if labels.dtype == "u8" else "i8"), name="label")
    return pd.DataFrame(features, index, names, copy=False)


def _get_max_step(estimator: Any) -> int:
    """Return a distance, in rows or columns, from which on ``estimator`` relates no pixels.

    Raise ``ValueError`` if a part of it that receives the pixels takes no masks.
    """
    if isinstance(estimator, PerChannel):
        return _get_max_step(estimator.descriptor)
    if isinstance(estimator, Pipeline):
        return _get_max_step(estimator.steps[0][1])
    if isinstance(estimator, FeatureUnion):
        return max(_get_max_step(part) for _, part in estimator.transformer_list if part != "drop")
    if not isinstance(estimator, CountingDescriptor) or estimator._overrides_describe:
        raise ValueError(
            f"descriptor must take masks, and {estimator!r} does not. Pass an instance of "
            "Cooccurrence, RunLength or LocalBinaryPattern, or of a subclass that overrides "
            "describe_batch and not describe."
        )
    if type(estimator).describe_batch not in _LOCAL_METHODS:
        return _UNLIMITED_STEP
    estimator._check_parameters()
    return max(2, *estimator._get_min_shape())


def _find_runs(label_image: np.ndarray) -> tuple[np.ndarray, list[np.ndarray]]:
    """Return the sorted nonzero labels, and each one's horizontal runs as (row, column, length).

    Sorting the runs, unlike ``scipy.ndimage.find_objects``, needs no table of all label values.
    """
    is_start = np.ones(label_image.shape, bool)
    np.not_equal(label_image[:, 1:], label_image[:, :-1], out=is_start[:, 1:])
    starts = np.flatnonzero(is_start)
    runs = np.array([*np.divmod(starts, is_start.shape[1]), np.diff(starts, append=is_start.size)])
    values = label_image[runs[0], runs[1]]
    runs, values = runs[:, values != 0], values[values != 0]
    labels, run_counts = np.unique(values, return_counts=True)
    return labels, np.hsplit(runs[:, values.argsort(kind="stable")], run_counts.cumsum())[:-1]


def _prepare_descriptor(descriptor: Any, image: np.ndarray) -> Any:
    """Return a fitted copy of ``descriptor``, whose range is checked on the finite pixels only."""
    if image.dtype.kind == "f" and not (is_finite := np.isfinite(np.asarray(image))).all():
        image = np.ma.MaskedArray(image, ~is_finite)  # adds to a mask that image has
    descriptor = check_whole_image(ensure_fitted(descriptor, image), image)
    for component in get_input_descriptors(descriptor):
        # A subclass counts its columns on a random image of this shape.
        component._fitted_shape = tuple(np.maximum(component._get_min_shape(), _NAMING_SIDE))
    return descriptor


def _crop_objects(
    image: np.ndarray,
    label_image: np.ndarray,
    runs_by_label: Iterable[tuple[Any, np.ndarray]],
    max_step: int,
) -> Iterator[dict[int, np.ndarray]]:
    """Yield batches of masked crops, keyed by object index. A wholly masked object has none."""
    pixels, mask = np.asarray(image), get_mask(image) if np.ma.is_masked(image) else None
    crops, element_count = {}, 0
    for index, (label, (rows, columns, lengths)) in enumerate(runs_by_label):
        box = np.ix_(
            _select_indices(rows, rows + 1, max_step),
            _select_indices(columns, columns + lengths, max_step),
        )
        crop, is_inside = pixels[box], label_image[box] == label
        if mask is not None:
            is_inside &= mask[box]
        if crop.dtype.kind == "f" and not np.isfinite(crop[is_inside]).all():
            raise ImageError(
                index,
                "has NaN or infinite pixels. To ignore them, pass numpy.ma.masked_invalid(image).",
            )
        if is_inside.any():
            crops[index] = mask_image(crop, is_inside)
        if (element_count := element_count + crop.size) >= _BATCH_ELEMENT_COUNT and crops:
            yield crops
            crops, element_count = {}, 0
    if crops:
        yield crops


def _select_indices(starts: np.ndarray, stops: np.ndarray, max_step: int) -> np.ndarray:
    """Return the indices in any ``range(start, stop)``, and the first ``max_step - 1`` of each gap.

    The crop of an object whose parts lie far apart is then much smaller than its bounding box.
    """
    first, end = starts.min(), stops.max()
    changes = -np.bincount(np.minimum(stops + max_step - 1, end) - first)
    np.add.at(changes, starts - first, 1)
    return first + changes.cumsum().nonzero()[0]
