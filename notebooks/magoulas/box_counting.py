# %% [markdown]
# # Roughness by box counting
#
# How rough is a texture? See it as a landscape, with grey level as height, and cover it with boxes.
# Halve the boxes' size. A smooth landscape needs four times as many; one so rough that it fills the
# space needs eight times as many. In general the count grows $2^D$-fold, and $D$, between 2 and 3,
# is the *fractal dimension*. This chapter follows section 2.3 of Magoulas et al.

# %% tags=["hide-input"]
import numpy as np
import pandas as pd
import scipy

import texture_lib as tl
from texture_lib.companion import diagrams, plots
from texture_lib.companion.display import say, show, show_answer

# %% tags=["parameters"]
# Change these, and the chapter follows.
TEXTURE = "old_brick"  # or any other name in tl.data.open_textures()
SIZE = 128  # the side of the patch

# %% tags=["hide-input"]
profile = tl.data.open_textures()[TEXTURE][200, :128].astype(float)
figure, axes_row = plots.panels(1, 3, height=2.7, sharey=True)
for axes, s in zip(axes_row, (32, 16, 8)):
    cells, box_height = profile.reshape(-1, s), s * 256 / 128
    k, l = cells.min(axis=1) // box_height, cells.max(axis=1) // box_height
    boxes = [(i, j) for i in range(len(cells)) for j in np.arange(k[i], l[i] + 1)]
    left, bottom = (np.array(boxes) * (s, box_height)).T
    axes.bar(
        left,
        box_height,
        s,
        bottom,
        align="edge",
        color=diagrams.PALE_BLUE,
        edgecolor=plots.BLUE,
        lw=0.5,
    )
    axes.plot(np.arange(128) + 0.5, profile, color="black", lw=1)
    axes.set(title=f"s = {s}: {len(boxes)} boxes", xlabel="pixel", ylim=(0, 256))
axes_row[0].set_ylabel("grey level")
show(
    figure,
    f"""One row of {TEXTURE}, covered by boxes that are s pixels wide. A row is a curve and not a
    landscape, so halving the boxes takes only two to four times as many.""",
    alt="A jagged profile covered by large, medium and small boxes.",
)

# %% [markdown]
# ## Counting
#
# Cut an $M \times M$ image into cells of side $s$, so that the scale is $r = s/M$. Over each cell,
# stack boxes that are $256\,r$ grey levels high. If the darkest pixel of cell $(i,j)$ is in box $k$
# and its brightest in box $l$, the cell needs
#
# $$
# n_r(i,j) = l - k + 1
# $$
#
# boxes. With $N_r$ the total over all cells, the dimension $D$ is the slope of the best line
# through
#
# $$
# \log N_r = D \log(1/r) + \text{constant}
# $$
#
# ## By hand
#
# Take an 8×8 image in which every row is `0 0 0 0 0 150 0 150`. A cell in its flat left half needs
# one box. A cell in its striped right half reaches from box $k = 0$ to the box $l$ that holds 150.
#
# | $s$ | $r$ | Box height | $l$ | $N_r$, left + right |
# |---|---|---|---|---|
# | 2 | 1/4 | 64 | 2 | 8 × 1 + 8 × 3 = 32 |
# | 4 | 1/2 | 128 | 1 | 2 × 1 + 2 × 2 = 6 |
#
# Halving the boxes multiplied their number by $32/6$, so $D = \log_2(32/6) = 2.415$.
#
# The code takes $s = 2, 4, \ldots, M/2$, and finds a cell's extremes from those of its quarters.


# %%
def split_block_corners(image):
    """Return one subimage per corner of the 2×2 blocks; drop an odd last row or column."""
    row_count, column_count = 2 * (np.array(image.shape) // 2)
    return [image[i:row_count:2, j:column_count:2] for i in (0, 1) for j in (0, 1)]


def count_boxes(image):
    """Yield (r, N_r) for each cell side s, by differential box counting."""
    M, cell_min, cell_max = min(image.shape), image, image
    for s in 2 ** np.arange(1, int(np.log2(M))):
        r = s / M
        cell_min = np.minimum.reduce(split_block_corners(cell_min))
        cell_max = np.maximum.reduce(split_block_corners(cell_max))
        k = np.floor(cell_min / (256 * r) + 1e-11)  # 1e-11 absorbs rounding errors
        l = np.floor(cell_max / (256 * r) + 1e-11)
        n_r = l - k + 1
        N_r = n_r.mean() / r**2  # equals n_r.sum() if 1 / r² cells tile the image
        yield r, N_r


example_image = np.tile([0, 0, 0, 0, 0, 150, 0, 150], (8, 1))
for r, N_r in count_boxes(example_image):
    print(f"r = {r}: N_r = {N_r:.0f}")

# %% [markdown]
# The dimension is the slope of those counts. A flat image needs one box a cell, so $D = 2$. A black
# and white checkerboard needs every box of every stack, so $D = 3$.


# %%
def estimate_dimension(image):
    """Return D, the least-squares slope of log N_r against log(1 / r)."""
    r, N_r = np.transpose(list(count_boxes(image)))
    D, intercept = np.polyfit(np.log(1 / r), np.log(N_r), 1)
    return D


constant_image, checkerboard = np.zeros((8, 8)), np.tile([[0, 255], [255, 0]], (4, 4))
examples = {"tiny": example_image, "flat": constant_image, "checkerboard": checkerboard}
for name, image in examples.items():
    print(f"{name}: D = {estimate_dimension(image):.3f}")

# %% [markdown]
# ## Seven dimensions
#
# Different textures can be equally rough, so the paper measures six more images: the patch blurred,
# and its differences across and down; then the same three of the blurred image. Each filter has
# four weights, or *taps*, which lie two pixels apart the second time. We stretch each difference to
# 0..255, the range that the boxes cover.


# %%
def apply_dilated_filter(image, taps, axis, spacing):
    """Correlate `image` along `axis` with four taps that are `spacing` pixels apart."""
    kernel = np.zeros(4 * spacing + 1)
    kernel[spacing::spacing] = taps  # zeros between the taps (à trous)
    return scipy.ndimage.correlate1d(image, kernel, axis, mode="reflect")


def stretch_contrast(image):
    """Rescale `image` linearly to 0..255. A constant image becomes 0."""
    return (image - image.min()) * 255 / (np.ptp(image) or 1)


def compute_feature_images(image):
    """Return seven images: `image`, its two smoothed copies and four detail images."""
    lowpass, highpass = np.array([1, 3, 3, 1]) / 8, [0, -2, 2, 0]
    approximations, details = [image.astype(float)], []
    for spacing in (1, 2):
        previous = approximations[-1]
        x_difference = apply_dilated_filter(previous, highpass, 1, spacing)
        y_difference = apply_dilated_filter(previous, highpass, 0, spacing)
        details.append(stretch_contrast(x_difference))
        details.append(stretch_contrast(y_difference))
        y_smoothed = apply_dilated_filter(previous, lowpass, 0, spacing)
        approximations.append(apply_dilated_filter(y_smoothed, lowpass, 1, spacing))
    return approximations + details


# %% [markdown]
# [`FractalDimension`](../../book/api.md#texture_lib.FractalDimension) returns the same seven
# dimensions from compiled code.

# %%
patch = tl.data.open_textures()[TEXTURE][:SIZE, :SIZE]
numpy_features = [estimate_dimension(image) for image in compute_feature_images(patch)]
descriptor = tl.FractalDimension()
library_features = descriptor.fit_transform([patch])[0]
np.testing.assert_allclose(library_features, numpy_features)

# %% tags=["hide-input"]
image_names = [
    name.removeprefix("dimension_") for name in descriptor.get_feature_names_out()
]
titles = [f"{name}\nD = {D:.2f}" for name, D in zip(image_names, library_features)]
show(
    plots.gallery(compute_feature_images(patch), titles, columns=4),
    f"The seven images of a patch of {TEXTURE}, each with its dimension.",
    alt="A patch, two blurred copies, and four images of its edges.",
)

# %% [markdown]
# ## The estimate is biased
#
# A *fractional Brownian surface* is noise whose amplitude falls with the frequency $f$ as
# $f^{D-4}$. Its dimension $D$ is known, so we can test the method on it.


# %% tags=["hide-input"]
def make_brownian_surface(D, rng, M=256):
    """Return an M×M fractional Brownian surface of dimension D, by spectral synthesis."""
    f = np.hypot(*np.meshgrid(np.fft.fftfreq(M), np.fft.fftfreq(M)))
    f[0, 0] = np.inf  # zeroes the DC component
    spectrum = np.fft.fft2(rng.normal(size=(M, M))) * f ** (D - 4)
    return stretch_contrast(np.fft.ifft2(spectrum).real)


rng, true_dimensions = np.random.default_rng(0), [2.1, 2.3, 2.5, 2.7, 2.9]
surfaces = {
    D: [make_brownian_surface(D, rng) for _ in range(10)] for D in true_dimensions
}
estimates = pd.DataFrame(
    {D: map(estimate_dimension, samples) for D, samples in surfaces.items()}
)

example_surfaces = {f"true D = {D}": surfaces[D][0] for D in true_dimensions[::2]}
show(
    plots.gallery(list(example_surfaces.values()), list(example_surfaces), columns=3),
    "Three surfaces of known dimension.",
    alt="Clouds of growing roughness.",
)
figure, axes = plots.panels(height=2.6)
axes.plot([2, 3], [2, 3], color="black", lw=0.7)
axes.errorbar(
    true_dimensions, estimates.mean(), estimates.std(), **plots.style("Fractal")
)
axes.set(xlabel="true dimension", ylabel="estimate")
show(
    figure,
    "The mean estimate over ten surfaces of each kind. The black line is the truth.",
    alt="A curve that rises more slowly than the truth.",
)
assert estimates.mean().is_monotonic_increasing
min_D, max_D = true_dimensions[0], true_dimensions[-1]
say(f"""
    A true {min_D} reads as {estimates[min_D].mean():.2f}, and a true {max_D} as only
    {estimates[max_D].mean():.2f}: a small cell has too few pixels to show its full range. The
    ranking is right, and a steady bias does not trouble a classifier.
""")

# %% [markdown]
# ## What the paper leaves open
#
# It speaks of cubes and gives no sizes. Our boxes are cubes when $M = 256$, and their sizes follow
# common descriptions of Sarkar and Chaudhuri's method. For the six further images it follows
# Karayiannis and Stouraitis, who use the dyadic wavelet transform of Mallat and Zhong. We took its
# taps from other people's implementations. Mirroring the borders and stretching the differences are
# our choices.
#
# ## Exercise
#
# A true fractal dimension does not change when heights are scaled. Does this estimate?

# %% tags=["hide-cell"]
# Solution
low_contrast_patch = np.rint(patch / 4).astype(np.uint8)
D_original, D_scaled = descriptor.fit_transform([patch, low_contrast_patch])
show_answer(f"""
    It can, since the boxes are fixed in grey levels: a quarter of the contrast takes the
    patch from {D_original[0]:.2f} to {D_scaled[0]:.2f}, while the four stretched images move by
    at most {np.abs(D_scaled - D_original)[3:].max():.3f}.
""")
