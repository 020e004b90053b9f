"""Choose the rows on which models are tested: all of them in turn, the last few, or a file's."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.classes import read_classes
from explorer.tables.cells import category_key
from explorer.tables.column import MISSING, Column, Ints
from explorer.tables.copies import origins, with_rows_repeated
from explorer.tables.dataset import Dataset, Source
from explorer.tables.table import Table

LEAST_TESTED = 2


@dataclass(frozen=True, eq=False)
class Split:
    labels: tuple[str, ...]
    tested: Dataset  # the rows that are tested, each of which has a class
    y: Ints
    rows: Ints  # their positions in the table or the file that they come from
    training: Dataset | None = None  # None for cross-validation, where the other folds are


def every_row(data: Dataset) -> Split:
    copies = with_rows_repeated(data)
    labels, y = read_classes(copies.table, data.target, [])
    return _labelled(copies, labels, y, origins(data))


def last_rows(data: Dataset, count: int) -> Split:
    """Test on the table's last rows, and train on those before them."""
    whole = every_row(data)
    is_tested = whole.rows >= len(data.table) - count
    if is_tested.sum() < LEAST_TESTED:
        raise InputError(
            Message(
                "Fewer than two of the last {count:,} rows have a class. Test on more rows.",
                count=count,
            )
        )
    if len(np.unique(whole.y[~is_tested])) < 2:
        raise InputError(
            Message(
                "The rows before the last {count:,} have fewer than two classes to learn from. "
                "Test on fewer rows, or by cross-validation.",
                count=count,
            )
        )
    tested, training = part_of(whole.tested, is_tested), part_of(whole.tested, ~is_tested)
    return Split(whole.labels, tested, whole.y[is_tested], whole.rows[is_tested], training)


def other_rows(data: Dataset, table: Table) -> Split:
    """Train on the whole table, and test on another that has the same columns."""
    has_classes = data.target in table.columns and table[data.target].categories.values
    if not has_classes or (table[data.target].categories.codes != MISSING).sum() < LEAST_TESTED:
        raise InputError(
            Message(
                "To test on this file, it needs the column “{name}”, with the true class of at "
                "least two rows. Add that column, or test by cross-validation.",
                name=data.target,
            )
        )
    whole = every_row(data)
    known = table.select([name for name in data.table.columns if name in table.columns])
    rows = Dataset(known, data.target, data.guesses, Source())
    copies = with_rows_repeated(rows)
    true = copies.table[data.target].categories
    labels = {category_key(label): label for label in whole.labels}
    for value in true.values:  # a class that no model has seen is still a row of the matrix
        labels.setdefault(category_key(value), value)
    positions = [list(labels).index(category_key(value)) for value in true.values]
    y = np.array([*positions, MISSING])[true.codes]
    split = _labelled(copies, tuple(labels.values()), y, origins(rows))
    return replace(split, training=whole.tested)


def part_of(data: Dataset, rows: np.typing.NDArray[np.bool_]) -> Dataset:
    return replace(data, table=data.table.take(rows))


def _labelled(data: Dataset, labels: tuple[str, ...], y: Ints, origins: Ints) -> Split:
    """Take the labelled rows, with one spelling of each class, so that all the folds agree."""
    spelt = pd.Series(pd.Categorical.from_codes(y, pd.Index(labels)), data.table.index)
    columns = {**data.table.columns, data.target: Column(spelt, merge_case=False)}
    table = replace(data.table, columns=columns)
    rows = np.flatnonzero(y != MISSING)
    if len(rows) < len(table):
        table = table.take(rows)
    return Split(
        labels, Dataset(table, data.target, data.guesses, Source()), y[rows], origins[rows]
    )
