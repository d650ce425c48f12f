# %% [markdown]
# # A descriptor of our own
#
# > From here on, the work is ours and not the papers'.
#
# One paper predicts a pixel from its neighbours. The other splits the image into bands, and asks
# how their values occur together. What if we do both?
# [`MultiscaleStatistics`](../../book/api.md#texture_lib.MultiscaleStatistics) filters a patch in
# many ways, and describes it by which filters respond in the same places. It has no trained
# weights, and we designed it on the Brodatz textures. There, on small patches, it is
# [about as accurate as two frozen pretrained networks](#comparison-with-pretrained-networks), and
# much faster.

# %% tags=["hide-input"]
import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import uniform_filter

import texture_lib as tl
from texture_lib.companion import TIMINGS_DIRECTORY, plots, records
from texture_lib.companion.display import say, show, show_answer, show_source, table
from texture_lib.companion.summary import (
    average_by_seed,
    format_interval,
    format_mean_std,
    pivot_means,
    select_rows,
)
from texture_lib.protocols import albums
from texture_lib.protocols import multiscale as experiments
from texture_lib.protocols.jobs import UNDITHERED

# %% tags=["parameters"]
# Change these, and the four steps follow. The experiments keep the defaults.
TEXTURE = "brick"  # or any other name in tl.data.open_textures()
SIZE = 64  # the side of the patch
SCALES = 3

# %% [markdown]
# ## Step 1: six bands
#
# In each 3×3 window we take five derivatives: two slopes and three curvatures. The sixth band is
# what the [linear filter](../sayadi/linear_filter.py) would get wrong. Call the centre $x_0$, and
# the four pairs of opposite neighbours $x_k$ and $x_{-k}$. With weights $w_k$ fitted to the patch
# by least squares, the *residual* is
#
# $$ e = x_0 - \sum_{k=1}^{4} w_k\,(x_k + x_{-k}) $$

# %%
patch = tl.data.open_textures()[TEXTURE][:SIZE, :SIZE]

# The 1-D factors of the separable 3×3 kernels.
SMOOTHING = np.array([1, 2, 1]) / 4
FIRST_DERIVATIVE = np.array([-1, 0, 1]) / 2
SECOND_DERIVATIVE = np.array([1, -2, 1]) / 4


def compute_bands(pixels):
    """Return the (6, n) bands, from the (9, n) pixels of n windows."""
    kernels = [
        (SMOOTHING, FIRST_DERIVATIVE),  # dx
        (FIRST_DERIVATIVE, SMOOTHING),  # dy
        (SMOOTHING, SECOND_DERIVATIVE),  # dxx
        (SECOND_DERIVATIVE, SMOOTHING),  # dyy
        (FIRST_DERIVATIVE, FIRST_DERIVATIVE),  # dxy
    ]
    derivatives = np.array([np.outer(*pair).ravel() for pair in kernels]) @ pixels
    x0, n = pixels[4], pixels.shape[1]
    pair_sums = pixels[:4] + pixels[:4:-1]  # of opposite neighbours
    ridge = 1e-4 * np.eye(4)  # in stripes, equal pair sums make the system singular
    w = np.linalg.solve(pair_sums @ pair_sums.T / n + ridge, pair_sums @ x0 / n)
    return np.vstack([derivatives, x0 - w @ pair_sums])


# %% tags=["hide-input"]
def show_channels(channels, columns, caption, alt):
    """Show the patch and each channel, min-max scaled to [0, 255]."""
    rows = [255 * (c - c.min()) / (np.ptp(c) or 1) for c in channels.values()]
    images = [patch, *(row.reshape(SIZE - 2, -1) for row in rows)]
    show(plots.gallery(images, ["patch", *channels], columns), caption, alt)


bands = compute_bands(sliding_window_view(patch / 255, (3, 3)).reshape(-1, 9).T)
show_channels(
    dict(zip(["dx", "dy", "dxx", "dyy", "dxy", "residual"], bands)),
    columns=7,
    caption=f"A patch of {TEXTURE} and its six bands, each on its own grey range.",
    alt="A patch and six filtered versions that pick out edges and lines.",
)

# %% [markdown]
# ## Step 2: channels
#
# A faint edge should count like a strong one. So we divide the bands $b_1 \dots b_6$ by the local
# *contrast* $c$. It is their size $s$, plus half of the patch's mean size, which keeps the noise
# of flat areas from being amplified:
#
# $$ s = \sqrt{\tfrac16 \textstyle\sum_i b_i^2}, \qquad c = s + \bar s / 2 $$
#
# From the divided bands we build *channels*, each with one value for every window. One that has a
# sign is split into a + and a − part, so that a ridge differs from a groove.

# %%
EPSILON = 1e-6  # avoids division by zero and log(0) on a constant patch


def standardize(x):
    return (x - x.mean()) / (x.std() + EPSILON)


def compute_contrast(bands, band_weights):
    # The band weights are all 1, except in the rotation-invariant variant.
    s = np.sqrt(band_weights @ bands**2 / 6)
    return s + s.mean() / 2 + EPSILON


def rectify_channels(**channels):
    """Split each channel into a + and a - part, by half-wave rectification."""
    return {
        name + suffix: np.maximum(sign * x, 0)
        for name, x in channels.items()
        for suffix, sign in (("+", 1), ("-", -1))
    }


# %% [markdown]
# The channels come in four groups, each a dict by name:
#
# - **Shared.** How predictable (*residual*), bright (*grey*) and busy (*contrast*) is it here, and
#   how busy is it around here (*surround*)?
# - **Oriented.** Which way does the surface tilt (*dx*, *dy*) and bend (*dxx*, *dyy*, *dxy*)?
# - **Shape.** How steep is it (*slope*), and how does it bend *across* that slope, *along* the
#   edge, and in a *twist*? Does the pixel stand out from its surroundings (*relief*)? Do the edges
#   around it agree (*coherence*), and does its own agree with them (*alignment*)?
# - **Rank.** How far from the window's median are its centre (*spike*), its darkest pixel (*below*)
#   and its brightest (*above*)?
#
# The folded function `filter_at_scale(x, dilation)` has each formula. It returns the bands and
# these four groups, for windows whose pixels lie `dilation` apart.


# %% tags=["hide-input"]
def compute_channel_groups(pixels, bands, apply_box_filter, band_weights):
    """Return the shared, oriented, shape and rank channels, as four dicts.

    ``apply_box_filter`` averages a channel over each pixel's neighbourhood. The divisors
    in ``anisotropy`` follow from the kernels' geometry. The other constant factors give
    the channels similar magnitudes.
    """
    c, grey = compute_contrast(bands, band_weights), standardize(pixels[4])
    dx, dy, dxx, dyy, dxy, residual = bands / c
    contrasts = {"contrast": c / c.mean(), "surround": apply_box_filter(c / c.mean())}
    shared = rectify_channels(residual=residual, grey=grey)
    # 4 x^(1/4) approximates log(x) + 4, and is faster to compute.
    shared |= {name: 4 * x**0.25 for name, x in contrasts.items()}

    # In the double-angle representation, opposite gradients are equal. Its local mean
    # is the anisotropic part of the structure tensor.
    double_angle = (dx + 1j * dy) ** 2
    orientation = double_angle / (abs(double_angle) + EPSILON)
    structure_tensor = apply_box_filter(double_angle) / 2
    # The Hessian's anisotropic part, rotated to the direction of the gradient.
    anisotropy = ((dxx - dyy) / 2 + 1j * dxy / 4) * orientation.conj()
    mean_curvature = (dxx + dyy) / 2
    relief = grey - apply_box_filter(grey)
    relief /= (2 * abs(relief).mean() + EPSILON) * contrasts["surround"]
    shape = {"slope": np.hypot(dx, dy), "twist": 4 * abs(anisotropy.imag)}
    shape |= rectify_channels(
        across=mean_curvature + anisotropy.real, along=mean_curvature - anisotropy.real
    )
    shape |= rectify_channels(relief=relief)
    shape |= {
        "coherence": abs(structure_tensor),
        "alignment": (structure_tensor * orientation.conj()).real,
    }

    deviations = (pixels - np.median(pixels, axis=0)) / (3 * c)
    rank = rectify_channels(spike=deviations[4])
    rank |= {"below": -deviations.min(0), "above": deviations.max(0)}
    return shared, rectify_channels(dx=dx, dy=dy, dxx=dxx, dyy=dyy, dxy=dxy), shape, rank


def filter_at_scale(x, dilation, band_weights=(1, 1, 1, 1, 1, 1)):
    """Return the bands and the four channel groups of the dilated 3×3 windows of x."""
    windows = sliding_window_view(x, (2 * dilation + 1,) * 2)
    windows = windows[:, :, ::dilation, ::dilation]
    pixels = windows.reshape(-1, 9).T
    box_size = 4 * dilation + 3  # about twice a window's side

    def apply_box_filter(channel):
        image = channel.reshape(windows.shape[:2])
        return uniform_filter(image, box_size, mode="nearest").ravel()

    bands = compute_bands(pixels)
    return bands, *compute_channel_groups(pixels, bands, apply_box_filter, band_weights)


_, shared, _, shape, rank = filter_at_scale(standardize(patch / 255), 1)
show_channels(
    shared | shape | rank,
    columns=7,
    caption="""The shared, shape and rank channels of the same patch. Bright means much: grey+
    marks what is lighter than the mean, and slope marks the edges.""",
    alt="A patch and twenty filtered versions that pick out edges, ridges and contrast.",
)

# %% [markdown]
# ## Step 3: how the channels vary together
#
# The covariance $C$ of the channels says which of them fire in the same places. It plays the part
# of the co-occurrence matrix. Its eigenvalues $\lambda_i$ span orders of magnitude, so we take
# their logarithms, which a linear classifier can compare. With the eigenvectors $u_i$,
#
# $$ L = \sum_i \log(\lambda_i + 0.01)\; u_i u_i^\top $$
#
# The 0.01 stops directions that hardly vary from swamping the rest. A *pool* is the channels'
# means, followed by the distinct entries of $L$.


# %%
def pool_channels(channels, weights=None):
    """Return the channels' means, and their log-Euclidean covariance descriptor."""
    rows = np.array(list(channels.values()))
    C = np.cov(rows, aweights=weights, bias=True)
    eigenvalues, u = np.linalg.eigh(C)
    L = u * np.log(eigenvalues + 0.01) @ u.T  # the matrix logarithm of C + 0.01 I
    return np.append(np.average(rows, 1, weights), L[np.triu_indices(len(L))])


# %% tags=["hide-input"]
def compute_log_covariance(image):
    """Return the upper triangle of L, for the finest shared and shape channels."""
    _, shared, _, shape, _ = filter_at_scale(standardize(image / 255), 1)
    return pool_channels(shared | shape)[len(shared | shape) :]


textures = tl.data.open_textures()
other_texture = "gravel" if TEXTURE != "gravel" else "grass"
example_patches = {
    TEXTURE: patch,
    f"more {TEXTURE}": textures[TEXTURE][-SIZE:, -SIZE:],
    other_texture: textures[other_texture][:SIZE, :SIZE],
}
mean_log_covariance = np.mean(
    [compute_log_covariance(image[:SIZE, :SIZE]) for image in textures.values()], axis=0
)
figure, axes_grid = plots.panels(2, 3, height=4.6)
for (top_axes, bottom_axes), (name, image) in zip(axes_grid.T, example_patches.items()):
    matrix = np.full((16, 16), np.nan)
    matrix[np.triu_indices(16)] = compute_log_covariance(image) - mean_log_covariance
    plots.picture(top_axes, image, name)
    plots.picture(bottom_axes, matrix, "its L", cmap="RdBu_r", vmin=-0.6, vmax=0.6)
show(
    figure,
    """L of the shared and shape channels, less its mean over the open textures; red is above that
    mean. The first two patches come from opposite corners of one texture.""",
    alt="Three patches, each above a triangle of red and blue cells.",
)

# %% [markdown]
# ## Step 4: dark, bright and coarse
#
# Many textures are two materials, such as threads and gaps, and a small patch holds them in varying
# shares. So we pool twice, with weights that favour the dark or the bright values of the
# standardised grey level $g$. Both are 1 at the mean grey, and never negative:
#
# $$ v = \sqrt{1 + g^2} \mp g $$
#
# For each coarser scale we blur the patch, and double the gap. The features are then:
#
# - **At every scale**, each band's mean square and the two extremes of $g$, as logarithms.
# - **At the finest**, a dark and a bright pool of the shared, shape and rank channels, and one pool
#   of the oriented and shared ones.
# - **At each coarser one**, a pool of the shared and shape channels.


# %%
def apply_haar_lowpass(x, dilation):
    """Return the mean of each dilated 2×2 block, without decimation."""
    d = dilation
    return (x[:-d, :-d] + x[:-d, d:] + x[d:, :-d] + x[d:, d:]) / 4


def extract_features(image, scales=3):
    x, global_features, pools = standardize(image), [], []
    for dilation in 2 ** np.arange(scales):
        bands, shared, oriented, shape, rank = filter_at_scale(x, dilation)
        g = shared["grey+"] - shared["grey-"]
        global_features.append(np.log(np.mean(bands**2, axis=1) + EPSILON))
        global_features.append(np.log1p([g.max(), -g.min()]))
        if dilation == 1:
            for v in (np.hypot(1, g) - g, np.hypot(1, g) + g):  # dark, then bright
                pools.append(pool_channels(shared | shape | rank, v))
        channels = oriented | shared if dilation == 1 else shared | shape
        pools.append(pool_channels(channels))
        x = apply_haar_lowpass(x, dilation)
    return np.concatenate(global_features + pools)


library_features = tl.MultiscaleStatistics(SCALES).fit_transform([patch])[0]
numpy_features = extract_features(patch / 255, SCALES)
np.testing.assert_allclose(library_features, numpy_features, atol=1e-8)
print(len(library_features), "features, the same as the library's")

# %% [markdown]
# ## Turning the picture
#
# The shape channels are measured against each pixel's own slope, so they change little when the
# picture turns. The option `rotation_invariant=True` keeps only those, the grey level and the
# contrast. It gives the bands shares of 1, 1, 8, 8, 1 and 0 in the size $s$, with which a bend
# counts the same in every direction. A quarter turn then changes nothing.


# %% tags=["hide-input"]
def extract_invariant_features(image, scales=3):
    x, extrema, pools = standardize(image), [], []
    for dilation in 2 ** np.arange(scales):
        _, shared, _, shape, _ = filter_at_scale(
            x, dilation, band_weights=(1, 1, 8, 8, 1, 0)
        )
        channels = shared | shape
        del channels["residual+"], channels["residual-"]
        g = shared["grey+"] - shared["grey-"]
        extrema += [np.log1p([g.max(), -g.min()])]
        # A dark and a bright pool at the finest scale; uniform weights at the others.
        for signed_g in (-g, g) if dilation == 1 else (0 * g,):
            pools.append(pool_channels(channels, np.hypot(1, signed_g) + signed_g))
        x = apply_haar_lowpass(x, dilation)
    return np.concatenate(extrema + pools)


invariant_descriptor = tl.MultiscaleStatistics(SCALES, rotation_invariant=True)
library_features = invariant_descriptor.fit_transform([np.rot90(patch)])[0]
numpy_features = extract_invariant_features(patch / 255, SCALES)
np.testing.assert_allclose(library_features, numpy_features, atol=1e-8)
print(len(library_features), "features, the same after a quarter turn")

# %% [markdown]
# ## All 111 Brodatz plates
#
# The protocol is a spatial hold-out: we train on 30 patches of 64×64 from the left half of each
# texture image, and test on 30 from the right half. Three seeds give three replicates, each with
# other patch positions. The classifier is linear discriminant analysis (LDA) on standardised
# features.
#
# We made every design choice on the left halves and the bundled textures. We also tried covariances
# across scales, autocorrelations, quantiles and sorted differences there, and left them out. The
# right halves have scored only this design and one simpler one, but they show the same 111 textures
# as the left halves. So these accuracies are likely to favour our descriptor over methods that were
# not designed on them.
#
# The classical baseline is the histogram of uniform local binary patterns (LBP) at radii 1, 2 and
# 4, in the variant that keeps orientation. It and the papers' two descriptors were not tuned.

# %% tags=["hide-input"]
benchmark_results = records.load_record(experiments.BENCHMARK)
table(
    format_mean_std(benchmark_results, "method", "scans").loc[list(experiments.METHODS)],
    """Test accuracy in %, as the mean and standard deviation of three replicates. Dithering fills
    the gaps between the scans' grey levels.""",
    record="multiscale_plates",
)

# %% tags=["remove-input"]
results = select_rows(benchmark_results, scans=UNDITHERED)
multiscale_by_seed = average_by_seed(results, method="Multiscale")
mean_accuracy = results.groupby("method")["accuracy"].mean()
assert mean_accuracy[list(experiments.METHODS)].idxmax() == "Multiscale"
lbp_error_ratio = (100 - mean_accuracy["Multiscale"]) / (100 - mean_accuracy["LBP"])
say(f"""
    Our descriptor is the most accurate of the four, at {mean_accuracy["Multiscale"]:.1f} %, and it
    makes {lbp_error_ratio:.0%} as many errors as LBP. Pretrained networks are a harder test.
""")

# %% [markdown]
# ## Comparison with pretrained networks
#
# A neural network that was trained on millions of photographs can serve as a descriptor. Its
# weights stay *frozen*, and the responses of its hidden layers, *pooled* over all positions in the
# patch, become the features for LDA. We use ResNet-50, a convolutional network, and DINOv2-small, a
# vision transformer.
#
# Since we designed our descriptor on the left halves, we tune the networks there too. A *grid
# search* tries every combination of these hyperparameters:
#
# - **Input size and layers.** There are five choices for each network. The patch is enlarged to at
#   most 96 pixels for ResNet-50 and 112 for DINOv2. To limit the cost, the larger inputs pass
#   through only the early layers.
# - **Pooling.** Each channel contributes its mean, or its mean and its standard deviation.
# - **Normalization.** The features stay as they are, or get a signed square root,
#   $\operatorname{sign}(x)\sqrt{|x|}$. After the root, each layer's means and its standard
#   deviations may also be scaled to unit length (L2 normalization).
# - **Shrinkage.** LDA blends its covariance matrix with a multiple of the identity, which
#   stabilizes it when there are many features. We try four weights, from 0.005 to 0.4.
#
# We score each combination by two-fold *cross-validation*: we cut each left half into two vertical
# strips, train on 20 patches from one, validate on 20 from the other, and then swap the strips.
# Only the combination with the highest validation accuracy goes on to the right halves, where it
# gets the same training and test patches as our descriptor.

# %% tags=["hide-input"]
tuning_results, network_results, speed_results = (
    pd.read_csv(TIMINGS_DIRECTORY / f"networks_{step}.csv")
    for step in ("tuning", "patches", "speed")
)
validation_accuracy = tuning_results.groupby("method")["accuracy"]
selected = tuning_results.loc[validation_accuracy.idxmax()].set_index("method")
summary = selected.drop(columns="accuracy").astype(str)
summary["validation accuracy"] = selected["accuracy"]
summary["test accuracy"] = format_mean_std(network_results, "method", None)
table(
    summary.T.rename_axis("selected"),
    """The selected configurations, with accuracies in %. Layer 0 is ResNet-50's stem, and the other
    numbers count its stages or DINOv2's blocks. Validation and test use different regions, so their
    accuracies are not comparable. make bench-networks recomputes the table.""",
)

# %% tags=["remove-input"]
dino_difference, resnet_difference = (
    multiscale_by_seed - average_by_seed(network_results, method=name)
    for name in ("DINOv2-small", "ResNet-50")
)
ms_per_patch = speed_results.set_index("method")["ms a patch"]
time_ratio = ms_per_patch / ms_per_patch["Multiscale"]
(configuration_count,) = set(validation_accuracy.size())
assert selected["size"].equals(tuning_results.groupby("method")["size"].max())
assert np.prod(tl.mean_interval(dino_difference)[1:]) < 0  # the interval includes zero
assert 0 < tl.mean_interval(resnet_difference)[1] < 0.1
assert max(abs(dino_difference.mean()), abs(resnet_difference.mean())) < 0.25
assert time_ratio.drop("Multiscale").min() > 3
dino_interval, resnet_interval = (
    format_interval(difference, 2) for difference in (dino_difference, resnet_difference)
)
say(f"""
    **On this task the three are about equally accurate, and our descriptor is much faster.** We
    subtract each network's accuracy from ours on the same patches, and give the mean of these
    *paired differences* with its 95 % confidence interval. Against DINOv2 it is {dino_interval}
    points, which leaves open which is better. Against ResNet-50 it is {resnet_interval}. That
    interval only just excludes zero and rests on three replicates, so we would not rank the two by
    it. On one CPU core, ResNet-50 takes {time_ratio["ResNet-50"]:.0f} times as long as our
    descriptor to compute its features, and DINOv2 {time_ratio["DINOv2-small"]:.0f} times.

    Five limits apply to this result.

    - **The intervals cover patch positions only.** All replicates share the same 111 images and the
      same selected configurations. The intervals say nothing about other data sets. Each texture
      here is one scan, so its light and viewpoint never change.
    - **The search was small.** It tried {configuration_count} configurations of each network,
      whereas our descriptor's channels and constants were all chosen for these textures. Both
      networks selected their largest input, so a still larger one may do better. We did not try
      pooling their channels by covariances, as our descriptor does.
    - **Validation is noisy too.** The selected configuration need not be the best on the right
      halves. Before the search we had tested one untuned configuration of each network, and both
      scored slightly higher there than the selected ones.
    - **The networks were not fine-tuned**, that is, trained further on these textures.
    - **The patches are small and grey.** The networks were trained on larger, colour photographs,
      so this task is far from their own. The result need not carry over to whole photographs.
""")

# %% [markdown]
# ## What each part contributes
#
# An *ablation* removes one group of features and trains the classifier again.

# %% tags=["hide-input"]
ablation_effects = pd.DataFrame(
    {
        component: average_by_seed(results, method=f"without {component}")
        - multiscale_by_seed
        for component in experiments.ABLATIONS
    }
)
table(
    ablation_effects.apply(format_interval, digits=2)
    .rename_axis("without")
    .to_frame("change in accuracy"),
    "The effect of each ablation in points, with its 95 % confidence interval.",
    record="multiscale_plates",
)

# %% tags=["remove-input"]
losses = -ablation_effects.mean()
assert losses.idxmax() == "the covariances" and losses.drop("the covariances").max() < 1
unclear_effects = ablation_effects.apply(lambda x: tl.mean_interval(x)[2] > 0)
assert unclear_effects["scales 2 and 3"]
say(f"""
    The covariances matter most: without them the accuracy falls by {losses.max():.1f} points. No
    other ablation costs a whole point on average. For {unclear_effects.sum()} of the {len(losses)}
    groups the interval includes zero, so this experiment does not show that they are needed. The
    coarse scales are among them, and `scales=1` is faster. We kept them for textures with larger
    patterns, a benefit that is not tested here.
""")

# %% tags=["remove-input"]
confusions = records.load_record(experiments.CONFUSIONS)
errors_by_class = confusions.groupby("plate")["errors"].sum()
worst_classes = errors_by_class.nlargest(10)
worst_fraction = worst_classes.sum() / errors_by_class.sum()
error_free_count = 111 - len(errors_by_class)
errors_by_pair = confusions.groupby(["plate", "taken for"])["errors"].sum()
true_class, predicted_class = errors_by_pair.idxmax()
links = {
    name: plots.format_brodatz_links([int(name[1:])])  # "D3" is texture 3
    for name in [*errors_by_class.index, predicted_class]
}
true_link, predicted_link = links[true_class], links[predicted_class]
say(f"""
    **What it still confuses.** Most often it takes {true_link} for {predicted_link}. Ten plates
    account for {worst_fraction:.0%} of all mistakes, and {error_free_count} have
    none. The ten are {", ".join(links[name] for name in worst_classes.index)}.
""")

# %% [markdown]
# ## When the picture changes
#
# In photographs, the light and the viewpoint vary. To imitate that, we train on unchanged patches
# and test on transformed ones. In the case of noise both sets are noisy, as in the first paper.
# This experiment has half as many training patches as the one above, so its accuracies are lower
# even with no change.

# %% tags=["hide-input"]
robustness_results = records.load_record(experiments.ROBUSTNESS)
table(
    format_mean_std(robustness_results, "change", "method"),
    "Test accuracy in % on all textures, with 15 training and 15 test patches of each.",
    record="multiscale_changes",
)

# %% tags=["remove-input"]
robust_accuracy = pivot_means(robustness_results, "change", "method")
accuracy_loss = robust_accuracy.loc["none"] - robust_accuracy
multiscale_loss, lbp_loss = accuracy_loss["Multiscale"], accuracy_loss["LBP"]
invariant_accuracy = robust_accuracy["Multiscale, invariant"]
invariance_cost = robust_accuracy["Multiscale"]["none"] - invariant_accuracy["none"]
assert (robust_accuracy["Multiscale"] > robust_accuracy["LBP"]).all()
assert abs(multiscale_loss["half contrast"]) < 0.5 and invariance_cost > 0
assert accuracy_loss["Multiscale, invariant"]["turned 90°"] == 0
say(f"""
    Halving the contrast has almost no effect, because the descriptor standardises each patch. It
    stays ahead of LBP under the other changes too, but it is not invariant to them. A change of
    gamma costs it {multiscale_loss["gamma 2"]:.1f} points where LBP loses
    {lbp_loss["gamma 2"]:.1f}, and zoom costs it {multiscale_loss["zoom 1.25"]:.1f} where LBP loses
    {lbp_loss["zoom 1.25"]:.1f}. So train at the scales that you will meet, as below.

    The invariant option costs {invariance_cost:.1f} points on unchanged patches, and is exactly
    invariant only to quarter turns. It keeps {invariant_accuracy["turned 2°"]:.1f} % at 2° and
    {invariant_accuracy["turned 30°"]:.1f} % at 30°. The likely causes are that interpolation blurs
    a rotated patch, and that square filters respond differently along their diagonals. LBP has a
    rotation-invariant variant too, which this table does not include, so the rotated rows do not
    show LBP at its best.

    On the 25 plates that we chose for the first paper, the descriptor is in the
    [comparison](../audits/audit_comparison.py). Like the others, it can profit there from
    [noise that differs between textures](../audits/audit_readings.py#in-noise).
""")

# %% [markdown]
# ## Learning the viewpoint
#
# A classifier can learn to ignore a change to which its descriptor is not invariant.
# [`TextureClassifier`](../../book/api.md#texture_lib.TextureClassifier) does so by *data
# augmentation*: it trains on patches of the left halves that are scaled and rotated at random,
# which it calls *views*. We test it on patches of the right halves, rotated by any angle and scaled
# by up to 1.41 either way.
#
# Its *default* descriptor starts from ours. It adds the finest scale of two copies of the patch,
# one with its shadows stretched and one with its lights, and the patch's brightness and contrast.
# We chose it for this kind of test. The networks are not part of this experiment.
#
# Each test image here is a single patch. On a larger image the classifier pools several patches,
# takes them at several scales, and calibrates the result on whole held-out images, as
# [the manual](../../book/library.md) describes.

# %% tags=["hide-input"]
augmentation_results = records.load_record(experiments.AUGMENTATION)
table(
    format_mean_std(augmentation_results, "method", "views").add_suffix(" views"),
    """Test accuracy in % over three replicates, by the number of training views of each texture.
    All methods get the same views and the same classifier.""",
    record="multiscale_views",
)

# %% tags=["remove-input"]
default_results = select_rows(augmentation_results, method="Default", views=400)
default_means = default_results.mean(numeric_only=True)
confidence, accuracy = default_means["confidence"], default_means["accuracy"]
assert confidence < accuracy
say(f"""
    The classifier *calibrates* its probabilities on held-out views, so that they should match how
    often it is right. With the default descriptor and 400 views they are slightly too low: the
    predicted class gets {confidence:.1f} % on average, and the accuracy is {accuracy:.1f} %. Of the
    errors, {default_means["sure mistakes"] / (100 - accuracy):.1%} get a probability over 0.99.
    These figures are for single patches, from the other half of each training image.
""")

# %% [markdown]
# ## The same code, live
#
# This run uses twelve of the bundled textures, with 10 + 10 patches and one seed. It shows that the
# code works, and is too small to rank the methods.

# %% tags=["remove-input"]
show_source(experiments)

# %% tags=["hide-input"]
settings = {"seed": [0], "patches": [10]}
album = albums.open_twelve()
live_benchmark = experiments.BENCHMARK.run(album, **settings, scans=[UNDITHERED])
live_accuracy = live_benchmark.set_index("method")["accuracy"]
live_robustness = experiments.ROBUSTNESS.run(album, **settings, change=["turned 30°"])
rotated_accuracy = live_robustness.set_index("method")["accuracy"]
rotated_multiscale = rotated_accuracy["Multiscale"]
rotated_invariant = rotated_accuracy["Multiscale, invariant"]
lbp_accuracy = live_accuracy["LBP"]
error_count = experiments.CONFUSIONS.run(album, **settings)["errors"].sum()
live_augmentation = experiments.AUGMENTATION.run(
    album, **settings, views=[40], method=["Multiscale"]
)
say(f"""
    Our descriptor scores {live_accuracy["Multiscale"]:.0f} %, with {error_count} mistakes, and LBP
    {lbp_accuracy:.0f} %. A turn of 30° leaves it {rotated_multiscale:.0f} %, and its invariant
    form {rotated_invariant:.0f} %. Trained on 40 views of each texture, it gets
    {live_augmentation["accuracy"].item():.0f} % of the turned and zoomed patches right.
""")

# %% [markdown]
# ## Exercise
#
# Invert a patch, so that ridges become grooves. What happens to the dark and the bright pool?

# %% tags=["hide-cell"]
# Solution
descriptor = tl.MultiscaleStatistics(SCALES).set_output(transform="pandas")
features = descriptor.fit_transform([patch, 255 - patch])
dark = features["s1:dark:mean:spike+"][0]
bright = features["s1:bright:mean:spike-"][1]
show_answer(f"""
    The two pools trade places, and so do the + and − parts of each channel. The mean of spike+ in
    the dark pool is {dark:.3f}; once inverted, that of spike− in the bright pool is {bright:.3f}.
""")
