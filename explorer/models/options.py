"""The conventions on which books and tools disagree."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval

Alpha = Annotated[float, Interval(ge=0, le=1000)]


@dataclass(frozen=True)
class Options:
    alpha: Alpha = 0
    smooth_prior: bool = False
    variance: Literal["n-1", "n"] = "n-1"
    text_model: Literal["multinomial", "bernoulli"] = "multinomial"
