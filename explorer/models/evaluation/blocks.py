"""Rows are scored a block at a time, since each row has a score for every class."""

import numpy as np

from explorer.tables.table import Table

SCORES = 2_000_000  # in one block: 16 MB


def blocks(table: Table, classes: int) -> list[tuple[slice, Table]]:
    """Cut a table into blocks of rows, each with its place in the table."""
    length = max(1, SCORES // classes)
    if len(table) <= length:
        return [(slice(None), table)]
    positions = np.arange(len(table))
    places = [slice(start, start + length) for start in range(0, len(table), length)]
    return [(rows, table.take(positions[rows])) for rows in places]
