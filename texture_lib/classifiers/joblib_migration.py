"""Migration of format version 1: a ``TextureClassifier`` of release 1.1.0, from ``joblib.dump``.

That file is a pickle, which names classes and functions to call. Here every such name resolves to
an inert record of its arguments, so nothing is imported or run. The names below are those of 1.1.0.
"""

import pickle
from math import prod
from types import SimpleNamespace
from typing import Any, BinaryIO, Self

import numpy as np

from .discriminant import compute_factors
from .model_state import (
    CUSTOM_DESCRIPTOR,
    LIBRARY_DESCRIPTORS,
    State,
    iterate_components,
    select_serializable,
)

_PARAMETERS = "size", "zoom", "rotate", "random_state", "views", "value_range", "progress"


def read_joblib_state(file: BinaryIO) -> State:
    """Return the file's model in the form of ``get_model_state``."""
    # joblib has no public function that decompresses a file without unpickling it.
    from joblib.numpy_pickle_utils import _validate_fileobject_and_memmap

    with _validate_fileobject_and_memmap(file, "") as (stream, _):
        try:
            model = _convert_record(_InertUnpickler(stream).load())
        except pickle.UnpicklingError as error:
            raise ValueError(str(error)) from error
    if _get_library_name(model) != "TextureClassifier":
        raise ValueError("it holds no TextureClassifier")
    scalings, means, precision_choleskys, inverse_temperature = model.discriminant_.arguments
    precisions, axes = np.linalg.eigh(precision_choleskys @ precision_choleskys.mT)
    parameters = select_serializable({name: getattr(model, name) for name in _PARAMETERS})
    feature_count = len(scalings)
    return {
        "parameters": parameters | {"descriptor": _get_descriptor_spec(model.descriptor)},
        "labels": model.classes_,
        "size": model.size_,
        "channels": model.channels_,
        "discriminant": (
            scalings,
            means,
            compute_factors(1 / precisions, axes),
            inverse_temperature,
        ),
        # The file has no feature statistics, so this detector finds no patch novel.
        "novelty_detector": (np.zeros(feature_count), np.zeros((1, feature_count)), np.ones(1)),
        "components": list(map(_get_component_state, iterate_components(model.descriptor_))),
        "probe": None,
    }


class _Record:
    """The class name, constructor arguments and state of one pickled object."""

    module = name = ""
    arguments: tuple[Any, ...]
    state: Any = None

    def __new__(cls, *arguments: Any) -> Self:
        record = super().__new__(cls)
        record.arguments = arguments
        return record

    def __setstate__(self, state: Any) -> None:
        self.state = state


class _InertUnpickler(pickle.Unpickler):
    def __init__(self, stream: Any) -> None:
        # Without peek, the unpickler does not read ahead into joblib's array data.
        super().__init__(SimpleNamespace(read=stream.read, readline=stream.readline))
        self._stream = stream

    def find_class(self, module: str, name: str) -> type:
        namespace: State = {"module": module, "name": name}
        if (module, name) == ("joblib.numpy_pickle", "NumpyArrayWrapper"):
            namespace["__setstate__"] = lambda record, state: self._read_array(record, state)
        return type("Record", (_Record,), namespace)

    def _read_array(self, record: _Record, state: State) -> None:
        """Read the array data that follows a joblib wrapper: padded bytes, or a nested pickle."""
        dtype = _convert_dtype(state["dtype"])
        if dtype.hasobject:
            record.state = _convert_record(_InertUnpickler(self._stream).load())
            return
        self._stream.read(self._stream.read(1)[0])
        data = self._stream.read(prod(state["shape"]) * dtype.itemsize)
        record.state = (
            np.frombuffer(data, dtype).reshape(state["shape"], order=state["order"]).copy()
        )


def _convert_dtype(record: Any) -> np.dtype:
    return np.dtype(str(record.arguments[0])).newbyteorder(record.state[1])


def _convert_record(value: Any) -> Any:
    """Replace records by arrays, scalars and namespaces of attributes, at any depth."""
    if type(value) in (list, tuple):
        return type(value)(map(_convert_record, value))
    if not isinstance(value, _Record):
        return value
    if value.name == "NumpyArrayWrapper":
        return value.state
    if value.module.startswith("numpy") and value.name == "scalar":
        return np.frombuffer(value.arguments[1], _convert_dtype(value.arguments[0]))[0]
    if value.module.startswith("numpy") and value.name == "_frombuffer":  # from pickle.dump
        data, dtype, shape, order = value.arguments
        return np.frombuffer(data, _convert_dtype(dtype)).reshape(shape, order=order).copy()
    if value.module.startswith("numpy") and value.name == "_reconstruct":  # an object array
        return _convert_record(value.state[-1])
    state = value.state if isinstance(value.state, dict) else {}
    attributes = {name: _convert_record(x) for name, x in state.items()}
    origin = {"__origin__": type(value), "arguments": _convert_record(value.arguments)}
    return SimpleNamespace(attributes | origin)


def _get_library_name(value: Any) -> str:
    origin = getattr(value, "__origin__", _Record)
    return origin.name if origin.module.startswith("texture_lib.") else ""


def _get_descriptor_spec(descriptor: Any) -> State | str | None:
    if descriptor is None:
        return None
    if (name := _get_library_name(descriptor)) not in LIBRARY_DESCRIPTORS:
        return CUSTOM_DESCRIPTOR
    if name == "PerChannel":
        parameters = {"descriptor": _get_descriptor_spec(descriptor.descriptor)}
        is_storable = parameters["descriptor"] != CUSTOM_DESCRIPTOR
    else:
        names = LIBRARY_DESCRIPTORS[name]._get_param_names()
        parameters = {key: value for key, value in vars(descriptor).items() if key in names}
        is_storable = len(select_serializable(parameters)) == len(parameters)
    return {"class": name, "parameters": parameters} if is_storable else CUSTOM_DESCRIPTOR


def _get_component_state(component: Any) -> State:
    attributes = {name: x for name, x in vars(component).items() if name != "arguments"}
    state: State = {"attributes": select_serializable(attributes)}
    if intensity_range := attributes.get("grey_range_"):
        state["intensity_range"] = intensity_range.low, intensity_range.high, intensity_range.stated
        # A function is a record class, and a callable object has no name.
        state["name"] = getattr(attributes.get("function", component.__origin__), "name", None)
    return state
