"""The book's sources are complete, and agree with their references and records."""

import ast
import json
import re
import subprocess
import sys
from importlib import import_module
from unittest.mock import Mock

import jupytext
import matplotlib.pyplot as plt
import pytest

import texture_lib as tl
from book.tools import ROOT, pages, records, references
from book.tools.chapters import CHAPTERS, get_code_cells, is_solution
from texture_lib.classifiers import pixel_network
from texture_lib.companion import display, plots
from texture_lib.protocols.record import RESULTS_DIRECTORY

SOURCES = list(CHAPTERS.values())


@pytest.mark.parametrize(
    ("paper", "equation_count", "tables", "figures"),
    [("Sayadi", 25, range(1, 5), range(1, 7)), ("Magoulas", 1, range(1, 4), range(2, 9))],
)
def test_chapters_cover_all_numbered_items_of_papers(paper, equation_count, tables, figures):
    sources = [source for source in SOURCES if source.parent.name == paper.lower()]
    tags = re.findall(r"\\tag\{(\d+)\}", "".join(source.read_text("utf-8") for source in sources))
    assert list(map(int, tags)) == list(range(1, equation_count + 1))
    output_text = str([references.read_reference(source.stem) for source in sources])
    expected = [f"Table {n}" for n in tables] + [f"Figure {n}" for n in figures]
    assert sorted(re.findall(rf"\[{paper} et al\., (\w+ \d+)\]", output_text)) == sorted(expected)


def test_numbered_items_page_links_to_chapters():
    expected = []
    for name, source in CHAPTERS.items():
        tags = re.findall(r"\\tag\{(\d+)\}", source.read_text("utf-8"))
        items = re.findall(r"\[\w+ et al\., (\w+ \d+)\]", str(references.read_reference(name)))
        page = f"../{source.relative_to(ROOT).as_posix()}#{source.parent.name}-et-al-"
        for item in [*(f"Equation {n}" for n in tags), *items]:
            expected.append((item, page + item.lower().replace(" ", "-")))
    listing = (ROOT / "book/numbered.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r"^\| \[(.+?)\]\((.+?)\) \| \w", listing, re.M)) == sorted(expected)


def test_solution_cell_outputs_only_one_collapsed_answer():
    solutions = [
        (cell.source, outputs)
        for name, source in CHAPTERS.items()
        for cell, outputs in zip(
            get_code_cells(jupytext.read(source)), references.read_reference(name)
        )
        if is_solution(cell)
    ]
    assert solutions
    for code, outputs in solutions:
        assert code.startswith("# Solution\n")  # JupyterLab shows a collapsed cell's first line
        assert "\nshow_answer(" in code and len(outputs) == 1


def find_trailing_comments(notebook):
    """Return the comment lines that end a code cell.

    Without its ``# %% [markdown]`` marker, a paragraph parses as a code cell of comments, or as the
    end of the previous cell.
    """
    last_lines = [cell.source.rstrip().rpartition("\n")[2] for cell in get_code_cells(notebook)]
    return [line for line in last_lines if line.startswith("#")]


@pytest.mark.parametrize(
    ("marker", "expected"), [("# %% [markdown]", []), ("# %%", ["# Prose."]), ("#", ["# Prose."])]
)
def test_find_trailing_comments_detects_missing_markdown_marker(marker, expected):
    text = f"# %%\n# A comment.\nx = 1\n\n{marker}\n# Prose.\n\n# %%\ny = 2\n"
    assert find_trailing_comments(jupytext.reads(text, "py:percent")) == expected


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)
def test_code_cells_have_no_trailing_comments(source):
    assert not find_trailing_comments(jupytext.read(source)), "is a `# %% [markdown]` missing?"


def is_output_ignored(cell):
    return "nbval-ignore-output" in cell.metadata.get("tags", ())


@pytest.mark.parametrize(
    "source",
    [source for source in SOURCES if any(map(is_output_ignored, jupytext.read(source).cells))],
    ids=lambda path: path.stem,
)
@pytest.mark.tooling
def test_cell_with_ignored_output_fails_assertion_on_untrained_networks(source, monkeypatch):
    fit, namespace = tl.FeedforwardClassifier.fit, {}
    monkeypatch.setattr(
        tl.FeedforwardClassifier,
        "fit",
        lambda self, *data: fit(self.set_params(max_epochs=0), *data),
    )
    train = pixel_network._train
    monkeypatch.setattr(
        pixel_network,
        "_train",
        lambda X, y, strength, rng: train(X, rng.permutation(y), strength, rng),
    )
    monkeypatch.setattr(display, "show", lambda figure, *_, **__: plt.close(figure))
    for cell in get_code_cells(jupytext.read(source)):
        assertion_results = []
        for statement in ast.parse(cell.source).body:
            if is_output_ignored(cell) and isinstance(statement, ast.Assert):
                assertion_results.append(eval(ast.unparse(statement.test), namespace))
            else:
                exec(ast.unparse(statement), namespace)
        assert not is_output_ignored(cell) or not all(assertion_results), cell.source


def test_readme_findings_match_front_page():
    def parse_findings(text):
        return [
            " ".join(finding.split()) for finding in re.findall(r"^- \*\*.*(?:\n  .*)*", text, re.M)
        ]

    front_findings = parse_findings(references.read_reference("front")[-1][-1].data["text/plain"])
    assert len(front_findings) == 7
    expected = [
        re.sub(r"\]\(([^)#]+)[^)]*", r"](notebooks/\1", finding) for finding in front_findings
    ]
    assert parse_findings((ROOT / "README.md").read_text(encoding="utf-8")) == expected


def test_record_is_used_by_its_chapter_and_has_provenance():
    declared_paths = set()
    for chapter, chapter_records in records.get_records_by_chapter().items():
        text = CHAPTERS[chapter].read_text(encoding="utf-8")
        module = import_module(f"texture_lib.protocols.{chapter}")
        used_records = [
            getattr(module, name) for name in re.findall(r"\bexperiments\.([A-Z_\d]+)", text)
        ]
        for record in chapter_records:
            provenance = json.loads(record.path.with_suffix(".json").read_text())
            assert any(used_record is record for used_record in used_records), record.name
            assert provenance["experiment"] == record.experiment.__name__
            declared_paths.add(record.path)
    assert declared_paths == set(RESULTS_DIRECTORY.glob("*.csv"))


@pytest.mark.parametrize("source", SOURCES, ids=lambda path: path.stem)
def test_chapter_imports_no_local_module_except_library(source):
    packages = re.findall(r"^(?:from|import) (\w+)", source.read_text(encoding="utf-8"), re.M)
    local_modules = {path.stem for path in [*ROOT.iterdir(), *SOURCES]}
    assert local_modules.intersection(packages) == {"texture_lib"}


def test_chapters_link_to_api_entry_of_every_method():
    text = "".join(path.read_text(encoding="utf-8") for path in SOURCES)
    classifiers = tl.MinimumDistanceClassifier(), tl.FeedforwardClassifier()
    for method in (*tl.all_descriptors().values(), *classifiers):
        assert f"../book/api.md#texture_lib.{type(method).__name__})" in text


def test_build_hides_research_images(monkeypatch, tmp_path):
    monkeypatch.setattr("os.environ", {"TEXTURE_LIB_DATA": str(tmp_path)})
    assert plots.can_show_research_images("brodatz")
    pages.setup(Mock())
    assert not plots.can_show_research_images("brodatz")


@pytest.mark.tooling
def test_manual_code_blocks_run_as_script(tmp_path):
    manual = (ROOT / "book/library.md").read_text(encoding="utf-8")
    checks = [
        "assert search.best_score_ > 0.9",
        "assert list(labels[64, 64::128]) == names",
        "assert slope_map.shape == (63, 63, 2)",
        "assert on_regions.score(masked, split.train_labels) > 0.9",
    ]
    script = "\n".join([*re.findall(r"```python\n(.*?)```", manual, re.DOTALL), *checks])
    (tmp_path / "manual.py").write_text(script, encoding="utf-8")
    subprocess.run([sys.executable, "manual.py"], cwd=tmp_path, check=True)
