"""Find the table among a file's rows: under any title, above any footnote."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import cells, limits
from explorer.tables.column import Column
from explorer.tables.files.extra_headers import extra_header
from explorer.tables.files.header import guess_header
from explorer.tables.files.records import Record
from explorer.tables.table import Table, distinct_names

LOOK_AHEAD = 50
BATCH_CELLS = 500_000
FOOTNOTES = 5
_NOTE = re.compile(
    r"(?i)[*#©]|(?:notes?|sources?|注|备注|说明|.{0,2}来源) ?[:：]|(?:exported|generated) "
)


@dataclass(frozen=True)
class Extent:
    """Where a table's cells stand among its file's rows."""

    after_line: int  # the header's, or else the line before the first row
    columns: tuple[int, ...]


@dataclass(frozen=True)
class Layout:
    table: Table  # of tidy text
    extent: Extent
    skipped_lines: list[int]  # of the titles and notes
    header: bool
    header_in_doubt: bool


def find_table(rows: Iterator[Record], has_header: bool | None = None) -> Layout:
    """Find the table, and guess whether it has a header unless that is given."""
    rows = ((line, row) for line, row in rows if "".join(row).strip())
    top = list(islice(rows, LOOK_AHEAD))
    if not top:
        raise InputError(Message("The file is empty. Choose one with a header and rows."))
    position = _header_position(top)
    titles = [line for line, _ in top[:position]]
    after_line, header = top[position]
    body = top[position + 1 :]
    limits.COLUMNS.check(len(header))
    if _has_unnamed_row_numbers(header, body):
        header = ["", *header]
    declared: dict[int, str | None] = {}
    extra = None if has_header is False else extra_header(header, [row for _, row in body])
    if extra:
        header, declared, has_header = extra.names, dict(enumerate(extra.declared)), True
        for after_line, _ in body[: extra.rows]:
            titles.append(after_line)
        body = body[extra.rows :]
    guess = guess_header([header, *(row for _, row in body)])
    has_header = guess.present if has_header is None else has_header
    if not has_header:
        body.insert(0, (after_line, header))
        after_line -= 1

    footnotes: list[int] = []  # filled as the rows are read
    data_rows = _data_rows(chain(body, rows), header, footnotes)
    frame = _frame(data_rows, len(header))
    texts = [cells.tidy(frame[j]) for j in range(len(header))]
    kept = [j for j, name in enumerate(header) if name.strip() or (texts[j] != "").any()]
    names = distinct_names(header[j] if has_header else f"x{n}" for n, j in enumerate(kept, 1))
    columns = {
        name: Column(texts[j], declared=declared.get(j))
        for name, j in zip(names, kept, strict=True)
    }
    extent = Extent(after_line, tuple(kept))
    in_doubt = not (extra or (has_header and guess.settled))
    return Layout(Table(columns, frame.index), extent, titles + footnotes, has_header, in_doubt)


def _has_unnamed_row_numbers(header: list[str], body: list[Record]) -> bool:
    """R's write.table numbers its rows, and gives the numbers no header cell."""
    for number, (_, row) in enumerate(body, 1):
        if len(row) != len(header) + 1 or row[0] != str(number):
            return False
    return bool(body)


def _filled(row: list[str]) -> int:
    """Count the cells that are not blank."""
    return sum(bool(cell.strip()) for cell in row)


def _has_number(row: list[str]) -> bool:
    texts = cells.tidy(pd.Series(row, dtype="str"))
    return any(np.isfinite(cells.to_numbers(texts, mark)).any() for mark in ".,")


def _header_position(top: list[Record]) -> int:
    """Find the first of the top rows that is not a title."""
    lower_half = top[len(top) // 2 :]
    width = float(np.median([_filled(row) for _, row in lower_half]))
    for position, (record, following) in enumerate(pairwise(top)):
        _, row = record
        if _filled(row) < width:
            if _is_header_with_gaps(record, following, width):
                return position
        elif not _starts_with_wide_title(top[position : position + 3], width):
            return position
    return len(top) - 1


def _starts_with_wide_title(records: list[Record], width: float) -> bool:
    """A title as wide as the table stands above a blank line, the header and then numbers."""
    if len(records) < 3:
        return False
    (title_line, _), (header_line, header), (data_line, data) = records
    set_apart = header_line > title_line + 1 and data_line == header_line + 1
    return set_apart and _filled(header) >= width and not _has_number(header) and _has_number(data)


def _is_header_with_gaps(record: Record, following: Record, width: float) -> bool:
    """Tell a header that has some empty names from a title."""
    line, row = record
    next_line, below = following
    fuller_below = _filled(below) > _filled(row)
    ends_filled = bool(row[-1].strip())
    if fuller_below and _has_number(below) and len(row) == len(below) and ends_filled:
        return True  # it spans the data right below it
    # A long title is told from such a header by the header that follows it.
    header_below = fuller_below and not _has_number(below)
    set_apart = next_line > line + 1 or len(row) < len(below) or not ends_filled
    if header_below and set_apart:
        return False
    return _filled(row) > width / 2 and _filled(below) > width / 2


def _data_rows(
    rows: Iterator[Record], header: list[str], footnotes: list[int]
) -> Iterator[list[str]]:
    """Yield rows as wide as the header. Lone cells at the very end go to the footnotes."""
    width = len(header)
    named = max(j for j, name in enumerate(header, 1) if name.strip())  # the width that has names
    held: list[Record] = []  # these are footnotes, unless a row of data follows
    for record in rows:
        row = record[1]
        if len(row) == width and not held and row[-1]:
            yield row
            continue
        held.append(record)
        if len(held) > FOOTNOTES or named == 1 or not _is_footnote(row, named):
            yield from (_padded(line, row, named, width) for line, row in held)
            held.clear()
    footnotes.extend(line for line, _ in held)


def _is_footnote(row: list[str], named: int) -> bool:
    if not row[0].strip() or _filled(row) > 1:
        return False
    # Padded to the table's width, a lone cell is a half-filled row unless it reads as a note.
    return len(row) < named or bool(_NOTE.match(row[0].strip()))


def _padded(line: int, row: list[str], named: int, width: int) -> list[str]:
    """Bring a row to the header's width, if only empty cells need be added or dropped."""
    if len(row) < named:
        raise InputError(
            Message(
                "Line {line} has too few cells: {found}, where the header has {wanted}. "
                "Keep the separator for a cell that is empty.",
                line=line,
                found=len(row),
                wanted=named,
            )
        )
    if _filled(row[width:]):
        raise InputError(
            Message(
                "Line {line} has too many cells: {found}, where the header has {wanted}. "
                "Put quotes around a value that contains the separator.",
                line=line,
                found=len(row),
                wanted=width,
            )
        )
    return (row + [""] * width)[:width]


def _frame(rows: Iterator[list[str]], width: int) -> pd.DataFrame:
    """Gather the rows in batches, so that the file never exists as Python strings all at once."""
    batches = []
    count = 0
    while batch := list(islice(rows, BATCH_CELLS // width)):
        count += len(batch)
        limits.check_shape(count, width)
        batches.append(pd.DataFrame(batch, dtype="str"))
    if not batches:
        raise InputError(Message("The table has no data rows. Add rows under the header."))
    return pd.concat(batches, ignore_index=True)
