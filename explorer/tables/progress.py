"""The callback through which long work reports its progress."""

from collections.abc import Callable

Progress = Callable[[float], object]  # takes the share that is done, from 0 to 1


def silently(share: float) -> None:
    """Ignore a report of progress."""
