"""Thread pools, the BLAS thread limit and progress bars."""

import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

from joblib import cpu_count
from joblib.parallel import get_active_backend
from threadpoolctl import threadpool_limits
from tqdm import tqdm

_get_cpu_count = cache(cpu_count)
_blas_lock, _blas_limit, _blas_reference_count = threading.Lock(), ExitStack(), 0


def get_configured_n_jobs() -> int:
    """Return the ``n_jobs`` of an enclosing ``joblib.parallel_config``, or else -1."""
    return get_active_backend()[1] or -1


@contextmanager
def limit_blas_threads() -> Iterator[None]:
    """Limit BLAS to one thread within the context.

    The limit is process-wide, so it is reference-counted: the last context to exit removes it.
    """
    global _blas_reference_count
    with _blas_lock:
        if not _blas_reference_count:
            _blas_limit.enter_context(threadpool_limits(1, user_api="blas"))
        _blas_reference_count += 1
    try:
        yield
    finally:
        with _blas_lock:
            _blas_reference_count -= 1
            if not _blas_reference_count:
                _blas_limit.close()


def run_in_threads(function: Callable[[Any], None], tasks: Sequence[Any], n_jobs: int) -> None:
    """Call ``function`` on each task in a thread pool. ``n_jobs`` follows joblib's convention.

    The pool is created per call, so forking and nested calls are safe. ``joblib.Parallel`` is not
    used because it polls for results every 10 ms, which is longer than most batches take.
    """
    if n_jobs == -1 and len(tasks) > 1:
        n_jobs = get_configured_n_jobs()
    thread_count = (
        min(len(tasks), n_jobs if n_jobs > 0 else _get_cpu_count() + 1 + n_jobs) if n_jobs else 1
    )
    if thread_count <= 1:
        for task in tasks:
            function(task)
        return
    pool = ThreadPoolExecutor(thread_count)
    try:
        for _ in pool.map(function, tasks):
            pass
    finally:
        pool.shutdown(cancel_futures=True)  # otherwise Ctrl-C could wait for all queued tasks


def create_progress_bar(is_enabled: bool, **options: Any) -> tqdm:
    """Return a tqdm bar. ``disable=False`` is never passed: it would override ``TQDM_DISABLE``."""
    if "ipykernel" in sys.modules:
        options["file"] = sys.stdout  # Jupyter renders stderr in red, like an error
    return tqdm(**options) if is_enabled else tqdm(**options, disable=True)
