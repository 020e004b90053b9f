"""Count every pair of features by class, in one table."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.counting import Counts, n_log_n
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.networks.graphs import Edge
from explorer.tables.cells import Floats
from explorer.tables.column import MISSING, Ints
from explorer.tables.table import Table, abbreviated_list

MOST_COLUMNS = 300
MOST_CELLS = 8_000_000  # classes × all the columns' values, squared
BLOCK = 400_000  # cells of the table that are read at a time


@dataclass(frozen=True, eq=False)
class Slots:
    """One index over all the values of all the columns. A column's first slot means missing."""

    nodes: Mapping[str, CategoricalFactor]

    @property
    def sizes(self) -> Ints:
        return np.array([len(node.values) + 1 for node in self.nodes.values()])

    @property
    def starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes

    def of_rows(self, table: Table) -> Ints:
        """Return each cell's slot, with columns in rows."""
        slots = np.empty((len(self.nodes), len(table)), np.int16)
        for j, (node, start) in enumerate(zip(self.nodes.values(), self.starts, strict=True)):
            slots[j] = node.positions_in(table) + (start - MISSING)
        return slots

    def by_column(self, cells: Counts, axis: int) -> Counts:
        """Sum over each column's slots."""
        return np.add.reduceat(cells, self.starts, axis)


@dataclass(frozen=True, eq=False)
class PairCounts:
    """The counts of every pair of values in each class, over the rows that have both."""

    slots: Slots
    counts: Counts  # by class, slot, slot. The diagonal holds each value's own count

    @staticmethod
    def count(
        nodes: Mapping[str, CategoricalFactor], table: Table, y: Ints, weights: Floats | None
    ) -> "PairCounts":
        slots = Slots(nodes)
        classes, size = len(next(iter(nodes.values())).labels), int(slots.sizes.sum())
        _check_size(nodes, classes * size**2)
        labelled = y != MISSING
        x, y = slots.of_rows(table)[:, labelled], y[labelled]
        weights = None if weights is None else weights[labelled]
        counts = np.zeros((classes, size, size), int if weights is None else float)
        block = max(BLOCK, counts.size // len(x)) // len(x) + 1
        for first in range(0, len(y), block):
            part = slice(first, first + block)
            block_weights = None if weights is None else weights[part]
            _add_block(counts, slots, x[:, part].astype(np.intp), y[part], block_weights)
        counts += np.triu(counts, 1).transpose(0, 2, 1)
        counts[:, slots.starts] = counts[:, :, slots.starts] = 0
        return PairCounts(slots, counts)

    def of_pair(self, first: str, second: str) -> Counts:
        """Return two columns' counts by class, the first's value and the second's."""
        starts = dict(zip(self.slots.nodes, self.slots.starts + 1, strict=True))
        rows, columns = (
            slice(starts[name], starts[name] + len(self.slots.nodes[name].values))
            for name in (first, second)
        )
        return self.counts[:, rows, columns]

    def information(self) -> dict[Edge, float]:
        """Return each pair's mutual information given the class, in nats."""
        by_column = self.slots.by_column
        margins = by_column(self.counts, 2)  # by class, slot, the other column
        totals = by_column(margins, 1)
        both = by_column(by_column(_over_classes(self.counts), 0), 1)
        one = by_column(_over_classes(margins), 0)
        rows = np.maximum(totals.sum(axis=0), 1e-300)  # two columns may share none
        nats = (both - (one + one.T) + _over_classes(totals)) / rows
        pairs = combinations(enumerate(self.slots.nodes), 2)
        return {(a, b): float(nats[i, j]) for (i, a), (j, b) in pairs}


def _add_block(counts: Counts, slots: Slots, x: Ints, y: Ints, weights: Floats | None) -> None:
    """Count each column with itself and with those after it."""
    classes, size, _ = counts.shape
    for i, (start, values) in enumerate(zip(slots.starts, slots.sizes, strict=True)):
        cells = x[i:] + (y * values + x[i] - start) * size
        repeated = None if weights is None else np.tile(weights, len(cells))
        found = np.bincount(cells.ravel(), repeated, classes * values * size)
        counts[:, start : start + values] += found.reshape(classes, values, size)


def _over_classes(counts: Counts) -> Floats:
    """Return Σ n ln n over the classes, which are taken singly to spare memory."""
    return np.asarray(sum(map(n_log_n, counts)), float)


def _check_size(nodes: Mapping[str, CategoricalFactor], cells: int) -> None:
    if len(nodes) > MOST_COLUMNS:
        raise InputError(
            Message(
                "TAN and AODE count every pair of columns, so they take at most {most}. This "
                "table has {count:,}. Ignore some, or use Naive Bayes.",
                most=MOST_COLUMNS,
                count=len(nodes),
            )
        )
    if cells > MOST_CELLS:
        largest = sorted(nodes, key=lambda name: -len(nodes[name].values))
        raise InputError(
            Message(
                "TAN and AODE count every pair of values in each class, at most {most:,}. This "
                "table has {count:,}. Ignore the columns with the most values: {names}.",
                most=MOST_CELLS,
                count=cells,
                names=abbreviated_list(largest[:3]),
            )
        )
