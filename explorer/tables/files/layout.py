"""Find the table among a file's rows: under any title, above any footnote."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import cells, limits
from explorer.tables.column import Column
from explorer.tables.files.records import Record
from explorer.tables.table import Table, distinct_names

LOOK_AHEAD = 50
BATCH_CELLS = 500_000
FOOTNOTES = 5
_NOTE = re.compile(
    r"(?i)[*#©]|(?:notes?|sources?|注|备注|说明|.{0,2}来源) ?[:：]|(?:exported|generated) "
)


def find_table(rows: Iterator[Record]) -> tuple[Table, list[int]]:
    """The table as tidy text, and the lines of the titles and footnotes around it."""
    rows = (record for record in rows if "".join(record[1]).strip())
    top = list(islice(rows, LOOK_AHEAD))
    if not top:
        raise InputError(Message("The file is empty. Choose one with a header and rows."))
    at = _header_position(top)
    header, body = top[at][1], top[at + 1 :]
    limits.COLUMNS.check(len(header))
    if body and all(
        len(r) == len(header) + 1 and r[0] == str(i) for i, (_, r) in enumerate(body, 1)
    ):
        header = ["", *header]  # R's write.table gives its row numbers no header cell

    footnotes: list[int] = []
    frame = _frame(_checked(chain(body, rows), header, footnotes), len(header))
    texts = [cells.tidy(frame[j]) for j in range(len(header))]
    kept = [j for j, name in enumerate(header) if name.strip() or (texts[j] != "").any()]
    names = distinct_names(header[j] for j in kept)
    table = Table({n: Column(texts[j]) for n, j in zip(names, kept, strict=True)}, frame.index)
    return table, [line for line, _ in top[:at]] + footnotes


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _has_number(row: list[str]) -> bool:
    texts = cells.tidy(pd.Series(row, dtype="str"))
    return any(np.isfinite(cells.to_numbers(texts, mark)).any() for mark in ".,")


def _header_position(top: list[Record]) -> int:
    width = np.median([_filled(row) for _, row in top[len(top) // 2 :]])
    for at, ((line, row), (next_line, below)) in enumerate(pairwise(top)):
        if _filled(row) >= width:
            rest = top[at + 2 : at + 3]
            set_off = rest and next_line > line + 1 and rest[0][0] == next_line + 1
            if (
                set_off
                and _filled(below) >= width
                and not _has_number(below)
                and _has_number(rest[0][1])
            ):
                continue  # a title as wide as the table, above a blank line and the header
            return at
        same_span = len(row) == len(below) and row[-1].strip()
        if same_span and _filled(below) > _filled(row) and _has_number(below):
            return at  # a header with empty names, right above the data
        # A long title is told from such a header by the header that follows it.
        title = _filled(below) > _filled(row) and not _has_number(below)
        apart = next_line > line + 1 or len(row) < len(below) or not row[-1].strip()
        if _filled(row) > width / 2 and not (title and apart) and _filled(below) > width / 2:
            return at
    return len(top) - 1


def _checked(
    rows: Iterator[Record], header: list[str], footnotes: list[int]
) -> Iterator[list[str]]:
    """Rows as wide as the header. Lone cells at the very end go to the footnotes."""
    width = len(header)
    named = max(j for j, name in enumerate(header, 1) if name.strip())
    held: list[Record] = []
    for record in rows:
        row = record[1]
        if len(row) == width and not held and row[-1]:
            yield row
            continue
        held.append(record)
        if len(held) > FOOTNOTES or named == 1 or not _is_footnote(row, named):
            yield from (_fitted(line, row, named, width) for line, row in held)
            held.clear()
    footnotes.extend(line for line, _ in held)


def _is_footnote(row: list[str], named: int) -> bool:
    if not row[0].strip() or _filled(row) > 1:
        return False
    # Padded to the table's width, a lone cell is a half-filled row unless it reads as a note.
    return len(row) < named or bool(_NOTE.match(row[0].strip()))


def _fitted(line: int, row: list[str], named: int, width: int) -> list[str]:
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
    """In batches, so that the file never exists as Python strings all at once."""
    batches, count = [], 0
    while batch := list(islice(rows, BATCH_CELLS // width)):
        count += len(batch)
        limits.check_shape(count, width)
        batches.append(pd.DataFrame(batch, dtype="str"))
    if not batches:
        raise InputError(Message("The table has no data rows. Add rows under the header."))
    return pd.concat(batches, ignore_index=True)
