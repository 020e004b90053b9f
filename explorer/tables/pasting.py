"""A paste is a small file: it goes through the same reader, and is then counted as if typed."""

import re
from collections.abc import Sequence
from dataclasses import replace

from explorer.errors import InputError
from explorer.tables import edits
from explorer.tables.cells import looks_like_number
from explorer.tables.dataset import Dataset, Source
from explorer.tables.files.reading import Reading, read
from explorer.tables.files.records import FileFormat
from explorer.tables.steps import AddColumn, RenameColumn, Row, WriteCells, take
from explorer.tables.table import distinct_names

Block = tuple[tuple[str, ...], ...]
_UNNAMED = re.compile(r"x\d+|y")


def pasted(data: Dataset, row: int | None, column: int, text: str) -> Dataset:
    """Paste at a cell, or at a column's name if `row` is None.

    A whole table in the corner takes this one's place, and then has a source of its own.
    """
    has_lines = len(text.strip().splitlines()) > 1
    if column == 0 and has_lines and (row is None or data.is_blank):
        typed = _typed_names(data) if row is not None else []
        reading = _read_at_names(text) if row is None else _read(text, None, named=bool(typed))
        width = len(reading.table.columns)
        if width > 1 and width >= len(typed):
            return _table_of(reading, typed)
        if width > 1:
            return _written(data, row, column, _rows_of(reading, text))
    elif has_lines and "\t" not in text and (rows := _whole_rows(data, column, text)):
        return _written(data, row, column, rows)
    return _written(data, row, column, _block(edits.clipboard_block(text)))


def _whole_rows(data: Dataset, column: int, text: str) -> Block | None:
    """Split lines that fill rows from this column on, unless they may be the column's own cells."""
    names = list(data.table.columns)[column:]
    if len(names) < (3 if column else 1):
        return None
    if data.role(names[0]) == "text" or all(map(looks_like_number, text.splitlines())):
        return None
    try:
        reading = _read(text, header=False, named=False)
    except InputError:  # their lengths differ
        return None
    fewest = 3 if reading.file_format.separator == " " else 2  # "New York" is one cell
    is_wide_enough = len(reading.table.columns) >= max(fewest, len(names))
    return _block(reading.table.rows()) if is_wide_enough and not _leaves_out(reading) else None


def _leaves_out(reading: Reading) -> bool:
    return any(
        "keep_lines" in found.arguments or found.topic == "titles" for found in reading.report
    )


def _read_at_names(text: str) -> Reading:
    """Take the first row for names, unless each of its cells is plainly a value of its column."""
    guessed = _read(text, None, named=False)
    if guessed.file_format.header:
        return guessed
    columns = (column.texts.tolist() for column in guessed.table.columns.values())
    is_data = all(looks_like_number(first) or first in below for first, *below in columns)
    return guessed if is_data else _read(text, True, named=False)


def _typed_names(data: Dataset) -> list[str]:
    names = list(data.table.columns)
    return [] if all(map(_UNNAMED.fullmatch, names)) else names


def _read(text: str, header: bool | None, named: bool) -> Reading:
    separator = "\t" if "\t" in text else None
    asked = FileFormat(encoding="utf-8", separator=separator, header=header)
    reading = read(text.encode(), asked)
    if named and reading.header_in_doubt:  # the names are there already, so these are rows
        return read(text.encode(), replace(asked, header=False))
    return reading


def _rows_of(reading: Reading, text: str) -> Block:
    """Return the pasted cells, the first row's too."""
    lines = tuple(range(1, len(text.splitlines()) + 1))
    whole = replace(reading.asked, header=False, header_line=1, keep_lines=lines, keep_units=True)
    return _block(read(text.encode(), whole).table.rows())


def _block(rows: list[list[str]]) -> Block:
    return tuple(map(tuple, rows))


def _table_of(reading: Reading, typed: list[str]) -> Dataset:
    data = edits.as_typed(Dataset.guessed(reading.table, Source(reading=reading)))
    if reading.file_format.header:
        return data
    return _renamed(data, 0, typed)


def _written(data: Dataset, row: int | None, column: int, block: Block) -> Dataset:
    names: tuple[str, ...] = ()
    if row is None:
        names, block = block[0], block[1:]
        row = int(data.table.index[0]) if len(data.table) else 0
    while len(data.table.columns) < column + len(names):
        data = take(data, AddColumn(at_end=True))
    if block:
        corner = list(data.table.columns)[column]
        data = take(data, WriteCells(corner, Row.of(data.table, row), block))
    return _renamed(data, column, names)


def _renamed(data: Dataset, first: int, names: Sequence[str]) -> Dataset:
    """Rename columns from a position on. A name that is empty or taken gets a number."""
    for j, wanted in enumerate(names, first):
        now = list(data.table.columns)
        name = distinct_names([*now[:j], *now[j + 1 :], wanted or now[j]])[-1]
        if name != now[j]:
            data = take(data, RenameColumn(now[j], name))
    return data
