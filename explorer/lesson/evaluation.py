"""What the Evaluate page is set to."""

from dataclasses import dataclass, replace
from typing import Literal


@dataclass(frozen=True)
class EvaluationSettings:
    seed: int = 0  # of the folds
    section: Literal["errors", "confidence", "columns", "predict"] = "errors"
    model: str = ""  # whose mistakes and predictions are shown; none means the lesson's own
    cell: tuple[int, int] | None = None  # of the confusion matrix
    listed: int = 0  # where the list of its rows begins
    row: int | None = None

    def for_another_table(self) -> "EvaluationSettings":
        return replace(self, model="", cell=None, listed=0, row=None)
