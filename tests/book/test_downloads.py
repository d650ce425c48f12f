"""The site's notebooks and wheel install and run without a checkout."""

import os
import re
import shutil
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import jupytext
import nbformat
import pytest
from bs4 import BeautifulSoup
from packaging.requirements import Requirement

from book.tools import ROOT, downloads, pages
from book.tools.chapters import CHAPTERS, get_code_cells, is_solution
from book.tools.downloads import WHEEL_FILENAME, BookUrls
from tests.book.built import HTML_DIRECTORY

SITE, REPOSITORY = "https://example.org/book", "https://github.com/example/book"


def join_cell_sources(notebook):
    return "\n".join(cell.source for cell in notebook.cells)


@pytest.mark.parametrize("name", CHAPTERS)
def test_standalone_notebook_rewrites_links_to_site_or_removes_them(name):
    def find_link_targets(notebook):
        return re.findall(r'(?:\]\(|href=")([\w./:]+\.(?:py|md|html))', join_cell_sources(notebook))

    site_urls = find_link_targets(
        downloads.make_standalone_notebook(CHAPTERS[name], BookUrls(site=SITE))
    )
    assert len(site_urls) == len(find_link_targets(jupytext.read(CHAPTERS[name])))
    for url in site_urls:
        page = ROOT / url.removeprefix(f"{SITE}/")
        assert page.with_suffix(".md").exists() or page.with_suffix(".py") in CHAPTERS.values()
    assert not find_link_targets(downloads.make_standalone_notebook(CHAPTERS[name], BookUrls()))


@pytest.mark.parametrize(
    ("site", "href"),
    [
        ("", ""),
        (SITE, f' href="{SITE}/notebooks/magoulas/colonoscopy.html#magoulas-et-al-figure-8"'),
    ],
)
def test_standalone_notebook_preserves_text_of_computed_links(site, href):
    namespace = {}
    notebook = downloads.make_standalone_notebook(CHAPTERS["ledger"], BookUrls(site=site))
    exec(get_code_cells(notebook)[1].source, namespace)
    assert namespace["render_link"]("Magoulas", "Figure 8") == f"<a{href}>Figure 8</a>"


@pytest.mark.parametrize(
    ("urls", "expected_url"),
    [
        (BookUrls(REPOSITORY, SITE), f"{SITE}/downloads/{WHEEL_FILENAME}"),
        (BookUrls(REPOSITORY), f"git+{REPOSITORY}"),
    ],
)
def test_install_cell_uses_configured_url(urls, expected_url):
    notebook = downloads.make_standalone_notebook(CHAPTERS["lattice"], urls)
    nbformat.validate(notebook)
    requirement = Requirement(re.search(r'%pip install .*?"(.*)"', notebook.cells[0].source)[1])
    assert (requirement.name, requirement.extras, requirement.url) == (
        "texture-lib",
        {"notebooks"},
        expected_url,
    )
    collapsed_cells = [cell for cell in notebook.cells if cell.metadata.get("jupyter")]
    assert collapsed_cells == list(filter(is_solution, notebook.cells)) != []


@pytest.mark.parametrize(
    ("repository_url", "expected"),
    [("", []), (f"{SITE}.git", [SITE]), (f"{REPOSITORY}/", [REPOSITORY])],
)
def test_header_buttons_link_to_configured_repository(repository_url, expected, monkeypatch):
    monkeypatch.setenv("BOOK_REPOSITORY", repository_url)
    monkeypatch.setattr(pages, "BOOK_URLS", BookUrls.from_environment())
    buttons = [{"label": "download-buttons", "buttons": [{}]}]
    context = {"header_buttons": buttons, "pathto": lambda path, _: path}
    pages._add_header_buttons(Mock(), "notebooks/sayadi/lattice", "", context, None)
    assert [button["url"] for button in buttons[:-1]] == expected


@pytest.mark.install
def test_install_cell_installs_chapter_dependencies(tmp_path):
    """The library is installed without its ``notebooks`` extra, as the README's command does."""
    directory = shutil.copytree(HTML_DIRECTORY / downloads.DIRECTORY_NAME, tmp_path / "Downloads")
    venv.create(tmp_path / "env", with_pip=True)
    packages = "nbclient", "ipykernel", directory / WHEEL_FILENAME
    subprocess.run([tmp_path / "env/bin/pip", "install", "--quiet", *packages], check=True)
    command = [tmp_path / "env/bin/jupyter-execute", "quick_start.ipynb"]
    subprocess.run(command, cwd=directory, check=True)


@pytest.mark.install
def test_documented_install_commands_suffice_to_run_every_chapter(tmp_path):
    directory = shutil.copytree(HTML_DIRECTORY / downloads.DIRECTORY_NAME, tmp_path / "Downloads")
    page = BeautifulSoup(
        (HTML_DIRECTORY / "book/library.html").read_text(encoding="utf-8"), "html.parser"
    )
    search_path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    script = page.select_one(".highlight-sh pre").get_text()
    subprocess.run(
        ["bash", "-ec", script], cwd=directory, env=os.environ | {"PATH": search_path}, check=True
    )
    bin_directory = directory / ".venv/bin"
    subprocess.run([bin_directory / "python", "-c", "import jupyterlab, matplotlib"], check=True)
    excluded_prefixes = "TEXTURE_LIB", "TQDM", "PYTHON"
    environment = {
        key: value for key, value in os.environ.items() if not key.startswith(excluded_prefixes)
    }

    def run_and_collect_stderr(name):
        command = [bin_directory / "jupyter-execute", "--inplace", f"{name}.ipynb"]
        subprocess.run(command, cwd=directory, env=environment, check=True)
        _, *cells = get_code_cells(nbformat.read(directory / f"{name}.ipynb", 4))
        assert all(cell.execution_count for cell in cells)
        return [
            output.text
            for cell in cells
            for output in cell.outputs
            if output.get("name") == "stderr"
        ]

    with ThreadPoolExecutor(2) as pool:
        stderr_by_chapter = dict(zip(CHAPTERS, pool.map(run_and_collect_stderr, CHAPTERS)))
        assert stderr_by_chapter == dict.fromkeys(CHAPTERS, [])
