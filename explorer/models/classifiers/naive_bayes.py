"""Naive Bayes: given the class, features are independent, so each column is its own factor."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from fractions import Fraction
from functools import partial
from typing import Any, Self

import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.classes import Prior, read_classes
from explorer.models.core.classifier import Classifier
from explorer.models.core.factor import Training
from explorer.models.core.options import Options
from explorer.models.core.probability import by_text
from explorer.models.core.ratio import exact_alpha
from explorer.models.factors import FACTORS, FitFactor
from explorer.models.factors.binned import BinnedFactor
from explorer.models.factors.text import TEXT_MODELS
from explorer.models.factors.variance import ddof_of
from explorer.models.given.arguments import ByClass, gaussian_factor, table_factor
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
        prior: str | Mapping[Any, object] | None = None,
    ) -> Self:
        """Count categories and words, and fit Gaussians to each number column."""
        model = cls.of_factors(Table.of(table), target, kinds, variance, text_model, FACTORS)
        return model.smoothed(alpha, smooth_prior).assuming(prior)

    @classmethod
    def given(
        cls,
        prior: Mapping[Any, object],
        *,
        tables: Mapping[Any, ByClass] | None = None,
        gaussians: Mapping[Any, ByClass] | None = None,
    ) -> Self:
        """Take probabilities, and each number column's mean and variance, in place of rows."""
        classes = Prior.read(prior)
        listed = by_text("tables", {} if tables is None else tables)
        measured = by_text("gaussians", {} if gaussians is None else gaussians)
        if both := [name for name in listed if name in measured]:
            raise InputError(
                Message("“{name}” has both a table and a Gaussian. Keep one.", name=both[0])
            )
        factors = [table_factor(name, own, classes.labels) for name, own in listed.items()]
        factors += [gaussian_factor(name, own, classes.labels) for name, own in measured.items()]
        kinds = dict.fromkeys(listed, "category") | dict.fromkeys(measured, "number")
        return cls("y", kinds, classes, tuple(factors), ())

    @classmethod
    def of_factors(
        cls,
        table: Table,
        target: str | None,
        kinds: Mapping[str, str] | None,
        variance: str,
        text_model: str,
        fit_factor: Mapping[str, FitFactor],
    ) -> Self:
        """Give each column the factor that `fit_factor` has for its kind. Nothing is smoothed."""
        ddof = ddof_of(variance)
        if text_model not in TEXT_MODELS:
            raise not_a_choice("text_model", text_model, TEXT_MODELS)
        target, chosen = resolve(table, target, kinds)
        notes: list[Message] = []
        labels, y = read_classes(table, target, notes)
        features = [name for name, kind in chosen.items() if kind != "ignore"]
        if not features:
            raise InputError(
                Message(
                    "No column is left to predict “{name}” from. "
                    "Add one, or give one the kind category or number.",
                    name=target,
                )
            )
        training = Training(table, labels, y, ddof, text_model, notes)
        factors = [fit_factor[chosen[name]](name, training) for name in features]
        prior = Prior.count(labels, y)
        return cls(target, chosen, prior, tuple(filter(None, factors)), tuple(notes))

    def smoothed(self, alpha: float | Fraction, smooth_prior: bool) -> Self:
        """Return the same counts under other smoothing. Nothing is refitted."""
        return replace(self, alpha=exact_alpha(alpha), smooth_prior=bool(smooth_prior))


def fitted(data: Dataset, options: Options) -> NaiveBayes:
    """Fit Naive Bayes as the app has it set up."""
    return NaiveBayes.fit(data.table, target=data.target, kinds=data.kinds, **asdict(options))


def fitted_on_bins(data: Dataset, bins: int) -> NaiveBayes:
    """Fit it unsmoothed, with so many bins in place of each Gaussian."""
    fit_factor = FACTORS | {"number": partial(BinnedFactor.fit, bins=bins)}
    usual = Options()
    return NaiveBayes.of_factors(
        data.table, data.target, data.kinds, usual.variance, usual.text_model, fit_factor
    )
