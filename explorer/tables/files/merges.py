"""Give a merged cell's value to the cells that it covers, where they belong to the table."""

from collections.abc import Sequence
from typing import IO, Any
from xml.parsers import expat

import numpy as np
from numpy.typing import NDArray

SheetCell = tuple[int, int]  # row and column, from 0
Range = tuple[SheetCell, SheetCell]  # the first and the last cell


def fill_merged(rows: list[list[Any]], ranges: Sequence[Range]) -> None:
    """Fill the ranges in place.

    Only rows and columns that have other cells are filled. So a title or a note stays one cell,
    and cells that were merged just to be wider or taller do not repeat a column or a row.
    """
    filled = np.array([[cell != "" for cell in row] for row in rows], bool)
    in_row = filled.sum(axis=1)
    in_column = filled.sum(axis=0)
    header = _header_row(rows, in_row)
    first_column = int(np.argmax(in_column > 0))
    room = filled.size
    for (top, left), (bottom, right) in ranges:
        block = filled[top : bottom + 1, left : right + 1]
        room -= block.size
        if room < 0:
            raise ValueError("merged ranges overlap")
        if not block.size or not block[0, 0]:
            continue
        value = rows[top][left]
        # Words that lead a row across several columns label it, as "Total" does.
        is_label = isinstance(value, str) and left == first_column and len(block) == 1
        if top <= header or is_label:
            block = block[:, :1]
        height, width = block.shape
        down = top + np.flatnonzero(in_row[top : top + height] > block.sum(axis=1))
        across = left + np.flatnonzero(in_column[left : left + width] > block.sum(axis=0))
        for i in down:
            for j in across:
                rows[i][j] = value


def _header_row(rows: list[list[Any]], in_row: NDArray[np.int64]) -> int:
    """Find the first well-filled row, or a fuller one that is still above every stored number."""
    well_filled = int(np.argmax(in_row > in_row.max() / 2))
    fullest = int(np.argmax(in_row))
    for position, row in enumerate(rows[: fullest + 2]):
        if not all(isinstance(cell, str) for cell in row):
            return max(well_filled, position - 1)
    return well_filled


def ods_ranges(content: IO[bytes], sheet: str) -> list[Range]:
    """Find the merged ranges of one sheet of an ods file, which calamine does not report."""
    ranges: list[Range] = []
    current = None
    row = next_row = column = 0

    def begin(tag: str, attributes: dict[str, str]) -> None:
        nonlocal current, row, next_row, column
        if tag == "table:table":
            current = attributes.get("table:name")
            next_row = 0
        elif tag == "table:table-row":
            row = next_row
            next_row += int(attributes.get("table:number-rows-repeated", 1))
            column = 0
        elif tag in ("table:table-cell", "table:covered-table-cell") and current == sheet:
            height = int(attributes.get("table:number-rows-spanned", 1))
            width = int(attributes.get("table:number-columns-spanned", 1))
            if height * width > 1:
                ranges.append(((row, column), (row + height - 1, column + width - 1)))
            column += int(attributes.get("table:number-columns-repeated", 1))

    parser = expat.ParserCreate()
    parser.StartElementHandler = begin
    parser.ParseFile(content)
    return ranges
