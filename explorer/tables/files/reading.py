"""From a file to a table: records, then layout, then decimal marks."""

import warnings
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import buffers, cells, limits
from explorer.tables.column import Ints
from explorer.tables.files.arff import is_arff, read_arff
from explorer.tables.files.decimals import Ambiguity
from explorer.tables.files.foreign import refuse_foreign
from explorer.tables.files.frames import drain_into_frame
from explorer.tables.files.layout import Extent, find_table
from explorer.tables.files.layout_issues import LAYOUT_CHECKS
from explorer.tables.files.parquet import is_parquet, read_parquet
from explorer.tables.files.records import FileFormat, decoded, records
from explorer.tables.files.splitting import Splitter
from explorer.tables.files.stored_numbers import typed_with_points
from explorer.tables.files.writing import unescaped
from explorer.tables.files.written import Written, written
from explorer.tables.kinds import not_a_choice
from explorer.tables.parsing import parse_together
from explorer.tables.progress import Progress, silently
from explorer.tables.table import Table, some

SHOWN_WORDS = 3


@dataclass(frozen=True, eq=False)
class Reading:
    """A reading holds a table of text as the user wrote it, and the choices made in reading it."""

    table: Table
    content: bytes
    asked: FileFormat  # what the caller specified
    file_format: FileFormat  # what was used, whether specified or detected
    sheets: tuple[str, ...]
    skipped_lines: list[int]
    ambiguity: Ambiguity | None
    header_in_doubt: bool = False  # the cells do not settle whether the first row holds names
    decoded_words: tuple[str, ...] = ()  # a few cells that a wrong encoding would garble
    extent: Extent | None = None  # None if the table is not simply some of the file's rows
    notes_beside: tuple[str, ...] = ()  # the first few cells that were left out beside the table
    swallowed: range | None = None  # see Splitter.swallowed

    def as_written(self) -> Table:
        """Return the rows under the header, blank ones included, with their cells untouched."""
        return self._written.table

    def written_positions(self) -> Ints:
        """Return the position in `as_written` of each of the table's rows."""
        return self._written.positions

    @cached_property
    def _written(self) -> Written:
        if self.extent is None:
            return Written(self.table, np.arange(len(self.table)))
        return written(records(self.content, self.file_format).rows, self.extent, self.table)


def read_table(
    source: str | PathLike[str] | bytes,
    *,
    sheet: str | int | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
) -> pd.DataFrame:
    """Read a CSV, Excel, ARFF, Orange or Parquet file. Numbers become numeric, and gaps NaN."""
    if decimal not in (None, ".", ","):
        raise not_a_choice("decimal", decimal, (".", ","))
    data = bytes(source) if isinstance(source, bytes | bytearray) else file_bytes(Path(source))
    reading = read(data, FileFormat(sheet=sheet, encoding=encoding, decimal=decimal), joined=False)
    _report_doubts(reading)
    table = reading.table
    del data, reading  # so that the file's bytes, and then each column's text, can be freed
    parse_together(table)
    # A program has no button to press, so it gets the cure and a warning.
    for check in LAYOUT_CHECKS:
        if issue := check(table):
            warnings.warn(f"{issue.sign} Done: {issue.cure}.", stacklevel=2)
            table = issue.mended
    columns = dict(table.columns)
    del table
    return drain_into_frame(columns)


def _report_doubts(reading: Reading) -> None:
    """Tell the caller of `read_table` what the check-up tells a user of the app."""
    if reading.ambiguity:
        warnings.warn(_decimal_doubt(reading.ambiguity, reading.file_format), stacklevel=3)
    if reading.file_format.header is False:
        warnings.warn(_no_header(reading.table), stacklevel=3)
    if reading.notes_beside:
        warnings.warn(notes_left_out(reading), stacklevel=3)
    if reading.swallowed:
        warnings.warn(read_as_one(reading.swallowed), stacklevel=3)


def _decimal_doubt(ambiguity: Ambiguity, file_format: FileFormat) -> Message:
    """Word the warning, or raise InputError if both readings are likely."""
    if ambiguity.read_as is None:
        return ambiguity.sign
    problem = Message(
        "“{text}” in column “{name}” may have decimals or thousands. "
        'Say which mark is the decimal one: decimal="," or decimal=".".',
        text=ambiguity.text,
        name=ambiguity.column,
    )
    # Where commas separate cells, decimals seldom use them.
    if file_format.separator != ",":
        raise InputError(problem)
    return problem


def read(
    data: bytes, asked: FileFormat, progress: Progress = silently, joined: bool = True
) -> Reading:
    """Read a file as a table of text, and detect whatever `asked` leaves open.

    Unless they are `joined`, long columns stay in the pieces in which they were split.
    """
    limits.MEGABYTES.check(len(data) / limits.MB)
    refuse_foreign(data)
    if is_parquet(data):
        return Reading(read_parquet(data), data, asked, FileFormat(), (), [], None)
    if is_arff(data):
        text, encoding = decoded(data, asked)
        return Reading(read_arff(text), data, asked, FileFormat(encoding=encoding), (), [], None)
    source = records(data, asked, progress)
    header = source.file_format.header if asked.header is None else asked.header
    layout = find_table(source.rows, header, source.file_format.separator, joined)
    file_format = replace(source.file_format, decimal=asked.decimal, header=layout.header)
    table, decimal, ambiguity = typed_with_points(
        unescaped(layout.table), file_format, source.stored
    )
    return Reading(
        table,
        data,
        asked,
        replace(file_format, decimal=decimal),
        source.sheets,
        layout.skipped_lines,
        ambiguity,
        layout.header_in_doubt,
        _decoded_words(table) if file_format.encoding not in (None, "ascii") else (),
        layout.extent,
        layout.notes_beside,
        source.rows.swallowed if isinstance(source.rows, Splitter) else None,
    )


def _decoded_words(table: Table) -> tuple[str, ...]:
    """Find a few names or cells that are not ASCII."""
    words = [name for name in table.columns if not name.isascii()]
    for column in table.columns.values():
        if len(set(words)) >= SHOWN_WORDS:
            break
        if not buffers.is_within(buffers.arrow(column.texts), " ", "~"):
            words.extend(column.texts[cells.contain(column.texts, "[^[:ascii:]]")].iloc[:50])
    return tuple(map(_excerpt, list(dict.fromkeys(words))[:SHOWN_WORDS]))


def _excerpt(text: str, length: int = 16) -> str:
    """Shorten a long text to the part around its first letter that is not ASCII."""
    if len(text) <= length:
        return text
    first = next(i for i, letter in enumerate(text) if not letter.isascii())
    start = max(0, first - length // 2)
    return "…" * (start > 0) + text[start : start + length] + "…" * (start + length < len(text))


def notes_left_out(reading: Reading) -> Message:
    return Message(
        "Notes beside the table were left out: {notes}.",
        notes=some((note[:40] for note in reading.notes_beside), 3),
    )


def read_as_one(lines: range) -> Message:
    return Message(
        "Lines {first} to {last} were read as one row, since a quote opens on the first and "
        "closes on the last. If they are rows of their own, remove those quotes from the file.",
        first=lines[0],
        last=lines[-1],
    )


def _no_header(table: Table) -> Message:
    return Message(
        "The first row looks like a row of data, so the columns are named x1, x2, …: {cells}.",
        cells=some((column.texts.iloc[0] for column in table.columns.values()), 5),
    )


def file_bytes(path: Path) -> bytes:
    try:
        limits.MEGABYTES.check(path.stat().st_size / limits.MB)
        return path.read_bytes()
    except OSError as error:
        raise InputError(
            Message("“{path}” cannot be opened. Check its name and folder.", path=str(path))
        ) from error
