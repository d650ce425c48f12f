"""The two tutorials run with the edits that they tell the user to make."""

import jupytext
import numpy as np
import pandas as pd
import pytest

from book.tools.chapters import CHAPTERS, get_code_cells
from tests.samples import cut_tiles, save_images
from texture_lib.companion import display

pytestmark = pytest.mark.tooling
FAST_COMPARISON = {"descriptors(sample)": "descriptors(sample, {'runs': tl.RunLength()})"}


def run_chapter(name, replacements, monkeypatch):
    """Return the chapter's variables and its displayed outputs."""
    source = "\n".join(cell.source for cell in get_code_cells(jupytext.read(CHAPTERS[name])))
    for old, new in replacements.items():
        assert source.count(old) == 1
        source = source.replace(old, new)
    namespace, outputs = {}, []
    monkeypatch.setattr(display, "_emit_bundle", outputs.append)
    exec(source, namespace)
    return namespace, outputs


def test_textures_tutorial_samples_training_files_from_every_class_and_group(
    textures, tmp_path, monkeypatch, capsys
):
    groups = np.repeat(list("abcde"), [44, 5, 5, 5, 5])
    files = {
        f"{name}/{name}-{group}_{index:02}.png": tile
        for name in ("grass", "gravel")
        for index, (group, tile) in enumerate(zip(groups, cut_tiles(textures[name], 64)))
    }
    monkeypatch.chdir(tmp_path)
    data_directory = str(save_images(tmp_path / "data", files))
    replacements = FAST_COMPARISON | {
        "FOLDER = tl.data.OPEN_TEXTURES": f"FOLDER = {data_directory!r}",
        "GROUPS = None": "GROUPS = lambda path: path.name.split('_')[0]",
    }
    namespace, _ = run_chapter("your_own_textures", replacements, monkeypatch)
    assert sorted(namespace["files"]["source"].value_counts()) == [4] * 10
    assert "Training on 40 of 128 files" in capsys.readouterr().out


def test_textures_tutorial_scores_model_and_labels_new_directory(
    textures, tmp_path, monkeypatch, capsys
):
    """The class is in the file's name, and one class has a single image."""
    tiles = cut_tiles(textures["grass"])
    files = {f"grass_{index}.png": tile for index, tile in enumerate(tiles[:5])}
    save_images(tmp_path / "data", files | {"007_only.png": textures["brick"][:256, :256]})
    new_files = {"a.png": tiles[-1], "b.png": textures["brick"][-128:, -128:]}
    (save_images(tmp_path / "new", new_files) / "broken.png").touch()
    (tmp_path / "labels_1.csv").write_text("earlier results")
    monkeypatch.chdir(tmp_path)
    replacements = FAST_COMPARISON | {
        "FOLDER = tl.data.OPEN_TEXTURES": "FOLDER = 'data'",
        "LABELS = None": "LABELS = lambda path: path.name.split('_')[0]",
        "NEW_DIRECTORY = FOLDER": "NEW_DIRECTORY = 'new'",
    }
    namespace, outputs = run_chapter("your_own_textures", replacements, monkeypatch)
    assert namespace["validation"].confusion().sum(axis=1).to_dict() == {"007": 4, "grass": 5}
    text = " ".join(" ".join(output["text/plain"] for output in outputs).split())
    assert f"is {namespace['accuracy']:.1f} %** on 9 held-out images and regions" in text
    assert "Skipped broken.png: Cannot read" in capsys.readouterr().out
    assert (tmp_path / "labels_1.csv").read_text() == "earlier results"
    assert list(pd.read_csv("labels_2.csv")["label"]) == ["grass", "007"]


def test_descriptor_tutorial_accepts_multiple_descriptors_and_escapes_names(monkeypatch):
    replacements = {
        '{"Variogram": compute_variogram}': '{"<b>$1": compute_variogram, "<b>$1 std": np.std}'
    }
    namespace, outputs = run_chapter("your_own_descriptor", replacements, monkeypatch)
    assert list(namespace["paired_differences"]) == ["<b>$1", "<b>$1 std"]
    markup = "".join(
        output.get("text/html", "") + output.get("text/markdown", "") for output in outputs
    )
    assert "<b>" not in markup and "ariogram" not in markup and markup.count("clearly ahead") == 2
