"""Features, images and image directories that several test modules share."""

import numpy as np
import tifffile
from hypothesis import strategies as st
from PIL import Image

#: Three classes of features, with increasing variance.
LABELS = np.arange(60) % 3
X = np.random.default_rng(0).normal(size=(60, 4)) * (1 + LABELS[:, None]) + LABELS[:, None]

crop_strategy = st.tuples(
    st.sampled_from(["grass", "brick", "carpet"]), st.integers(20, 70), st.integers(20, 70)
)


def crop_texture(textures, crop):
    return textures[crop[0]][: crop[1], : crop[2]]


def save_images(image_directory, files):
    for name, pixels in files.items():
        (image_directory / name).parent.mkdir(parents=True, exist_ok=True)
        if name.endswith(".tif"):
            tifffile.imwrite(image_directory / name, pixels)
        else:
            Image.fromarray(pixels).save(image_directory / name)
    return image_directory


def cut_tiles(texture, side=128):
    return texture.reshape(512 // side, side, -1, side).swapaxes(1, 2).reshape(-1, side, side)


def make_two_class_files(textures, convert=np.asarray, count=3):
    return {
        f"{name}/{i}.tif": convert(tile)
        for name in ("grass", "gravel")
        for i, tile in enumerate(cut_tiles(textures[name])[:count])
    }
