# %% [markdown]
# # Segmentation
#
# So far each patch held one texture. Real images hold several, and *segmentation* gives each pixel
# its class. Sayadi et al. name this as future work. The library has two tools for it:
# [`PixelClassifier`](../../book/api.md#texture_lib.PixelClassifier) for thin structures, as in
# micrographs, and [`TextureClassifier.segment`](#large-regions-of-texture) for large regions.
#
# ## From a few scribbles
#
# This micrograph of colon tissue comes with scikit-image. We mark three classes with nine
# *scribbles*: thin strokes, as you would paint them in napari or ilastik. They form a *label
# image*, an integer array of the image's height and width, in which 0 means "no label".

# %% tags=["hide-input"]
from itertools import product

import numpy as np
from scipy.ndimage import gaussian_filter
from skimage import data, draw
from skimage.feature import hessian_matrix_eigvals
from skimage.segmentation import expand_labels
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import scale

import texture_lib as tl
from texture_lib.companion import plots, records
from texture_lib.companion.display import say, show, show_source, table
from texture_lib.companion.summary import format_interval, format_mean_std, pivot_means
from texture_lib.protocols import albums, micrographs
from texture_lib.protocols import segmentation as experiments
from texture_lib.protocols.jobs import DITHERING_MODES

# %%
image = data.immunohistochemistry()
STROKES = {  # each is (row, column) of its start, then of its end
    "gland": [(60, 30, 200, 110), (40, 400, 220, 410), (330, 100, 470, 130)],
    "stroma": [(290, 170, 400, 200), (60, 490, 300, 470), (420, 400, 490, 400)],
    "empty": [(300, 15, 440, 20), (60, 305, 165, 365), (415, 450, 465, 455)],
}
scribbles = np.zeros(image.shape[:2], np.uint8)
for label, strokes in enumerate(STROKES.values(), start=1):
    for stroke in strokes:
        scribbles[draw.line(*stroke)] = label
scribbles = expand_labels(scribbles, 1)  # makes the strokes about 3 pixels wide

pixel_model = tl.PixelClassifier(unlabeled=0, random_state=0)
pixel_model.fit([image], [scribbles])
(probabilities,) = pixel_model.predict_proba([image])
predicted_labels = pixel_model.classes_[probabilities.argmax(axis=2)]  # as predict does

# %% tags=["hide-input"]
class_colors = plots.distinct_colours(len(STROKES))
figure, (input_axes, label_axes, probability_axes) = plots.panels(1, 3, height=3)
is_scribbled = scribbles[..., None] > 0
overlay = np.where(is_scribbled, class_colors[scribbles.clip(1) - 1], image // 2 + 127)
plots.picture(input_axes, overlay, "scribbles")
plots.picture(label_axes, class_colors[predicted_labels - 1], "predicted class")
heatmap = plots.picture(
    probability_axes, probabilities[..., 1], "probability of stroma", cmap="magma", vmax=1
)
figure.colorbar(heatmap, shrink=0.8)
for name, color in zip(STROKES, class_colors):
    label_axes.plot([], "s", color=color / 255, label=name)
plots.legend(figure)
show(
    figure,
    f"""Scribbles on {is_scribbled.mean():.1%} of the pixels label the whole image.
    Stroma is the tissue between the glands. The scribbles are model-labelled, as an
    illustration; no pathologist has checked them.""",
    alt="A stained section with nine strokes, its segmentation, and a probability map.",
)

# %% [markdown]
# The *probability map* shows where the model is undecided. Paint more there, and wherever it is
# wrong, and train again. It can be confidently wrong about a structure that no scribble covers.
#
# ## The features of a pixel
#
# The method is that of Magoulas et al., applied at every pixel: texture features go into a small
# neural network. One pixel has no texture, so the features describe its surroundings, at several
# scales. Let $I_\sigma$ be the image blurred by a Gaussian with a standard deviation of $\sigma$
# pixels. Its derivatives describe structures of about that size:
#
# - The *gradient magnitude* $\lVert\nabla I_\sigma\rVert$ is large at an edge.
# - The *Hessian* is the 2×2 matrix of second derivatives. Its eigenvalues
#   $\lambda_1 \ge \lambda_2$ are the largest and the smallest curvature. Along a dark line,
#   $\lambda_1$ is positive and $\lambda_2$ is near zero. On a dark spot both are positive, and on a
#   bright spot both are negative.
#
# These say what is *at* a pixel. To say what kind of region it lies in, *pool* them: average them
# with a wider Gaussian $G_\rho$. Positive and negative curvatures would cancel in an average, so
# each is first split into its two signs, which is called *half-wave rectification*. A response $r$
# then gives two *pooled energies*, in which a small $\epsilon$ keeps the logarithm finite:
#
# $$ E^{\pm} = \ln\bigl(\epsilon + G_\rho * \max(\pm r, 0)\bigr) $$


# %%
def compute_pixel_features(grey, sigma, rho):
    """Return the feature maps of one scale, by name."""
    blurred = gaussian_filter(grey, sigma)
    dy, dx = np.gradient(blurred)
    (dyy, dxy), dxx = np.gradient(dy), np.gradient(dx, axis=1)
    larger, smaller = hessian_matrix_eigvals([dyy, dxy, dxx])
    responses = {"gradient": np.hypot(dx, dy), "λ₁": larger, "λ₂": smaller}
    signed = responses | {"−λ₁": -larger, "−λ₂": -smaller}
    energies = {
        f"pooled {name}": np.log(1e-3 + gaussian_filter(response.clip(0), rho))
        for name, response in signed.items()
    }
    return {"intensity": blurred} | responses | energies


# %% tags=["hide-input"]
feature_maps = compute_pixel_features(image.mean(axis=2), sigma=1.5, rho=6)
figure, grid = plots.panels(2, 3, height=5.3)
shown_names = ["intensity", "gradient", "λ₁", "λ₂", "pooled gradient", "pooled −λ₂"]
for axes, name in zip(grid.flat, shown_names):
    low, high = np.quantile(feature_maps[name], [0.01, 0.99])
    plots.picture(axes, feature_maps[name][250:, :262], name, vmin=low, vmax=high)
show(
    figure,
    """Six features of the lower left corner, with σ = 1.5 and ρ = 6; white is high.
    The derivatives trace single cells. Pooled, they tell textured from empty regions.""",
    alt="Six grey maps of the same tissue: four sharp ones and two blurred ones.",
)

# %% [markdown]
# A network with one hidden layer then maps each pixel's features to its class. With two scales and
# the three colour channels, this is already a working pixel classifier:

# %%
maps = [
    feature_map
    for channel, sigma in product(np.moveaxis(image / 1.0, 2, 0), (1, 3))
    for feature_map in compute_pixel_features(channel, sigma, 4 * sigma).values()
]
X = scale(np.reshape(maps, (len(maps), -1)).T)  # a row for each pixel, standardized
y = scribbles.ravel()
network = MLPClassifier(64, alpha=1, max_iter=1000, random_state=0)
network.fit(X[y > 0], y[y > 0])
plain_labels = network.predict(X).reshape(scribbles.shape)

# %% tags=["hide-input", "nbval-ignore-output"]
agreement = 100 * np.mean(plain_labels == predicted_labels)
assert agreement > 80
say(f"It agrees with `PixelClassifier` on {agreement:.0f} % of this image's pixels.")

# %% [markdown]
# The library's version differs in five ways:
#
# 1. **More features.** It has seven scales, from $\sigma$ = 0.7 to 48, and also the direction of
#    each derivative and the 3×3 minimum and maximum. Colour is first decorrelated by principal
#    component analysis, so that a faint hue is not lost beside strong shading.
# 2. **Sharp thresholds.** The intensity also enters as eight ramps, each rising over its own part
#    of the intensity range. The network can then place a steep threshold anywhere.
# 3. **Regularization.** A stroke has hundreds of pixels, but its coarse features are almost
#    constant, so a network can *overfit*: it recognizes the stroke and not the class. A small
#    random forest therefore ranks the features, with a penalty for coarse ones, and each is scaled
#    by its importance. Training then adds noise, which hides the unimportant ones. The fewer
#    pixels are labelled, the stronger the noise.
# 4. **Class priors.** Scribbles give a rare class as many pixels as a common one. So the classes'
#    true frequencies are estimated from the unlabelled pixels, and the probabilities are corrected
#    for them.
# 5. **Tiles.** Coarse features are computed on a reduced grid, and fine ones in small tiles, which
#    saves [time and memory](../speed.py#segmenting-and-labelling-whole-images).
#
# ## On labelled micrographs
#
# To measure accuracy we need *dense* labels, one for every pixel. NASA has published
# [two such tasks](../../book/credits.md#data), each with its own training and test images. In
# Super1, a nickel superalloy, the classes are the matrix and two sizes of precipitate. In EBC2, a
# barrier coating, they are an oxide layer, the cracks in it, and the rest. We chose the defaults by
# cross-validation within the training images of these and other tasks. We had seen the test scores
# of two earlier versions, so the scores below may be slightly optimistic.
#
# The score is the *intersection over union* (IoU): the pixels that both the labels and the
# prediction give to a class, as a fraction of those that either does. The mean over the classes
# gives a thin crack the same weight as the background.
#
# The baseline is scikit-image's trainable segmentation: `multiscale_basic_features`, with $\sigma$
# from 1 to 16, and a random forest of 50 trees of depth 12. These images vary in exposure, and have
# a rare class. So we also give the baseline the two usual remedies, under the name *tuned*: each
# image is standardized, and the rare class is sampled more often.

# %% tags=["hide-input"]
class_ious = records.load_record(experiments.MICROGRAPHS)
mean_ious = class_ious.groupby(["task", "labels", "method", "seed"], sort=False)[
    "iou"
].mean()
iou_table = format_mean_std(mean_ious.reset_index(), ["task", "labels"], "method", "iou")
table(
    iou_table,
    f"""Mean IoU on the test images in %, ± its standard deviation over
    {class_ious["seed"].nunique()} seeds. The scribbles are simulated from the dense
    labels: {micrographs.STROKE_COUNT} random strokes for each class, on
    {micrographs.SCRIBBLED_IMAGE_COUNT} training images.""",
    record="segmentation_micrographs",
)

# %% tags=["remove-input"]
by_method = mean_ious.unstack("method")
gains = by_method["PixelClassifier"] - by_method["scikit-image, tuned"]
gains = gains.groupby(["task", "labels"]).apply(format_interval)
crack_ious = class_ious.query("method == 'PixelClassifier' and `class` == 'class 2'")
crack_ious = pivot_means(crack_ious, "labels", "task", "iou")["EBC2"]
say(f"""
    With dense labels, `PixelClassifier` minus the tuned baseline is {gains["Super1", "dense"]}
    points on Super1, and {gains["EBC2", "dense"]} on EBC2. With scribbles it is
    {gains["Super1", "scribbles"]} and {gains["EBC2", "scribbles"]}. The brackets are 95 %
    confidence intervals over the seeds, so they hold for these few test images only. EBC2 is far
    from solved: its cracks get an IoU of {crack_ious["dense"]:.0f} % from dense labels, and
    {crack_ious["scribbles"]:.0f} % from scribbles.
""")
show_source(micrographs)

# %% [markdown]
# ## Large regions of texture
#
# Where regions are much wider than their texture's pattern, a whole window of texture says more
# than one pixel's features. [`TextureClassifier`](../../book/api.md#texture_lib.TextureClassifier)
# learns from one image or region for each class, and its `segment` method labels the pixels.


# %% tags=["hide-input"]
def show_segmentation(label_image, caption, roi_masks=()):
    """Show the mosaic, the predicted labels, and their error rate outside the ROIs."""
    figure, (left_axes, right_axes) = plots.panels(1, 2, height=3.7)
    plots.picture(left_axes, mosaic)
    is_error, is_scored = label_image != ground_truth, np.ones(ground_truth.shape, bool)
    for roi_mask in roi_masks:
        left_axes.contour(roi_mask, [0.5], colors=plots.SKY)
        is_scored &= ~roi_mask
    plots.picture(right_axes, label_image, cmap="tab20", vmax=19)
    plots.picture(right_axes, np.ma.masked_array(0 * ground_truth, ~is_error))
    error_rate = is_error[is_scored].mean()
    show(
        figure,
        f"{caption} Black pixels are wrong: {error_rate:.1%} of those to be labelled.",
        alt="A mosaic of textures with wavy borders, and the regions found in it.",
    )


task = experiments.make_task(albums.open_album(512), seed=0, classes=16)
mosaic, ground_truth, train_images = task
roi_masks = [~image.mask for image in experiments.annotate_rois(task).train_images]

# %% [markdown]
# Our test is a `mosaic` of 512×512 pixels, cut from the right halves of sixteen textures. Their
# left halves are the `train_images`. The classifier learns from 100 random windows, or *views*, of
# each; the default of 400 is slower, and a little better.

# %%
labels = range(16)
model = tl.TextureClassifier(size=32, views=100, random_state=0)
label_image = model.fit(train_images, labels).segment(mosaic)

# %% tags=["hide-input"]
show_segmentation(label_image, "Sixteen open textures, and the label of each pixel.")

# %% [markdown]
# ## How `segment` works
#
# The plainest way is to cut the image into windows, and label each.

# %%
offsets = range(0, 512, 32)
windows = [mosaic[i : i + 32, j : j + 32] for i in offsets for j in offsets]
window_labels = model.predict(windows).reshape(16, 16)
label_image = window_labels.repeat(32, axis=0).repeat(32, axis=1)

# %% tags=["hide-input"]
show_segmentation(label_image, "One label for each window of 32×32 pixels.")

# %% [markdown]
# A window cannot follow a border, so `segment` does two things more.
#
# **Overlapping windows find the regions.** A window starts every quarter of its side, or every half
# in a large image. Let $L_k(w)$ be the likelihood of window $w$ under class $k$. The pixel $t$
# goes to the class with the largest sum
#
# $$ S_k(t) = \sum_w h(t - w)\, L_k(w) $$
#
# where the weight $h$ falls from a window's centre to zero at its edge. These likelihoods are not
# scaled to add up to 1. So a window that straddles a border, and fits no class, has little weight.
#
# **Pixels find the borders.** Each region learns, from this very image, the mean and covariance of
# its 3×3 neighbourhoods. A pixel within a quarter of a window of a border votes for the region that
# its own neighbourhood fits best, and the votes are blurred over a few pixels. The new regions then
# learn and vote once more.
#
# So a region needs room for a window, and sharp corners come out rounded.
#
# ## From one marked square
#
# Often there is only one image. Mark a *region of interest* (ROI) in each texture, and pass the
# image once for each class, masked but for that ROI. Each of the `roi_masks` is true on one ROI.

# %%
masked_images = [np.ma.array(mosaic, mask=~roi_mask) for roi_mask in roi_masks]
label_image = model.fit(masked_images, labels).segment(mosaic)

# %% tags=["hide-input"]
show_segmentation(
    label_image, "The same mosaic, learned from the blue squares alone.", roi_masks
)

# %% [markdown]
# The same squares can train a `PixelClassifier`, as one label image.

# %% tags=["nbval-ignore-output"]
squares = np.where(np.any(roi_masks, axis=0), ground_truth, 99)
square_model = tl.PixelClassifier(unlabeled=99, random_state=0).fit([mosaic], [squares])
is_wrong = (square_model.predict([mosaic])[0] != ground_truth)[squares == 99]
assert is_wrong.mean() < 0.5
say(f"`PixelClassifier` gets {100 * is_wrong.mean():.0f} % of the other pixels wrong.")

# %% [markdown]
# ## `segment` on Brodatz
#
# Each of five seeds picks its own textures from the 25 that we chose for the first paper.
# Besides the mosaic of sixteen there is one of five: four quadrants and a disc. The descriptor
# only finds the regions; the second step is the same for all. *Default* is the classifier's own
# [descriptor](multiscale.py#learning-the-viewpoint), which was chosen for turned and zoomed views.

# %% tags=["hide-input"]
results, dithered_results = (
    records.load_record(experiments.MOSAICS, scans=[mode]) for mode in DITHERING_MODES
)
roi_results = records.load_record(experiments.ROI_TRAINING)
table(
    format_mean_std(results, "method", "classes", "error").add_suffix(" textures"),
    "Misclassified pixels, in %.",
    record="segmentation",
)

# %% tags=["remove-input"]
mean_error = pivot_means(results, "method", "classes", "error")
dithered_error = pivot_means(dithered_results, "method", "classes", "error")
default_error = mean_error[16]["Default"]
paper_errors = mean_error[16].drop(["Default", "Multiscale"])
best_error, best_method = paper_errors.min(), paper_errors.idxmin()
error_shift = (dithered_error - mean_error).abs().max(axis=1)
max_shift_method, max_shift = error_shift.idxmax(), error_shift.max()
say(f"""
    With sixteen textures the default descriptor gets {default_error:.1f} % of the pixels
    wrong, and the best from the papers {best_error:.1f} % ({best_method}). From one marked
    square of {experiments.ROI_SIZE}×{experiments.ROI_SIZE} a class, the default gets
    {roi_results.query("classes == 16")["error"].mean():.1f} % of the other pixels wrong.
    [Dithering the images](../audits/audit_overlap.py#the-gaps-in-the-scans) moves its errors by at
    most {error_shift["Default"]:.1f} points. {max_shift_method} moves most, by {max_shift:.1f}.
""")
show_source(experiments)

# %% [markdown]
# ## Which tool to use
#
# **Use `PixelClassifier`** for phases, grains, cracks, cells and anything else that is thinner than
# a window. Its boundaries follow the image to the pixel, and it gives a probability map. Its result
# can be speckled, and it knows only the magnification that it was trained on.
#
# **Use `segment`** for wide regions of similar textures, above all with many classes. It needs only
# an example image of each, its regions are smooth, and with `zoom` and `rotate` it learns other
# viewpoints. It rounds corners, and misses whatever is narrower than its window.
#
# To measure the objects that either finds, number them with `skimage.measure.label`, and pass them
# to [`extract_region_features`](../../book/library.md#objects-of-a-label-image).
