r"""Full-batch training of a multilayer perceptron with one hidden layer.

The loss is the squared error, for inputs ``x``, one-hot targets ``t`` and logistic activations:

.. math:: E = \tfrac12 \sum \lVert o - t \rVert^2, \qquad o = \sigma\bigl(W_2\,\sigma(W_1 x)\bigr)

Backpropagation computes its gradient, and one of five optimizers updates the weights:

- ``bp``: gradient descent with a constant learning rate.
- ``mbp``: gradient descent with momentum.
- ``abp``: momentum with an adaptive learning rate ("bold driver").
- ``rprop``: resilient backpropagation with weight backtracking (Rprop+).
- ``bpvs``: gradient descent with a learning rate from a local estimate of the gradient's
  Lipschitz constant, and a backtracking (Armijo) line search.

**Implementation.** The whole training loop is compiled, so an epoch costs five matrix products and
no Python. The optimizers share one forward and one backward pass, and the exponential in the
logistic function is a polynomial approximation that vectorises.

The weights are one flat vector: the hidden layer's matrix, then the output layer's, each with its
biases as the last row.
"""

from typing import NamedTuple

import numpy as np
from numpy import ndarray

from .compiler import inlined, kernel

OPTIMIZERS = ("bp", "mbp", "abp", "rprop", "bpvs")
_BP, _MBP, _ABP, _RPROP, _BPVS = range(5)
_MOMENTUM = 0.9
_ABP_INCREASE, _ABP_DECREASE = 1.05, 0.7  # factors on the learning rate
_RPROP_INCREASE, _RPROP_DECREASE = 1.2, 0.5  # factors on a weight's step size
_RPROP_INITIAL_STEP, _RPROP_MIN_STEP, _RPROP_MAX_STEP = 0.1, 1e-6, 50.0
_BPVS_MIN_LEARNING_RATE = 1e-3  # at the start of a line search
_MAX_LINE_SEARCH_STEPS = 60


class Workspace(NamedTuple):
    """The samples, and the buffers to which a forward pass writes their activations."""

    inputs: ndarray  # (samples, features + 1), with a last column of ones for the biases
    class_indices: ndarray  # (samples,)
    hidden: ndarray  # (samples, hidden units)
    outputs: ndarray  # (samples, classes)


class OptimizerConfig(NamedTuple):
    """The optimizer's hyperparameters and the stopping criterion."""

    optimizer: int  # an index into OPTIMIZERS
    learning_rate: float
    tolerance: float  # the relative increase in the loss that ABP accepts
    error_goal: float  # exclusive upper bound on the misclassification rate
    class_error_limits: ndarray  # exclusive upper bound on each class's misclassified count


@inlined
def _compute_logistic(z: float) -> float:
    """Return ``1 / (1 + exp(-z))`` to 1e-12, in a form that vectorises, unlike ``exp``.

    ``exp(-z)`` is ``exp(-z / 256) ** 256`` (scaling and squaring), with a Taylor polynomial
    evaluated by Horner's scheme.
    """
    t = -min(max(z, -40.0), 40.0) / 256  # unclipped, products would be denormal, which is slow
    exponential = 1.0
    for k in range(9, 0, -1):
        exponential = 1 + exponential * (t * (1 / k))
    for _ in range(8):
        exponential *= exponential
    return 1 / (1 + exponential)


@kernel
def _split_layers(weights: ndarray, workspace: Workspace) -> tuple[ndarray, ndarray]:
    """Return the hidden and the output layer's matrices, as views of the flat ``weights``."""
    input_count, hidden_count = workspace.inputs.shape[1], workspace.hidden.shape[1]
    hidden_weights = weights[: input_count * hidden_count].reshape(input_count, hidden_count)
    return hidden_weights, weights[input_count * hidden_count :].reshape(
        hidden_count + 1, workspace.outputs.shape[1]
    )


@kernel
def run_forward_pass(weights: ndarray, workspace: Workspace) -> float:
    """Write the activations to ``workspace``, and return the loss ``E``."""
    hidden_weights, output_weights = _split_layers(weights, workspace)
    flat_hidden, outputs = workspace.hidden.reshape(-1), workspace.outputs
    np.dot(workspace.inputs, hidden_weights, workspace.hidden)
    for i in range(len(flat_hidden)):
        flat_hidden[i] = _compute_logistic(flat_hidden[i])
    np.dot(workspace.hidden, output_weights[:-1], outputs)
    for n in range(len(outputs)):
        for k in range(outputs.shape[1]):
            outputs[n, k] += output_weights[-1, k]
    flat_outputs, squared_error = outputs.reshape(-1), 0.0
    for i in range(len(flat_outputs)):
        flat_outputs[i] = _compute_logistic(flat_outputs[i])
    for n in range(len(outputs)):
        for k in range(outputs.shape[1]):
            squared_error += (outputs[n, k] - (k == workspace.class_indices[n])) ** 2
    return squared_error / 2


@kernel
def run_backward_pass(weights: ndarray, workspace: Workspace, gradient: ndarray) -> None:
    """Write the gradient of the loss to ``gradient``, by backpropagation.

    ``workspace`` must hold the activations of a forward pass with the same ``weights``.
    """
    hidden, outputs = workspace.hidden, workspace.outputs
    hidden_gradient, output_gradient = _split_layers(gradient, workspace)
    output_deltas = np.empty_like(outputs)
    for k in range(outputs.shape[1]):
        bias_gradient = 0.0
        for n in range(len(outputs)):
            output = outputs[n, k]
            output_deltas[n, k] = (
                (output - (k == workspace.class_indices[n])) * output * (1 - output)
            )
            bias_gradient += output_deltas[n, k]
        output_gradient[-1, k] = bias_gradient
    np.dot(hidden.T, output_deltas, output_gradient[:-1])
    hidden_deltas = np.empty_like(hidden)
    np.dot(output_deltas, _split_layers(weights, workspace)[1][:-1].T, hidden_deltas)
    flat_deltas, flat_hidden = hidden_deltas.reshape(-1), hidden.reshape(-1)
    for i in range(len(flat_deltas)):
        flat_deltas[i] *= flat_hidden[i] * (1 - flat_hidden[i])
    np.dot(workspace.inputs.T, hidden_deltas, hidden_gradient)


@kernel
def _is_error_goal_met(workspace: Workspace, config: OptimizerConfig) -> bool:
    """Return whether the latest forward pass meets the overall and every per-class bound."""
    error_counts = np.zeros(workspace.outputs.shape[1], np.int64)
    for n in range(len(workspace.outputs)):
        argmax = 0
        for k in range(workspace.outputs.shape[1]):
            argmax = k if workspace.outputs[n, k] > workspace.outputs[n, argmax] else argmax
        error_counts[workspace.class_indices[n]] += argmax != workspace.class_indices[n]
    error_count, is_within_limits = 0, True
    for k in range(len(error_counts)):
        error_count += error_counts[k]
        is_within_limits = is_within_limits and error_counts[k] < config.class_error_limits[k]
    return is_within_limits and error_count / len(workspace.outputs) < config.error_goal


@kernel
def _apply_update(weights: ndarray, weight_update: ndarray, out: ndarray) -> None:
    for i in range(len(weights)):
        out[i] = weights[i] + weight_update[i]


@kernel
def _compute_momentum_update(
    gradient: ndarray, learning_rate: float, momentum: float, weight_update: ndarray
) -> None:
    """Advance ``weight_update`` in place, as an exponential moving average of gradient steps.

    With ``momentum=0`` this is a step of gradient descent.
    """
    for i in range(len(weight_update)):
        weight_update[i] = (
            momentum * weight_update[i] - (1 - momentum) * learning_rate * gradient[i]
        )


@kernel
def _compute_rprop_update(
    gradient: ndarray, previous_gradient: ndarray, step_sizes: ndarray, weight_update: ndarray
) -> None:
    """Advance ``step_sizes`` and ``weight_update`` in place, by one Rprop+ iteration.

    Where the gradient changed sign, the previous update is reverted (weight backtracking), and
    ``gradient`` is set to 0, so that the next iteration does not count the change again.
    """
    for i in range(len(weight_update)):
        product = gradient[i] * previous_gradient[i]
        factor = _RPROP_INCREASE if product > 0 else _RPROP_DECREASE if product < 0 else 1.0
        step_sizes[i] = min(max(step_sizes[i] * factor, _RPROP_MIN_STEP), _RPROP_MAX_STEP)
        descent_step = step_sizes[i] * ((gradient[i] < 0) - np.float64(gradient[i] > 0))
        weight_update[i] = -weight_update[i] if product < 0 else descent_step
        gradient[i] = 0.0 if product < 0 else gradient[i]


@kernel
def _estimate_learning_rate(
    gradient: ndarray, previous_gradient: ndarray, weight_update: ndarray, learning_rate: float
) -> float:
    """Return BPVS's learning rate ``1 / (2 L)``, doubled until it reaches the minimum.

    ``L = |gradient - previous_gradient| / |weight_update|`` is a local estimate of the gradient's
    Lipschitz constant. If either norm is 0, ``learning_rate`` replaces ``1 / (2 L)``.
    """
    squared_update_norm = squared_difference_norm = 0.0
    for i in range(len(weight_update)):
        squared_update_norm += weight_update[i] ** 2
        squared_difference_norm += (gradient[i] - previous_gradient[i]) ** 2
    if squared_update_norm > 0 and squared_difference_norm > 0:
        learning_rate = np.sqrt(squared_update_norm) / (2 * np.sqrt(squared_difference_norm))
    while learning_rate < _BPVS_MIN_LEARNING_RATE:
        learning_rate *= 2
    return learning_rate


@kernel
def train_network(
    weights: ndarray,
    workspace: Workspace,
    config: OptimizerConfig,
    loss_curve: ndarray,
    stop_flag: ndarray,
) -> tuple[ndarray, int, int, bool]:
    """Train until the error goal is met, for at most ``len(loss_curve) - 1`` epochs.

    Return the final weights, the epoch count, the number of loss evaluations, and whether the goal
    was met. ``loss_curve`` receives the initial loss and the loss after each epoch, and ``weights``
    is overwritten. Another thread can cancel the training by setting ``stop_flag[0]``.
    """
    weight_count, optimizer, learning_rate = len(weights), config.optimizer, config.learning_rate
    gradient, previous_gradient = np.zeros(weight_count), np.zeros(weight_count)
    weight_update, trial_weights = np.zeros(weight_count), np.zeros(weight_count)
    step_sizes = np.full(weight_count, _RPROP_INITIAL_STEP)
    epoch_count = evaluation_count = 0
    loss = loss_curve[0] = run_forward_pass(weights, workspace)
    has_converged, is_rejected = _is_error_goal_met(workspace, config), False
    while not has_converged and epoch_count < len(loss_curve) - 1 and not stop_flag[0]:
        if not is_rejected:
            gradient, previous_gradient = previous_gradient, gradient
            run_backward_pass(weights, workspace, gradient)
        if optimizer == _BPVS:
            learning_rate = _estimate_learning_rate(
                gradient, previous_gradient, weight_update, learning_rate
            )
        # BPVS's backtracking line search. The other optimizers exit after one iteration.
        for _ in range(_MAX_LINE_SEARCH_STEPS):
            if optimizer == _RPROP:
                _compute_rprop_update(gradient, previous_gradient, step_sizes, weight_update)
            else:
                has_momentum = optimizer in (_MBP, _ABP) and not is_rejected
                _compute_momentum_update(
                    gradient, learning_rate, _MOMENTUM * has_momentum, weight_update
                )
            _apply_update(weights, weight_update, trial_weights)
            trial_loss = run_forward_pass(trial_weights, workspace)
            evaluation_count += 1
            if (
                optimizer != _BPVS
                # The Armijo (sufficient decrease) condition, with c = 1/2.
                or loss - trial_loss >= learning_rate * np.dot(gradient, gradient) / 2
            ):
                break
            learning_rate /= 2
        else:
            break  # the line search failed, and would fail in every later epoch
        if optimizer == _ABP:
            is_rejected = trial_loss > (1 + config.tolerance) * loss
            learning_rate *= (
                _ABP_DECREASE if is_rejected else _ABP_INCREASE if trial_loss < loss else 1.0
            )
        if not is_rejected:
            weights, trial_weights, loss = trial_weights, weights, trial_loss
            has_converged = _is_error_goal_met(workspace, config)
        epoch_count += 1
        loss_curve[epoch_count] = loss
    return weights, epoch_count, evaluation_count, has_converged
