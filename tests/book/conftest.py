import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from book.tools import ROOT


@pytest.fixture(scope="package")
def browser():
    executable = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert executable, "Install Chromium, or set CHROMIUM to the path of its executable."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable)


@pytest.fixture
def page(browser):
    """A browser page with a mobile viewport, and with HTTP requests blocked."""
    page = browser.new_page(viewport={"width": 390, "height": 700})
    page.route("http*://**", lambda route: route.abort())
    yield page
    page.close()


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A temporary copy of the repository that tests may modify."""
    checkout_directory = tmp_path_factory.mktemp("checkout")
    ignore_generated = shutil.ignore_patterns(
        "__pycache__",
        ".ipynb_checkpoints",
        "*.ipynb",
        "features_[0-9]*",
        "model_[0-9]*",
        "labels_[0-9]*",
    )
    for directory in ("book", "notebooks", "tests/references", "texture_lib"):
        shutil.copytree(ROOT / directory, checkout_directory / directory, ignore=ignore_generated)
    for file in filter(os.path.isfile, ROOT.iterdir()):
        shutil.copy2(file, checkout_directory)
    return checkout_directory
