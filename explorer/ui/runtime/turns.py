"""Users' reruns take turns.

Python runs one thread at a time, and hands over at every NumPy call. Side by side, reruns all
finish late, and the handing over costs more than the work. In turn, only the last one waits long.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

LONGEST_TURN = 0.15  # seconds, after which a long rerun goes on beside the others


class Turn:
    def __init__(self) -> None:
        self.begun = threading.Event()
        self.over = threading.Event()
        self.deadline = 0.0

    def begin(self) -> None:
        self.deadline = time.monotonic() + LONGEST_TURN
        self.begun.set()

    def wait_out(self) -> None:
        self.begun.wait()
        self.over.wait(self.deadline - time.monotonic())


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
        before.wait_out()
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
