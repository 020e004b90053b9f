"""A file's bytes as numbered rows of text, whether CSV or a workbook."""

import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

from explorer.errors import InputError, not_a_choice
from explorer.locales import Message
from explorer.tables import limits
from explorer.tables.files import decoding
from explorer.tables.files.blocks import count_lines
from explorer.tables.files.dialects import SEPARATORS as SEPARATORS
from explorer.tables.files.dialects import TABS, Dialect, guess_dialect, with_tab_quoting
from explorer.tables.files.splitting import Record as Record
from explorer.tables.files.splitting import Splitter
from explorer.tables.files.workbooks import Sheet, is_workbook, read_sheet
from explorer.tables.findings import Finding
from explorer.tables.progress import Progress, silently
from explorer.tables.table import abbreviated_list

SNIFFED = 2**17  # characters that show the dialect
_SEPARATOR_HINT = re.compile(r'"?sep=([^\n"])"?[,;\t]*\n', re.IGNORECASE)  # Excel's "sep=;" line


@dataclass(frozen=True)
class FileFormat:
    """How a file is laid out and encoded. In a request, None means to detect it."""

    sheet: str | int | None = None
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None  # whether the table's first line holds names
    header_line: int | None = None  # that line's number, from 1
    last_line: int | None = None  # on which the last row starts
    keep_lines: tuple[int, ...] = ()  # which are rows, whatever they look like
    keep_columns: bool = False  # whether what looks like notes beside the table is data
    keep_units: bool = False
    transpose: bool = False
    language: str = "en"  # the user's, which narrows the guess of an encoding

    def check(self) -> None:
        """Raise InputError for an invalid option."""
        choices = {"decimal": (".", ","), "separator": SEPARATORS, "header": (True, False)}
        for option, values in choices.items():
            value = getattr(self, option)
            if value is not None and (value not in values or type(value) is int):
                raise not_a_choice(option, value, values)
        for line in [self.header_line, self.last_line, *self.keep_lines]:
            if line is not None and not (isinstance(line, Integral) and line > 0):
                raise InputError(
                    Message("{value} is no line's number. Lines count from 1.", value=repr(line))
                )

    def changed(self, arguments: Mapping[str, Any]) -> "FileFormat":
        """Apply a finding's arguments. Lines that were put back earlier stay."""
        lines = tuple(sorted({*self.keep_lines, *arguments.get("keep_lines", ())}))
        return replace(self, **{**arguments, "keep_lines": lines})


@dataclass(frozen=True)
class Records:
    rows: Iterator[Record]
    file_format: FileFormat
    sheets: tuple[str, ...] = ()
    stored: Set[str] = frozenset()  # see Sheet.stored
    findings: tuple[Finding, ...] = ()


def records(data: bytes, asked: FileFormat, progress: Progress = silently) -> Records:
    """Open a CSV file or a sheet as numbered rows, with the format that was detected."""
    limits.MEGABYTES.check(len(data) / limits.MB)
    if not is_workbook(data):
        return _csv(data, asked, progress)
    sheet = read_sheet(data, asked.sheet, progress)
    rows, findings = enumerate(sheet.rows, 1), tuple(_sheet_findings(sheet))
    return Records(rows, FileFormat(sheet=sheet.name), sheet.all_names, sheet.stored, findings)


def _sheet_findings(sheet: Sheet) -> Iterator[Finding]:
    if sheet.passed_over:
        message = Message(
            "The sheet ‘{name}’ was read. The workbook also has {others}.",
            name=sheet.name,
            others=abbreviated_list((f"‘{name}’" for name in sheet.passed_over), 20),
        )
        done = Message("sheet ‘{name}’ read", name=sheet.name)
        yield Finding("sheet", message, Message("Choose another sheet"), {"sheet": ...}, done=done)
    if sheet.uncalculated:
        yield Finding("formulas", sheet.uncalculated)


def decoded(data: bytes, asked: FileFormat) -> tuple[str, str]:
    """Decode a whole file. Return its text, and the encoding that was given or guessed."""
    encoding = asked.encoding or decoding.guess_encoding(data, asked.language)
    return decoding.decoded(data, encoding), encoding


def split(text: str, separator: str) -> Iterator[Record]:
    """Split a short text of CSV. An empty record follows its last line."""
    return Splitter(lambda size: "", Dialect(separator), f"{text}\n\n")


def _csv(data: bytes, asked: FileFormat, progress: Progress) -> Records:
    _refuse_too_many_rows(data)
    encoding = asked.encoding or decoding.guess_encoding(data, asked.language)
    read = decoding.piece_reader(data, encoding, progress)
    start = read(SNIFFED)
    separator = asked.separator
    if hint := _SEPARATOR_HINT.match(start):
        separator = separator or hint[1]
        start = start[hint.end() - 1 :]  # its line break stays, so that lines keep their numbers
    dialect = guess_dialect(start, separator)
    if dialect == TABS and b'"' in data:
        dialect = with_tab_quoting(decoding.decoded(data, encoding))
    header = True if dialect.ruled else None
    file_format = FileFormat(encoding=encoding, separator=dialect.separator, header=header)
    rows = Splitter(read, dialect, start)
    if hint:
        rows.hidden_lines.append(1)
    return Records(rows, file_format)


def _refuse_too_many_rows(data: bytes) -> None:
    """Refuse at once, if the file's start suggests it. Rows are counted as they are read, too."""
    start = data[:SNIFFED]
    expected = count_lines(start) * len(data) / max(len(start), 1)
    # Within quotes, a line break is text, so counting them would overestimate.
    if expected > 0.75 * limits.ROWS.most and b'"' not in data:
        limits.ROWS.check(count_lines(data) - 1)
