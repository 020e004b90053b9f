"""A weight column says how many rows each row stands for."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explorer.errors import InputError
from explorer.locales import Message
from explorer.tables.bags import WordCounts
from explorer.tables.cells import Floats
from explorer.tables.column import Bools, Column, Ints
from explorer.tables.declared import declaration
from explorer.tables.table import Table, abbreviated_list

MOST_TOTAL_WEIGHT = 10**15  # up to here, floats add whole numbers exactly
GUESSED_FROM = 20_000  # copies, beyond which weights are scaled down to guess the kinds
FRACTION = r"^([0-9]{1,15}) */ *([1-9][0-9]{0,14})$"


def weight_column(kinds: Mapping[str, str]) -> str | None:
    names = [name for name, kind in kinds.items() if kind == "weight"]
    if len(names) > 1:
        raise InputError(
            Message(
                "Only one column can be the weight. Give another kind to all but one of: {names}.",
                names=abbreviated_list(names),
            )
        )
    return names[0] if names else None


def with_declared_weight(
    table: Table, target: str | None, kinds: Mapping[str, str]
) -> dict[str, str]:
    """Add the weight column that the file declares. It is ignored if another is the weight."""
    settled = dict(kinds)
    for name, column in table.columns.items():
        if column.declared == "weight" and name != target:
            settled.setdefault(name, "ignore" if "weight" in settled.values() else "weight")
    return settled


def weights_in(column: Column) -> Floats:
    """Read the cells as numbers, with the fractions such as 1/12 in which joint tables are set."""
    if not len(column.strays):
        return column.numbers
    parts = column.take(column.strays).texts.str.extract(FRACTION).astype(float)
    numbers = column.numbers.copy()
    numbers[column.strays] = parts[0] / parts[1]
    return numbers


def bad_weights(column: Column) -> Ints:
    """Find the cells that are negative, or no number."""
    numbers = weights_in(column)
    unread = column.strays[np.isnan(numbers[column.strays])]
    return np.union1d(unread, np.flatnonzero(numbers < 0))


def read_weights(table: Table, name: str) -> Floats:
    """Return each row's weight, and 0 for an empty cell."""
    column = table[name]
    if len(bad := bad_weights(column)):
        raise InputError(
            Message(
                "Row {row:,} has the weight “{value}” in “{name}”. "
                "Write how many rows it stands for: a number, 0 or more.",
                row=int(bad[0]) + 1,
                value=column.take(bad[:1]).texts.iloc[0][:40],
                name=name,
            )
        )
    weights = np.nan_to_num(weights_in(column))
    if weights.max(initial=0) > MOST_TOTAL_WEIGHT or weights.sum() > MOST_TOTAL_WEIGHT:
        raise InputError(
            Message("The weights in “{name}” sum to over 10¹⁵. Use a larger unit.", name=name)
        )
    if len(weights) and not weights.any():
        raise InputError(
            Message("No row has a weight above 0 in “{name}”. Give the rows counts.", name=name)
        )
    return weights


def weights_of(table: Table, kinds: Mapping[str, str]) -> Floats | None:
    """Return the rows' weights, or None if no column has that kind."""
    name = weight_column(kinds)
    return None if name is None else read_weights(table, name)


def are_whole(weights: Floats) -> bool:
    return not (weights % 1).any()


@dataclass(frozen=True, eq=False, kw_only=True)
class WeightedColumn(Column):
    """A column that is parsed as if its rows were repeated by weight. Positions do not change."""

    source: Column
    weights: Floats

    @cached_property
    def spellings(self) -> tuple[Ints, "pd.Series[str]"]:
        return self.source.spellings

    @cached_property
    def spelling_counts(self) -> NDArray[Any]:
        codes, texts = self.spellings
        return np.bincount(codes + 1, self.weights, minlength=len(texts))[1:]

    @cached_property
    def numbers(self) -> Floats:
        if self.weights.all():
            return self.source.numbers
        return np.where(self.weights > 0, self.source.numbers, np.nan)

    @cached_property
    def strays(self) -> Ints:
        return self.source.strays[self.weights[self.source.strays] > 0]

    @cached_property
    def bag(self) -> WordCounts:
        return self.source.bag

    def take(self, positions: Ints | Bools) -> Column:
        return self.source.take(positions)


def weighted(table: Table, weights: Floats | None) -> Table:
    """Wrap each column in its weights, so that values seen only at weight 0 are not counted."""
    if weights is None:
        return table
    columns = {
        name: WeightedColumn(
            column.cells, column.merge_case, **declaration(column), source=column, weights=weights
        )
        for name, column in table.columns.items()
    }
    return Table(columns, table.index)


def to_guess_from(table: Table, name: str) -> Table:
    """Repeat the rows by weight, without the weight column. Large weights are scaled down."""
    weights = read_weights(table, name)
    scale = min(1, max(GUESSED_FROM, len(table)) / max(weights.sum(), 1))
    positions = np.repeat(np.arange(len(table)), np.ceil(weights * scale).astype(int))
    return table.select(other for other in table.columns if other != name).take(positions)
