"""Natural frequencies: an answer as numbers of cases, which makes the base rate visible."""

import math
from dataclasses import dataclass
from fractions import Fraction

from explorer.models.core.answer import Answer

USUAL, LARGEST = 10_000, 10**9


@dataclass(frozen=True)
class NaturalFrequencies:
    name: str  # of the one feature
    value: str
    cases: int
    in_class: tuple[int, ...]
    with_value: tuple[int, ...]  # of each class's cases
    is_rounded: bool


def natural_frequencies(answer: Answer) -> NaturalFrequencies | None:
    """Convert an answer to numbers of cases.

    Return None unless exactly one feature was observed, and the priors sum to 1.
    """
    if len(answer.terms) != 2 or not isinstance(answer.evidence, Fraction) or not answer.posterior:
        return None
    if any(ratio.value > 1 for ratio in answer.terms[1].ratios or ()):
        return None  # a density is no share of cases
    priors = [ratio.value for ratio in answer.terms[0].ratios or ()]
    joint = [Fraction(share) for share in answer.joint.values()]
    if not math.isclose(sum(priors), 1):
        return None
    rarest = min(share for share in joint if share)
    cases = USUAL
    while cases * rarest < 1:  # or a class that is possible would seem to have no cases
        cases *= 10
    if cases > LARGEST:
        return None
    in_class = _apportioned([cases * prior for prior in priors], cases)
    nearest = [math.floor(cases * share + Fraction(1, 2)) for share in joint]
    with_value = tuple(map(min, nearest, in_class))
    is_rounded = any((cases * share).denominator > 1 for share in [*priors, *joint])
    [(name, value)] = answer.given.items()
    return NaturalFrequencies(name, value, cases, in_class, with_value, is_rounded)


def _apportioned(shares: list[Fraction], total: int) -> tuple[int, ...]:
    """Round by the largest remainder method, so that the parts still sum to the total."""
    parts = [math.floor(share) for share in shares]
    by_remainder = sorted(range(len(shares)), key=lambda k: parts[k] - shares[k])
    for k in by_remainder[: max(0, total - sum(parts))]:
        parts[k] += 1
    return tuple(parts)
