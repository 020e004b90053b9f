"""Find rows that stand among the data and are none: names, units and totals."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from explorer.locales import Message
from explorer.tables import buffers, cells
from explorer.tables.files.notes import TOTAL
from explorer.tables.files.totals import summing_rows
from explorer.tables.files.units import without_unit
from explorer.tables.kinds import MOSTLY
from explorer.tables.table import Table, distinct_names, some

LOOK = 200  # rows that show what a column holds
PARSED = 20  # filled cells that show whether those are numbers
_MEAN = re.compile(r"(?i)(?:average|mean|mittelwert|平均值?)[:：]?")
_SUBTOTAL = r"(?i)^(?:sub-? ?total|zwischensumme|小 ?计)[:：]?$"


@dataclass(frozen=True)
class LayoutIssue:
    sign: Message  # what was noticed
    cure: Message  # what would mend it
    mended: Table


def _holds_numbers(texts: list[str]) -> bool:
    filled = [text for text in texts if not cells.is_gap_among_numbers(text)]
    sample = filled[:PARSED]
    return bool(sample) and sum(map(_is_number, sample)) >= MOSTLY * len(sample)


def _is_number(text: str) -> bool:
    return not np.isnan(cells.to_number(text))


def _heads(table: Table) -> Iterator[list[str]]:
    """Yield the first texts of each column."""
    for column in table.columns.values():
        yield buffers.arrow(column.texts)[:LOOK].to_pylist()


def second_header(table: Table) -> LayoutIssue | None:
    """Find a row of units, or the lower half of a two-row header."""
    if len(table) < 4 or any(_looks_like_data(first, below) for first, *below in _heads(table)):
        return None
    heads = list(_heads(table))
    row = [texts[0] for texts in heads]
    above_numbers = [first for first, *below in heads if _holds_numbers(below)]
    words = [first for first in above_numbers if not cells.is_gap_among_numbers(first)]
    grouped = written_names(table)[1:] != list(table.columns)[1:]
    dashes = set(row) - {""} == {"-"}  # units of columns that have none
    if not (words or dashes or (grouped and all(row))):
        return None
    rest = table.take(np.arange(1, len(table)))
    shown = some(filter(None, row), 5)
    if not grouped:
        sign = Message("The first row looks like units or descriptions: {cells}.", cells=shown)
        return LayoutIssue(sign, Message("Remove that row"), rest)
    names = _joined_names(written_names(table), row)
    joined = dict(zip(distinct_names(names), rest.columns.values(), strict=True))
    sign = Message("The header seems to go on in the first row: {cells}.", cells=shown)
    return LayoutIssue(sign, Message("Join the two into one header"), replace(rest, columns=joined))


def written_names(table: Table) -> list[str]:
    """Undo the numbers that empty and repeated names were given. "income (2023)" keeps its own."""
    names: list[str] = []
    for position, name in enumerate(table.columns, 1):
        stem, _, number = name.rpartition(" ")
        if name == f"({position})":
            names.append("")
        elif stem in table.columns and number == f"({names.count(stem) + 1})":
            names.append(stem)
        else:
            names.append(name)
    return names


def _looks_like_data(text: str, below: list[str]) -> bool:
    if _is_number(text):
        return True
    return bool(text) and text in below and not _holds_numbers(below)


def _joined_names(upper_row: list[str], lower_row: list[str]) -> list[str]:
    """Name each column by its lower header, and by its group too where that is not enough."""
    names = []
    group = ""
    for upper, lower in zip(upper_row, lower_row, strict=True):
        group = upper or group  # a merged cell is saved in its first column only
        is_enough = lower and lower_row.count(lower) == 1
        names.append(lower if is_enough else f"{group} {lower}")
    return names


def total_rows(table: Table) -> LayoutIssue | None:
    """Find totals and subtotals: by their labels, and among the other rows by their sums."""
    end = len(table)
    earliest = max(3, len(table) - 3)
    while end > earliest and _is_named_total(table, end - 1):
        end -= 1
    totals = np.arange(len(table)) >= end
    if len(table) > 3 and _is_named_total(table, 0):
        totals[0] = True
    for column in list(table.columns.values())[:3]:
        totals |= column.has_word(_SUBTOTAL)
    totals[summing_rows(table, ~totals)] = True
    if not totals.any() or totals.all():
        return None
    first = int(totals.argmax())
    row = filter(None, (column.texts.array[first] for column in table.columns.values()))
    sign = Message("Row {row:,} looks like a total: {cells}.", row=first + 1, cells=some(row, 5))
    if totals.sum() > 1:
        sign = Message("{sign} Rows like it: {count:,}.", sign=sign, count=int(totals.sum()))
    return LayoutIssue(sign, Message("Remove the totals"), table.take(~totals))


def _is_named_total(table: Table, position: int) -> bool:
    row = [(column, column.text_at(position)) for column in table.columns.values()]
    filled = [(column, text) for column, text in row if text and text not in cells.DASHES]
    words = [(column, text) for column, text in filled if not _is_number(text)]
    if len(words) != 1 or len(filled) == 1:
        return False
    has_gaps = len(filled) < len(row)
    [(column, text)] = words
    # "Average" may be a grade like any other, but then its row is complete.
    named = TOTAL.fullmatch(text) or (_MEAN.fullmatch(text) and has_gaps)
    return bool(named and (column.texts == text).sum() == 1)


def repeated_header(table: Table) -> LayoutIssue | None:
    """Find rows that repeat the header, as they do where two files were joined."""
    repeats = np.ones(len(table), bool)
    for name, column in zip(written_names(table), table.columns.values(), strict=True):
        repeats &= (column.texts == name).to_numpy(bool)
        if not repeats.any():
            return None
    if repeats.all() or len(table.columns) < 2:
        return None
    sign = Message("Row {row:,} repeats the header.", row=int(repeats.argmax()) + 1)
    return LayoutIssue(sign, Message("Remove that row"), table.take(~repeats))


def units_in_cells(table: Table) -> LayoutIssue | None:
    """Find numbers that would be counted as categories, because of the unit beside them."""
    bare = {
        name: found for name, column in table.columns.items() if (found := without_unit(column))
    }
    if not bare:
        return None
    sign = Message(
        "The numbers in {names} have a unit beside them.", names=some(f"“{name}”" for name in bare)
    )
    mended = replace(table, columns={**table.columns, **bare})
    return LayoutIssue(sign, Message("Keep just the numbers"), mended)


LAYOUT_CHECKS = (repeated_header, second_header, total_rows, units_in_cells)
