"""Long work tells its caller how far it has come."""

from collections.abc import Callable

Progress = Callable[[float], object]  # is told the share that is done


def silently(share: float) -> None:
    """Progress that nobody watches."""
