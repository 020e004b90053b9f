"""What the user does to a table, as steps that can be made again on another reading of its file."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables import edits
from explorer.tables.column import Column
from explorer.tables.dataset import Dataset
from explorer.tables.files.layout_issues import LAYOUT_CHECKS, LayoutIssue
from explorer.tables.sideways import upright
from explorer.tables.table import Table, some

COMPARED_COLUMNS = 12  # of a row, to know it again


@dataclass(frozen=True)
class Step(ABC):
    column: str | None  # None for a step on whole rows

    @abstractmethod
    def applied(self, data: Dataset) -> Dataset | None:
        """Return the table after this step, or None if it has nothing to act on there."""

    @property
    @abstractmethod
    def description(self) -> Message: ...


def take(data: Dataset, step: Step) -> Dataset:
    """Make a step, and note it in the table's list."""
    after = step.applied(data)
    if after is None:
        return data
    return replace(after, steps=(*data.steps, step), waiting=data.waiting)


def replayed(
    steps: Iterable[Step], data: Dataset, names: Mapping[str, str]
) -> tuple[Dataset, list[Step]]:
    """Make steps on another table, and return those that do not apply there too.

    `names` says what that table calls the columns for which it has other names.
    """
    missed = []
    for step in steps:
        own = step
        if step.column and step.column not in data.table.columns:
            own = replace(step, column=names.get(step.column, step.column))
        after = data
        if own.column is None or own.column in data.table.columns:
            with suppress(InputError):
                after = take(data, own)
        if after is data:
            missed.append(step)
        data = after
    return data, missed


@dataclass(frozen=True)
class MendLayout(Step):
    """The cure of rows that are not data, such as units or totals."""

    check: str  # the name of one of LAYOUT_CHECKS
    cure: Message

    def issue_in(self, table: Table) -> LayoutIssue | None:
        return next(check for check in LAYOUT_CHECKS if check.__name__ == self.check)(table)

    def applied(self, data: Dataset) -> Dataset | None:
        """Guess the kinds again, since those rows misled the first guess."""
        issue = self.issue_in(data.table)
        if issue is None:
            return None
        table = issue.mended
        guessed = replace(Dataset.guessed(table, data.source), loaded=data.original)
        names = dict(zip(data.table.columns, table.columns, strict=True))
        return guessed.with_choices_of(data, names)

    @property
    def description(self) -> Message:
        return self.cure


@dataclass(frozen=True)
class Turn(Step):
    """The cure of a table that is printed sideways."""

    def applied(self, data: Dataset) -> Dataset | None:
        table = upright(data.table)
        if table is None:
            return None
        return replace(edits.as_typed(Dataset.guessed(table, data.source)), loaded=data.original)

    @property
    def description(self) -> Message:
        return Message("Swap rows and columns")


@dataclass(frozen=True)
class Respell(Step):
    """Values that stand for others, as Y for Yes. One that becomes "" is missing."""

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
        written = some(written for written, _ in self.spellings)
        return Message("replacing {values} in “{name}”", values=written, name=self.column)


@dataclass(frozen=True)
class EmptyStrays(Step):
    """Words among numbers become missing cells."""

    column: str

    def applied(self, data: Dataset) -> Dataset | None:
        column = data.table[self.column]
        if data.reads(self.column) != "numbers" or not len(column.strays):
            return None
        strays = np.isin(np.arange(len(data.table)), column.strays)
        return data.with_column(self.column, cells=column.texts.mask(strays, ""))

    @property
    def description(self) -> Message:
        return Message("emptying the words in “{name}”", name=self.column)


@dataclass(frozen=True)
class MergeCase(Step):
    column: str
    merge: bool

    def applied(self, data: Dataset) -> Dataset:
        return data.with_column(self.column, merge_case=self.merge)

    @property
    def description(self) -> Message:
        return Message("your choice on letter case in “{name}”", name=self.column)


@dataclass(frozen=True)
class RenameColumn(Step):
    column: str
    name: str

    def applied(self, data: Dataset) -> Dataset:
        return edits.rename_column(data, self.column, self.name)

    @property
    def description(self) -> Message:
        return Message("renaming “{name}”", name=self.column)


@dataclass(frozen=True)
class DropColumn(Step):
    column: str

    def applied(self, data: Dataset) -> Dataset:
        return edits.drop_column(data, self.column)

    @property
    def description(self) -> Message:
        return Message("dropping “{name}”", name=self.column)


@dataclass(frozen=True)
class AddColumn(Step):
    column: None = None
    at_end: bool = False  # even after the class

    def applied(self, data: Dataset) -> Dataset:
        return edits.add_column(data, len(data.table.columns) if self.at_end else None)

    @property
    def description(self) -> Message:
        return Message("adding a column")


@dataclass(frozen=True)
class Row:
    """A row, known by its letters and digits, which another decimal mark leaves as they are."""

    label: int
    number: int  # as the user saw it
    content: str | None  # None for a row that is not yet there

    @staticmethod
    def of(table: Table, label: int) -> "Row":
        if label not in table.index:
            return Row(label, len(table) + 1, None)
        return Row(label, table.position_of(label) + 1, _content(table, label))

    def label_in(self, table: Table) -> int | None:
        """Find it where it was, a header's line away, or at the end, where added rows are."""
        last = int(table.index.max()) if len(table) else -1
        if self.content is None:
            return max(self.label, last + 1)
        for label in (self.label, self.label + 1, self.label - 1, last):
            if label in table.index and _content(table, label) == self.content:
                return label
        return None


def _content(table: Table, label: int) -> str:
    position = table.position_of(label)
    columns = list(table.columns.values())[:COMPARED_COLUMNS]
    return "|".join("".join(filter(str.isalnum, c.texts.array[position])) for c in columns)


@dataclass(frozen=True)
class WriteCells(Step):
    column: str
    row: Row
    block: tuple[tuple[str, ...], ...]

    def applied(self, data: Dataset) -> Dataset | None:
        label = self.row.label_in(data.table)
        if label is None:
            return None
        return edits.write(data, label, list(data.table.columns).index(self.column), self.block)

    @property
    def description(self) -> Message:
        return Message("your edit in row {row:,}", row=self.row.number)


@dataclass(frozen=True)
class DeleteRow(Step):
    column: None
    row: Row

    def applied(self, data: Dataset) -> Dataset | None:
        label = self.row.label_in(data.table)
        if label is None or label not in data.table.index:
            return None
        return edits.delete_row(data, label)

    @property
    def description(self) -> Message:
        return Message("deleting row {row:,}", row=self.row.number)


def carried_over(old: Dataset, new: Dataset) -> tuple[Dataset, list[Step]]:
    """Give another reading of a file the last one's steps and choices. Return those missed too."""
    before, after = old.source.reading, new.source.reading
    assert before and after
    steps, names = old.steps, {}
    same_sheet = before.file_format.sheet == after.file_format.sheet
    if same_sheet and len(before.table.columns) == len(after.table.columns):
        names = dict(zip(before.table.columns, after.table.columns, strict=True))
    if after.file_format.header and not before.file_format.header:  # the file's names are wanted
        steps = tuple(step for step in steps if not isinstance(step, RenameColumn))
    new, missed = replayed(steps, new, names)
    new, still_waiting = replayed(old.waiting, new, {})  # so that a sheet gets its edits back
    new = replace(new, waiting=(*still_waiting, *missed))
    now = {
        name: name if name in new.table.columns else names.get(name) for name in old.table.columns
    }
    kept = {was: name for was, name in now.items() if name and name in new.table.columns}
    return new.with_choices_of(old, kept), missed
