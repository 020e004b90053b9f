"""Gaussian discriminant analysis: p(x|y) is one Gaussian over all number columns."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.counting import rows_in
from explorer.models.core.classes import Prior, no_value_note
from explorer.models.core.classifier import Classifier
from explorer.models.core.factor import Training
from explorer.models.core.training import training_on
from explorer.models.factors.multivariate import MultivariateGaussianFactor, matrix
from explorer.models.factors.variance import ddof_of, stray_notes
from explorer.models.given.validation import ByClass, multivariate_factor
from explorer.tables.cells import Floats
from explorer.tables.column import MISSING, Ints
from explorer.tables.kinds import KINDS, reading_numbers
from explorer.tables.table import Table, abbreviated_list

NOT_NUMBERS = ("categories", "words", "counts")


class GDA(Classifier):
    """Gaussian discriminant analysis, which is QDA where each class has its own covariance."""

    factors: tuple[MultivariateGaussianFactor, ...]  # one, or none if every column is constant

    factor_logs = Classifier.logs_lost_by_column

    @staticmethod
    def fit(
        table: pd.DataFrame | Table,
        *,
        target: str | None = None,
        kinds: Mapping[str, str] | None = None,
        shared: bool = True,
        diagonal: bool = False,
        variance: str = "n-1",
        weight: str | None = None,
        prior: str | Mapping[Any, object] | None = None,
    ) -> "GDA":
        """Fit a mean per class, and a covariance that is shared or per class, full or diagonal."""
        table = Table.of(table)
        training = Points.learnt_from(training_on(table, target, kinds, weight))
        model = training.fit(shared=shared, diagonal=diagonal, variance=variance)
        return model.in_terms_of(table).assuming(prior)

    @staticmethod
    def given(
        prior: Mapping[Any, object],
        *,
        columns: Iterable[object],
        means: ByClass,
        covariances: object,
    ) -> "GDA":
        """Take each class's mean and covariance, or one covariance for all, in place of rows."""
        classes = Prior.read(prior)
        gaussian = multivariate_factor(columns, means, covariances, classes.labels)
        return GDA("y", dict.fromkeys(gaussian.columns, "number"), classes, (gaussian,), ())

    def classes_learnt_from(self, table: Table) -> Ints:
        y = self.classes_in(table)
        x = matrix(table, _number_columns(table, self.kinds, self.classes, y, []))
        return np.where(np.isnan(x).any(axis=1), MISSING, y)


@dataclass(frozen=True, eq=False)
class Points:
    """What GDA learns from: the rows that have a class and every number."""

    target: str
    kinds: dict[str, str]
    columns: tuple[str, ...]
    labels: tuple[str, ...]
    x: Floats
    y: Ints
    notes: tuple[Message, ...] = ()
    weights: Floats | None = None

    @staticmethod
    def of(table: Table, target: str | None, kinds: Mapping[str, str] | None) -> "Points":
        return Points.learnt_from(training_on(table, target, kinds))

    @staticmethod
    def learnt_from(training: Training) -> "Points":
        table, kinds, labels = training.table, training.kinds, training.labels
        y, weights, notes = training.y, training.weights, training.notes
        columns = _number_columns(table, kinds, labels, y, notes)
        x = matrix(table, columns)
        complete = ~np.isnan(x).any(axis=1) & (y != MISSING)
        if left_out := rows_in((y != MISSING) & ~complete, weights):
            notes.append(Message("Rows left out for a missing number: {count:,}.", count=left_out))
        if not complete.all():
            x, y = x[complete], y[complete]
            weights = None if weights is None else weights[complete]
        return Points(training.target, kinds, columns, labels, x, y, tuple(notes), weights)

    def fit(self, *, shared: bool, diagonal: bool, variance: str) -> GDA:
        prior, ddof = Prior.count(self.labels, self.y, self.weights), ddof_of(variance)
        if not prior.counts.all():
            raise InputError(
                Message(
                    "Every row of class “{label}” has a missing number, and GDA learns from "
                    "complete rows. Fill the gaps, or ignore the columns that have them.",
                    label=self.labels[prior.counts.argmin()],
                )
            )
        notes = list(self.notes)
        gaussian = MultivariateGaussianFactor.fit(
            self.columns,
            self.x,
            self.labels,
            self.y,
            shared=shared,
            diagonal=diagonal,
            ddof=ddof,
            notes=notes,
            weights=self.weights,
        )
        return GDA(self.target, self.kinds, prior, (gaussian,) if gaussian else (), tuple(notes))


def whole_number_categories(table: Table, kinds: Mapping[str, str]) -> list[str]:
    """List the category columns that GDA could use if they were read as numbers."""
    return [n for n, kind in kinds.items() if kind == "category" and not len(table[n].strays)]


def _number_columns(
    table: Table, kinds: dict[str, str], labels: tuple[str, ...], y: Ints, notes: list[Message]
) -> tuple[str, ...]:
    columns = []
    for name in reading_numbers(kinds):
        notes += stray_notes(name, table[name])
        present = Prior.count(labels, y[~np.isnan(table[name].numbers)]).counts
        if present.all():
            columns.append(name)
        else:
            notes.append(no_value_note(name, labels[present.argmin()]))
    if not columns and (offered := whole_number_categories(table, kinds)):
        raise InputError(
            Message(
                "GDA needs number columns. These categories could be given the kind number: "
                "{names}.",
                names=abbreviated_list(offered),
            )
        )
    if not columns:
        raise InputError(
            Message("GDA needs a number column with values in every class. Use Naive Bayes.")
        )
    if unused := [name for name, kind in kinds.items() if KINDS[kind].reads in NOT_NUMBERS]:
        notes.append(
            Message(
                "GDA uses numbers only, and leaves out: {names}.", names=abbreviated_list(unused)
            )
        )
    return tuple(columns)
