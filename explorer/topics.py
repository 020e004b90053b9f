"""What the pages on independence, priors, Markov chains and practice have been set to."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, Len

from explorer.models.exercises import Exercise, Topic, fresh, from_table
from explorer.models.network import Edge
from explorer.models.options import Alpha
from explorer.models.scene import Seed
from explorer.tables.dataset import Dataset

LONGEST = 20_000  # characters typed
Typed = Annotated[str, Len(0, LONGEST)]


@dataclass(frozen=True)
class Graph:
    columns: Annotated[tuple[str, ...], Len(0, 6)] = ()  # none means the most telling
    edges: tuple[Edge, ...] | None = None  # None means all of them: no assumption
    copied: str | None = None
    copies: Literal[0, 1, 2] = 0


@dataclass(frozen=True)
class Belief:
    alpha: Alpha | None = None  # None follows the first page, or is 1 where that has 0
    column: str | None = None
    rows: Annotated[int, Interval(ge=0)] | None = None  # None means all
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
    probe: Annotated[str, Len(0, 500)] = ""  # none means the sequence's own beginning
    alpha: Annotated[float, Interval(ge=0, le=5)] = 0
    start: str | None = None
    steps: Annotated[int, Interval(ge=0, le=30)] = 2
    seed: Seed = 0

    @property
    def joiner(self) -> str:
        return "" if self.source == "characters" else " "


@dataclass(frozen=True)
class Practice:
    topic: Topic | Literal["own"] = "counts"
    seed: Seed = 0

    def exercise(self, data: Dataset, alpha: float) -> Exercise:
        if self.topic == "own":
            return from_table(data.table, data.target, data.kinds, alpha, self.seed)
        return fresh(self.topic, self.seed)
