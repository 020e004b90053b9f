"""Parse the numbers of a large table's columns together, which is faster than one by one.

Each search compiles its pattern again, which in a short column costs more than the search. So
many short columns are parsed as one long one. Long columns are parsed in parallel.
"""

import math
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa

from explorer.tables import buffers, cells
from explorer.tables.column import Column
from explorer.tables.table import Table
from explorer.tables.threads import LONG, parallel_map

WIDE = 50  # columns
BATCH = 200_000  # cells
FIRST_CELLS = 20


def parse_together(table: Table) -> None:
    """Parse and cache the numbers of a table's text columns, if it is long or wide."""
    unread = [column for column in table.columns.values() if column.is_unread_text]
    batch = BATCH // max(len(table), 1)
    if len(table) >= LONG:
        numeric = [column for column in unread if not starts_with_word(column)]
        parallel_map(_parse_alone, numeric, len(table))
    elif min(len(unread), batch) >= WIDE and len(table):
        for start in range(0, len(unread), batch):
            _parse_as_one(unread[start : start + batch])


def starts_with_word(column: Column) -> bool:
    """Return whether a column's first filled cell is a word, and not a number."""
    texts = (cell.as_py() for cell in islice(buffers.arrow(column.texts), FIRST_CELLS))
    filled = (text for text in texts if not cells.is_gap_among_numbers(text))
    return math.isnan(cells.to_number(next(filled, "0")))


def _parse_alone(column: Column) -> None:
    # Before Python 3.12, a cached property lets only one thread in, whatever the column.
    tidied = cells.tidy(column.texts)
    column.adopt(cells.to_numbers(tidied), is_tidy=tidied is column.texts)


def _parse_as_one(columns: list[Column]) -> None:
    chunks = [chunk for column in columns for chunk in buffers.arrow(column.texts).chunks]
    array = pa.concat_arrays(chunks)
    joined = buffers.series(array, pd.RangeIndex(len(array)))
    tidied = cells.tidy(joined)
    were_tidy = tidied is joined
    parts = np.split(cells.to_numbers(tidied), len(columns))
    for column, numbers in zip(columns, parts, strict=True):
        column.adopt(numbers, were_tidy)
