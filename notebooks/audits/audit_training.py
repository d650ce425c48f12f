# %% [markdown]
# # Audit 3: why do the networks fail to train?
#
# Magoulas et al. report that every run converged, some after a hundred epochs and some after half a
# million. They do not say whether they scaled the inputs. On raw features many of our runs never
# converge.
#
# **Mostly because of the inputs' scale.** Raw run lengths saturate the hidden units and are nearly
# collinear, and fractal inputs are far off centre. One trainer, ABP, can also climb onto a dead
# plateau. We switch each of these four causes off. With scaled inputs and enough epochs every run
# of Table 3 converges, as in the paper, but no one scaling gives all of its printed counts.

# %% tags=["hide-input"]
import texture_lib as tl
from texture_lib.companion import plots, records
from texture_lib.companion.display import say, show, show_source, table
from texture_lib.companion.plots import plot_published_row
from texture_lib.companion.summary import (
    interleave_published_rows,
    pivot_means,
    select_rows,
)
from texture_lib.protocols import albums, published
from texture_lib.protocols import audit_training as experiments
from texture_lib.protocols.jobs import DITHERING_MODES
from texture_lib.protocols.magoulas_brodatz import (
    DESCRIPTORS,
    MAX_EPOCHS,
    extract_crop_features,
)

# %% tags=["hide-input"]
saturation_results = records.load_record(
    experiments.INITIAL_SATURATION, scans=["as scanned"]
)
scaling_results = records.load_record(experiments.SCALINGS)
tolerance_results = records.load_record(experiments.ABP_TOLERANCES)
uncapped_results = records.load_record(experiments.UNCAPPED_TRAINING)
# A run that did not converge counts as MAX_EPOCHS.
scaling_results["gradients"] = scaling_results["gradients"].mask(
    scaling_results["capped"] == 1, MAX_EPOCHS
)
undithered_results = select_rows(scaling_results, scans="as scanned")
figure, axes_row = plots.panels(1, 2, height=4.2, sharey=True, sharex=True)
for axes, trainer in zip(axes_row, ("bp", "rprop")):
    rows = select_rows(undithered_results, trainer=trainer)
    plots.plot_intervals(
        axes, rows[rows["method"].isin(DESCRIPTORS)], "inputs", "gradients"
    )
    axes.axvline(MAX_EPOCHS, color="black", lw=0.7)
    axes.set(title=trainer, xlabel="epochs", xscale="log")
for axes, trainer in zip(axes_row, ("bp", "rprop")):
    plot_published_row(axes, published.MAGOULAS_GRADIENTS.loc[trainer])
plots.legend(figure)
show(
    figure,
    f"""The scaling matters as much as the descriptor. Means and spreads of ten starts, on one draw
    of crops from our twelve plates. The line is our cap of {MAX_EPOCHS:,} epochs, and stars are the
    paper's Table 3.""",
    alt="Epochs to converge under six scalings. Raw run lengths and fractal features hit the cap.",
    record="training_scalings",
)

# %% [markdown]
# ## Saturated, collinear or off centre

# %% tags=["remove-input"]
initial_statistics = saturation_results.set_index(["method", "inputs"])
bp_epochs, rprop_epochs = (
    pivot_means(
        select_rows(undithered_results, trainer=trainer), "method", "inputs", "gradients"
    )
    for trainer in ("bp", "rprop")
)
bp_accuracy = pivot_means(
    select_rows(undithered_results, trainer="bp"), "method", "inputs"
)
raw_accuracy, scaled_accuracy = bp_accuracy.loc[
    "Run length", ["raw", "divided by maximum"]
]
raw_statistics = initial_statistics.loc["Run length", "raw"]
scaled_statistics = initial_statistics.loc["Run length", "divided by maximum"]
max_input, saturation = raw_statistics[["largest input", "saturated"]]
explained_variance = saturation_results.groupby("method")["in two components"].first()
variance_256_levels = explained_variance["Run length"]
variance_8_levels = explained_variance["Run length, 8 levels"]
speedups = (bp_epochs["standardised"] / bp_epochs["decorrelated"])[list(DESCRIPTORS)]
run_length_speedup = speedups["Run length"]
max_other_speedup = speedups.drop("Run length").max()
# The percentage of the inputs' energy that lies in their mean.
fractal_offset = initial_statistics["offset"]["Fractal", "divided by maximum"]
wavelet_offset = initial_statistics["offset"]["Wavelet", "divided by maximum"]
raw_epochs, scaled_epochs, centered_epochs = rprop_epochs.loc[
    "Fractal", ["raw", "divided by maximum", "centred"]
]
assert raw_statistics["codes"] == 1 and scaled_statistics["saturated"] == 0
assert speedups.idxmax() == "Run length"
assert scaled_epochs > 20 * centered_epochs
say(f"""
    **Raw run lengths saturate the hidden units.** One feature reaches
    {max_input:,.0f}. Before training, {saturation:.0f} % of the hidden outputs are
    within 0.01 of 0 or 1, and all 120 patterns get the same ones. BP ends at
    {raw_accuracy:.0f} % on the test crops, which is chance. Dividing each feature
    by its maximum ends the saturation, and BP reaches
    {scaled_accuracy:.0f} %.

    **They are also nearly collinear.** At 256 levels most runs are one pixel long, and two
    principal components hold {variance_256_levels:.1f} % of the five features' variance.
    Decorrelating standardised inputs makes BP {run_length_speedup:.1f} times as fast, against at
    most {max_other_speedup:.1f} for the other descriptors. With 8 levels that share is
    {variance_8_levels:.1f} %, and BP needs
    {bp_epochs["standardised"]["Run length, 8 levels"]:,.0f} epochs instead of
    {bp_epochs["standardised"]["Run length"]:,.0f}.

    **Fractal inputs are off centre.** Dimensions lie between 2 and 3. Even divided by their
    maximum, {fractal_offset:.1f} % of their energy is the same in
    every pattern, against {wavelet_offset:.0f} % for wavelets.
    Rprop needs {raw_epochs:,.0f} epochs on raw ones, and {scaled_epochs:,.0f}
    after dividing. Subtracting the mean, and nothing else, cuts that to {centered_epochs:,.0f}.
""")

# %% [markdown]
# ## The dead plateau
#
# ABP accepts a step that raises the error by up to a *tolerance*, customarily 4 %. With twelve
# classes and 120 patterns, a network that ignores its input can reach an error of 55. One whose
# outputs are all zero has 60, and almost no gradient. A few accepted rises lead from the one to
# the other. Here that happens live, on the open textures:

# %% tags=["hide-input"]
descriptors = {"Wavelet": DESCRIPTORS["Wavelet"]}
((_, features),) = extract_crop_features(albums.open_twelve(), descriptors, seed=0)
figure, axes = plots.panels(height=2.6)
for tolerance, line_style in {0.04: "-", 0.01: "--"}.items():
    network = tl.FeedforwardClassifier(
        30, "abp", 0, tolerance=tolerance, max_epochs=400, error_goal=0, standardize=False
    ).fit(features.train, features.train_labels)
    axes.plot(network.loss_curve_, line_style, label=f"tolerance {tolerance:.0%}")
axes.set(xlabel="epoch", ylabel="error", ylim=(40, 65))
axes.legend()
show(
    figure,
    "ABP on raw wavelet features, twice from one start.",
    alt="With a tolerance of 4 % the error climbs to 60 and stays. With 1 % it falls.",
)
abp_results = select_rows(tolerance_results, scans="as scanned").assign(
    converged=lambda rows: 100 - 100 * rows["capped"]
)
table(
    pivot_means(abp_results, "tolerance", "method", "converged").rename("{:.0%}".format),
    "On Brodatz: the share of ten ABP runs on raw inputs that converge, in %.",
    digits=0,
    record="training_tolerances",
)

# %% tags=["remove-input"]
final_losses = select_rows(abp_results, tolerance=0.04)["loss"]
plateau_count = final_losses.between(59.5, 60.5).sum()
say(f"""
    With 4 %, {plateau_count} of the {len(final_losses)} runs end at an error of 60. Our
    other experiments allow 1 %, the most at which it trains on raw wavelet features.
""")

# %% [markdown]
# ## Table 3, with every run finished
#
# Standardised fractal inputs train in a few thousand epochs at most, so they cannot explain the
# printed counts. Inputs that are divided but not centred might. We rerun the table with those, and
# with a cap of a million epochs, which is above every printed count.

# %% tags=["hide-input"]
published_counts = published.MAGOULAS_GRADIENTS
gradient_counts = {
    dithering: pivot_means(
        select_rows(uncapped_results, scans=dithering), "trainer", "method", "gradients"
    )
    for dithering in DITHERING_MODES
}
table(
    interleave_published_rows(published_counts, gradient_counts["as scanned"]),
    """Gradient evaluations, with each input divided by its maximum: means of three starts, in one
    draw of crops from our plates as scanned.""",
    digits=0,
    record="training_to_the_end",
)

# %% tags=["remove-input"]
ratios, dithered_ratios = (
    gradient_counts[dithering] / published_counts for dithering in DITHERING_MODES
)
min_ratio, max_ratio = ratios[["Wavelet", "Co-occurrence"]].stack().agg(["min", "max"])
slowest_methods = gradient_counts["as scanned"].idxmax(axis=1)
assert not uncapped_results["capped"].any() and (slowest_methods == "Run length").all()
say(f"""
    **Every run converges, as in the paper, and half of the table comes near.** The wavelet and
    co-occurrence counts are {min_ratio:.1f} to {max_ratio:.1f} times the printed ones. Fractal
    features become slow, though they need only {ratios["Fractal"].min():.0%} to
    {ratios["Fractal"].max():.0%} of the printed counts. But run lengths are now the slowest of all,
    at {ratios["Run length"].min():.0f} or more times the printed counts, and still
    {dithered_ratios["Run length"].min():.0f} or more on dithered plates.
""")

# %% [markdown]
# ## The same code, live

# %% tags=["hide-input", "remove-output"]
live_results = experiments.INITIAL_SATURATION.run(
    albums.open_twelve(), {"Run length": tl.RunLength()}, scans=DITHERING_MODES[:1]
)
table(
    live_results.set_index("inputs")[["largest input", "saturated", "codes"]],
    """Run lengths of the open textures, before training. The share of
    saturated hidden outputs is in %, and a code is one distinct set of them.""",
)

# %% tags=["remove-input"]
live_saturation = live_results.set_index("inputs")["saturated"]
say(f"""
    On the open textures too, raw run lengths saturate {live_saturation["raw"]:.0f} % of the hidden
    outputs before training, and standardised ones {live_saturation["standardised"]:.0f} %.
""")
show_source(experiments)
