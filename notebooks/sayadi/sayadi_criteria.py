# %% [markdown]
# # Two ways to score features
#
# Features are good when patches of one texture land close together, and different textures land far
# apart. The paper measures that in two ways: by the accuracy of a simple classifier (equations 21
# to 24), and by a ratio of spreads that it calls the *characterization degree* (equation 25).

# %% tags=["hide-input"]
from itertools import cycle

import numpy as np

import texture_lib as tl
from texture_lib.companion import plots
from texture_lib.companion.display import show, show_answer

# %% tags=["parameters"]
# Change these, and the chapter follows.
TEXTURES = ["grass", "gravel", "old_brick"]  # from tl.data.open_textures()
SIZE = 64  # the side of a patch
ORDER = 3  # of the linear filter whose weights are the features

# %%
textures = tl.data.open_textures()
images = [textures[name] for name in TEXTURES]
patches = tl.split_patches(images, SIZE, train=50, test=50, seed=0)
features = patches.describe(tl.LinearAR(ORDER))

# %% tags=["hide-input"]
center_index = ORDER**2 // 2
# The weights of the upper and the left neighbour.
points = features.train[:, [center_index - ORDER, center_index - 1]]
margin = np.ptp(points, axis=0) / 10
grid = np.stack(
    np.meshgrid(*np.linspace(points.min(0) - margin, points.max(0) + margin, 300).T),
    axis=-1,
)
grid_labels = (
    tl.MinimumDistanceClassifier()
    .fit(points, features.train_labels)
    .predict(grid.reshape(-1, 2))
)
figure, axes = plots.panels(height=3.6)
colors = [f"C{k}" for k in range(len(TEXTURES))]
contour_levels = np.arange(len(TEXTURES) + 1) - 0.5
axes.contourf(
    *grid.T, grid_labels.reshape(300, 300).T, contour_levels, colors=colors, alpha=0.15
)
for label, (name, marker) in enumerate(zip(TEXTURES, cycle("os^Dv"))):
    axes.plot(
        *points[features.train_labels == label].T, marker, color=colors[label], label=name
    )
axes.set(xlabel="weight of the pixel above", ylabel="weight of the pixel to the left")
plots.legend(figure)
show(
    figure,
    f"""Two weights of a {ORDER}×{ORDER} linear filter for {len(points)} patches, and the region
    that each class wins. A class with larger variances wins more ground.""",
    alt="A cloud of points for each texture, in a plane that is divided into shaded regions.",
)

# %% [markdown]
# ## The minimum-distance classifier
#
# Let $x_{k,n}$ be the features of reference patch $n$ of class $k$. Each class is summed up by its
# mean,
#
# $$
# m_k = \frac{1}{50} \sum_{n=1}^{50} x_{k,n} \tag{21}
# $$
#
# and by the variance of each feature,
#
# $$
# v_k = \frac{1}{50} \sum_{n=1}^{50} (x_{k,n} - m_k)^2 \tag{22}
# $$
#
# A test vector $y$ goes to the nearest class, with each of its $n_c$ features measured against that
# class's own variance:
#
# $$
# \operatorname{dist}(y, m_k) = \sum_{t=1}^{n_c} \frac{\bigl(y(t) - m_k(t)\bigr)^2}{v_k(t)} \tag{23}
# $$
#
# If $CA_i$ is the share of class $i$'s test patches that come out right, the total accuracy over
# 25 classes is
#
# $$
# TC = \frac{1}{25} \sum_{i=1}^{25} CA_i \tag{24}
# $$
#
# All classes have equally many patches, so this is ordinary accuracy. The library's version is
# [`MinimumDistanceClassifier`](../../book/api.md#texture_lib.MinimumDistanceClassifier).


# %%
def compute_distances(train_features, labels, test_features):
    """Return squared diagonal Mahalanobis distances, shape (test patches, classes)."""
    class_features = [train_features[labels == k] for k in np.unique(labels)]
    m = np.array([x.mean(axis=0) for x in class_features])  # eq. 21
    v = np.array([x.var(axis=0) for x in class_features])  # eq. 22
    return np.sum((test_features[:, None] - m) ** 2 / v, axis=2)  # eq. 23


numpy_distances = compute_distances(features.train, features.train_labels, features.test)
is_correct = numpy_distances.argmin(axis=1) == features.test_labels
class_accuracies = [
    is_correct[features.test_labels == k].mean() for k in range(len(TEXTURES))
]
total_accuracy = 100 * np.mean(class_accuracies)  # eq. 24

classifier = tl.MinimumDistanceClassifier()
np.testing.assert_allclose(features.accuracy(classifier), total_accuracy)
np.testing.assert_allclose(classifier.distances(features.test), numpy_distances)
print(f"TC = {total_accuracy:.1f} %")

# %% [markdown]
# ## The characterization degree
#
# The second score needs no classifier, and uses all 100 patches of each class. $S_\text{intra}$ is
# the covariance of the features within a class, averaged over the classes. $S_\text{inter}$ is the
# covariance of the class means. The degree is their ratio, summed over all directions:
#
# $$
# CD = \operatorname{trace}\bigl(S_\text{intra}^{-1}\, S_\text{inter}\bigr) \tag{25}
# $$
#
# Take one feature, with the values 0 and 2 in one class, and 10 and 12 in the other. Each class has
# variance 1. The means, 1 and 11, have variance 25. So $CD = 25$. The library's version is
# [`characterization_degree`](../../book/api.md#texture_lib.characterization_degree).


# %%
def compute_characterization_degree(x, labels):
    """Return the Fisher criterion of x, which has shape (patches, features)."""
    class_features = [x[labels == k] for k in np.unique(labels)]
    max_rank = len(x) - len(class_features)
    assert x.shape[1] <= max_rank, (
        f"Too many features: x has {x.shape[1]} columns but S_intra has rank <= {max_rank}, "
        "so it is singular. Use fewer features or more patches."
    )
    S_intra = np.mean([np.cov(x_k.T, bias=True) for x_k in class_features], axis=0)
    S_inter = np.cov(np.array([x_k.mean(axis=0) for x_k in class_features]).T, bias=True)
    S_intra, S_inter = np.atleast_2d(S_intra), np.atleast_2d(S_inter)
    return np.trace(np.linalg.solve(S_intra, S_inter))  # eq. 25


example_x, example_labels = np.array([[0], [2], [10], [12]]), np.array([0, 0, 1, 1])
print("by hand:", compute_characterization_degree(example_x, example_labels))

x, labels = features.pooled()  # the reference and the test patches together
degree = tl.characterization_degree(x, labels)
np.testing.assert_allclose(degree, compute_characterization_degree(x, labels))
print(f"{len(TEXTURES)} textures: {degree:.2f}")

# %% [markdown]
# ## What the paper leaves open
#
# **Equation 25 is undefined for Volterra.** At 9×9 that filter has 6,480 weights, and there are
# 2,500 patches, so $S_\text{intra}$ has no inverse. The paper prints a value without saying how it
# was found. One can add a constant to the diagonal, which is called *shrinkage*, but then
# [the constant decides the result](../audits/audit_explanations.py). So for Volterra we give the
# degree of its 80 linear weights, and judge no claim by it.
#
# **Equation 23 favours scattered classes.** As the paper notes, a class with larger variances gets
# smaller distances. A Gaussian model would charge for that with a term $\sum_t \log v_k(t)$;
# `log_variance=True` adds it.
#
# ## Exercises
#
# **1.** One class has mean 0 and variance 1; another has mean 10 and variance 100. Where does the
# value 1 go, with and without the extra term?

# %% tags=["hide-cell"]
# Solution
x_train, y_train = [[-1], [1], [0], [20]], ["tight", "tight", "loose", "loose"]
predictions = []
for log_variance in (False, True):
    model = tl.MinimumDistanceClassifier(log_variance=log_variance).fit(x_train, y_train)
    predictions.extend(model.predict([[1]]))
label_without_term, label_with_term = predictions
show_answer(f"""
    Equation 23 alone gives it to the {label_without_term} class, whose mean is 9 away, and
    the extra term gives it to the {label_with_term} one.
""")

# %% [markdown]
# **2.** Mix the features with a random invertible matrix. Which of the two scores changes?

# %% tags=["hide-cell"]
# Solution
mixing_matrix = np.random.default_rng(0).normal(size=(ORDER**2 - 1,) * 2)
mixed_features = features._replace(
    train=features.train @ mixing_matrix, test=features.test @ mixing_matrix
)
mixed_accuracy = mixed_features.accuracy(classifier)
show_answer(f"""
    Only the accuracy can change, here from {total_accuracy:.1f} % to {mixed_accuracy:.1f} %,
    because the classifier ignores correlations. The degree uses the whole covariance, and
    stays at {tl.characterization_degree(*mixed_features.pooled()):.2f}.
""")
