"""The network of ``PixelClassifier``: one hidden layer, regularized more if labels are few."""

from typing import NamedTuple, Self

import numpy as np
from scipy.special import softmax
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.neural_network import MLPClassifier

_HIDDEN_UNIT_COUNT = 64
_BATCH_SIZE = 256
_EPOCH_COUNT, _AVERAGED_EPOCH_COUNT = 10, 8
_EPOCH_SIZE_RANGE = (8000, 80_000)  # pixels, drawn with replacement
_FOREST_SAMPLE_COUNT = 2500
_SCRIBBLE_PIXEL_COUNT = 10_000  # with more labelled pixels than this, regularization weakens
_INPUT_NOISE, _NOISE_PER_OCTAVE = 0.7, 0.2  # standard deviations, at full regularization
_PRIOR_ITERATION_COUNT = 3  # without a limit, the prior of a class can converge to zero


class PixelNetwork(NamedTuple):
    """The weights of a network with rectified linear hidden units and a softmax output."""

    hidden_weights: np.ndarray  # (hidden units, features)
    hidden_biases: np.ndarray  # (hidden units, 1)
    output_weights: np.ndarray  # (classes, hidden units)
    output_biases: np.ndarray  # (classes, 1)

    @classmethod
    def fit(
        cls,
        features: np.ndarray,
        y: np.ndarray,
        sigmas: np.ndarray,
        labelled_count: int,
        rng: np.random.Generator,
    ) -> Self:
        """Train on a sample of the ``labelled_count`` pixels. This overwrites ``features``.

        A forest ranks the features, and each is scaled by its importance. Noise of equal size is
        then added to all, so that the network cannot rely on chance patterns in the weak ones.
        """
        strength = min(_SCRIBBLE_PIXEL_COUNT / labelled_count, 1) ** (1 / 3)
        means = features.mean(axis=0, dtype=np.float64)
        features -= means
        deviations = np.sqrt(np.einsum("ij,ij->j", features, features) / len(features))
        deviations[deviations < 1e-4] = np.inf  # constant, up to rounding error
        features /= deviations
        # A coarse feature is almost constant along a stroke, and so identifies it. Noise that grows
        # with the scale keeps the forest from taking that for importance.
        noise_stds = strength * _NOISE_PER_OCTAVE * np.log2(sigmas / sigmas.min())
        gains = _compute_importances(features, y, noise_stds, rng) ** ((1 + strength) / 2) + 1e-9
        gains /= np.sqrt(np.mean(gains**2))
        features *= gains
        weights, output_weights, biases, output_biases = _train(features, y, strength, rng)
        if output_biases.size == 1:  # for two classes, scikit-learn has one logistic output
            output_weights, output_biases = output_weights * [0, 1], output_biases * [0, 1]
        weights = weights.T * gains / deviations  # the network then takes unscaled features
        arrays = weights, (biases - weights @ means)[:, None], output_weights.T
        return cls(*(np.array(x, np.float32, order="C") for x in (*arrays, output_biases[:, None])))

    def compute_logits(self, features: np.ndarray) -> np.ndarray:
        """Map features of shape ``(features, pixels)`` to logits of shape ``(classes, pixels)``."""
        hidden = self.hidden_weights @ features
        hidden += self.hidden_biases
        return self.output_weights @ hidden.clip(0, np.inf, out=hidden) + self.output_biases

    def correct_priors(
        self,
        sample_counts: np.ndarray,
        labelled_counts: np.ndarray,
        unlabelled_features: np.ndarray,
        unlabelled_count: int,
    ) -> Self:
        """Return the network for the images' class frequencies, in place of the training sample's.

        The class counts among the unlabelled pixels are estimated by expectation-maximization, from
        a sample of their features (Saerens et al., Neural Computation 14, 2002).
        """
        logits, log_ratios = self.compute_logits(unlabelled_features.T), 0
        for _ in range(_PRIOR_ITERATION_COUNT):
            counts = labelled_counts.astype(float)
            if len(unlabelled_features):
                counts += unlabelled_count * softmax(logits + log_ratios, axis=0).mean(axis=1)
            log_ratios = np.log(counts / sample_counts)[:, None]
        return self._replace(output_biases=(self.output_biases + log_ratios).astype(np.float32))


def _compute_importances(
    features: np.ndarray, y: np.ndarray, noise_stds: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    rows = rng.integers(len(y), size=_FOREST_SAMPLE_COUNT)
    forest = ExtraTreesClassifier(
        20, max_depth=10, max_features=0.3, random_state=rng.integers(2**31)
    )
    return forest.fit(rng.normal(features[rows], noise_stds), y[rows]).feature_importances_


def _train(
    features: np.ndarray, y: np.ndarray, strength: float, rng: np.random.Generator
) -> list[np.ndarray]:
    """Return the weights, then the biases, averaged over all but the first epochs of Adam."""
    network = MLPClassifier(
        (_HIDDEN_UNIT_COUNT,),
        alpha=strength**3,
        batch_size=_BATCH_SIZE,
        learning_rate_init=3e-3,
        shuffle=False,
        random_state=rng.integers(2**31),
    )
    classes, history = np.unique(y), []
    for epoch in range(_EPOCH_COUNT):
        rows = rng.integers(len(y), size=np.clip(len(y), *_EPOCH_SIZE_RANGE))
        inputs = rng.random((len(rows), features.shape[1]), np.float32)
        inputs -= 0.5  # uniform noise, which is faster to draw than Gaussian
        inputs *= strength * _INPUT_NOISE * 12**0.5
        inputs += features[rows]
        network.partial_fit(inputs, y[rows], classes=classes)
        if len(network.loss_curve_) <= epoch:  # scikit-learn turns Ctrl-C into a warning
            raise KeyboardInterrupt
        history.append([array.copy() for array in network.coefs_ + network.intercepts_])
    return [np.mean(arrays, axis=0) for arrays in zip(*history[-_AVERAGED_EPOCH_COUNT:])]
