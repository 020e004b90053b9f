"""The base of the models that are built on Naive Bayes with discretised numbers."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, Self

import pandas as pd

from explorer.models.classifiers.naive_bayes import NaiveBayes
from explorer.models.core.classifier import Classifier
from explorer.tables.table import Table


class Augmented(Classifier):
    @classmethod
    def fit(
        cls,
        table: pd.DataFrame | Table,
        *,
        target: str | None = None,
        kinds: Mapping[str, str] | None = None,
        alpha: float | Fraction = 1,
        smooth_prior: bool = False,
        text_model: str = "multinomial",
        weight: str | None = None,
        prior: str | Mapping[Any, object] | None = None,
        values: Mapping[Any, Iterable[object]] | None = None,
    ) -> Self:
        """Discretise the numbers, count as Naive Bayes does, and build this model on that."""
        table = Table.of(table)
        naive = NaiveBayes.fit(
            table,
            target=target,
            kinds=kinds,
            alpha=alpha,
            smooth_prior=smooth_prior,
            text_model=text_model,
            numbers="cuts",
            weight=weight,
            prior=prior,
            values=values,
        )
        return cls.upon(naive, table)

    @classmethod
    def upon(cls, naive: NaiveBayes, table: Table) -> Self:
        """Build the model on a Naive Bayes that was fitted to this table."""
        raise NotImplementedError
