"""What the Priors page is set to."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval

from explorer.models.core.options import Alpha
from explorer.models.plane.scene import Seed


@dataclass(frozen=True)
class PriorSettings:
    alpha: Alpha | None = None  # None follows the first page, or is 1 where that has 0
    column: str | None = None
    rows: Annotated[int, Interval(ge=0)] | None = None  # None means all
    tenfold: bool = False
    seed: Seed = 0
