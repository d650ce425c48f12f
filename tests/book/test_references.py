"""`pytest --nbval` runs a chapter's source file, and reports output differences with a hint."""

import subprocess
import sys

import jupytext
import pytest

from book.tools import references
from book.tools.chapters import CHAPTERS, get_code_cells

CRITERIA_PATH = "notebooks/sayadi/sayadi_criteria.py"
HINT = "make references CHAPTER=sayadi_criteria"


def run_module(checkout, *arguments):
    command = [sys.executable, "-m", *arguments]
    return subprocess.run(command, cwd=checkout, capture_output=True, text=True)


@pytest.fixture
def edit_chapter(checkout):
    def replace_text(old, new):
        text = CHAPTERS["sayadi_criteria"].read_text(encoding="utf-8")
        assert text.count(old) == 1
        (checkout / CRITERIA_PATH).write_text(text.replace(old, new), encoding="utf-8")

    return replace_text


@pytest.mark.parametrize("name", CHAPTERS)
def test_reference_matches_cell_count_and_has_no_stderr(name):
    cells = references.read_reference(name)
    assert len(cells) == len(get_code_cells(jupytext.read(CHAPTERS[name]))), "run `make references`"
    assert not [output for cell in cells for output in cell if output.get("name") == "stderr"]


def test_reference_files_match_table_of_contents():
    assert {path.stem for path in references.REFERENCE_DIRECTORY.glob("*.yml")} == set(CHAPTERS)


@pytest.mark.tooling
def test_default_collection_includes_chapters_and_excludes_user_notebooks(checkout):
    jupytext.write(jupytext.read(CHAPTERS["lattice"]), checkout / "notebooks/Untitled.ipynb")
    (checkout / "notebooks/lattice-Copy1.py").write_text("# %%\n1 / 0\n")
    listing = run_module(checkout, "pytest", "--nbval", "--collect-only", "-q").stdout
    files = {line.split("::")[0] for line in listing.splitlines() if "::" in line}
    assert sorted((checkout / file).stem for file in files) == sorted(CHAPTERS)


@pytest.mark.tooling
def test_nbval_fails_with_diff_when_output_changes(checkout, edit_chapter):
    """The smaller step size passes the chapter's assertions, so only the outputs reveal it."""
    edit_chapter("tl.LinearAR(ORDER)", "tl.LinearAR(ORDER, 0.09)")
    result = run_module(checkout, "pytest", "--nbval", CRITERIA_PATH)
    assert result.returncode == 1 and "caused an exception" not in result.stdout
    assert all(text in result.stdout for text in ("\n-3 textures:", "\n+3 textures:", HINT))


@pytest.mark.tooling
def test_nbval_does_not_overwrite_files_in_chapter_directory(checkout, edit_chapter):
    edit_chapter("# %%\ntextures =", "# %%\nopen('user.csv', 'w').close()\ntextures =")
    (user_file := (checkout / CRITERIA_PATH).with_name("user.csv")).write_text("original")
    run_module(checkout, "pytest", "--nbval", CRITERIA_PATH).check_returncode()
    assert user_file.read_text() == "original"


@pytest.mark.tooling
def test_new_cell_makes_reference_stale_until_regenerated(checkout, edit_chapter):
    edit_chapter("# %%\ntextures =", "# %%\nprint('Größe:', SIZE)\n\n# %%\ntextures =")
    result = run_module(checkout, "pytest", "--nbval", CRITERIA_PATH)
    assert "1 failed" in result.stdout and "stale" in result.stdout and HINT in result.stdout
    run_module(checkout, "book.tools", "references", "sayadi_criteria").check_returncode()
    assert run_module(checkout, "pytest", "--nbval", CRITERIA_PATH).returncode == 0


@pytest.mark.tooling
def test_collection_finds_chapters_through_symlink(checkout, tmp_path):
    (link := tmp_path / "link").symlink_to(checkout)
    listing = run_module(
        tmp_path, "pytest", "--nbval", "--collect-only", "-q", link / "notebooks"
    ).stdout
    assert all(f"{name}.py::Cell 0" in listing for name in CHAPTERS)


@pytest.mark.tooling
def test_make_rejects_old_python_before_creating_venv(checkout, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 13)")
    command = ["make", "test", f"PYTHON=PYTHONPATH={tmp_path} {sys.executable}"]
    result = subprocess.run(command, cwd=checkout, capture_output=True, text=True)
    assert result.returncode and "make PYTHON=" in result.stderr
    assert not (checkout / ".venv").exists()
