"""Heavy work goes to other processes, since in this one it would hold up every other user.

The workers form two lanes, so that a short job never queues behind a long one.
"""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from explorer.models.core.work import Run, here
from explorer.storage.lessons import is_lesson_file
from explorer.tables.files.workbooks import is_workbook
from explorer.tables.table import Table
from explorer.ui.runtime import pools
from explorer.ui.runtime.rerun_queue import step_aside
from explorer.ui.runtime.worker_transfer import Parcel, Post, temporary_folder

T = TypeVar("T")

# Less than this is quicker done than sent, and more than LONG times this takes the long lane.
LARGE_FILE = 300_000  # bytes
LARGE_TABLE = 30_000  # cells
LONG = 10
COLUMN_BYTES = 3_000  # even a short column takes as long to read as so many bytes
COLUMN_CELLS = 200  # and as long to cross-validate as so many cells
PACKING = 5  # about how much smaller a workbook is than the same table as CSV
_LESSON_COLUMNS = re.compile(rb'"columns":\s*(\[[^]]*)')


def _work(folder: Path, job: Parcel) -> Parcel:
    """Do a job, in the worker."""
    post = Post(folder)
    return post.pack(post.unpack(job)())


def _run(lane: pools.Lane, step: Callable[..., T], /, *arguments: Any) -> T:
    step_aside()
    with temporary_folder() as folder:
        post = Post(folder)
        job = post.pack(partial(step, *arguments))
        result: T = post.unpack(pools.run(lane, _work, folder, job))
        return result


def elsewhere(step: Callable[..., T], /, *arguments: Any) -> T:
    """Run a step of a few seconds in another process."""
    return _run("short", step, *arguments)


def at_length(step: Callable[..., T], /, *arguments: Any) -> T:
    """Run a step that may take minutes in another process."""
    return _run("long", step, *arguments)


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
