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
_last: Turn | None = None
_taking: ContextVar[Turn | None] = ContextVar("taking", default=None)


@contextmanager
def in_turn() -> Iterator[None]:
    """Wait for the earlier users, as a block or a decorator.

    A fragment within a whole rerun has its turn already.
    """
    global _last
    if _taking.get():
        yield
        return
    mine = Turn()
    with _queueing:
        before = _last
        _last = mine
    if before:
        before.wait_out()
    mine.begin()
    _taking.set(mine)
    try:
        yield
    finally:
        _taking.set(None)
        mine.over.set()


def step_aside() -> None:
    """End this thread's turn early, since it is about to wait for another process."""
    if turn := _taking.get():
        turn.over.set()
