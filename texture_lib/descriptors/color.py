"""A wrapper that applies a greyscale descriptor to each channel of colour images."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from ..base import Descriptor, ImageInputMixin, as_descriptor
from ..images.batches import (
    ImageError,
    check_channels_last,
    convert_to_array,
    materialize_iterator,
    remap_error_index,
    stack_if_uniform,
)
from ..images.masks import apply_masks


class PerChannel(ImageInputMixin, TransformerMixin, BaseEstimator):
    """Describe each channel of ``(h, w, channels)`` images, and concatenate the feature vectors.

    All channels share one intensity range. Columns are named like ``channel2_entropy_45``. If
    ``descriptor`` accepts masks, so does this transformer: one ``(h, w)`` mask for each image.

    Parameters
    ----------
    descriptor : function or transformer

    Examples
    --------
    >>> import numpy as np, texture_lib as tl
    >>> tl.PerChannel(tl.RunLength()).fit_transform(np.zeros((2, 16, 16, 3), np.uint8)).shape
    (2, 15)
    """

    def __init__(self, descriptor: Any) -> None:
        self.descriptor = descriptor

    def fit(self, X: Any, y: Any = None, masks: Any = None) -> Self:
        """Fit one copy of the descriptor on all channels."""
        images = list(X)
        self.channels_ = convert_to_array(images[0]).shape[-1] if images else 0
        labels = None if y is None else [label for label in y for _ in range(self.channels_)]
        descriptor = as_descriptor(self.descriptor)
        self.descriptor_ = self._call_on_planes(descriptor, "fit", images, masks, y=labels)
        return self

    def transform(self, X: Any, masks: Any = None) -> np.ndarray:
        """Return shape ``(n, channels * features)``, with the columns grouped by channel."""
        check_is_fitted(self, "descriptor_")
        images = list(X)
        features = self._call_on_planes(self.descriptor_, "transform", images, masks)
        return np.asarray(features).reshape(len(images), -1)

    def fit_transform(self, X: Any, y: Any = None, masks: Any = None) -> np.ndarray:
        """Call ``fit``, then ``transform`` with the same masks."""
        images = materialize_iterator(X)
        return self.fit(images, y, masks).transform(images, masks)

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """Return the descriptor's column names for each channel, prefixed with its index."""
        check_is_fitted(self, "descriptor_")
        names = self.descriptor_.get_feature_names_out()
        return np.array(
            [f"channel{index}_{name}" for index in range(self.channels_) for name in names], object
        )

    def _call_on_planes(
        self, descriptor: Any, method_name: str, images: list[Any], masks: Any, **options: Any
    ) -> Any:
        """Call a method of ``descriptor`` on one batch of all channel planes, image by image."""
        images = [convert_to_array(image, index) for index, image in enumerate(images)]
        planes: list[np.ndarray] = []
        for index, image in enumerate(images):
            if np.shape(image)[2:] != (self.channels_,):
                raise ImageError(
                    index,
                    f"has shape {np.shape(image)}. Pass a batch of (h, w, channels) images, "
                    "all with the same number of channels.",
                )
            if method_name == "fit":  # later, the channel count identifies the channel axis
                check_channels_last(image, index)
        # Masked arrays propagate the masks to descriptors nested in a FeatureUnion.
        for image in images if masks is None else apply_masks(images, masks):
            planes.extend(np.moveaxis(image, 2, 0))
        batch = planes if isinstance(descriptor, Descriptor) else stack_if_uniform(planes)
        with remap_error_index(np.arange(len(images)).repeat(self.channels_)):
            return getattr(descriptor, method_name)(batch, **options)


def wrap_for_color(descriptor: Any) -> Any:
    """Wrap a ``Descriptor`` in ``PerChannel``. Any other transformer receives all channels."""
    return PerChannel(descriptor) if isinstance(descriptor, Descriptor) else descriptor
