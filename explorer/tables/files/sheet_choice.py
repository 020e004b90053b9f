"""Choose the sheet of a workbook that holds a table, and not a description of one."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from python_calamine import CalamineSheet

from explorer.tables.cells import looks_like_number

TOP_ROWS = 30  # by which a sheet is judged
LONGEST_LIST = 1000  # rows of a sheet that may list another's columns
LOOK_AHEAD = 3  # sheets in which those columns are sought
MOSTLY = 0.8


def main_sheet(names: Sequence[str], load: Callable[[str], CalamineSheet]) -> CalamineSheet:
    """Choose the first sheet that holds a table, or else the largest. Few others are loaded."""
    if len(names) == 1:
        return load(names[0])
    for position, name in enumerate(names):
        sheet, later = load(name), names[position + 1 :]
        if not (_is_cover(sheet, later) or _lists_columns(sheet, later, load)):
            return sheet
    return max(map(load, names), key=lambda sheet: sheet.height * sheet.width)


def _is_cover(sheet: CalamineSheet, later: Sequence[str]) -> bool:
    """Recognise lines of text, labels with a remark beside each, or a list of the later sheets."""
    rows = [row for row in _top(sheet, TOP_ROWS) if sum(map(bool, row)) > 1]
    if len(rows) < 3:
        return sheet.width < 2 or sheet.height < TOP_ROWS * 2
    columns = [
        cells for column in zip(*rows[1:], strict=True) if (cells := [*filter(None, column)])
    ]
    if sheet.height <= TOP_ROWS and any(_are_sheets(cells, later) for cells in columns):
        return True
    return sheet.height <= TOP_ROWS and len(columns) <= 2 and not any(map(_are_data, columns))


def _are_sheets(cells: list[str], names: Sequence[str]) -> bool:
    return len(set(cells).intersection(names)) > len(cells) / 2


def _are_data(cells: list[str]) -> bool:
    """Return whether cells are measurements, or categories that repeat."""
    are_numbers = sum(map(looks_like_number, cells)) >= MOSTLY * len(cells)
    return are_numbers or len(set(cells)) <= MOSTLY * len(cells)


def _lists_columns(
    sheet: CalamineSheet, later: Sequence[str], load: Callable[[str], CalamineSheet]
) -> bool:
    """Return whether a sheet has, down one column, most of the names in a later sheet's header."""
    if not (lists := _lists_of_names(sheet)):
        return False
    for other in map(load, later[:LOOK_AHEAD]):
        for row in _top(other, TOP_ROWS):
            header = set(map(_name, row)) - {""}
            if any(len(header & names) >= max(2, len(header) / 2) for names in lists):
                return True
        if not (_lists_of_names(other) or _is_cover(other, ())):
            break  # the first real table is the one that would be described
    return False


def _lists_of_names(sheet: CalamineSheet) -> list[set[str]]:
    """Collect, for each column in which few words repeat, the words that occur once."""
    if sheet.height > LONGEST_LIST:
        return []
    lists = []
    for column in zip(*_top(sheet, LONGEST_LIST), strict=True):
        counts = Counter(filter(None, map(_name, column)))
        names = {name for name, count in counts.items() if count == 1}
        if len(names) >= max(2, MOSTLY * counts.total()):
            lists.append(names)
    return lists


def _name(text: str) -> str:
    """Normalise a name so that "ZIP Code" matches "ZIPCode". A number gives ""."""
    letters = "".join(filter(str.isalnum, text.casefold()))
    return "" if letters.isdigit() else letters


def _top(sheet: CalamineSheet, count: int) -> list[list[str]]:
    rows: list[list[Any]] = sheet.to_python(nrows=count) if sheet.height else []
    return [[str(cell).strip() for cell in row] for row in rows]
