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
from explorer.tables.column import Bools, Column, Ints
from explorer.tables.files import notes, titles
from explorer.tables.files.extra_headers import ORANGE_GAPS, extra_header
from explorer.tables.files.gathering import Gathered, is_filled
from explorer.tables.files.header import guess_header
from explorer.tables.files.notes import filled
from explorer.tables.files.other_rows import left_out
from explorer.tables.files.records import FileFormat
from explorer.tables.files.splitting import Record
from explorer.tables.findings import Finding, quoted
from explorer.tables.table import Table, distinct_names, no_data_rows

LOOK_AHEAD = 50
SHOWN_NOTES = 5
PREVIEW = 40  # characters of a line


@dataclass(frozen=True)
class Extent:
    """Where a table's cells are among the rows of its file."""

    after_line: int  # the header's, or else the line before the first row
    columns: tuple[int, ...]
    length: int  # of its usual line, in cells
    rows: Ints  # positions among the filled rows after that line


@dataclass(frozen=True)
class Layout:
    table: Table  # of tidy text
    lines: Ints  # on which each row starts
    first_line: int  # the header's, or else the first row's
    extent: Extent
    header: bool
    header_in_doubt: bool
    findings: tuple[Finding, ...]
    previews: dict[int, str]  # the start of the first and the last lines, by number


@dataclass(frozen=True)
class _Head:
    """What a file's top rows show of its table: the names, and where the data start."""

    names: list[str]  # placeholders, if the file has no header
    first_line: int
    after_line: int
    body: list[Record]  # the top rows that are data
    findings: tuple[Finding, ...]
    declared: dict[int, str | None] = field(default_factory=dict)  # by position
    possible: dict[int, tuple[str, ...]] = field(default_factory=dict)  # likewise
    has_header: bool = True
    in_doubt: bool = False

    @property
    def is_orange(self) -> bool:
        return any(self.declared.values())


def find_table(rows: Iterator[Record], asked: FileFormat, joined: bool) -> Layout:
    """Find the table, and guess whatever `asked` leaves open about its header and its end."""
    above, top = _top_rows(rows, asked)
    inside = [record for record in top if record[0] <= (asked.last_line or record[0])]
    head = _with_header_settled(_under_titles(inside or top[:1], asked), asked)
    length = len((inside or top)[-1][1])
    gathered = Gathered(head.names, asked, may_end_early=head.is_orange)
    gathered.take(head.body, rows, length)
    texts = gathered.columns(joined)
    kept, beside = _table_columns(head.names, texts, asked.keep_columns)
    table, is_row = _table(head, {j: texts[j] for j in kept})
    lines = gathered.lines[is_row]
    findings = (*head.findings, *gathered.findings, *_beside(beside, gathered.notes_beside))
    shown = [*above, *top, *gathered.last_records]
    return Layout(
        table,
        lines,
        head.first_line,
        Extent(head.after_line, tuple(kept), length, np.arange(len(table))),
        head.has_header,
        head.in_doubt,
        findings,
        {line: _preview(row) for line, row in sorted(shown)},
    )


def _preview(row: list[str]) -> str:
    return ", ".join(filter(None, map(str.strip, row[:PREVIEW])))[:PREVIEW]


def _top_rows(rows: Iterator[Record], asked: FileFormat) -> tuple[list[Record], list[Record]]:
    """Return the first filled rows above the requested header line, and those from it on."""
    above: list[Record] = []
    top: list[Record] = []
    for record in filter(is_filled, rows):
        if record[0] >= (asked.header_line or 0):
            top = [record, *islice(filter(is_filled, rows), LOOK_AHEAD - 1)]
            break
        if len(above) < LOOK_AHEAD:
            above.append(record)
    if above and not top:
        raise InputError(
            Message(
                "The file ends before line {line}. Choose an earlier header.",
                line=asked.header_line,
            )
        )
    if not top:
        raise InputError(Message("The file is empty. Choose one with a header and rows."))
    limits.COLUMNS.check(max(len(row) for _, row in top) - 1)
    if asked.separator == " " and len(top) > 1:
        top[0] = _uncommented(top[0], top[1])
    return above, top


def _under_titles(top: list[Record], asked: FileFormat) -> _Head:
    """Take the first row that is no title for the header."""
    commas = asked.separator == ","
    position = 0 if asked.header_line else titles.header_position(top, commas)
    (line, names), *body = top[position:]
    if titles.has_row_names(top[position:], commas):
        names = ["", *names]
    findings = (_titles(top[:position], line),) if position else ()
    return _Head(names, line, line, body, findings)


def _titles(records: list[Record], first_line: int) -> Finding:
    message = Message(
        "The table was found on line {line}. Left out above it: {cells}.",
        line=first_line,
        cells=quoted(_preview(row) for _, row in records),
    )
    button = Message("Start on line {line}", line=records[0][0])
    done = Message("text above the table left out")
    return Finding("titles", message, button, {"header_line": records[0][0]}, done=done)


def _with_header_settled(head: _Head, asked: FileFormat) -> _Head:
    """Decide whether the header is one row, several rows, or a row of data after all."""
    if asked.header is not False and (extra := _with_extra_header(head, asked)):
        return extra
    guess = guess_header([head.names, *(row for _, row in head.body)])
    has_header = guess.present if asked.header is None else asked.header
    if asked.header is None and not (guess.present and guess.is_likely):
        head = replace(head, findings=(*head.findings, _header_guess(head.names, has_header)))
    if has_header:
        return replace(head, in_doubt=not guess.settled)
    body = [(head.after_line, head.names), *head.body]
    head = replace(head, names=_placeholder_names(body), after_line=head.after_line - 1, body=body)
    return replace(head, has_header=False, in_doubt=True)


def _with_extra_header(head: _Head, asked: FileFormat) -> _Head | None:
    extra = extra_header(head.names, [row for _, row in head.body])
    if not extra:
        return None
    lines = [line for line, _ in head.body[: extra.rows]]
    if set(lines) & set(asked.keep_lines) or (not lines and asked.header):
        return None
    findings = head.findings
    if not lines:
        message = Message(
            "The header was read as Orange's names with flags: {cells}.", cells=quoted(head.names)
        )
        button, done = Message("Take the names as written"), Message("Orange's flags used")
        findings += (Finding("flags", message, button, {"header": True}, done=done),)
    elif not any(extra.declared):  # rows that declare types prove themselves
        findings += (
            left_out("extra_header", Message("part of the header"), lines, head.body[0][1]),
        )
    after_line, declared = max([head.after_line, *lines]), dict(enumerate(extra.declared))
    body = head.body[extra.rows :]
    return _Head(extra.names, head.first_line, after_line, body, findings, declared, extra.possible)


def _header_guess(row: list[str], has_header: bool) -> Finding:
    if has_header:
        message = Message("The first row was taken as names: {cells}.", cells=quoted(row))
        button, done = Message("Use it as data"), Message("first row taken as names")
    else:
        message = Message(
            "The first row was taken as data, so the columns are named x1, x2, …: {cells}.",
            cells=quoted(row),
        )
        button, done = Message("Use it as names"), Message("first row taken as data")
    return Finding("header", message, button, {"header": not has_header}, done=done)


def _beside(in_columns: list[str], past_the_header: list[str]) -> Iterator[Finding]:
    """Report the notes beside a table. Those past the header's last cell have no column to keep."""
    if in_columns or past_the_header:
        texts = quoted([*in_columns, *past_the_header], 3)
        message = Message("Notes beside the table were left out: {cells}.", cells=texts)
        finding = Finding("beside", message, done=Message("notes beside the table left out"))
        keeping = replace(
            finding, button=Message("Put them back"), arguments={"keep_columns": True}
        )
        yield keeping if in_columns else finding


def _table(head: _Head, texts: dict[int, "pd.Series[str]"]) -> tuple[Table, Bools]:
    """Make a table of the columns at some positions, and mark the rows that are not blank there."""
    if head.has_header:
        names = distinct_names(head.names[j] for j in texts)
    else:
        names = [f"x{number}" for number in range(1, len(texts) + 1)]
    is_row = _filled_rows(list(texts.values()))
    index = pd.RangeIndex(is_row.sum())
    columns = {}
    for name, (j, column) in zip(names, texts.items(), strict=True):
        if len(index) < len(is_row):
            column = buffers.series(pc.filter(buffers.arrow(column), is_row), index)
        possible = head.possible.get(j, ())
        if head.is_orange:
            column = column.mask(column.isin(ORANGE_GAPS.difference(possible)), "")
        columns[name] = Column(column, declared=head.declared.get(j), possible=possible)
    return Table(columns, index), is_row


def _uncommented(first: Record, second: Record) -> Record:
    """Drop the "# " that NumPy's savetxt writes before the header."""
    line, row = first
    return (line, row[1:]) if row[0] == "#" and len(row) == len(second[1]) + 1 else first


def _placeholder_names(top: list[Record]) -> list[str]:
    """Name the columns of a table without a header, except those that are mostly empty."""
    rows = [row for _, row in top]
    counts = [sum(filled(row[j : j + 1]) for row in rows) for j in range(len(rows[0]))]
    names = ["x" if count > len(rows) / 2 else "" for count in counts]
    for j, count in enumerate(counts):
        if count and (j == 0 or names[j - 1]):
            names[j] = "x"
    return names if any(names) else rows[0]


def _table_columns(
    header: list[str], texts: list["pd.Series[str]"], keeps_notes: bool
) -> tuple[list[int], list[str]]:
    """Return the positions of the table's own columns, and the first notes in the others."""
    if all(map(str.strip, header)):
        return list(range(len(header))), []
    has_text = [buffers.lengths(buffers.arrow(column)) > 0 for column in texts]
    shares = [where.sum() / max(len(where), 1) for where in has_text]
    of_notes = set() if keeps_notes else notes.columns_of_notes(header, shares)
    used = [j for j, name in enumerate(header) if name.strip() or shares[j]]
    beside = []
    for j in sorted(of_notes):
        beside.extend([header[j].strip(), *texts[j][has_text[j]].iloc[:SHOWN_NOTES]])
    return [j for j in used if j not in of_notes], list(filter(None, beside))


def _filled_rows(columns: list["pd.Series[str]"]) -> Bools:
    blank = np.ones(len(columns[0]), bool)
    for texts in columns:
        blank &= buffers.lengths(buffers.arrow(texts)) == 0
        if not blank.any():
            break
    if blank.all():
        raise no_data_rows()
    return ~blank
