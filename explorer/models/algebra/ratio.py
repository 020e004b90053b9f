"""An estimate by counting, left unreduced so that it still shows its counts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.counting import Counts
from explorer.tables.cells import Floats

Amount = int | Fraction  # of rows. It is a fraction only where their weights are


@dataclass(frozen=True)
class Ratio:
    """A smoothed estimate, (count + α) / (total + α × choices), or a given probability."""

    count: Amount
    total: Amount
    alpha: Fraction = Fraction(0)
    choices: int = 1
    written: str = ""  # of a probability that was given and not counted: how it was typed

    @staticmethod
    def given(value: Fraction, written: str) -> "Ratio":
        """Wrap a given probability, with the text that it was typed as."""
        return Ratio(value.numerator, value.denominator, written=written)

    @property
    def numerator(self) -> Fraction:
        return self.count + self.alpha if self.alpha else Fraction(self.count)

    @property
    def denominator(self) -> Fraction:
        return self.total + self.alpha * self.choices if self.alpha else Fraction(self.total)

    @cached_property
    def value(self) -> Fraction:
        """The reduced fraction. 0/0 gives 0, so check `denominator` where that can occur."""
        above, below = self.alpha.as_integer_ratio()  # whole numbers are several times quicker
        denominator = self.total * below + above * self.choices
        return Fraction(self.count * below + above, denominator or below)


def amount(count: float) -> Amount:
    """Convert a count to an exact number. Rounding error is dropped: 0.1 + 0.2 gives 3/10."""
    return int(count) if count % 1 == 0 else Fraction(f"{count:.12g}")


def ratios(counts: Counts, value: int, alpha: Fraction) -> tuple[Ratio, ...]:
    """Return the smoothed probability of one value in each row of counts."""
    return tuple(Ratio(amount(row[value]), amount(row.sum()), alpha, len(row)) for row in counts)


def product(factors: Sequence[Ratio]) -> Fraction | None:
    """Multiply ratios exactly. Return None if one is 0/0 and no other is zero."""
    defined = [ratio.value for ratio in factors if ratio.denominator]
    value = math.prod(defined, start=Fraction(1))
    return None if value and len(defined) < len(factors) else value


def over_common_denominator(fractions: Sequence[Fraction]) -> tuple[list[int], int]:
    """Return the numerators over a common denominator, and that denominator.

    Arithmetic on those integers is several times quicker than on the Fractions.
    """
    denominator = math.lcm(*(p.denominator for p in fractions))
    return [p.numerator * (denominator // p.denominator) for p in fractions], denominator


def shares(counts: Counts, alpha: Fraction) -> Floats:
    """Smooth and normalise counts along their last axis, as floats. 0/0 gives NaN."""
    smoothed = counts + float(alpha)
    with np.errstate(invalid="ignore"):
        return np.asarray(smoothed / smoothed.sum(axis=-1, keepdims=True), float)


def log_shares(counts: Counts, alpha: Fraction) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(shares(counts, alpha))


def log(value: Fraction) -> float:
    """Return the logarithm of a fraction, even one too small for a float."""
    return math.log(value.numerator) - math.log(value.denominator) if value else -math.inf


def exact_alpha(alpha: object) -> Fraction:
    """Convert α to a Fraction through its decimal digits, since Fraction(0.1) is not 1/10."""
    try:
        exact = Fraction(str(alpha))
    except (ValueError, ZeroDivisionError):
        exact = Fraction(-1)
    if exact < 0:
        raise InputError(Message("alpha must be a number, 0 or more, not {value}.", value=alpha))
    return exact


def minding_undefined(score: Callable[[float], Floats]) -> Floats:
    """Score twice, with each 0/0 taken as 0 and as 1, and return NaN where the two differ.

    `score` is given the logarithm that stands in for each 0/0.
    """
    as_zero = score(-math.inf)
    return np.where(as_zero == score(0.0), as_zero, np.nan)
