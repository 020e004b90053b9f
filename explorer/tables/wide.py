"""Parse the columns of a wide table together.

Each search of a column compiles its pattern anew, which in a short column costs more than the
search. So many short columns are read as one long one.
"""

import numpy as np
import pandas as pd
import pyarrow as pa

from explorer.tables import buffers, cells
from explorer.tables.column import Column
from explorer.tables.table import Table

WIDE = 50  # columns
BATCH = 200_000  # cells


def parse_together(table: Table) -> None:
    """Give a wide table's columns of text the numbers that each would otherwise read alone."""
    unread = [column for column in table.columns.values() if column.is_unread_text]
    batch = BATCH // max(len(table), 1)
    if len(unread) < WIDE or batch < WIDE or not len(table):
        return
    for start in range(0, len(unread), batch):
        _parse(unread[start : start + batch])


def _parse(columns: list[Column]) -> None:
    chunks = [chunk for column in columns for chunk in buffers.arrow(column.texts).chunks]
    array = pa.concat_arrays(chunks)
    joined = buffers.series(array, pd.RangeIndex(len(array)))
    tidied = cells.tidy(joined)
    were_tidy = tidied is joined
    parts = np.split(cells.to_numbers(tidied), len(columns))
    for column, numbers in zip(columns, parts, strict=True):
        column.adopt(numbers, were_tidy)
