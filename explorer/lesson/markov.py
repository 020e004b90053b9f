"""What the Markov chains page is set to."""

from dataclasses import dataclass, replace
from typing import Literal

LONGEST = 20_000  # characters typed
ChainSource = Literal["words", "characters", "column", "matrix"]


@dataclass(frozen=True)
class MarkovSettings:
    source: ChainSource = "words"
    text: str = (
        "sun sun sun rain rain cloud sun sun cloud rain rain rain cloud sun sun cloud cloud sun"
    )
    column: str | None = None
    matrix: str = "A: 9/10 1/10\nB: 1/2 1/2"
    own_matrices: tuple[str, ...] = ()  # set aside for a sample, the oldest first
    probe: str = ""  # none means the sequence's own beginning
    alpha: float = 0
    start: str | None = None
    steps: int = 2
    seed: int = 0
    section: Literal["path", "future", "orders"] = "path"

    @property
    def joiner(self) -> str:
        return "" if self.source == "characters" else " "

    def for_another_table(self) -> "MarkovSettings":
        if self.source != "column":
            return replace(self, column=None)
        return replace(self, column=None, start=None, probe="")
