# %% [markdown]
# # Speed
#
# How fast is the library beside the tools that you would otherwise use? These figures are recorded.
# `make bench` installs the peers in an environment of their own and measures everything again.

# %% tags=["hide-input"]
import json

import pandas as pd

from texture_lib.companion import TIMINGS_DIRECTORY, plots
from texture_lib.companion.display import say, show, table

peers = pd.read_csv(TIMINGS_DIRECTORY / "peers.csv")
scaling = pd.read_csv(TIMINGS_DIRECTORY / "scaling.csv", index_col="method")
large_map = pd.read_csv(TIMINGS_DIRECTORY / "large_map.csv").iloc[0]
machine = json.loads((TIMINGS_DIRECTORY / "peers.json").read_text())
for call_mode in ("single", "batch"):  # add a column of speedups for each
    peers[call_mode] = peers["peer ms"] / peers[f"{call_mode} ms"]

# %% tags=["remove-input"]
# Keep the end-to-end timings: those of the fit alone omit building the window matrix.
end_to_end = peers[peers["peer"] != "SGDRegressor, fit alone"]
fastest_peers = end_to_end.loc[
    end_to_end.groupby(["work", "size"], sort=False)["single"].idxmin()
]
speedups = fastest_peers["single"]
worst, best = fastest_peers.loc[speedups.idxmin()], fastest_peers.loc[speedups.idxmax()]
say(f"""
    **Against the fastest peer that we found for each job, the median ratio is
    {speedups.median():.0f}.** It runs from {worst["single"]:.1f} ({worst["work"]},
    {worst["size"]}) to {best["single"]:.0f} ({best["work"]}, {best["size"]}). That is for one image
    a call; small images gain more in a batch. Some peers [do more work](#method) than we do, and
    where we found no library, the peer is the chapter's own NumPy code.
""")

# %% tags=["hide-input"]
figure, axes = plots.panels(height=4.6)
axes.plot(fastest_peers["single"], fastest_peers["work"], "o", label="one image a call")
axes.plot(
    fastest_peers["batch"], fastest_peers["work"], "|", ms=10, mew=2, label="in a batch"
)
axes.set(xscale="log", xlabel="times as fast as the peer", xlim=(0.5, None))
axes.set_xticks([x for x in (1, 10, 100, 1000) if x < axes.get_xlim()[1]])
axes.xaxis.set_major_formatter("{x:g}")
axes.invert_yaxis()
axes.grid(axis="y", alpha=0.3)
plots.legend(figure)
show(
    figure,
    "The fastest peer's time over ours, on one core, with a mark for each size of image.",
    alt="Speed ratios on a logarithmic axis, in a row for each kind of work.",
)

# %% tags=["remove-input"]
speedup_labels = peers[["single", "batch"]].map("{:.1f}×".format, na_action="ignore")
table(
    peers[["size"]]
    .assign(ms=peers["single ms"], **speedup_labels)
    .set_axis((peers["work"] + " against " + peers["peer"]).rename("work")),
    "Our milliseconds for a single call, and the peer's time over ours.",
    digits=2,
)

# %% [markdown]
# ## Method
#
# Both sides run in one process on one thread, in alternating rounds, and each keeps its best time.
# Ours are timed through `transform`, with its checks. The images are open textures that the kernels
# were not tuned on. Before timing, the benchmark checks that the two sides give the same values,
# within the limits listed below. The memory allocator is warmed first, which helps the NumPy peers.

# %% tags=["remove-input"]
packages = ", ".join(f"{name} {version}" for name, version in machine["packages"].items())
say(f"""
    Measured on {machine["date"]} on {machine["cores"]} cores of an {machine["processor"]}
    ({machine["design"]}), with Python {machine["python"]}, {packages}. The BLAS kernels were
    {", ".join(machine["blas"]) or "of an unknown kind"}.
""")

# %% [markdown]
# Several peers do more work than we do, so the ratios are what a user gains, not a verdict on their
# code:
#
# - **mahotas** and we compute the same 13 features at each angle, which the benchmark
#   [converts](../book/library.md#conventions) to compare. As the peer of the wavelet descriptor it
#   computes 13 to our four. There both sides call PyWavelets, which takes most of our time.
# - **scikit-image** builds and normalises whole 256×256 co-occurrence matrices.
# - **pictologics** computes 25 co-occurrence or 16 run-length features, in code made for volumes.
#   It merges the angles, so only homogeneity and run percentage can be compared.
# - **SGDRegressor** needs a matrix of all the windows, or of their series, and its time includes
#   building that. The rows marked *fit alone* leave it out, although our own time still covers it.
# - **padasip** updates all 6,480 weights, where we update one triangle.
# - **ITK** computes eight features of one merged matrix. We compute seven at each of four angles,
#   and compare the contrast.
# - **MLPClassifier** minimises cross-entropy, so only the time of an epoch is compared.
#
# For [the two standard baselines](beyond/baselines.py), both sides do equal work:
#
# - **LBP** histograms are identical on both sides. scikit-image takes one pixel at a time, and our
#   kernel vectorizes along each row.
# - **Gabor** features come from the same 24 kernels on both sides, in single precision and with
#   reflected borders. scikit-image convolves in two dimensions, and we convolve along each axis in
#   turn. It is so much slower that we time it on only two of the batch's patches.
#
# ## Where the limits are
#
# LMS is sequential, so only the work inside one step can run in parallel. Volterra's step is one
# pass over its triangle of weights. The exponential filter's largest cost is two 9×9 matrix
# products for each window, which the processor's rate of multiplication bounds. Next come the LMS
# update, and moving windows into and out of the layout that the products need.
#
# Counting is limited by memory. Each pair of pixels is one increment at an unpredictable place in a
# table, which cannot be vectorised. pictologics is compiled code of the same kind, so on large
# images, where its overheads fade, our lead is smallest. On one small patch, the gap between the
# single call and the batch is the cost of the Python call. The rest is shared between counting and
# reading the table out.
#
# A network's epoch rests on five matrix products in BLAS, which the peer also calls. The largest
# cost of `MultiscaleStatistics` is its covariances. Their logarithms are computed several at once.
# `GaborBank` spends about half of its time on matrix products in BLAS, and the rest on magnitudes
# and their statistics.
#
# The ratios move with the processor, and on a shared machine from run to run, some by a third.
# The filters take eight floats at a time with AVX-512, and otherwise four.
# Leave `OPENBLAS_CORETYPE` unset when you measure: it can hold NumPy and
# our networks to slower kernels.
#
# ## Segmenting and labelling whole images
#
# `PixelClassifier` is timed against the
# [scikit-image baseline](beyond/segmentation.py#on-labelled-micrographs), on grey mosaics of three
# textures. The work differs: ours has about six times as many features, and a small
# network in place of 50 trees.

# %% tags=["remove-input"]
pixels = pd.read_csv(TIMINGS_DIRECTORY / "pixels.csv", index_col="work")
pixels["ratio"] = pixels["scikit-image"] / pixels["one core"]
table(
    pixels[["one core", "two cores", "scikit-image", "ratio", "MB"]]
    .round({"MB": 0})
    .astype({"MB": int}),
    """PixelClassifier's seconds; scikit-image's seconds on one core, and its time over
    ours; and our peak memory on two cores. The last image has ten times the pixels of the
    one before it.""",
    digits=2,
)

# %% [markdown]
# `TextureClassifier` is timed against DINOv2-small, a pretrained network, in `make bench-networks`.
# The work differs here too. We read a few patches at full resolution, and more only if they
# disagree or fit no class, so a hard image takes several times as long. The network sees the whole
# image reduced to 224×224 pixels, and its time leaves out any classifier.

# %% tags=["remove-input"]
labelling = pd.read_csv(TIMINGS_DIRECTORY / "networks_images.csv")
labelling = labelling.pivot_table("ms an image", ["image", "zoom"], "method", sort=False)
table(
    labelling.assign(ratio=labelling["DINOv2-small"] / labelling["TextureClassifier"]),
    """Milliseconds to label one 640×480 image on one core, as the mean over 16 bundled
    textures, and the network's time over ours.""",
)

# %% [markdown]
# ## What you wait for

# %% tags=["remove-input"]
table(
    pd.read_csv(TIMINGS_DIRECTORY / "calls.csv", index_col="work")
    .round({"MB": 0})
    .astype({"MB": int}),
    """Seconds on two cores, and peak memory beyond the input. The files are 200×200 pixels, in 16
    classes. fit, predict and segment are TextureClassifier's, with zoom=2 and rotate=True. A map
    takes every 15×15 window of a 256×256 image.""",
    digits=2,
)

# %% [markdown]
# ## Scaling

# %% tags=["remove-input"]
table(
    scaling[["ms a patch", "two cores", "first call s", "cached s"]],
    """Time for a 64×64 patch in a batch of 2,000; the gain from a second core; and the seconds of
    the very first call, which compiles, and of the first call in a later process. Volterra has
    order 5.""",
    digits=2,
)
table(
    scaling.filter(like="10×"),
    """Growth from 200 to 2,000 patches, and from one image of 256×256 to one of 810×810. Linear
    growth is 10. Memory is what Python's tracemalloc sees.""",
)
say(f"""
    A co-occurrence map of a 4096×4096 image (15×15 window, 32 levels, four features at one angle)
    takes {large_map["seconds"]:.1f} s on one core, and {large_map["extra MB"]:.0f} MB beyond its
    {large_map["output MB"]:.0f} MB of output.
""")
