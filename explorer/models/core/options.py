"""The conventions on which books and tools disagree."""

from dataclasses import dataclass
from typing import Literal

MOST_ALPHA = 1000.0
Variance = Literal["n-1", "n"]


@dataclass(frozen=True)
class Options:
    alpha: float = 0
    smooth_prior: bool = False
    variance: Variance = "n-1"
    text_model: Literal["multinomial", "bernoulli"] = "multinomial"
