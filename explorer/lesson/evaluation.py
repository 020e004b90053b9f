"""What the Evaluate page is set to. Its model is the first page's, in the options."""

from dataclasses import dataclass, replace
from typing import Literal

Section = Literal["errors", "confidence", "columns", "losses", "figures"]
TestMethod = Literal["folds", "last", "file"]


@dataclass(frozen=True)
class EvaluationSettings:
    seed: int = 0  # of the folds
    method: TestMethod = "folds"  # cross-validation, the table's last rows, or the file to predict
    last_rows: int | None = None  # None means a fifth of the table
    section: Section = "errors"
    cell: tuple[int, int] | None = None  # of the confusion matrix
    listed: int = 0  # where the list of its rows begins
    row: int | None = None
    with_reasons: bool = False  # whether each prediction names the factors that counted most

    def last_rows_of(self, rows: int) -> int:
        return max(1, min(self.last_rows or max(2, rows // 5), rows - 1))

    def without_selection(self) -> "EvaluationSettings":
        """Forget the chosen cell and row, which belong to one model and one set of rows."""
        return replace(self, cell=None, listed=0, row=None)

    def for_another_table(self) -> "EvaluationSettings":
        return replace(self.without_selection(), method="folds", last_rows=None)
