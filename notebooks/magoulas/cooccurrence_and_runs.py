# %% [markdown]
# # Co-occurrence (GLCM) and run lengths
#
# The second paper, by Magoulas et al., feeds four texture descriptors to small neural networks. Two
# of them simply count. One counts which grey levels sit next to each other; the other counts how
# long a level lasts. This chapter works every measure of the paper's Table 1 by hand, and corrects
# three misprints on the way.

# %% tags=["hide-input"]
import itertools

import numpy as np
import pandas as pd

import texture_lib as tl
from texture_lib.companion import plots
from texture_lib.companion.display import show_answer, show_slider, table

# %% tags=["parameters"]
# Change these, and the chapter follows.
TEXTURE = "old_brick"  # or any other name in tl.data.open_textures()
SIZE = 256  # the side of the patch
LEVELS = 32  # grey levels in the pictured matrix

# %%
patch = tl.data.open_textures()[TEXTURE][:SIZE, :SIZE]

# %% tags=["hide-input"]
settings = {
    f"{angle}°, {distance} px": (angle, distance)
    for angle in (0, 45, 90)
    for distance in (1, 2, 4, 8)
}
max_probability = (
    tl.Cooccurrence(angles=(0,), levels=LEVELS).fit([patch]).matrices(patch).max()
)


def render_glcm_frame(label):
    """Plot the patch and its GLCM at the angle and distance in `settings[label]`."""
    angle, distance = settings[label]
    descriptor = tl.Cooccurrence(("correlation",), (angle,), distance, levels=LEVELS)
    glcm = descriptor.fit([patch]).matrices(patch)[0]
    figure, (patch_axes, glcm_axes) = plots.panels(1, 2, height=3.1)
    plots.picture(patch_axes, patch, TEXTURE)
    heatmap = glcm_axes.imshow(100 * glcm, vmin=0, vmax=100 * max_probability)
    glcm_axes.locator_params(integer=True)
    glcm_axes.set(xlabel="level $j$", ylabel="level $i$")
    glcm_axes.set_title(f"correlation {descriptor.transform([patch])[0, 0]:.2f}")
    figure.colorbar(heatmap, label="% of pairs", extend="max")
    return figure


show_slider(
    render_glcm_frame,
    settings,
    "angle, distance",
    f"""A co-occurrence matrix, with {LEVELS} grey levels. Where near pixels are alike, pairs crowd
    the diagonal. They spread out with distance, and more slowly along a texture's lines than
    across them.""",
    alt=f"A patch of {TEXTURE} beside its co-occurrence matrix.",
)

# %% [markdown]
# ## Co-occurrence
#
# Choose a step, such as one pixel to the right. Count how often level $i$ is followed by level $j$,
# count each pair in both orders, and divide by the total. The result is a table of probabilities
# $p(i,j)$, the *grey-level co-occurrence matrix* (GLCM). Our tiny image has 12 horizontal pairs, so
# 24 counts.
#
# The code also takes a *mask*, which marks the pixels to use; the paper needs none. A pair counts
# when both its pixels are inside, and a pixel outside ends a run.

# %%
EXAMPLE_IMAGE = np.array([[0, 0, 1, 1], [0, 0, 1, 1], [0, 2, 2, 2], [2, 2, 3, 3]])
OFFSETS_BY_ANGLE = {
    0: (0, 1),
    45: (-1, 1),
    90: (-1, 0),
    135: (-1, -1),
}  # (row, column) offsets


def compute_glcm(image, angle, levels, distance=1, mask=None):
    """Return the symmetric co-occurrence counts, shape (levels, levels)."""
    valid_pixels = {t for t in np.ndindex(image.shape) if mask is None or mask[t]}
    counts = np.zeros((levels, levels), int)
    row_offset, column_offset = OFFSETS_BY_ANGLE[angle]
    for row, column in valid_pixels:
        neighbor = (row + row_offset * distance, column + column_offset * distance)
        if neighbor in valid_pixels:
            counts[image[row, column], image[neighbor]] += 1
    return counts + counts.T


example_glcm = compute_glcm(EXAMPLE_IMAGE, 0, 4)
print("The image:", EXAMPLE_IMAGE, "Its counts:", example_glcm, sep="\n")

# %% [markdown]
# The paper takes four measures of this table. Beside each is its value for the counts above.
#
# **Energy**, or angular second moment, is large when a few pairs dominate:
#
# $$
# \begin{aligned}
# f_1 &= \sum_{i,j} p(i,j)^2 \cr
#     &= \frac{4^2 + 4^2 + 6^2 + 2^2 + 2\,(2^2 + 1 + 1)}{24^2} = \frac{84}{576}
# \end{aligned}
# $$
#
# **Correlation** says how well one pixel predicts the other. Here both have mean $\mu = 31/24$ and
# variance $\sigma^2 = 599/576$:
#
# $$
# \begin{aligned}
# f_2 &= \frac{\sum_{i,j} i\,j\,p(i,j) - \mu_x \mu_y}{\sigma_x \sigma_y} \cr
#     &= \frac{58/24 - (31/24)^2}{599/576} = \frac{431}{599}
# \end{aligned}
# $$
#
# **Inverse difference moment**, or homogeneity, rewards pairs near the diagonal:
#
# $$
# f_3 = \sum_{i,j} \frac{p(i,j)}{1 + (i-j)^2} = \frac{16 + 6/2 + 2/5}{24} = \frac{97}{120}
# $$
#
# The paper prints $1 + (i-j)$ without the square. That is zero whenever $j = i + 1$, so it cannot
# be what was computed.
#
# **Entropy** is large when many pairs are about equally common. We use the natural logarithm:
#
# $$
# \begin{aligned}
# f_4 &= -\sum_{i,j} p(i,j) \ln p(i,j) \cr
#     &= \tfrac{8}{24}\ln 6 + \tfrac{6}{24}\ln 4 + \tfrac{6}{24}\ln 12 + \tfrac{4}{24}\ln 24
# \end{aligned}
# $$
#
# The function below adds the measures that Sayadi et al. use for their baseline, and checks
# [`Cooccurrence`](../../book/api.md#texture_lib.Cooccurrence) against all nine.


# %%
def compute_glcm_features(counts):
    """Return nine features of a symmetric co-occurrence matrix, keyed by name."""
    p = counts / counts.sum()
    i, j = np.indices(p.shape)
    mean = np.sum(i * p)
    return {
        "asm": np.sum(p**2),
        "correlation": (np.sum(i * j * p) - mean**2) / np.sum((i - mean) ** 2 * p),
        "homogeneity": np.sum(p / (1 + (i - j) ** 2)),
        "entropy": -np.sum(p[p > 0] * np.log(p[p > 0])),
        "contrast": np.sum((i - j) ** 2 * p),
        "max_probability": p.max(),
        "cluster_shade": np.sum((i + j - 2 * mean) ** 3 * p),
        "cluster_prominence": np.sum((i + j - 2 * mean) ** 4 * p),
        "inverse_difference": np.sum(p / (1 + abs(i - j))),
    }


numpy_glcm_features = compute_glcm_features(example_glcm)
feature_names = tuple(numpy_glcm_features)
descriptor = tl.Cooccurrence(feature_names, angles=(0,), levels=4, value_range=(0, 3))
library_glcm_features = descriptor.fit_transform([EXAMPLE_IMAGE])[0]
np.testing.assert_allclose(library_glcm_features, list(numpy_glcm_features.values()))

# %% [markdown]
# Four measures at four angles make the paper's 16 features.
#
# ## Run lengths
#
# A *run* is a stretch of equal pixels along one direction. Along its rows, the tiny image has the
# runs `00 11`, `00 11`, `0 222` and `22 33`: eight in all. Let $P(i,j)$ count the runs of level $i$
# and length $j$.


# %%
def compute_run_length_matrix(image, angle, levels, mask=None):
    """Return the run counts: entry [i, j - 1] is for grey level i and run length j."""
    # Pixels outside the mask get level -1, which ends a run and is not counted.
    image = image if mask is None else np.where(mask, image.astype(int), -1)
    oriented = {0: image, 45: image[::-1], 90: image.T, 135: image}[angle]
    diagonals = [oriented.diagonal(k) for k in range(1 - len(image), image.shape[1])]
    counts = np.zeros((levels, max(image.shape)), int)
    for line in diagonals if angle in (45, 135) else oriented:
        for level, run in itertools.groupby(line):
            if level >= 0:
                counts[level, len(list(run)) - 1] += 1
    return counts


print(compute_run_length_matrix(EXAMPLE_IMAGE, 0, 4))

# %% [markdown]
# With $R = 8$ runs in $N^2 = 16$ pixels, the five measures are these.
#
# **Long-run emphasis** and **short-run emphasis**:
#
# $$
# r_1 = \frac1R \sum_{i,j} j^2 P(i,j) = \frac{1 + 6 \cdot 4 + 9}{8}
# $$
#
# $$
# r_2 = \frac1R \sum_{i,j} \frac{P(i,j)}{j^2} = \frac{1 + 6/4 + 1/9}{8}
# $$
#
# **Grey-level nonuniformity** is large when a few levels own most runs, and **run-length
# nonuniformity** when a few lengths do. The paper has these two names the other way round, which
# does not change the set of features.
#
# $$
# r_3 = \frac1R \sum_i \Bigl(\sum_j P(i,j)\Bigr)^2 = \frac{9 + 4 + 4 + 1}{8}
# $$
#
# $$
# r_4 = \frac1R \sum_j \Bigl(\sum_i P(i,j)\Bigr)^2 = \frac{1 + 36 + 1}{8}
# $$
#
# **Run percentage** is the number of runs for each pixel. The paper prints a stray $j^2$ inside the
# sum, which would give $34/16$ here: more than 100 %.
#
# $$
# r_5 = \frac{R}{N^2} = \frac{8}{16}
# $$
#
# [`RunLength`](../../book/api.md#texture_lib.RunLength) computes the same five.


# %%
def compute_run_length_features(P):
    """Return the five features of the run-length matrix P, keyed by name."""
    R, j = P.sum(), np.arange(1, P.shape[1] + 1)
    return {
        "short_run_emphasis": np.sum(P / j**2) / R,
        "long_run_emphasis": np.sum(P * j**2) / R,
        "gray_level_nonuniformity": np.sum(P.sum(axis=1) ** 2) / R,
        "run_length_nonuniformity": np.sum(P.sum(axis=0) ** 2) / R,
        "run_percentage": R / np.sum(P * j),
    }


P = compute_run_length_matrix(EXAMPLE_IMAGE, 0, 4)
numpy_run_features = compute_run_length_features(P)
library_run_features = tl.RunLength(angles=(0,)).fit_transform([EXAMPLE_IMAGE])[0]
np.testing.assert_allclose(library_run_features, list(numpy_run_features.values()))

# %% tags=["hide-input"]
p = example_glcm / 24
with np.errstate(divide="ignore", invalid="ignore"):
    misprinted_homogeneity = np.sum((p / (1 + np.subtract(*np.indices(p.shape))))[p > 0])
entropy = np.dot([8, 6, 6, 4], np.log([6, 4, 12, 24])) / 24
summary = pd.DataFrame(
    [
        ("f1, energy", 84 / 576, None),
        ("f2, correlation", 431 / 599, None),
        ("f3, inverse difference moment", 97 / 120, misprinted_homogeneity),
        ("f4, entropy", entropy, None),
        ("r1, long-run emphasis", 34 / 8, None),
        ("r2, short-run emphasis", (1 + 6 / 4 + 1 / 9) / 8, None),
        (
            "r3, grey-level nonuniformity",
            18 / 8,
            numpy_run_features["run_length_nonuniformity"],
        ),
        (
            "r4, run-length nonuniformity",
            38 / 8,
            numpy_run_features["gray_level_nonuniformity"],
        ),
        ("r5, run percentage", 8 / 16, np.sum(P * np.arange(1, 5) ** 2) / 16),
    ],
    columns=["measure", "by hand", "as misprinted"],
)
library_values = [*library_glcm_features[:4], *library_run_features[[1, 0, 2, 3, 4]]]
np.testing.assert_allclose(summary["by hand"], library_values)
table(
    summary,
    "All nine measures on the tiny image. The library gives the values found by hand.",
    digits=4,
    item="Magoulas et al., Table 1",
)

# %% [markdown]
# ## What the paper leaves open
#
# It names four directions for the runs, yet its network has five inputs. We average each measure
# over the directions.
#
# ## Exercises
#
# **1.** Shuffle all the pixels of a texture. Its histogram stays the same. What happens to the
# correlation and to the run percentage?

# %% tags=["hide-cell"]
# Solution
shuffled_patch = np.random.default_rng(0).permutation(patch.ravel()).reshape(patch.shape)
correlation_descriptor = tl.Cooccurrence(("correlation",), angles=(0,))
correlations = correlation_descriptor.fit_transform([patch, shuffled_patch]).ravel()
run_percentages = tl.RunLength().fit_transform([patch, shuffled_patch])[:, -1]
r5_original, r5_shuffled = run_percentages
show_answer(f"""
    The correlation goes from {correlations[0]:.2f} to {correlations[1]:z.2f}, and the run
    percentage from {r5_original:.2f} to {r5_shuffled:.2f}. With 256 levels, the mean run was
    {1 / r5_original:.1f} pixels long to begin with.
""")

# %% [markdown]
# **2.** So at how many grey levels do runs become long enough to matter?

# %% tags=["hide-cell"]
# Solution
mean_lengths = {}
for levels in (256, 64, 16, 4):
    *_, run_percentage = tl.RunLength(levels=levels).fit_transform([patch])[0]
    mean_lengths[levels] = 1 / run_percentage
show_answer(f"""
    It takes few levels: the mean run is {mean_lengths[256]:.1f} pixels long with 256,
    {mean_lengths[64]:.1f} with 64, {mean_lengths[16]:.1f} with 16 and {mean_lengths[4]:.1f} with 4.
""")
