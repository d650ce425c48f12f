"""Reference outputs (snapshots): the expected text output of each chapter's code cells.

They are YAML files separate from the notebooks, so saving a notebook cannot overwrite them.
"""

from difflib import unified_diff
from pathlib import Path
from tempfile import TemporaryDirectory

import jupytext
import yaml
from joblib import Parallel, delayed
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_output

from . import ROOT, configure_notebook_environment
from .chapters import CHAPTERS, KERNELSPEC, get_code_cells

REFERENCE_DIRECTORY = ROOT / "tests" / "references"


def get_reference_path(chapter: str) -> Path:
    return REFERENCE_DIRECTORY / f"{chapter}.yml"


def read_reference(chapter: str) -> list[list[NotebookNode]]:
    """Return the chapter's expected outputs, as one list for each code cell."""
    cells = yaml.safe_load(get_reference_path(chapter).read_text(encoding="utf-8"))
    return [[_deserialize_output(*entry.popitem()) for entry in cell] for cell in cells]


def format_diff(expected: list[NotebookNode], actual: list[NotebookNode]) -> str:
    """Return the unified diff between the text of two lists of cell outputs."""

    def extract_lines(outputs: list[NotebookNode]) -> list[str]:
        texts = (text for output in outputs for text in _serialize_output(output).values())
        return "\n".join(texts).splitlines()

    return "\n".join(
        unified_diff(
            extract_lines(expected), extract_lines(actual), "reference", "now", lineterm=""
        )
    )


def regenerate_references(chapters: list[str]) -> None:
    configure_notebook_environment()
    Parallel(n_jobs=min(2, len(chapters)))(
        delayed(regenerate_reference)(chapter) for chapter in chapters
    )


def regenerate_reference(chapter: str) -> None:
    """Run the chapter in a temporary directory, and overwrite its reference file."""
    notebook = jupytext.read(CHAPTERS[chapter])
    client = NotebookClient(notebook, kernel_name=KERNELSPEC["name"], coalesce_streams=True)
    with TemporaryDirectory() as working_directory:
        client.execute(cwd=working_directory)
    cells = [list(map(_serialize_output, cell.outputs)) for cell in get_code_cells(notebook)]
    text = yaml.safe_dump(cells, default_style="|", allow_unicode=True)
    get_reference_path(chapter).write_text(text, encoding="utf-8")


def _serialize_output(output: NotebookNode) -> dict[str, str]:
    if output.output_type == "stream":
        return {output.name: output.text}
    return {"shown": output.data.get("text/plain", "")}


def _deserialize_output(kind: str, text: str) -> NotebookNode:
    if kind == "shown":
        return new_output("display_data", {"text/plain": text})
    return new_output("stream", name=kind, text=text)
