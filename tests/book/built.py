"""Paths and helpers for the tests that open the built book in a browser."""

from book.tools import ROOT
from book.tools.chapters import CHAPTERS

HTML_DIRECTORY = ROOT / "_build/html"
PAGES = [
    path.relative_to(ROOT).with_suffix(".html").as_posix()
    for path in sorted([*CHAPTERS.values(), *ROOT.glob("book/*.md")])
]


def get_page_url(name):
    return (HTML_DIRECTORY / name).with_suffix(".html").as_uri()


def load_page(page, url):
    """Navigate to ``url``, and wait until MathJax has typeset the equations."""
    page.goto(url)
    if page.locator(".math").count():
        page.wait_for_function("window.MathJax?.startup?.promise")
        page.evaluate("MathJax.startup.promise.then(() => document.fonts.ready).then(() => 0)")
