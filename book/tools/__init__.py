"""Tools that build and check the book. They need a checkout, and are not part of the library."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NOTEBOOKS = ROOT / "notebooks"


def configure_notebook_environment() -> None:
    """Set the environment variables that kernels inherit in builds, tests and reference runs."""
    os.environ["TEXTURE_LIB_PUBLIC"] = "1"  # outputs must contain no research image
    os.environ["TQDM_DISABLE"] = "1"  # progress bars contain timings, which vary between runs
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # two notebooks run in parallel
    # Otherwise glibc returns each large freed array to the OS, which must zero its pages on reuse.
    os.environ["MALLOC_MMAP_THRESHOLD_"] = str(32 << 20)
    os.environ["MALLOC_TRIM_THRESHOLD_"] = str(256 << 20)
