"""The patches that TextureClassifier takes from a whole image, and its calibrated vote."""

import numpy as np
import pytest
from scipy.special import expit
from skimage.transform import rescale
from sklearn.preprocessing import FunctionTransformer

import texture_lib as tl
from texture_lib.classifiers.folds import split_images
from texture_lib.classifiers.prediction_patches import PredictionSampler
from texture_lib.classifiers.voting import Vote, compute_probabilities
from texture_lib.images.augmentation import PatchSource

NAMES = ["brick", "grass", "gravel"]
SIZE, NOISE_STD, CLASS_DISTANCE = 8, 0.08, 0.01
PATCH_MEANS = FunctionTransformer(lambda stack: np.mean(stack, axis=(1, 2))[:, None])


def make_noise_images(count, side, image_std, seed):
    """Return images whose mean depends on the class, with an offset for each image."""
    rng, labels = np.random.default_rng(seed), np.arange(count) % 2
    means = 0.5 + CLASS_DISTANCE * labels + rng.normal(0, image_std, count)
    return list(rng.normal(means[:, None, None], NOISE_STD, (count, side, side))), labels


@pytest.fixture(scope="module")
def model(textures):
    classifier = tl.TextureClassifier(size=32, views=100, random_state=0)
    return classifier.fit([textures[name][:256] for name in NAMES], NAMES)


@pytest.mark.parametrize("masked_rows", [0, 50])
def test_first_patches_cover_each_cell_of_a_grid(masked_rows):
    image = np.ma.array(np.dstack(np.indices((407 + masked_rows, 807))))
    image[407:, 3:] = np.ma.masked  # the remaining strip is too thin for a patch
    patches = PredictionSampler(PatchSource(image), 8, 1).generate_patches(0, 16)
    cells = {tuple(patch[0, 0] // (100, 200)) for patch in patches}
    assert cells == set(np.ndindex(4, 4))


@pytest.mark.parametrize(
    ("side", "expected"), [(400, [0.25, 1, 4, 8]), (64, [0.25, 1, 2]), (32, [1])]
)
def test_zoom_samples_the_scales_that_fit(side, expected):
    ramp = np.indices((side, side))[1] + 0.5
    patches = PredictionSampler(PatchSource(ramp), 32, 4).generate_patches(0, 16)
    slopes = [(patch[0, 23] - patch[0, 8]) / 15 for patch in patches]
    np.testing.assert_allclose(np.unique(np.round(slopes, 2)), expected, rtol=0.03)


def test_patch_count_grows_only_for_a_close_vote_or_novel_patches(model, textures, monkeypatch):
    batch_sizes, transform = [], model.descriptor_.transform
    monkeypatch.setattr(
        model.descriptor_, "transform", lambda X: batch_sizes.append(len(X)) or transform(X)
    )
    model.predict([textures["gravel"]])
    assert batch_sizes == [8]
    model.predict([np.vstack([textures["grass"][:256], textures["gravel"][:256]])])
    assert batch_sizes[1:] == [8, 8, 16]
    model.predict([np.zeros((128, 128), np.uint8)])
    assert batch_sizes[4:] == [8, 8, 16, 17]  # 7x7 patches tile it with 50 % overlap


@pytest.mark.parametrize(("top", "left"), [(0, 0), (130, 300), (290, 70)])
def test_small_region_in_a_black_frame_is_found(top, left, model, textures):
    frames = np.zeros((3, 400, 400), np.uint8)
    frames[:, top : top + 96, left : left + 96] = [textures[name][-96:, :96] for name in NAMES]
    assert list(model.predict(frames)) == NAMES


def test_zoom_ignores_a_black_border_and_abstains_on_a_blank_frame(textures):
    model = tl.TextureClassifier(size=32, zoom=2, views=100, random_state=0)
    model.fit([textures[name][:256] for name in NAMES], NAMES)
    padded = [np.pad(textures[name][-160:, :160], 60) for name in NAMES]
    assert model.predict_proba(padded).diagonal().min() > 0.7
    blank = [np.full((99, 99), value, np.uint8) for value in (0, 128, 255)]
    np.testing.assert_allclose(model.predict_proba(blank), 1 / 3, atol=0.01)


def test_batch_gives_each_image_its_own_result(model, textures):
    gravel = textures["gravel"][256:]
    images = [np.pad(gravel[:64, :64], 48), gravel, gravel[:20, :20], np.zeros((99, 70), np.uint8)]
    expected = [model.predict_proba([image])[0] for image in images]
    np.testing.assert_allclose(model.predict_proba(images), expected)


def test_zoom_classifies_images_that_are_nearer_than_any_training_patch(textures):
    images = [image / 255 for image in list(textures.values())[:12]]
    distant = [rescale(image[:256], 1 / 3, anti_aliasing=True) for image in images]
    model = tl.TextureClassifier(size=32, zoom=2, views=60, random_state=0).fit(distant, range(12))
    near = [image[256:, i : i + 256] for i in (0, 256) for image in images]
    accuracy = model.score(near, np.tile(range(12), 2))
    model.zoom_ = 1
    assert accuracy > 0.8 and accuracy > model.score(near, np.tile(range(12), 2)) + 0.2


@pytest.mark.parametrize("image_std", [0.004, 0.008])
def test_whole_images_match_the_bayes_posterior(image_std):
    model = tl.TextureClassifier(PATCH_MEANS, SIZE, random_state=0, views=2000)
    model.fit(*make_noise_images(400, 4 * SIZE, image_std, seed=0))
    confidences = []
    for side in (SIZE, 2 * SIZE, 4 * SIZE):
        images, _ = make_noise_images(600, side, image_std, seed=1)
        variance = image_std**2 + (NOISE_STD / side) ** 2
        offsets = np.mean(images, axis=(1, 2)) - 0.5 - CLASS_DISTANCE / 2
        expected = expit(abs(offsets) * CLASS_DISTANCE / variance).mean()
        confidences.append(model.predict_proba(images).max(axis=1).mean())
        assert confidences[-1] == pytest.approx(expected, abs=0.05)
    assert confidences == sorted(confidences)


def test_masked_pixels_do_not_count_as_evidence():
    model = tl.TextureClassifier(PATCH_MEANS, SIZE, random_state=0)
    model.fit(*make_noise_images(100, 32, 0.004, seed=0))
    (image,), _ = make_noise_images(1, 32, 0, seed=1)
    masked = np.ma.array(image, mask=np.indices(image.shape).max(axis=0) >= SIZE)
    assert np.array_equal(model.predict_proba([masked]), model.predict_proba([image[:8, :8]]))


def test_no_held_out_errors_do_not_give_certainty(textures):
    images = [textures[name][i : i + 64] for name in NAMES for i in (0, 64, 128)]
    model = tl.TextureClassifier(size=32, views=60, random_state=0).fit(images, np.repeat(NAMES, 3))
    confidences = model.predict_proba([textures[name][256:] for name in NAMES]).max(axis=1)
    assert confidences.min() > 0.9 and confidences.max() < 1 - 1e-6
    vote = Vote(np.array([1 - 1e-9, 1e-9]), weight=1, patch_count=1000, is_final=True)
    assert compute_probabilities([vote], correlation=0.1).max() < 1


def test_folds_hold_out_whole_images_but_never_the_only_one_of_a_class():
    image_classes = np.repeat([0, 1, 2, 3], [1, 2, 7, 1000])
    image_indices = np.arange(len(image_classes)).repeat(3)
    y = image_classes[image_indices]
    folds = split_images(y, image_indices)
    for is_train, held_out in folds:
        assert set(image_indices[is_train]).isdisjoint(held_out)
        assert set(y[is_train]) == {0, 1, 2, 3}
    held_out = np.hstack([indices for _, indices in folds])
    assert len(set(held_out)) == len(held_out) < 100
    assert list(np.bincount(image_classes[held_out])[:3]) == [0, 2, 7]


def test_save_model_keeps_the_fitted_zoom_and_correlation(tmp_path):
    images, labels = make_noise_images(40, 32, 0.004, seed=0)
    model = tl.TextureClassifier(PATCH_MEANS, SIZE, 1.5, random_state=0).fit(images, labels)
    expected = model.predict_proba(images)
    path = tl.save_model(model.set_params(zoom=3), tmp_path / "model.npz")
    loaded = tl.load_model(path, descriptor=PATCH_MEANS)
    assert np.array_equal(loaded.predict_proba(images), expected)


def test_only_a_thin_test_region_is_referred_to_pixel_classifier(model, textures):
    rows, columns = np.indices((99, 99))
    scribble = np.ma.array(textures["grass"][:99, :99], mask=abs(rows - columns) > 2)
    with pytest.raises(tl.ImageError, match="use PixelClassifier"):
        model.predict([scribble])
    with pytest.raises(tl.ImageError, match=r"size=20 or less\.$"):
        model.predict([textures["grass"][:5, :5]])
