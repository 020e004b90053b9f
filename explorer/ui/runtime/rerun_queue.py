"""A first-in, first-out queue that runs users' reruns one at a time.

Python's threads share the GIL, and switch at every NumPy call. Concurrent reruns therefore all
finish late, and switching costs more than the work. In a queue, only the last one waits long.

A rerun's turn is a time slice. If the rerun outlasts it, the next one starts and both run
concurrently. Python cannot interrupt a single long call into C, such as a product of matrices of
huge integers, so the models keep such calls short.
"""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cached_property

LONGEST_TURN = 0.15  # seconds

if sys.version_info < (3, 12):
    # Here all instances share a cached property's lock, so one user's long computation would hold
    # up every user who reads that property of an object of their own. Python 3.12 drops the lock.
    _no_lock = property(lambda self: nullcontext(), lambda self, lock: None)
    cached_property.lock = _no_lock  # type: ignore[attr-defined]


class TimeSlice:
    """One rerun's place in the queue, and the time for which it may run alone."""

    def __init__(self) -> None:
        self.arrival = time.monotonic()
        self.begun = threading.Event()
        self.over = threading.Event()
        self.seconds = LONGEST_TURN
        self.deadline = 0.0

    def begin(self) -> None:
        self.deadline = time.monotonic() + self.seconds
        self.begun.set()

    def wait_behind(self, previous: "TimeSlice") -> None:
        """Wait until the previous slice has ended or expired.

        If it expires, this slice is half as long. So any number of consecutive long reruns delay
        those behind them by at most two full slices.
        """
        previous.begun.wait()
        is_over = previous.over.wait(previous.deadline - time.monotonic())
        if not is_over and self.arrival < previous.deadline:
            self.seconds = previous.seconds / 2


_lock = threading.Lock()
_last: dict[str, TimeSlice] = {}  # the newest slice of each queue
_queue: ContextVar[str] = ContextVar("queue", default="usual")
_current_slice: ContextVar[TimeSlice | None] = ContextVar("current_slice", default=None)


@contextmanager
def queued() -> Iterator[None]:
    """Wait in the queue, and then run the block or the decorated function.

    Nested use does not wait again, as when a fragment runs within a full rerun.
    """
    if _current_slice.get():
        yield
        return
    _wait_for_turn()
    try:
        yield
    finally:
        end_time_slice()
        _current_slice.set(None)


def _wait_for_turn() -> None:
    time_slice = TimeSlice()
    with _lock:
        previous = _last.get(_queue.get())
        _last[_queue.get()] = time_slice
    if previous:
        time_slice.wait_behind(previous)
    time_slice.begin()
    _current_slice.set(time_slice)


def move_to_slow_queue() -> None:
    """Move this rerun, and any that it triggers, to the queue for slow work such as uploads."""
    if _current_slice.get():
        end_time_slice()
        _queue.set("apart")
        _wait_for_turn()


def end_time_slice() -> None:
    """End this thread's time slice early, as before waiting for a worker process."""
    if time_slice := _current_slice.get():
        time_slice.over.set()
