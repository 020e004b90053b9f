"""One sheet of a workbook, as rows of the text that Excel would show."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import limits
from explorer.tables.cells import spell
from explorer.tables.files.extents import check_extents
from explorer.tables.table import some

# A workbook's first bytes.
_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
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


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_sheet(data: bytes, wanted: str | int | None) -> Sheet:
    try:
        if data.startswith(_ZIP):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                check_extents(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = tuple(book.sheet_names)
        sheet = _main_sheet(book, _candidates(names, wanted))
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            Message(
                "The workbook cannot be opened: it is damaged, has a password, or is not a "
                "spreadsheet. Save it again as .xlsx or CSV."
            )
        ) from error
    limits.check_shape(sheet.height - 1, sheet.width)
    rows = sheet.iter_rows() if sheet.end else []
    texts = ([_as_shown(cell) for cell in row] for row in rows)
    return Sheet(sheet.name, texts, names)


def _main_sheet(book: CalamineWorkbook, names: tuple[str, ...]) -> CalamineSheet:
    """Choose the first sheet that is not a cover, or else the largest."""
    covers = []
    for name in names:
        sheet = book.get_sheet_by_name(name)
        if not _is_cover(sheet):
            return sheet
        covers.append(sheet)
    return max(covers, key=lambda cover: cover.height * cover.width)


def _is_cover(sheet: CalamineSheet) -> bool:
    return sheet.height < 6 or sheet.width < 2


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
