"""One sheet of a workbook, as rows of the text that Excel would show."""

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

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})([0-9]{1,10})"[^>/]*>')
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: Iterator[list[str]]
    among: tuple[str, ...]  # every sheet's name


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_sheet(data: bytes, wanted: str | int | None) -> Sheet:
    try:
        if data.startswith(_ZIP):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                _check_extent(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = tuple(book.sheet_names)
        sheets = (book.get_sheet_by_name(name) for name in _candidates(names, wanted))
        sheet = next(sheets)
        while _is_cover(sheet) and (other := next(sheets, None)):
            sheet = max(sheet, other, key=lambda s: (not _is_cover(s), s.height * s.width))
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
    rows = ([_as_shown(cell) for cell in row] for row in (sheet.iter_rows() if sheet.end else []))
    return Sheet(sheet.name, rows, names)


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
