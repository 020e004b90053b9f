"""Measure a workbook's sheets before they are read.

Calamine allocates a sheet's whole rectangle, which one far-off cell can make vast.
"""

import re
import struct
import zipfile
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import IO

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import limits
from explorer.tables.files import ods

_FILLED_CELL = re.compile(rb' r="(?P<column>[A-Z]{1,3})(?P<row>[0-9]{1,10})"[^>/]*>')
# The Dimensions record of [MS-XLS]: the first row, the row after the last, and so for the columns.
_XLS_DIMENSIONS = re.compile(rb"\0\x02\x0e\0(..\0\0..[\0\x01]\0.\0.[\0\x01])\0\0", re.DOTALL)
_XLS_CELL_BYTES = 2  # the least that a cell within those dimensions takes
_XLSB_ROW = 0
_XLSB_FILLED_CELLS = range(2, 12)
_ODS_CONTENTS = {
    "office:value-type",
    "office:value",
    "office:string-value",
    "office:boolean-value",
    "office:date-value",
    "office:time-value",
    "table:formula",
}


@dataclass
class Extent:
    """The rectangle from a sheet's first cell to its last filled row and column."""

    height: int = 0
    width: int = 0
    written: int = 0  # cells that the file spells out; a repeated one counts once

    def include(self, row: int, column: int) -> None:
        self.height = max(self.height, row)
        self.width = max(self.width, column)
        self.written += 1

    @property
    def size(self) -> int:
        return self.height * self.width

    def check(self) -> None:
        limits.check_shape(self.height - 1, self.width)
        if self.size > max(limits.SPARSE_CELLS, 100 * self.written):
            raise InputError(
                Message(
                    "A sheet reaches row {row:,} and column {column:,}, but is nearly all empty "
                    "or repeated. Delete the stray cells, or copy the table to a new workbook.",
                    row=self.height,
                    column=self.width,
                )
            )


def check_xls_extents(data: bytes) -> None:
    """Refuse an xls file in which a sheet says that it is vast, though the file is small."""
    for record in _XLS_DIMENSIONS.findall(data):
        _, height, _, width = struct.unpack("<IIHH", record)
        if width <= 256:  # the format's limit, so that other bytes are not taken for a record
            Extent(height, width, written=len(data) // _XLS_CELL_BYTES).check()


def check_extents(archive: zipfile.ZipFile) -> None:
    """Refuse an xlsx, xlsb or ods file that would take too much memory to read."""
    unpacked = sum(member.file_size for member in archive.infolist())
    limits.UNPACKED_MEGABYTES.check(unpacked / limits.MB)
    for name in archive.namelist():
        if name.startswith("xl/worksheets/") and name.endswith(".bin"):
            _xlsb_extent(archive.read(name)).check()
        elif name.startswith("xl/worksheets/"):
            _xlsx_extent(archive.read(name)).check()
        elif name == "content.xml":
            with archive.open(name) as content:
                _check_ods(content)


def _xlsx_extent(sheet: bytes) -> Extent:
    extent = Extent()
    for cell in _FILLED_CELL.finditer(sheet):
        extent.include(int(cell["row"]), _column_number(cell["column"]))
    return extent


@lru_cache(maxsize=4096)
def _column_number(letters: bytes) -> int:
    """Count columns as Excel does: A is 1, Z is 26 and AA is 27."""
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number


def _xlsb_extent(sheet: bytes) -> Extent:
    """Measure an xlsb sheet. Each record has a type and a size, then its row or its column."""
    extent = Extent()
    row = position = 0
    while position < len(sheet):
        record_type, position = _varint(sheet, position)
        size, position = _varint(sheet, position)
        place = int.from_bytes(sheet[position : position + 4], "little") + 1
        if record_type == _XLSB_ROW:
            row = place
        elif record_type in _XLSB_FILLED_CELLS:
            extent.include(row, place)
        position += size
    return extent


def _varint(data: bytes, position: int) -> tuple[int, int]:
    """Read a number that is written seven bits to a byte. Return it, and the next position."""
    number = 0
    for i, byte in enumerate(data[position : position + 4]):
        number |= (byte & 0x7F) << (7 * i)
        position += 1
        if byte < 0x80:
            break
    return number, position


def _check_ods(content: IO[bytes]) -> None:
    """Check each sheet, and their sum, since all the sheets of an ods file are read at once."""
    sheets = _ods_extents(content)
    for sheet in sheets:
        sheet.check()
    size = sum(sheet.size for sheet in sheets)
    limits.CELLS.check(size)
    if size > 100 * sum(sheet.written for sheet in sheets):
        limits.SPARSE_SHEETS.check(size)


def _ods_extents(content: IO[bytes]) -> list[Extent]:
    """Measure each sheet that has a filled cell."""
    sheets: defaultdict[int, Extent] = defaultdict(Extent)

    def visit(tag: str, attributes: ods.Attributes, at: ods.Position) -> None:
        if tag in ods.CELL_TAGS and not _ODS_CONTENTS.isdisjoint(attributes):
            sheets[at.sheet_number].include(at.next_row, at.next_column)

    ods.walk(content, visit)
    return list(sheets.values())
