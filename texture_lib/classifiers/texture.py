"""Patch-based classification and segmentation of whole images."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import KW_ONLY, dataclass
from itertools import groupby, islice
from math import prod
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d

from .._parallel import create_progress_bar, limit_blas_threads
from ..base import ImageInputMixin, as_descriptor, check_feature_matrix, check_finite_features
from ..checks import BuiltinIntMixin, check_choice, check_integer, check_memory, check_positive
from ..descriptors.color import wrap_for_color
from ..descriptors.composition import bind_intensity_ranges
from ..descriptors.photo import PhotoStatistics
from ..images.augmentation import (
    PatchSource,
    get_crop_size,
    pad_reflect,
    transform_crop,
    validate_images,
)
from ..images.batches import ImageError, remap_error_index, stack_if_uniform
from ..images.intensity_range import IntensityRange, ValueRange
from .discriminant import Discriminant
from .folds import assign_patch_folds, split_images
from .novelty import NoveltyDetector
from .prediction_patches import INITIAL_PATCH_COUNT, PredictionSampler
from .segmentation import compute_window_origins, label_pixels
from .training_patches import THIN_REGION_HINT, TrainingSampler
from .voting import Vote, compute_probabilities, fit_correlation

_Patches = Iterable[tuple[int, np.ndarray]]  # each with the index of its image

_MAX_CLASS_COUNT = 1000
_BATCH_ELEMENT_COUNT = 1 << 21
_UNAUGMENTED_FRACTION = 0.2  # of the training patches, since test patches are not resampled
_DESCRIPTOR_FIT_COUNT = 1000  # patches on which a user's descriptor is fitted


@dataclass(eq=False, repr=False)
class TextureClassifier(BuiltinIntMixin, ImageInputMixin, ClassifierMixin, BaseEstimator):
    """Classifies or segments images by texture, after training on whole labelled images.

    It extracts features from random square patches ("views") of the training images, and projects
    them by linear discriminant analysis. In that space each class is modelled by a Student's t
    distribution with its own covariance. The class priors are uniform, whatever the image counts.

    An image is classified by the votes of 8 evenly spread patches, or up to 32 if they disagree. A
    patch that is an outlier to every class has no vote, and is made up for by further patches. So
    a blank border is ignored, and an image unlike all classes gets near-uniform probabilities. The
    probabilities are calibrated by cross-validation, for one patch and then for whole images.

    Parameters
    ----------
    descriptor : function or transformer, optional
        The feature extractor. In colour images, a function or a :class:`Descriptor` is applied to
        each channel. The default is :class:`MultiscaleStatistics` of the grey image, of its
        logarithm and of the logarithm of its negative, with each patch's brightness, contrast and
        colour.
    size : int
        The side of a patch, in pixels. Each class must have the area of four patches, and most of
        its images or regions must contain one. It is reduced to fit, but a class that would reduce
        it by more than half raises ``ValueError``.
    zoom : float
        Augment the training patches by scale factors from ``1 / zoom`` to ``zoom``; at most 8. An
        image that is larger than a patch is then also classified at four scales.
    rotate : bool
        Augment the training patches by rotations through random angles.
    random_state : int or numpy.random.Generator, optional
        Seeds the sampling and augmentation of the training patches.
    views : int
        The number of training patches for each class. Every image contributes at least one.
    value_range : (low, high), optional
        The intensities of black and white, as for :class:`Descriptor`, unless ``descriptor`` has
        its own. By default it is inferred from the whole training images.
    progress : bool
        Show a progress bar after a delay of two seconds.

    Attributes
    ----------
    classes_ : array
        The labels, sorted.
    size_ : int
        The side of the patches, after any reduction of ``size``.

    Examples
    --------
    >>> import numpy as np, texture_lib as tl
    >>> names, textures = ["brick", "gravel"], tl.data.open_textures()
    >>> model = tl.TextureClassifier(size=32, random_state=0, views=50)
    >>> model = model.fit([textures[name][:256] for name in names], names)
    >>> model.predict([textures["gravel"][256:]]).tolist()
    ['gravel']
    >>> model.segment(np.hstack([textures[name][-96:, :96] for name in names]))[48, [48, 144]]
    array(['brick', 'gravel'], dtype=object)
    """

    descriptor: Any = None
    size: int = 64
    zoom: float = 1
    rotate: bool = False
    random_state: Any = None
    _: KW_ONLY
    views: int = 400
    value_range: ValueRange = None
    progress: bool = True

    def fit(self, X: Any, y: Any) -> Self:
        """Train on a list of images, or of masked arrays, with a label for each.

        Parameters
        ----------
        X : list of arrays, all of shape (h, w) or all of shape (h, w, channels)
            They may differ in size. Of a masked array, only the unmasked region is used.
        y : array of shape (n,)
            The labels, of 2 to 1,000 classes.
        """
        self._check_parameters()
        fitted = copy(self)  # an error or an interruption then leaves this model unchanged
        fitted._fit(validate_images(X), _validate_labels(y))
        self.__dict__.update(fitted.__dict__)
        return self

    def predict(self, X: Any) -> np.ndarray:
        """Return each image's most probable label. ``X`` is a list of images, as in :meth:`fit`."""
        probabilities = self.predict_proba(X)
        return self.classes_[probabilities.argmax(axis=1)]

    def predict_proba(self, X: Any) -> np.ndarray:
        """Return each image's calibrated probabilities for ``classes_``.

        It takes a list, as :meth:`predict` does, and returns the shape ``(n, classes)``.
        """
        sources = self._validate_test_images(X)
        votes = self._collect_votes(dict(enumerate(sources)), self.discriminant_, "classifying")
        return compute_probabilities(votes, self.correlation_)

    def segment(self, image: Any) -> np.ndarray:
        """Return the label of each pixel of one image, with shape ``(h, w)``.

        The image must have no masked pixels.
        """
        if np.ma.is_masked(image):
            raise ValueError(
                "image must have no masked pixels. Fill them, and mask the result of segment."
            )
        (source,) = self._validate_test_images([image])
        pixels, size = pad_reflect(source.pixels, self.size_), self.size_
        rows, columns = compute_window_origins(pixels.shape, size)
        patches = ((0, pixels[i : i + size, j : j + size]) for i in rows for j in columns)
        batches = self._extract_features(patches, len(rows) * len(columns), "segmenting")
        scores = np.vstack([self.discriminant_.compute_scores(features) for features in batches])
        score_grid = scores.reshape(len(rows), len(columns), -1)
        class_indices = label_pixels(pixels, score_grid, size, self.progress)
        # With dtype object, all pixels share the same few strings.
        labels = self.classes_.astype(object) if self.classes_.dtype.kind in "US" else self.classes_
        return labels[class_indices[: source.pixels.shape[0], : source.pixels.shape[1]]]

    def _fit(self, images: list[np.ndarray], y: np.ndarray) -> None:
        labels, class_indices = np.unique(y, return_inverse=True)
        if len(y) != len(images):
            raise ValueError(
                f"y must have one label for each image in X, got {len(y)} labels for "
                f"{len(images)} images."
            )
        if not 2 <= len(labels) <= _MAX_CLASS_COUNT:
            raise ValueError(
                f"y must contain at least two classes and at most {_MAX_CLASS_COUNT:,}, "
                f"got {len(labels):,}."
            )
        self.channels_ = images[0].shape[2:]
        self._check_channels(images)
        sources = list(map(PatchSource, images))
        sampler = TrainingSampler(sources, class_indices, labels, self.size, self.zoom)
        self.size_, rng = sampler.size, np.random.default_rng(self.random_state)
        self.zoom_ = float(self.zoom)
        self._check_min_size(sources)
        patch_counts = -(-self.views // np.bincount(class_indices))[class_indices]
        image_indices = np.arange(len(images)).repeat(patch_counts)
        self._fit_descriptor(images, y, sampler, image_indices, rng)
        centers = np.empty((len(image_indices), 2))

        def generate_patches() -> _Patches:
            for row, planned_index in enumerate(image_indices.tolist()):
                scale, angle = 1.0, 0.0
                if is_augmented := rng.random() >= _UNAUGMENTED_FRACTION:
                    angle = rng.uniform(0, 2 * np.pi) if self.rotate else 0
                    scale = self.zoom ** rng.uniform(-1, 1)
                side = get_crop_size(self.size_, scale, angle)
                index, crop, centers[row] = sampler.sample_crop(planned_index, side, rng)
                image_indices[row] = index
                patch = transform_crop(crop, self.size_, scale, angle, rng)
                quarter_turns = rng.integers(4) if self.rotate and not is_augmented else 0
                yield index, np.rot90(patch, quarter_turns)

        batches = self._extract_features(generate_patches(), len(image_indices), "training")
        first_batch = next(batches)
        check_memory(3 * len(image_indices) * first_batch.shape[1], "The features", "Lower views.")
        features = np.vstack([first_batch, *batches], dtype=np.float64)
        patch_classes = class_indices[image_indices]
        is_second_fold = assign_patch_folds(patch_classes, image_indices, centers)
        self.novelty_detector_ = NoveltyDetector.fit(features, patch_classes, is_second_fold)
        # Images of one patch cannot show how the patches of an image are correlated.
        has_large_images = any(source.area > self.size_**2 for source in sources)
        folds = split_images(patch_classes, image_indices) if has_large_images else []
        votes, held_out_indices = [], []
        with limit_blas_threads():  # on a busy machine, BLAS's threads make this fifty times slower
            parameters = Discriminant.select_parameters(features, patch_classes, is_second_fold)
            self.discriminant_ = Discriminant.fit(features, patch_classes, *parameters)
            for is_train, indices in folds:
                model = Discriminant.fit(features[is_train], patch_classes[is_train], *parameters)
                votes += self._collect_votes({i: sources[i] for i in indices}, model, "calibrating")
                held_out_indices += indices
        self.correlation_ = fit_correlation(votes, class_indices[held_out_indices])
        self.classes_ = labels

    def _fit_descriptor(
        self,
        images: list[np.ndarray],
        y: np.ndarray,
        sampler: TrainingSampler,
        image_indices: np.ndarray,
        rng: np.random.Generator,
    ) -> None:
        """Set ``intensity_ranges_`` from the whole images, and ``descriptor_`` from patches."""
        subset = image_indices[:: -(-len(image_indices) // _DESCRIPTOR_FIT_COUNT)].tolist()
        indices, patches, _ = zip(*(sampler.sample_crop(i, self.size_, rng) for i in subset))
        if self.descriptor is None:
            self.intensity_ranges_ = [IntensityRange.resolve(images, self.value_range)]
            self.intensity_ranges_[0].check(images)
            self.descriptor_: Any = PhotoStatistics(self.intensity_ranges_[0])
            return
        descriptor = self._clone_descriptor()
        self.intensity_ranges_ = bind_intensity_ranges(descriptor, images, self.value_range)
        if self.value_range is not None and not self.intensity_ranges_:
            raise ValueError(
                f"value_range={self.value_range} has no effect on {self.descriptor!r}, which "
                "receives unscaled pixels. Scale them in the descriptor, or pass a function of "
                "one image."
            )
        with remap_error_index(indices):
            self.descriptor_ = descriptor.fit(stack_if_uniform(list(patches)), y[list(indices)])

    def _clone_descriptor(self) -> Any:
        descriptor = as_descriptor(self.descriptor)
        return wrap_for_color(descriptor) if self.channels_ else descriptor

    def _check_parameters(self) -> None:
        check_integer("size", self.size, 5)
        check_integer("views", self.views, 4)
        check_choice("rotate", self.rotate, (False, True))
        check_positive("zoom", self.zoom)
        if not 1 <= self.zoom <= 8:
            raise ValueError(
                f"zoom must be from 1 to 8, got {self.zoom!r}. Patches are scaled by factors from "
                "1 / zoom to zoom."
            )

    def _check_channels(self, images: list[np.ndarray]) -> None:
        for index, image in enumerate(images):
            if image.shape[2:] != self.channels_:
                raise ImageError(
                    index,
                    f"has shape {image.shape}, but the first training image has "
                    f"{self.channels_[0] if self.channels_ else 'no'} channels. Convert all "
                    "images to the same number of channels.",
                )

    def _validate_test_images(self, X: Any) -> list[PatchSource]:
        check_is_fitted(self, "classes_")
        images = validate_images(X)
        self._check_channels(images)
        for intensity_range in self.intensity_ranges_:
            intensity_range.check(images)
        self._check_min_size(sources := list(map(PatchSource, images)))
        return sources

    def _check_min_size(self, sources: list[PatchSource]) -> None:
        for index, source in enumerate(sources):
            if 4 * (side := source.sampler.max_size) < self.size_:
                is_thin = 4 * min(source.pixels.shape[:2]) >= self.size_
                raise ImageError(
                    index,
                    f"fits a square of at most {side}x{side} pixels, too small for patches of "
                    f"{self.size_}x{self.size_}. Train with size={4 * side} or less."
                    + (f" {THIN_REGION_HINT}" if is_thin else ""),
                )

    def _collect_votes(
        self, sources: dict[int, PatchSource], discriminant: Discriminant, description: str
    ) -> list[Vote]:
        """Return the vote of each image, doubling its number of patches until the vote is final."""
        samplers = {i: PredictionSampler(x, self.size_, self.zoom_) for i, x in sources.items()}
        scores = {index: np.empty((0, len(discriminant.means))) for index in sources}
        weights = {index: np.empty(0) for index in sources}
        votes, pending, start, stop = {}, list(sources), 0, INITIAL_PATCH_COUNT
        while pending:
            patches = ((i, x) for i in pending for x in samplers[i].generate_patches(start, stop))
            ends = np.cumsum([len(samplers[i].sides[start:stop]) for i in pending])
            batches = [
                (discriminant.compute_scores(x), self.novelty_detector_.compute_weights(x))
                for x in self._extract_features(patches, ends[-1], description)
            ]
            new_scores, new_weights = (np.split(np.concatenate(x), ends) for x in zip(*batches))
            for i, image_scores, image_weights in zip(pending, new_scores, new_weights):
                scores[i] = np.concatenate([scores[i], image_scores])
                weights[i] = np.concatenate([weights[i], image_weights])
                scales, area = samplers[i].sides[:stop] / self.size_, samplers[i].relative_area
                votes[i] = Vote.from_patches(scores[i], weights[i], scales, area)
            pending = [
                i for i in pending if not votes[i].is_final and len(samplers[i].sides) > stop
            ]
            start, stop = stop, 2 * stop
        return list(votes.values())

    def _extract_features(
        self, patches: _Patches, patch_count: int, description: str
    ) -> Iterator[np.ndarray]:
        """Yield the features in batches that bound the memory."""
        batch_size = max(1, _BATCH_ELEMENT_COUNT // (self.size_**2 * prod(self.channels_)))
        progress_options = {"total": patch_count, "delay": 2, "desc": description, "unit": " views"}
        with create_progress_bar(self.progress, **progress_options) as progress_bar:
            for _, same_dtype in groupby(patches, lambda pair: pair[1].dtype):
                while batch := list(islice(same_dtype, batch_size)):
                    image_indices, arrays = zip(*batch)
                    with remap_error_index(image_indices):
                        features = self.descriptor_.transform(stack_if_uniform(list(arrays)))
                        yield check_finite_features(
                            check_feature_matrix(features, arrays), "the descriptor"
                        )
                    progress_bar.update(len(batch))


def _validate_labels(y: Any) -> np.ndarray:
    object_labels = column_or_1d(np.asarray(y, object))  # among strings, NaN would become "nan"
    if (is_missing := pd.isna(object_labels)).any():
        raise ImageError(
            int(is_missing.argmax()), "has no label. Set it in y, or remove the image."
        )
    if len({isinstance(label, str) for label in object_labels}) > 1:
        raise ValueError("y mixes strings and numbers. Convert all labels to one type.")
    # Each image yields many samples. Without the repeat, one image per class would trigger
    # scikit-learn's warning that y may be a regression target.
    check_classification_targets(np.repeat(object_labels.tolist(), 2))
    return column_or_1d(y)
