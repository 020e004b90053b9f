"""From a file to a table and the report of what the reader decided."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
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
from explorer.tables.files.decimals import typed_with_points
from explorer.tables.files.foreign import refuse_foreign
from explorer.tables.files.frames import drain_into_frame
from explorer.tables.files.layout import Extent, Layout, find_table
from explorer.tables.files.other_rows import Rows, data_rows, relabelled, without_summaries
from explorer.tables.files.parquet import is_parquet, read_parquet
from explorer.tables.files.records import FileFormat, Records, decoded, records
from explorer.tables.files.sideways import lying_sideways, transposed
from explorer.tables.files.splitting import Splitter
from explorer.tables.files.units import without_units
from explorer.tables.files.writing import unescaped
from explorer.tables.files.written import Written, written
from explorer.tables.findings import Finding, quoted, warn
from explorer.tables.parsing import parse_together
from explorer.tables.progress import Progress, silently
from explorer.tables.table import Table

SHOWN_WORDS = 3


@dataclass(frozen=True, eq=False)
class Reading:
    """A file's table as text, and the choices that were made in reading it."""

    table: Table  # whose rows are labelled from 0
    content: bytes
    asked: FileFormat  # what the caller specified
    file_format: FileFormat  # what was used, whether specified or detected
    lines: Ints  # on which each row starts
    report: tuple[Finding, ...] = ()
    sheets: tuple[str, ...] = ()
    header_in_doubt: bool = False  # the cells do not settle whether the first row holds names
    extent: Extent | None = None  # None if the table is not simply some of the file's rows
    previews: dict[int, str] = field(default_factory=dict)  # of its first and last lines
    hidden_lines: tuple[int, ...] = ()  # see Splitter.hidden_lines

    @property
    def row_numbers(self) -> Ints:
        """The number that a spreadsheet shows beside each row."""
        return self.lines - np.searchsorted(self.hidden_lines, self.lines)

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
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    header_line: int | None = None,
    last_line: int | None = None,
    keep_lines: Iterable[int] = (),
    keep_columns: bool = False,
    keep_units: bool = False,
    transpose: bool = False,
) -> pd.DataFrame:
    """Read a CSV, Excel, ARFF, Orange or Parquet file. Numbers become numeric, and gaps NaN.

    One warning reports whatever was left out, changed or chosen, and how to reverse it.
    """
    asked = FileFormat(
        sheet=sheet,
        encoding=encoding,
        separator=separator,
        decimal=decimal,
        header=header,
        header_line=header_line,
        last_line=last_line,
        keep_lines=tuple(keep_lines),
        keep_columns=keep_columns,
        keep_units=keep_units,
        transpose=transpose,
    )
    data = bytes(source) if isinstance(source, bytes | bytearray) else file_bytes(Path(source))
    reading = read(data, asked, joined=False)
    warn(reading.report, stacklevel=2)
    table = reading.table
    del data, reading  # so that the file's bytes, and then each column's text, can be freed
    parse_together(table)
    columns = dict(table.columns)
    del table
    return drain_into_frame(columns)


def read(
    data: bytes, asked: FileFormat, progress: Progress = silently, joined: bool = True
) -> Reading:
    """Read a file as a table of text, and detect whatever `asked` leaves open.

    Unless they are `joined`, long columns stay in the pieces in which they were split.
    """
    asked.check()
    limits.MEGABYTES.check(len(data) / limits.MB)
    refuse_foreign(data)
    if is_parquet(data):
        reading = _declared(read_parquet(data), data, asked, FileFormat())
    elif is_arff(data):
        text, encoding = decoded(data, asked)
        reading = _declared(read_arff(text), data, asked, FileFormat(encoding=encoding))
    else:
        reading = _laid_out(records(data, asked, progress), data, asked, joined)
    return replace(reading, report=(*_guessed_encoding(reading), *reading.report))


def _declared(table: Table, data: bytes, asked: FileFormat, file_format: FileFormat) -> Reading:
    """Make the reading of a file that declares its columns, and so has no layout to find."""
    return Reading(table, data, asked, file_format, np.arange(1, len(table) + 1))


def _laid_out(source: Records, data: bytes, asked: FileFormat, joined: bool) -> Reading:
    """Find the table among a text's or a sheet's rows, and read its cells."""
    header = source.file_format.header if asked.header is None else asked.header
    wanted = replace(asked, header=header, separator=source.file_format.separator)
    found = find_table(
        source.rows, replace(wanted, header=None) if asked.transpose else wanted, joined
    )
    layout = _swapped(found, asked) if asked.transpose else found
    file_format = replace(
        source.file_format,
        decimal=asked.decimal,
        header=layout.header,
        header_line=found.first_line,
        last_line=int(found.lines[found.table.index[-1]]),
    )
    table, decimal, ambiguity = typed_with_points(
        unescaped(layout.table), file_format, source.stored
    )
    kept = () if asked.transpose else (*asked.keep_lines, asked.last_line or 0)
    rows = Rows(table, layout.lines, (*source.findings, *layout.findings))
    if not asked.transpose:
        rows = data_rows(rows, kept, may_have_two=layout.header and not asked.header_line)
    table, units = (rows.table, []) if asked.keep_units else without_units(rows.table)
    rows = replace(rows, table=table)
    if not asked.transpose:
        rows = without_summaries(rows, kept)
    report = [
        *rows.findings,
        *units,
        *_swallowed(source),
        *([ambiguity.finding] if ambiguity else []),
    ]
    labels = rows.table.index.to_numpy()
    extent, hidden_lines = None, []
    if not asked.transpose:
        report += lying_sideways(layout.table, layout.header)
        file_format = replace(file_format, last_line=int(rows.lines[labels[-1]]))
        extent = replace(layout.extent, rows=labels)
        if isinstance(source.rows, Splitter):
            hidden_lines = source.rows.hidden_lines
    return Reading(
        relabelled(rows.table),
        data,
        asked,
        replace(file_format, decimal=decimal),
        rows.lines[labels],
        tuple(report),
        source.sheets,
        layout.header_in_doubt,
        extent,
        found.previews,
        tuple(hidden_lines),
    )


def _swapped(found: Layout, asked: FileFormat) -> Layout:
    """Transpose a table. What was left out around it stays in the report."""
    swapped = transposed(found.table, found.header)
    layout = find_table(
        swapped,
        FileFormat(
            header=asked.header,
            header_line=1,
            last_line=len(found.table.columns),
            keep_columns=True,
        ),
        joined=True,
    )
    around = [finding for finding in found.findings if finding.topic != "header"]
    return replace(layout, findings=(*around, *layout.findings))


def _swallowed(source: Records) -> Iterator[Finding]:
    """Report lines that two stray quotes have joined into one row."""
    if isinstance(source.rows, Splitter) and (lines := source.rows.swallowed):
        message = Message(
            "Lines {first} to {last} were read as one row, since a quote opens on the first and "
            "closes on the last. If they are rows of their own, remove those quotes from the file.",
            first=lines[0],
            last=lines[-1],
        )
        yield Finding("swallowed", message)


def _guessed_encoding(reading: Reading) -> Iterator[Finding]:
    """Report an encoding that the bytes do not prove, with words that a wrong one would garble."""
    encoding = reading.file_format.encoding
    if encoding and not (reading.asked.encoding or encoding.startswith(("ascii", "utf-"))):
        values = {"encoding": encoding, "words": quoted(decoded_words(reading.table))}
        yield Finding(
            "encoding",
            Message("The encoding was guessed as {encoding}, which gives {words}.", **values),
            Message("Choose another encoding"),
            {"encoding": ...},
            done=Message("read as {encoding} ({words})", **values),
        )


def decoded_words(table: Table) -> tuple[str, ...]:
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


def file_bytes(path: Path) -> bytes:
    try:
        limits.MEGABYTES.check(path.stat().st_size / limits.MB)
        return path.read_bytes()
    except OSError as error:
        raise InputError(
            Message("“{path}” cannot be opened. Check its name and folder.", path=str(path))
        ) from error
