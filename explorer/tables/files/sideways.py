"""Detect and transpose a table that is printed sideways, as books do to save room."""

import re
from collections.abc import Iterator
from itertools import permutations

from explorer.locales import Message
from explorer.tables import limits
from explorer.tables.cells import looks_like_number
from explorer.tables.files.other_rows import written_names
from explorer.tables.files.splitting import Record
from explorer.tables.findings import Finding, quoted
from explorer.tables.table import Table

FEWEST_CASES, MOST_CASES = 4, 200
_COUNTER = re.compile(r"(\D{0,8}?)([0-9]{1,3})")  # 7, D7 or 样本7


def transposed(table: Table, has_header: bool) -> Iterator[Record]:
    """Make a record of each column, numbered from 1. The header is a row like the others."""
    limits.COLUMNS.check(len(table) + has_header)
    lines = [written_names(table), *table.rows()] if has_header else table.rows()
    return enumerate(map(list, zip(*lines, strict=True)), 1)


def lying_sideways(table: Table, has_header: bool) -> Iterator[Finding]:
    """Suggest transposing, if each line seems to be a feature and each column a case."""
    cases = len(table.columns) - 1
    if not max(FEWEST_CASES, len(table) + 1) <= cases <= MOST_CASES:
        return
    lines, top = table.rows(), written_names(table)
    is_numbered = has_header and _count_up(top[1:])
    # Names such as q1, q2 may as well be an upright table's, and then the cells must tell.
    may_be_names = is_numbered and not top[1].isdigit()
    if has_header and not is_numbered:
        if len(set(top[1:])) == cases and not all(map(looks_like_number, top[1:])):
            return  # each column has a name of its own
        lines.insert(0, top)
    if lines and _count_up(lines[0][1:]):  # the numbers of the cases, read as a row
        del lines[0]
    if _are_named(lines) and _has_line_of_classes(lines, cases, apart=may_be_names):
        message = Message(
            "This table seems to be transposed, with a row for each of {names}.",
            names=quoted(line[0] for line in lines),
        )
        yield Finding("sideways", message, Message("Swap rows and columns"), {"transpose": True})


def _count_up(names: list[str]) -> bool:
    """Return whether names count upwards, as 1, 2, 3 or D1, D2, D3 do."""
    matches = [match for name in names if (match := _COUNTER.fullmatch(name))]
    if len(matches) < len(names) or len({match[1] for match in matches}) > 1:
        return False
    first = int(matches[0][2])
    return [int(match[2]) for match in matches] == list(range(first, first + len(names)))


def _are_named(lines: list[list[str]]) -> bool:
    names = {line[0] for line in lines}
    return len(names) == len(lines) and all(name and not looks_like_number(name) for name in names)


def _has_line_of_classes(lines: list[list[str]], cases: int, apart: bool) -> bool:
    """Return whether one line has a few values, as classes do, and another line varies.

    If `apart`, the two lines must share no value.
    """
    values = [set(line[1:]) - {""} for line in lines]
    pairs = (pair for pair in permutations(values, 2) if not (apart and pair[0] & pair[1]))
    return any(2 <= len(classes) <= cases / 2 and len(other) > 1 for classes, other in pairs)
