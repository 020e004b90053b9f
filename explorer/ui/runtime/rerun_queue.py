"""Users' reruns take turns.

Python runs one thread at a time, and hands over at every NumPy call. Side by side, reruns all
finish late, and the handing over costs more than the work. In turn, only the last one waits long.

A rerun that outlasts its turn goes on beside the others. Python cannot interrupt a single long
call into C, such as a product of matrices of huge integers, so the models keep theirs short.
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


class Turn:
    def __init__(self) -> None:
        self.arrival = time.monotonic()
        self.begun = threading.Event()
        self.over = threading.Event()
        self.seconds = LONGEST_TURN
        self.deadline = 0.0

    def begin(self) -> None:
        self.deadline = time.monotonic() + self.seconds
        self.begun.set()

    def wait_behind(self, before: "Turn") -> None:
        """Wait until the turn before this one is over, or has run out.

        If it runs out, this one is half as long. So any number of long reruns in a row hold up
        those behind them for two full turns at most.
        """
        before.begun.wait()
        is_over = before.over.wait(before.deadline - time.monotonic())
        if not is_over and self.arrival < before.deadline:
            self.seconds = before.seconds / 2


_queueing = threading.Lock()
_last: dict[str, Turn] = {}  # in each queue
_queue: ContextVar[str] = ContextVar("queue", default="usual")
_taking: ContextVar[Turn | None] = ContextVar("taking", default=None)


@contextmanager
def in_turn() -> Iterator[None]:
    """Wait for the earlier users, as a block or a decorator.

    A fragment within a whole rerun has its turn already.
    """
    if _taking.get():
        yield
        return
    _wait_for_turn()
    try:
        yield
    finally:
        step_aside()
        _taking.set(None)


def _wait_for_turn() -> None:
    mine = Turn()
    with _queueing:
        before = _last.get(_queue.get())
        _last[_queue.get()] = mine
    if before:
        mine.wait_behind(before)
    mine.begin()
    _taking.set(mine)


def queue_apart() -> None:
    """Move this rerun, and any that it asks for, out of the way of users who are only editing."""
    if _taking.get():
        step_aside()
        _queue.set("apart")
        _wait_for_turn()


def step_aside() -> None:
    """End this thread's turn, as when it is about to wait for another process."""
    if turn := _taking.get():
        turn.over.set()
