"""A table with its class column and kinds, which are guessed once and then held."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from uuid import uuid4

import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables.column import Column
from explorer.tables.kinds import Guess, Kind, guess_kind, guess_target
from explorer.tables.table import Table

UNDECIDED = Guess("category", Message("no values yet"))


@dataclass(frozen=True)
class Source:
    """Where a table came from: a sample, a file, or neither."""

    sample: str | None = None
    file_name: str | None = None
    token: str = field(default_factory=lambda: uuid4().hex)  # tells one loading from the next


@dataclass(frozen=True, eq=False)
class Dataset:
    table: Table
    target: str
    guesses: Mapping[str, Guess]  # the class column has one too, for when it stops being the class
    source: Source
    loaded: "Dataset | None" = None  # as it was before any edit

    @staticmethod
    def guessed(table: Table, source: Source) -> "Dataset":
        target = list(table.columns)[-1]
        with contextlib.suppress(InputError):  # the table still opens, so that one can choose
            target = guess_target(table)
        guesses = {name: guess_kind(name, column) for name, column in table.columns.items()}
        return Dataset(table, target, guesses, source)

    @staticmethod
    def blank() -> "Dataset":
        columns = {name: Column(pd.Series([""] * 4, dtype="str")) for name in ("x1", "x2", "y")}
        table = Table(columns, pd.RangeIndex(4))
        return Dataset(table, "y", dict.fromkeys(columns, UNDECIDED), Source())

    @property
    def kinds(self) -> dict[str, Kind]:
        return {n: self.guesses[n].kind for n in self.table.columns if n != self.target}

    @property
    def original(self) -> "Dataset":
        return self.loaded or self

    def edited(
        self,
        table: Table | None = None,
        target: str | None = None,
        guesses: Mapping[str, Guess] | None = None,
    ) -> "Dataset":
        return replace(
            self,
            table=self.table if table is None else table,
            target=target or self.target,
            guesses={**self.guesses, **(guesses or {})},
            loaded=self.original,
        )

    def with_kind(self, name: str, kind: Kind) -> "Dataset":
        return self.edited(guesses={name: Guess(kind, Message("your choice"))})

    def row(self, position: int) -> dict[str, str]:
        """One row's features, as a query."""
        row = self.table.take(pd.RangeIndex(position, position + 1).to_numpy())
        return {
            name: row[name].texts.iloc[0]
            for name, kind in self.kinds.items()
            if kind != "ignore" and not (kind == "number" and len(row[name].strays))
        }
