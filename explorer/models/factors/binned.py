"""A binned factor discretises a number column into quantile bins, and counts them."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import numpy as np

from explorer.locales import Message
from explorer.models.core.answer import Term
from explorer.models.core.factor import Query, Training
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.factors.variance import query_number, stray_notes
from explorer.tables.cells import Floats, spell, to_number
from explorer.tables.column import MISSING, Column, Ints
from explorer.tables.table import Table
from explorer.tables.weights import are_whole

BINS = 5


@dataclass(frozen=True, eq=False)
class BinnedFactor(CategoricalFactor):
    edges: Floats  # each is the least value of its bin

    @staticmethod
    def fit(name: str, training: Training, bins: int = BINS) -> "BinnedFactor | None":
        """Cut into bins of about equal counts; into fewer where many values are equal."""
        column = training.table[name]
        labels = training.labels
        y = training.y
        training.notes.extend(stray_notes(name, column))
        used = (y != MISSING) & ~np.isnan(column.numbers)
        x = column.numbers[used]
        if not len(x):
            return None
        weights = None if training.weights is None else training.weights[used]
        cuts = _quantiles(x, np.arange(1, bins) / bins, weights)
        above = x[x > x.min()]
        # The least value is never an edge: a pile of zeros gets a bin of its own.
        edges = np.unique(np.maximum(cuts, above.min())) if len(above) else above
        values = _intervals(edges)
        counts = training.count(_bin(edges, column.numbers), len(values))
        positions: dict[str | float, int] = {value: v for v, value in enumerate(values)}
        return BinnedFactor((name,), labels, values, counts, positions, False, edges)

    def bin_of(self, x: Floats) -> Ints:
        return _bin(self.edges, x)

    def position(self, text: str) -> int:
        """Find a bin by its name, or the bin of a number."""
        if text in self.positions:
            return self.positions[text]
        [found] = self.bin_of(np.array([to_number(text)]))
        return int(found)

    def term(self, query: Query, alpha: Fraction, notes: list[Message]) -> Term | None:
        if query.get(self.name) not in self.positions and np.isnan(query_number(query, self.name)):
            return None
        return super().term(query, alpha, notes)

    def conventions(self, alpha: Fraction) -> list[Message]:
        return [self._listing()]

    def codes(self, column: Column) -> tuple[Ints, Ints]:
        positions = np.append(np.arange(len(self.values)), MISSING)
        return self.bin_of(column.numbers), positions

    def choices(self, asked: str) -> tuple[str, None]:
        return asked, None

    def unusable(self, table: Table) -> list[Message]:
        return stray_notes(self.name, table[self.name])


def _quantiles(x: Floats, shares: Floats, weights: Floats | None) -> Floats:
    """Return the weighted quantiles, taking the higher value where one falls between two."""
    if weights is None:
        return np.quantile(x, shares, method="higher")
    order = np.argsort(x)
    ends = np.cumsum(weights[order])  # of each row's run of copies
    rows = ends[-1]
    places = np.ceil((rows - 1) * shares) if are_whole(weights) else rows * shares
    cuts: Floats = x[order[np.searchsorted(ends, places, side="right")]]
    return cuts


def _intervals(edges: Floats) -> tuple[str, ...]:
    ends = ["−∞", *map(spell, edges), "∞"]
    intervals = (f"[{low}, {high})" for low, high in pairwise(ends))
    return tuple(interval.replace("[−∞", "(−∞") for interval in intervals)


def _bin(edges: Floats, x: Floats) -> Ints:
    return np.where(np.isnan(x), MISSING, np.searchsorted(edges, x, side="right"))
