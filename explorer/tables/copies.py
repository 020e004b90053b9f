"""Expand a weighted table into repeated rows, for cross-validation and logistic regression."""

from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables.column import Ints
from explorer.tables.dataset import Dataset
from explorer.tables.table import Table
from explorer.tables.weights import weight_column, weights_of

MOST_COPIES = 200_000
MOST_CELLS = 10_000_000


def origins(data: Dataset) -> Ints:
    """Return the position of each row, as many times as its weight says."""
    positions = np.arange(len(data.table))
    weights = weights_of(data.table, data.kinds)
    if weights is None:
        return positions
    name = weight_column(data.kinds)
    if len(fractional := np.flatnonzero(weights % 1)):
        raise InputError(
            Message(
                "This page takes the rows one by one, so each weight must be a whole number, and "
                "that of row {row:,} is not. Multiply “{name}” to make them whole, or ignore it.",
                row=int(fractional[0]) + 1,
                name=name,
            )
        )
    most = max(len(positions), min(MOST_COPIES, MOST_CELLS // len(data.table.columns)))
    if weights.sum() > most:
        raise InputError(
            Message(
                "This page takes the rows one by one, at most {most:,}, and the weights in "
                "“{name}” sum to {count:,}. Divide them by a common number, or ignore that column.",
                most=most,
                name=name,
                count=int(weights.sum()),
            )
        )
    return np.repeat(positions, weights.astype(int))


def with_rows_repeated(data: Dataset) -> Dataset:
    """Repeat each row as its weight says. A table without weights is returned as it is."""
    name = weight_column(data.kinds)
    if name is None:
        return data
    copies = data.table.take(origins(data))
    index = pd.RangeIndex(len(copies))
    columns = {
        other: replace(column, cells=column.cells.set_axis(index))
        for other, column in copies.columns.items()
        if other != name
    }
    return Dataset(Table(columns, index), data.target, data.guesses, data.source)
