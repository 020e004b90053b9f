"""Read a row of a transition matrix that a caller gave."""

import math
from collections.abc import Iterable
from fractions import Fraction

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.probability import exact
from explorer.tables.cells import tidy_one

ROUNDING = 1e-9  # how far from 1 a row of probabilities may sum


def as_counts(state: str, cells: Iterable[object]) -> list[int]:
    """Turn a row of probabilities into numerators over their common denominator."""
    texts = [tidy_one(cell) for cell in cells]
    if not any(texts):
        return [0] * len(texts)  # as `transitions` gives a state with no way out
    row = [_probability(state, text) for text in texts]
    total = float(sum(row))
    if abs(total - 1) > ROUNDING:
        raise InputError(
            Message(
                "The row of “{state}” sums to {total}, not 1. Change a cell; fractions such as "
                "1/3 are exact.",
                state=state,
                total=f"{total:.10g}",
            )
        )
    denominator = math.lcm(*(p.denominator for p in row))
    return [int(p * denominator) for p in row]


def _probability(state: str, text: str) -> Fraction:
    value: Fraction | None
    try:
        value = Fraction(text) if "/" in text else Fraction(float(text))
    except (ValueError, ZeroDivisionError, OverflowError):
        value = exact(text)  # such as 25%
    if value is None or not 0 <= value <= 1:
        raise InputError(
            Message(
                "“{text}” in the row of “{state}” is not a probability. "
                "Write one such as 0.25 or 1/4.",
                text=text,
                state=state,
            )
        )
    simple = value.limit_denominator(10**7)  # 0.3333333333333333 was 1/3
    return simple if math.isclose(simple, value, rel_tol=1e-15) else value
