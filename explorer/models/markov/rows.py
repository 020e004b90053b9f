"""Read the rows of a transition matrix."""

import math
from collections.abc import Iterable, Sequence

from explorer.models.core.probability import Distribution, distribution
from explorer.tables.cells import tidy_one


def as_counts(state: str, cells: Sequence[object]) -> list[int]:
    """Turn a row of probabilities into numerators over their common denominator."""
    if not any(map(tidy_one, cells)):
        return [0] * len(cells)  # as `transitions` gives a state with no way out
    row = [ratio.value for ratio in distribution(f"p(xₙ | xₙ₋₁={state})", cells)]
    denominator = math.lcm(*(p.denominator for p in row))
    return [int(p * denominator) for p in row]


def has_unit_columns(rows: Iterable[Sequence[object]]) -> bool:
    """Say whether every column sums to 1, where an empty cell is 0."""
    columns = ([tidy_one(cell) or 0 for cell in column] for column in zip(*rows, strict=True))
    return all(Distribution.read(column).is_sound for column in columns)
