"""What the pages on independence, priors and Markov chains have been set to."""

from dataclasses import dataclass
from typing import Literal

from explorer.models.network import Edge


@dataclass(frozen=True)
class Graph:
    columns: tuple[str, ...] = ()  # none means the most telling
    edges: tuple[Edge, ...] | None = None  # None means all of them: no assumption
    copied: str | None = None
    copies: int = 0


@dataclass(frozen=True)
class Belief:
    alpha: float | None = None  # None follows the first page, or is 1 where that has 0
    column: str | None = None
    rows: int | None = None  # None means all
    tenfold: bool = False
    seed: int = 0


@dataclass(frozen=True)
class Chain:
    source: Literal["words", "characters", "column", "matrix"] = "words"
    text: str = (
        "sun sun sun rain rain cloud sun sun cloud rain rain rain cloud sun sun cloud cloud sun"
    )
    column: str | None = None
    matrix: str = "A: 9/10 1/10\nB: 1/2 1/2"
    probe: str = ""  # none means the sequence's own beginning
    alpha: float = 0
    start: str | None = None
    steps: int = 2
    seed: int = 0
