"""Preparing a descriptor for the parts of one image, which share that image's intensity range."""

from copy import deepcopy
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.utils import get_tags
from sklearn.utils.validation import check_is_fitted

from ..base import as_descriptor
from ..images.batches import stack_if_uniform
from .composition import get_input_descriptors


def ensure_fitted(descriptor: Any, image: np.ndarray) -> Any:
    """Return ``descriptor`` if it is fitted or stateless, and else a copy fitted on ``image``."""
    if hasattr(descriptor, "fit"):
        estimators = _get_stateful_estimators(descriptor)
        if not estimators or any(map(_is_fitted, estimators)):
            return descriptor
        for estimator in estimators:
            if type(estimator).__module__.startswith("sklearn."):
                raise ValueError(
                    f"{estimator!r} cannot be fitted on one image. Fit descriptor on patches first."
                )
    return as_descriptor(descriptor).fit(stack_if_uniform([image]))


def check_whole_image(descriptor: Any, image: np.ndarray) -> Any:
    """Check the intensity range on ``image``; return a descriptor that accepts all its windows."""
    if get_input_descriptors(descriptor):
        descriptor = deepcopy(descriptor)
    for component in get_input_descriptors(descriptor):
        component._check_fitted()
        component.intensity_range_.check([image])
        component.intensity_range_ = replace(component.intensity_range_, is_checked=False)
    return descriptor


def _get_stateful_estimators(estimator: Any) -> list[Any]:
    """Return the leaf estimators that require ``fit``, recursing into pipelines and unions.

    scikit-learn's ``check_is_fitted`` inspects only the last step of a pipeline.
    """
    if isinstance(estimator, (Pipeline, FeatureUnion)):
        steps = estimator.steps if isinstance(estimator, Pipeline) else estimator.transformer_list
        return [
            leaf
            for _, step in steps
            if hasattr(step, "fit")
            for leaf in _get_stateful_estimators(step)
        ]
    return [estimator] if get_tags(estimator).requires_fit else []


def _is_fitted(estimator: Any) -> bool:
    try:
        check_is_fitted(estimator)
    except NotFittedError:
        return False
    return True
