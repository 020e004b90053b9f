"""A dataset is a table with its class column and kinds, which are guessed once and then held."""

import contextlib
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables.cells import GAPS, to_number
from explorer.tables.column import MISSING, Column, Ints
from explorer.tables.files.reading import Reading
from explorer.tables.kinds import CHOSEN, KINDS, Guess, guess_kind, guess_kinds, reading_numbers
from explorer.tables.parsing import parse_together
from explorer.tables.table import Table
from explorer.tables.targets import likely_targets

if TYPE_CHECKING:
    from explorer.tables.steps import TableStep

UNDECIDED = Guess("category", Message("no values yet"))
TYPED = Guess("category", Message("the first value typed had no decimals"))
SAMPLE_ROWS = 2000  # rows that are searched for the one most like a query


@dataclass(frozen=True)
class Source:
    """Where a table came from: a sample, a file, or neither."""

    sample: str | None = None
    file_name: str | None = None
    reading: Reading | None = None
    token: str = field(default_factory=lambda: uuid4().hex)  # tells one loading from the next

    @property
    def stem(self) -> str:
        """Return how the names of files saved from the table begin."""
        return self.sample or PurePath(self.file_name or "table").stem


@dataclass(frozen=True, eq=False)
class Dataset:
    table: Table
    target: str
    guesses: Mapping[str, Guess]  # the class column has one too, for when it stops being the class
    source: Source
    loaded: "Dataset | None" = None  # as it was before any edit
    steps: "tuple[TableStep, ...]" = ()  # what has been done to it since
    candidates: tuple[str, ...] = ()  # the likely class columns. Empty once the user has chosen

    @staticmethod
    def guessed(table: Table, source: Source) -> "Dataset":
        """Make a dataset of a table, guessing its kinds and its class column."""
        parse_together(table)
        guesses = guess_kinds(table)
        candidates: tuple[str, ...] = (list(table.columns)[-1],)
        with contextlib.suppress(InputError):  # the table still opens, so that one can choose
            candidates = likely_targets(
                table, {name: guess.kind for name, guess in guesses.items()}
            )
        return Dataset(table, candidates[0], guesses, source, candidates=candidates)

    @staticmethod
    def blank() -> "Dataset":
        columns = {name: Column(pd.Series([""] * 4, dtype="str")) for name in ("x1", "x2", "y")}
        table = Table(columns, pd.RangeIndex(4))
        return Dataset(table, "y", dict.fromkeys(columns, UNDECIDED), Source())

    @property
    def kinds(self) -> dict[str, str]:
        others = (name for name in self.table.columns if name != self.target)
        return {name: self.guesses[name].kind for name in others}

    @property
    def open_candidates(self) -> list[str]:
        """List the columns to offer as the class, or none if it is not in doubt."""
        present = [name for name in self.candidates if name in self.table.columns]
        return present if len(present) > 1 else []

    @property
    def is_blank(self) -> bool:
        return not any((column.texts != "").any() for column in self.table.columns.values())

    @property
    def features(self) -> list[str]:
        return [name for name, kind in self.kinds.items() if kind not in ("ignore", "weight")]

    @property
    def y(self) -> Ints:
        """Return each row's position among the classes, or MISSING."""
        return self.table[self.target].categories.codes

    def columns_of(self, kind: str) -> list[str]:
        return [name for name, its_kind in self.kinds.items() if its_kind == kind]

    @property
    def number_columns(self) -> list[str]:
        return reading_numbers(self.kinds)

    def with_roles(self, names: Iterable[str], role: str) -> "Dataset":
        data = self
        for name in names:
            data = data.with_role(name, role)
        return data

    def typed_measurements(self) -> list[str]:
        """List the columns that began as categories, and have since come to look like numbers."""
        typed = [name for name in self.features if self.guesses[name] == TYPED]
        return [
            name
            for name in typed
            if len(self.table[name].categories.values) > 4
            and guess_kind(name, self.table[name]).kind == "number"
        ]

    @property
    def original(self) -> "Dataset":
        return self.loaded or self

    def edited(
        self,
        table: Table | None = None,
        target: str | None = None,
        guesses: Mapping[str, Guess] | None = None,
    ) -> "Dataset":
        """Return a copy with some parts replaced, which remembers the dataset as loaded."""
        return replace(
            self,
            table=self.table if table is None else table,
            target=target or self.target,
            guesses={**self.guesses, **(guesses or {})},
            loaded=self.original,
        )

    def reads(self, name: str) -> str:
        """Say how a column's cells are read: as categories, numbers, words or nothing."""
        if name == self.target:
            return "categories"
        return KINDS[self.guesses[name].kind].reads

    def missing(self, name: str) -> int:
        """Count the cells of a column that have no value."""
        column = self.table[name]
        if self.reads(name) == "numbers":
            return int(np.isnan(column.numbers).sum())
        if self.reads(name) == "categories":
            return int((column.categories.codes == MISSING).sum())
        return int(column.texts.isin(GAPS).sum())

    def role(self, name: str) -> str:
        """Return "class" for the class column, and any other's kind."""
        return "class" if name == self.target else self.guesses[name].kind

    def with_role(self, name: str, role: str) -> "Dataset":
        if role == "class":
            chosen = self if name == self.target else self.edited(target=name)
            return replace(chosen, candidates=()) if chosen.candidates else chosen
        return self.edited(guesses={name: Guess(role, CHOSEN)})

    @property
    def choices(self) -> dict[str, str]:
        """The class and the kinds that the user chose, by column."""
        chosen = {
            name: kind for name, kind in self.kinds.items() if self.guesses[name].reason == CHOSEN
        }
        return chosen if self.target in self.candidates[:1] else {self.target: "class", **chosen}

    def with_choices(self, choices: Mapping[str, str]) -> "Dataset":
        data = self
        for name, role in choices.items():
            data = data.with_role(name, role) if name in self.table.columns else data
        return data

    def with_column(self, name: str, **parts: Any) -> "Dataset":
        """Replace some fields of one column."""
        column = replace(self.table[name], **parts)
        columns = {**self.table.columns, name: column}
        return self.edited(replace(self.table, columns=columns))

    def row(self, position: int) -> dict[str, str]:
        """Return one row's features, as a query."""
        cells = {name: self.table[name].texts.iloc[position] for name in self.features}
        return {
            name: text
            for name, text in cells.items()
            if self.reads(name) != "numbers" or not math.isnan(to_number(text))
        }

    def row_numbers(self, positions: Ints) -> Ints:
        """Number some rows as a spreadsheet does: in their file, or else in the saved table.

        Rows that the user added go on from the file's last.
        """
        if not (reading := self.source.reading):
            return positions + 2
        labels, numbers = self.table.index.to_numpy()[positions], reading.row_numbers
        in_file = np.minimum(labels, len(numbers) - 1)
        return np.asarray(numbers[in_file] + labels - in_file)

    def value_beside(self, query: Mapping[str, str], name: str) -> str:
        """Return a column's value in the row that is most like a query, of those that have one."""
        rows = np.arange(min(len(self.table), SAMPLE_ROWS))
        column = self.table[name].take(rows)
        if self.reads(name) == "numbers":
            has_value = ~np.isnan(column.numbers)
        else:
            has_value = column.categories.codes != MISSING
        if not has_value.any():
            return ""
        likeness = np.zeros(len(rows))
        for other in query.keys() & self.table.columns.keys():
            likeness += (self.table[other].texts.iloc[:SAMPLE_ROWS] == query[other]).to_numpy(bool)
        return str(column.texts.iloc[int(np.where(has_value, likeness, -1).argmax())])
