"""Version 3 of the stored format: each setting is stored with the thing that it is about."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, get_args

from annotated_types import Interval, Len

from explorer.storage import version2
from explorer.storage.version2 import Losses, Route

_Steps = Annotated[int, Interval(ge=0, le=9999)]  # the most means all
_PathOpening = Literal["usual", "counted", "uniform", "state", "typed", "given"]


@dataclass(frozen=True)
class TableLosses:
    """Losses that wait for their class column to be on show again."""

    sample: str | None  # None for the lesson's own table
    target: str
    losses: Losses


@dataclass(frozen=True)
class OwnGaussians:
    typed: version2.Gaussians
    losses: Losses = ()


@dataclass(frozen=True)
class Lab(version2.Lab):
    own_gaussians: Annotated[tuple[OwnGaussians, ...], Len(0, 1000)] = ()  # type: ignore[assignment]
    # By the key of a sample with given Gaussians.
    losses_aside: Annotated[Mapping[str, Losses], Len(0, 100)] = field(default_factory=dict)


@dataclass(frozen=True)
class Start:
    """Where p(x₁) of the long run and of absorption comes from."""

    opening: Literal["usual", "counted", "uniform", "state", "typed"] = "usual"
    state: str | None = None
    typed: Annotated[tuple[tuple[str, Annotated[str, Len(0, 100)]], ...], Len(0, 2000)] = ()


@dataclass(frozen=True)
class ChainQuestion(version2.ChainQuestion):
    """`opening`, `start` and `typed_start` are the path's alone."""

    opening: _PathOpening = "usual"  # type: ignore[assignment]
    future: Start = field(default_factory=Start)


@dataclass(frozen=True)
class OwnChain(version2.OwnChain):
    question: ChainQuestion = field(default_factory=ChainQuestion)


@dataclass(frozen=True)
class LeftSource(version2.LeftSource):
    question: ChainQuestion


@dataclass(frozen=True)
class Chain(version2.Chain):
    opening: _PathOpening = "usual"  # type: ignore[assignment]
    future: Start = field(default_factory=Start)
    own: Annotated[tuple[OwnChain, ...], Len(0, 20)] = ()
    left: Annotated[tuple[LeftSource, ...], Len(0, 5)] = ()


@dataclass(frozen=True)
class Lesson(version2.Lesson):
    chain: Chain = field(default_factory=Chain)
    lab: Lab = field(default_factory=Lab)
    units: Mapping[str, Annotated[str, Len(0, 131_072)]] = field(default_factory=dict)  # by column
    losses_aside: Annotated[tuple[TableLosses, ...], Len(0, 50)] = ()
    reveal: Mapping[Route, _Steps] | None = None  # type: ignore[assignment]


def upgraded(old: version2.Lesson) -> Lesson:
    """Migrate a lesson. Version 2 had one start for a path and the future, and one `reveal`.

    A link names no page, and one to Practice opened unsolved whatever its count. A `mended`
    step told a file to predict to lose its totals and the like, as every file now does.
    """
    linked = [route for route in get_args(Route) if route != "practice"]
    routes = linked if old.page is None else [old.page]
    parts: dict[str, Any] = {
        "version": 3,
        "steps": tuple(step for step in old.steps if not step.mended),
        "chain": _chain(old.chain),
        "lab": _lab(old.lab),
        "reveal": None if old.reveal is None else dict.fromkeys(routes, old.reveal),
    }
    return Lesson(**(vars(old) | parts))


def _lab(old: version2.Lab) -> Lab:
    """Version 2 had room for one model of the user's own, and kept it there while on show too."""
    aside = old.own_gaussians
    models = (OwnGaussians(aside),) if aside and aside != old.gaussians else ()
    parts: dict[str, Any] = {"own_gaussians": models}
    return Lab(**(vars(old) | parts))


def _chain(old: version2.Chain) -> Chain:
    def question(asked: version2.ChainQuestion) -> ChainQuestion:
        return ChainQuestion(**vars(asked), future=_start(asked))

    parts: dict[str, Any] = {
        "own": tuple(OwnChain(aside.typed, question(aside.question)) for aside in old.own),
        "left": tuple(LeftSource(aside.source, question(aside.question)) for aside in old.left),
        "future": _start(old),
    }
    return Chain(**(vars(old) | parts))


def _start(old: version2.Chain | version2.ChainQuestion) -> Start:
    return Start(old.opening, old.start, old.typed_start)
