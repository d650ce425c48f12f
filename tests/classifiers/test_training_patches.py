"""TextureClassifier learns the texture inside a mask, and never the mask."""

import re

import numpy as np
import pytest
from scipy.ndimage import binary_dilation

import texture_lib as tl
from tests.samples import cut_tiles
from texture_lib.classifiers.training_patches import TrainingSampler
from texture_lib.images.augmentation import PatchSource


def make_discs(shape, radius, period):
    return np.hypot(*(np.indices(shape) % period - (period - 1) / 2)) < radius


#: Each takes a shape and a generator, and returns True at the masked pixels.
MASKS = {
    "none": lambda shape, rng: np.zeros(shape, bool),
    "3 %": lambda shape, rng: rng.random(shape) < 0.03,
    "10 %": lambda shape, rng: rng.random(shape) < 0.1,
    "columns": lambda shape, rng: np.indices(shape)[1] % 16 == rng.integers(16),
    "spots": lambda shape, rng: binary_dilation(rng.random(shape) < 0.004, np.ones((3, 3))),
    "small discs": lambda shape, rng: ~make_discs(shape, 20, 64),
    "large discs": lambda shape, rng: ~make_discs(shape, 80, 64),
}


def mask_pixels(image, name, rng):
    return np.ma.array(image, mask=MASKS[name](image.shape, rng))


def make_classifier(**options):
    return tl.TextureClassifier(**{"size": 32, "views": 150, "random_state": 0} | options)


@pytest.mark.parametrize(
    ("mask_names", "options"),
    [
        (["3 %", "none"], {}),
        (["10 %", "none"], {"descriptor": tl.Cooccurrence()}),
        (["columns", "spots", "3 %"], {}),
        (["3 %", "none"], {"zoom": 1.5, "rotate": True}),
        (["small discs", "large discs"], {}),
        (["small discs", "large discs"], {"zoom": 2, "rotate": True}),
    ],
)
def test_one_texture_under_different_masks_scores_at_chance(mask_names, options, textures):
    rng, gravel = np.random.default_rng(0), textures["gravel"]
    train_images = [mask_pixels(gravel[:256], name, rng) for name in mask_names]
    model = make_classifier(**options).fit(train_images, mask_names)
    test_images = [
        mask_pixels(x, name, rng) for name in mask_names for x in cut_tiles(gravel, 64)[32:]
    ]
    accuracy = model.score(test_images, np.repeat(mask_names, 32))
    assert accuracy == pytest.approx(1 / len(mask_names), abs=0.17)  # about 3 standard errors


def test_sampler_returns_equal_crop_sizes_for_all_image_sizes():
    sources = [PatchSource(np.zeros((side, side))) for side in (300, 70, 70, 20)]
    sampler = TrainingSampler(sources, np.array([0, 1, 1, 1]), np.arange(2), size=32, zoom=2)
    rng = np.random.default_rng(0)
    for side in (32, 60, 94):
        shapes = {sampler.sample_crop(index, side, rng)[1].shape for index in range(4)}
        assert shapes == {(min(side, 70),) * 2}


def test_scattered_holes_in_test_images_keep_the_accuracy(textures):
    names, rng = ["dirt", "grass", "gravel", "jungle", "potato_field"], np.random.default_rng(0)
    model = make_classifier(views=100).fit([textures[name][:256] for name in names], names)
    test_images = [x for name in names for x in cut_tiles(textures[name], 32)[128::2]]
    unmasked_accuracy = model.score(test_images, np.repeat(names, 64))
    assert 0.7 < unmasked_accuracy < 1
    masked_images = [mask_pixels(x, "3 %", rng) for x in test_images]
    assert model.score(masked_images, np.repeat(names, 64)) > unmasked_accuracy - 0.02


@pytest.mark.parametrize("case", ["cells", "strip", "tiny image", "thin and wide parts"])
def test_fit_rejects_thin_or_tiny_class_and_suggests_valid_size(case, textures):
    grass, gravel = textures["grass"], textures["gravel"]
    rows, columns = np.indices(grass.shape)
    cells = make_discs(grass.shape, 9, 40)
    images = {
        "cells": [np.ma.array(grass, mask=~cells), np.ma.array(gravel, mask=cells)],
        "strip": [np.ma.array(grass, mask=abs(rows - columns) > 14), gravel],
        "tiny image": [grass[:22, :22], gravel],
        "thin and wide parts": [np.ma.array(grass, mask=(rows % 24 > 11) & (rows > 99)), gravel],
    }[case]
    model = make_classifier(descriptor=np.std, size=64, views=8)
    with pytest.raises(ValueError, match="The class narrow .* pass size=") as exc_info:
        model.fit(images, ["narrow", "wide"])
    assert ("PixelClassifier" in str(exc_info.value)) == (case != "tiny image")
    size = int(re.search(r"size=(\d+)", str(exc_info.value))[1])
    for requested_size in (size, size + 1):
        assert model.set_params(size=requested_size).fit(images, ["narrow", "wide"]).size_ == size


def test_predict_samples_whole_length_of_region_thinner_than_patch(textures):
    names = ["brick", "grass", "gravel"]
    model = make_classifier(views=100).fit([textures[name][:256] for name in names], names)
    rows, columns = np.indices((64, 64))
    mask = (rows >= 12) & ((rows < 63) | (columns > 0))  # a strip, and a distant pixel
    test_images = [
        np.ma.array(x, mask=mask) for name in names for x in cut_tiles(textures[name], 64)[32:]
    ]
    assert model.score(test_images, np.repeat(names, 32)) > 0.9
