"""A file's bytes as numbered rows of text, whether CSV or a workbook."""

import csv
import re
from collections.abc import Iterator, Set
from dataclasses import dataclass

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import limits
from explorer.tables.files.workbooks import is_workbook, read_sheet

ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs", "cp1252")
SEPARATORS = (",", ";", "\t", "|", "，", " ")  # " " stands for any run of spaces or tabs
SNIFFED = 8192  # characters that show the separator
_SEPARATOR_HINT = re.compile(r'"?sep=([^\n"])"?[,;\t]*\n', re.IGNORECASE)  # Excel's "sep=;" line

Record = tuple[int, list[str]]  # the line on which a row starts, and its cells


@dataclass(frozen=True)
class FileFormat:
    """A format says how a file is written. In a request, None leaves the choice to the reader."""

    sheet: str | int | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None  # whether the first row holds names
    language: str = "en"  # the user's, which says what encodings are likely


@dataclass(frozen=True)
class Records:
    rows: Iterator[Record]
    file_format: FileFormat
    sheets: tuple[str, ...] = ()
    stored: Set[str] = frozenset()  # see Sheet.stored


def records(data: bytes, asked: FileFormat) -> Records:
    limits.MEGABYTES.check(len(data) / limits.MB)
    if not is_workbook(data):
        return _csv(data, asked)
    sheet = read_sheet(data, asked.sheet)
    return Records(
        enumerate(sheet.rows, 1), FileFormat(sheet=sheet.name), sheet.all_names, sheet.stored
    )


def _csv(data: bytes, asked: FileFormat) -> Records:
    # Within quotes, a line break or a separator is text, so counting them would overestimate.
    if b'"' not in data:
        limits.ROWS.check(data.count(b"\n") - 1)
    text, encoding = decoded(data, asked)
    separator = asked.separator
    hint = _SEPARATOR_HINT.match(text)
    if hint:
        separator = separator or hint[1]
        text = text[hint.end() - 1 :]  # its line break stays, so that lines keep their numbers
    separator = separator or _separator(text)
    limits.CELLS.check(text.count(separator))
    first_line, _, _ = text[: 50 * SNIFFED].partition("\n")
    if '"' not in first_line:
        limits.COLUMNS.check(first_line.count(separator))
    return Records(split(text, separator), FileFormat(encoding=encoding, separator=separator))


def decoded(data: bytes, asked: FileFormat) -> tuple[str, str]:
    """Return a file's text, and its encoding."""
    encoding = asked.encoding or _encoding(data, asked.language)
    return _text(data, encoding), encoding


def _encoding(data: bytes, language: str) -> str:
    import chardet

    whole = len(data) or 1
    likely = [name for name in ENCODINGS if language != "zh" or name != "cp1252"]
    found = chardet.detect(data, include_encodings=likely, max_bytes=whole, compat_names=False)
    if found["encoding"] is None:
        raise _not_a_table()
    return found["encoding"]


def _text(data: bytes, encoding: str) -> str:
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
    return text.replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")


def _separator(text: str) -> str:
    import clevercsv

    start = text[:SNIFFED]
    whole_lines, _, _ = start.rpartition("\n")
    sample = whole_lines or start
    lines = re.sub('"[^"\n]*"', "", sample).splitlines()
    marks = SEPARATORS[:4]
    reach = {mark: sum(mark in line for line in lines) for mark in marks}
    # A mark that most of the rows lack is only a character of some cells.
    candidates = [mark for mark in marks if 2 * reach[mark] > max(reach.values())]
    dialect = clevercsv.Detector().detect(sample.strip("\n"), delimiters=candidates or marks)
    commonest = max(marks, key=sample.count)
    return (dialect and dialect.delimiter) or commonest


def split(text: str, separator: str) -> Iterator[Record]:
    """Split rows with the csv module: pandas pads a short row, and cannot say where one began."""
    lines = text.split("\n")
    lines.append("")  # so that a quote left open on the last line spans two
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for row in reader:
            if reader.line_num > start:
                _check_quotes(lines[start - 1 : reader.line_num], separator)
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


def _check_quotes(lines: list[str], separator: str) -> None:
    """Read a row of several lines strictly, or a quote that is never closed would swallow rows."""
    record = re.sub('" +', '"', "\n".join(lines))
    next(csv.reader([record], delimiter=separator, skipinitialspace=True, strict=True))


def _not_a_table() -> InputError:
    return InputError(Message("This is not a CSV or Excel file. Save the table as CSV UTF-8."))
