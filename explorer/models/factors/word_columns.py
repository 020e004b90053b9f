"""Columns that each count one word form one factor, which works as a text's does."""

from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.counting import information_by_cell
from explorer.models.core.discriminant import Discriminant
from explorer.models.core.factor import Query, Training
from explorer.models.factors.text import TextFactor, count_words
from explorer.tables import cells
from explorer.tables.bags import WordCounts
from explorer.tables.column import Bools, Column, Ints
from explorer.tables.table import Table

MOST_REPEATS = 10**9  # of one word in one row


@dataclass(frozen=True, eq=False)
class WordColumnsFactor(TextFactor):
    """Each column's name is a word. An empty cell is 0, unless all of a row's are empty."""

    @staticmethod
    def fit(name: str, training: Training) -> "WordColumnsFactor | None":  # type: ignore[override]
        """Fit one factor to all the word columns. Return None for any but the first of them."""
        word_columns = (other for other, kind in training.kinds.items() if kind == "word")
        if name != next(word_columns):
            return None
        names = (name, *word_columns)
        bag = _bag(training.table, names)
        counts, totals = count_words(bag, training)
        model = training.text_model
        return WordColumnsFactor(names, training.labels, model, bag.words, counts, totals)

    def message(self, query: Query) -> tuple[dict[str, str], dict[str, int]]:
        texts = {name: query[name] for name in self.columns if query.get(name)}
        filled = {name: t for name, t in texts.items() if not cells.is_gap_among_numbers(t)}
        found = {name: n for name, text in filled.items() if (n := _count(name, text))}
        return {name: filled[name] for name in found} or filled, found

    def no_words_note(self) -> Message:
        return Message("Every word has a count of 0 in this query.")

    def bag_in(self, table: Table) -> WordCounts | None:
        names = tuple(name for name in self.columns if name in table.columns)
        return _bag(table, names) if names else None

    def information_by_column(self) -> dict[str, float]:
        """Return each word's contribution to the mutual information with the class."""
        shares = information_by_cell(self.counts).sum(axis=0)
        return dict(zip(self.columns, shares.tolist(), strict=True))

    def rows_with(self, word: str, table: Table) -> Bools:
        return table[word].numbers > 0 if word in self.columns else np.zeros(len(table), bool)

    def discriminant(self, a: int, b: int, alpha: Fraction) -> Discriminant:
        """Give each column a weight: for its count or, if repeats are not counted, for its word."""
        whole = super().discriminant(a, b, alpha)
        weights = {word: weight for (_, word), weight in whole.values.items()}
        if self.counts_repeats:
            return Discriminant(whole.constant, linear=weights)
        return replace(whole, values={(word, word): weight for word, weight in weights.items()})


def bad_counts(column: Column) -> Ints:
    """Return the rows whose cell is not a valid word count."""
    n = column.numbers
    return np.union1d(column.strays, np.flatnonzero((n < 0) | (n % 1 > 0) | (n > MOST_REPEATS)))


def _count(name: str, text: str) -> int:
    number = cells.to_number(text)
    if not (0 <= number <= MOST_REPEATS and number % 1 == 0):
        raise InputError(
            Message(
                "“{name}” needs a count such as 0, 1 or 2, not “{value}”.", name=name, value=text
            )
        )
    return int(number)


def _bag(table: Table, names: tuple[str, ...]) -> WordCounts:
    from scipy.sparse import csc_array

    present = np.zeros(len(table), bool)
    rows, counts = [], []
    for name in names:
        column = table[name]
        if len(bad := bad_counts(column)):
            raise InputError(
                Message(
                    "Row {row:,} has “{value}” in “{name}”, which counts a word. "
                    "Write a whole number, 0 or more, or give the column another kind.",
                    row=int(bad[0]) + 1,
                    value=column.take(bad[:1]).texts.iloc[0][:40],
                    name=name,
                )
            )
        present |= ~np.isnan(column.numbers)
        rows.append(np.flatnonzero(column.numbers > 0))
        counts.append(column.numbers[rows[-1]].astype(np.int32))
    column_starts = np.cumsum([0, *map(len, rows)])
    parts = np.concatenate(counts), np.concatenate(rows), column_starts
    matrix = csc_array(parts, shape=(len(table), len(names))).tocsr()
    return WordCounts(pd.Index(names, dtype=object), matrix, present)
