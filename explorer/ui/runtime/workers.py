"""Heavy work goes to other processes, since in this one it would hold up every other user.

The workers form two lanes, so that a short job never queues behind a long one.
"""

import atexit
import os
import re
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.work import Run, here
from explorer.storage.lessons import is_lesson_file
from explorer.tables.files.workbooks import is_workbook
from explorer.tables.table import Table
from explorer.ui.runtime.parcels import Parcel, Post
from explorer.ui.runtime.turns import step_aside

T = TypeVar("T")

# Less than this is quicker done than sent, and more than LONG times this takes the long lane.
LARGE_FILE = 300_000  # bytes
LARGE_TABLE = 30_000  # cells
LONG = 10
COLUMN_BYTES = 3_000  # even a short column takes as long to read as so many bytes
COLUMN_CELLS = 200  # and as long to cross-validate as so many cells
PACKING = 5  # about how much smaller a workbook is than the same table as CSV
_LESSON_COLUMNS = re.compile(rb'"columns":\s*(\[[^]]*)')

WORKERS = min(4, max(2, (os.cpu_count() or 1) - 1))  # in each lane
IDLE_SECONDS = 60  # after which a worker ends, and its memory is returned
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}

_hiring = threading.Lock()
_lanes: dict[str, Executor] = {}


def _workers(lane: str) -> Executor:
    """Return a lane's pool, which all users share. loky's reusable one would be one per rerun."""
    from loky import ProcessPoolExecutor

    with _hiring:
        if lane not in _lanes:
            _lanes[lane] = ProcessPoolExecutor(
                WORKERS, timeout=IDLE_SECONDS, initializer=partial(_give_way, lane), env=ONE_THREAD
            )
            atexit.register(_lanes.clear)  # while loky can still tidy up after it
        return _lanes[lane]


def _work(folder: Path, job: Parcel) -> Parcel:
    """Do a job, in the worker."""
    post = Post(folder)
    return post.pack(post.unpack(job)())


def _run(lane: str, step: Callable[..., T], /, *arguments: Any) -> T:
    step_aside()
    workers = _workers(lane)
    try:
        with TemporaryDirectory() as folder:
            post = Post(Path(folder))
            job = post.pack(partial(step, *arguments))
            result: T = post.unpack(workers.submit(_work, post.folder, job).result())
            return result
    except BrokenExecutor as error:
        with _hiring:
            if _lanes.get(lane) is workers:
                del _lanes[lane]
        raise InputError(
            Message("The work was stopped, probably for lack of memory. Use fewer rows or columns.")
        ) from error


def elsewhere(step: Callable[..., T], /, *arguments: Any) -> T:
    """Run a step of a few seconds in another process."""
    return _run("short", step, *arguments)


def at_length(step: Callable[..., T], /, *arguments: Any) -> T:
    """Run a step that may take minutes in another process."""
    return _run("long", step, *arguments)


def _give_way(lane: str) -> None:
    """Where cores are few, let the server's reruns come first, and short jobs next."""
    if sys.platform != "win32":
        os.nice(4 if lane == "short" else 10)


def for_file(content: bytes) -> Run:
    """Choose where a file is read. Even a tiny workbook may unfold into millions of cells."""
    if is_workbook(content):
        return at_length if PACKING * len(content) > LONG * LARGE_FILE else elsewhere
    names = _column_names(content[:LARGE_FILE])
    columns = max(names.count(separator) for separator in b",;\t|")
    return _place((len(content) + COLUMN_BYTES * columns) / LARGE_FILE)


def _column_names(start: bytes) -> bytes:
    """Return the part of a table or a lesson that lists its columns."""
    if is_lesson_file(start):
        return b",".join(_LESSON_COLUMNS.findall(start))
    return start.partition(b"\n")[0]


def for_table(table: Table) -> Run:
    """Choose where a table's models are fitted and scored."""
    return _place((table.size + COLUMN_CELLS * len(table.columns)) / LARGE_TABLE)


def _place(weight: float) -> Run:
    if weight > LONG:
        return at_length
    return elsewhere if weight > 1 else here
