"""The conventions on which books and tools disagree."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval

MOST_ALPHA = 1000.0
Alpha = Annotated[float, Interval(ge=0, le=MOST_ALPHA)]
Variance = Literal["n-1", "n"]


@dataclass(frozen=True)
class Options:
    alpha: Alpha = 0
    smooth_prior: bool = False
    variance: Variance = "n-1"
    text_model: Literal["multinomial", "bernoulli"] = "multinomial"
