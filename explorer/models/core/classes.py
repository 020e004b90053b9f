"""Read which class each row has, and count the prior p(y)."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np
import pandas as pd

from explorer.errors import InputError, not_a_choice
from explorer.locales import Message
from explorer.models.algebra.counting import Counts, rows_in
from explorer.models.algebra.ratio import Ratio, amount
from explorer.models.core.answer import Term
from explorer.models.core.factor import MarkedRows, RowsBehind
from explorer.models.core.probability import by_class, by_text, distribution
from explorer.tables import limits
from explorer.tables.cells import Floats
from explorer.tables.column import MISSING, Bools, Categories, Column, Ints
from explorer.tables.table import Table


@dataclass(frozen=True, eq=False)
class Prior:
    """Each class's row count and, if the prior is given rather than counted, its probability."""

    labels: tuple[str, ...]
    counts: Counts
    given: tuple[Ratio, ...] | None = None
    values: "pd.Series[Any] | None" = None  # the classes as the caller has them, not as text

    @staticmethod
    def without_rows(labels: tuple[str, ...], given: tuple[Ratio, ...]) -> "Prior":
        """Make a given prior for a model that has no training rows."""
        return Prior(labels, np.zeros(len(labels), int), given)

    @staticmethod
    def read(prior: Mapping[Any, object]) -> "Prior":
        """Read a caller's prior, whose keys are the classes."""
        cells = by_text("prior", prior)
        if not 2 <= len(cells) <= limits.CLASSES:
            raise InputError(Message("prior needs from 2 to {most} classes.", most=limits.CLASSES))
        read = Prior.without_rows(tuple(cells), distribution("prior", list(cells.values())))
        return replace(read, values=pd.Series(list(prior.keys())))

    def assuming(self, prior: str | Mapping[Any, object] | None) -> "Prior":
        """Take a uniform or a given prior in place of the counted one. None keeps the counts."""
        if prior is None:
            return self
        if not isinstance(prior, str):
            cells = by_class("prior", prior, self.labels)
        elif prior == "uniform":
            cells = [f"1/{len(self.labels)}"] * len(self.labels)
        else:
            raise not_a_choice("prior", prior, ("uniform", "{class: probability}"))
        return replace(self, given=distribution("prior", cells))

    @staticmethod
    def count(labels: tuple[str, ...], y: Ints, weights: Floats | None = None) -> "Prior":
        counts = np.bincount(y + 1, weights, minlength=len(labels) + 1)
        return Prior(labels, counts[1:])  # the first counts the rows with no class

    def rebased(self, logs: Floats) -> tuple[float, ...]:
        """Adjust learnt intercepts, which include the counted prior, to any given one."""
        if self.given:
            counted = np.log(self.counts / self.counts.sum())
            logs = logs + np.array(self.term(Fraction(0)).logs) - counted
        return tuple(logs.tolist())

    def term(self, alpha: Fraction) -> Term:
        """Return p(y) as a term: the given prior, or else the smoothed counts."""
        if self.given:
            return Term.counted({}, self.given)
        rows = amount(self.counts.sum())
        shares = (Ratio(amount(count), rows, alpha, len(self.labels)) for count in self.counts)
        return Term.counted({}, tuple(shares))


def class_values(column: Column, labels: tuple[str, ...]) -> "pd.Series[Any]":
    """Return each class's most common cell, in the column's original type."""
    codes, texts = column.spellings
    spelt = texts.tolist()
    rarest_first = np.argsort(column.spelling_counts, kind="stable").tolist()
    commonest = {spelt[code]: code for code in rarest_first}
    rows = [int((codes == commonest[label]).argmax()) for label in labels]
    return column.cells.iloc[rows].reset_index(drop=True)


def chosen_values(values: "pd.Series[Any]", decided: Ints) -> "pd.Series[Any]":
    """Return the value at each position, and a missing one where the position is negative."""
    if (decided < 0).any() and isinstance(values.dtype, np.dtype) and values.dtype.kind in "iu":
        # Floats would round long integers, and pd.NA would drop ties from an accuracy.
        values = values.astype(object)
    return values.reindex(decided)


def rows_behind_prior(label: str, in_class: Bools, labelled: Bools) -> RowsBehind:
    below = Message("denominator: all rows with a class ({count:,})", count=int(labelled.sum()))
    above = Message(
        "numerator: those of class {label} ({count:,})", label=label, count=int(in_class.sum())
    )
    return RowsBehind(MarkedRows(labelled, below), MarkedRows(in_class, above))


def read_classes(
    table: Table, target: str, notes: list[Message], weights: Floats | None = None
) -> tuple[tuple[str, ...], Ints]:
    """Return the class labels, and each row's position among them (MISSING for none)."""
    classes = table[target].categories
    labels = classes.values
    if not labels:
        raise InputError(
            Message("Column “{name}” is empty. Give each row its class there.", name=target)
        )
    if len(labels) == 1:
        raise InputError(
            Message(
                "Column “{name}” has only one class, “{label}”. "
                "Add rows of another class, or predict another column.",
                name=target,
                label=labels[0],
            )
        )
    if len(labels) > limits.CLASSES:
        raise InputError(
            Message(
                "Column “{name}” has {count:,} different values, and there can be at most {most} "
                "classes. Predict a column whose labels repeat.",
                name=target,
                count=len(labels),
                most=limits.CLASSES,
            )
        )
    unlabelled = rows_in(classes.codes == MISSING, weights)
    if unlabelled:
        notes.append(Message("Rows left out for having no class: {count:,}.", count=unlabelled))
    notes.extend(merge_notes(target, classes))
    y = classes.codes.astype(np.intp)
    if weights is not None:
        y[weights == 0] = MISSING
    return labels, y


def merge_notes(name: str, categories: Categories) -> list[Message]:
    return [categories.merge_note(name)] if categories.merged else []


def no_value_note(name: str, label: str) -> Message:
    return Message(
        "Class “{label}” has no value in “{name}”, so that column is skipped for every class.",
        label=label,
        name=name,
    )
