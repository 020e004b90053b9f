"""Find the rows that summarise the others: totals, subtotals, means and the like.

A label alone proves nothing, since "Total" may be a category, and a real row can be a sum by
chance. So a row needs both a mark of its own and the right number.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from explorer.tables import buffers, cells
from explorer.tables.cells import Floats
from explorer.tables.column import Bools, Column, Ints
from explorer.tables.table import Table

LABEL_COLUMNS = 3  # in which a subtotal's label is sought
NUMBER_COLUMNS = 12  # whose numbers are checked
LAST_ROWS = 12  # in which a label is sought in any column
SAMPLE_ROWS = 200  # rows that show what a column holds
GROUPS = 50  # that a subtotal of subtotals may span
ROUNDING = 2e-3  # the share by which a total may differ from the sum of rounded numbers
MOSTLY = 0.8

_SUM = r"(?:grand |sub-? ?)?totals?|sum|(?:gesamt|zwischen)?(?:summe|ergebnis)|gesamt"
_CHINESE_SUM = r"[合总小] ?计|总和|汇总"
TOTAL = re.compile(rf"(?i)(?:{_SUM}|{_CHINESE_SUM})[:：]?")
_HAS_TOTAL = rf"(?i)(?:^| )(?:{_SUM})(?:$|[ :：])|{_CHINESE_SUM}"  # as in "North total"
_STATISTICS: dict[str, list[Callable[[Floats], Any]]] = {
    r"average|avg\.?|mean|mittelwert|平均[值数]?|均值": [np.mean],
    r"s\.?d\.?|st(?:andar)?d\.? ?(?:dev\w*\.?)?|stdev|标准差": [partial(np.std, ddof=1), np.std],
    r"var|variance|方差": [partial(np.var, ddof=1), np.var],
    r"median|中位数": [np.median],
    r"min|minimum|最小值": [np.min],
    r"max|maximum|最大值": [np.max],
    r"n|count|计数": [len],
}
_STATISTIC = rf"(?i)^(?:{'|'.join(_STATISTICS)})[:：]?$"


@np.errstate(all="ignore")  # a sum that overflows agrees with nothing
def summary_rows(table: Table) -> tuple[list[int], int | None]:
    """Return the positions of the summaries, and of a last row that only has the label of one."""
    if len(table) < 3:
        return [], None
    totals, statistics = _labels(table)
    is_data = np.ones(len(table), bool)
    is_data[[*totals, *statistics]] = False
    ends = [i for i in _ends(is_data) if _is_marked(table, i)]
    gapped = [] if totals else _rows_with_an_empty_label(table)
    if not (totals or statistics or ends or gapped):
        return [], None
    columns = _number_columns(table)
    found = _sums(columns, totals, is_data) or _unlabelled_subtotals(columns, gapped, is_data)
    is_data[found] = False
    # "Average" may be a grade, so a complete row needs more than one number to agree.
    found += [
        i
        for i, label in statistics.items()
        if _agreeing(columns, i, label, is_data) >= 2 - _has_gap(table, i)
    ]
    found += [i for i in ends if is_data[i] and _is_grand_total(columns, i, is_data)]
    last, labels = len(table) - 1, list((totals | statistics).values())
    label = (totals | statistics).get(last, "")
    is_named = TOTAL.fullmatch(label) or (last in statistics and _has_gap(table, last))
    is_doubtful = is_named and labels.count(label) == 1 and last not in found
    return sorted(found), last if is_doubtful else None


def _labels(table: Table) -> tuple[dict[int, str], dict[int, str]]:
    """Find the rows that are labelled as a total, and as a statistic, by their positions."""
    totals: dict[int, str] = {}
    statistics: dict[int, str] = {}
    start = max(len(table) - LAST_ROWS, 0)
    columns = list(table.columns.values())
    for j, column in enumerate(columns[:NUMBER_COLUMNS] + columns[NUMBER_COLUMNS:][-1:]):
        array = buffers.arrow(column.texts)
        last = dict(enumerate(array[start:].to_pylist(), start))
        totals |= {i: text for i, text in last.items() if re.search(_HAS_TOTAL, text)}
        named = {i: text for i, text in last.items() if re.match(_STATISTIC, text)}
        statistics |= {i: text for i, text in named.items() if (column.texts == text).sum() == 1}
        if j < LABEL_COLUMNS and start:
            rows = np.flatnonzero(column.has_word(_HAS_TOTAL))
            totals |= zip(rows.tolist(), buffers.texts_at(array, rows), strict=True)
    end = len(table)
    while end - 1 in totals or end - 1 in statistics:
        end -= 1
    return totals, {i: text for i, text in statistics.items() if i >= end}  # which close the table


def _rows_with_an_empty_label(table: Table) -> list[int]:
    """List the rows with an empty text cell, if they are few enough to be subtotals."""
    is_empty = np.zeros(len(table), bool)
    for column in list(table.columns.values())[:NUMBER_COLUMNS]:
        if not _holds_numbers(column):
            is_empty |= buffers.lengths(buffers.arrow(column.texts)) == 0
    is_few = 2 <= is_empty.sum() <= min(SAMPLE_ROWS, len(table) / 2)
    return list(np.flatnonzero(is_empty).tolist()) if is_few else []


def _unlabelled_subtotals(columns: list[Column], rows: list[int], is_data: Bools) -> list[int]:
    """Return the rows if every one of them is a sum in most columns, and otherwise none."""
    others = is_data.copy()
    others[rows] = False
    labels = dict.fromkeys(rows, "")
    summed = [_sums([column], labels, others) == rows for column in columns[:NUMBER_COLUMNS]]
    return rows if 2 * sum(summed) > len(summed) else []


def _ends(is_data: Bools) -> list[int]:
    """Return the first and the last data row, where an unlabelled total may be."""
    first, last = int(is_data.argmax()), len(is_data) - 1 - int(is_data[::-1].argmax())
    return [first, last] if is_data.sum() > 3 else []


def _has_gap(table: Table, row: int) -> bool:
    return any(cells.is_gap_among_numbers(c.text_at(row)) for c in table.columns.values())


def _is_marked(table: Table, row: int) -> bool:
    """Return whether a row has a gap or a word of its own, and no word that other rows have."""
    is_marked = False
    for column in table.columns.values():
        text = column.text_at(row)
        if cells.looks_like_number(text):
            continue
        others = buffers.arrow(column.texts)[1 : min(SAMPLE_ROWS, len(table) - 1)].to_pylist()
        if cells.is_gap_among_numbers(text):
            is_marked = True
        elif text in others[:-1]:
            return False
        else:
            is_marked |= len(set(others)) < len(others) or any(map(cells.looks_like_number, others))
    return is_marked


def _holds_numbers(column: Column) -> bool:
    texts = buffers.arrow(column.texts)[:SAMPLE_ROWS].to_pylist()
    filled = [text for text in texts if not cells.is_gap_among_numbers(text)]
    return sum(map(cells.looks_like_number, filled)) > len(filled) / 2


def _number_columns(table: Table) -> list[Column]:
    return list(filter(_holds_numbers, list(table.columns.values())[: 4 * NUMBER_COLUMNS]))


def _agree(stated: Floats | float, summed: Floats | float) -> Bools:
    """Compare totals with sums. Zeros agree too easily to count."""
    return np.asarray(np.abs(stated - summed) < ROUNDING * np.abs(stated))


def _sums(columns: list[Column], labels: dict[int, str], is_data: Bools) -> list[int]:
    """Keep the labelled rows that add up the rows before or after them, in some column."""
    rows = np.array(sorted(labels), int)
    borders = np.array([0, *rows, len(is_data) - 1])
    counts = np.concatenate([[0], np.cumsum(is_data)[borders[1:]]])
    addends = np.zeros(len(rows), int)  # the most rows that each is a sum of
    for column in columns[:NUMBER_COLUMNS] if len(rows) else []:
        running = np.cumsum(np.where(is_data, np.nan_to_num(column.numbers), 0))
        sums = np.concatenate([[0], running[borders[1:]]])
        for start, stop in _spans(len(rows)):
            agrees = _agree(column.numbers[rows], sums[stop] - sums[start])
            addends = np.maximum(addends, agrees * (counts[stop] - counts[start]))
    # The rows of a category "Total" are sums only now and then, or repeat the row before them.
    if len(rows) and addends.max() > 1 and np.mean(addends > 0) >= MOSTLY:
        return list(rows[addends > 0].tolist())
    texts = list(labels.values()) if len(rows) <= SAMPLE_ROWS else []
    return [row for row in rows[addends > 1].tolist() if texts.count(labels[row]) == 1]


def _spans(count: int) -> list[tuple[Ints, Ints]]:
    """List the ranges of groups that each labelled row may sum: all, or those next to it."""
    positions = np.arange(1, count + 1)
    spans = [(np.zeros(count, int), np.full(count, count + 1))]
    for groups in range(1, min(count, GROUPS) + 1):
        spans.append((np.maximum(positions - groups, 0), positions))
        spans.append((positions, np.minimum(positions + groups, count + 1)))
    return spans


def _is_grand_total(columns: list[Column], row: int, is_data: Bools) -> bool:
    """Return whether every number of a row that has no label adds up the rest of its column."""
    stated = [column for column in columns if not np.isnan(column.numbers[row])]
    rests = (np.nansum(column.numbers[is_data]) - column.numbers[row] for column in stated)
    pairs = zip(stated, rests, strict=True)
    return bool(stated) and all(_agree(column.numbers[row], rest) for column, rest in pairs)


def _agreeing(columns: list[Column], row: int, label: str, is_data: Bools) -> int:
    """Count the numbers of a row that are the statistic that it names, if most of them are."""
    name = label.rstrip(":：")
    functions = next(fs for p, fs in _STATISTICS.items() if re.fullmatch(p, name, re.IGNORECASE))
    agreeing = []
    for column in columns:
        stated, numbers = column.numbers[row], column.numbers[is_data]
        numbers = numbers[~np.isnan(numbers)]
        if len(numbers) > 1 and not np.isnan(stated):
            places = len(column.text_at(row).partition(".")[2])
            errors = [abs(stated - function(numbers)) for function in functions]
            agreeing.append(min(errors) <= 0.5001 * 10.0**-places + 1e-9 * abs(stated))
    return sum(agreeing) if 2 * sum(agreeing) > len(agreeing) else 0
