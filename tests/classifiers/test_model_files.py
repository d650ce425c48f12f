"""save_model, load_model, and the migration of version 1 files."""

import json
import pickle
from math import ceil
from pathlib import Path

import joblib
import numpy as np
import pytest
from scipy.special import softmax
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer

import texture_lib as tl
from tests.classifiers import stored_models
from tests.classifiers.stored_models import (
    CASES,
    LABELS,
    get_test_images,
    read_textures,
    train_model,
)
from texture_lib.images.augmentation import pad_reflect

STORED_DIRECTORY = Path(stored_models.__file__).parent


def load_case(path, case):
    descriptor, is_custom, _ = CASES[case]
    return tl.load_model(path, descriptor=descriptor if is_custom else None)


def compute_released_probabilities(model, image):
    """Return ``predict_proba`` as releases up to 1.4.0 defined it: a mean over random patches."""
    size, area = model.size_, image.shape[0] * image.shape[1]
    image, count = pad_reflect(image, size), ceil(max(2 * area**0.5 / size - 1, 1) ** 2)
    corners = np.random.default_rng(0).integers(0, np.array(image.shape[:2]) - size + 1, (count, 2))
    patches = np.stack([image[i : i + size, j : j + size] for i, j in corners])
    features = model.descriptor_.transform(patches)
    probabilities = softmax(model.discriminant_.compute_scores(features), axis=1)
    weights = model.novelty_detector_.compute_weights(features)[:, None]
    votes = np.maximum(weights, 1e-9) * probabilities + 0.1 * (1 - weights) / len(model.classes_)
    return votes.sum(axis=0) / votes.sum()


@pytest.mark.parametrize("case", CASES)
def test_round_trip_preserves_predictions_and_parameters(case, tmp_path):
    model, images = train_model(case), get_test_images(case)
    loaded = load_case(tl.save_model(model, tmp_path / "model"), case)
    assert np.array_equal(loaded.predict_proba(images), model.predict_proba(images))
    assert np.array_equal(loaded.segment(images[0]), model.segment(images[0]))
    assert repr(loaded) == repr(model) and loaded.classes_.dtype == model.classes_.dtype
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize(("version", "suffix"), [(1, ".joblib"), (2, ".npz")])
def test_released_files_keep_fitted_state_when_loaded_and_resaved(case, version, suffix, tmp_path):
    expected = json.loads((STORED_DIRECTORY / f"version_{version}.json").read_text())[case]
    model = load_case(STORED_DIRECTORY / f"{case}{suffix}", case)
    for loaded in (model, load_case(tl.save_model(model, tmp_path / "resaved.npz"), case)):
        actual = [compute_released_probabilities(loaded, x) for x in get_test_images(case)]
        np.testing.assert_allclose(actual, expected, atol=1e-5)
        assert (list(loaded.classes_), loaded.zoom, loaded.random_state) == (LABELS, 1.5, 0)


@pytest.mark.parametrize("name", ["unzoomed", "zoomed"])
def test_version_2_models_keep_their_predictions(name):
    expected = json.loads((STORED_DIRECTORY / "version_2_whole_images.json").read_text())[name]
    model, textures = tl.load_model(STORED_DIRECTORY / f"{name}.npz"), read_textures("grey")
    patches, halves = [x[-32:, :32] for x in textures], [x[256:] for x in textures]
    np.testing.assert_allclose(model.predict_proba(patches), expected["patch"], atol=1e-5)
    segmentation = model.segment(np.hstack([x[-64:, :64] for x in textures]))
    assert list(segmentation[32, ::4]) == [LABELS[index] for index in expected["segment"]]
    released = [compute_released_probabilities(model, x) for x in halves]
    np.testing.assert_allclose(released, expected["whole"], atol=1e-5)
    assert list(model.predict(halves)) == LABELS
    assert (model.zoom_, model.correlation_) == (1, 1)


@pytest.mark.parametrize("suffix", [".joblib", ".npz"])
def test_loaded_model_keeps_its_intensity_range_check(suffix):
    for case in ("grey", "channels"):
        with pytest.raises(ValueError, match="does not match the fitted"):
            tl.load_model(STORED_DIRECTORY / f"{case}{suffix}").predict(
                [get_test_images(case)[0] / 255]
            )


@pytest.mark.parametrize(
    ("name", "descriptor", "message"),
    [
        ("function.npz", None, r"load_model\(path, descriptor="),
        ("function.joblib", None, r"load_model\(path, descriptor="),
        ("function.npz", lambda image: [image.mean(), image.std()], "does not compute"),
        ("function.joblib", lambda image: [image.mean(), image.std()], "was not trained with"),
        (
            "pipeline.joblib",
            make_pipeline(make_union(tl.RunLength(levels=8), tl.LinearAR(3)), PCA(9)),
            "was not trained with",
        ),
        ("pipeline.npz", np.mean, "was not trained with"),
        ("grey.npz", np.mean, "trained with descriptor=None"),
        ("channels.npz", tl.LinearAR(5), r"trained with descriptor=LinearAR\(order=3\)"),
    ],
)
def test_missing_or_different_descriptor_is_rejected(name, descriptor, message):
    with pytest.raises(ValueError, match=message):
        tl.load_model(STORED_DIRECTORY / name, descriptor=descriptor)


@pytest.mark.parametrize("name", ["grey.joblib", "colour.joblib", "grey.npz"])
def test_truncated_file_is_rejected(name, tmp_path):
    content = (STORED_DIRECTORY / name).read_bytes()
    for length in np.linspace(0, len(content) - 20, 25, dtype=int):
        (tmp_path / name).write_bytes(content[:length])
        with pytest.raises(ValueError, match=f"{name}: it is truncated"):
            tl.load_model(tmp_path / name)


def test_foreign_and_newer_files_are_rejected(tmp_path):
    np.savez(tmp_path / "arrays.npz", x=[1])
    joblib.dump(KMeans(), tmp_path / "other.joblib")
    for path in (*tmp_path.iterdir(), tl.data.OPEN_TEXTURES / "brick.png"):
        with pytest.raises(ValueError, match="not a model file"):
            tl.load_model(path)
    header = json.dumps({"format": "texture_lib model", "version": 99})
    np.savez(tmp_path / "newer.npz", header=np.bytes_(header))
    with pytest.raises(ValueError, match="version 99.* Upgrade"):
        tl.load_model(tmp_path / "newer.npz")


def test_loading_runs_no_code_from_the_file(tmp_path):
    marker = tmp_path / "marker"

    class Payload:
        def __reduce__(self):
            return Path.touch, (marker,)

    (tmp_path / "pickled.joblib").write_bytes(pickle.dumps(Payload()))
    joblib.dump(np.array([Payload()]), tmp_path / "nested.joblib")
    np.savez(tmp_path / "nested.npz", header=np.array(Payload()))
    for path in list(tmp_path.iterdir()):
        with pytest.raises(ValueError, match="not a model file"):
            tl.load_model(path)
    assert not marker.exists()
    joblib.load(tmp_path / "nested.joblib")
    assert marker.exists()


def test_failed_save_keeps_the_previous_file(tmp_path, monkeypatch):
    def write_partially(file, **arrays):
        file.write(b"partial")
        raise OSError("No space left on device")

    (path := tmp_path / "model.npz").write_text("previous")
    with pytest.raises(NotFittedError):
        tl.save_model(tl.TextureClassifier(), path)
    with pytest.raises(ValueError, match="changed after fit"):
        tl.save_model(train_model("function").set_params(descriptor=np.mean), path)
    monkeypatch.setattr(np, "savez", write_partially)
    with pytest.raises(OSError, match="No space"):
        tl.save_model(tl.load_model(STORED_DIRECTORY / "grey.npz"), path)
    assert path.read_text() == "previous" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("descriptor", "scale"),
    [
        (tl.Cooccurrence(["asm"], np.array([0, 90]), [1, 2], value_range=[0, np.float32(255)]), 1),
        (tl.LocalBinaryPattern(4, [1, 1.5], rotation_invariant=True), np.uint16(257)),
        (tl.GaborBank(np.array([0.2, 0.4]), 2), 1 / 255),
        (make_pipeline(FunctionTransformer(np.sqrt), tl.RunLength()), 1 / 255),
        (make_pipeline(FunctionTransformer(np.fliplr), tl.RunLength()), np.uint16(16)),
    ],
)
def test_round_trip_with_list_parameters_or_preprocessing(descriptor, scale, textures, tmp_path):
    images = [textures[name][:64, :64] * scale for name in LABELS]
    model = tl.TextureClassifier(descriptor, 16, views=8).fit(images, LABELS)
    loaded = tl.load_model(tl.save_model(model, tmp_path / "model.npz"), descriptor=descriptor)
    assert np.array_equal(loaded.predict_proba(images), model.predict_proba(images))
