"""Find the table among a file's rows: under any title, above any footnote."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import buffers, limits
from explorer.tables.column import Column
from explorer.tables.files import notes, titles
from explorer.tables.files.blocks import Block
from explorer.tables.files.extra_headers import extra_header
from explorer.tables.files.gathering import Gathered, is_filled
from explorer.tables.files.header import guess_header
from explorer.tables.files.notes import filled, named_width
from explorer.tables.files.splitting import Record, Splitter
from explorer.tables.table import Table, distinct_names

LOOK_AHEAD = 50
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


@dataclass(frozen=True)
class _Head:
    """A head holds what a file's top rows say of its table."""

    names: list[str]  # stand-ins, if the file has no header
    after_line: int
    body: list[Record]  # the top rows that are data
    titles: list[int]  # their lines
    declared: dict[int, str | None] = field(default_factory=dict)  # by position
    has_header: bool = True
    in_doubt: bool = False


def find_table(
    rows: Iterator[Record], has_header: bool | None, separator: str | None, joined: bool
) -> Layout:
    """Find the table, and guess whether it has a header unless that is given."""
    top = _top_rows(rows, separator)
    head = _with_header_settled(_under_titles(top, commas=separator == ","), has_header)

    _, typical_row = top[-1]
    is_from_orange = any(head.declared.values())
    gathered = Gathered(head.names, may_end_early=is_from_orange)
    footnotes = gathered.take(head.body, _remaining(rows, len(typical_row), head.names))
    texts = gathered.columns(joined)
    kept, beside = _table_columns(head.names, texts)
    return Layout(
        _table(head, {j: texts[j] for j in kept}),
        Extent(head.after_line, tuple(kept), len(typical_row)),
        head.titles + footnotes,
        tuple((beside + gathered.notes_beside)[:SHOWN_NOTES]),
        head.has_header,
        head.in_doubt,
    )


def _top_rows(rows: Iterator[Record], separator: str | None) -> list[Record]:
    top = list(islice(filter(is_filled, rows), LOOK_AHEAD))
    if not top:
        raise InputError(Message("The file is empty. Choose one with a header and rows."))
    limits.COLUMNS.check(max(len(row) for _, row in top) - 1)
    if separator == " " and len(top) > 1:
        top[0] = _uncommented(top[0], top[1])
    return top


def _under_titles(top: list[Record], commas: bool) -> _Head:
    """Take the first row that is no title for the header."""
    position = titles.header_position(top, commas)
    (line, names), *body = top[position:]
    if titles.has_row_names(top[position:], commas):
        names = ["", *names]
    return _Head(names, line, body, titles=[line for line, _ in top[:position]])


def _with_header_settled(head: _Head, has_header: bool | None) -> _Head:
    """Decide whether the header is one row, several rows, or a row of data after all."""
    below = [row for _, row in head.body]
    if has_header is not False and (extra := extra_header(head.names, below)):
        lines = [line for line, _ in head.body[: extra.rows]]
        return _Head(
            extra.names,
            max([head.after_line, *lines]),
            head.body[extra.rows :],
            head.titles + lines,
            dict(enumerate(extra.declared)),
        )
    guess = guess_header([head.names, *below])
    if has_header is None:
        has_header = guess.present
    if has_header:
        return replace(head, in_doubt=not guess.settled)
    body = [(head.after_line, head.names), *head.body]
    names = _stand_in_names(body)
    return _Head(names, head.after_line - 1, body, head.titles, has_header=False, in_doubt=True)


def _remaining(rows: Iterator[Record], length: int, names: list[str]) -> Iterator[Record | Block]:
    """Take a text's other rows in bulk, unless its lines are too short to be the table's."""
    if isinstance(rows, Splitter) and length >= named_width(names):
        return rows.in_bulk(length, len(names))
    return rows


def _table(head: _Head, texts: dict[int, "pd.Series[str]"]) -> Table:
    """Make a table of the columns at some positions."""
    if head.has_header:
        names = distinct_names(head.names[j] for j in texts)
    else:
        names = [f"x{number}" for number in range(1, len(texts) + 1)]
    own = _without_blank_rows(list(texts.values()))
    columns = {
        name: Column(its, declared=head.declared.get(j))
        for name, j, its in zip(names, texts, own, strict=True)
    }
    return Table(columns, own[0].index)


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


def _table_columns(header: list[str], texts: list["pd.Series[str]"]) -> tuple[list[int], list[str]]:
    """Return the positions of the table's own columns, and the first notes in the others."""
    if all(map(str.strip, header)):
        return list(range(len(header))), []
    has_text = [buffers.lengths(buffers.arrow(column)) > 0 for column in texts]
    shares = [where.sum() / max(len(where), 1) for where in has_text]
    of_notes = notes.columns_of_notes(header, shares)
    used = [j for j, name in enumerate(header) if name.strip() or shares[j]]
    beside = []
    for j in sorted(of_notes):
        beside.extend([header[j].strip(), *texts[j][has_text[j]].iloc[:SHOWN_NOTES]])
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
