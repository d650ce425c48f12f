"""The README's example and the protocols run with only the installed package."""

import re
import subprocess
import sys
import venv

import pytest

from book.tools import ROOT

README_EXAMPLE = re.search(
    r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL
)[1]
PROTOCOLS_SCRIPT = """
import importlib, pkgutil, numpy as np
from texture_lib import protocols
for module in pkgutil.iter_modules(protocols.__path__, "texture_lib.protocols."):
    importlib.import_module(module.name)
record, album = protocols.sayadi_experiments.TABLE_4, protocols.albums.open_album()
assert list(record.run(album, {"std": np.std}, seed=[0])) == list(record.read())
descriptors = {"std": lambda image: image.std()}
for paper in protocols.sayadi, protocols.magoulas:
    assert "std" in paper(descriptors, protocols.albums.open_twelve().first(2)).index
"""


def run_example(python, working_directory):
    import_check = (
        "\nimport sys; assert not {'matplotlib', 'texture_lib.companion'} & set(sys.modules)"
    )
    return float(
        subprocess.check_output(
            [python, "-c", README_EXAMPLE + import_check], cwd=working_directory
        )
    )


def test_readme_example_does_not_import_matplotlib_or_companion(tmp_path):
    assert run_example(sys.executable, tmp_path) > 0.9


@pytest.mark.install
def test_wheel_from_git_url_works_with_unwritable_cache_directory(tmp_path, monkeypatch):
    venv.create(tmp_path / "env", with_pip=True)
    python = tmp_path / "env/bin/python"
    pip = [python, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, f"git+{ROOT.as_uri()}"], check=True)
    subprocess.run([*pip, "install", "--no-compile", *tmp_path.glob("*.whl")], check=True)
    (package,) = tmp_path.glob("env/lib/*/site-packages/texture_lib")
    (package / "_kernels/__pycache__").touch()  # a regular file here blocks writes, even by root
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    assert run_example(python, tmp_path) > 0.9
    (tmp_path / "script.py").write_text(PROTOCOLS_SCRIPT)  # it has no main guard, and needs none
    subprocess.run([python, "script.py"], cwd=tmp_path, check=True)
