"""Paste text into a table. It is read as a small file, and its kinds are guessed as if typed."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import mean

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import edits
from explorer.tables.cells import YES_OR_NO, looks_like_number, tidy_one
from explorer.tables.dataset import Dataset, Source
from explorer.tables.files.reading import Reading, read
from explorer.tables.files.records import FileFormat, Record, records
from explorer.tables.findings import quoted
from explorer.tables.steps import AddColumn, RenameColumn, Row, WriteCells, take
from explorer.tables.table import abbreviated_list, distinct_names

Block = tuple[tuple[str, ...], ...]
_UNNAMED = re.compile(r"x\d+|y")
NAMED_LINES = 10


def pasted(data: Dataset, row: int | None, column: int, text: str) -> Dataset:
    """Paste at a cell, or at a column's name if `row` is None.

    A whole table that is pasted in the top left corner replaces this one, as a new source.
    """
    has_lines = len(text.strip().splitlines()) > 1
    if column == 0 and has_lines and (row is None or data.is_blank):
        _refuse_uneven_lines(text)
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


def as_one_column(data: Dataset, row: int | None, column: int, text: str) -> Dataset:
    """Paste each line as one cell."""
    return _written(data, row, column, tuple((line,) for line in text.splitlines() or [""]))


def as_new_table(data: Dataset, row: int | None, column: int, text: str) -> Dataset:
    """Take a paste as a table of its own, wherever it was pasted."""
    return _table_of(_read(text, None, named=False), [])


def under_header(data: Dataset, row: int | None, column: int, text: str) -> Dataset:
    """Paste a table's rows without its header."""
    return _written(data, row, column, _block(_read(text, True, named=False).table.rows()))


def whole_table(data: Dataset, row: int | None, column: int, text: str) -> Reading | None:
    """Read a paste whose names would land among the rows. Return None for any other paste."""
    if row is None or (column == 0 and data.is_blank) or len(text.strip().splitlines()) < 2:
        return None
    try:
        _refuse_uneven_lines(text)
        reading = _read(text, None, named=False)
    except InputError:
        return None
    names = list(reading.table.columns)
    if len(names) < _fewest_columns(reading):
        return None
    is_split = "\t" in text or _may_be_rows(data, column, text)
    if not is_split and (column or reading.file_format.separator == " "):
        return None  # the words of sentences
    if any(finding.topic == "sideways" for finding in reading.report):
        return reading if len(names) > len(data.table.columns) else None
    return reading if _starts_with_names(data, column, reading) else None


def _starts_with_names(data: Dataset, column: int, reading: Reading) -> bool:
    """Return whether a paste's first row is a header, judged by its rows and by the table."""
    table, has_header = reading.table, reading.file_format.header
    first = list(table.columns) if has_header else table.rows()[0]
    below = list(zip(map(tidy_one, first), list(data.table.columns)[column:], strict=False))
    if all(cell.casefold() == name.casefold() for cell, name in below):
        return True
    if not has_header or not reading.header_in_doubt:
        return bool(has_header)
    are_values = [bool((data.table[name].texts == cell).any()) for cell, name in below]
    return len(table) > 1 and mean(are_values) < 1 / 2


def _refuse_uneven_lines(text: str, fewest: int = 2) -> None:
    """Raise InputError if a space-separated table has uneven lines, as “Middle aged” makes.

    Lines count as such a table if most have the same number of cells, and at least `fewest`.
    """
    if "\t" in text:
        return
    content, asked = text.encode(), FileFormat(encoding="utf-8")
    guessed = records(content, asked)
    is_spaced = guessed.file_format.separator == " "
    if not is_spaced and any(len(cells) > 1 for _, cells in guessed.rows):
        return
    spaced = records(content, replace(asked, separator=" ")).rows
    lines = _table_lines([record for record in spaced if any(record[1])])
    if len(lines) < 3:
        return
    [(width, _)] = Counter(len(cells) for _, cells in lines).most_common(1)
    odd = [(number, cells) for number, cells in lines if len(cells) != width]
    if odd == lines[:1] and len(odd[0][1]) == width - 1 and _has_row_names(lines[1:]):
        return
    if odd and ((is_spaced and width >= fewest) or _ends_in_classes(lines, width)):
        raise InputError(
            Message(
                "These lines do not have {width} cells, as the others do: {numbers}. They read "
                '{lines}. Put quotes around a value that contains a space, as in "Middle aged", '
                "and write ? for a missing one.",
                width=width,
                numbers=abbreviated_list((str(number) for number, _ in odd), NAMED_LINES),
                lines=quoted((" ".join(cells) for _, cells in odd), 3),
            )
        )


def _table_lines(lines: list[Record]) -> list[Record]:
    """Drop a title and a footnote, which have far fewer or far more cells than a row."""
    if not lines:
        return lines
    [(width, _)] = Counter(len(cells) for _, cells in lines).most_common(1)
    near = [i for i, (_, cells) in enumerate(lines) if width / 2 < len(cells) < 2 * width]
    return lines[near[0] : near[-1] + 1]


def _has_row_names(lines: list[Record]) -> bool:
    """Return whether each row starts with a name of its own, above which the header has no cell."""
    return len({cells[0] for _, cells in lines}) == len(lines)


def _ends_in_classes(lines: list[Record], width: int) -> bool:
    """Return whether lines end as rows do, and phrases do not: in a number or a few values."""
    first, *ends = (cells[-1].casefold() for _, cells in lines)
    if width < 2 or any(len(cells) < 2 for _, cells in lines):
        return False
    if set(ends) <= YES_OR_NO:
        return True
    repeats = len(set(ends)) <= max(2, len(ends) / 2) and len(set(ends)) < len(ends)
    if width == 2:  # as "very good" is, so only a name above the values will tell
        return repeats and first not in ends
    return repeats or all(map(looks_like_number, ends))


def _may_be_rows(data: Dataset, column: int, text: str) -> bool:
    """Return whether lines without tabs may be rows from this column on, and not its own cells."""
    names = list(data.table.columns)[column:]
    if len(names) < (3 if column else 1):
        return False
    return data.role(names[0]) != "text" and not all(map(looks_like_number, text.splitlines()))


def _fewest_columns(reading: Reading) -> int:
    return 3 if reading.file_format.separator == " " else 2  # "New York" is one cell


def _whole_rows(data: Dataset, column: int, text: str) -> Block | None:
    """Split lines that fill rows from this column on, unless they may be the column's own cells."""
    if not _may_be_rows(data, column, text):
        return None
    room = len(data.table.columns) - column
    _refuse_uneven_lines(text, fewest=max(3, room))
    try:
        reading = _read(text, header=False, named=False)
    except InputError:  # their lengths differ
        if _are_all_split(text):
            raise
        return None
    is_wide_enough = len(reading.table.columns) >= max(_fewest_columns(reading), room)
    return _block(reading.table.rows()) if is_wide_enough and not _leaves_out(reading) else None


def _are_all_split(text: str) -> bool:
    """Return whether every line has three cells or more, as few phrases with commas do."""
    split = records(text.encode(), FileFormat(encoding="utf-8"))
    widths = (len(cells) for _, cells in split.rows if any(cells))
    return split.file_format.separator != " " and min(widths) > 2


def _leaves_out(reading: Reading) -> bool:
    """Return whether the reader left out any of the pasted lines."""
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
    """Return the column names, or none if they are all defaults such as x1 and y."""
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
    """Write a block at a cell. If `row` is None, its first row holds column names."""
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
