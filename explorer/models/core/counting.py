"""Tables of counts, and the information in them."""

import numpy as np

from explorer.tables.cells import Floats
from explorer.tables.column import Ints


def cross_count(codes: list[Ints], sizes: list[int]) -> Ints:
    """Count each combination of codes, with an axis for each. MISSING is not counted."""
    # MISSING gets a slot of its own, cut off at the end: that is quicker than masking rows.
    cell = codes[0].astype(np.intp) + 1
    for more, size in zip(codes[1:], sizes[1:], strict=True):
        cell *= size + 1
        cell += more + 1
    shape = [size + 1 for size in sizes]
    counts = np.bincount(cell, minlength=int(np.prod(shape))).reshape(shape)
    return counts[(slice(1, None),) * len(sizes)]


def mutual_information(counts: Ints) -> float:
    """Return that of a table's rows and columns in nats, less chance's share (Miller–Madow)."""
    if not (n := counts.sum()):
        return 0.0
    rows, columns = counts.any(axis=1).sum(), counts.any(axis=0).sum()
    chance = (rows - 1) * (columns - 1) / (2 * n)
    return max(0.0, float(information_by_cell(counts).sum() - chance))


def information_by_cell(counts: Ints) -> Floats:
    joint = counts / max(counts.sum(), 1)
    product = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    lift = np.divide(joint, product, out=np.ones(joint.shape), where=joint > 0)
    information: Floats = joint * np.log(lift)
    return information
