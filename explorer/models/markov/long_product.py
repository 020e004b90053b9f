"""The exact product of a long path's steps, of which few are different."""

import math
import numbers
from collections.abc import Mapping
from decimal import MIN_EMIN, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from explorer.models.algebra.budget import MOST_DIGITS
from explorer.models.algebra.ratio import log


class LongFraction(Fraction):
    """An exact fraction with more digits than Python prints. It prints as a rounded decimal."""

    def __str__(self) -> str:
        return f"{Context(prec=6, Emin=MIN_EMIN).exp(Decimal(log(self))):e}"

    def __repr__(self) -> str:
        return f"<Fraction of about {self}>"

    def __format__(self, spec: str, /) -> str:
        return super().__format__(spec) if spec else str(self)


@numbers.Rational.register
class _LowestTerms(NamedTuple):
    """Fraction copies a Rational as it is, and so skips a gcd that would take quadratic time."""

    numerator: int
    denominator: int


def product_of_powers(powers: Mapping[Fraction, int]) -> Fraction:
    """Multiply probabilities, each raised to its power."""
    if 0 in powers:
        return Fraction(0)
    above = [(p.numerator, power) for p, power in powers.items()]
    below = [(p.denominator, -power) for p, power in powers.items()]
    coprime = _cancelled(above + below).items()
    numerator = _multiplied({base: power for base, power in coprime if power > 0})
    denominator = _multiplied({base: -power for base, power in coprime if power < 0})
    kind = LongFraction if math.log10(denominator) > MOST_DIGITS else Fraction
    return kind(_LowestTerms(numerator, denominator))  # type: ignore[call-overload,no-any-return]


def _multiplied(powers: Mapping[int, int]) -> int:
    """Raise all the bases at once by repeated squaring, so that few multiplications are long."""
    result = 1
    for bit in reversed(range(max(powers.values(), default=0).bit_length())):
        result = result**2 * math.prod(base for base, power in powers.items() if power >> bit & 1)
    return result


def _cancelled(pending: list[tuple[int, int]]) -> dict[int, int]:
    """Rewrite a product of (base, power) pairs so that no two bases have a common factor."""
    coprime: dict[int, int] = {}
    while pending:
        base, power = pending.pop()
        if base == 1:
            continue
        other = next((other for other in coprime if math.gcd(base, other) > 1), None)
        if other is None:
            coprime[base] = power
        elif base % other == 0:
            coprime[other] += power
            pending.append((base // other, power))
        else:
            common, other_power = math.gcd(base, other), coprime.pop(other)
            pending += [(base // common, power), (other // common, other_power)]
            pending.append((common, power + other_power))
    return coprime
