"""Heavy work goes to other processes, since in this one it would hold up every other user."""

import atexit
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from functools import cache
from typing import Any, TypeVar

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.work import Run, here
from explorer.tables.table import Table

T = TypeVar("T")
LARGE_FILE, LARGE_TABLE = 300_000, 30_000  # bytes and cells; less is quicker done than sent
WORKERS = min(4, max(2, (os.cpu_count() or 1) - 1))  # two, so one long job blocks no other
IDLE_SECONDS = 60  # after which a worker ends, and its memory is returned
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

_hiring = threading.Lock()


@cache
def _workers() -> Executor:
    """Make one pool for all users. loky's reusable one is per thread, and so per rerun."""
    from loky import ProcessPoolExecutor

    pool: Executor = ProcessPoolExecutor(
        WORKERS, timeout=IDLE_SECONDS, initializer=_give_way, env=ONE_THREAD
    )
    atexit.register(_workers.cache_clear)  # while loky can still tidy up after it
    return pool


def elsewhere(step: Callable[..., T], /, *arguments: Any) -> T:
    with _hiring:
        workers = _workers()
    try:
        return workers.submit(step, *arguments).result()
    except BrokenExecutor as error:
        _workers.cache_clear()
        raise InputError(
            Message("The work was stopped, probably for lack of memory. Use fewer rows or columns.")
        ) from error


def _give_way() -> None:
    """Where cores are few, the server's short reruns come first."""
    if sys.platform != "win32":
        os.nice(10)


def for_file(content: bytes) -> Run:
    return elsewhere if len(content) > LARGE_FILE else here


def for_table(table: Table) -> Run:
    return elsewhere if len(table) * len(table.columns) > LARGE_TABLE else here
