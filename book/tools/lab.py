"""``python -m book.tools.lab [JupyterLab options]``: start JupyterLab, configured for the book."""

import re
import sys
from pathlib import Path
from typing import Any

import yaml
from jupyterlab.labapp import LabApp
from jupytext import AsyncTextFileContentsManager
from sphinx.application import Sphinx
from tornado.web import HTTPError

from . import ROOT
from .chapters import prepare_for_jupyter

RENDER_DIRECTORY = ROOT / "_build" / "markdown"
# Pages with Sphinx directives, which JupyterLab cannot expand: source path -> rendered path.
PAGES_TO_RENDER = {
    f"book/{page.name}": RENDER_DIRECTORY / page.name
    for page in ROOT.glob("book/*.md")
    if "```{" in page.read_text(encoding="utf-8")
}


class BookContentsManager(AsyncTextFileContentsManager):
    """Serves chapters as runnable notebooks, and ``PAGES_TO_RENDER`` as read-only Markdown."""

    async def get(self, path: str, *args: Any, **kwargs: Any) -> dict[str, Any]:
        model = await super().get(path, *args, **kwargs)
        if model["content"] and model["type"] == "notebook":
            prepare_for_jupyter(model["content"])
        elif model["content"] and (rendered_path := PAGES_TO_RENDER.get(model["path"])):
            text = _split_math_blocks(rendered_path.read_text(encoding="utf-8"))
            model.update(content=text, format="text", writable=False)
        return model

    async def save(self, model: dict[str, Any], path: str = "") -> dict[str, Any]:
        if path.strip("/") in PAGES_TO_RENDER:
            raise HTTPError(
                403, f"{path} is rendered and read-only. Edit its source in another editor."
            )
        return await super().save(model, path)


def _split_math_blocks(markdown: str) -> str:
    """Return ``markdown`` with each ``$$`` block split at its blank lines.

    Sphinx treats a blank line as a formula separator, but JupyterLab would show the raw TeX.
    """

    def split_block(block: re.Match[str]) -> str:
        return "\n\n".join(f"$$\n{formula}\n$$" for formula in block[1].strip().split("\n\n"))

    return re.sub(r"\$\$(.*?)\$\$", split_block, markdown, flags=re.DOTALL)


def render_manual() -> None:
    """Render the manual to plain Markdown in ``RENDER_DIRECTORY``, with directives expanded."""
    book_config = yaml.safe_load((ROOT / "_config.yml").read_text(encoding="utf-8"))
    sphinx_options = book_config["sphinx"]["config"].items()
    overrides = {
        key: value for key, value in sphinx_options if key.startswith(("autodoc", "napoleon"))
    }
    overrides |= {
        "extensions": ["myst_parser", "sphinx.ext.napoleon", "sphinx_markdown_builder"],
        "root_doc": "api",
        "myst_all_links_external": True,  # leaves link targets unchanged
        "markdown_anchor_signatures": True,
    }
    build_directories = RENDER_DIRECTORY, RENDER_DIRECTORY / ".doctrees"
    Sphinx(
        ROOT / "book", None, *build_directories, "markdown", overrides, status=None, warning=None
    ).build()


if __name__ == "__main__":
    render_manual()
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={ROOT}",  # chapters link to the manual, outside notebooks/
            "--ServerApp.contents_manager_class=book.tools.lab.BookContentsManager",
            f"--LabApp.app_settings_dir={Path(__file__).with_name('lab_settings')}",
            "--LabApp.default_url=/lab/tree/notebooks/quick_start.py",
            *sys.argv[1:],
        ]
    )
