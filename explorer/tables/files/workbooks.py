"""One sheet of a workbook, as rows of the text that Excel would show."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import PurePosixPath
from typing import Any
from xml.etree import ElementTree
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
from explorer.tables.files.formulas import uncalculated_in_ods, uncalculated_in_xlsx
from explorer.tables.files.merges import Range, fill_merged, ods_ranges
from explorer.tables.files.sheet_choice import main_sheet
from explorer.tables.progress import Progress
from explorer.tables.table import abbreviated_list

ROWS_PER_REPORT = 2000

# A workbook's first bytes.
_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_ODS_CONTENT = "content.xml"
_XLSX_BOOK, _XLSX_LINKS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
_XLSX_VALUE = re.compile(rb"<(?:\w+:)?(?:v|is|f)[ >]")
_LIKE_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")
_DAMAGE = (
    CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    ExpatError,
    ElementTree.ParseError,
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
    passed_over: tuple[str, ...]  # the other sheets that hold something, if none was asked for
    uncalculated: Message | None  # says which formulas have no stored value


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
        candidates = _candidates(book, wanted)
        load = cache(partial(book.get_sheet_by_name, load_merged_cells=not _is_ods(data)))
        sheet = main_sheet(candidates, load)
        others = _filled(data, [name for name in candidates if name != sheet.name], load)
        uncalculated = _uncalculated(data, sheet.name)
        if uncalculated and sheet.height < 2:
            raise InputError(uncalculated)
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
    texts = _texts(_with_progress(rows, sheet.total_height + 1, progress), stored)
    return Sheet(sheet.name, texts, names, stored, others, uncalculated)


def sheet_names(data: bytes) -> list[str]:
    """List a workbook's sheets. A damaged one has none, and reading it says why."""
    try:
        return list(CalamineWorkbook.from_filelike(io.BytesIO(data)).sheet_names)
    except _DAMAGE:
        return []


def _filled(data: bytes, names: list[str], load: Callable[[str], CalamineSheet]) -> tuple[str, ...]:
    """Name the sheets that hold something. Those of an xlsx file need not be loaded for that."""
    parts = _xlsx_parts(data)
    return tuple(
        name
        for name in names
        if (_XLSX_VALUE.search(_part(data, parts[name])) if name in parts else load(name).height)
    )


def _uncalculated(data: bytes, name: str) -> Message | None:
    if _is_ods(data):
        return uncalculated_in_ods(_part(data, _ODS_CONTENT), name)
    if part := _xlsx_parts(data).get(name):
        return uncalculated_in_xlsx(_part(data, part), _part(data, _XLSX_BOOK))
    return None


def _xlsx_parts(data: bytes) -> dict[str, str]:
    """Find where an xlsx file keeps each sheet, by its name. Other formats give nothing."""
    if not data.startswith(_ZIP):
        return {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = set(archive.namelist())
        if not {_XLSX_BOOK, _XLSX_LINKS} <= members:
            return {}
        book, links = (ElementTree.XML(archive.read(part)) for part in (_XLSX_BOOK, _XLSX_LINKS))
    paths = {link.get("Id"): PurePosixPath("/xl", link.get("Target", "")) for link in links}
    parts = {
        sheet.get("name", ""): str(paths.get(value)).lstrip("/")
        for sheet in book.iterfind(".//{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }
    return {name: part for name, part in parts.items() if part in members}


def _part(data: bytes, name: str) -> bytes:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return archive.read(name)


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
    """Recognise an ods file, the one format whose merged cells calamine does not report."""
    if not data.startswith(_ZIP):
        return False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return _ODS_CONTENT in archive.namelist()


def _with_progress(
    rows: Iterable[list[Any]], height: int, progress: Progress
) -> Iterator[list[Any]]:
    for position, row in enumerate(rows):
        if position % ROWS_PER_REPORT == 0:
            progress(position / height)
        yield row


def _texts(rows: Iterable[list[Any]], stored: set[str]) -> Iterator[list[str]]:
    """Yield the rows as text, and add to `stored` the numbers that look like thousands."""
    for row in rows:
        texts = [_as_shown(cell) for cell in row]
        for cell, text in zip(row, texts, strict=True):
            if isinstance(cell, float) and _LIKE_THOUSANDS.fullmatch(text):
                stored.add(text)
        yield texts


def _candidates(book: CalamineWorkbook, sheet: str | int | None) -> tuple[str, ...]:
    """Return the sheet that was asked for, or else the visible worksheets."""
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
        Message(
            "There is no sheet “{name}”. Choose from: {names}.",
            name=sheet,
            names=abbreviated_list(names),
        )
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
