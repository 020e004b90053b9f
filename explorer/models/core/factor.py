"""The interface of a factor. Each describes itself, so no other module tests for its type."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.counting import Counts, cross_count, rows_in
from explorer.models.algebra.ratio import Amount, Ratio
from explorer.models.core.answer import Term
from explorer.models.core.discriminant import Discriminant
from explorer.models.core.steps import WorkedStep, always
from explorer.tables.cells import GAPS, Floats
from explorer.tables.column import Bools, Ints
from explorer.tables.table import Table

if TYPE_CHECKING:
    from explorer.models.factors.categorical import CategoricalFactor
    from explorer.models.factors.cuts import CutFactor
    from explorer.models.factors.gaussian import GaussianFactor
    from explorer.models.factors.text import TextFactor

Query = Mapping[str, str]  # tidy text by column; an unknown feature is absent or empty
Sizes = Sequence[Amount]  # how many rows each class has
Tallies = Mapping[str, Sequence[Ratio | Amount | float | None]]  # by name: a number for each class


@dataclass(frozen=True, eq=False)
class Training:
    """The rows and the conventions from which a factor is fitted."""

    table: Table
    target: str
    kinds: dict[str, str]
    labels: tuple[str, ...]
    y: Ints  # each row's position among the labels, or MISSING
    weights: Floats | None = None  # how many rows each stands for. One of weight 0 has no label
    ddof: int = 1
    text_model: str = "multinomial"
    declared: Mapping[str, Sequence[str]] = field(default_factory=dict)  # values in no row
    notes: list[Message] = field(default_factory=list)  # a factor adds what it skips or floors

    @property
    def features(self) -> list[str]:
        return [name for name, kind in self.kinds.items() if kind not in ("ignore", "weight")]

    def count(self, codes: Ints, size: int) -> Counts:
        """Count the rows by class and code, using their weights if they have any."""
        return cross_count([self.y, codes], [len(self.labels), size], self.weights)

    @cached_property
    def rows_by_class(self) -> list[Ints]:
        return [np.flatnonzero(self.y == k) for k in range(len(self.labels))]


@dataclass(frozen=True, eq=False)
class MarkedRows:
    """A selection of the table's rows, with the legend that describes it."""

    rows: Bools
    key: Message  # gives their number as {count}

    def weighted(self, weights: Floats) -> "MarkedRows":
        values = {**self.key.values, "count": rows_in(self.rows, weights)}
        return MarkedRows(self.rows & (weights > 0), Message(self.key.template, **values))


@dataclass(frozen=True, eq=False)
class RowsBehind:
    """The rows from which one number of the working comes."""

    below: MarkedRows  # a fraction's denominator, or else all the rows that were used
    above: MarkedRows | None = None  # its numerator

    def weighted(self, weights: Floats) -> "RowsBehind":
        """Count each row as many times as its weight says."""
        return RowsBehind(self.below.weighted(weights), self.above and self.above.weighted(weights))


@dataclass(frozen=True, eq=False)
class Factor(ABC):
    """p(some columns | y). A new factor defines `term` and `add_logs`; the rest is optional."""

    columns: tuple[str, ...]

    @property
    def name(self) -> str:
        """The factor's first column, which is usually its only one."""
        return self.columns[0]

    @property
    def key(self) -> str:
        """Tells the factor from the others of its model. Its terms have this as their `column`."""
        return self.name

    def is_skipped(self, alpha: Fraction) -> bool:
        """Return whether the factor is left out of every product, whatever the query."""
        return False

    @abstractmethod
    def term(self, query: Query, alpha: Fraction, notes: list[Message]) -> Term | None:
        """Return this factor of one query's product, or None if it is skipped."""

    @abstractmethod
    def add_logs(self, table: Table, alpha: Fraction, log_joint: Floats) -> None:
        """Add its logarithm for every row to `log_joint`, which has classes in rows."""

    def logs_in(self, table: Table, alpha: Fraction, classes: int) -> Floats:
        """Return its logarithm for every row, with classes in rows. It is 0 where it is skipped."""
        logs = np.zeros((classes, len(table)))
        self.add_logs(table, alpha, logs)
        return logs

    def logs_leaving_out(self, table: Table, y: Ints, removed: Floats, alpha: Fraction) -> Floats:
        """Return `logs_in` for training rows, each as if the factor had been fitted without it.

        `removed` is how much of each row's weight to take out of its class's counts.
        """
        return self.logs_in(table, alpha, int(y.max()) + 1)

    def parameters(self, alpha: Fraction) -> Mapping[str, Sequence[Ratio | float]]:
        """Return each parameter's value in each class, by the parameter's name."""
        return {}

    def discriminant(self, a: int, b: int, alpha: Fraction) -> Discriminant:
        """Return the factor's contribution to ln p(x, a) − ln p(x, b)."""
        raise InputError(
            Message("The factor of “{name}” cannot be written as an equation.", name=self.name)
        )

    def information(self) -> float:
        """Return the mutual information with the class, in nats. It ranks the columns."""
        return 0

    def information_by_column(self) -> dict[str, float]:
        return dict.fromkeys(self.columns, self.information())

    def steps(self, name: str, term: Term, k: int, label: str, sizes: Sizes) -> list[WorkedStep]:
        """List the steps by hand to the factor's value in class k. The last one gives it."""
        ratio = term.ratios[k] if term.ratios else None
        value = ratio.value if ratio else math.exp(term.logs[k])
        hint = Message("Work this factor out from the rows of this class.")
        return [WorkedStep(name, hint, always(value), ratio=ratio)]

    def conventions(self, alpha: Fraction) -> list[Message]:
        """List the conventions that an exercise must state to have a single right answer."""
        return []

    def tallies(self, term: Term, alpha: Fraction) -> Tallies:
        """Return the summary numbers that an exercise shows in place of a long table."""
        return self.parameters(alpha)

    def rows_behind(self, term: Term, label: str, in_class: Bools, table: Table) -> RowsBehind:
        """Find the training rows from which the term was estimated in one class."""
        used = in_class & ~table[self.name].texts.isin(GAPS).to_numpy()
        key = Message("rows that it is estimated from: {count:,}", count=int(used.sum()))
        return RowsBehind(MarkedRows(used, key))

    def choices(self, asked: str) -> tuple[str, tuple[str, ...] | None]:
        """Return the model's spelling of a query's value, and the values to offer, if any."""
        return asked, None

    def unusable(self, table: Table) -> list[Message]:
        """Describe the cells of new rows that the factor has to skip."""
        return []

    @property
    def frequency_table(self) -> "CategoricalFactor | None":
        """Its counts by class and value, if it has any. Priors and graphs are built on these."""
        return None

    @property
    def word_table(self) -> "TextFactor | None":
        """Its counts by class and word, if it reads text."""
        return None

    @property
    def learnt_cuts(self) -> "CutFactor | None":
        """Its intervals, if it discretises a number column at cuts learnt from the class."""
        return None

    @property
    def gaussian(self) -> "GaussianFactor | None":
        """Its Gaussian for each class, if it models one number column by itself."""
        return None

    @property
    def class_means(self) -> Floats | None:
        """Its means, with classes in rows and its columns in columns, if it has any."""
        return None
