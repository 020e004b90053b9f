"""Find totals and subtotals by their sums, whatever their labels say.

A real row can be a sum by chance. So a sum is believed by how many digits it gets right, and
never if the row also has an everyday value, such as a class, that its rows do not all share.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.tables import buffers, cells
from explorer.tables.cells import Floats
from explorer.tables.column import Bools, Column, Ints
from explorer.tables.table import Table

COLUMNS = 12  # that are looked at
LOOK = 200  # rows that show what a column holds
ROUNDING = 2e-3  # the share by which a total may differ from the sum of rounded numbers
GROUP_SIZES = (64, 1024, 16_384)  # a subtotal is sought within each in turn
TRIAL = 20  # subtotals that must convince before more are sought

# Digits that must be right. A marked row has a gap or a label of its own, and a plain one has not.
MARKED_TOTAL, PLAIN_TOTAL = 0.6, 3.0
EVERY_GROUP, SOME_GROUPS = 1.5, 4.0


@dataclass(frozen=True, eq=False)
class Sum:
    """One row seems to add up some others."""

    row: int
    parts: Ints


@dataclass(frozen=True)
class Evidence:
    digits: float
    is_marked: bool


@np.errstate(over="ignore", invalid="ignore")  # a sum that overflows agrees with nothing
def summing_rows(table: Table, among: Bools) -> list[int]:
    """Return the positions of the rows that add up others, looking only `among` some."""
    rows = np.flatnonzero(among)
    if len(rows) < 4:
        return []
    ledger = Ledger.of(table, rows)
    if not ledger.amounts:
        return []
    # A subtotal stands below its group or above it, and a grand total may come before them all.
    orders = (rows, rows[::-1], rows[1:], rows[-2::-1])
    subtotals = max((ledger.subtotals(order) for order in orders), key=len)
    if subtotals:
        rows = np.setdiff1d(rows, subtotals)
    return subtotals + ledger.grand_total(rows)


@dataclass(frozen=True, eq=False)
class Ledger:
    """A ledger holds a table's columns of numbers apart from its columns of labels."""

    amounts: list[Column]
    labels: list[Column]
    sample: Ints  # rows, evenly spread

    @staticmethod
    def of(table: Table, rows: Ints) -> "Ledger":
        sample = rows[:: len(rows) // LOOK + 1]
        columns = list(table.columns.values())
        if len(columns) > COLUMNS:
            columns = columns[: COLUMNS - 2] + columns[-2:]  # the class is often last
        amounts = [column for column in columns if _holds_amounts(_texts(column, sample))]
        labels = [column for column in columns if column not in amounts]
        return Ledger(amounts, labels, sample)

    @cached_property
    def sampled(self) -> dict[Column, list[str]]:
        return {column: _texts(column, self.sample) for column in self.amounts + self.labels}

    def numbers(self, rows: Ints | list[int]) -> Floats:
        """Return those rows' amounts, with 0 for a gap."""
        return np.nan_to_num(np.column_stack([column.numbers[rows] for column in self.amounts]))

    def grand_total(self, rows: Ints) -> list[int]:
        """Find a row that adds up all the others: it holds half of a column's sum."""
        if len(rows) < 4:
            return []
        halves: set[int] = set()
        for column in self.amounts:
            numbers = column.numbers if len(rows) == len(column.numbers) else column.numbers[rows]
            half = _sum(numbers) / 2
            # Beside negative numbers a total need not be the largest, but it is at one end.
            extreme = np.fmax.reduce(numbers) if half > 0 else np.fmin.reduce(numbers)
            if _agree(extreme, half):
                halves.add(int(np.argmax(numbers == extreme)))
            halves.update(i for i in (0, len(rows) - 1) if _agree(numbers[i], half))
        for i in sorted(halves):
            total = Sum(int(rows[i]), np.delete(rows, i))
            found = self.evidence(total, {total.row})
            if found and found.digits >= (MARKED_TOTAL if found.is_marked else PLAIN_TOTAL):
                return [total.row]
        return []

    def subtotals(self, order: Ints) -> list[int]:
        """Find the rows that add up the group before them, when rows are read in that order."""
        sums: list[Sum] = []
        for found in self._running_sums(order):
            sums.append(found)
            if len(sums) == TRIAL and not self._believed(sums, rows=0):
                return []
        return self._believed(sums, len(order))

    def _running_sums(self, order: Ints) -> Iterator[Sum]:
        start = 0
        unsummed: list[int] = []  # subtotals that no higher one has added up yet
        while start < len(order):
            found = self._sum_of_subtotals(int(order[start]), unsummed)
            if found:
                del unsummed[-len(found.parts) :]
                start += 1
            else:
                found = self._sum_of_group(order[start:])
                if not found:
                    return
                start += len(found.parts) + 1
            unsummed.append(found.row)
            yield found

    def _sum_of_subtotals(self, row: int, subtotals: list[int]) -> Sum | None:
        if not subtotals:
            return None
        latest_first = np.array(subtotals[: -LOOK - 1 : -1])
        [stated] = self.numbers([row])
        right = _agree(stated, self.numbers(latest_first).cumsum(axis=0)).sum(axis=1)
        if 2 * right.max() <= np.count_nonzero(stated):
            return None
        return Sum(row, latest_first[: right.argmax() + 1])

    def _sum_of_group(self, order: Ints) -> Sum | None:
        for size in GROUP_SIZES:
            right = self._columns_summed(order[:size])
            # Chance makes sums of a group's first rows, so the last of the best is tried first.
            for i in np.argsort(right, kind="stable")[:-4:-1]:
                found = Sum(int(order[i + 1]), order[: i + 1])
                if right[i] and self.evidence(found, totals=None):
                    return found
            if size >= len(order):
                break
        return None

    def _columns_summed(self, rows: Ints) -> Ints:
        """Count, for each row after the first, the columns in which it adds up all before it."""
        right = np.zeros(len(rows) - 1, np.int8)
        for column in self.amounts:  # one at a time, which is quicker than stacking them
            numbers = column.numbers[rows]
            numbers[np.isnan(numbers)] = 0
            right += _agree(numbers[1:], numbers[:-1].cumsum())
        return right

    def _believed(self, sums: list[Sum], rows: int) -> list[int]:
        """Judge subtotals together. Fewer digits will do if they leave out none of the rows."""
        totals = {each.row for each in sums}
        digits = {}  # by the amounts, since a pattern that repeats is one coincidence
        believed = []
        covered = 0
        for each in sums:
            found = self.evidence(each, totals)
            if found and (found.is_marked or found.digits >= SOME_GROUPS):
                digits[self.numbers([each.row]).tobytes()] = max(found.digits, 0)
                believed.append(each.row)
                covered += 1 + sum(part not in totals for part in each.parts.tolist())
        is_whole = len(believed) > 1 and covered >= rows - 1
        needed = EVERY_GROUP if is_whole else SOME_GROUPS
        return believed if sum(digits.values()) >= needed else []

    def evidence(self, total: Sum, totals: set[int] | None) -> Evidence | None:
        """Weigh a sum. Return None if its row is like any other.

        Until all `totals` are known, the row is compared with its own parts alone.
        """
        digits = 0.0
        is_marked = False
        has_key = False
        nearby = total.parts[:LOOK]
        for column in self.labels + self.amounts:  # an everyday label settles it soonest
            text = column.text_at(total.row)
            stated = column.numbers[total.row] if column in self.amounts else np.nan
            if not np.isnan(stated):
                parts = column.numbers[total.parts]
                if _agree(stated, _sum(parts)) or stated == _sum(parts):
                    digits += _digits_right(stated, parts)
                    continue
            own = _texts(column, nearby)
            data = self._data_texts(column, totals) or own
            others = own + data
            repeats = len(set(data)) <= 0.75 * len(data)
            if cells.is_gap_among_numbers(text):
                is_marked |= totals is None or others.count(text) <= len(others) / 2
            elif set(own) == {text}:  # the name of the group
                has_key |= len(set(others)) > 1
            elif text in others and (repeats or column in self.labels):
                return None
            elif np.isnan(stated):
                is_marked |= repeats or column in self.amounts
            else:
                digits -= 0.5  # it may be a mean or a rate, but more likely this row is real
        if has_key and not is_marked:
            return None
        return Evidence(digits, is_marked)

    def _data_texts(self, column: Column, totals: set[int] | None) -> list[str]:
        if totals is None:
            return []
        sampled = zip(self.sample.tolist(), self.sampled[column], strict=True)
        return [text for row, text in sampled if row not in totals]


def _texts(column: Column, rows: Ints) -> list[str]:
    return buffers.texts_at(buffers.arrow(column.texts), rows)


def _holds_amounts(texts: list[str]) -> bool:
    filled = [text for text in texts if not cells.is_gap_among_numbers(text)]
    return sum(map(cells.looks_like_number, filled)) > len(filled) / 2


def _sum(numbers: Floats) -> float:
    total = numbers.sum()
    return float(np.nansum(numbers) if np.isnan(total) else total)


def _agree(stated: Floats | float, summed: Floats | float) -> Bools:
    """Compare totals with sums. Zeros agree too easily to count."""
    return np.asarray(np.abs(stated - summed) < ROUNDING * np.abs(stated))


def _digits_right(stated: float, parts: Floats) -> float:
    """Measure how unlikely a sum is by chance: 10 + 20 = 30 is no more so than 1 + 2 = 3."""
    addends = np.abs(parts[np.abs(parts) > 0])
    if len(addends) < 2 or not stated:
        return 0
    millionths = np.rint(np.minimum(addends[:LOOK], 1e12) * 1e6).astype(np.int64)
    grain = max(np.gcd.reduce(millionths), 1) / 1e6
    error = abs(stated - _sum(parts))
    return float(np.log10(abs(stated) / max(grain, error)))
