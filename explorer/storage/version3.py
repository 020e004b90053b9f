"""Version 3 of the stored format: each setting is stored with the thing that it is about."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, get_args

from annotated_types import Interval, Len

from explorer.storage import version2
from explorer.storage.version2 import Losses, Route

_Steps = Annotated[int, Interval(ge=0, le=9999)]  # the most means all


@dataclass(frozen=True)
class TableLosses:
    """Losses that wait for their class column to be on show again."""

    sample: str | None  # None for the lesson's own table
    target: str
    losses: Losses


@dataclass(frozen=True)
class Lab(version2.Lab):
    # By the key of a problem with given Gaussians, or "own".
    losses_aside: Annotated[Mapping[str, Losses], Len(0, 100)] = field(default_factory=dict)


@dataclass(frozen=True)
class Lesson(version2.Lesson):
    lab: Lab = field(default_factory=Lab)
    losses_aside: Annotated[tuple[TableLosses, ...], Len(0, 50)] = ()
    reveal: Mapping[Route, _Steps] | None = None  # type: ignore[assignment]


def upgraded(old: version2.Lesson) -> Lesson:
    """Migrate a lesson. Version 2 had one count of revealed steps for all pages.

    A link names no page, and one to Practice opened unsolved whatever its count.
    """
    linked = [route for route in get_args(Route) if route != "practice"]
    routes = linked if old.page is None else [old.page]
    parts: dict[str, Any] = {
        "version": 3,
        "lab": Lab(**vars(old.lab)),
        "reveal": None if old.reveal is None else dict.fromkeys(routes, old.reveal),
    }
    return Lesson(**(vars(old) | parts))
