"""The chapters' source paths, and helpers for their notebook cells."""

from pathlib import Path

from nbformat import NotebookNode
from sphinx_external_toc.parsing import parse_toc_yaml

from . import ROOT

# Chapter name -> source path. Read from _toc.yml, since notebooks/ may also hold a user's files.
CHAPTERS = {
    Path(page).name: ROOT / f"{page}.py"
    for page in parse_toc_yaml(ROOT / "_toc.yml")
    if page.startswith("notebooks/")
}
# The sources omit the kernelspec, since JupyterLab would rewrite it on saving.
KERNELSPEC = {"name": "python3", "display_name": "Python 3", "language": "python"}


def get_code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def is_solution(cell: NotebookNode) -> bool:
    return "hide-cell" in cell.metadata.get("tags", ())


def prepare_for_jupyter(notebook: NotebookNode) -> None:
    """Add the default kernelspec and collapse the solution cells, in place."""
    notebook.metadata.setdefault("kernelspec", KERNELSPEC)
    for cell in filter(is_solution, notebook.cells):
        cell.metadata["jupyter"] = {"source_hidden": True}
