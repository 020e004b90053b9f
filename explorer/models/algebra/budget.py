"""Choose between exact fractions and floats, by one rule for every model.

An operation on fractions takes time in proportion to their digits. So a model estimates how many
operations it needs and how long its numbers grow, and works exactly if the product fits the budget.
"""

import math
from collections.abc import Iterable
from fractions import Fraction

BUDGET = 4_000_000  # digits handled in all, which take about a tenth of a second
OVERHEAD = 100  # digits' worth of time that an operation takes, however short its numbers
MOST_DIGITS = 4000  # of one number. Python prints no integer of over 4,300
MAKING = 4  # operations that turn a count into a smoothed fraction


def is_affordable(operations: float, digits: float = 0) -> bool:
    """Return whether this many operations on numbers of this many digits may be exact."""
    return digits <= MOST_DIGITS and operations * (digits + OVERHEAD) <= BUDGET


def digits_of(fractions: Iterable[Fraction]) -> float:
    """Count the digits of the fractions' common denominator, stopping past MOST_DIGITS.

    That bounds a sum of these fractions. The digits of a product's factors add up.
    """
    common = 1
    for denominator in {fraction.denominator for fraction in fractions}:
        common = math.lcm(common, denominator)
        if math.log10(common) > MOST_DIGITS:
            break
    return math.log10(common)
