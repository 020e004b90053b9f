"""The factor of a number column that is cut into bins and counted."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import numpy as np

from explorer.locales import Message
from explorer.models.core.answer import Term
from explorer.models.core.classifier import Query
from explorer.models.factors.categorical import CategoricalFactor, cross_count
from explorer.models.factors.variance import query_number
from explorer.tables.cells import Floats, spell, to_number
from explorer.tables.column import MISSING, Column, Ints


@dataclass(frozen=True, eq=False)
class BinnedFactor(CategoricalFactor):
    edges: Floats  # each is the least value of its bin

    @staticmethod
    def cut(name: str, column: Column, labels: tuple[str, ...], y: Ints) -> "BinnedFactor | None":
        """Into bins of about equal counts; fewer of them where many values are equal."""
        x = column.numbers[(y != MISSING) & ~np.isnan(column.numbers)]
        if not len(x):
            return None
        cuts = np.quantile(x, np.arange(1, column.bins) / column.bins, method="higher")
        above = x[x > x.min()]
        # The least value is never an edge: a pile of zeros gets a bin of its own.
        edges = np.unique(np.maximum(cuts, above.min())) if len(above) else above
        marks = [spell(edge) for edge in edges]
        values = [f"[{low}, {high})" for low, high in pairwise(["−∞", *marks, "∞"])]
        values[0] = f"({values[0][1:]}"
        counts = cross_count([y, _bin(edges, column.numbers)], [len(labels), len(values)])
        positions: dict[str | float, int] = {value: v for v, value in enumerate(values)}
        return BinnedFactor(name, labels, tuple(values), counts, positions, False, edges)

    def position(self, text: str) -> int:
        """Of a bin, or of a number's bin."""
        return self.positions.get(text, int(_bin(self.edges, np.array([to_number(text)]))[0]))

    def term(self, query: Query, alpha: Fraction, notes: list[Message]) -> Term | None:
        if query.get(self.name) not in self.positions and np.isnan(query_number(query, self.name)):
            return None
        return super().term(query, alpha, notes)

    def codes(self, column: Column) -> tuple[Ints, Ints]:
        return _bin(self.edges, column.numbers), np.append(np.arange(len(self.values)), MISSING)


def _bin(edges: Floats, x: Floats) -> Ints:
    return np.where(np.isnan(x), MISSING, np.searchsorted(edges, x, side="right"))
