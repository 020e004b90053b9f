"""Give a merged cell's value to the cells that it covers, where they belong to the table."""

from collections.abc import Sequence
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from explorer.tables.files import ods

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

    def visit(tag: str, attributes: ods.Attributes, at: ods.Position) -> None:
        if tag in ods.CELL_TAGS and at.sheet == sheet:
            height = int(attributes.get("table:number-rows-spanned", 1))
            width = int(attributes.get("table:number-columns-spanned", 1))
            if height * width > 1:
                last = at.row + height - 1, at.column + width - 1
                ranges.append(((at.row, at.column), last))

    ods.walk(content, visit)
    return ranges
