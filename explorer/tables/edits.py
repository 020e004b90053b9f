"""What the editor can do to a dataset. Rows are named by their labels in the index."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import limits
from explorer.tables.cells import tidy_one
from explorer.tables.column import Column
from explorer.tables.dataset import TYPED, UNDECIDED, Dataset
from explorer.tables.files.decimals import with_points
from explorer.tables.files.records import FileFormat, split
from explorer.tables.kinds import COUNTED, DECIMALS, FEW_VALUES, Guess, guess_kind
from explorer.tables.table import Table, distinct_names
from explorer.tables.targets import CLASS_NAMES, OFFERED, holds_labels


def write(data: Dataset, row: int, column: int, block: Sequence[Sequence[str]]) -> Dataset:
    """Put a block of cells with its corner at a row and column, growing the table to hold it."""
    table, height = data.table, len(block)
    top = table.position_of(row) if row in table.index else len(table)
    right = column + max(map(len, block))
    limits.check_shape(top + height, right)
    while len(data.table.columns) < right:
        data = add_column(data, at=len(data.table.columns))
    table = _grown(data.table, top + height, first_label=row)

    columns, guesses = dict(table.columns), {}
    for j, name in enumerate(list(columns)[column:right]):
        texts = [tidy_one(line[j]) if j < len(line) else "" for line in block]
        columns[name] = columns[name].written(top, texts)
        if data.guesses[name] == UNDECIDED and any(texts):
            guesses[name] = _first_guess(name, columns[name], height)
    return data.edited(replace(table, columns=columns), guesses=guesses)


def _first_guess(name: str, column: Column, cells_written: int) -> Guess:
    """Guess a new column's kind. With under four cells, only decimals count as evidence."""
    if cells_written >= 4:
        return guess_typed(name, column)
    if not len(column.strays) and column.texts.str.contains(".", regex=False).any():
        return DECIMALS
    return TYPED


def guess_typed(name: str, column: Column) -> Guess:
    """Guess the kind of a pasted column. As in homework, a few whole numbers are categories."""
    guess = guess_kind(name, column)
    if guess.kind != "number" or len(column.strays):
        return guess
    numbers = column.numbers[~np.isnan(column.numbers)]
    distinct = len(np.unique(numbers))
    few = distinct <= 4 or distinct <= min(FEW_VALUES, len(numbers) - 1)
    return COUNTED if few and not (numbers % 1).any() else guess


def as_typed(data: Dataset) -> Dataset:
    """Guess a pasted table as homework is laid out: the class is last, unless one is named so."""
    guesses = {name: guess_typed(name, column) for name, column in data.table.columns.items()}
    last, candidates = list(guesses)[-1], data.candidates
    is_named = len(candidates) == 1 and data.target.casefold() in CLASS_NAMES
    if holds_labels(data.table[last], guesses[last].kind) and not is_named:
        rivals = [] if data.target == last else [name for name in candidates if name != last]
        candidates = (last, *rivals)[:OFFERED]
    return replace(data, guesses=guesses, target=candidates[0], candidates=candidates)


def _grown(table: Table, rows: int, first_label: int) -> Table:
    """Add empty rows until the table has this many."""
    if rows <= len(table):
        return table
    start = max(first_label, table.index.max() + 1 if len(table) else 0)
    index = table.index.append(pd.RangeIndex(start, start + rows - len(table)))
    return Table({name: column.grown(index) for name, column in table.columns.items()}, index)


def clipboard_block(text: str) -> list[list[str]]:
    """Return the cells that a spreadsheet copied, with decimal commas made points."""
    rows = [row or [""] for _, row in split("\n".join(text.splitlines()), "\t")][:-1]
    table = Table.of(pd.DataFrame(rows, dtype="str"))
    return with_points(table, FileFormat(separator="\t"))[0].rows()


def delete_row(data: Dataset, row: int) -> Dataset:
    if row not in data.table.index:
        return data
    position = data.table.position_of(row)
    index = data.table.index.delete(position)
    columns = {name: column.without(position, index) for name, column in data.table.columns.items()}
    return data.edited(Table(columns, index))


def add_column(data: Dataset, at: int | None = None) -> Dataset:
    """Add an empty column: by default the last, or just before the class if that is last."""
    names = list(data.table.columns)
    limits.check_shape(len(data.table), len(names) + 1)
    name = next(f"x{j}" for j in count(len(data.features) + 1) if f"x{j}" not in names)
    names.insert(len(names) - (names[-1] == data.target) if at is None else at, name)
    empty = Column(pd.Series("", data.table.index, dtype="str"))
    columns = {n: data.table.columns.get(n, empty) for n in names}
    return data.edited(replace(data.table, columns=columns), guesses={name: UNDECIDED})


def rename_column(data: Dataset, old: str, new: str) -> Dataset:
    new = tidy_one(new)
    if not new:
        raise InputError(Message("A column needs a name. Type one, or drop the column with ×."))
    if new != old and new in data.table.columns:
        raise InputError(
            Message("There is already a column “{name}”. Pick another name.", name=new)
        )
    return with_names(data, [new if name == old else name for name in data.table.columns])


def with_names(data: Dataset, names: Sequence[str]) -> Dataset:
    renamed = dict(zip(data.table.columns, distinct_names(names), strict=True))
    columns = {new: data.table[old] for old, new in renamed.items()}
    guesses = {new: data.guesses[old] for old, new in renamed.items()}
    named = data.edited(replace(data.table, columns=columns), renamed[data.target], guesses)
    return replace(named, candidates=tuple(renamed[n] for n in data.candidates if n in renamed))


def drop_column(data: Dataset, name: str) -> Dataset:
    if name == data.target:
        raise InputError(
            Message("“{name}” is the class. Predict another column before dropping it.", name=name)
        )
    columns = {n: column for n, column in data.table.columns.items() if n != name}
    return data.edited(replace(data.table, columns=columns))
