"""Fayyad and Irani's discretisation: cut where class entropy falls most, until MDL says stop."""

import math
from dataclasses import dataclass

import numpy as np

from explorer.models.algebra.counting import Counts, n_log_n
from explorer.tables.cells import Floats
from explorer.tables.column import Ints

TIED = 1e-10  # nats per row. Of cuts this close, the lowest is taken


@dataclass(frozen=True, eq=False)
class SortedRows:
    """Rows in the order of their value. Those of one value and class are merged into one."""

    x: Floats
    y: Ints
    weights: Floats
    before: Floats  # the weight of the earlier rows of the same class

    @staticmethod
    def of(x: Floats, y: Ints, weights: Floats | None) -> "SortedRows":
        classes = int(y.max()) + 1
        values, rank = np.unique(x, return_inverse=True)
        cells, cell = np.unique(rank * classes + y, return_inverse=True)
        merged = np.bincount(cell, weights).astype(float)
        ranks, labels = np.divmod(cells, classes)
        before = np.empty(len(cells))
        for k in range(classes):
            in_class = labels == k
            before[in_class] = np.cumsum(merged[in_class]) - merged[in_class]
        return SortedRows(values[ranks], labels, merged, before)


def learn_cuts(x: Floats, y: Ints, weights: Floats | None = None) -> Floats:
    """Return the cuts in order. Each lies midway between two neighbouring values."""
    rows = SortedRows.of(x, y, weights)
    cuts, waiting = [], [(0, len(rows.x))]
    while waiting:
        start, stop = waiting.pop()
        if (middle := _best_cut(rows, start, stop)) is not None:
            cuts.append(_midpoint(rows.x[middle - 1], rows.x[middle]))
            waiting += [(start, middle), (middle, stop)]
    return np.sort(cuts)


def _best_cut(rows: SortedRows, start: int, stop: int) -> int | None:
    """Return the first row above the best cut in a range, or None if MDL rejects the cut."""
    x, y, weights = rows.x[start:stop], rows.y[start:stop], rows.weights[start:stop]
    can_cut = np.flatnonzero(x[:-1] < x[1:])  # after these rows
    if not len(can_cut):
        return None
    by_class = np.bincount(y, weights)
    earlier = np.full(len(by_class), np.inf)
    np.minimum.at(earlier, y, rows.before[start:stop])
    before = rows.before[start:stop] - earlier[y]
    after = np.maximum(by_class[y] - before - weights, 0)
    below = _running_information(before, weights)
    above = _running_information(after[::-1], weights[::-1])[::-1]
    information = below[can_cut] + above[can_cut + 1]
    is_best = information <= information.min() + TIED * by_class.sum()
    middle = int(can_cut[is_best.argmax()]) + 1
    low, high = np.bincount(y[:middle], weights[:middle]), np.bincount(y[middle:], weights[middle:])
    return start + middle if _passes_mdl(by_class, low, high) else None


def _running_information(before: Floats, weights: Floats) -> Floats:
    """Return rows × entropy of the rows up to each one, which is n ln n − Σ nₖ ln nₖ.

    A row changes only its own class's term, so no count is needed for each row and class.
    """
    by_class = np.cumsum(n_log_n(before + weights) - n_log_n(before))
    return n_log_n(np.cumsum(weights)) - by_class


def _entropy(counts: Floats) -> float:
    return float(-n_log_n(counts / counts.sum()).sum())


def _passes_mdl(whole: Counts, low: Counts, high: Counts) -> bool:
    """Return whether a cut's information gain exceeds its description length."""
    n = whole.sum()
    if n <= 1:
        return False
    gain = n * _entropy(whole) - low.sum() * _entropy(low) - high.sum() * _entropy(high)
    tables = [np.count_nonzero(part) * _entropy(part) for part in (whole, low, high)]
    classes = int(np.count_nonzero(whole))
    cost = math.log(max(n - 1, 1)) + math.log(3**classes - 2) - (tables[0] - tables[1] - tables[2])
    return bool(gain > max(cost, TIED))


def _midpoint(low: float, high: float) -> float:
    """Return the midpoint, rounded so that 0.1 and 0.2 give exactly the float 0.15."""
    middle = float(f"{low / 2 + high / 2:.15g}")
    return middle if low <= middle < high else float(low)
