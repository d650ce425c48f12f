# %% [markdown]
# # Five ways to train a network
#
# A network learns by moving its weights downhill on its error. How far should each step go?
# Magoulas et al. try five rules, to see how hard each descriptor makes the training. This chapter
# finds the slope, writes each rule in a few lines, and watches all five cross one error surface.

# %% tags=["hide-input"]
import itertools

import numpy as np
import scipy

import texture_lib as tl
from texture_lib.companion import diagrams, plots
from texture_lib.companion.display import say, show, show_answer

# %% tags=["parameters"]
# Change these, and the chapter follows.
RATE = 0.5  # the first learning rate
EPOCHS = 40  # on the error surface
HIDDEN = 5  # units in the network that we check the library on

# %% tags=["hide-input"]
show(
    diagrams.draw_network(),
    """A small network. Each line is a weight, and the weights from a constant 1 are the biases. A
    patch goes to the class with the largest output.""",
    alt="Four inputs joined to three hidden units, which are joined to two outputs.",
)

# %% [markdown]
# ## The network
#
# A *pattern* is the feature vector of one patch, and $x$ has a row for each. Every unit passes a
# weighted sum through the logistic function $\sigma(z) = 1/(1+e^{-z})$. With a column of ones added
# to $x$ and to $h$, the hidden units and the outputs are
#
# $$
# h = \sigma(x\,W_1), \qquad o = \sigma(h\,W_2)
# $$
#
# The targets $t$ are 1 for the true class and 0 for the others. The error of the weights $w$, which
# are $W_1$ and $W_2$ in one vector, is
#
# $$
# E(w) = \tfrac12 \sum_\text{patterns} \sum_\text{outputs} (o - t)^2
# $$
#
# ## Back-propagation
#
# The slope of $\sigma$ is $\sigma(1-\sigma)$. So the chain rule gives the slope $\delta$ of the
# error at each unit's sum: first at the outputs, and from those at the hidden units. The sign
# $\odot$ multiplies element by element.
#
# $$
# \begin{aligned}
# \delta_o &= (o - t) \odot o \odot (1 - o) \cr
# \delta_h &= (\delta_o W_2^\top) \odot h \odot (1 - h)
# \end{aligned}
# $$
#
# No weight feeds the constant 1, so we drop its column of $\delta_h$. A weight's slope is its input
# times the $\delta$ of the unit that it feeds, summed over the patterns. Together these slopes are
# the gradient $g$:
#
# $$
# \frac{\partial E}{\partial W_1} = x^\top \delta_h, \qquad
# \frac{\partial E}{\partial W_2} = h^\top \delta_o
# $$


# %%
def evaluate_network(w, features, t, hidden_count):
    """Return the error E and its gradient g at the weights w, by back-propagation."""
    sigma, ones = scipy.special.expit, np.ones(len(features))  # expit is σ
    x = np.column_stack([features, ones])
    W1, W2 = np.split(w, [x.shape[1] * hidden_count])
    W1, W2 = W1.reshape(-1, hidden_count), W2.reshape(hidden_count + 1, -1)
    h = np.column_stack([sigma(x @ W1), ones])
    o = sigma(h @ W2)
    delta_o = (o - t) * o * (1 - o)
    delta_h = (delta_o @ W2.T * h * (1 - h))[:, :-1]
    return np.sum((o - t) ** 2) / 2, np.append(x.T @ delta_h, h.T @ delta_o)


# %% [markdown]
# Take one unit in each layer, the input 3 and the target 1. The hidden unit has weight 0 and bias
# 0, so $h = \tfrac12$. The output has weight 2 and bias −1, so $o = \tfrac12$ and $E = \tfrac18$.
# Then $\delta_o = -\tfrac12 \cdot \tfrac14 = -\tfrac18$ and
# $\delta_h = -\tfrac18 \cdot 2 \cdot \tfrac14 = -\tfrac1{16}$. The four slopes are $3\,\delta_h$,
# $\delta_h$, $\tfrac12\delta_o$ and $\delta_o$.

# %%
E, g = evaluate_network(np.array([0, 0, 2, -1]), features=[[3]], t=1, hidden_count=1)
print(f"E = {E}, g = {16 * g} / 16")

# %% [markdown]
# ## Plain steps, and momentum
#
# Each rule takes a function `f` that returns $E$ and $g$, and yields the weights after each
# *epoch*: one move $\Delta w$, computed from all the patterns. **BP**, plain back-propagation,
# steps downhill at a fixed *rate* $\eta$. **MBP** adds a *momentum* $m = 0.9$, which makes the move
# a running mean of those steps. BP is the case $m = 0$ of
#
# $$
# \Delta w = m\,\Delta w_\text{prev} - (1 - m)\,\eta\, g
# $$


# %%
def train_bp(f, w, learning_rate, momentum=0.0):
    """Yield w after each epoch of batch gradient descent; f(w) returns (E, g)."""
    delta_w = 0
    while True:
        error, g = f(w)
        delta_w = momentum * delta_w - (1 - momentum) * learning_rate * g
        w = w + delta_w
        yield w


def train_mbp(f, w, learning_rate):
    """Yield w after each epoch of gradient descent with momentum."""
    return train_bp(f, w, learning_rate, momentum=0.9)


# %% [markdown]
# ## An adaptive rate
#
# **ABP** is MBP with a changing rate. The rate grows by 5 % when the error falls. A step that
# raises the error by more than a *tolerance* of 4 % is thrown away; the rate then shrinks by 30 %,
# and the next step has no momentum.


# %%
def train_abp(f, w, learning_rate):
    """Yield w after each epoch of gradient descent with momentum and an adaptive rate."""
    delta_w, momentum = 0, 0.9
    while True:
        error, g = f(w)
        delta_w = momentum * delta_w - (1 - momentum) * learning_rate * g
        new_error = f(w + delta_w)[0]
        if new_error > 1.04 * error:
            learning_rate, momentum = 0.7 * learning_rate, 0
        else:
            w, momentum = w + delta_w, 0.9
            learning_rate *= 1.05 if new_error < error else 1
        yield w


# %% [markdown]
# ## Rprop
#
# *Resilient propagation* uses only the sign of each slope, and keeps a step size $s$ for each
# weight. The size grows while the sign holds. A flip means that the weight has jumped over a
# minimum, so the size halves and the last move is undone:
#
# $$
# s = \begin{cases}
# 1.2\, s_\text{prev} & \text{if } g\, g_\text{prev} > 0 \cr
# 0.5\, s_\text{prev} & \text{if } g\, g_\text{prev} < 0 \cr
# s_\text{prev} & \text{otherwise}
# \end{cases}
# $$
#
# $$
# \Delta w = \begin{cases}
# -\Delta w_\text{prev} & \text{if } g\, g_\text{prev} < 0 \cr
# -s \operatorname{sign} g & \text{otherwise}
# \end{cases}
# $$
#
# After a flip we remember $g$ as 0, so that one flip does not count twice. The sizes start at 0.1,
# and stay between $10^{-6}$ and 50.


# %%
def train_rprop(f, w, learning_rate=None):
    """Yield w after each epoch of Rprop with backtracking. `learning_rate` is unused."""
    s, delta_w, g_prev = np.full(len(w), 0.1), np.zeros(len(w)), 0
    while True:
        error, g = f(w)
        is_same_sign, is_sign_change = g * g_prev > 0, g * g_prev < 0
        factor = np.select([is_same_sign, is_sign_change], [1.2, 0.5], 1)
        s = np.clip(s * factor, 1e-6, 50)
        delta_w = np.where(is_sign_change, -delta_w, -s * np.sign(g))
        w, g_prev = w + delta_w, np.where(is_sign_change, 0, g)
        yield w


# %% [markdown]
# ## A rate from the curvature
#
# **BPVS**, back-propagation with variable step size, takes a small rate where the surface bends
# sharply, that is, where the last move changed the gradient much:
#
# $$
# \eta = \frac{\lVert\Delta w_\text{prev}\rVert}{2\,\lVert g - g_\text{prev}\rVert}
# $$
#
# A rate below 0.001 is first doubled until it passes that. The rule then halves the rate until the
# error falls by at least $\eta\lVert g\rVert^2/2$. These trials need no gradient, so BPVS
# evaluates the error more often than the gradient.


# %%
def train_bpvs(f, w, learning_rate):
    """Yield w after each epoch of gradient descent with a variable step size."""
    error, g = f(w)
    while True:
        while learning_rate < 1e-3:
            learning_rate *= 2
        # Backtracking line search with the Armijo condition.
        while error - f(w - learning_rate * g)[0] < learning_rate * (g @ g) / 2:
            learning_rate /= 2
        delta_w, g_prev = -learning_rate * g, g
        w = w + delta_w
        error, g = f(w)
        if gradient_change := np.linalg.norm(g - g_prev):  # zero at the minimum
            learning_rate = np.linalg.norm(delta_w) / (2 * gradient_change)
        yield w


OPTIMIZERS = {
    "bp": train_bp,
    "mbp": train_mbp,
    "abp": train_abp,
    "rprop": train_rprop,
    "bpvs": train_bpvs,
}

# %% [markdown]
# ## Two steps by hand
#
# Take $E = w^2/2$, so that $g = w$, and start at $w = 1$ with $\eta = 0.2$.
#
# | Rule | First move | Second move | Why |
# |---|---|---|---|
# | BP | −0.2 | −0.2 × 0.8 | $g$ is now 0.8 |
# | MBP | −0.02 | −0.018 − 0.02 × 0.98 | 0.9 of the first move stays |
# | ABP | −0.02 | −0.018 − 0.021 × 0.98 | The rate grew by 5 % |
# | Rprop | −0.1 | −0.1 × 1.2 | The sign held; it uses no rate |
# | BPVS | −0.2 | −0.5 × 0.8 | $\eta = 0.2/(2 \cdot 0.2)$ |


# %%
def compute_trajectory(optimizer, f, w, learning_rate, epochs):
    """Return the initial weights and those after each epoch: (epochs + 1, len(w))."""
    return np.array([w, *itertools.islice(optimizer(f, w, learning_rate), epochs)])


def evaluate_quadratic(w):
    """Return E = |w|² / 2 and its gradient."""
    return w @ w / 2, w


for name, optimizer in OPTIMIZERS.items():
    trajectory = compute_trajectory(
        optimizer, evaluate_quadratic, np.ones(1), learning_rate=0.2, epochs=2
    )
    weight_updates = np.diff(trajectory.ravel())
    print(f"{name:6}", weight_updates.round(6))

# %% [markdown]
# ## On an error surface
#
# A single logistic unit has two weights, so its error can be drawn. Its input here is not centred,
# which makes the valley long and narrow. Raw texture features do the same to a real network. A
# fixed rate must be small enough for the valley's steep sides, and is then slow along its floor.

# %%
inputs = np.column_stack([np.linspace(0, 4, 9), np.ones(9)])
targets = scipy.special.expit(inputs @ [1.5, -3])


def evaluate_unit(w):
    """Return E and g for one logistic unit with w = (weight, bias)."""
    o = scipy.special.expit(inputs @ w)
    return np.sum((o - targets) ** 2) / 2, inputs.T @ ((o - targets) * o * (1 - o))


initial_weights = np.array([-0.5, 1.0])
trajectories = {
    name: compute_trajectory(
        OPTIMIZERS[name], evaluate_unit, initial_weights, RATE, EPOCHS
    )
    for name in OPTIMIZERS
}

# %% tags=["hide-input"]
weight_grid, bias_grid = np.linspace(-1, 2.6, 60), np.linspace(-4, 1.6, 60)
error_surface = [
    [evaluate_unit(np.array([weight, bias]))[0] for weight in weight_grid]
    for bias in bias_grid
]
figure, (surface_axes, error_axes) = plots.panels(1, 2, height=3.8)
surface_axes.contour(
    weight_grid,
    bias_grid,
    np.log(error_surface),
    14,
    colors="#cccccc",
    linewidths=0.7,
    linestyles="-",
)
for name, trajectory in trajectories.items():
    surface_axes.plot(
        *trajectory.T, lw=1, markevery=[-1], label=name, **plots.style(name)
    )
    error_axes.semilogy(
        [evaluate_unit(w)[0] for w in trajectory], markevery=10, **plots.style(name)
    )
surface_axes.plot(1.5, -3, "k+", ms=10)
surface_axes.set(xlabel="weight", ylabel="bias")
error_axes.set(xlabel="epoch", ylabel="error")
plots.legend(figure)
show(
    figure,
    f"""{EPOCHS} epochs of each rule from one start. All but Rprop begin at rate {RATE}. The cross
    is the minimum.""",
    alt="Five paths into a narrow valley, and their errors.",
)
final_errors = {
    name: evaluate_unit(trajectory[-1])[0] for name, trajectory in trajectories.items()
}
best, *_, worst = sorted(final_errors, key=final_errors.get)
min_error, max_error = final_errors[best], final_errors[worst]
say(f"""
    Here the error ends lowest under {best.upper()}, at {min_error:.2g}, and highest under
    {worst.upper()}, at {max_error:.2g}. The [experiments](magoulas_brodatz.py) compare the rules
    on whole networks.
""")

# %% [markdown]
# ## The library agrees
#
# [`FeedforwardClassifier`](../../book/api.md#texture_lib.FeedforwardClassifier) runs the same rules
# in compiled code. We compare its weights after ten epochs, and check the gradient by nudging
# each weight.

# %% tags=["hide-input"]
rng = np.random.default_rng(0)
features, labels = rng.normal(size=(30, 4)), np.arange(30) % 3


def evaluate_objective(w):
    return evaluate_network(w, features, np.eye(3)[labels], HIDDEN)


def fit_network(trainer, epochs):
    network = tl.FeedforwardClassifier(HIDDEN, trainer, random_state=0, standardize=False)
    network.set_params(learning_rate=RATE, tolerance=0.04)
    network.set_params(max_epochs=epochs, error_goal=0)  # disables early stopping
    return network.fit(features, labels)


w = fit_network("bp", epochs=0).weights_
for name, optimizer in OPTIMIZERS.items():
    trajectory = compute_trajectory(optimizer, evaluate_objective, w, RATE, epochs=10)
    library_weights = fit_network(name, epochs=10).weights_
    np.testing.assert_allclose(library_weights, trajectory[-1], atol=1e-7)

# Check the analytic gradient against central finite differences.
E, g = evaluate_objective(w)
numerical_gradient = [
    (evaluate_objective(w + d)[0] - evaluate_objective(w - d)[0]) / 2e-6
    for d in 1e-6 * np.eye(len(w))
]
np.testing.assert_allclose(g, numerical_gradient, atol=1e-7)
print(f"All {len(w)} weights and slopes agree. E starts at {E:.3f}.")

# %% [markdown]
# ## What the paper leaves open
#
# **The rules.** The paper only cites them. Ours follow MATLAB's toolbox for MBP and ABP, and the
# Encog library for Rprop. We wrote BPVS from memory and from its paper's abstract, so it is the
# least certain. ABP's 4 % is customary, but with many classes it
# [lets the error climb](../audits/audit_training.py#the-dead-plateau) until the outputs stick at
# zero. So our experiments allow 1 %, and the library's default `tolerance` is 0.
#
# **The settings.** The paper stops training once under 3 % of the training patterns are
# misclassified. The rest is our choice. In the experiments, weights start uniform in ±0.1, the same
# for every trainer. The rate starts at 0.01, and a run ends after 20,000 epochs at the latest. The
# paper does not say whether its inputs were scaled; we standardise them, and
# [try the alternatives](../audits/audit_training.py).
#
# ## Exercise
#
# Multiply the error by 1,000. Which rule's path does not change?


# %% tags=["hide-cell"]
# Solution
def evaluate_scaled_unit(w):
    return tuple(1000 * value for value in evaluate_unit(w))


scale_invariant_trainers = []
for name, optimizer in OPTIMIZERS.items():
    original_trajectory, scaled_trajectory = (
        compute_trajectory(optimizer, f, initial_weights, RATE, 40)
        for f in (evaluate_unit, evaluate_scaled_unit)
    )
    if np.allclose(original_trajectory, scaled_trajectory):
        scale_invariant_trainers.append(name)
assert scale_invariant_trainers == ["rprop"]
show_answer("Only Rprop keeps its path, because it uses nothing but the gradient's sign.")
