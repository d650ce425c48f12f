"""Benchmarks. Importing this package limits every numerical library to one thread."""

import os

for _library in ("OMP", "OPENBLAS", "MKL", "NUMBA"):
    os.environ[f"{_library}_NUM_THREADS"] = "1"
os.environ["ITK_GLOBAL_DEFAULT_NUMBER_OF_THREADS"] = "1"
os.environ["PICTOLOGICS_DISABLE_WARMUP"] = "1"  # otherwise its import compiles for many minutes
