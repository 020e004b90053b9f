"""Long work is done in steps, so that its caller can show progress and choose where they run."""

import operator
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

T = TypeVar("T")


class Run(Protocol):
    """Calls a function, perhaps in another process."""

    def __call__(self, step: Callable[..., T], /, *arguments: Any) -> T: ...


Progress = Callable[[float], object]  # is told the share that is done

here: Run = operator.call


def silently(share: float) -> None:
    """Progress that nobody watches."""
