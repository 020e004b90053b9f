"""Start, replace and stop the pools of worker processes, which all users share.

There is one pool for each lane: short jobs and long ones. The command line imports this module
before the server starts, so it imports nothing slow.
"""

import atexit
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from typing import Any, Literal, TypeVar

from explorer.errors import InputError
from explorer.locales import Message

T = TypeVar("T")
Lane = Literal["short", "long"]

WORKERS = min(4, max(2, (os.cpu_count() or 1) - 1))  # in each lane
IDLE_SECONDS = 60  # after which a worker ends, and its memory is returned
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
ATTEMPTS = 2  # since a worker may have been killed while idle, through no fault of the next job

_lock = threading.Lock()
_pools: dict[Lane, Executor] = {}
_stopped = threading.Event()


def run(lane: Lane, job: Callable[..., T], /, *arguments: Any) -> T:
    """Run a job in a lane's pool, and once more in a new pool if a worker has died."""
    from loky.process_executor import ShutdownExecutorError

    for _ in range(ATTEMPTS):
        pool = _pool(lane)
        try:
            return pool.submit(job, *arguments).result()
        except (BrokenExecutor, ShutdownExecutorError):
            _discard(lane, pool)
    raise InputError(
        Message("The work was stopped, probably for lack of memory. Use fewer rows or columns.")
    )


def stop() -> None:
    """Kill every worker and refuse further jobs. Waiting callers then fail, and clean up."""
    with _lock:
        _stopped.set()
        while _pools:
            _, pool = _pools.popitem()
            pool.shutdown(kill_workers=True)  # type: ignore[call-arg]


def _pool(lane: Lane) -> Executor:
    """Return a lane's pool, and start it if needed.

    loky's reusable executor would not do: each rerun would get one of its own.
    """
    with _lock:
        if _stopped.is_set():
            raise InputError(Message("The app was stopped. Start it again."))
        if lane not in _pools:
            _pools[lane] = _new_pool(lane)
            atexit.register(_pools.clear)  # release the pools before loky shuts down
        return _pools[lane]


def _new_pool(lane: Lane) -> Executor:
    from loky import ProcessPoolExecutor

    # The first pool starts loky's tracker of semaphores, which must outlive a closed terminal.
    with _hangups_blocked():
        pool: Executor = ProcessPoolExecutor(
            WORKERS,
            timeout=IDLE_SECONDS,
            initializer=_initialise_worker,
            initargs=[lane],
            env=ONE_THREAD,
        )
    return pool


@contextmanager
def _hangups_blocked() -> Iterator[None]:
    """Temporarily block SIGHUP in this thread. Processes started meanwhile inherit the block."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _discard(lane: Lane, pool: Executor) -> None:
    with _lock:
        if _pools.get(lane) is pool:  # or another user has replaced it already
            del _pools[lane]


def _initialise_worker(lane: Lane) -> None:
    """Ignore Ctrl+C, which the server handles, and run at a lower priority than the server."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(4 if lane == "short" else 10)
