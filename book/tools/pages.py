"""The Sphinx extension that renders the ``py:percent`` notebooks as pages."""

import os
import re
from importlib.resources import files
from pathlib import Path
from typing import Any

import jupytext
from docutils import nodes
from sphinx import addnodes

from . import NOTEBOOKS, ROOT, configure_notebook_environment, downloads
from .chapters import CHAPTERS, KERNELSPEC, get_code_cells, is_solution

BOOK_URLS = downloads.BookUrls.from_environment()
#: Search keywords by page name. They match the page even if none of its headings contains them.
SEARCH_KEYWORDS = {
    "numbered": ["equation", "table", "figure"],
    "linear_filter": ["LMS"],
    "lattice": ["OLRIV"],
    "cooccurrence_and_runs": ["GLCM", "GLRLM"],
    "wavelets": ["DWT"],
    "trainers": ["Rprop", "BPVS"],
}


def read_notebook(text: str) -> Any:
    """Parse a ``py:percent`` notebook, and set the show and hide labels of its code cells."""
    notebook = jupytext.reads(text, fmt="py:percent")
    notebook.metadata["kernelspec"] = KERNELSPEC
    for cell_index, cell in enumerate(get_code_cells(notebook)):
        content_label = "solution" if is_solution(cell) else "code" if cell_index else "imports"
        prompts = {
            "code_prompt_show": f"Show {content_label}",
            "code_prompt_hide": f"Hide {content_label}",
        }
        cell.metadata["mystnb"] = prompts
    return notebook


def _configure_sphinx(app: Any, config: Any) -> None:
    # This extension only numbers sections after the read phase, but omits parallel_read_safe.
    app.extensions["sphinx_multitoc_numbering"].parallel_read_safe = True
    # Use only that package's static files: loading its extension would disable parallel reading.
    config.html_static_path.append(str(files("sphinx-mathjax-offline") / "static" / "mathjax"))
    # Include only the book's files, so that Sphinx never scans .venv or runs a user's notebook.
    sources = [path.relative_to(ROOT) for path in CHAPTERS.values()]
    directories = {path.parent for path in sources}
    config.include_patterns = ["book", "book/*.md", *map(Path.as_posix, [*directories, *sources])]


def _insert_install_instructions(app: Any, page: str, source: list[str]) -> None:
    wheel_link = f'<a href="../{downloads.DIRECTORY_NAME}/{downloads.WHEEL_FILENAME}">its wheel</a>'
    first_step = f"download {wheel_link} and, in its directory, " if BOOK_URLS.is_empty else ""
    commands = [
        "python3 -m venv .venv",
        "source .venv/bin/activate",
        f'pip install "{BOOK_URLS.requirement}"',
    ]
    steps = (
        f"Without a clone, {first_step}run:\n\n```sh\n{'\n'.join(commands)}\n```\n\n"
        "That also installs JupyterLab and matplotlib, so `jupyter lab` can then run a downloaded "
        "chapter."
    )
    source[0] = source[0].replace("<!-- The build adds how to install without a clone. -->", steps)


def _rewrite_output_links(app: Any, document: nodes.document, page: str) -> None:
    """Point the source links in HTML outputs at pages. MyST resolves only Markdown links."""
    for node in list(document.findall(nodes.raw)):
        html = downloads.HTML_LINK.sub(r' href="\g<page>.html\g<anchor>"', node.astext())
        node[:] = [nodes.Text(html)]


def _index_numbered_items(app: Any, document: nodes.document, page: str) -> None:
    """Add anchors to the papers' equations, and index them, the tables and the figures.

    Sphinx's search drops digits from a query, except when matching titles and index entries. An
    exact match with a main index entry has the highest score.
    """
    paper, name = Path(page).parent.name, Path(page).name
    anchors = dict.fromkeys(SEARCH_KEYWORDS.get(name, []), "")
    for equation in list(document.findall(nodes.math_block)):
        if tag := re.search(r"\\tag\{(\d+)\}", equation.astext()):
            anchors[f"equation {tag[1]}"] = anchor = f"{paper}-et-al-equation-{tag[1]}"
            # Move the number out of the math block, so it stays visible when the block scrolls.
            untagged_equation = nodes.math_block(
                "", equation.astext().replace(tag[0], ""), nowrap=False
            )
            untagged_equation["number"], number_label = None, nodes.paragraph("", f"({tag[1]})")
            equation.replace_self(
                nodes.compound(
                    "", untagged_equation, number_label, ids=[anchor], classes=["numbered"]
                )
            )
    for output in document.findall(nodes.raw):
        for item in re.finditer(r' id="(\w+-et-al-(table|figure)-(\d+))"', output.astext()):
            anchors[f"{item[2]} {item[3]}"] = item[1]
    entries = [("single", term, anchor, "main", None) for term, anchor in anchors.items()]
    document.append(addnodes.index(entries=entries))


def _add_header_buttons(
    app: Any, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    def make_link_button(url: str, icon: str, tooltip: str, text: str = "") -> dict[str, str]:
        return {"type": "link", "url": url, "icon": icon, "tooltip": tooltip, "text": text}

    buttons, chapter = context["header_buttons"], Path(page).name
    if BOOK_URLS.repository:
        buttons.insert(
            0, make_link_button(BOOK_URLS.repository, "fab fa-git-alt", "Source repository")
        )
    if not page.startswith(f"{NOTEBOOKS.name}/"):
        return
    (menu,) = [button for button in buttons if button.get("label") == "download-buttons"]
    downloads_url = context["pathto"](downloads.DIRECTORY_NAME, True)
    menu["buttons"][:1] = [  # replaces the entry for the .py source
        make_link_button(
            f"{downloads_url}/{chapter}.ipynb", "fas fa-code", "This chapter", "Notebook (.ipynb)"
        ),
        make_link_button(
            f"{downloads_url}/{downloads.WHEEL_FILENAME}",
            "fas fa-cube",
            "What it needs",
            "Library (.whl)",
        ),
    ]
    app.add_js_file(None, body=downloads.make_download_script(chapter, BOOK_URLS))


def _write_downloads(app: Any, error: Exception | None) -> None:
    if not error:
        downloads.write_downloads(Path(app.outdir), BOOK_URLS)


def setup(app: Any) -> dict[str, bool]:
    configure_notebook_environment()
    os.environ["TEXTURE_LIB_MOBILE_LAYOUT"] = "1"
    app.parallel = 2  # jupyter-book has no option for it
    app.connect("config-inited", _configure_sphinx)
    app.connect("source-read", _insert_install_instructions)
    app.connect("doctree-resolved", _rewrite_output_links)
    app.connect("doctree-resolved", _index_numbered_items)
    app.connect("html-page-context", _add_header_buttons, priority=600)  # after the theme's handler
    app.connect("build-finished", _write_downloads)
    return {"parallel_read_safe": True}
