"""The feedforward neural network of Magoulas et al., with its five full-batch optimizers."""

import warnings
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, check_random_state, validate_data

from .._kernels.network import (
    OPTIMIZERS,
    OptimizerConfig,
    Workspace,
    run_backward_pass,
    run_forward_pass,
    train_network,
)
from ..checks import (
    BuiltinIntMixin,
    check_choice,
    check_integer,
    check_memory,
    check_positive,
    check_unmasked,
)


@dataclass(eq=False, repr=False)
class FeedforwardClassifier(BuiltinIntMixin, ClassifierMixin, BaseEstimator):
    r"""Multilayer perceptron with one hidden layer and logistic units, trained in full batch.

    It has one output unit for each class. With the logistic function :math:`\sigma` and one-hot
    targets :math:`t`, training minimises the squared-error loss

    .. math::

        E = \tfrac12 \sum_\text{samples} \lVert o - t \rVert^2

        o = \sigma\bigl(W_2\,\sigma(W_1 x + b_1) + b_2\bigr)

    It is computed by :mod:`texture_lib._kernels.network`.

    Parameters
    ----------
    hidden : int
        The number of hidden units.
    trainer : {"rprop", "bp", "mbp", "abp", "bpvs"}
        The optimizer: resilient backpropagation (``rprop``), or gradient descent with a constant
        learning rate (``bp``), with momentum (``mbp``), with momentum and an adaptive learning
        rate (``abp``), or with a variable step size and an Armijo line search (``bpvs``).
    random_state : int or numpy.random.Generator, optional
        Seeds the initial weights, which are uniform in [-0.1, 0.1) and independent of ``trainer``.
    learning_rate : float
        The constant learning rate of ``bp`` and ``mbp``; the initial one of ``abp`` and ``bpvs``.
    max_epochs : int
        The maximum number of epochs. Missing ``error_goal`` issues a ``ConvergenceWarning``.
    error_goal : float
        Training stops when the misclassification rate on the training set is below this value.
        Each class under half the size of the largest must also meet it, and each other class
        must have a rate below ``max(error_goal, 0.5)``. With 0, all ``max_epochs`` are run,
        without a warning.
    tolerance : float
        ``abp`` rejects a step that increases the loss by more than this fraction. With many
        classes, the customary 0.04 lets the loss grow until most outputs saturate at zero.
    standardize : bool
        Give each input zero mean and unit variance first. Raw texture features span many
        orders of magnitude, and often fail to train.

    Attributes
    ----------
    weights_ : array
        The hidden layer's matrix, then the output layer's, each with its biases as the last row.
        Their shapes are ``(features + 1, hidden)`` and ``(hidden + 1, classes)``, and both are
        flattened, row by row, into one vector.
    converged_ : bool
        Whether ``error_goal`` was met. ``bpvs`` also stops when its line search fails.
    n_gradient_evaluations_, n_error_evaluations_ : int
        One of each per epoch, except that ``bpvs`` evaluates the loss at each line search step.
    loss_curve_ : array
        The initial loss, then the loss after each epoch.

    References
    ----------
    Magoulas, Karkanis, Karras and Vrahatis, *Evaluation of texture-based schemes in neural
    classifiers training*. The book's credits give the source of each optimizer.

    Examples
    --------
    >>> import texture_lib as tl
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> tl.FeedforwardClassifier(hidden=8, random_state=0).fit(X, y).predict(X)
    array([0, 1, 1, 0])
    """

    hidden: int = 30
    trainer: str = "rprop"
    random_state: Any = None
    _: KW_ONLY
    learning_rate: float = 0.01
    max_epochs: int = 20_000
    error_goal: float = 0.03
    tolerance: float = 0.0
    standardize: bool = True

    def fit(self, X: Any, y: Any) -> Self:
        """Initialise the weights randomly, and train the network.

        ``X`` has the shape ``(n, features)``, and ``y`` holds a label for each row. Per-class
        results are in the order of ``classes_``, the sorted labels.
        """
        check_integer("hidden", self.hidden, 1)
        check_choice("trainer", self.trainer, OPTIMIZERS)
        check_positive("learning_rate", self.learning_rate)
        check_integer("max_epochs", self.max_epochs, 0, 10**8)
        for name, fraction in {"error_goal": self.error_goal, "tolerance": self.tolerance}.items():
            if not 0 <= fraction <= 1:
                raise ValueError(f"{name} must be a fraction in [0, 1], got {fraction!r}.")
        X, y = validate_data(self, check_unmasked(X), check_unmasked(y), dtype=np.float64)
        check_classification_targets(y)
        self.classes_, class_indices = np.unique(y, return_inverse=True)
        weight_count = (X.shape[1] + 1) * self.hidden + (self.hidden + 1) * len(self.classes_)
        check_memory(6 * weight_count + 2 * len(X) * self.hidden, "The network", "Lower hidden.")
        self._hidden_count = self.hidden
        # StandardScaler would add 50 % to the time of a short fit.
        self._mean = X.mean(axis=0) if self.standardize else 0.0
        self._scale = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1) if self.standardize else 1.0
        is_generator = isinstance(self.random_state, np.random.Generator)
        rng = self.random_state if is_generator else check_random_state(self.random_state)
        loss_curve = np.empty(self.max_epochs + 1)
        self.weights_, epoch_count, self.n_error_evaluations_, self.converged_ = (
            _train_interruptibly(
                rng.uniform(-0.1, 0.1, weight_count),
                self._create_workspace(X, class_indices),
                self._create_optimizer_config(np.bincount(class_indices)),
                loss_curve,
            )
        )
        self.n_gradient_evaluations_ = epoch_count
        self.loss_curve_ = loss_curve[: epoch_count + 1].copy()
        if self.error_goal and not self.converged_:
            warnings.warn(
                f"trainer={self.trainer!r} did not reach error_goal={self.error_goal:g} in "
                f"{epoch_count:,} epochs. Try another trainer, or increase hidden, max_epochs or "
                "error_goal.",
                ConvergenceWarning,
                stacklevel=2,
            )
        return self

    def outputs(self, X: Any) -> np.ndarray:
        """Return the activations of the output units, with shape ``(n, classes)``."""
        check_is_fitted(self)
        X = validate_data(self, check_unmasked(X), dtype=np.float64, reset=False)
        workspace = self._create_workspace(X, np.zeros(len(X), np.intp))
        run_forward_pass(np.array(self.weights_), workspace)
        return workspace.outputs

    def predict(self, X: Any) -> np.ndarray:
        """Return the label of the output unit with the highest activation, for each sample."""
        class_indices = self.outputs(X).argmax(axis=1)
        return self.classes_[class_indices]

    def predict_proba(self, X: Any) -> np.ndarray:
        """Return the outputs, normalised to sum to 1. They rank classes, but are uncalibrated."""
        outputs = self.outputs(X)
        return outputs / outputs.sum(axis=1, keepdims=True)

    def error_and_gradient(self, X: Any, y: Any, weights: Any) -> tuple[float, np.ndarray]:
        """Return the loss and its gradient, with ``weights`` replacing the fitted ``weights_``.

        Parameters
        ----------
        X, y
            As for :meth:`fit`, which must come first. The labels must be among ``classes_``.
        weights : array
            One flat vector, laid out as ``weights_``.

        Returns
        -------
        error : float
        gradient : array, of the shape of ``weights``
        """
        check_is_fitted(self)
        X, y = validate_data(self, check_unmasked(X), y, dtype=np.float64, reset=False)
        weights = np.array(weights, dtype=np.float64)
        if weights.shape != self.weights_.shape or not np.isin(y, self.classes_).all():
            raise ValueError(
                f"weights must have shape {self.weights_.shape} and y only labels from classes_, "
                f"got shape {weights.shape} and {np.isin(y, self.classes_, invert=True).sum()} "
                "unknown labels."
            )
        workspace = self._create_workspace(X, self.classes_.searchsorted(y))
        gradient = np.empty_like(weights)
        loss = run_forward_pass(weights, workspace)
        run_backward_pass(weights, workspace, gradient)
        return loss, gradient

    def _create_optimizer_config(self, class_counts: np.ndarray) -> OptimizerConfig:
        error_goal, optimizer = float(self.error_goal), OPTIMIZERS.index(self.trainer)
        class_error_limits = class_counts * np.where(
            2 * class_counts < class_counts.max(), error_goal, max(error_goal, 0.5)
        )
        return OptimizerConfig(
            optimizer,
            float(self.learning_rate),
            float(self.tolerance),
            error_goal,
            class_error_limits,
        )

    def _create_workspace(self, X: np.ndarray, class_indices: np.ndarray) -> Workspace:
        """Return the scaled inputs with a bias column, and uninitialised activation buffers."""
        inputs, class_count = np.ones((len(X), X.shape[1] + 1)), len(self.classes_)
        inputs[:, :-1] = (X - self._mean) / self._scale
        return Workspace(
            inputs,
            class_indices,
            np.empty((len(X), self._hidden_count)),
            np.empty((len(X), class_count)),
        )


def _train_interruptibly(*arguments: Any) -> tuple[np.ndarray, int, int, bool]:
    """Run ``train_network`` in a worker thread, since compiled code cannot handle Ctrl-C."""
    stop_flag, executor = np.zeros(1, bool), ThreadPoolExecutor(1)
    try:
        future = executor.submit(train_network, *arguments, stop_flag)
        # On Windows, a wait without a timeout cannot be interrupted.
        while wait([future], timeout=0.1).not_done:
            pass
        return future.result()
    finally:
        stop_flag[0] = True
        executor.shutdown(wait=False)
