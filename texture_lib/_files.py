"""Writing files: atomic replacement, and CSV cells that a spreadsheet does not evaluate."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO
from uuid import uuid4


@contextmanager
def write_atomically(path: Path) -> Iterator[BinaryIO]:
    """Yield a temporary file, which replaces ``path`` if the block completes.

    An error or an interruption leaves the previous version intact.
    """
    temporary_path = path.with_name(f".{uuid4().hex}.partial")
    try:
        with open(temporary_path, "xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)


def escape_formula(value: Any) -> Any:
    """Prefix an apostrophe to a string that a spreadsheet would evaluate as a formula."""
    return re.sub(r"^(?=\s*[=+\-@])", "'", value) if isinstance(value, str) else value
