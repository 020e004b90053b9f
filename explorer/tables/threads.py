"""Work on long columns in several threads. Arrow and NumPy let the others run meanwhile."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import pyarrow as pa

Part = TypeVar("Part")
Result = TypeVar("Result")

LONG = 250_000  # rows; with fewer, threads only wait for one another


def side_by_side(work: Callable[[Part], Result], parts: Iterable[Part], rows: int) -> list[Result]:
    if rows < LONG:
        return list(map(work, parts))
    with ThreadPoolExecutor(pa.cpu_count()) as threads:
        return list(threads.map(work, parts))
