"""Every variable's marginal from one pass up a junction tree and one pass down (Hugin's scheme).

The tree has a clique for each step of an elimination, so this gives what `elimination.marginals`
gives. It is quicker because it works on bare arrays, of integers in place of Fractions or of floats
in place of logarithms. Axes follow the order of elimination, so no message is ever transposed.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.models.algebra.potential import Potential

Cells = NDArray[Any]
Axes = list[int]  # each variable's position in the order, ascending
Table = tuple[Axes, Cells]


def marginals(
    potentials: Iterable[Potential], given: Mapping[str, int], order: Sequence[str], exact: bool
) -> dict[str, list[Any]] | None:
    """Return each unobserved variable's distribution, or None if the product is zero throughout.

    Raise FloatingPointError if a number is too small for a float. A 0 is thus always a true 0.
    """
    positions = {name: i for i, name in enumerate(order)}
    buckets: list[list[Table]] = [[] for _ in order]
    with np.errstate(under="raise", over="raise"):
        for potential in potentials:
            axes, cells = _arranged(potential, given, positions, exact)
            if axes:
                buckets[axes[0]].append((axes, cells))
            elif not cells:
                return None
        cliques, messages = _collect(buckets)
        if not all(message for axes, message in messages if not axes):
            return None
        _distribute(cliques, messages, exact)
    shares = (_first_marginal(cells, exact) for _axes, cells in cliques)
    return dict(zip(order, shares, strict=True))


def _arranged(
    potential: Potential, given: Mapping[str, int], positions: Mapping[str, int], exact: bool
) -> Table:
    """Keep the cells that agree with the observed values, with their axes in order."""
    cells, names = potential.numerators if exact else potential.floats, potential.variables
    axes = [positions[name] for name in names if name not in given]
    if len(axes) < len(names):
        cells = cells[tuple(given.get(name, slice(None)) for name in names)]
    if len(axes) > 1:
        cells = cells.transpose(sorted(range(len(axes)), key=axes.__getitem__))
    return sorted(axes), cells


def _collect(buckets: list[list[Table]]) -> tuple[list[Table], list[Table]]:
    """Multiply each bucket into a clique, and send its sum to the next bucket that needs it."""
    cliques, messages = [], []
    for bucket in buckets:
        axes, cells = _product(bucket)
        message = axes[1:], np.add.reduce(cells, 0)
        if len(axes) > 1:
            buckets[axes[1]].append(message)
        cliques.append((axes, cells))
        messages.append(message)
    return cliques, messages


def _product(tables: list[Table]) -> Table:
    """Multiply the smallest tables first, so that few products have the whole clique's size."""
    if len(tables) == 1:
        return tables[0]
    clique = sorted({axis for axes, _cells in tables for axis in axes})
    aligned = []
    for axes, cells in sorted(tables, key=lambda table: table[1].size):
        sizes = dict(zip(axes, cells.shape, strict=True))
        aligned.append(cells.reshape([sizes.get(axis, 1) for axis in clique]))
    product = aligned[0]
    for cells in aligned[1:]:
        product = np.multiply(product, cells, order="C")
    return clique, product


def _distribute(cliques: list[Table], messages: list[Table], exact: bool) -> None:
    """Multiply each clique by what its parent knows, divided by the message that it sent there."""
    divide = np.floor_divide if exact else np.divide  # integers divide with no remainder
    for i in reversed(range(len(cliques))):
        separator, sent = messages[i]
        if separator:
            known = _onto(cliques[separator[0]], separator)
            axes, cells = cliques[i]
            cliques[i] = axes, cells * divide(known, np.where(sent, sent, 1))


def _onto(table: Table, kept: Axes) -> Cells:
    """Sum out the other axes, the outermost first. All at once is far slower on a large table."""
    axes, cells = table
    others = [i for i, axis in enumerate(axes) if axis not in kept]
    for gone, i in enumerate(others):
        cells = np.add.reduce(cells, i - gone)
    return cells


def _first_marginal(cells: Cells, exact: bool) -> list[Any]:
    sums = np.add.reduce(cells.reshape(len(cells), -1), 1).tolist()
    total = sum(sums)
    return [Fraction(part, total) if exact else part / total for part in sums]
