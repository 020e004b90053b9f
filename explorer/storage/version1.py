"""Version 1 of the stored format. It is released, so nothing here may ever change.

What a stored lesson leaves out has its default, so the defaults are part of the format too.
These types import nothing of the app, which is therefore free to rename and to choose anew.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from annotated_types import Interval, Len

Seed = Annotated[int, Interval(ge=0, le=9999)]
Alpha = Annotated[float, Interval(ge=0, le=1000)]
Typed = Annotated[str, Len(0, 20_000)]
_Mean = Annotated[float, Interval(ge=-5, le=5)]
_Spread = Annotated[float, Interval(ge=0.1, le=4)]
_Place = Annotated[float, Interval(ge=-1e6, le=1e6)]
Route = Literal["", "boundaries", "independence", "priors", "markov", "evaluate", "practice"]


@dataclass(frozen=True)
class Table:
    """A sample and what differs from it, or else all the rows."""

    sample: str | None = None
    name: str | None = None  # of the file that it came from
    columns: tuple[str, ...] | None = None  # None means the sample's
    dropped: tuple[int, ...] = ()  # positions in the sample
    cells: tuple[tuple[int, int, str], ...] = ()  # row, column and text, among the rows kept
    rows: tuple[tuple[str, ...], ...] = ()  # after those of the sample
    roles: Mapping[str, str] = field(default_factory=dict)
    merge_case: Mapping[str, bool] = field(default_factory=dict)


@dataclass(frozen=True)
class Options:
    alpha: Alpha = 0
    smooth_prior: bool = False
    variance: Literal["n-1", "n"] = "n-1"
    text_model: Literal["multinomial", "bernoulli"] = "multinomial"


@dataclass(frozen=True)
class Cloud:
    mean: tuple[_Mean, _Mean]
    spread: tuple[_Spread, _Spread] = (1, 1)
    correlation: Annotated[float, Interval(ge=-0.99, le=0.99)] = 0
    share: Annotated[float, Interval(ge=0.01, le=1)] = 0.5
    bend: Annotated[float, Interval(ge=-10, le=10)] = 0


@dataclass(frozen=True)
class Scene:
    clouds: Annotated[tuple[Cloud, ...], Len(2, 4)] = (
        Cloud((-1, 0), correlation=0.8),
        Cloud((1, 0), correlation=0.8),
    )
    size: Annotated[int, Interval(ge=10, le=1000)] = 300
    seed: Seed = 3
    erased: tuple[tuple[int, int], ...] = ()  # a class, and which of its draws
    added: Annotated[tuple[tuple[int, _Place, _Place], ...], Len(0, 1000)] = ()

    def __post_init__(self) -> None:
        if any(not 0 <= k < len(self.clouds) for k, _, _ in self.added):
            raise ValueError("an added point has no class")


@dataclass(frozen=True)
class Lab:
    own_data: bool = False
    axes: tuple[str, ...] = ()
    models: Annotated[tuple[str, ...], Len(1, 4)] = ("nb", "gda")
    view: Literal["overlay", "apart", "surfaces"] = "overlay"
    shading: Literal["none", "disagreement", "posterior"] = "disagreement"
    ellipses: bool = True
    truth: bool = False
    mistakes: bool = False
    probe: tuple[float, float] | None = None
    window: tuple[float, float, float, float] | None = None  # left, right, bottom, top

    def __post_init__(self) -> None:
        if len(set(self.models) & {"nb", "gda", "qda", "diagonal"}) < len(self.models):
            raise ValueError("an unknown or repeated model")
        left, right, bottom, top = self.window or (0, 1, 0, 1)
        if left >= right or bottom >= top:
            raise ValueError("an empty window")


@dataclass(frozen=True)
class Graph:
    columns: Annotated[tuple[str, ...], Len(0, 6)] = ()
    edges: tuple[tuple[str, str], ...] | None = None
    copied: str | None = None
    copies: Literal[0, 1, 2] = 0


@dataclass(frozen=True)
class Belief:
    alpha: Alpha | None = None
    column: str | None = None
    rows: Annotated[int, Interval(ge=0)] | None = None
    tenfold: bool = False
    seed: Seed = 0


@dataclass(frozen=True)
class Chain:
    source: Literal["words", "characters", "column", "matrix"] = "words"
    text: Typed = (
        "sun sun sun rain rain cloud sun sun cloud rain rain rain cloud sun sun cloud cloud sun"
    )
    column: str | None = None
    matrix: Typed = "A: 9/10 1/10\nB: 1/2 1/2"
    probe: Annotated[str, Len(0, 500)] = ""
    alpha: Annotated[float, Interval(ge=0, le=5)] = 0
    start: str | None = None
    steps: Annotated[int, Interval(ge=0, le=30)] = 2
    seed: Seed = 0


@dataclass(frozen=True)
class Practice:
    topic: Literal["counts", "zero", "smoothing", "missing", "gaussian", "markov", "own"] = "counts"
    seed: Seed = 0


@dataclass(frozen=True)
class Lesson:
    version: int
    page: Route | None = None  # in a link, these two are in the address itself
    language: str | None = None
    table: Table = field(default_factory=lambda: Table("lesson"))
    options: Options | None = None  # None means the sample's own, as for the query
    query: Mapping[str, str] | None = None
    scene: Scene = field(default_factory=lambda: Scene(seed=23))
    lab: Lab = field(default_factory=Lab)
    graph: Graph = field(default_factory=Graph)
    belief: Belief = field(default_factory=Belief)
    chain: Chain = field(default_factory=Chain)
    practice: Practice = field(default_factory=Practice)
    fold_seed: Seed = 0
    presenting: bool = False
    reveal: Annotated[int, Interval(ge=0, le=9999)] | None = None
