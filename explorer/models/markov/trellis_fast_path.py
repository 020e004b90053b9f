"""A trellis's fast path: its sweep in logarithms, on bare arrays.

`combine` joins the ways into a cell: np.logaddexp sums them, and np.maximum keeps the best.
`steps` holds a matrix for each symbol, which leads from each row to each column.
"""

import math
from collections import deque
from collections.abc import Iterator

import numpy as np

from explorer.tables.cells import Floats
from explorer.tables.column import Ints

SHORT = 100  # symbols, up to which blocks save nothing
# Blocks cost states³ for each step, and so are quicker only up to these many states.
FEW_STATES: dict[np.ufunc, int] = {np.logaddexp: 6, np.maximum: 14}


def sweep_logs(first: Floats, steps: Floats, symbols: Ints, combine: np.ufunc) -> Floats:
    """Return the first column and a column for each symbol, with time in rows."""
    if len(symbols) <= SHORT or len(first) > FEW_STATES[combine]:
        return _step_by_step(first, steps, symbols, combine)
    return _in_blocks(first, steps, symbols, combine)


def _step_by_step(first: Floats, steps: Floats, symbols: Ints, combine: np.ufunc) -> Floats:
    columns = np.empty((len(symbols) + 1, len(first)))
    columns[0] = first
    ways = np.empty(steps.shape[1:])
    for earlier, later, symbol in zip(columns[:, :, None], columns[1:], symbols, strict=False):
        np.add(earlier, steps[symbol], out=ways)
        combine.reduce(ways, axis=0, out=later)
    return columns


def _in_blocks(first: Floats, steps: Floats, symbols: Ints, combine: np.ufunc) -> Floats:
    """Cut the sequence into about √T blocks, and sweep them together to save Python steps.

    A first sweep turns each block into one long step, which gives the column before each block.
    """
    size, length = len(first), math.isqrt(len(symbols))
    count = math.ceil(len(symbols) / length)
    blocks = np.resize(symbols, (count, length))  # what fills the last block is cut off below
    staying = np.where(np.eye(size), 0, -math.inf)[:, :, None]
    [across] = deque(_columns(staying, steps, blocks, combine), maxlen=1)
    entries = _step_by_step(first, np.moveaxis(across, -1, 0), np.arange(count - 1), combine)
    columns = np.array(list(_columns(entries.T.copy(), steps, blocks, combine)))
    in_order = np.moveaxis(columns, -1, 0).reshape(-1, size)
    return np.vstack([first, in_order[: len(symbols)]])


def _columns(column: Floats, steps: Floats, blocks: Ints, combine: np.ufunc) -> Iterator[Floats]:
    """Take a step in every block at once. The last axis is the block, as NumPy is quickest so."""
    by_symbol = np.moveaxis(steps, 0, -1).copy()
    for symbols in blocks.T:
        ways = column[..., None, :] + by_symbol.take(symbols, axis=-1)
        column = combine.reduce(ways, axis=-3)
        yield column
