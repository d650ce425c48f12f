"""Classification of each pixel, learned from label images or scribbles."""

from collections.abc import Callable
from copy import copy
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from scipy.special import softmax
from sklearn.base import BaseEstimator
from sklearn.metrics import jaccard_score
from sklearn.utils.validation import check_is_fitted

from .._parallel import create_progress_bar, limit_blas_threads, run_in_threads
from ..base import ImageInputMixin
from ..checks import BuiltinIntMixin, check_memory
from ..images.augmentation import validate_images
from ..images.batches import ImageError
from ..images.label_images import validate_label_image
from ..images.masks import get_mask, mask_image
from .pixel_features import (
    IntensityScale,
    PixelFeatures,
    Tile,
    get_feature_sigmas,
    split_into_tiles,
)
from .pixel_network import PixelNetwork

_MAX_CLASS_COUNT = 64
_MAX_CHANNEL_COUNT = 16
_LABELLED_SAMPLE_COUNT, _UNLABELLED_SAMPLE_COUNT = 150_000, 10_000
_UNLABELLED, _MASKED = 254, 255  # in an image of class indices


@dataclass(eq=False, repr=False)
class PixelClassifier(BuiltinIntMixin, ImageInputMixin, BaseEstimator):
    """Segments images pixel by pixel, after training on label images or thin scribbles.

    Each pixel is described by its intensity, by Gaussian derivatives at scales from 0.7 to 48
    pixels, and by their energies pooled over its surroundings. A feedforward neural network with
    one hidden layer maps these to class probabilities. The class priors are the class frequencies
    in the training images, which are estimated where pixels have no label.

    All images share one intensity scale, so brightness counts wherever it separates the classes.
    Train on each kind of exposure that you will meet. The magnification must stay the same.

    Parameters
    ----------
    unlabeled : int or None
        The value of the pixels that have no label, such as 0 in scribbles from ilastik or napari.
        Pass ``None`` if every pixel has a class. It has no default, since it cannot be inferred.
    random_state : int or numpy.random.Generator, optional
        Seeds the sampling of the training pixels, and the network.
    progress : bool
        Show a progress bar after a delay of two seconds.

    Attributes
    ----------
    classes_ : array
        The labels other than ``unlabeled``, sorted.

    Examples
    --------
    >>> import numpy as np, texture_lib as tl
    >>> textures = tl.data.open_textures()
    >>> image = np.hstack([textures["brick"][:96, :96], textures["gravel"][:96, :96]])
    >>> scribbles = np.zeros(image.shape, np.uint8)
    >>> scribbles[20:23, 10:80], scribbles[20:23, 110:180] = 1, 2
    >>> model = tl.PixelClassifier(unlabeled=0, random_state=0).fit([image], [scribbles])
    >>> model.predict([image])[0][70, [40, 150]].tolist()
    [1, 2]
    >>> model.predict_proba([image])[0].shape
    (96, 192, 2)
    """

    unlabeled: int | None
    _: KW_ONLY
    random_state: Any = None
    progress: bool = True

    def fit(self, X: Any, y: Any) -> Self:
        """Train on a list of images, with a label image for each.

        Parameters
        ----------
        X : list of arrays, all of shape (h, w) or all of shape (h, w, channels)
            They may differ in size, and have up to 16 channels. In a masked array, the masked
            pixels are ignored.
        y : list of integer arrays of shape (h, w)
            The labels, of 2 to 64 classes. An image need not contain every class.
        """
        fitted = copy(self)  # an error or an interruption then leaves this model unchanged
        with limit_blas_threads():
            fitted._fit(validate_images(X), y)
        self.__dict__.update(fitted.__dict__)
        return self

    def predict(self, X: Any) -> list[np.ndarray]:
        """Return a label image of shape ``(h, w)`` for each image in the list ``X``.

        The result for a masked array has the same mask.
        """
        return self._map_logits(X, lambda logits: self.classes_[logits.argmax(axis=0)])

    def predict_proba(self, X: Any) -> list[np.ndarray]:
        """Return a ``float32`` array of shape ``(h, w, classes)`` for each image in ``X``."""
        return self._map_logits(X, lambda logits: np.moveaxis(softmax(logits, axis=0), 0, -1))

    def score(self, X: Any, y: Any) -> float:
        """Return the mean intersection over union (IoU) of the classes, from 0 to 1.

        The labelled pixels of all images are pooled. ``X`` and ``y`` are as in :meth:`fit`.
        """
        images = self._validate_test_images(X)
        label_images = self._mask_unlabelled(images, y)
        y_true = np.concatenate([np.ma.compressed(labels) for labels in label_images])
        pairs = zip(self.predict(images), label_images)
        y_pred = np.concatenate([np.asarray(x)[get_mask(labels)] for x, labels in pairs])
        return float(jaccard_score(y_true, y_pred, average="macro"))

    def _fit(self, images: list[np.ndarray], y: Any) -> None:
        self.channel_count_ = np.atleast_3d(images[0]).shape[2]
        if self.channel_count_ > _MAX_CHANNEL_COUNT:
            raise ImageError(
                0,
                f"has shape {images[0].shape}, but at most {_MAX_CHANNEL_COUNT} channels are "
                "supported. Select bands, or reduce them with PCA.",
            )
        self.max_magnitude_ = max(map(_compute_magnitude, images))
        self._check_images(images)
        index_images = self._encode_labels(images, self._mask_unlabelled(images, y))
        counts = np.sum([np.bincount(x.ravel(), minlength=_MASKED + 1) for x in index_images], 0)
        class_counts, rng = counts[: len(self.classes_)], np.random.default_rng(self.random_state)
        selections = _select_pixels(index_images, counts, rng)
        samples = [np.atleast_3d(np.asarray(x))[mask] for x, mask in zip(images, selections)]
        self.scale_ = IntensityScale.fit(images, np.concatenate(samples, dtype=np.float64))
        features, targets = self._extract_samples(images, index_images, selections)
        is_labelled = targets != _UNLABELLED
        unlabelled_features = features[~is_labelled]
        features, targets = features[is_labelled], targets[is_labelled]
        sigmas = get_feature_sigmas(self.scale_)
        network = PixelNetwork.fit(features, targets, sigmas, int(class_counts.sum()), rng)
        self.network_ = network.correct_priors(
            np.bincount(targets), class_counts, unlabelled_features, counts[_UNLABELLED]
        )

    def _mask_unlabelled(self, images: list[np.ndarray], y: Any) -> list[np.ndarray]:
        """Return the label images, masked wherever a pixel is unlabelled or masked."""
        if not isinstance(self.unlabeled, int | np.bool_ | None):
            raise ValueError(f"unlabeled must be an integer or None, got {self.unlabeled!r}.")
        y = [y] if isinstance(y, np.ndarray) and y.ndim == 2 else list(y)
        if len(y) != len(images):
            raise ValueError(
                f"y must be a list with one label image for each image in X, got {len(y)} items "
                f"for {len(images)} images."
            )
        label_images = []
        for index, (image, labels) in enumerate(zip(images, y)):
            labels = validate_label_image(labels, image.shape, index)
            is_labelled = get_mask(image) & get_mask(labels)
            if self.unlabeled is not None:
                is_labelled &= np.asarray(labels) != self.unlabeled
            label_images.append(mask_image(labels, is_labelled))
        return label_images

    def _encode_labels(
        self, images: list[np.ndarray], label_images: list[np.ndarray]
    ) -> list[np.ndarray]:
        """Set ``classes_``, and return images of indices into it."""
        classes = np.unique(np.concatenate([np.unique(np.ma.compressed(x)) for x in label_images]))
        if len(classes) < 2:
            raise ValueError(
                f"y must contain at least two classes besides unlabeled={self.unlabeled}, got "
                f"{classes.tolist()}. If every pixel has a class, pass unlabeled=None."
            )
        if len(classes) > _MAX_CLASS_COUNT:
            raise ValueError(
                f"y must contain at most {_MAX_CLASS_COUNT} classes, got {len(classes):,}. Give "
                "all objects of a class one label, and store labels losslessly, as in PNG."
            )
        self.classes_, index_images = classes, []
        for image, labels in zip(images, label_images):
            indices = np.where(get_mask(image), np.uint8(_UNLABELLED), np.uint8(_MASKED))
            indices[get_mask(labels)] = classes.searchsorted(np.ma.compressed(labels))
            index_images.append(indices)
        return index_images

    def _extract_samples(
        self, images: list[np.ndarray], index_images: list[np.ndarray], selections: list[np.ndarray]
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return a row of features, and the class index, for each selected pixel."""
        samples = {}

        def store_samples(index: int, tile: Tile, features: np.ndarray) -> None:
            is_selected = selections[index][tile]
            key = index, tile[0].start, tile[1].start
            samples[key] = features[:, is_selected].T, index_images[index][tile][is_selected]

        self._visit_tiles(images, store_samples, "training")
        features, targets = zip(*map(samples.pop, sorted(samples)))
        return np.concatenate(features), np.concatenate(targets)

    def _map_logits(self, X: Any, convert: Callable[[np.ndarray], np.ndarray]) -> list[np.ndarray]:
        """Return ``convert`` of the logits of each image, which have the classes on axis 0."""
        images = self._validate_test_images(X)
        pixel = convert(np.zeros((len(self.classes_), 1, 1), np.float32))
        byte_count = pixel.nbytes * sum(x.shape[0] * x.shape[1] for x in images)
        check_memory(byte_count // 8, "The results", "Predict fewer or smaller images at once.")
        results = [np.empty(x.shape[:2] + pixel.shape[2:], pixel.dtype) for x in images]

        def store_result(index: int, tile: Tile, features: np.ndarray) -> None:
            logits = self.network_.compute_logits(features.reshape(len(features), -1))
            results[index][tile] = convert(logits.reshape(-1, *features.shape[1:]))

        with limit_blas_threads():  # the tiles already use every core
            self._visit_tiles(images, store_result, "segmenting")
        return [
            mask_image(result, get_mask(image)) if np.ma.isMaskedArray(image) else result
            for image, result in zip(images, results)
        ]

    def _visit_tiles(
        self,
        images: list[np.ndarray],
        visit: Callable[[int, Tile, np.ndarray], None],
        description: str,
    ) -> None:
        """Call ``visit(image_index, tile, features)`` for each tile, from several threads."""
        tiles = [split_into_tiles(*image.shape[:2]) for image in images]
        options = {"total": sum(map(len, tiles)), "delay": 2, "desc": description, "unit": " tiles"}
        with create_progress_bar(self.progress, **options) as progress_bar:

            def visit_image(index: int) -> None:
                features = PixelFeatures(images[index], self.scale_)

                def visit_tile(tile: Tile) -> None:
                    visit(index, tile, features.compute(tile))
                    progress_bar.update()

                run_in_threads(visit_tile, tiles[index], -1)

            for index in range(len(images)):
                visit_image(index)

    def _validate_test_images(self, X: Any) -> list[np.ndarray]:
        check_is_fitted(self, "network_")
        self._check_images(images := validate_images(X))
        return images

    def _check_images(self, images: list[np.ndarray]) -> None:
        """Reject an image with other channels, or on another intensity scale, than in training."""
        for index, image in enumerate(images):
            if np.atleast_3d(image).shape[2] != self.channel_count_:
                raise ImageError(
                    index,
                    f"has shape {image.shape}, but the first training image has "
                    f"{self.channel_count_} channel(s). Convert all images to the same channels.",
                )
            if _is_on_other_scale(image, self.max_magnitude_):
                raise ImageError(
                    index,
                    f"has {image.dtype} intensities up to {_compute_magnitude(image):g}, but the "
                    f"training images reach {self.max_magnitude_:g}. Convert all images to one "
                    "intensity scale.",
                )


def _compute_magnitude(image: np.ndarray) -> float:
    """Return the largest absolute unmasked intensity, without a few outliers."""
    values = np.ma.compressed(image)
    return float(np.quantile(abs(values[:: len(values) // 10**5 | 1].astype(np.float64)), 0.999))


def _is_on_other_scale(image: np.ndarray, trained_magnitude: float) -> bool:
    """Detect a mix of fractions, 8-bit and deeper values. A merely dark image is accepted."""
    magnitude = _compute_magnitude(image)
    if image.dtype.kind == "f" and 0 < magnitude <= 1:
        return trained_magnitude >= 16
    if image.dtype == np.uint8 and trained_magnitude > 1:
        return trained_magnitude > 255
    return magnitude > (16 if trained_magnitude <= 1 else max(1023, 4 * trained_magnitude))


def _select_pixels(
    index_images: list[np.ndarray], counts: np.ndarray, rng: np.random.Generator
) -> list[np.ndarray]:
    """Return a boolean image of the training sample for each image of class indices.

    A class contributes in proportion to the square root of its area, so that a rare one is learned.
    """
    weights = np.sqrt(counts[:_UNLABELLED])
    sample_counts = [*_LABELLED_SAMPLE_COUNT * weights / weights.sum(), _UNLABELLED_SAMPLE_COUNT, 0]
    probabilities = (sample_counts / np.maximum(counts, 1)).astype(np.float32)
    return [rng.random(x.shape, np.float32) < probabilities[x] for x in index_images]
