"""Read the rows of a transition matrix."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from explorer.models.algebra.ratio import Ratio, over_common_denominator
from explorer.models.core.probability import Distribution, distribution
from explorer.tables.cells import tidy_one


def row_probabilities(state: str, cells: Sequence[object]) -> list[Fraction]:
    """Read the probabilities of the steps from one state. An empty row becomes all zeros."""
    if not any(map(tidy_one, cells)):
        return [Fraction(0)] * len(cells)  # as `transitions` gives a state with no way out
    return normalised(distribution(f"p(xₙ | xₙ₋₁={state})", cells))


def normalised(row: Sequence[Ratio]) -> list[Fraction]:
    """Scale a row to sum to exactly 1, which cells that came from floats may miss by a little."""
    numerators, _ = over_common_denominator([ratio.value for ratio in row])
    total = sum(numerators)
    return [Fraction(numerator, total) for numerator in numerators]


def has_unit_columns(rows: Iterable[Sequence[object]]) -> bool:
    """Return whether every column sums to 1, where an empty cell is 0."""
    columns = ([tidy_one(cell) or 0 for cell in column] for column in zip(*rows, strict=True))
    return all(Distribution.read(column).is_sound for column in columns)
