"""Hooks by which the caller of a long computation shows progress and chooses where it runs."""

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
