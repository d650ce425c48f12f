"""Tests of the on-disk compilation cache, run on a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import texture_lib as tl

# This kernel is defined in lms.py, and depends on ``LANES`` from simd.py.
SCRIPT = """
import numpy as np
from texture_lib._kernels.lms import pad_to_lanes
print(len(pad_to_lanes(np.ones(7))), sum(pad_to_lanes.stats.cache_hits.values()))
"""


@pytest.fixture
def package_directory(tmp_path):
    ignore = shutil.ignore_patterns("__pycache__", "*.png")
    return shutil.copytree(Path(tl.__file__).parent, tmp_path / "texture_lib", ignore=ignore)


def get_length_and_cache_hits(package_directory, **overrides):
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    command = [sys.executable, "-B", "-c", SCRIPT]
    output = subprocess.check_output(
        command, cwd=package_directory.parent, env=environment | overrides
    )
    return tuple(map(int, output.split()))


@pytest.mark.tooling
def test_kernel_recompiles_when_imported_module_changes(package_directory):
    assert get_length_and_cache_hits(package_directory) == (8, 0)
    assert get_length_and_cache_hits(package_directory) == (8, 1)
    simd_path = package_directory / "_kernels/simd.py"
    simd_path.write_text(simd_path.read_text() + "LANES = 16\n")
    assert get_length_and_cache_hits(package_directory) == (16, 0)


def test_kernel_runs_without_writable_cache_directory(package_directory):
    cache_path = package_directory / "_kernels/__pycache__"
    cache_path.touch()  # a regular file prevents creating the directory, even for root
    home = str(cache_path / "home")
    assert get_length_and_cache_hits(package_directory, HOME=home, XDG_CACHE_HOME=home) == (8, 0)
