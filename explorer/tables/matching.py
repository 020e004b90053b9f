"""Match a file of new rows to the column names, spellings and units of the training table."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

import numpy as np

from explorer.locales import Message
from explorer.tables.cells import Floats, spell
from explorer.tables.column import Ints
from explorer.tables.dataset import Dataset
from explorer.tables.files.units import unit_removed, without_unit
from explorer.tables.findings import Finding
from explorer.tables.scales import Scale, another_unit, rescaled
from explorer.tables.steps import Logarithm, RenameColumn, Respell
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
        if finding := another_unit(name, old, new):
            findings.append(finding)
        elif bare:
            findings.append(replace(unit_removed(name, columns[name]), button=None, arguments={}))
        columns[name] = bare or columns[name]
    return replace(rows, columns=columns), findings


def with_training_logarithms(
    data: Dataset, rows: Table, as_read: Collection[str], row_numbers: Ints
) -> tuple[Table, list[Message]]:
    """Take the logarithms that were taken in the training table, and note any that do not exist.

    `as_read` are the file's own column names. One that is called ln(…) has logarithms already.
    """
    names: dict[Logarithm, str] = {}  # what each one's column is called now
    for step in data.steps:
        if isinstance(step, Logarithm) and step.title not in as_read:
            names[step] = step.column
        elif isinstance(step, RenameColumn):
            names = {log: step.name if n == step.column else n for log, n in names.items()}
    columns, notes = dict(rows.columns), []
    for step, name in names.items():
        if name not in columns:
            continue
        if len(lacking := np.flatnonzero(columns[name].numbers <= 0)):
            note = Message(
                "Row {row:,} has {value} in “{name}”, which has no logarithm, so that value counts "
                "as missing. Rows like it: {count:,}.",
                row=int(row_numbers[lacking[0]]),
                value=columns[name].text_at(int(lacking[0])),
                name=step.column,
                count=len(lacking),
            )
            notes.append(note)
        columns[name] = step.of_column(columns[name])
    return replace(rows, columns=columns), notes


def in_training_units(data: Dataset, rows: Table, row_numbers: Ints) -> tuple[Table, list[Message]]:
    """Convert percentages, and note what was changed or still looks like another unit."""
    names = [
        name
        for name in data.number_columns
        if name in rows.columns
        and not any(np.isnan(table[name].numbers).all() for table in (data.table, rows))
    ]
    rows, notes = rescaled({name: Scale.of(data.table[name]) for name in names}, rows)
    for name in names:
        notes += _out_of_range(name, data.table[name].numbers, rows[name].numbers, row_numbers)
    return rows, notes


def _names(training: Table, rows: Table, old_names: Mapping[str, str]) -> list[str]:
    """Return the new columns' names in training, allowing for renames and for letter case."""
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


def _size(numbers: Floats) -> float:
    return float(np.nanmean(abs(numbers)))


def _out_of_range(name: str, old: Floats, new: Floats, row_numbers: Ints) -> Iterator[Message]:
    """Warn if new values lie so far from the training range that their unit may differ."""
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
