"""What only the chapters use: figures, tables, the papers' claims, and the benchmarks' results.

These need matplotlib and IPython. The rest of the library never imports them.
"""

from pathlib import Path

TIMINGS_DIRECTORY = Path(__file__).parent / "timings"
