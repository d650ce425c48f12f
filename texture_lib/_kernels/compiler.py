"""The decorators that compile every kernel, with common Numba options and cache handling."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba import njit

# With an unsigned index, Numba omits the negative-index check that prevents loop vectorisation.
uintp: Any = numba.uintp

# Allow reassociation and fused multiply-add, so that loops vectorise. The other fast-math flags
# are off, so NaN and infinity keep their IEEE 754 semantics.
_JIT_OPTIONS: dict[str, Any] = {"fastmath": {"reassoc", "contract"}, "error_model": "numpy"}

_SOURCE_PATHS = sorted(Path(__file__).parent.glob("*.py"))
_SOURCE_HASH = hashlib.sha256(b"".join(p.read_bytes() for p in _SOURCE_PATHS)).hexdigest()[:12]


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile ``function`` on first use, with an on-disk cache. It runs without the GIL.

    A kernel that the main thread calls must not return an array: a Ctrl-C that is pending while
    Numba boxes the array is raised as a ``SystemError``.
    """
    return _compile_function(function, _JIT_OPTIONS)


def strict_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Like :func:`kernel`, but round each operation as written, on every processor."""
    return _compile_function(function, _JIT_OPTIONS | {"fastmath": False})


def _compile_function(function: Callable[..., Any], options: dict[str, Any]) -> Callable[..., Any]:
    # Numba invalidates its cache only when the kernel's own file changes, although helpers from
    # other files are compiled into it. Cache files are named after the function, so a hash of this
    # directory's sources in the name makes any edit invalidate them.
    function.__qualname__ += f"_{_SOURCE_HASH}"
    try:
        return njit(cache=True, nogil=True, **options)(function)
    except RuntimeError:  # Numba has no writable cache directory
        return njit(nogil=True, **options)(function)


def inlined(function: Callable[..., Any]) -> Callable[..., Any]:
    """Inline ``function`` into each calling kernel. Use it for helpers that run once per pixel."""
    return njit(inline="always", **_JIT_OPTIONS)(function)
