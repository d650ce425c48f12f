"""Finding the descriptors in pipelines and unions, and binding their intensity ranges."""

from dataclasses import replace
from typing import Any

from sklearn.pipeline import FeatureUnion, Pipeline

from ..base import Descriptor, as_descriptor
from ..images.batches import Images
from ..images.intensity_range import IntensityRange, ValueRange
from .color import PerChannel


def get_input_descriptors(estimator: Any) -> list[Descriptor]:
    """Return the descriptors in ``estimator`` that receive its input pixels unchanged."""
    if isinstance(estimator, Descriptor):
        return [estimator]
    children = []
    if isinstance(estimator, PerChannel):
        if not hasattr(estimator, "descriptor_"):
            estimator.descriptor = as_descriptor(estimator.descriptor)
        children = [getattr(estimator, "descriptor_", estimator.descriptor)]
    elif isinstance(estimator, Pipeline):
        children = [estimator.steps[0][1]]
    elif isinstance(estimator, FeatureUnion):
        children = [transformer for _, transformer in estimator.transformer_list]
    return [descriptor for child in children for descriptor in get_input_descriptors(child)]


def bind_intensity_ranges(
    estimator: Any, images: Images, value_range: ValueRange = None
) -> list[IntensityRange]:
    """Resolve and check each input descriptor's range on ``images``, and return the ranges.

    ``value_range`` is the default for descriptors that have none. The unfitted ``estimator`` is
    modified in place, so that it accepts every patch of an image that passes these ranges' checks.
    """
    ranges = []
    for descriptor in get_input_descriptors(estimator):
        bounds = value_range if descriptor.value_range is None else descriptor.value_range
        descriptor._check_parameters()
        ranges.append(IntensityRange.resolve(images, bounds, descriptor._get_level_count()))
        ranges[-1].check(images)
        descriptor.value_range = replace(ranges[-1], is_checked=False)
    return ranges
