"""An immutable table. An edit makes a new one, which shares the untouched columns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables.cells import tidy_one
from explorer.tables.column import Bools, Column, Ints
from explorer.tables.declared import declared_column


@dataclass(frozen=True, eq=False)
class Table:
    columns: Mapping[str, Column]
    index: pd.Index  # a row keeps its label while others come and go

    @staticmethod
    def of(source: "Table | pd.DataFrame") -> "Table":
        if isinstance(source, Table):
            return source
        if not isinstance(source, pd.DataFrame):
            raise InputError(Message("A table must be a DataFrame. Use read_table for a file."))
        names = distinct_names(source.columns)
        columns = {name: declared_column(name, source.iloc[:, j]) for j, name in enumerate(names)}
        return Table(columns, source.index)

    def __len__(self) -> int:
        return len(self.index)

    def __getitem__(self, name: str) -> Column:
        return self.columns[name]

    @property
    def size(self) -> int:
        """How many cells it has."""
        return len(self) * len(self.columns)

    def name_of(self, given: object) -> str:
        """Find the column that a caller means, or raise InputError."""
        name = tidy_one(given)
        if name not in self.columns:
            raise no_such_column(name, self.columns)
        return name

    def position_of(self, label: int) -> int:
        return int(np.argmax(self.index == label))

    def take(self, positions: Ints | Bools) -> "Table":
        columns = {name: column.take(positions) for name, column in self.columns.items()}
        return Table(columns, self.index[positions])

    def with_labels(self, index: pd.Index) -> "Table":
        columns = {name: column.with_labels(index) for name, column in self.columns.items()}
        return Table(columns, index)

    def select(self, names: Iterable[str]) -> "Table":
        return Table({name: self.columns[name] for name in names}, self.index)

    def rows(self) -> list[list[str]]:
        """List the text of each cell, row by row."""
        columns = (column.texts.tolist() for column in self.columns.values())
        return [list(row) for row in zip(*columns, strict=True)]

    def frame(self) -> pd.DataFrame:
        cells = {name: column.cells for name, column in self.columns.items()}
        return pd.DataFrame(cells, index=self.index)


def distinct_names(headers: Iterable[object]) -> list[str]:
    """Tidy column names: an empty one gets its position, and a repeated one a number."""
    wanted = [tidy_one(header) or f"({j})" for j, header in enumerate(headers, 1)]
    taken = set(wanted)
    names: dict[str, None] = {}  # a set that keeps its order
    for name in wanted:
        if name in names:
            copy = 2
            while f"{name} ({copy})" in taken:
                copy += 1
            name = f"{name} ({copy})"
            taken.add(name)
        names[name] = None
    return list(names)


def no_data_rows() -> InputError:
    return InputError(Message("The table has no data rows. Add rows under the header."))


def no_such_column(name: str, names: Iterable[str]) -> InputError:
    return InputError(
        Message(
            "There is no column “{name}”. Choose from: {names}.",
            name=name,
            names=abbreviated_list(names),
        )
    )


def abbreviated_list(texts: Iterable[str], most: int = 8) -> str:
    """List the first few texts, so that they fit in a sentence."""
    listed = list(texts)
    if len(listed) > most:
        listed = [*listed[:most], "…"]
    return ", ".join(listed)
