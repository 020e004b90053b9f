"""Contingency tables, and their mutual information."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.tables.cells import Floats
from explorer.tables.column import Bools, Ints

Counts = NDArray[Any]  # integers, or floats where the rows have weights


def cross_count(codes: list[Ints], sizes: list[int], weights: Floats | None = None) -> Counts:
    """Count each combination of codes, with an axis for each. MISSING is not counted."""
    # MISSING gets a slot of its own, cut off at the end: that is quicker than masking rows.
    cell = codes[0].astype(np.intp) + 1
    for more, size in zip(codes[1:], sizes[1:], strict=True):
        cell *= size + 1
        cell += more + 1
    shape = [size + 1 for size in sizes]
    counts = np.bincount(cell, weights, minlength=int(np.prod(shape))).reshape(shape)
    return counts[(slice(1, None),) * len(sizes)]


def mutual_information(counts: Counts) -> float:
    """Return a table's mutual information in nats, with the Miller–Madow bias correction."""
    if not (n := counts.sum()):
        return 0.0
    rows, columns = counts.any(axis=1).sum(), counts.any(axis=0).sum()
    bias = (rows - 1) * (columns - 1) / (2 * n)
    return max(0.0, float(information_by_cell(counts).sum() - bias))


def information_by_cell(counts: Counts) -> Floats:
    """Return each cell's term of the mutual information, p(a, b) ln(p(a, b) / (p(a) p(b)))."""
    joint = counts / (counts.sum() or 1)
    product = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    lift = np.divide(joint, product, out=np.ones(joint.shape), where=joint > 0)
    information: Floats = joint * np.log(lift)
    return information


def rows_in(marked: Bools, weights: Floats | None) -> int | float:
    """Count the marked rows, or sum their weights, rounded for printing."""
    rows = marked.sum() if weights is None else weights[marked].sum()
    return int(rows) if rows % 1 == 0 else float(f"{rows:.12g}")


def n_log_n(n: Counts) -> Floats:
    """Return n ln n for each count, taking 0 ln 0 as 0."""
    return np.asarray(n * np.log(np.where(n > 0, n, 1)), float)
