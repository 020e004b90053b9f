"""Gather a table's rows into columns, and refuse a row of the wrong length."""

import sys
from collections import deque
from collections.abc import Iterator
from itertools import chain

import numpy as np
import pandas as pd
import pyarrow as pa

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import buffers, cells, limits
from explorer.tables.column import Ints
from explorer.tables.files import notes
from explorer.tables.files.blocks import Block, as_block
from explorer.tables.files.other_rows import left_out
from explorer.tables.files.records import FileFormat
from explorer.tables.files.splitting import Record, Splitter
from explorer.tables.findings import Finding, quoted
from explorer.tables.threads import parallel_map

BATCH_CELLS = 500_000
SHORT = 20_000  # rows of a column that is quicker to join than to read in pieces


def is_filled(record: Record) -> bool:
    return any(map(str.strip, record[1]))


class Gathered:
    """Collects rows in Arrow blocks, so that a file is never all in memory as Python strings."""

    def __init__(self, header: list[str], asked: FileFormat, may_end_early: bool) -> None:
        self.notes_beside: list[str] = []
        self.findings: list[Finding] = []
        self.last_records: list[Record] = []  # at which a user might want the data to end
        self._header = header
        self._asked = asked
        self._named = notes.named_width(header)
        self._may_end_early = may_end_early  # whether a row may leave off its last empty cells
        self._chunks: list[list[pa.Array]] = [[] for _ in header]
        self._batch: list[Record] = []
        self._lines: list[Ints] = [np.empty(0, np.int32)]
        self._count = 0

    @property
    def lines(self) -> Ints:
        return np.concatenate(self._lines)

    def take(self, top: list[Record], rows: Iterator[Record], length: int) -> None:
        """Gather the rows down to the last line, or else down to the notes that follow them."""
        last: deque[Record] = deque()
        end = self._asked.last_line or sys.maxsize
        for part in chain(top, self._remaining(rows, length)):
            if isinstance(part, list):
                assert isinstance(rows, Splitter)
                self._add_rows(last)
                first = rows.line - len(part[0]) + 1
                lines = np.arange(first, min(rows.line, end) + 1, dtype=np.int32)
                self._add_block([column[: len(lines)] for column in part], lines)
                if rows.line >= end:
                    break
            elif part[0] > end:
                break
            elif is_filled(part):
                last.append(part)
                if len(last) > notes.FOOTNOTES:
                    self._add_row(*last.popleft())
        self.last_records = list(last)
        self._take_last(list(last), top)

    def _remaining(self, rows: Iterator[Record], length: int) -> Iterator[Record | Block]:
        """Take a text's other rows in bulk, unless its lines are too short to be the table's."""
        if isinstance(rows, Splitter) and length >= self._named:
            return rows.in_bulk(length, len(self._header))
        return rows

    def _take_last(self, last: list[Record], top: list[Record]) -> None:
        """Add the last rows, leaving out footnotes and padding a last line that is cut off."""
        count = 0 if self._asked.last_line else notes.count_footnotes(last, top, self._header)
        kept = self._asked.keep_lines
        below = [record for record in last[len(last) - count :] if record[0] not in kept]
        data = deque(record for record in last if record not in below)
        if data and self._is_cut_off(*data[-1]):
            line, row = data.pop()
            before = data[-1][0] if data else line - 1
            self.findings.append(_cut_off(line, row, before))
            data.append((line, row + [""] * (len(self._header) - len(row))))
        self._add_rows(data)
        if below:
            why = Message("a note under the table")
            self.findings.append(left_out("notes", why, [line for line, _ in below], below[0][1]))

    def _is_cut_off(self, line: int, row: list[str]) -> bool:
        """Return whether the last line ends after its first cell. Other short lines are errors."""
        is_asked_for = line in (*self._asked.keep_lines, self._asked.last_line)
        return len(row) == 1 < self._named and not (self._may_end_early or is_asked_for)

    def columns(self, joined: bool) -> list["pd.Series[str]"]:
        """Return the columns as tidy text, and free the blocks.

        Arrow concatenates a column's chunks each time that rows are taken from it, so pass
        `joined` for a table that will stay in use.
        """
        index = pd.RangeIndex(self._count)

        def handed_over(chunks: list[pa.Array]) -> "pd.Series[str]":
            array = pa.chunked_array(chunks, pa.large_string())
            chunks.clear()  # so that they are freed once they are joined
            if joined or self._count < SHORT:
                array = array.combine_chunks()
            return cells.tidy(buffers.series(array, index))

        return parallel_map(handed_over, self._chunks, self._count)

    def _add_rows(self, records: deque[Record]) -> None:
        while records:
            self._add_row(*records.popleft())
        self._end_batch()

    def _add_row(self, line: int, row: list[str]) -> None:
        width = len(self._header)
        self._batch.append((line, row if len(row) == width else self._fitted(line, row)))
        if len(self._batch) * width >= BATCH_CELLS:
            self._end_batch()

    def _end_batch(self) -> None:
        if self._batch:
            lines, rows = zip(*self._batch, strict=True)
            self._add_block(as_block(list(rows)), np.array(lines, np.int32))
            self._batch = []

    def _add_block(self, block: Block, lines: Ints) -> None:
        self._lines.append(lines)
        self._count += len(lines)
        limits.check_shape(self._count, len(block))
        for chunks, column in zip(self._chunks, block, strict=True):
            chunks.extend(column.chunks)

    def _fitted(self, line: int, row: list[str]) -> list[str]:
        """Bring a row to the header's width, if only empty cells or notes are added or dropped."""
        width = len(self._header)
        is_asked_for = line in (*self._asked.keep_lines, self._asked.last_line)
        if len(row) < self._named and not (self._may_end_early or is_asked_for):
            raise InputError(
                Message(
                    "Line {line} has too few cells: {found}, where the header has {wanted}. "
                    "Keep the separator for a cell that is empty. The line has {cells}.",
                    cells=quoted(row),
                    line=line,
                    found=len(row),
                    wanted=self._named,
                )
            )
        beyond = [cell.strip() for cell in row[width:] if cell.strip()]
        # Only words that stand apart are notes. Anything else has pushed the row's cells aside.
        is_pushed = beyond and (
            row[self._named].strip() or any(map(cells.looks_like_number, beyond))
        )
        if is_pushed and not is_asked_for:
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


def _cut_off(line: int, row: list[str], line_before: int) -> Finding:
    message = Message(
        "The last line, {line}, seems to be cut off after {cells}. It counts as a row whose other "
        "cells are missing.",
        line=line,
        cells=quoted(row),
    )
    return Finding("cut_off", message, Message("End the data above it"), {"last_line": line_before})
