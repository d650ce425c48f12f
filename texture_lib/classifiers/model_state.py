"""Conversion of a fitted ``TextureClassifier`` to and from serializable data.

The keys and tuple orders here are the file format. A change to them needs a new format version
and a migration.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted

from ..base import Descriptor, as_descriptor
from ..descriptors.color import PerChannel
from ..descriptors.composition import get_input_descriptors
from ..descriptors.cooccurrence import Cooccurrence
from ..descriptors.fractal import FractalDimension
from ..descriptors.gabor import GaborBank
from ..descriptors.local_binary_pattern import LocalBinaryPattern
from ..descriptors.multiscale import MultiscaleStatistics
from ..descriptors.photo import PhotoStatistics
from ..descriptors.run_length import RunLength
from ..descriptors.wavelet import WaveletCooccurrence
from ..filters.exponential import ExponentialAR
from ..filters.lattice import CumulantLattice
from ..filters.linear import LinearAR
from ..filters.volterra import VolterraAR
from ..images.intensity_range import IntensityRange
from .discriminant import Discriminant
from .novelty import NoveltyDetector
from .texture import TextureClassifier

State = dict[str, Any]

#: The descriptors that a file can name. Any other is passed again to ``load_model``.
LIBRARY_DESCRIPTORS = {
    descriptor_class.__name__: descriptor_class
    for descriptor_class in (
        *(Cooccurrence, RunLength, FractalDimension, WaveletCooccurrence, MultiscaleStatistics),
        *(LinearAR, VolterraAR, ExponentialAR, CumulantLattice, PerChannel),
        *(LocalBinaryPattern, GaborBank),
    )
}
CUSTOM_DESCRIPTOR = "custom"


class DescriptorError(ValueError):
    """The descriptor of a stored model is missing, or is not the one that it was trained with."""


def get_model_state(model: TextureClassifier) -> State:
    """Return the model as nested dicts, lists, arrays and scalars."""
    check_is_fitted(model, "classes_")
    parameters = select_serializable(model.get_params(deep=False))  # a Generator is left out
    parameters["descriptor"] = _get_descriptor_spec(model.descriptor)
    state = {
        "class": "TextureClassifier",
        "parameters": parameters,
        "labels": model.classes_.tolist() if model.classes_.dtype == object else model.classes_,
        "size": model.size_,
        "channels": model.channels_,
        "discriminant": model.discriminant_,
        "novelty_detector": model.novelty_detector_,
        "zoom": model.zoom_,
        "correlation": model.correlation_,
        "components": list(map(_get_component_state, iterate_components(model.descriptor_))),
        "probe": None,
    }
    if parameters["descriptor"] == CUSTOM_DESCRIPTOR:
        patches = _make_probe_patches(model)
        state["probe"] = patches, np.asarray(model.descriptor_.transform(patches), np.float64)
    try:
        build_model(state, model.descriptor)
    except (ValueError, AttributeError) as error:
        raise ValueError(
            f"Cannot save a model with descriptor={model.descriptor!r}: it was changed after fit, "
            "is not deterministic, or has learned attributes other than arrays and numbers."
        ) from error
    return state


def build_model(state: State, descriptor: Any = None) -> TextureClassifier:
    """Return the model of :func:`get_model_state`, with ``descriptor`` if one is given."""
    parameters = dict(state["parameters"])
    # Models of versions 1 and 2 classify at one scale, by the plain mean of the patches' votes.
    state = {"zoom": 1, "correlation": 1} | state
    spec = parameters.pop("descriptor")
    descriptor = _resolve_descriptor(spec, descriptor)
    model = TextureClassifier(descriptor, **_convert_lists(parameters))
    labels = state["labels"]
    model.classes_ = np.array(labels, object) if isinstance(labels, list) else labels
    model.size_, model.channels_ = state["size"], tuple(state["channels"])
    model.discriminant_ = Discriminant(*state["discriminant"])
    model.novelty_detector_ = NoveltyDetector(*state["novelty_detector"])
    model.zoom_, model.correlation_ = float(state["zoom"]), float(state["correlation"])
    if len(model.discriminant_.means) != len(labels):
        raise ValueError("its labels do not match its classes")
    if descriptor is None:
        model.intensity_ranges_ = [IntensityRange(*state["components"][0]["intensity_range"])]
        model.descriptor_ = PhotoStatistics(model.intensity_ranges_[0])
        return model
    _restore_descriptor(model, state["components"])
    if spec == CUSTOM_DESCRIPTOR:
        _check_descriptor(model, state["probe"])
    return model


def iterate_components(estimator: Any) -> Iterator[Any]:
    """Yield a fitted estimator, then those inside it if it is a pipeline, union or PerChannel."""
    yield estimator
    attributes = vars(estimator)
    steps = attributes.get("steps") or attributes.get("transformer_list") or []
    children = [attributes["descriptor_"]] if "descriptor_" in attributes else dict(steps).values()
    for child in children:
        if not isinstance(child, str | None):  # "passthrough" and "drop"
            yield from iterate_components(child)


def select_serializable(values: State) -> State:
    """Return the items whose values can be stored in a model file."""

    def is_serializable(value: Any) -> bool:
        if isinstance(value, np.ndarray | np.generic):
            return value.dtype.kind in "biufU"
        if type(value) in (list, tuple):
            return all(map(is_serializable, value))
        return isinstance(value, int | float | str | None)

    return {name: value for name, value in values.items() if is_serializable(value)}


def _get_descriptor_spec(descriptor: Any) -> State | str | None:
    if descriptor is None:
        return None
    if type(descriptor) not in LIBRARY_DESCRIPTORS.values():
        return CUSTOM_DESCRIPTOR
    parameters = descriptor.get_params(deep=False)
    if isinstance(descriptor, PerChannel):
        parameters["descriptor"] = _get_descriptor_spec(descriptor.descriptor)
        is_storable = parameters["descriptor"] != CUSTOM_DESCRIPTOR
    else:
        is_storable = len(select_serializable(parameters)) == len(parameters)
    spec = {"class": type(descriptor).__name__, "parameters": parameters}
    return spec if is_storable else CUSTOM_DESCRIPTOR


def _resolve_descriptor(spec: Any, descriptor: Any) -> Any:
    """Return ``descriptor`` if ``spec`` is custom, and otherwise the one that ``spec`` names."""
    if descriptor is None:
        return _build_descriptor(spec)
    if spec == CUSTOM_DESCRIPTOR:
        return descriptor
    stored, passed_spec = _build_descriptor(spec), _get_descriptor_spec(descriptor)
    if passed_spec == CUSTOM_DESCRIPTOR or repr(_build_descriptor(passed_spec)) != repr(stored):
        raise DescriptorError(f"it was trained with descriptor={stored!r}, not {descriptor!r}.")
    return stored


def _build_descriptor(spec: Any) -> Any:
    if spec is None:
        return None
    if spec == CUSTOM_DESCRIPTOR:
        raise DescriptorError(
            "it was trained with a descriptor of your own, and a model file holds no code. Pass "
            "it again, as load_model(path, descriptor=...)."
        )
    parameters = _convert_lists(spec["parameters"])
    if "descriptor" in parameters:
        parameters["descriptor"] = _build_descriptor(parameters["descriptor"])
    return LIBRARY_DESCRIPTORS[spec["class"]](**parameters)


def _convert_lists(values: State) -> State:
    """Return sequences as tuples and NumPy scalars as Python's, as JSON distinguishes neither."""
    converted = {name: np.asarray(x).tolist() for name, x in values.items()}
    return {name: tuple(x) if isinstance(x, list) else x for name, x in converted.items()}


def _get_component_state(component: Any) -> State:
    # The fitted state of the library's own descriptors is only their range.
    is_library = type(component) in LIBRARY_DESCRIPTORS.values()
    state: State = {"attributes": {} if is_library else select_serializable(vars(component))}
    if isinstance(component, Descriptor | PhotoStatistics):
        intensity_range = component.intensity_range_
        state["intensity_range"] = (
            intensity_range.low,
            intensity_range.high,
            intensity_range.is_explicit,
        )
    return state


def _restore_descriptor(model: TextureClassifier, states: list[State]) -> None:
    """Set ``descriptor_`` and ``intensity_ranges_``, without fitting on any image."""
    model.descriptor_, remaining_states = model._clone_descriptor(), list(states)
    mismatch_error = DescriptorError(f"it was not trained with descriptor={model.descriptor!r}.")
    for component in iterate_components(model.descriptor_):
        if not remaining_states or isinstance(component, Descriptor) != (
            "intensity_range" in remaining_states[0]
        ):
            raise mismatch_error
        state, parameters = remaining_states.pop(0), component.get_params(deep=False)
        if isinstance(component, Descriptor) and not _matches_state(component, state):
            raise mismatch_error
        vars(component).update(
            {k: x for k, x in state["attributes"].items() if k not in parameters}
        )
        if isinstance(component, PerChannel):
            component.channels_ = model.channels_[0]
            component.descriptor_ = as_descriptor(component.descriptor)
        elif isinstance(component, Descriptor):
            component.value_range = IntensityRange(*state["intensity_range"])
            component._fit([np.zeros((model.size_, model.size_))], None)
    if remaining_states:
        raise mismatch_error
    model.intensity_ranges_ = []
    for descriptor in get_input_descriptors(model.descriptor_):
        model.intensity_ranges_.append(descriptor.intensity_range_)
        descriptor.intensity_range_ = replace(descriptor.intensity_range_, is_checked=False)


def _matches_state(descriptor: Descriptor, state: State) -> bool:
    """Compare the parameters and the name that a version 1 file has instead of a probe."""
    name = getattr(getattr(descriptor, "function", None), "__name__", type(descriptor).__name__)
    parameters = select_serializable(descriptor.get_params(deep=False))
    names = (parameters.keys() & state["attributes"].keys()) - {"n_jobs", "value_range"}
    is_equal = all(np.array_equal(parameters[key], state["attributes"][key]) for key in names)
    return is_equal and state.get("name") in (None, name)


def _make_probe_patches(model: TextureClassifier) -> np.ndarray:
    """Return a batch of one noise patch, whose features identify a descriptor."""
    shape = 1, model.size_, model.size_, *model.channels_
    noise = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    descriptors = (x for x in iterate_components(model.descriptor_) if isinstance(x, Descriptor))
    intensity_range = next((x.intensity_range_ for x in descriptors), IntensityRange(0, 255))
    if (intensity_range.low, intensity_range.high) == (0, 255):
        return noise
    values = intensity_range.low + noise / 255 * (intensity_range.high - intensity_range.low)
    return np.rint(values) if intensity_range.is_wide else values


def _check_descriptor(model: TextureClassifier, probe: Any) -> None:
    """Compare the features with those stored; a version 1 file gives only their number."""
    patches, expected = probe or (_make_probe_patches(model), None)
    message = f"descriptor={model.descriptor!r} does not compute the features it was trained on."
    try:
        features = np.asarray(model.descriptor_.transform(patches), np.float64)
    except (ValueError, AttributeError) as error:
        raise DescriptorError(f"{message} {error}") from error
    if features.shape != (1, len(model.discriminant_.scalings)):
        raise DescriptorError(message)
    if expected is not None and not np.allclose(features, expected, 1e-3, 1e-6, equal_nan=True):
        raise DescriptorError(message)
