"""How far two features are from independent, given the class."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from explorer.models.algebra.counting import Counts, cross_count, mutual_information
from explorer.models.algebra.ratio import Ratio, amount
from explorer.models.factors.conditional import Variable
from explorer.models.networks.graphs import Edge, spanning_tree
from explorer.tables.column import Ints

ROWS_PER_CELL = 5  # the usual floor for trusting a contingency table


@dataclass(frozen=True, eq=False)
class Pair:
    """A pair of features has one contingency table for each class."""

    counts: Counts  # by class, the first feature, the second

    @staticmethod
    def count(first: Variable, second: Variable, y: Ints, classes: int) -> "Pair":
        sizes = [classes, first.size, second.size]
        return Pair(cross_count([y, first.x, second.x], sizes, first.weights))

    def observed(self, k: int, a: int, b: int) -> Ratio:
        """Return p(a, b | class k) as it was counted."""
        return Ratio(amount(self.counts[k, a, b]), amount(self.counts[k].sum()))

    def naive(self, k: int, a: int, b: int) -> Ratio:
        """Return p(a | class k) · p(b | class k), which is what independence would give."""
        table = self.counts[k]
        with_a = amount(table[a].sum())
        with_b = amount(table[:, b].sum())
        return Ratio(with_a * with_b, amount(table.sum()) ** 2)

    def difference(self, k: int, a: int, b: int) -> Fraction:
        return self.observed(k, a, b).value - self.naive(k, a, b).value

    @property
    def bits(self) -> float:
        """The conditional mutual information given the class, in bits, corrected for bias."""
        nats = sum(table.sum() * mutual_information(table) for table in self.counts)
        rows = self.counts.sum() or 1
        return float(nats / rows / math.log(2))

    @property
    def too_few(self) -> bool:
        """Whether there are too few rows for the contingency tables to be trusted."""
        return bool(self.counts.sum() < ROWS_PER_CELL * self.counts.size)


def count_pairs(variables: Mapping[str, Variable], y: Ints, classes: int) -> dict[Edge, Pair]:
    pairs = combinations(variables, 2)
    return {(a, b): Pair.count(variables[a], variables[b], y, classes) for a, b in pairs}


def learnt_tree(names: Sequence[str], pairs: Mapping[Edge, Pair]) -> list[Edge]:
    """List the edges of the maximum spanning tree by mutual information, heaviest first."""
    return spanning_tree(names, {edge: pair.bits for edge, pair in pairs.items()})
