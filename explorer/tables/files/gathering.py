"""Gather a table's rows into columns, and refuse a row of the wrong length."""

from collections import deque
from collections.abc import Iterable
from itertools import chain

import pandas as pd
import pyarrow as pa

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import buffers, cells, limits
from explorer.tables.files import notes
from explorer.tables.files.blocks import Block, as_block
from explorer.tables.files.splitting import Record
from explorer.tables.threads import side_by_side

BATCH_CELLS = 500_000
SHORT = 20_000  # rows of a column that is quicker to join than to read in pieces


def is_filled(record: Record) -> bool:
    return any(map(str.strip, record[1]))


class Gathered:
    """Rows are gathered in blocks, so that a file never exists as Python strings all at once."""

    def __init__(self, header: list[str], may_end_early: bool) -> None:
        self.notes_beside: list[str] = []
        self._header = header
        self._named = notes.named_width(header)
        self._may_end_early = may_end_early  # whether a row may leave off its last empty cells
        self._chunks: list[list[pa.Array]] = [[] for _ in header]
        self._batch: list[list[str]] = []
        self._count = 0

    def take(self, top: list[Record], rest: Iterable[Record | Block]) -> list[int]:
        """Gather the rows, and return the lines of the notes that follow them."""
        last: deque[Record] = deque()
        for part in chain(top, rest):
            if isinstance(part, list):
                while last:
                    self._add_row(*last.popleft())
                self._end_batch()
                self._add_block(part)
            elif is_filled(part):
                last.append(part)
                if len(last) > notes.FOOTNOTES:
                    self._add_row(*last.popleft())
        for _ in range(len(last) - notes.count_footnotes(list(last), top, self._header)):
            self._add_row(*last.popleft())
        self._end_batch()
        return [line for line, _ in last]

    def columns(self, joined: bool) -> list["pd.Series[str]"]:
        """Hand over the columns, as tidy text.

        Arrow joins a column's pieces each time that a few of its rows are taken, so a table that
        is kept should be `joined` once.
        """
        index = pd.RangeIndex(self._count)

        def handed_over(chunks: list[pa.Array]) -> "pd.Series[str]":
            array = pa.chunked_array(chunks, pa.large_string())
            chunks.clear()  # so that they are freed once they are joined
            if joined or self._count < SHORT:
                array = array.combine_chunks()
            return cells.tidy(buffers.series(array, index))

        return side_by_side(handed_over, self._chunks, self._count)

    def _add_row(self, line: int, row: list[str]) -> None:
        width = len(self._header)
        self._batch.append(row if len(row) == width else self._fitted(line, row))
        if len(self._batch) * width >= BATCH_CELLS:
            self._end_batch()

    def _end_batch(self) -> None:
        if self._batch:
            self._add_block(as_block(self._batch))
            self._batch = []

    def _add_block(self, block: Block) -> None:
        self._count += len(block[0])
        limits.check_shape(self._count, len(block))
        for chunks, column in zip(self._chunks, block, strict=True):
            chunks.extend(column.chunks)

    def _fitted(self, line: int, row: list[str]) -> list[str]:
        """Bring a row to the header's width, if only empty cells or notes are added or dropped."""
        width = len(self._header)
        if len(row) < self._named and not self._may_end_early:
            raise InputError(
                Message(
                    "Line {line} has too few cells: {found}, where the header has {wanted}. "
                    "Keep the separator for a cell that is empty.",
                    line=line,
                    found=len(row),
                    wanted=self._named,
                )
            )
        beyond = [cell.strip() for cell in row[width:] if cell.strip()]
        # Only words that stand apart are notes. Anything else has pushed the row's cells aside.
        if beyond and (row[self._named].strip() or any(map(cells.looks_like_number, beyond))):
            raise InputError(
                Message(
                    "Line {line} has too many cells: {found}, where the header has {wanted}. "
                    "Put quotes around a value that contains the separator.",
                    line=line,
                    found=len(row),
                    wanted=width,
                )
            )
        self.notes_beside.extend(beyond)
        return (row + [""] * width)[:width]
