"""Naive Bayes: given the class, features are independent, so each column is its own factor."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, Self

import pandas as pd
from pandas.api.types import is_list_like

from explorer.errors import InputError, not_a_choice
from explorer.locales import Message
from explorer.models.core.chosen_prior import with_prior
from explorer.models.core.classes import Prior
from explorer.models.core.classifier import Classifier
from explorer.models.core.factor import Training
from explorer.models.core.options import MOST_DECLARED, Declared, Options
from explorer.models.core.probability import by_text
from explorer.models.core.training import training_on
from explorer.models.factors import FACTORS, FitFactor, factors_with
from explorer.models.factors.binned import BinnedFactor
from explorer.models.factors.text import TEXT_MODELS
from explorer.models.factors.variance import ddof_of
from explorer.models.given.validation import ByClass, gaussian_factor, table_factor
from explorer.tables.cells import GAPS, tidy_one
from explorer.tables.column import MISSING
from explorer.tables.dataset import Dataset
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
        numbers: str = "gaussian",
        weight: str | None = None,
        prior: str | Mapping[Any, object] | None = None,
        values: Mapping[Any, Iterable[object]] | None = None,
    ) -> Self:
        """Count categories and words, and fit Gaussians to each number column or discretise it."""
        fit_factor = factors_with(numbers)
        ddof = ddof_of(variance)
        if text_model not in TEXT_MODELS:
            raise not_a_choice("text_model", text_model, TEXT_MODELS)
        training = training_on(Table.of(table), target, kinds, weight)
        declared = {**training.declared, **_declared({} if values is None else values, training)}
        training = replace(training, ddof=ddof, text_model=text_model, declared=declared)
        model = cls.of_factors(training, fit_factor).in_terms_of(Table.of(table))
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
        factors = [
            table_factor(name, by_class, classes.labels) for name, by_class in listed.items()
        ]
        factors += [
            gaussian_factor(name, by_class, classes.labels) for name, by_class in measured.items()
        ]
        kinds = dict.fromkeys(listed, "category") | dict.fromkeys(measured, "number")
        return cls("y", kinds, classes, tuple(factors), ())

    @classmethod
    def of_factors(cls, training: Training, fit_factor: Mapping[str, FitFactor]) -> Self:
        """Give each column the factor that `fit_factor` has for its kind. Nothing is smoothed."""
        target, kinds = training.target, training.kinds
        if not training.features:
            raise InputError(
                Message(
                    "No column is left to predict “{name}” from. "
                    "Add one, or give one the kind category or number.",
                    name=target,
                )
            )
        factors = [fit_factor[kinds[name]](name, training) for name in training.features]
        prior = Prior.count(training.labels, training.y, training.weights)
        return cls(target, kinds, prior, tuple(filter(None, factors)), tuple(training.notes))


def _declared(values: Mapping[Any, Iterable[object]], training: Training) -> dict[str, list[str]]:
    """Validate the `values` argument, and convert its values to tidy text."""
    declared = {}
    for given, listed in by_text("values", values).items():
        name = training.table.name_of(given)
        if training.kinds.get(name) != "category" or not is_list_like(listed):
            raise InputError(
                Message(
                    "values takes a list for each column of the kind category. Check “{name}”.",
                    name=name,
                )
            )
        declared[name] = [tidy_one(value) for value in listed]
    return declared


def _by_column(pairs: Declared, data: Dataset) -> dict[str, list[str]]:
    """List the declared values of every category column, so that they replace the file's."""
    declared: dict[str, list[str]] = {name: [] for name in data.columns_of("category")}
    for name, value in pairs:
        if name in declared:
            declared[name].append(value)
    return declared


def declared_by_file(data: Dataset) -> Declared:
    """List the values that a table's file declares, but that are in no row that is counted."""
    listing = [name for name, column in data.table.columns.items() if column.possible]
    if not listing:
        return ()
    is_counted = data.y != MISSING
    for name in data.columns_of("weight"):
        is_counted &= data.table[name].numbers > 0
    unused = []
    for name in listing:
        column = data.table[name]
        codes, values = column.categories.codes[is_counted], column.categories.values
        met = {column.key(values[code]) for code in pd.unique(codes) if code != MISSING}
        unused += [(name, v) for v in column.possible if v not in GAPS and column.key(v) not in met]
    return tuple(dict.fromkeys(unused))


def fitted(data: Dataset, options: Options, numbers: str = "gaussian") -> NaiveBayes:
    """Fit Naive Bayes to a dataset under the app's options."""
    model = NaiveBayes.fit(
        data.table,
        target=data.target,
        kinds=data.kinds,
        alpha=options.alpha,
        smooth_prior=options.smooth_prior,
        variance=options.variance,
        text_model=options.text_model,
        numbers=numbers,
        values=_by_column(options.declared, data),
    )
    if options.declared and (count := len(declared_by_file(data))) > MOST_DECLARED:
        note = Message(
            "The file declares {count:,} values that are in no row. At most {most} of them count "
            "in smoothing here. In Python, read_table and fit count them all.",
            count=count,
            most=MOST_DECLARED,
        )
        model = replace(model, notes=(*model.notes, note))
    return with_prior(model, options)


def fitted_on_bins(data: Dataset, bins: int, declared: Declared = ()) -> NaiveBayes:
    """Fit unsmoothed Naive Bayes, with `bins` quantile bins in place of each Gaussian."""
    fit_factor = FACTORS | {"number": partial(BinnedFactor.fit, bins=bins)}
    training = training_on(data.table, data.target, data.kinds)
    training = replace(training, declared=_by_column(declared, data))
    return NaiveBayes.of_factors(training, fit_factor)
