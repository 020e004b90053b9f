"""Walk through the XML of an OpenDocument spreadsheet, keeping track of each cell's position."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import IO
from xml.parsers import expat

CELL_TAGS = ("table:table-cell", "table:covered-table-cell")

Attributes = dict[str, str]


@dataclass
class Position:
    """The rows and columns that a cell covers, from 0. One element may stand for many repeats."""

    sheet: str | None = None
    sheet_number: int = 0
    row: int = 0
    next_row: int = 0
    column: int = 0
    next_column: int = 0


def walk(content: IO[bytes], visit: Callable[[str, Attributes, Position], None]) -> None:
    """Call `visit` with the tag, the attributes and the position of each element of content.xml."""
    at = Position()

    def begin(tag: str, attributes: Attributes) -> None:
        if tag in CELL_TAGS:
            at.column = at.next_column
            at.next_column += int(attributes.get("table:number-columns-repeated", 1))
        elif tag == "table:table-row":
            at.row, at.next_column = at.next_row, 0
            at.next_row += int(attributes.get("table:number-rows-repeated", 1))
        elif tag == "table:table":
            at.sheet, at.next_row = attributes.get("table:name"), 0
            at.sheet_number += 1
        visit(tag, attributes, at)

    parser = expat.ParserCreate()
    parser.StartElementHandler = begin
    parser.ParseFile(content)
