"""A generative classifier: p(x, y) is the prior p(y) times factors."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Protocol

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.answer import Answer, Term, multiply, normalise
from explorer.models.core.classes import Prior
from explorer.tables.cells import Floats, tidy_one
from explorer.tables.kinds import Kind
from explorer.tables.table import Table, no_such_column, some

Query = Mapping[str, str]  # tidy text by column; an unknown feature is absent or empty


class Factor(Protocol):
    """Covers some columns, and says how likely their values are in each class."""

    @property
    def columns(self) -> tuple[str, ...]: ...

    def term(self, query: Query, alpha: Fraction, notes: list[Message]) -> Term | None:
        """This factor of one query's product, or None if it is skipped."""

    def add_logs(self, table: Table, alpha: Fraction, log_joint: Floats) -> None:
        """Add its logarithm for every row; log_joint has classes in rows."""


@dataclass(frozen=True, eq=False)
class Classifier:
    target: str
    kinds: dict[str, Kind]
    prior: Prior = field(repr=False)
    factors: tuple[Factor, ...] = field(repr=False)
    notes: tuple[Message, ...] = field(repr=False)
    alpha: Fraction = Fraction(0)
    smooth_prior: bool = False

    @property
    def classes(self) -> tuple[str, ...]:
        return self.prior.labels

    @property
    def features(self) -> list[str]:
        return list(self.by_column)

    @property
    def by_column(self) -> dict[str, Factor]:
        return {name: factor for factor in self.factors for name in factor.columns}

    @cached_property
    def prior_term(self) -> Term:
        return self.prior.term(self.alpha if self.smooth_prior else Fraction(0))

    @property
    def log_prior(self) -> Floats:
        return np.array(self.prior_term.logs)

    def explain(self, query: "Mapping[Any, object] | pd.Series[Any]") -> Answer:
        """Work one query. A feature that is left out, or None, is unknown."""
        texts = {tidy_one(name): tidy_one(value) for name, value in query.items()}
        for name in texts:
            if name not in self.kinds and name != self.target:
                raise no_such_column(name, self.features)
        notes = list(self.notes)
        terms = [factor.term(texts, self.alpha, notes) for factor in self.factors]
        return multiply(self.classes, [self.prior_term, *filter(None, terms)], notes)

    def predict_proba(self, table: pd.DataFrame | Table) -> pd.DataFrame:
        """p(y|x) for every row, a column per class; NaN where every product is zero."""
        table = Table.of(table)
        posteriors = normalise(self.log_joint(table))
        return pd.DataFrame(posteriors.T, table.index, list(self.classes), copy=False)

    def log_joint(self, table: Table) -> Floats:
        """log p(x, y), with classes in rows."""
        if self.factors and not any(name in table.columns for name in self.features):
            raise InputError(
                Message(
                    "The table has none of the model's columns. Name them as in: {names}.",
                    names=some(self.features),
                )
            )
        log_joint = np.repeat(self.log_prior[:, None], len(table), axis=1)
        for factor in self.factors:
            factor.add_logs(table, self.alpha, log_joint)
        return log_joint
