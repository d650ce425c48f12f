# %% [markdown]
# # Colour
#
# Both papers work in grey, and Sayadi et al. name colour as future work. No new descriptor is
# needed: [`PerChannel`](../../book/api.md#texture_lib.PerChannel) runs any of them on red, green
# and blue in turn, and joins the results. We use it on the task where grey did worst:
# [polyps in videos that training never saw](../magoulas/colonoscopy.py). As there, nothing here is
# fit for diagnosis.

# %% tags=["hide-input"]
import skimage

import texture_lib as tl
from texture_lib.companion import plots, records
from texture_lib.companion.display import say, show, show_source, table
from texture_lib.companion.summary import (
    average_by_seed,
    format_interval,
    format_mean_std,
    pivot_means,
)
from texture_lib.protocols import colour as experiments
from texture_lib.protocols import frames

# %% [markdown]
# For example, here is one feature of a colour photograph, once for each channel.

# %%
cat_image = skimage.data.chelsea()
descriptor = tl.PerChannel(tl.RunLength()).set_output(transform="pandas")
features = descriptor.fit_transform([cat_image]).filter(like="run_percentage")
print(features.T.round(3).to_string(header=False))

# %% [markdown]
# ## Does colour help?

# %% tags=["remove-input"]
results = records.load_record(experiments.COLOR_COMPARISON)
color_gains = {
    method: average_by_seed(results, method=method, input="colour")
    - average_by_seed(results, method=method, input="grey")
    for method in results["method"].unique()
}
gain_intervals = {method: format_interval(gain) for method, gain in color_gains.items()}
mean_accuracy = pivot_means(results, "method", "input")
color_accuracy = mean_accuracy["colour"]
multiscale_grey = mean_accuracy["grey"]["Multiscale"]
paper_methods = ["Wavelet", "Co-occurrence", "Linear"]
assert all(tl.mean_interval(color_gains[method])[1] > 0 for method in paper_methods)
assert color_accuracy.idxmax() == "Mean alone"
say(f"""
    **A little, and not as texture.** Colour adds {gain_intervals["Wavelet"]} points to the wavelet
    features, and about as much to the other two from the papers. But a window's mean colour
    alone scores {color_accuracy["Mean alone"]:.0f} %, which no colour texture descriptor beats.
    Our own descriptor scores {multiscale_grey:.0f} % in grey, and colour changes that by
    {gain_intervals["Multiscale"]}. None of this is near a useful detector.
""")

# %% tags=["hide-input"]
summary = format_mean_std(results, "method", "input")
summary["colour − grey"] = [gain_intervals[method] for method in summary.index]
table(
    summary,
    "Accuracy in % on unseen videos, over ten splits. Chance is 50 %.",
    record="colour",
)

# %% [markdown]
# ## The experiment
#
# Two thirds of the video sequences train, and the others test. Each descriptor sees the same 32×32
# windows, in grey and in colour, and feeds linear discriminant analysis. The window's mean colour,
# three numbers with no texture in them, is the baseline. The ten splits reuse the same videos, so
# the intervals describe this data set only.

# %% tags=["remove-input"]
show_source(experiments)

# %% [markdown]
# ## The same code, live
#
# The stand-ins are tiles of two colour photographs that come with scikit-image: a cat, with a disc
# cut from a cup of coffee. Each tile plays the part of a video.

# %% tags=["hide-input"]
tiles = frames.make_synthetic_frames(cat_image, skimage.data.coffee(), side=128)
show(
    plots.gallery(
        [tile.image for tile in tiles],
        [f"tile {tile.sequence}" for tile in tiles],
        columns=len(tiles),
    ),
    "The task is to tell windows inside the disc from windows outside it.",
    alt="Square tiles of a cat's fur, each with a disc from a photograph of a coffee cup.",
)
live_results = experiments.COLOR_COMPARISON.run(tiles, seed=[0])
live_accuracy = pivot_means(live_results, "method", "input")
grey, color = live_accuracy.loc["Mean alone", ["grey", "colour"]]  # accuracies in %
best_texture_accuracy = live_accuracy["colour"].drop("Mean alone").max()
say(f"""
    On unseen tiles, the mean alone scores {grey:.0f} % in grey and {color:.0f} % in colour. The
    best texture descriptor in colour scores {best_texture_accuracy:.0f} %.
""")
