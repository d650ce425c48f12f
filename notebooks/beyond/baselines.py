# %% [markdown]
# # The standard baselines: LBP and Gabor filters
#
# A *baseline* is an established method that a new one is measured against. For texture, two of the
# most widely used are local binary patterns (LBP) and Gabor filters. Sayadi et al. describe both in
# their introduction, but neither paper includes them in its experiments. **How do the papers'
# methods compare with these two, on the same patches and with the same classifiers?**
#
# In this chapter you will learn to:
#
# - compute a local binary pattern and a Gabor response, by hand and in NumPy;
# - predict which changes to an image each descriptor ignores, and which disturb it;
# - compare descriptors by paired differences, with confidence intervals;
# - place the papers' methods among the main families of texture descriptors.

# %% tags=["hide-input"]
from itertools import product

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

import texture_lib as tl
from texture_lib.companion import plots, records
from texture_lib.companion.claims.specifications import PROTOCOL_LABELS
from texture_lib.companion.display import say, show, show_answer, show_source, table
from texture_lib.companion.summary import (
    average_by_seed,
    format_interval,
    format_number,
    pivot_means,
    select_rows,
)
from texture_lib.protocols import albums, magoulas_brodatz, sayadi_experiments
from texture_lib.protocols import baselines as experiments
from texture_lib.protocols.jobs import UNDITHERED

# %% tags=["parameters"]
# Change these, and the examples and exercises follow. The recorded results do not.
TEXTURE = "old_brick"  # or any other name in tl.data.open_textures()
SIZE = 96  # the side of the patch

# %%
patch = tl.data.open_textures()[TEXTURE][:SIZE, :SIZE]

# %% tags=["hide-input"]
patch_histogram = tl.LocalBinaryPattern().fit_transform([patch])[0]
patch_magnitudes = tl.GaborBank().fit([patch]).compute_magnitudes(patch)
figure, (patch_axes, lbp_axes, gabor_axes) = plots.panels(1, 3, height=2.5)
plots.picture(patch_axes, patch, TEXTURE)
lbp_axes.bar(range(59), 100 * patch_histogram, color=plots.style("LBP")["color"])
lbp_axes.set(title="LBP histogram", xlabel="pattern", ylabel="% of pixels")
heatmap = gabor_axes.imshow(255 * patch_magnitudes.mean(axis=(2, 3)), aspect="auto")
gabor_axes.set_xticks(range(6), range(0, 180, 30), fontsize=8)
gabor_axes.set_yticks(range(4), tl.GaborBank().frequencies)
gabor_axes.set(
    title="mean Gabor magnitude", xlabel="orientation (°)", ylabel="cycles per pixel"
)
figure.colorbar(heatmap, label="grey levels")
show(
    figure,
    """Two descriptions of one patch. LBP counts how often each small pattern of brighter and darker
    neighbours occurs. Gabor filters measure how strongly the patch varies at each spatial frequency
    and orientation.""",
    alt=f"A patch of {TEXTURE}, a bar chart of its 59 patterns, and a 4 by 6 grid of magnitudes.",
)

# %% [markdown]
# ## Local binary patterns
#
# Take a pixel with grey level $g_c$, and $P$ neighbours $g_0, \ldots, g_{P-1}$ at equal steps on a
# circle of radius $R$ around it. The first lies to the right, and the others follow anticlockwise.
# Each neighbour gives one bit:
#
# $$
# b_p = \begin{cases} 1 & \text{if } g_p \ge g_c \cr 0 & \text{otherwise} \end{cases}
# $$
#
# These $P$ bits are the pixel's *local binary pattern* (Ojala et al., 1996 and 2002). They record
# only which neighbours are darker, so they do not change with the brightness or contrast of the
# image.
#
# Eight bits allow 256 patterns, and many of them are rare. A pattern is called *uniform* if its
# bits change at most twice on the way around the circle:
#
# $$
# U = \sum_{p=0}^{P-1} \lvert b_p - b_{(p+1) \bmod P} \rvert \le 2
# $$
#
# A uniform pattern is a spot, an edge, a corner or a flat area. Its ones form a single arc, which
# has one of $P-1$ lengths and one of $P$ positions, unless all bits are equal. That makes
# $P(P-1) + 2$ uniform patterns. Each gets a bin in a histogram, and all other patterns share one
# more bin. With $P = 8$, the descriptor is therefore a histogram of 59 bins, which we divide by the
# number of pixels.
#
# ### An example by hand
#
# $$
# \begin{matrix} 9 & 8 & 6 \cr 2 & \mathbf{5} & 7 \cr 1 & 3 & 4 \end{matrix}
# $$
#
# With $R = 1$, the neighbours to the right, above, to the left and below are the pixels 7, 8, 2
# and 3. The four diagonal neighbours fall between pixels, at a distance $d = 1/\sqrt2$ along each
# axis. *Bilinear interpolation* gives the corner pixel the weight $d^2 = 0.5$, each of the two side
# pixels $d(1-d) = 0.207$, and the centre $(1-d)^2 = 0.086$. For the lower right neighbour:
#
# $$
# g_7 = 0.5 \cdot 4 + 0.207\,(7 + 3) + 0.086 \cdot 5 = 4.5
# $$
#
# The eight neighbours are 7, 6.5, 8, 7, 2, 2, 3 and 4.5, to one decimal. The first four are at
# least 5, so the pattern is `11110000`. Its bits change twice, so it is uniform: it is an edge that
# is brighter at the top.
#
# ### In NumPy
#
# We leave out the border pixels, whose circle does not fit in the image.


# %%
def sample_neighbors(image):
    """Return each inner pixel's 8 neighbours at radius 1, shape (h - 2, w - 2, 8)."""
    angles = np.arange(8) * np.pi / 4
    rows, columns = np.round([-np.sin(angles), np.cos(angles)], 5)
    # A pixel's weight falls linearly with its distance from the neighbour, on each axis.
    row_weights = np.maximum(1 - abs(rows[:, None] - [-1, 0, 1]), 0)
    column_weights = np.maximum(1 - abs(columns[:, None] - [-1, 0, 1]), 0)
    windows = sliding_window_view(image, (3, 3))
    return np.einsum("hwij,pi,pj->hwp", windows, row_weights, column_weights)


def compute_lbp_bits(image):
    """Return each inner pixel's 8 bits. The 1e-9 keeps a tie from rounding to a zero."""
    return sample_neighbors(image) >= image[1:-1, 1:-1, None] - 1e-9


def compute_lbp_histogram(image):
    """Return the fraction of pixels with each pattern that occurs, keyed by its bits."""
    bits = compute_lbp_bits(image).reshape(-1, 8)
    change_counts = np.sum(bits != np.roll(bits, 1, axis=1), axis=1)
    patterns = pd.Series(["".join(row) for row in np.where(bits, "1", "0")])
    return patterns.where(change_counts <= 2, "nonuniform").value_counts(normalize=True)


EXAMPLE_IMAGE = np.array([[9, 8, 6], [2, 5, 7], [1, 3, 4]], np.uint8)
print("Neighbours:", sample_neighbors(EXAMPLE_IMAGE)[0, 0].round(1))
print("Pattern:", *compute_lbp_histogram(EXAMPLE_IMAGE).index)

# %% [markdown]
# [`LocalBinaryPattern`](../../book/api.md#texture_lib.LocalBinaryPattern) gives the patterns of
# scikit-image, and names each bin by its radius and bits. It agrees with our function. The
# tolerance allows for a few exact ties, which scikit-image leaves to rounding error.

# %%
lbp = tl.LocalBinaryPattern().set_output(transform="pandas")
for image in (EXAMPLE_IMAGE, patch):
    library_histogram = lbp.fit_transform([image]).loc[0]
    numpy_histogram = compute_lbp_histogram(image).add_prefix("r1_")
    assert library_histogram.sub(numpy_histogram, fill_value=0).abs().max() < 1e-3

# %% [markdown]
# ## Gabor filters
#
# A *Gabor filter* measures how much of one wave is present around each pixel. Its kernel is a
# complex plane wave with frequency $f$, in cycles per pixel, and orientation $\theta$, multiplied
# by a Gaussian *envelope* of width $\sigma$. With $x$ counted to the right and $y$ downwards:
#
# $$
# \begin{aligned}
# g(x, y) = {} & \frac{1}{2\pi\sigma^2} \exp\Bigl(-\frac{x^2 + y^2}{2\sigma^2}\Bigr) \cr
#              & \times \exp\bigl(2\pi i f\,(x \cos\theta + y \sin\theta)\bigr)
# \end{aligned}
# $$
#
# The real part is a cosine, which responds to lines, and the imaginary part is a sine, which
# responds to edges. We convolve the image $I$ with $g$, and take the *magnitude* of the complex
# result. It depends on the strength of the wave, and hardly on where its crests lie. Each filter
# then gives two features, the mean and the standard deviation over the $N$ pixels:
#
# $$
# \begin{aligned}
# m &= \lvert I * g \rvert, \qquad \bar m = \frac1N \sum_{x,y} m(x,y) \cr
# s^2 &= \frac1N \sum_{x,y} \bigl(m(x,y) - \bar m\bigr)^2
# \end{aligned}
# $$
#
# The Fourier transform of $g$ is a Gaussian that is centred on the filter's own wave. A wave whose
# frequency vector lies at a distance $\Delta$ from that centre is multiplied by the *gain*
#
# $$
# G(\Delta) = \exp(-2\pi^2\sigma^2\Delta^2)
# $$
#
# We choose $\sigma$ for a *bandwidth* of one octave: the gain falls to one half at $2f/3$ and at
# $4f/3$, which is twice as high. Solving $G(f/3) = 1/2$ gives
#
# $$
# \sigma = \frac{3}{\pi f} \sqrt{\frac{\ln 2}{2}} \approx \frac{0.56}{f},
# \qquad G(\Delta) = 2^{-(3\Delta/f)^2}
# $$
#
# A *filter bank* is a set of such filters that covers several frequencies and orientations.
#
# ### An example by hand
#
# Take vertical stripes with a period of five pixels, $I = \cos(2\pi \cdot 0.2\,x)$. A cosine is the
# sum of two complex waves of amplitude $1/2$, at the frequencies $+0.2$ and $-0.2$. The second lies
# too far from our filters to matter, so the magnitude is $G(\Delta)/2$ at every pixel.
#
# | Filter | $\Delta / f$ | Magnitude |
# |---|---|---|
# | $f = 0.2$, $\theta = 0°$ | $0$ | $0.5$ |
# | $f = 0.2$, $\theta = 30°$ | $2 \sin 15° = 0.518$ | $2^{-2.41}/2 = 0.094$ |
# | $f = 0.4$, $\theta = 0°$ | $0.5$ | $2^{-2.25}/2 = 0.105$ |
#
# The matching filter responds about five times as strongly as these two neighbours in the bank.
#
# ### In NumPy
#
# As in scikit-image, the kernel is cut off at about $3\sigma$, and the image is reflected at its
# borders. The convolution is a product of Fourier transforms.


# %%
def make_gabor_kernel(frequency, theta):
    """Return the complex kernel with a bandwidth of one octave."""
    sigma = 3 / (np.pi * frequency) * np.sqrt(np.log(2) / 2)
    radius = int(np.ceil(3 * sigma * max(abs(np.cos(theta)), abs(np.sin(theta)))))
    y, x = np.mgrid[-radius : radius + 1, -radius : radius + 1]
    envelope = np.exp(-(x**2 + y**2) / (2 * sigma**2)) / (2 * np.pi * sigma**2)
    wave = np.exp(2j * np.pi * frequency * (x * np.cos(theta) + y * np.sin(theta)))
    return envelope * wave


def compute_gabor_magnitude(image, frequency, theta):
    """Return the magnitude of one filter's response at each pixel."""
    kernel = make_gabor_kernel(frequency, theta)
    radius = len(kernel) // 2
    padded = np.pad(image, radius, "symmetric")
    response = np.fft.ifft2(np.fft.fft2(padded) * np.fft.fft2(kernel, padded.shape))
    return abs(response[2 * radius :, 2 * radius :])  # the rest has wrapped around


stripes = np.tile(np.cos(2 * np.pi * 0.2 * np.arange(41)), (41, 1))
for frequency, angle, by_hand in [(0.2, 0, 0.5), (0.2, 30, 0.094), (0.4, 0, 0.105)]:
    magnitude = compute_gabor_magnitude(stripes, frequency, np.radians(angle))[20, 20]
    print(f"f = {frequency}, {angle:2}°: {magnitude:.3f}, and {by_hand:.3f} by hand")
    assert abs(magnitude - by_hand) < 0.005  # cutting the kernel off changes the gain

# %% tags=["hide-input"]
figure, grid = plots.panels(2, 3, height=4.6)
for (kernel_axes, response_axes), (frequency, angle) in zip(
    grid.T, [(0.1, 0), (0.1, 90), (0.2, 30)]
):
    kernel = make_gabor_kernel(frequency, np.radians(angle)).real
    kernel = np.pad(kernel / kernel.max(), 17 - len(kernel) // 2)
    title = f"f = {frequency}, θ = {angle}°"
    plots.picture(kernel_axes, kernel, title, cmap="RdBu_r", vmin=-1, vmax=1)
    magnitudes = compute_gabor_magnitude(patch, frequency, np.radians(angle))
    maximum = 255 * patch_magnitudes[1:3].max()
    plots.picture(response_axes, magnitudes, title, cmap="cividis", vmax=maximum)
show(
    figure,
    f"""The real parts of three kernels, each in a square of 35 pixels, and the magnitudes of their
    responses to the patch of {TEXTURE}, on one colour scale. A filter responds to lines and edges
    that run along its own stripes.""",
    alt="Three striped Gabor kernels, and three maps of response magnitude.",
)

# %% [markdown]
# [`GaborBank`](../../book/api.md#texture_lib.GaborBank) applies 24 such filters, and returns their
# 48 features. It is [fast](../speed.py) because the kernel is *separable*: it is a function of $x$
# times a function of $y$, so two one-dimensional convolutions replace the two-dimensional one. It
# agrees with our function to single precision.

# %%
FREQUENCIES, THETAS = (0.05, 0.1, 0.2, 0.4), np.arange(6) * np.pi / 6
magnitudes = np.array(
    [compute_gabor_magnitude(patch / 255, *pair) for pair in product(FREQUENCIES, THETAS)]
)
numpy_features = np.hstack([magnitudes.mean(axis=(1, 2)), magnitudes.std(axis=(1, 2))])
library_features = tl.GaborBank().fit_transform([patch])[0]
np.testing.assert_allclose(library_features, numpy_features, atol=1e-6)

# %% [markdown]
# ## How we compare them
#
# **The settings come from the literature.** We fixed them before we ran these experiments, and did
# not tune them. LBP has $P = 8$ and $R = 1$, the smallest operator of Ojala et al. (2002), without
# their merging of rotated patterns, since neither paper rotates its textures. The Gabor bank has
# the two statistics, the six orientations and the four frequencies from 0.05 to 0.4 of Manjunath
# and Ma (1996). Their envelopes are elliptical and their kernels have zero mean. We use
# scikit-image's kernels with their default bandwidth instead.
#
# **The experiments are those of the papers' chapters.** Each texture image is one class. We score
# the Brodatz textures that we chose for each paper, and also *random sets*, which are sampled from
# the 50 most homogeneous Brodatz textures. There are two ways to sample patches. *Random patches*
# come from anywhere in an image, so training and test patches may overlap, which is a form of
# [data leakage](../audits/audit_overlap.py). A *spatial hold-out* trains on the left half of each
# image and tests on the right half.
#
# **The comparisons are paired.** A random *seed* fixes the patches and eight random sets, which are
# the same for every method. So we can subtract two methods' accuracies within each seed. The eight
# sets share patches and are not independent, so we average them first. We give the mean of these
# *paired differences* in percentage points, followed by its 95 % confidence interval from Student's
# $t$ over the seeds. The intervals are not corrected for multiple comparisons.
#
# ## In the protocol of Sayadi et al.
#
# [This protocol](../sayadi/sayadi_experiments.py) has 25 textures, with 50 training and 50 test
# patches of 64×64 pixels from each. Its classifier is the minimum distance of eq. 23. We also score
# that classifier with a *log-variance term*, which makes it Gaussian naive Bayes. Without the term,
# a class whose features vary widely attracts the patches of other classes.

# %% tags=["hide-input"]
CLASSIFIER_LABELS = {"accuracy": "eq. 23", "log variance": "with log variance"}
BASELINE_NAMES = list(experiments.BASELINES)


def combine_records(paper_record, baseline_record, **settings):
    """Return both records' rows, with a column "textures": "chosen" or "random"."""
    pair = paper_record, baseline_record
    rows = pd.concat(
        [records.load_record(x, **settings) for x in pair], ignore_index=True
    )
    return rows.assign(textures=rows["plates"].str.split().str[0])


def compute_differences(rows, method, other_method, column="accuracy", **values):
    """Return `method` minus `other_method` on the random sets, one mean for each seed."""
    first, second = (
        average_by_seed(rows, column, method=name, textures="random", **values)
        for name in (method, other_method)
    )
    return first - second


def is_clearly_positive(differences):
    """Return whether the 95 % confidence interval of the mean lies above zero."""
    return tl.mean_interval(differences)[1] > 0


def tabulate_means(rows, column="accuracy"):
    """Return each method's mean, by kind of texture set and by protocol."""
    labels = rows["textures"] + " textures, " + rows["protocol"].map(PROTOCOL_LABELS)
    means = pivot_means(rows.assign(condition=labels), "method", "condition", column)
    return means.sort_index(axis=1).map(format_number)


results = combine_records(sayadi_experiments.TABLE_4, experiments.TABLE_4)
seed_count = results["seed"].nunique()
figure, axes_row = plots.panels(1, 2, height=3.3, sharex=True, sharey=True)
method_names = list(results["method"].unique())
for axes, (protocol, label) in zip(axes_row, PROTOCOL_LABELS.items()):
    for row, method in enumerate(method_names):
        rows = select_rows(results, textures="random", protocol=protocol, method=method)
        means, style = rows[list(CLASSIFIER_LABELS)].mean(), plots.style(method)
        axes.plot(means, [row, row], color=style["color"], lw=1)
        axes.plot(means["log variance"], row, ms=9, mfc="white", **style)
        axes.plot(means["accuracy"], row, **style)
    axes.set(title=label, xlabel="accuracy (%)")
    axes.grid(axis="x", alpha=0.3)
axes_row[0].set_yticks(range(len(method_names)), method_names)
axes_row[0].invert_yaxis()
show(
    figure,
    f"""Mean accuracy on random sets of 25 textures, over {seed_count} seeds. Filled marks
    are for eq. 23, and hollow marks add the log-variance term.""",
    alt="The accuracy of seven methods, with LBP and Gabor near the top in both panels.",
    record="baselines_table4",
)
for column, label in CLASSIFIER_LABELS.items():
    table(
        tabulate_means(results, column),
        f"Mean accuracy in %, {label.replace('eq.', 'under eq.')}.",
        record="baselines_table4",
    )

# %% tags=["hide-input"]
differences = {
    (protocol, column, baseline, method): compute_differences(
        results, baseline, method, column, protocol=protocol
    )
    for protocol, column in product(PROTOCOL_LABELS, CLASSIFIER_LABELS)
    for baseline, method in product(
        BASELINE_NAMES, sayadi_experiments.TABLE_4.descriptors
    )
}
intervals = {
    f"{baseline} minus {method}": {
        f"{PROTOCOL_LABELS[protocol]}, {CLASSIFIER_LABELS[column]}": format_interval(
            differences[protocol, column, baseline, method]
        )
        for protocol, column in product(PROTOCOL_LABELS, CLASSIFIER_LABELS)
    }
    for method in ("Exponential", "Volterra")
    for baseline in BASELINE_NAMES
}
table(
    pd.DataFrame(intervals).T.rename_axis("paired difference"),
    "Differences in accuracy on the random sets, in points, with 95 % confidence intervals.",
    record="baselines_table4",
)

# %% tags=["remove-input"]
unclear_comparisons = [
    key for key, x in differences.items() if not is_clearly_positive(x)
]
assert unclear_comparisons == [("anywhere", "log variance", "Gabor", "Volterra")]
assert not is_clearly_positive(-differences[unclear_comparisons[0]])
for protocol, baseline in product(PROTOCOL_LABELS, BASELINE_NAMES):
    without_term, with_term = (
        differences[protocol, column, baseline, "Exponential"]
        for column in CLASSIFIER_LABELS
    )
    assert is_clearly_positive(without_term - with_term)
holdout_intervals = {
    (column, baseline): format_interval(
        differences["halves", column, baseline, "Exponential"]
    )
    for column, baseline in product(CLASSIFIER_LABELS, BASELINE_NAMES)
}
chosen_means = pivot_means(
    select_rows(results, textures="chosen", protocol="halves"),
    "method",
    "protocol",
    "log variance",
)["halves"]
assert chosen_means["Gabor"] > chosen_means["Volterra"] > chosen_means["LBP"]
say(f"""
    **Both baselines are more accurate than the exponential filter,** under either classifier and
    either way of sampling patches. With a spatial hold-out and eq. 23, LBP is ahead of it by
    {holdout_intervals["accuracy", "LBP"]} points, and Gabor filters by
    {holdout_intervals["accuracy", "Gabor"]}.

    **Part of that gap belongs to the classifier.** The log-variance term helps the adaptive filters
    more than the baselines, and narrows those two differences to
    {holdout_intervals["log variance", "LBP"]} and {holdout_intervals["log variance", "Gabor"]}.
    With that term and random patches, the Volterra filter cannot be told apart from Gabor filters.
    In every other comparison on the random sets, each baseline is clearly ahead of each of the
    paper's methods.

    **One set of textures can rank them differently.** On our chosen textures, with a spatial
    hold-out and the log-variance term, Gabor filters score {chosen_means["Gabor"]:.1f} %, Volterra
    {chosen_means["Volterra"]:.1f} % and LBP {chosen_means["LBP"]:.1f} %.
""")

# %% [markdown]
# ## In noise
#
# Sayadi et al. also claim that their filter works well in noise. As in their Figure 5, we add white
# Gaussian noise to training and test patches alike, and classify with eq. 23. At a signal-to-noise
# ratio (SNR) of 0 dB the noise has the same variance as the texture, and at −5 dB about three times
# as much.

# %% tags=["hide-input"]
noise_results = combine_records(
    sayadi_experiments.IN_NOISE,
    experiments.IN_NOISE,
    noise=sayadi_experiments.GAUSSIAN_NOISES,
)
noise_results["snr"] = noise_results["noise"].str.split().str[1].astype(int)
seed_means = (
    select_rows(noise_results, textures="random")
    .groupby(["protocol", "method", "snr", "seed"], sort=False, as_index=False)[
        "accuracy"
    ]
    .mean()
)
figure, axes_row = plots.panels(1, 2, height=3.6, sharex=True, sharey=True)
for axes, (protocol, label) in zip(axes_row, PROTOCOL_LABELS.items()):
    plots.plot_curves(axes, select_rows(seed_means, protocol=protocol), "snr", "accuracy")
    axes.set(title=label, xlabel="SNR (dB)", xticks=[10, 5, 0, -5], xlim=(11, -6))
axes_row[0].set_ylabel("accuracy (%)")
plots.legend(figure, columns=3)
show(
    figure,
    f"""Mean accuracy on the random sets as the noise grows. Each band spans the means of the
    {noise_results["seed"].nunique()} seeds.""",
    alt="Accuracy against noise for six methods. Gabor filters stay highest.",
    record="baselines_noise",
)
noise_differences = {
    (protocol, baseline, snr): compute_differences(
        noise_results, baseline, "Exponential", protocol=protocol, snr=snr
    )
    for protocol, baseline, snr in product(
        PROTOCOL_LABELS, BASELINE_NAMES, [10, 5, 0, -5]
    )
}
noise_intervals = {
    f"{baseline}, {PROTOCOL_LABELS[protocol]}": {
        f"{snr} dB".replace("-", "−"): format_interval(
            noise_differences[protocol, baseline, snr]
        )
        for snr in (10, 5, 0, -5)
    }
    for baseline, protocol in product(BASELINE_NAMES, PROTOCOL_LABELS)
}
table(
    pd.DataFrame(noise_intervals).rename_axis("SNR"),
    """Each baseline's accuracy minus the exponential filter's on the random sets, in points, with
    95 % confidence intervals.""",
    record="baselines_noise",
)

# %% tags=["remove-input"]
for (_, baseline, snr), x in noise_differences.items():
    if baseline == "Gabor" or snr >= 5:
        assert is_clearly_positive(x)
lbp_difference = noise_differences["halves", "LBP", -5]
assert not is_clearly_positive(lbp_difference) and not is_clearly_positive(
    -lbp_difference
)
noise_means = pivot_means(select_rows(seed_means, protocol="halves"), "method", "snr")
assert (noise_means.idxmax() == "Gabor").all()
light_noise, heavy_noise = (
    noise_means[10].map(format_number),
    noise_means[-5].map(format_number),
)
assert (
    noise_means.loc[list(sayadi_experiments.FILTER_CLASSES), -5].idxmax() == "Exponential"
)
say(f"""
    **Gabor features are the most robust to noise.** With a spatial hold-out, their accuracy goes
    from {light_noise["Gabor"]} % at 10 dB to {heavy_noise["Gabor"]} % at −5 dB, and they are
    clearly ahead of the exponential filter at every level.

    **LBP loses its advantage in heavy noise.** It falls from {light_noise["LBP"]} % to
    {heavy_noise["LBP"]} %, where it cannot be told apart from the exponential filter, at
    {heavy_noise["Exponential"]} %. As the authors report, that filter withstands noise better than
    their linear and Volterra filters, which fall to {heavy_noise["Linear"]} % and
    {heavy_noise["Volterra"]} %. Co-occurrence keeps {heavy_noise["Co-occurrence"]} %. Exercise 2
    measures how much noise each baseline passes.
""")

# %% [markdown]
# ## In the protocol of Magoulas et al.
#
# [This protocol](../magoulas/magoulas_brodatz.py) has twelve textures, with 10 training and 20 test
# patches of 256×256 pixels from each. Its classifier is a feedforward neural network, which we
# train on standardized features with the authors' BPVS algorithm. The paper's descriptors have its
# numbers of hidden units, and both baselines have 30, like its wavelet features.

# %% tags=["hide-input"]
settings = {"scans": [UNDITHERED], "inputs": ["standardised"]}
all_trainer_results = magoulas_brodatz.combine_protocols(
    combine_records(
        magoulas_brodatz.TRAINERS_BY_SET, experiments.TRAINERS_BY_SET, **settings
    ),
    combine_records(
        magoulas_brodatz.HOLDOUT_BY_SET, experiments.HOLDOUT_BY_SET, **settings
    ),
)
network_results = select_rows(all_trainer_results, trainer="bpvs")
table(
    tabulate_means(network_results),
    f"""Mean accuracy in %, over {network_results["seed"].nunique()} seeds with
    {network_results["starts"].iloc[0]} networks for each set of textures.""",
    record="baselines_sets_holdout",
)

# %% tags=["remove-input"]
network_differences = {
    (protocol, baseline): compute_differences(
        network_results, baseline, "Wavelet", protocol=protocol
    )
    for protocol, baseline in product(PROTOCOL_LABELS, BASELINE_NAMES)
}
assert all(0 < x.mean() < 3 for x in network_differences.values())
assert all(is_clearly_positive(network_differences[x, "LBP"]) for x in PROTOCOL_LABELS)
assert all(
    tl.mean_interval(network_differences[x, "Gabor"])[1] < 0.1 for x in PROTOCOL_LABELS
)
network_intervals = {key: format_interval(x) for key, x in network_differences.items()}
holdout_rows = select_rows(network_results, textures="chosen", protocol="halves")
holdout_means = holdout_rows.groupby("method")["accuracy"].mean()
assert holdout_means[BASELINE_NAMES].min() > holdout_means["Wavelet"] + 5
say(f"""
    **On the random sets, the paper's wavelet features are close to both baselines.** With random
    patches, as in the paper, LBP is ahead of them by {network_intervals["anywhere", "LBP"]} points,
    and with a spatial hold-out by {network_intervals["halves", "LBP"]}. For Gabor filters the
    differences are {network_intervals["anywhere", "Gabor"]} and
    {network_intervals["halves", "Gabor"]}, which is weak evidence of an advantage.

    The gap is wider on our chosen textures with a spatial hold-out. There the wavelet features
    score {format_number(holdout_means["Wavelet"])} %, LBP {format_number(holdout_means["LBP"])} %
    and Gabor filters {format_number(holdout_means["Gabor"])} %.
""")

# %% [markdown]
# ## The same code, live
#
# The results above are recorded, since the Brodatz images cannot be distributed with the book. Here
# the same three experiments run on a few of the bundled textures, all of them ground, with one
# seed and a spatial hold-out. They are too small to rank the methods.

# %% tags=["hide-input"]
textures = tl.data.open_textures()
names = ("dirt", "forest_floor", "ground")
album = albums.Album(names, tuple(textures[name] for name in names), side=256)
settings = {"seed": [0], "protocol": ["halves"]}
noise_settings = settings | {"noise": ["gaussian 0"], "patches": [10]}
live_results, live_noise_results = (
    pd.concat([record.run(album, **options) for record in pair]).set_index("method")
    for pair, options in [
        ((sayadi_experiments.TABLE_4, experiments.TABLE_4), settings),
        ((sayadi_experiments.IN_NOISE, experiments.IN_NOISE), noise_settings),
    ]
)
live_summary = live_results[list(CLASSIFIER_LABELS)].rename(columns=CLASSIFIER_LABELS)
live_summary["eq. 23, at 0 dB"] = live_noise_results["accuracy"]
table(
    live_summary,
    """Accuracy in % on three bundled textures, with 50 + 50 patches of each, or 10 + 10 in noise.
    The noise experiment does not include Lattice.""",
)

# %% tags=["hide-input", "nbval-ignore-output"]
live_network_results = experiments.HOLDOUT_BY_SET.run(
    albums.Album(names[:2], album.plates[:2], side=512), seed=[0], starts=[1]
)
live_accuracy = select_rows(live_network_results, trainer="bpvs").set_index("method")
say(f"""
    On the first two of those textures, a network trained by BPVS scores
    {live_accuracy["accuracy"]["LBP"]:.0f} % with LBP and
    {live_accuracy["accuracy"]["Gabor"]:.0f} % with Gabor features.
""")
# Training amplifies rounding errors, so the output is not compared exactly.
assert live_accuracy["accuracy"].mean() > 85

# %% tags=["remove-input"]
show_source(experiments)

# %% [markdown]
# ## The papers' methods in the field
#
# Nearly every texture descriptor has two steps. It measures something in a small neighbourhood of
# each pixel, and then it *pools* those measurements over the patch into one vector. The families
# differ in what they measure, in how they pool, and in how much they learn from data. Liu et al.
# (2019) survey the recent ones.
#
# **Statistical methods** count grey levels in pairs or in runs, and summarize the counts (Haralick
# et al., 1973). [Co-occurrence and run lengths](../magoulas/cooccurrence_and_runs.py) belong here,
# and co-occurrence is the baseline that both papers share.
#
# **Model-based methods** fit a model to the patch, and use its parameters as features. Examples are
# Markov random fields (Krishnamachari and Chellappa, 1997), autoregressive models and the [fractal
# dimension](../magoulas/box_counting.py). The [adaptive filters](../sayadi/linear_filter.py) of
# Sayadi et al. are autoregressive models. Their abstract compares the exponential filter with
# "several other parametric features", that is, within this family. It makes no claim about LBP or
# Gabor filters, so this chapter adds context to that paper and does not contradict it.
#
# **Filter banks** convolve the image with fixed kernels, and pool the strength of each response.
# Gabor filters and wavelets are the usual choices, and Randen and Husøy (1999) compare many more.
# The [wavelet features](../magoulas/wavelets.py) of Magoulas et al. are a hybrid: they pool the
# responses of a filter bank with co-occurrence statistics. That paper studies how descriptors
# affect the training of a network, and its claim to the best accuracy is among the four that it
# tests.
#
# **Local patterns** assign each neighbourhood a code from a fixed list, and count the codes. LBP is
# the best known of these.
#
# **Textons** replace the fixed list with a learned one. Filter responses from training images are
# clustered, and the cluster centres are called textons (Leung and Malik, 2001). A patch is
# described by how often each texton is the nearest one. Such a histogram ignores where each texton
# occurs, so it is also called a *bag of words*. This book does not measure that family.
#
# **Pretrained networks** learn the filters too, from a large collection of unrelated images, and
# their responses are pooled as those of a filter bank are (Cimpoi et al., 2015). They came years
# after both papers, and need far more computation. [The next chapter](multiscale.py) measures two
# of them beside LBP.
#
# ## Summary
#
# - LBP is a histogram of local comparisons between pixels. It ignores brightness and contrast.
# - Gabor features are the mean and standard deviation of the response magnitudes of a filter bank,
#   with one filter for each frequency and orientation.
# - On random sets of textures, both are more accurate than the exponential filter of Sayadi et al.
#   A log-variance term in the classifier narrows that gap, and does not close it.
# - Gabor features keep their accuracy in heavy noise, and LBP does not.
# - The wavelet features of Magoulas et al. come close to both baselines on random sets of textures.
# - These results are for untuned settings and Brodatz textures, with one image for each class. They
#   do not test changes of lighting, scale or viewpoint.
#
# ## Exercises
#
# **1.** Halve the contrast of the patch. What happens to each descriptor? Then apply a gamma
# correction, which squares the intensities and keeps their order. Does LBP ignore that too? Try
# four neighbours as well as eight.

# %% tags=["hide-cell"]
# Solution
variants = [patch / 255, patch / 510, (patch / 255) ** 2]
original, halved, _ = tl.GaborBank().fit_transform(variants)
np.testing.assert_allclose(halved, original / 2, atol=1e-6)
# Without interpolation, the bits of the four axial neighbours are the pattern for P = 4.
original, halved, squared = map(compute_lbp_bits, variants)
assert (halved == original).all() and (squared == original)[..., ::2].all()
changed_fraction = (squared != original).any(axis=2).mean()
show_answer(f"""
    Halving the contrast halves every Gabor feature, since convolution is linear, and changes no
    pattern. With four neighbours, gamma correction changes no pattern either. With eight it changes
    {changed_fraction:.1%} of them, because an interpolated neighbour is a weighted mean, and the
    mean of squares is not the square of the mean.
""")

# %% [markdown]
# **2.** A filter multiplies the variance of white noise by $\sum \lvert g \rvert^2$. Approximate
# that sum by an integral. What fraction of the noise variance passes the filters at $f = 0.05$ and
# $f = 0.4$? For comparison, measure how many LBP bits change under noise at 0 dB.

# %% tags=["hide-cell"]
# Solution
noise_gains = {f: np.sum(abs(make_gabor_kernel(f, 0)) ** 2) for f in (0.05, 0.4)}
for frequency, gain in noise_gains.items():
    np.testing.assert_allclose(
        gain, 1 / (4 * np.pi * (0.562 / frequency) ** 2), rtol=0.01
    )
noisy_patch = tl.add_noise(patch, 0, seed=0)
flipped_fraction = np.mean(compute_lbp_bits(noisy_patch) != compute_lbp_bits(patch))
show_answer(f"""
    The integral is 1 / (4πσ²), so the two filters pass {noise_gains[0.05]:.2%} and
    {noise_gains[0.4]:.1%} of the noise variance. A wide envelope averages over many pixels. LBP
    compares adjacent pixels with almost no averaging, and {flipped_fraction:.0%} of its bits change
    on this patch. Bits that were independent of the texture would change about half of the time.
""")

# %% [markdown]
# **3.** Write a rotation-invariant LBP. Starting from `compute_lbp_bits`, put each uniform pattern
# in a bin for its number of ones, and all other patterns in one more bin. Check it against
# `tl.LocalBinaryPattern(rotation_invariant=True)`, and on the patch rotated by 90°. What can this
# descriptor no longer tell apart?


# %% tags=["hide-cell"]
# Solution
def compute_invariant_histogram(image):
    """Return the fractions of uniform patterns with 0 to 8 ones, then of all others."""
    bits = compute_lbp_bits(image).reshape(-1, 8)
    change_counts = np.sum(bits != np.roll(bits, 1, axis=1), axis=1)
    codes = np.where(change_counts <= 2, bits.sum(axis=1), 9)
    return np.bincount(codes, minlength=10) / len(codes)


histogram = compute_invariant_histogram(patch)
expected = tl.LocalBinaryPattern(rotation_invariant=True).fit_transform([patch])[0]
np.testing.assert_allclose(histogram, expected, atol=1e-3)
np.testing.assert_allclose(histogram, compute_invariant_histogram(np.rot90(patch)))
show_answer("""
    A rotation moves the arc of ones around the circle, and keeps its length. So the ten bins are
    the same for the rotated patch. The price is that horizontal and vertical stripes now have the
    same histogram.
""")

# %% [markdown]
# ## References
#
# - M. Cimpoi, S. Maji and A. Vedaldi. Deep filter banks for texture recognition and segmentation.
#   *Proc. IEEE Conference on Computer Vision and Pattern Recognition*, 3828–3836, 2015.
# - R. M. Haralick, K. Shanmugam and I. Dinstein. Textural features for image classification. *IEEE
#   Trans. Systems, Man, and Cybernetics* 3(6), 610–621, 1973.
# - S. Krishnamachari and R. Chellappa. Multiresolution Gauss-Markov random field models for texture
#   segmentation. *IEEE Trans. Image Processing* 6(2), 251–267, 1997.
# - T. Leung and J. Malik. Representing and recognizing the visual appearance of materials using
#   three-dimensional textons. *International Journal of Computer Vision* 43(1), 29–44, 2001.
# - L. Liu, J. Chen, P. Fieguth, G. Zhao, R. Chellappa and M. Pietikäinen. From BoW to CNN: two
#   decades of texture representation for texture classification. *International Journal of Computer
#   Vision* 127(1), 74–109, 2019.
# - B. S. Manjunath and W. Y. Ma. Texture features for browsing and retrieval of image data. *IEEE
#   Trans. Pattern Analysis and Machine Intelligence* 18(8), 837–842, 1996.
# - T. Ojala, M. Pietikäinen and D. Harwood. A comparative study of texture measures with
#   classification based on feature distributions. *Pattern Recognition* 29(1), 51–59, 1996.
# - T. Ojala, M. Pietikäinen and T. Mäenpää. Multiresolution gray-scale and rotation invariant
#   texture classification with local binary patterns. *IEEE Trans. Pattern Analysis and Machine
#   Intelligence* 24(7), 971–987, 2002.
# - T. Randen and J. H. Husøy. Filtering for texture classification: a comparative study. *IEEE
#   Trans. Pattern Analysis and Machine Intelligence* 21(4), 291–310, 1999.
