"""The site's downloads: each chapter as a standalone notebook, and the library's wheel."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from base64 import b64encode
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import jupytext
import nbformat

from . import ROOT
from .chapters import CHAPTERS, prepare_for_jupyter

DIRECTORY_NAME = "downloads"
_PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
WHEEL_FILENAME = f"texture_lib-{_PROJECT['version']}-py3-none-any.whl"

_LINK_TARGET = r"(?P<page>[\w./]+)\.(?:py|md)(?P<anchor>#[^\s\")]*)?"
_MARKDOWN_LINK = re.compile(rf"\[(?P<text>[^\[\]]+)\]\({_LINK_TARGET}\)")
HTML_LINK = re.compile(rf' href="{_LINK_TARGET}"')


@dataclass(frozen=True)
class BookUrls:
    """The URLs of the book's repository and site. An unknown URL is the empty string."""

    repository: str = ""
    site: str = ""

    @classmethod
    def from_environment(cls) -> BookUrls:
        repository, site = (os.environ.get(f"BOOK_{name}", "") for name in ("REPOSITORY", "SITE"))
        return cls(repository.rstrip("/").removesuffix(".git"), site.rstrip("/"))

    @property
    def is_empty(self) -> bool:
        """True if neither URL is known, so the user must download the wheel for pip."""
        return not (self.repository or self.site)

    @property
    def requirement(self) -> str:
        """The pip requirement specifier of the library with its ``notebooks`` extra.

        It is always a URL or a path, since this project does not own the name on PyPI.
        """
        if self.site:
            return f"texture-lib[notebooks] @ {self.site}/{DIRECTORY_NAME}/{WHEEL_FILENAME}"
        if self.repository:
            return f"texture-lib[notebooks] @ git+{self.repository}"
        return f"./{WHEEL_FILENAME}[notebooks]"


def write_downloads(site_directory: Path, urls: BookUrls) -> None:
    """Recreate the downloads directory in ``site_directory``, with the wheel and the notebooks."""
    output_directory = site_directory / DIRECTORY_NAME
    shutil.rmtree(output_directory, ignore_errors=True)
    _build_wheel(output_directory)
    for name, source in CHAPTERS.items():
        nbformat.write(make_standalone_notebook(source, urls), output_directory / f"{name}.ipynb")


def make_standalone_notebook(source: Path, urls: BookUrls) -> nbformat.NotebookNode:
    """Return the chapter at ``source`` as a notebook that runs without a checkout.

    A new first cell installs the library. Relative links become URLs under ``urls.site``, or plain
    text if that is empty.
    """

    def resolve_url(link: re.Match[str]) -> str:
        page = (source.parent / link["page"]).resolve().relative_to(ROOT).as_posix()
        return f"{urls.site}/{page}.html{link['anchor'] or ''}"

    def rewrite_markdown_link(link: re.Match[str]) -> str:
        return f"[{link['text']}]({resolve_url(link)})" if urls.site else link["text"]

    def rewrite_html_link(link: re.Match[str]) -> str:
        return f' href="{resolve_url(link)}"' if urls.site else ""

    notebook = jupytext.read(source)
    notebook.metadata.clear()
    prepare_for_jupyter(notebook)
    for cell in notebook.cells:
        cell.source = HTML_LINK.sub(
            rewrite_html_link, _MARKDOWN_LINK.sub(rewrite_markdown_link, cell.source)
        )
    notebook.cells.insert(0, nbformat.v4.new_code_cell(_make_install_cell_source(urls)))
    return notebook


def make_download_script(chapter: str, urls: BookUrls) -> str:
    """Return JavaScript that makes the page's notebook link trigger a download.

    On a ``file:`` page, browsers honour the ``download`` attribute only for a data URL.
    """
    notebook_json = nbformat.writes(make_standalone_notebook(CHAPTERS[chapter], urls))
    encoded_notebook = b64encode(notebook_json.encode()).decode()
    return f"""addEventListener("DOMContentLoaded", () => {{
        const link = document.querySelector("a[href$='{DIRECTORY_NAME}/{chapter}.ipynb']");
        link.download = "{chapter}.ipynb";
        if (location.protocol == "file:")
            link.href = "data:application/x-ipynb+json;base64,{encoded_notebook}";
    }})"""


def _make_install_cell_source(urls: BookUrls) -> str:
    lines = ["# This chapter needs the book's library. If that is missing, this cell installs it."]
    if urls.is_empty:
        lines += [f"# First put {WHEEL_FILENAME}, from the same Download menu, in this folder."]
    lines += [
        "from importlib.util import find_spec\n",
        'if not all(map(find_spec, ["texture_lib", "matplotlib", "ipywidgets"])):',
        f'    %pip install --quiet "{urls.requirement}"',
    ]
    return "\n".join(lines)


def _build_wheel(output_directory: Path) -> None:
    # Build from a copy: in the checkout, setuptools would leave a build directory, and later
    # package its stale files.
    with TemporaryDirectory() as source_directory:
        ignore_caches = shutil.ignore_patterns("__pycache__")
        shutil.copytree(
            ROOT / "texture_lib", Path(source_directory, "texture_lib"), ignore=ignore_caches
        )
        for name in ("pyproject.toml", _PROJECT["readme"], *_PROJECT["license-files"]):
            shutil.copy(ROOT / name, source_directory)
        offline_options = "--no-deps", "--no-index", "--no-build-isolation"
        pip_command = sys.executable, "-m", "pip", "--quiet"
        command = [*pip_command, "wheel", *offline_options, "--wheel-dir", output_directory]
        subprocess.run([*command, source_directory], check=True)
