"""A file's bytes as numbered rows of text, whether CSV or a workbook."""

import csv
import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import limits
from explorer.tables.cells import spell
from explorer.tables.table import some

ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252")
SEPARATORS = (",", ";", "\t", "|")
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})([0-9]{1,10})"[^>/]*>')

Record = tuple[int, list[str]]  # the line on which a row starts, and its cells


@dataclass(frozen=True)
class Form:
    """How a file is written. In a request, None leaves the choice to the reader."""

    sheet: str | int | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None


@dataclass(frozen=True)
class Records:
    rows: Iterator[Record]
    form: Form
    sheets: tuple[str, ...] = ()


def records(data: bytes, asked: Form) -> Records:
    limits.MEGABYTES.check(len(data) / limits.MB)
    return _workbook(data, asked) if data.startswith((_ZIP, _OLD_EXCEL)) else _csv(data, asked)


def _csv(data: bytes, asked: Form) -> Records:
    import chardet
    import clevercsv

    limits.ROWS.check(data.count(b"\n") - 1 if b'"' not in data else 0)
    encoding = (
        asked.encoding
        or chardet.detect(
            data, include_encodings=ENCODINGS, max_bytes=len(data) or 1, compat_names=False
        )["encoding"]
    )
    if encoding is None:
        raise _not_a_table()
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except (UnicodeError, LookupError) as error:
        raise InputError(
            Message(
                "Line {line} cannot be read as {encoding}. Save the file as CSV UTF-8.",
                line=data.count(b"\n", 0, getattr(error, "start", 0)) + 1,
                encoding=encoding,
            )
        ) from error
    if text.count("\0") > len(text) / 100:
        raise _not_a_table()
    text = text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")

    separator = asked.separator
    if hint := re.match(r'"?sep=([^\n"])"?[,;\t]*\n', text, re.IGNORECASE):
        separator, text = separator or hint[1], text[hint.end() - 1 :]
    if separator is None:
        sample = text[:8192].rpartition("\n")[0] or text[:8192]
        dialect = clevercsv.Detector().detect(sample.strip("\n"), delimiters=SEPARATORS)
        separator = (dialect and dialect.delimiter) or max(SEPARATORS, key=sample.count)
    limits.CELLS.check(text.count(separator))
    first = text[: 50 * 8192].partition("\n")[0]
    limits.COLUMNS.check(first.count(separator) if '"' not in first else 0)
    return Records(split(text, separator), Form(encoding=encoding, separator=separator))


def split(text: str, separator: str) -> Iterator[Record]:
    """Rows by the csv module, since pandas pads a short row and cannot say where a row began."""
    lines = text.split("\n")
    lines.append("")  # so that a quote left open on the last line spans two
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for row in reader:
            if reader.line_num > start:
                # Leniency about quotes would let one that is never closed swallow rows.
                record = re.sub('" +', '"', "\n".join(lines[start - 1 : reader.line_num]))
                next(csv.reader([record], delimiter=separator, skipinitialspace=True, strict=True))
            yield start, row
            start = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            Message(
                "Line {line} opens a quote that is not closed, or has a cell of over {most:,} "
                "characters. Close the quote, or shorten the cell.",
                line=start,
                most=csv.field_size_limit(),
            )
        ) from error


def _workbook(data: bytes, asked: Form) -> Records:
    try:
        if data.startswith(_ZIP):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                _check_extent(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = tuple(book.sheet_names)
        sheets = (book.get_sheet_by_name(name) for name in _candidates(names, asked.sheet))
        sheet = next(sheets)
        while _is_cover(sheet) and (other := next(sheets, None)):
            sheet = max(sheet, other, key=lambda s: (not _is_cover(s), s.height * s.width))
    except InputError:
        raise
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        RuntimeError,
        ValueError,
    ) as error:
        raise InputError(
            Message(
                "The workbook cannot be opened: it is damaged, has a password, or is not a "
                "spreadsheet. Save it again as .xlsx or CSV."
            )
        ) from error
    limits.check_shape(sheet.height - 1, sheet.width)
    rows = ([_as_shown(cell) for cell in row] for row in (sheet.iter_rows() if sheet.end else []))
    return Records(enumerate(rows, 1), Form(sheet=sheet.name), names)


def _is_cover(sheet: CalamineSheet) -> bool:
    return sheet.height < 6 or sheet.width < 2


def _check_extent(archive: zipfile.ZipFile) -> None:
    """Calamine allocates a sheet's whole rectangle, which one far-off cell can make vast."""
    limits.UNPACKED_MEGABYTES.check(sum(m.file_size for m in archive.infolist()) / limits.MB)
    for name in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
        width = height = 0
        for cell in _FILLED_CELL.finditer(archive.read(name)):
            width, height = max(width, _column_number(cell[1])), max(height, int(cell[2]))
        limits.check_shape(height - 1, width)


@lru_cache(maxsize=4096)
def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))


def _candidates(names: tuple[str, ...], sheet: str | int | None) -> tuple[str, ...]:
    if sheet is None and names:
        return names
    if isinstance(sheet, int) and 0 <= sheet < len(names):
        return (names[sheet],)
    if isinstance(sheet, str) and sheet in names:
        return (sheet,)
    raise InputError(
        Message("There is no sheet “{name}”. Choose from: {names}.", name=sheet, names=some(names))
    )


def _as_shown(cell: object) -> str:
    if isinstance(cell, float):
        return spell(float(f"{cell:.15g}"))  # as Excel shows 0.1 + 0.2
    if isinstance(cell, datetime.datetime):
        return cell.isoformat(" ", "seconds")
    return spell(cell)


def _not_a_table() -> InputError:
    return InputError(Message("This is not a CSV or Excel file. Save the table as CSV UTF-8."))
