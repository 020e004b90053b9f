"""The conventions on which books and tools disagree."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    alpha: float = 0
    smooth_prior: bool = False
    variance: str = "n-1"
