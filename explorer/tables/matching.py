"""A file of new rows, brought to the names, spellings and units of the training table."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.locales import Message
from explorer.tables.cells import Floats, contain, spell
from explorer.tables.column import Column, Ints
from explorer.tables.dataset import Dataset
from explorer.tables.files.units import unit_removed, without_unit
from explorer.tables.findings import Finding
from explorer.tables.steps import RenameColumn, Respell
from explorer.tables.table import Table

FEW_ROWS = 5  # fewer can all be small by chance
MUCH_SMALLER = 20


def with_training_words(data: Dataset, rows: Table) -> Table:
    """Rename columns and replace values as was done to the training table."""
    respellings: list[Respell] = []
    old_names: dict[str, str] = {}  # and what each is called now
    for step in data.steps:
        if isinstance(step, Respell):
            respellings.append(step)
        elif isinstance(step, RenameColumn):
            now = {step.column: step.name}
            old_names = {old: now.get(new, new) for old, new in old_names.items()} | now
            respellings = [replace(r, column=now.get(r.column, r.column)) for r in respellings]
    columns = dict(zip(_names(data.table, rows, old_names), rows.columns.values(), strict=True))
    for step in respellings:
        if step.column in columns:
            columns[step.column] = step.respelt(columns[step.column]) or columns[step.column]
    return replace(rows, columns=columns)


def without_training_units(data: Dataset, rows: Table) -> tuple[Table, list[Finding]]:
    """Remove the unit from the cells of each number column, and report one that is another."""
    columns, findings = dict(rows.columns), []
    for name in (name for name in data.number_columns if name in columns):
        bare = without_unit(columns[name])
        old, new = data.table[name].unit, (bare or columns[name]).unit
        if old and new and old.casefold() != new.casefold():
            findings.append(Finding("unit", another_unit(old, new), columns=(name,)))
        elif bare:
            findings.append(replace(unit_removed(name, columns[name]), button=None, arguments={}))
        columns[name] = bare or columns[name]
    return replace(rows, columns=columns), findings


def another_unit(old: str, new: str) -> Message:
    return Message(
        "the numbers are in {new}, but the model learnt from numbers in {old}, and nothing was "
        "converted. Do not trust the answers until both have one unit.",
        old=old,
        new=new,
    )


def in_training_units(data: Dataset, rows: Table, row_numbers: Ints) -> tuple[Table, list[Message]]:
    """Convert percentages, and note what was changed or still looks like another unit."""
    columns, notes = dict(rows.columns), []
    for name in (name for name in data.number_columns if name in columns):
        old, new = data.table[name], columns[name]
        if np.isnan(old.numbers).all() or np.isnan(new.numbers).all():
            continue
        factor = _percent_factor(old, new)
        if factor != 1:
            columns[name] = Column(pd.Series((new.numbers * factor).round(12), rows.index))
            notes.append(
                Message(
                    "“{name}” is in percent in one file and in fractions in the other, so its new "
                    "values are multiplied by {factor}.",
                    name=name,
                    factor=spell(factor),
                )
            )
        notes += _out_of_range(name, old.numbers, columns[name].numbers, row_numbers)
    return replace(rows, columns=columns), notes


def _names(training: Table, rows: Table, old_names: Mapping[str, str]) -> list[str]:
    """Take a column for an absent one that had its name, or has it in another letter case."""
    absent = [name for name in training.columns if name not in rows.columns]
    meant = {old.casefold(): new for old, new in old_names.items()}
    meant |= {name.casefold(): name for name in absent}
    names = []
    for name in rows.columns:
        other = meant.get(name.casefold())
        if name not in training.columns and other in absent:
            absent.remove(other)
            name = other
        names.append(name)
    return names


def _percent_factor(old: Column, new: Column) -> float:
    """Find the factor: a workbook stores 12% as 0.12, and a CSV as 12%. Sizes tell a bare 12."""
    signed = [bool(contain(column.texts, "[%％]").any()) for column in (old, new)]
    if signed == [True, False] and _size(old.numbers) > 10 * _size(new.numbers) > 0:
        return 100
    if signed == [False, True] and _size(new.numbers) > 10 * _size(old.numbers):
        return 0.01
    return 1


def _size(numbers: Floats) -> float:
    return float(np.nanmean(abs(numbers)))


def _out_of_range(name: str, old: Floats, new: Floats, row_numbers: Ints) -> Iterator[Message]:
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
            row=int(row_numbers[far[0]]),
            value=spell(new[far[0]]),
            count=len(far),
            **known_range,
        )
