"""A file of new rows, brought to the names, spellings and units of the training table."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.locales import Message
from explorer.tables.cells import Floats, contain, spell
from explorer.tables.column import Column
from explorer.tables.dataset import Dataset
from explorer.tables.table import Table

FEW_ROWS = 5  # fewer can all be small by chance
MUCH_SMALLER = 20


def matched(data: Dataset, rows: Table) -> tuple[Table, list[Message]]:
    """With a note of what was changed, or still looks wrong."""
    columns, notes = dict(zip(_names(data.table, rows), rows.columns.values(), strict=True)), []
    for name in (name for name in [*data.columns_of("category"), data.target] if name in columns):
        if meant := _merged_initials(data, name):
            columns[name] = Column(columns[name].texts.replace(meant))
    for name in (name for name in data.number_columns if name in columns):
        old, new = data.table[name], columns[name]
        if np.isnan(old.numbers).all() or np.isnan(new.numbers).all():
            continue
        if (factor := _percent_factor(old, new)) != 1:
            columns[name] = Column(pd.Series((new.numbers * factor).round(12), rows.index))
            notes.append(
                Message(
                    "“{name}” is in percent in one file and in fractions in the other, so its new "
                    "values are multiplied by {factor}.",
                    name=name,
                    factor=spell(factor),
                )
            )
        notes += _out_of_range(name, old.numbers, columns[name].numbers)
    return replace(rows, columns=columns), notes


def _names(training: Table, rows: Table) -> list[str]:
    """A name that differs from an absent column's only in letter case is that column."""
    absent = {name.casefold(): name for name in training.columns if name not in rows.columns}
    return [n if n in training.columns else absent.pop(n.casefold(), n) for n in rows.columns]


def _merged_initials(data: Dataset, name: str) -> dict[str, str]:
    """Those that the training table had when it was loaded, and has no longer."""
    if name not in data.original.table.columns:
        return {}
    was, now = data.original.table[name].categories, data.table[name].categories
    return {letter: word for letter, word in was.initials.items() if letter not in now.values}


def _percent_factor(old: Column, new: Column) -> float:
    """A workbook stores 12% as 0.12, and a CSV as 12%. Sizes tell that from a bare 12."""
    signed = [bool(contain(column.texts, "[%％]").any()) for column in (old, new)]
    if signed == [True, False] and _size(old.numbers) > 10 * _size(new.numbers) > 0:
        return 100
    if signed == [False, True] and _size(new.numbers) > 10 * _size(old.numbers):
        return 0.01
    return 1


def _size(numbers: Floats) -> float:
    return float(np.nanmean(abs(numbers)))


def _out_of_range(name: str, old: Floats, new: Floats) -> Iterator[Message]:
    low, high, known = np.nanmin(old), np.nanmax(old), np.count_nonzero(~np.isnan(new))
    known_range = {"name": name, "low": spell(low), "high": spell(high)}
    far = np.flatnonzero((new < 2 * low - high) | (new > 2 * high - low))
    if ((new < low) | (new > high)).sum() > known / 2:
        yield Message(
            "Most of “{name}” lies outside the training range, {low} to {high}. "
            "Check its unit and decimal mark.",
            **known_range,
        )
    elif known >= FEW_ROWS and _size(old) > MUCH_SMALLER * _size(new) > 0:
        yield Message(
            "“{name}” is far smaller than in training, where it ran from {low} to {high}. "
            "Check its unit and decimal mark.",
            **known_range,
        )
    elif len(far):
        yield Message(
            "Row {row:,} has {value} in “{name}”, far outside the training range, {low} to {high}. "
            "Do not trust its answer. Rows like it: {count:,}.",
            row=int(far[0]) + 1,
            value=spell(new[far[0]]),
            count=len(far),
            **known_range,
        )
