import os
import subprocess
import sys

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

COMPARISON_SCRIPT = """
import numpy as np, texture_lib as tl
sample = tl.sample_folder(tl.data.OPEN_TEXTURES, size=16, per_class=8)
result = tl.compare_descriptors(sample, {"std": np.std})
"""


@pytest.mark.tooling
def test_progress_bar_uses_stdout_in_notebook(monkeypatch):
    monkeypatch.delenv("TQDM_DISABLE")
    (cell,) = NotebookClient(new_notebook(cells=[new_code_cell(COMPARISON_SCRIPT)])).execute().cells
    assert {output.name for output in cell.outputs} == {"stdout"}
    assert "comparing" in str(cell.outputs)


def test_progress_bar_uses_only_stderr_in_script():
    environment = {key: value for key, value in os.environ.items() if key != "TQDM_DISABLE"}
    process = subprocess.run(
        [sys.executable, "-c", COMPARISON_SCRIPT], env=environment, capture_output=True
    )
    assert process.stdout == b"" and b"comparing" in process.stderr
