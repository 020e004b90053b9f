"""Recognise a table that is printed sideways, with a line for each feature, as books save room."""

import re
from itertools import permutations

import pandas as pd

from explorer.tables.cells import looks_like_number
from explorer.tables.files.layout_issues import written_names
from explorer.tables.table import Table

FEWEST_CASES, MOST_CASES = 4, 200
_COUNTER = re.compile(r"(\D{0,8}?)([0-9]{1,3})")  # 7, D7 or 样本7


def upright(table: Table) -> Table | None:
    """Return the table with its lines made columns, if it seems to lie on its side."""
    cases = len(table.columns) - 1
    if not max(FEWEST_CASES, len(table) + 1) <= cases <= MOST_CASES:
        return None
    lines = table.rows()
    top = written_names(table)
    if not _count_up(top[1:]):
        if len(set(top[1:])) == cases and not all(map(looks_like_number, top[1:])):
            return None  # each column has a name of its own
        lines.insert(0, top)
    if lines and _count_up(lines[0][1:]):  # the numbers of the cases, read as a row
        del lines[0]
    if not _are_named(lines) or not _has_line_of_classes(lines, cases):
        return None
    return Table.of(pd.DataFrame({name: values for name, *values in lines}, dtype="str"))


def _count_up(names: list[str]) -> bool:
    """Recognise the numbers of the cases, or the names that a table without a header is given."""
    matches = [match for name in names if (match := _COUNTER.fullmatch(name))]
    if len(matches) < len(names) or len({match[1] for match in matches}) > 1:
        return False
    first = int(matches[0][2])
    return [int(match[2]) for match in matches] == list(range(first, first + len(names)))


def _are_named(lines: list[list[str]]) -> bool:
    names = {line[0] for line in lines}
    return len(names) == len(lines) and all(name and not looks_like_number(name) for name in names)


def _has_line_of_classes(lines: list[list[str]], cases: int) -> bool:
    """Look for a line of a few values, and another that has none of them.

    Two rows of an upright table would hardly be so: they draw on the same columns.
    """
    values = [set(line[1:]) - {""} for line in lines]
    few = cases / 2
    pairs = permutations(values, 2)
    return any(2 <= len(own) <= few and len(other) > 1 and not own & other for own, other in pairs)
