"""Find the table among a file's rows: under any title, above any footnote."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import buffers, cells, limits
from explorer.tables.column import Column
from explorer.tables.files import notes
from explorer.tables.files.extra_headers import extra_header
from explorer.tables.files.header import guess_header
from explorer.tables.files.notes import filled
from explorer.tables.files.splitting import Block, Record, Splitter
from explorer.tables.table import Table, distinct_names

LOOK_AHEAD = 50
BATCH_CELLS = 500_000
SHOWN_NOTES = 5


@dataclass(frozen=True)
class Extent:
    """An extent says where a table's cells stand among its file's rows."""

    after_line: int  # the header's, or else the line before the first row
    columns: tuple[int, ...]
    length: int  # of its usual line, in cells


@dataclass(frozen=True)
class Layout:
    table: Table  # of tidy text
    extent: Extent
    skipped_lines: list[int]  # of the titles and footnotes
    notes_beside: tuple[str, ...]  # the first few
    header: bool
    header_in_doubt: bool


def find_table(
    rows: Iterator[Record], has_header: bool | None = None, separator: str | None = None
) -> Layout:
    """Find the table, and guess whether it has a header unless that is given."""
    top = list(islice(filter(_is_filled, rows), LOOK_AHEAD))
    if not top:
        raise InputError(Message("The file is empty. Choose one with a header and rows."))
    limits.COLUMNS.check(max(len(row) for _, row in top) - 1)
    if separator == " " and len(top) > 1:
        top[0] = _uncommented(top[0], top[1])
    position = notes.header_position(top, commas=separator == ",")
    titles = [line for line, _ in top[:position]]
    (after_line, header), *body = top[position:]
    if notes.has_row_names(top[position:], commas=separator == ","):
        header = ["", *header]
    declared: dict[int, str | None] = {}
    extra = None if has_header is False else extra_header(header, [row for _, row in body])
    if extra:
        header, declared, has_header = extra.names, dict(enumerate(extra.declared)), True
        titles.extend(line for line, _ in body[: extra.rows])
        after_line = titles[-1] if extra.rows else after_line
        body = body[extra.rows :]
    guess = guess_header([header, *(row for _, row in body)])
    has_header = guess.present if has_header is None else has_header
    if not has_header:
        body.insert(0, (after_line, header))
        after_line -= 1
        header = _stand_in_names(body)

    length = len(top[-1][1])
    is_bulky = isinstance(rows, Splitter) and length >= _named_width(header)
    rest = rows.in_bulk(length, len(header)) if isinstance(rows, Splitter) and is_bulky else rows
    gathered = _Gathered(header)
    footnotes = gathered.take(body, rest)
    texts = gathered.columns()
    kept, beside = _table_columns(header, texts)
    names = distinct_names(header[j] if has_header else f"x{n}" for n, j in enumerate(kept, 1))
    own = _without_blank_rows([texts[j] for j in kept])
    columns = [Column(its, declared=declared.get(j)) for j, its in zip(kept, own, strict=True)]
    return Layout(
        Table(dict(zip(names, columns, strict=True)), own[0].index),
        Extent(after_line, tuple(kept), length),
        titles + footnotes,
        tuple((beside + gathered.notes_beside)[:SHOWN_NOTES]),
        has_header,
        header_in_doubt=not (extra or (has_header and guess.settled)),
    )


def _is_filled(record: Record) -> bool:
    return any(map(str.strip, record[1]))


def _uncommented(first: Record, second: Record) -> Record:
    """NumPy's savetxt writes "# " before the header."""
    line, row = first
    return (line, row[1:]) if row[0] == "#" and len(row) == len(second[1]) + 1 else first


def _stand_in_names(top: list[Record]) -> list[str]:
    """Name the columns of a table without a header, except those that are mostly empty."""
    rows = [row for _, row in top]
    counts = [sum(filled(row[j : j + 1]) for row in rows) for j in range(len(rows[0]))]
    names = ["x" if count > len(rows) / 2 else "" for count in counts]
    for j, count in enumerate(counts):
        if count and (j == 0 or names[j - 1]):
            names[j] = "x"
    return names if any(names) else rows[0]


def _named_width(header: list[str]) -> int:
    return max(j for j, name in enumerate(header, 1) if name.strip())


class _Gathered:
    """Rows are gathered in blocks, so that a file never exists as Python strings all at once."""

    def __init__(self, header: list[str]) -> None:
        self.notes_beside: list[str] = []
        self._header = header
        self._named = _named_width(header)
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
            elif _is_filled(part):
                last.append(part)
                if len(last) > notes.FOOTNOTES:
                    self._add_row(*last.popleft())
        for _ in range(len(last) - notes.count_footnotes(list(last), top, self._header)):
            self._add_row(*last.popleft())
        self._end_batch()
        return [line for line, _ in last]

    def columns(self) -> list["pd.Series[str]"]:
        """Hand over the columns, as tidy text."""
        index = pd.RangeIndex(self._count)
        columns = []
        while self._chunks:
            # In one piece, since Arrow would join the pieces each time that a few rows are taken.
            array = pa.chunked_array(self._chunks.pop(0), pa.large_string()).combine_chunks()
            columns.append(cells.tidy(buffers.series(array, index)))
        return columns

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
        if len(row) < self._named:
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


def as_block(rows: list[list[str]]) -> Block:
    return [pa.chunked_array([column], pa.large_string()) for column in zip(*rows, strict=True)]


def _table_columns(header: list[str], texts: list["pd.Series[str]"]) -> tuple[list[int], list[str]]:
    """Return the positions of the table's own columns, and the first notes in the others."""
    if all(map(str.strip, header)):
        return list(range(len(header))), []
    is_filled = [buffers.lengths(buffers.arrow(column)) > 0 for column in texts]
    shares = [where.sum() / max(len(where), 1) for where in is_filled]
    of_notes = notes.columns_of_notes(header, shares)
    used = [j for j, name in enumerate(header) if name.strip() or shares[j]]
    beside = []
    for j in sorted(of_notes):
        beside.extend([header[j].strip(), *texts[j][is_filled[j]].iloc[:SHOWN_NOTES]])
    return [j for j in used if j not in of_notes], list(filter(None, beside))


def _without_blank_rows(columns: list["pd.Series[str]"]) -> list["pd.Series[str]"]:
    blank = np.ones(len(columns[0]), bool)
    for texts in columns:
        blank &= buffers.lengths(buffers.arrow(texts)) == 0
        if not blank.any():
            break
    if blank.all():
        raise InputError(Message("The table has no data rows. Add rows under the header."))
    if not blank.any():
        return columns
    index = pd.RangeIndex(len(blank) - blank.sum())
    return [buffers.series(pc.filter(buffers.arrow(texts), ~blank), index) for texts in columns]
