"""One sheet of a workbook, as rows of the text that Excel would show."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any
from xml.parsers.expat import ExpatError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import limits
from explorer.tables.cells import spell
from explorer.tables.files.extents import check_extents, check_xls_extents
from explorer.tables.files.merges import Range, fill_merged, ods_ranges
from explorer.tables.progress import Progress
from explorer.tables.table import some

ROWS_PER_REPORT = 2000

# A workbook's first bytes.
_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_ODS_CONTENT = "content.xml"
_LIKE_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    ExpatError,
    EOFError,
    RuntimeError,
    ValueError,
)


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: Iterator[list[str]]
    all_names: tuple[str, ...]  # of the workbook's sheets
    stored: set[str]  # numbers such as 10.875, which as text may be thousands; grows with `rows`


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_sheet(data: bytes, wanted: str | int | None, progress: Progress) -> Sheet:
    try:
        if data.startswith(_ZIP):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                check_extents(archive)
        else:
            check_xls_extents(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = tuple(book.sheet_names)
        sheet = _main_sheet(book, _candidates(book, wanted), load_merges=not _is_ods(data))
        limits.check_shape(sheet.height - 1, sheet.width)
        rows = _rows(data, sheet)
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            Message(
                "The workbook cannot be opened: it is damaged, has a password, or is not a "
                "spreadsheet. Save it again as .xlsx or CSV."
            )
        ) from error
    stored: set[str] = set()
    return Sheet(
        sheet.name, _texts(_watched(rows, sheet.total_height + 1, progress), stored), names, stored
    )


def sheet_names(data: bytes) -> list[str]:
    """List a workbook's sheets. A damaged one has none, and reading it says why."""
    try:
        return list(CalamineWorkbook.from_filelike(io.BytesIO(data)).sheet_names)
    except _DAMAGE:
        return []


def _rows(data: bytes, sheet: CalamineSheet) -> Iterable[list[Any]]:
    if not sheet.end:
        return []
    ranges = _merged_ranges(data, sheet)
    if not ranges:
        return sheet.iter_rows()
    rows = sheet.to_python(skip_empty_area=False)
    fill_merged(rows, ranges)
    _, first_column = sheet.start or (0, 0)
    return (row[first_column:] for row in rows)


def _merged_ranges(data: bytes, sheet: CalamineSheet) -> list[Range]:
    if not _is_ods(data):
        return sheet.merged_cell_ranges
    with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open(_ODS_CONTENT) as content:
        return ods_ranges(content, sheet.name)


def _is_ods(data: bytes) -> bool:
    """Tell the one format of which calamine refuses to report the merged cells."""
    if not data.startswith(_ZIP):
        return False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return _ODS_CONTENT in archive.namelist()


def _watched(rows: Iterable[list[Any]], height: int, progress: Progress) -> Iterator[list[Any]]:
    for position, row in enumerate(rows):
        if position % ROWS_PER_REPORT == 0:
            progress(position / height)
        yield row


def _texts(rows: Iterable[list[Any]], stored: set[str]) -> Iterator[list[str]]:
    for row in rows:
        texts = [_as_shown(cell) for cell in row]
        for cell, text in zip(row, texts, strict=True):
            if isinstance(cell, float) and _LIKE_THOUSANDS.fullmatch(text):
                stored.add(text)
        yield texts


def _main_sheet(book: CalamineWorkbook, names: tuple[str, ...], load_merges: bool) -> CalamineSheet:
    """Choose the first sheet that is not a cover, or else the largest."""
    covers = []
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=load_merges)
        if not _is_cover(sheet):
            return sheet
        covers.append(sheet)
    return max(covers, key=lambda cover: cover.height * cover.width)


def _is_cover(sheet: CalamineSheet) -> bool:
    return sheet.height < 6 or sheet.width < 2


def _candidates(book: CalamineWorkbook, sheet: str | int | None) -> tuple[str, ...]:
    """Name the sheet that was asked for, or else those that the user sees cells in."""
    names = tuple(book.sheet_names)
    if sheet is None and names:
        worksheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        visible = [each for each in worksheets if each.visible == SheetVisibleEnum.Visible]
        return tuple(each.name for each in visible or worksheets) or names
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
    if isinstance(cell, datetime.time):
        return cell.isoformat("seconds")
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(round(abs(cell.total_seconds())), 60)
        hours, minutes = divmod(minutes, 60)
        sign = "-" if cell.days < 0 else ""
        return f"{sign}{hours:02}:{minutes:02}:{seconds:02}"
    return spell(cell)
