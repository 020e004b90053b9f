"""A user's edits to a table, as steps that can be replayed when its file is read again."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import edits
from explorer.tables.column import Column, Ints
from explorer.tables.dataset import Dataset
from explorer.tables.table import Table, abbreviated_list, distinct_names


@dataclass(frozen=True)
class TableStep(ABC):
    column: str | None  # None for a step on whole rows

    @abstractmethod
    def applied(self, data: Dataset) -> Dataset | None:
        """Return the table after this step, or None if it has nothing to act on there."""

    @property
    @abstractmethod
    def description(self) -> Message: ...


def take(data: Dataset, step: TableStep) -> Dataset:
    """Apply a step, and record it in the dataset."""
    after = step.applied(data)
    if after is None:
        return data
    return replace(after, steps=(*data.steps, step))


def replayed(steps: Iterable[TableStep], data: Dataset) -> tuple[Dataset, list[TableStep]]:
    """Replay steps on a new reading of their file. Also return those that no longer apply."""
    missed = []
    for step in steps:
        if isinstance(step, DropColumn) and step.column == data.target:  # pick another class
            others = [name for name in data.table.columns if name != data.target]
            data = replace(data, target=others[-1], candidates=(others[-1],)) if others else data
        after = data
        if step.column is None or step.column in data.table.columns:
            with suppress(InputError):
                after = take(data, step)
        if after is data:
            missed.append(step)
        data = after
    return data, missed


@dataclass(frozen=True)
class Respell(TableStep):
    """Replace values by what they stand for, as Y by Yes. One that becomes "" is missing."""

    column: str
    spellings: tuple[tuple[str, str], ...]  # as written, and as meant

    def respelt(self, column: Column) -> Column | None:
        codes, texts = column.spellings
        meant = {column.key(written): meaning for written, meaning in self.spellings}
        respelt = [meant.get(column.key(text), text) for text in texts.tolist()]
        if not (texts != respelt).to_numpy()[codes].any():
            return None
        cells = pd.Series(respelt, dtype="str").take(codes).set_axis(column.cells.index)
        return replace(column, cells=cells)

    def applied(self, data: Dataset) -> Dataset | None:
        respelt = self.respelt(data.table[self.column])
        return data.with_column(self.column, cells=respelt.cells) if respelt else None

    @property
    def description(self) -> Message:
        written = abbreviated_list(written for written, _ in self.spellings)
        return Message("replacing {values} in “{name}”", values=written, name=self.column)


@dataclass(frozen=True)
class Logarithm(TableStep):
    """Replace a column's numbers by their natural logarithms."""

    column: str

    @property
    def title(self) -> str:
        """What the column is then called."""
        return f"ln({self.column})"

    @staticmethod
    def of_column(column: Column) -> Column:
        """Take the logarithms, to six places. A cell that has none becomes missing."""
        positive = np.where(column.numbers > 0, column.numbers, np.nan)
        return replace(column, cells=pd.Series(np.log(positive).round(6), column.cells.index))

    def applied(self, data: Dataset) -> Dataset:
        column = data.table[self.column]
        if len(rows := np.flatnonzero(column.numbers <= 0)):
            raise InputError(
                Message(
                    "Row {row:,} has {value} in “{name}”, and only a number above 0 has a "
                    "logarithm. Correct it, or cut the column into bins.",
                    row=int(rows[0]) + 1,
                    value=column.text_at(int(rows[0])),
                    name=self.column,
                )
            )
        return data.with_column(self.column, cells=self.of_column(column).texts)

    @property
    def description(self) -> Message:
        return Message("taking the logarithm of “{name}”", name=self.column)


def with_logarithm(data: Dataset, name: str) -> Dataset:
    """Take a column's logarithm, and say so in its name."""
    step = Logarithm(name)
    *_others, title = distinct_names([*data.table.columns, step.title])
    return take(take(data, step), RenameColumn(name, title))


@dataclass(frozen=True)
class EmptyStrays(TableStep):
    """Make the words in a number column missing."""

    column: str

    def applied(self, data: Dataset) -> Dataset | None:
        column = data.table[self.column]
        if not len(column.strays) or np.isnan(column.numbers).all():
            return None
        strays = np.isin(np.arange(len(data.table)), column.strays)
        return data.with_column(self.column, cells=column.texts.mask(strays, ""))

    @property
    def description(self) -> Message:
        return Message("emptying the words in “{name}”", name=self.column)


@dataclass(frozen=True)
class MergeCase(TableStep):
    column: str
    merge: bool

    def applied(self, data: Dataset) -> Dataset:
        return data.with_column(self.column, merge_case=self.merge)

    @property
    def description(self) -> Message:
        return Message("your choice on letter case in “{name}”", name=self.column)


@dataclass(frozen=True)
class RenameColumn(TableStep):
    column: str
    name: str

    def applied(self, data: Dataset) -> Dataset:
        return edits.rename_column(data, self.column, self.name)

    @property
    def description(self) -> Message:
        return Message("renaming “{name}”", name=self.column)


@dataclass(frozen=True)
class DropColumn(TableStep):
    column: str

    def applied(self, data: Dataset) -> Dataset:
        return edits.drop_column(data, self.column)

    @property
    def description(self) -> Message:
        return Message("dropping “{name}”", name=self.column)


@dataclass(frozen=True)
class AddColumn(TableStep):
    column: None = None
    at_end: bool = False  # even after the class

    def applied(self, data: Dataset) -> Dataset:
        return edits.add_column(data, len(data.table.columns) if self.at_end else None)

    @property
    def description(self) -> Message:
        return Message("adding a column")


@dataclass(frozen=True)
class Row:
    label: int
    number: int  # as the user saw it

    @staticmethod
    def of(table: Table, label: int) -> "Row":
        return Row(label, table.position_of(label) + 1 if label in table.index else len(table) + 1)


@dataclass(frozen=True)
class WriteCells(TableStep):
    column: str
    row: Row
    block: tuple[tuple[str, ...], ...]

    def applied(self, data: Dataset) -> Dataset:
        return edits.write(
            data, self.row.label, list(data.table.columns).index(self.column), self.block
        )

    @property
    def description(self) -> Message:
        return Message("your edit in row {row:,}", row=self.row.number)


@dataclass(frozen=True)
class DeleteRow(TableStep):
    column: None
    row: Row

    def applied(self, data: Dataset) -> Dataset | None:
        is_there = self.row.label in data.table.index
        return edits.delete_row(data, self.row.label) if is_there else None

    @property
    def description(self) -> Message:
        return Message("deleting row {row:,}", row=self.row.number)


def carried_over(old: Dataset, new: Dataset) -> tuple[Dataset, list[TableStep]]:
    """Replay a dataset's steps and choices on a new reading of the same sheet.

    Also return the steps that no longer apply.
    """
    before, after = old.source.reading, new.source.reading
    assert before and after
    if before.asked.transpose != after.asked.transpose:
        return new, list(old.steps)
    names: dict[str | None, str] = {}
    if len(before.table.columns) == len(after.table.columns):
        names = dict(zip(before.table.columns, after.table.columns, strict=True))
    steps = old.steps
    if after.file_format.header and not before.file_format.header:  # the file's names are wanted
        steps = tuple(step for step in steps if not isinstance(step, RenameColumn))
    moved = [_moved(step, before.lines, after.lines, names) for step in steps]
    lost = [step for step, there in zip(steps, moved, strict=True) if there is None]
    new, missed = replayed(filter(None, moved), new)
    choices = {names.get(name, name): role for name, role in old.choices.items()}
    return new.with_choices(choices), lost + missed


def _moved(
    step: TableStep, before: Ints, after: Ints, names: Mapping[str | None, str]
) -> TableStep | None:
    """Point a step at its column and line in another reading, or None if the line is gone."""
    step = replace(step, column=names.get(step.column, step.column))
    if not isinstance(step, WriteCells | DeleteRow):
        return step
    label = step.row.label
    if label >= len(before):  # a row that the user added
        labels = [label - len(before) + len(after)]
    else:
        labels = np.flatnonzero(after == before[label]).tolist()
    return replace(step, row=replace(step.row, label=labels[0])) if labels else None
