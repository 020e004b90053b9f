"""A table's rows exactly as its file has them, to be saved with predictions beside them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, dropwhile, groupby, islice

import numpy as np
import pandas as pd
import pyarrow as pa

from explorer.tables import buffers, cells
from explorer.tables.column import Column, Ints
from explorer.tables.files.blocks import Block, as_block
from explorer.tables.files.gathering import BATCH_CELLS
from explorer.tables.files.layout import Extent
from explorer.tables.files.splitting import Record, Splitter
from explorer.tables.table import Table


@dataclass(frozen=True, eq=False)
class Written:
    table: Table  # untidied, and with the blank rows
    positions: Ints  # of the rows that are not blank


def written(records: Iterator[Record], extent: Extent, table: Table) -> Written:
    """Gather the rows from which `table` was read."""
    blocks = list(_blocks(records, extent))
    arrays = [
        pa.chunked_array([chunk for block in blocks for chunk in block[j].chunks])
        for j in extent.columns
    ]
    every = pd.RangeIndex(len(arrays[0]))
    is_filled = np.zeros(len(every), bool)
    for array in arrays:
        if not is_filled.all():
            tidied = cells.tidy(buffers.series(array, every))
            is_filled |= buffers.lengths(buffers.arrow(tidied)) > 0
    positions = np.flatnonzero(is_filled)[extent.rows]
    index = pd.RangeIndex(positions[-1] + 1)
    columns = [Column(buffers.series(array[: len(index)], index)) for array in arrays]
    return Written(Table(dict(zip(table.columns, columns, strict=True)), index), positions)


def _blocks(records: Iterator[Record], extent: Extent) -> Iterator[Block]:
    """Yield all that follows the header, cut or padded to the table's width."""
    width = extent.columns[-1] + 1
    first = next(dropwhile(lambda record: record[0] <= extent.after_line, records))
    rest = records.in_bulk(extent.length, width) if isinstance(records, Splitter) else records
    parts: Iterator[Record | Block] = chain([first], rest)
    for _, alike in groupby(parts, type):
        while batch := list(islice(alike, BATCH_CELLS // width)):
            yield from (part for part in batch if isinstance(part, list))
            rows = [(part[1] + [""] * width)[:width] for part in batch if isinstance(part, tuple)]
            if rows:
                yield as_block(rows)
