# %% [markdown]
# # Quick start
#
# This page teaches a classifier to tell eight textures apart. It runs in a few seconds, plus a few
# more the first time, while the library compiles. To run it yourself, type `make lab` in a clone of
# the book; [the manual](../book/reproducing.md) has the details.

# %%
from sklearn.pipeline import make_pipeline

import texture_lib as tl
from texture_lib.companion import plots
from texture_lib.companion.display import show

textures = tl.data.open_textures()
texture_names = [
    "brick",
    "carpet",
    "desert",
    "grass",
    "gravel",
    "jungle",
    "old_brick",
    "rock",
]

# %% [markdown]
# ## Cut patches
#
# Each texture gives 50 patches of 64×64 pixels from its left half to train on, and 50 from its
# right half to test on. So no test pixel is seen in training.

# %%
images = [textures[name] for name in texture_names]
split = tl.split_patches(images, size=64, train=50, test=50, seed=0)
split.train.shape

# %% tags=["hide-input"]
show(
    plots.gallery(split.train[::50], texture_names, columns=4),
    "One training patch of each texture.",
    alt="Small grey patches, each under the name of its texture.",
)

# %% [markdown]
# ## Describe them
#
# A *descriptor* turns each patch into a row of numbers. This one counts pairs of neighbouring grey
# levels, across (0°) and upwards (90°). Here are its numbers for a patch of brick (0) and one of
# carpet (1).

# %%
descriptor = tl.Cooccurrence(features=("contrast", "entropy"), angles=(0, 90))
descriptor.set_output(transform="pandas")
features = descriptor.fit_transform(split.train[[0, 50]])
print(features.T.round(2))

# %% [markdown]
# ## Classify them
#
# Descriptors are scikit-learn transformers, so they fit in a pipeline. Here are the first paper's
# new descriptor, the second paper's, and ours.

# %%
descriptors = [tl.ExponentialAR(), tl.WaveletCooccurrence(), tl.MultiscaleStatistics()]
for descriptor in descriptors:
    model = make_pipeline(descriptor, tl.linear_classifier())
    model.fit(split.train, split.train_labels)
    print(f"{model.score(split.test, split.test_labels):6.1%}  {descriptor}")

# %% [markdown]
# ## Where next
#
# - To see how these work, start with [the linear filter](sayadi/linear_filter.py).
# - To see what held up in the papers, read [the ledger](ledger.py).
# - To try your own pictures, open [your own textures](your_own_textures.py).
# - To score an idea of yours, open [your own descriptor](your_own_descriptor.py).
