import csv
import weakref

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy.stats import binomtest
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError

import texture_lib as tl
from tests.samples import cut_tiles, make_two_class_files, save_images

NAMES = ["=grass", "-gravel"]


def make_classifier():
    return tl.TextureClassifier(tl.Cooccurrence(levels=32), size=32, views=40, random_state=0)


@pytest.fixture
def classifier(textures):
    return make_classifier().fit([textures[name[1:]][256:] for name in NAMES], NAMES)


def record_folds(sample, **options):
    """Cross-validate a mock classifier, and return each fold's training and test images."""
    folds = []

    class MockClassifier(BaseEstimator):
        def fit(self, X, y):
            self.classes_ = np.unique(y)
            folds.append((X, []))
            return self

        def predict_proba(self, X):
            folds[-1][1].extend(X)
            return np.eye(len(X), len(self.classes_))

    tl.cross_validate_classifier(MockClassifier(), sample, **options)
    return folds


def read_rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_cross_validation_matches_manual_loop_over_folds(textures, tmp_path):
    files = make_two_class_files(textures, count=5)
    files["grass/mislabelled.tif"] = textures["gravel"][-128:, -128:]
    sample = tl.sample_folder(save_images(tmp_path, files), 32)
    result = tl.cross_validate_classifier(make_classifier(), sample)
    table = result.predictions
    assert sorted(table["file"]) == sorted(files)
    assert table.merge(sample.index.drop_duplicates("file")).shape[0] == len(files)
    for fold, test in table.groupby("fold"):
        train = table[table["fold"] != fold]
        model = make_classifier().fit([files[name] for name in train["file"]], train["label"])
        images = [files[name] for name in test["file"]]
        assert list(test["predicted"]) == list(model.predict(images))
        np.testing.assert_allclose(test["probability"], model.predict_proba(images).max(axis=1))
    assert result.confusion().to_numpy().tolist() == [[5, 1], [0, 5]]
    assert result.accuracy()["accuracy"] == pytest.approx(100 * (5 / 6 + 1) / 2)


def test_interval_counts_groups_and_not_images():
    sources = np.arange(40) // 5
    table = pd.DataFrame({"label": sources % 2, "source": sources, "predicted": 0})
    expected = binomtest(4, 8).proportion_ci(method="wilson")
    np.testing.assert_allclose(tl.CrossValidation(table).accuracy() / 100, [0.5, *expected])


def test_spatial_hold_out_tests_each_pixel_once_and_never_trains_on_it(textures, tmp_path):
    """Each pixel has a unique value, which its rotated copy shares."""
    offsets = np.arange(3 * 128 * 128).reshape(3, 128, 128) / (3 * 128 * 128)
    first, second, third = (cut_tiles(textures["grass"])[:3] + offsets) / 256
    files = {"a/1.tif": first, "a/2.tif": np.rot90(first), "b/1.tif": second, "b/2.tif": third}
    folds = record_folds(tl.sample_folder(save_images(tmp_path, files), 32))
    all_pixels = np.concatenate(list(files.values()), axis=None)
    for train, test in folds:
        train_pixels, test_pixels = (np.concatenate(x, axis=None) for x in (train, test))
        assert not np.isin(test_pixels, train_pixels).any()
        assert train_pixels.size + test_pixels.size == all_pixels.size
    tested = np.concatenate([image for _, test in folds for image in test], axis=None)
    assert len(folds) == 4 and np.array_equal(np.sort(tested), np.sort(all_pixels))


def test_groups_are_held_out_and_training_files_are_limited(textures, tmp_path):
    files = make_two_class_files(textures, np.array, count=16)
    for name, pixels in files.items():
        pixels[0, 0] = int(name.split("/")[1][:-4]) // 2  # the group, which has both classes
    save_images(tmp_path, files)
    sample = tl.sample_folder(tmp_path, 32, groups=lambda path: int(path.stem) // 2)
    folds = record_folds(sample, max_files_per_class=6)
    assert [(len(train), len(test)) for train, test in folds] == [(12, 8)] * 4
    for fold in folds:
        train_groups, test_groups = ({image[0, 0] for image in images} for images in fold)
        assert len(train_groups) == 6 and train_groups.isdisjoint(test_groups)


def test_cross_validation_errors_name_cause(textures, tmp_path):
    sample = tl.sample_folder(save_images(tmp_path, make_two_class_files(textures)), 32)
    with pytest.raises(ValueError, match="sample has no directory"):
        tl.cross_validate_classifier(make_classifier(), tl.PatchSet(sample.patches, sample.index))
    with pytest.raises(ValueError, match=r"grass/\d.tif has NaN"):
        tl.cross_validate_classifier(tl.TextureClassifier(lambda _: np.nan), sample)
    sample.index.loc[sample.index["label"] == "grass", "fold"] = 0
    with pytest.raises(ValueError, match="class grass are in one fold"):
        tl.cross_validate_classifier(make_classifier(), sample)


def test_label_directory_escapes_text_and_skips_bad_files(classifier, textures, tmp_path):
    grass, gravel = textures["grass"][:128, :128], textures["gravel"][:128, :128]
    files = {"+1.png": grass, "a/tiny.png": grass[:4, :4], 'b/深,"\n.png': gravel}
    directory = save_images(tmp_path / "new", files)
    (directory / "a/broken.jpg").write_text("no image")
    (directory / "a/missing.png").symlink_to(tmp_path / "missing")
    (directory / "notes.txt").touch()
    skipped = tl.label_directory(classifier, directory, tmp_path / "labels.csv")
    assert list(skipped) == ["a/broken.jpg", "a/missing.png", "a/tiny.png", "notes.txt"]
    assert "Cannot read" in skipped["a/broken.jpg"] and "too small" in skipped["a/tiny.png"]
    names, labels, probabilities = zip(*read_rows(tmp_path / "labels.csv"))
    assert names == ("file", "'+1.png", 'b/深,"\n.png')
    assert labels == ("label", "'=grass", "'-gravel") and probabilities[0] == "probability"
    expected = classifier.predict_proba([grass, gravel]).max(axis=1)
    np.testing.assert_allclose(np.array(probabilities[1:], float), expected)


def test_label_directory_reads_files_as_for_training(textures, tmp_path):
    files = make_two_class_files(textures, lambda tile: tile * np.uint16(16))
    sample = tl.sample_folder(save_images(tmp_path / "new", files), 32, color=True)
    expected = [name.split("/")[0] for name in files]
    raw_images = [np.dstack([pixels] * 3) for pixels in files.values()]
    normalized_images = [sample.read(sample.directory / name) for name in files]
    for index, (images, given) in enumerate([(raw_images, None), (normalized_images, sample)]):
        model, path = make_classifier().fit(images, expected), tmp_path / f"{index}.csv"
        assert not tl.label_directory(model, sample.directory, path, sample=given)
        assert list(pd.read_csv(path)["label"]) == expected


def test_label_directory_ignores_transparent_pixels(classifier, textures, tmp_path):
    pixels = np.dstack([textures["gravel"][:128, :256], np.zeros((128, 256), np.uint8)])
    pixels[:, :64, 0], pixels[:, :64, 1] = textures["grass"][:128, :64], 255
    Image.fromarray(pixels).save(tmp_path / "cutout.png")
    tl.label_directory(classifier, tmp_path, tmp_path / "labels.csv")
    assert read_rows(tmp_path / "labels.csv")[1][1] == "'=grass"


def test_label_directory_frees_images_and_keeps_rows_on_interrupt(classifier, textures, tmp_path):
    predict_proba, references = classifier.predict_proba, []

    def interrupt_fourth_call(images):
        assert all(reference() is None for reference in references)
        references.append(weakref.ref(images[0]))
        if len(references) == 4:
            raise KeyboardInterrupt
        return predict_proba(images)

    classifier.predict_proba = interrupt_fourth_call
    save_images(tmp_path, make_two_class_files(textures))
    with pytest.raises(KeyboardInterrupt):
        tl.label_directory(classifier, tmp_path, tmp_path / "labels.csv")
    assert len(pd.read_csv(tmp_path / "labels.csv")) == 3


def test_label_directory_neither_overwrites_nor_creates_file_on_error(classifier, tmp_path):
    path = tmp_path / "labels.csv"
    with pytest.raises(NotFittedError):
        tl.label_directory(make_classifier(), tl.data.OPEN_TEXTURES, path)
    with pytest.raises(FileNotFoundError, match="no directory"):
        tl.label_directory(classifier, tmp_path / "missing", path)
    with pytest.raises(ValueError, match="contains no image files"):
        tl.label_directory(classifier, tmp_path, path)
    assert not path.exists()
    path.write_text("earlier results")
    with pytest.raises(FileExistsError):
        tl.label_directory(classifier, tl.data.OPEN_TEXTURES, path)
    assert path.read_text() == "earlier results"
