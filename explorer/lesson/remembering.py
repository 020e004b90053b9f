"""How code that works from a lesson lets its caller keep the costly results."""

from collections.abc import Callable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Remember(Protocol):
    """Returns compute(*arguments), perhaps from an earlier call. `Session.remember` is one."""

    def __call__(self, compute: Callable[..., T], /, *arguments: object) -> T: ...


def afresh(compute: Callable[..., T], /, *arguments: object) -> T:
    """Compute a result without keeping it."""
    return compute(*arguments)
