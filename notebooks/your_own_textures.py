# %% [markdown]
# # Your own textures
#
# Which descriptor works on your images, how accurate is a classifier that is trained on them, and
# what does it find in new ones? Put them in a directory, with a subdirectory for each class. Open
# this notebook with `make lab`, set `FOLDER` below, and run it.
#
# ```text
# my_textures/
#     oak/      img_01.jpg  img_02.jpg  ...
#     walnut/   scan.tif
# ```
#
# The images may differ in size and format. **If the class is in the file's name**, set `LABELS` to
# a function that finds it in the path. With neither subdirectories nor `LABELS`, as in the default
# directory, each image is a class.
#
# **Do some of your images belong together?** They may show one specimen or one patient. A
# classifier that is trained on one and tested on another can recognize the specimen and not the
# class. That is *data leakage*, and it makes the accuracy too high. To prevent it, set `GROUPS` to
# a function that finds the group in a file's path.

# %%
from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd

import texture_lib as tl
from texture_lib.companion import plots
from texture_lib.companion.display import escape_markdown, say, show, table

FOLDER = tl.data.OPEN_TEXTURES  # for example "~/my_textures"
LABELS = None  # for files like oak_12.jpg: lambda path: path.name.split("_")[0]
GROUPS = None  # for files like plank3_left.jpg: lambda path: path.name.split("_")[0]
COLOR = False

# %% [markdown]
# ## Compare the descriptors
#
# A *patch* is a small square of an image. Each descriptor turns the patches into features, which
# linear discriminant analysis then classifies. The test is a *cross-validation*: the data are
# divided into four *folds*, and each fold is classified after training on the other three.
#
# Patches of one image resemble each other, so an image stays in one fold, with its group and its
# *near-duplicates* (resized, mirrored or recompressed copies). Without groups, a class with only
# one image is cut into up to four regions, one for each fold. That is a *spatial hold-out*.
#
# If the intensity range is not evident, as in CT, an error gives a `value_range` to add here.

# %%
sample = tl.sample_folder(
    FOLDER, size=64, per_class=40, labels=LABELS, groups=GROUPS, color=COLOR
)
print(f"{len(sample.patches)} patches from {sample.index['file'].nunique()} files")
print("Classes:", *sample.index["label"].unique())
for file, reason in sample.skipped.items():
    print(f"Skipped {file}: {reason}")

# %%
result = tl.compare_descriptors(sample)

scores = result.accuracy()
best = scores.index[0]
table(
    scores.rename_axis("descriptor"),
    "Balanced accuracy on patches in %, with its 95 % confidence interval.",
)

# %% [markdown]
# *Balanced accuracy* is the mean of the classes' accuracies, so a large class counts no more than
# a small one. The *confidence interval* is the range of true accuracies that the test is compatible
# with. It counts groups, images or regions, not patches, so it is wide when you have few. Where two
# overlap, more images would help to choose.
#
# ## What goes wrong
#
# A *confusion matrix* counts how often each class is classified as each other class.


# %% tags=["hide-input"]
def show_confusion(confusion, caption):
    """Plot a confusion matrix, for at most the 10 classes with the most errors."""
    # False positives plus false negatives, for each class.
    error_counts = confusion.sum(axis=0) + confusion.sum(axis=1) - 2 * np.diag(confusion)
    is_shown = confusion.index.isin(error_counts.nlargest(10).index)
    confusion = confusion.loc[is_shown, is_shown]
    figure, axes = plots.panels(height=4.4)
    axes.imshow(confusion, cmap="Blues", vmin=0)
    for (row, column), total in np.ndenumerate(confusion):
        color = "white" if total > confusion.max(axis=None) / 2 else "black"
        axes.text(column, row, total or "", ha="center", va="center", color=color, size=8)
    ticks = range(len(confusion))
    axes.set_xticks(ticks, confusion.columns, rotation=90, parse_math=False, fontsize=8)
    axes.set_yticks(ticks, confusion.index, parse_math=False, fontsize=8)
    axes.set(xlabel="predicted class", ylabel="true class")
    if not is_shown.all():
        caption += (
            f" Of {len(is_shown)} classes, these 10 include those with most errors."
        )
    show(
        figure,
        f"{caption} Anything off the diagonal is an error.",
        alt="A matrix of true classes against predicted classes.",
    )


show_confusion(result.confusion(best), f"Patches, with the best descriptor, {best}.")


# %% tags=["hide-input"]
def convert_to_uint8(pixels):
    """Return uint8 pixels unchanged, and scale any others from [0, 1] to [0, 255]."""
    return pixels if pixels.dtype == "uint8" else np.uint8(255 * pixels)


worst = result.worst(best, count=8)
titles = [f"{row.label}\n→ {row.predicted}" for row in worst.itertuples()]
show(
    plots.gallery(convert_to_uint8(sample.patches[worst.index]), titles, columns=4),
    "The hardest patches, each with its true class and its predicted class.",
    alt="The eight patches that the classifier found hardest.",
)
table(
    worst[["file", "row", "column", "margin"]],
    """Where they lie. The margin is the true class's score minus the best other score, so
    it is negative for an error.""",
)

# %% [markdown]
# ## Keep the features
#
# The CSV file has a row for each patch, with its origin and every descriptor's features. It goes
# beside this notebook, under a name that no file has yet.


# %%
def find_unused_path(pattern):
    """Return the first nonexistent path with 1, 2, 3, ... for the # in ``pattern``."""
    paths = (Path(pattern.replace("#", str(number), 1)) for number in count(1))
    return next(path for path in paths if not path.exists())


features_file = find_unused_path("features_#.csv")
result.to_csv(features_file)
print("Wrote", features_file, "beside this notebook")

# %% [markdown]
# ## Train a classifier
#
# [`TextureClassifier`](../book/api.md#texture_lib.TextureClassifier) learns from whole images.
# `zoom` and `rotate` turn on *data augmentation*: it also trains on scaled and rotated copies.
# Leave those out if your camera never moves. To use the best descriptor above in place of its own,
# pass `tl.all_descriptors()[best]` first.
#
# The training images are held in memory, so a large class gives a random subset of its files. The
# subset takes one file from each group before it takes a second from any.

# %%
MAX_FILES_PER_CLASS = 20
# The side of a training patch, and their number for each class. Larger values are slower
# and usually more accurate. The bundled textures are easy, so small ones are enough.
SIZE, VIEWS = (32, 30) if FOLDER == tl.data.OPEN_TEXTURES else (64, 400)

files = sample.select_files(MAX_FILES_PER_CLASS)
print(f"Training on {len(files)} of {sample.index['file'].nunique()} files")
model = tl.TextureClassifier(
    size=SIZE, zoom=1.5, rotate=True, random_state=0, views=VIEWS
)
model = model.fit(
    [sample.read(sample.directory / file, masked=True) for file in files["file"]],
    files["label"],
)

# %% [markdown]
# ## How accurate is it?
#
# A model cannot be tested on its own training images. So the same training is repeated for each
# fold, without that fold, and the copy then classifies each of the fold's images as a whole.

# %%
validation = tl.cross_validate_classifier(model, sample, MAX_FILES_PER_CLASS)
accuracy, low, high = validation.accuracy()

# %% tags=["hide-input"]
predictions = validation.predictions
units = "images and regions" if sample.regions else "images"
if len(sample.regions) == len(predictions):
    units = "regions"
say(f"""
    **The classifier's balanced accuracy is {accuracy:.1f} %** on {len(predictions)}
    held-out {units}, with a 95 % confidence interval from {low:.1f} to {high:.1f} %.
    Quote this figure for the model, and not the {scores["accuracy"][best]:.1f} % of
    {escape_markdown(best)} above. That one ranks descriptors, and classifies each small
    patch alone, although a patch may miss what marks its class. This one combines many
    patches of an image, so that their errors partly cancel. But it is also another model,
    with its own features, patch size and training, so it can be the lower of the two.
""")
if sample.regions:
    say("""
        A held-out region shares its specimen and its lighting with the training regions.
        So for a class with only one image, expect a lower accuracy on new images.
    """)
show_confusion(validation.confusion(), f"Held-out {units}, with the classifier.")

# %% [markdown]
# `validation.predictions` has a row for each of them, with its file and its predicted class.
#
# ## Keep the model
#
# The file holds arrays and parameters, and no code. Later releases of the library can load it.

# %%
model_file = find_unused_path("model_#.npz")
tl.save_model(model, model_file)
print("Wrote", model_file, "beside this notebook")

loaded_model = tl.load_model(model_file)

# %% [markdown]
# ## Label new images
#
# `sample.read` reads a file as the training files were read. Set `NEW_FILE` to one of yours; here
# it is a training file. An image unlike all the training images gets near-equal probabilities.

# %%
NEW_FILE = sample.directory / files["file"].iloc[0]

image = sample.read(NEW_FILE, masked=True)
probabilities = pd.Series(loaded_model.predict_proba([image])[0], loaded_model.classes_)
label = probabilities.idxmax()
print(f"{Path(NEW_FILE).name}: {label}, with probability {probabilities[label]:.2f}")

# %% [markdown]
# [`label_directory`](../book/api.md#texture_lib.label_directory) does that for every image below a
# directory, one at a time, and writes a CSV file. It skips and reports a file that it cannot read.
# Set `NEW_DIRECTORY` to yours. Here it holds the training files, so these labels are no test.

# %%
NEW_DIRECTORY = FOLDER  # for example "~/new_images"

labels_file = find_unused_path("labels_#.csv")
skipped = tl.label_directory(loaded_model, NEW_DIRECTORY, labels_file, sample=sample)
print("Wrote", labels_file, "beside this notebook")
for file, reason in skipped.items():
    print(f"Skipped {file}: {reason}")
new_labels = pd.read_csv(labels_file, dtype={"file": str, "label": str}, na_filter=False)
table(new_labels.head(), "The first rows of the CSV file.", digits=2)

# %% [markdown]
# To label each pixel of an image that holds several textures, see
# [Segmentation](beyond/segmentation.py): it covers `model.segment`, and `PixelClassifier`, which
# learns from a few brush strokes. [Using the library](../book/library.md) covers regions of
# interest, texture maps and grid searches.
