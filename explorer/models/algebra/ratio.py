"""An estimate by counting, left unreduced so that it still shows its counts."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.counting import Counts
from explorer.tables.cells import Floats

Amount = int | Fraction  # of rows. It is a fraction only where their weights are


@dataclass(frozen=True)
class Ratio:
    """(count + α) / (total + α × choices)."""

    count: Amount
    total: Amount
    alpha: Fraction = Fraction(0)
    choices: int = 1
    written: str = ""  # of a probability that was given and not counted: how it was typed

    @staticmethod
    def given(value: Fraction, written: str) -> "Ratio":
        return Ratio(value.numerator, value.denominator, written=written)

    @property
    def numerator(self) -> Fraction:
        return self.count + self.alpha

    @property
    def denominator(self) -> Fraction:
        return self.total + self.alpha * self.choices

    @property
    def value(self) -> Fraction:
        """0/0 counts as 0; whoever can meet it checks the denominator."""
        if self.written and self.total and not self.alpha:  # quicker, for a large given table
            return Fraction(self.count, self.total)
        return self.numerator / (self.denominator or 1)


def amount(count: float) -> Amount:
    """Make a count exact. A sum of weights loses its rounding error: 0.1 + 0.2 is 3/10."""
    return int(count) if count % 1 == 0 else Fraction(f"{count:.12g}")


def ratios(counts: Counts, value: int, alpha: Fraction) -> tuple[Ratio, ...]:
    """Return one value's share of each row of counts."""
    return tuple(Ratio(amount(row[value]), amount(row.sum()), alpha, len(row)) for row in counts)


def product(factors: Sequence[Ratio]) -> Fraction | None:
    """Multiply exactly. A 0/0 makes the product undefined, None, unless another is truly zero."""
    defined = [ratio.value for ratio in factors if ratio.denominator]
    value = math.prod(defined, start=Fraction(1))
    return None if value and len(defined) < len(factors) else value


def shares(counts: Counts, alpha: Fraction) -> Floats:
    """Return every such ratio at once, with NaN for 0/0."""
    smoothed = counts + float(alpha)
    with np.errstate(invalid="ignore"):
        return np.asarray(smoothed / smoothed.sum(axis=-1, keepdims=True), float)


def log_shares(counts: Counts, alpha: Fraction) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(shares(counts, alpha))


def log(value: Fraction) -> float:
    return math.log(value.numerator) - math.log(value.denominator) if value else -math.inf


def exact_alpha(alpha: object) -> Fraction:
    """Read α by way of its digits, since Fraction(0.1) is not 1/10."""
    try:
        exact = Fraction(str(alpha))
    except (ValueError, ZeroDivisionError):
        exact = Fraction(-1)
    if exact < 0:
        raise InputError(Message("alpha must be a number, 0 or more, not {value}.", value=alpha))
    return exact


def minding_undefined(score: Callable[[float], Floats]) -> Floats:
    """Return logarithms, with NaN wherever they depend on what a 0/0 is taken to be.

    `score` is given the logarithm that stands in for each 0/0.
    """
    as_zero = score(-math.inf)
    return np.where(as_zero == score(0.0), as_zero, np.nan)
