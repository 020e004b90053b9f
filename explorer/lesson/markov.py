"""What the Markov chains page is set to."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, Len

from explorer.models.plane.scene import Seed

LONGEST = 20_000  # characters typed
Typed = Annotated[str, Len(0, LONGEST)]


@dataclass(frozen=True)
class MarkovSettings:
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
