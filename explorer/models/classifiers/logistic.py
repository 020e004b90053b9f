"""Logistic regression, by scikit-learn, which learns p(y|x) directly.

It is wrapped as a Classifier, to be scored and to predict like the others. Its "product" is
e to the power of a class's score, and is no joint probability.
"""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.answer import Term
from explorer.models.core.classifier import Classifier
from explorer.models.core.factor import Factor, Query
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.factors.text import TextFactor
from explorer.tables.cells import GAPS, Floats
from explorer.tables.column import MISSING, Ints
from explorer.tables.table import Table

Sparse = Any  # a SciPy array, with a row for each of the table's
Encode = Callable[[Table], Sparse]

MOST_STEPS = 300
MOST_SCORES = 5_000_000  # rows × classes, of which the solver holds several copies
MOST_PRODUCTS = 100_000_000  # rows × classes × columns, which each of its steps multiplies
MOST_COEFFICIENTS = 1_000_000


@dataclass(frozen=True, eq=False)
class LinearFactor(Factor):
    """The coefficients that some columns add to each class's score."""

    reader: Factor  # Naive Bayes's factor for them, which knows their values
    encode: Encode
    coefficients: Floats  # classes in rows

    def term(self, query: Query, alpha: Fraction, notes: list[Message]) -> Term | None:
        given = {name: query[name] for name in self.columns if query.get(name, "") not in GAPS}
        # The reader refuses a word for a number, and remarks on a value that it has not seen.
        if not self.reader.term(query, Fraction(1), notes) or not given:
            return None
        row = self.encode(Table.of(pd.DataFrame([given])))
        return Term(given, tuple((row @ self.coefficients.T)[0].tolist()), is_score=True)

    def add_logs(self, table: Table, alpha: Fraction, log_joint: Floats) -> None:
        if any(name in table.columns for name in self.columns):
            log_joint += (self.encode(table) @ self.coefficients.T).T

    def information_by_column(self) -> dict[str, float]:
        return self.reader.information_by_column()

    def choices(self, asked: str) -> tuple[str, tuple[str, ...] | None]:
        return self.reader.choices(asked)

    def unusable(self, table: Table) -> list[Message]:
        return self.reader.unusable(table)


@dataclass(frozen=True, eq=False)
class Logistic(Classifier):
    intercepts: tuple[float, ...] = field(default=(), repr=False)

    @staticmethod
    def upon(naive: Classifier, table: Table) -> "Logistic":
        """Fit the columns that Naive Bayes uses, to a table that has no weights."""
        from scipy.sparse import hstack

        if not naive.factors:
            raise InputError(Message("No column says anything about the class."))
        y = naive.classes_in(table)
        table, y = table.take(y != MISSING), y[y != MISSING]
        encoders = [_encoder(factor, table) for factor in naive.factors]
        parts = [encode(table) for encode in encoders]
        ends = np.cumsum([part.shape[1] for part in parts])
        _check_coefficients(len(naive.classes) * int(ends[-1]))
        coefficients, intercepts = _solved(hstack(parts, "csr"), y)
        by_factor = zip(naive.factors, encoders, np.hsplit(coefficients, ends[:-1]), strict=True)
        factors = tuple(
            LinearFactor(reader.columns, reader, encode, weights)
            for reader, encode, weights in by_factor
        )
        return Logistic(
            naive.target,
            naive.kinds,
            naive.prior,
            factors,
            (),
            intercepts=intercepts,
            scales=naive.scales,
        )

    @cached_property
    def prior_term(self) -> Term:
        """The intercepts, with any given prior in place of the counted one that they include."""
        return Term({}, self.prior.rebased(np.array(self.intercepts)), is_score=True)


def check_rows(rows: int, classes: int, columns: int) -> None:
    most = min(MOST_SCORES, MOST_PRODUCTS // max(columns, 1)) // classes
    if rows > most:
        raise InputError(
            Message(
                "With so many classes and columns it takes at most {most:,} rows. "
                "Compare it on a part of the table.",
                most=most,
            )
        )


def _check_coefficients(count: int) -> None:
    if count > MOST_COEFFICIENTS:
        raise InputError(
            Message(
                "It would have {count:,} coefficients, and the limit is {most:,}. "
                "Ignore the columns with the most values.",
                count=count,
                most=MOST_COEFFICIENTS,
            )
        )


def _solved(x: Sparse, y: Ints) -> tuple[Floats, tuple[float, ...]]:
    """Return each class's coefficients and intercept. Of two classes, the first has zeros."""
    from sklearn.linear_model import LogisticRegression

    with warnings.catch_warnings(action="ignore"):  # of rare classes, and of running out of steps
        solved = LogisticRegression(max_iter=MOST_STEPS).fit(x, y)
    if len(solved.classes_) == 2:
        return np.pad(solved.coef_, [(1, 0), (0, 0)]), (0.0, float(solved.intercept_[0]))
    return solved.coef_, tuple(solved.intercept_.tolist())


def _encoder(factor: Factor, table: Table) -> Encode:
    if factor.frequency_table:
        return partial(_one_hot, factor.frequency_table)
    if factor.word_table:
        return partial(_word_counts, factor.word_table)
    numbers = table[factor.name].numbers
    mean, deviation = float(np.nanmean(numbers)), float(np.nanstd(numbers))
    return partial(_standardised, factor.name, mean, deviation or 1.0)


def _one_hot(factor: CategoricalFactor, table: Table) -> Sparse:
    return _indicators(factor.positions_in(table), len(factor.values))


def _word_counts(factor: TextFactor, table: Table) -> Sparse:
    bag = factor.bag_in(table)
    assert bag
    return bag.counts @ _indicators(factor.words.get_indexer(bag.words), len(factor.words))


def _standardised(name: str, mean: float, deviation: float, table: Table) -> Sparse:
    """Standardise a number column. A missing value becomes 0, which is the mean."""
    from scipy.sparse import csr_array

    return csr_array(np.nan_to_num((table[name].numbers - mean) / deviation)[:, None])


def _indicators(positions: Ints, width: int) -> Sparse:
    """Give each row a 1 at its position, or nothing where that is MISSING."""
    from scipy.sparse import csr_array

    known = positions != MISSING
    row_starts = np.append(0, np.cumsum(known))
    cells = np.ones(row_starts[-1]), positions[known], row_starts
    return csr_array(cells, shape=(len(positions), width))
