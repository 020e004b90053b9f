"""Long work is done in steps, so that its caller can show progress and choose where they run."""

import operator
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from explorer.tables.progress import Progress as Progress
from explorer.tables.progress import silently as silently

T = TypeVar("T")


class Run(Protocol):
    """Calls a function, perhaps in another process."""

    def __call__(self, step: Callable[..., T], /, *arguments: Any) -> T: ...


here: Run = operator.call
