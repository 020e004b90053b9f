"""Run heavy work in worker processes, so that it does not block other users.

Short and long jobs have separate pools, or lanes, so a short job never waits behind a long one.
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
from explorer.ui.runtime.rerun_queue import end_time_slice
from explorer.ui.runtime.worker_transfer import Payload, Transfer, temporary_folder

T = TypeVar("T")

# A smaller job runs in this process, since sending it would take longer. A job of more than LONG
# times this size goes to the long lane.
LARGE_FILE = 300_000  # bytes
LARGE_TABLE = 30_000  # cells
LONG = 10
COLUMN_BYTES = 3_000  # the fixed cost of reading a column, as a number of bytes
COLUMN_CELLS = 200  # the fixed cost of cross-validating a column, as a number of cells
COMPRESSION_RATIO = 5  # about how much smaller a workbook is than the same table as CSV
_LESSON_COLUMNS = re.compile(rb'"columns":\s*(\[[^]]*)')


def _run_in_worker(folder: Path, job: Payload) -> Payload:
    """Unpack a job, run it, and pack its result."""
    transfer = Transfer(folder)
    function = transfer.unpack(job)
    return transfer.pack(function())


def _run(lane: pools.Lane, step: Callable[..., T], /, *arguments: Any) -> T:
    end_time_slice()
    with temporary_folder() as folder:
        transfer = Transfer(folder)
        job = transfer.pack(partial(step, *arguments))
        reply = pools.run(lane, _run_in_worker, folder, job)
        result: T = transfer.unpack(reply)
        return result


def run_short_job(step: Callable[..., T], /, *arguments: Any) -> T:
    """Run a step of a few seconds in another process."""
    return _run("short", step, *arguments)


def run_long_job(step: Callable[..., T], /, *arguments: Any) -> T:
    """Run a step that may take minutes in another process."""
    return _run("long", step, *arguments)


def for_file(content: bytes) -> Run:
    """Choose where to read a file: in this process, or in one of the lanes.

    A workbook always goes to a worker, since even a tiny one may expand to millions of cells.
    """
    if is_workbook(content):
        return (
            run_long_job if COMPRESSION_RATIO * len(content) > LONG * LARGE_FILE else run_short_job
        )
    names = _column_names(content[:LARGE_FILE])
    columns = max(names.count(separator) for separator in b",;\t|")
    return _runner_for((len(content) + COLUMN_BYTES * columns) / LARGE_FILE)


def _column_names(start: bytes) -> bytes:
    """Return the part of a table or a lesson that lists its columns."""
    if is_lesson_file(start):
        return b",".join(_LESSON_COLUMNS.findall(start))
    return start.partition(b"\n")[0]


def for_table(table: Table) -> Run:
    """Choose where a table's models are fitted and scored."""
    return _runner_for((table.size + COLUMN_CELLS * len(table.columns)) / LARGE_TABLE)


def _runner_for(weight: float) -> Run:
    """Choose where to run a job whose size is `weight` times the threshold for using a worker."""
    if weight > LONG:
        return run_long_job
    return run_short_job if weight > 1 else here
