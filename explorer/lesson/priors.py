"""What the Priors page is set to."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class PriorSettings:
    alpha: float | None = None  # None follows the first page, or is 1 where that has 0
    column: str | None = None
    rows: int | None = None  # None means all
    tenfold: bool = False
    seed: int = 0

    def for_another_table(self) -> "PriorSettings":
        return replace(self, alpha=None, column=None, rows=None)
