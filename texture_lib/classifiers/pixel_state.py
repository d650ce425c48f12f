"""Conversion of a fitted ``PixelClassifier`` to and from serializable data.

The keys, the tuple orders and the features of ``pixel_features`` are the file format. A change to
them needs a new format version and a migration.
"""

from typing import Any

from sklearn.utils.validation import check_is_fitted

from .model_state import DescriptorError, State, select_serializable
from .pixel import PixelClassifier
from .pixel_features import IntensityScale, get_feature_sigmas
from .pixel_network import PixelNetwork


def get_pixel_state(model: PixelClassifier) -> State:
    check_is_fitted(model, "network_")
    return {
        "class": PixelClassifier.__name__,
        "parameters": select_serializable(model.get_params()),  # a Generator is left out
        "labels": model.classes_,
        "max_magnitude": model.max_magnitude_,
        "scale": model.scale_,
        "network": model.network_,
    }


def build_pixel_model(state: State, descriptor: Any = None) -> PixelClassifier:
    if descriptor is not None:
        raise DescriptorError("it holds a PixelClassifier, which takes no descriptor.")
    model = PixelClassifier(**state["parameters"])
    model.classes_, model.max_magnitude_ = state["labels"], state["max_magnitude"]
    model.scale_, model.network_ = IntensityScale(*state["scale"]), PixelNetwork(*state["network"])
    model.channel_count_ = len(model.scale_.offsets)
    features = get_feature_sigmas(model.scale_)[:, None]
    if len(model.network_.compute_logits(features)) != len(model.classes_):
        raise ValueError("its labels do not match its classes")
    return model
