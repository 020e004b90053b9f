"""Naive Bayes: given the class, features are independent, so each column is its own factor."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from fractions import Fraction
from typing import Self

import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.classes import Prior, merge_notes, read_classes, rows_by_class
from explorer.models.core.classifier import Classifier, Factor
from explorer.models.core.options import Options
from explorer.models.core.ratio import exact_alpha
from explorer.models.factors.binned import BinnedFactor
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.factors.gaussian import GaussianFactor
from explorer.models.factors.text import TEXT_MODELS, TextFactor
from explorer.models.factors.variance import ddof_of, stray_notes
from explorer.tables.dataset import Dataset
from explorer.tables.kinds import not_a_choice, resolve
from explorer.tables.table import Table


class NaiveBayes(Classifier):
    @classmethod
    def fit(
        cls,
        table: pd.DataFrame | Table,
        *,
        target: str | None = None,
        kinds: Mapping[str, str] | None = None,
        alpha: float | Fraction = 0,
        smooth_prior: bool = False,
        variance: str = "n-1",
        text_model: str = "multinomial",
    ) -> Self:
        """Count categories and words, and fit bells to each number column."""
        table, ddof = Table.of(table), ddof_of(variance)
        if text_model not in TEXT_MODELS:
            raise not_a_choice("text_model", text_model, TEXT_MODELS)
        target, chosen = resolve(table, target, kinds)
        notes: list[Message] = []
        labels, y = read_classes(table, target, notes)
        if all(kind == "ignore" for kind in chosen.values()):
            raise InputError(
                Message(
                    "No column is left to predict “{name}” from. "
                    "Add one, or give one the kind category or number.",
                    name=target,
                )
            )
        factors: list[Factor | None] = []
        members = rows_by_class(labels, y) if "number" in chosen.values() else {}
        for name, kind in chosen.items():
            column = table[name]
            if kind == "category":
                factors.append(CategoricalFactor.fit(name, column, labels, y))
                notes += merge_notes(name, column.categories)
            elif kind == "number":
                notes += stray_notes(name, column)
                if column.bins:
                    factors.append(BinnedFactor.cut(name, column, labels, y))
                else:
                    factors.append(GaussianFactor.fit(name, column.numbers, members, ddof, notes))
            elif kind == "text":
                factors.append(TextFactor.fit(name, column, labels, y, text_model == "bernoulli"))
        prior = Prior.count(labels, y)
        model = cls(target, chosen, prior, tuple(filter(None, factors)), tuple(notes))
        return model.smoothed(alpha, smooth_prior)

    @property
    def counted(self) -> dict[str, CategoricalFactor]:
        """The factors that count: categories and bins."""
        return {
            factor.name: factor for factor in self.factors if isinstance(factor, CategoricalFactor)
        }

    def smoothed(self, alpha: float | Fraction, smooth_prior: bool) -> Self:
        """The same counts under other smoothing. Nothing is refitted."""
        return replace(self, alpha=exact_alpha(alpha), smooth_prior=bool(smooth_prior))


def fitted(data: Dataset, options: Options) -> NaiveBayes:
    """As the app has it set up."""
    return NaiveBayes.fit(data.table, target=data.target, kinds=data.kinds, **asdict(options))
