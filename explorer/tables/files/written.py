"""A table's rows as its file has them, to hand back to the user with predictions beside them."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.tables.column import Column, Ints
from explorer.tables.files.layout import Extent
from explorer.tables.files.records import Record
from explorer.tables.table import Table


@dataclass(frozen=True, eq=False)
class Written:
    table: Table  # untidied, and with the blank rows
    positions: Ints  # of the rows that are not blank


def written(records: Iterator[Record], extent: Extent, table: Table) -> Written:
    """Gather the rows from which `table` was read."""
    rows: list[list[str]] = []
    positions = []
    for line, row in records:
        if line <= extent.after_line:
            continue
        cells = [row[j] if j < len(row) else "" for j in extent.columns]
        if "".join(cells).strip():
            positions.append(len(rows))
        rows.append(cells)
        if len(positions) == len(table):
            break
    frame = pd.DataFrame(rows, columns=list(table.columns), dtype="str")
    columns = {name: Column(frame[name]) for name in table.columns}
    return Written(Table(columns, frame.index), np.array(positions))
