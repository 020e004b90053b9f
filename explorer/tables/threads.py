"""Process long columns in several threads. Arrow and NumPy release the GIL meanwhile."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import pyarrow as pa

Part = TypeVar("Part")
Result = TypeVar("Result")

LONG = 250_000  # rows; with fewer, threads only wait for one another


def parallel_map(work: Callable[[Part], Result], parts: Iterable[Part], rows: int) -> list[Result]:
    """Map a function over parts, in parallel if the table has enough rows to gain by it."""
    if rows < LONG:
        return list(map(work, parts))
    with ThreadPoolExecutor(pa.cpu_count()) as threads:
        return list(threads.map(work, parts))


def worked_ahead(work: Callable[[Part], Result], parts: Iterable[Part]) -> Iterator[Result]:
    """Map lazily, computing the next few results in threads. `parts` is read in the caller's."""
    threads = ThreadPoolExecutor(pa.cpu_count())
    started: deque[Future[Result]] = deque()
    try:
        for part in parts:
            started.append(threads.submit(work, part))
            if len(started) > pa.cpu_count():
                yield started.popleft().result()
        while started:
            yield started.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
