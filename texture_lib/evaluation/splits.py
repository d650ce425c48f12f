"""Train/test splits of patches, and evaluation of a descriptor on them."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from ..base import as_descriptor, check_feature_matrix
from ..checks import check_choice
from ..images.batches import convert_to_array
from ..images.patches import Seed, concatenate_masked, sample_patches


class Split(NamedTuple):
    """A training set and a test set of patches, or of their features.

    Attributes
    ----------
    train, test : array
    train_labels, test_labels : array
        The class of each row. From :func:`split_patches`, it is the index of the source image.

    Examples
    --------
    >>> import texture_lib as tl
    >>> textures = tl.data.open_textures()
    >>> split = tl.split_patches([textures["brick"], textures["gravel"]], 64, 20, 20, seed=0)
    >>> split.describe(tl.Cooccurrence()).accuracy(tl.linear_classifier())
    100.0
    """

    train: np.ndarray
    train_labels: np.ndarray
    test: np.ndarray
    test_labels: np.ndarray

    def describe(self, descriptor: Any) -> Split:
        """Return a split of features, from a copy of ``descriptor`` fitted on ``train``."""
        transformer = as_descriptor(descriptor).fit(self.train, self.train_labels)
        train, test = (
            check_feature_matrix(transformer.transform(patches), patches)
            for patches in (self.train, self.test)
        )
        return self._replace(train=train, test=test)

    def columns(self, kept: Any) -> Split:
        """Return a split with only the feature columns ``kept``: indices or a boolean mask.

        Call :meth:`describe` first.
        """
        if self.train.ndim != 2:
            raise ValueError(
                f"columns needs 2-D features, but train has shape {self.train.shape}. "
                "Call describe first."
            )
        return self._replace(train=self.train[:, kept], test=self.test[:, kept])

    def only(self, labels: Any) -> Split:
        """Return a split with only the classes in the list ``labels``."""
        train_mask = np.isin(self.train_labels, labels)
        test_mask = np.isin(self.test_labels, labels)
        return Split(
            self.train[train_mask],
            self.train_labels[train_mask],
            self.test[test_mask],
            self.test_labels[test_mask],
        )

    def pooled(self) -> tuple[np.ndarray, np.ndarray]:
        """Return ``(rows, labels)`` of both sets concatenated, with ``train`` first."""
        labels = np.append(self.train_labels, self.test_labels)
        return concatenate_masked([self.train, self.test]), labels

    def accuracy(self, classifier: Any) -> float:
        """Fit the classifier on ``train``, and return its accuracy on ``test`` in %.

        ``classifier`` is fitted in place. If it takes features, call :meth:`describe` first.
        """
        classifier.fit(self.train, self.train_labels)
        return 100 * float(np.mean(classifier.predict(self.test) == self.test_labels))


def split_patches(
    images: Iterable[np.ndarray] | Mapping[Any, np.ndarray],
    size: int,
    train: int,
    test: int,
    *,
    protocol: str = "halves",
    seed: Seed = None,
) -> Split:
    """Sample random training and test patches from each image. Each image is one class.

    Parameters
    ----------
    images : iterable of arrays
        Greyscale or colour images, all of one dtype. For a dict, the values are used.
    size : int
        The side length of a patch, in pixels.
    train, test : int
        The number of patches per image in each set.
    protocol : {"halves", "anywhere"}
        ``"halves"`` is a spatial hold-out: training patches come from the left half and test
        patches from the right half, so the sets share no pixel. With ``"anywhere"``, both come
        from the whole image and may overlap.
    seed : int or numpy.random.Generator, optional

    Returns
    -------
    Split

    Examples
    --------
    >>> import texture_lib as tl
    >>> split = tl.split_patches(tl.data.open_textures().values(), 64, train=4, test=2, seed=0)
    >>> split.train.shape, split.test_labels[:4]
    ((100, 64, 64), array([0, 0, 1, 1]))
    """
    check_choice("protocol", protocol, ("halves", "anywhere"))
    rng = np.random.default_rng(seed)
    train_stacks: list[np.ndarray] = []
    test_stacks: list[np.ndarray] = []
    for image in images.values() if isinstance(images, Mapping) else images:
        image = convert_to_array(image, len(train_stacks))
        train_region, test_region = (
            np.array_split(image, 2, axis=1) if protocol == "halves" else (image, image)
        )
        train_stacks.append(sample_patches(train_region, size, train, seed=rng))
        test_stacks.append(sample_patches(test_region, size, test, seed=rng))
        # str[1:] drops the byte order.
        if train_stacks[-1].dtype.str[1:] != train_stacks[0].dtype.str[1:]:
            raise ValueError(
                f"Image {len(train_stacks) - 1} is {image.dtype} and image 0 is "
                f"{train_stacks[0].dtype}, so their intensity ranges may differ. Convert them to "
                "one dtype and range."
            )
    labels = np.arange(len(train_stacks))
    return Split(
        concatenate_masked(train_stacks),
        labels.repeat(train),
        concatenate_masked(test_stacks),
        labels.repeat(test),
    )
