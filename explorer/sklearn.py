"""A scikit-learn estimator for all the classifiers. It takes mixed columns and missing values."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.special import log_softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    _check_sample_weight,
    check_array,
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

from explorer import notebook
from explorer.errors import InputError, not_a_choice
from explorer.locales import Message
from explorer.models.classifiers.choice import GAUSSIAN, chosen_model
from explorer.models.core.decision import winners
from explorer.models.core.options import MODEL_NAMES, Options, Variance
from explorer.models.factors import NUMBER_KINDS
from explorer.tables import limits
from explorer.tables.cells import GAPS, Floats, tidy_one
from explorer.tables.column import Column, Ints
from explorer.tables.dataset import Dataset, Source
from explorer.tables.findings import warn
from explorer.tables.frames import check_cells
from explorer.tables.kinds import CHOSEN, Guess, guess_kind, reading_numbers
from explorer.tables.number_forms import mixed_signs
from explorer.tables.report import report
from explorer.tables.resolving import resolve
from explorer.tables.table import Table, distinct_names
from explorer.tables.weights import to_guess_from

__all__ = ["BayesClassifier"]


class BayesClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A generative classifier, which needs no encoder, imputer or scaler before it.

    Parameters
    ----------
    model : {"naive_bayes", "cuts", "tan", "aode", "weighted", "gda", "qda", "logistic"},
        default="naive_bayes"
    alpha : float, default=1
        Added to each count.
    kinds : dict, default=None
        A kind for some columns, by name or, for an array, by position. The rest are inferred,
        but never as "ignore": row numbers and dates are numbers, and other codes are categories.
    numbers : {"gaussian", "bins", "cuts"}, default="gaussian"
        What Naive Bayes does with a number column.
    prior : "uniform" or dict, default=None
        Each class's probability. None counts the rows.
    variance : {"n-1", "n"}, default="n-1"
    text_model : {"multinomial", "bernoulli", "binary"}, default="multinomial"

    Attributes
    ----------
    classes_ : ndarray
    model_ : the fitted model, whose `explain(row)` shows the working of an answer.
    """

    def __init__(
        self,
        model: str = "naive_bayes",
        *,
        alpha: float = 1,
        kinds: Mapping[Any, str] | None = None,
        numbers: str = "gaussian",
        prior: str | Mapping[Any, object] | None = None,
        variance: Variance = "n-1",
        text_model: Literal["multinomial", "bernoulli", "binary"] = "multinomial",
    ) -> None:
        self.model = model
        self.alpha = alpha
        self.kinds = kinds
        self.numbers = numbers
        self.prior = prior
        self.variance = variance
        self.text_model = text_model

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from rows and their classes. A whole weight n is the same as n copies.

        Weights that average under 1, as shares do, are scaled up to average 1.
        """
        options, features = self._options(), _table_of(X)
        validate_data(self, X, y, skip_check_array=True)
        wanted_name = getattr(y, "name", None) or "y"
        *names, target, weight = distinct_names([*features.columns, wanted_name, "sample_weight"])
        classes, positions = _classes_of(y)
        check_consistent_length(features.index, positions)
        labels = _labels_of(classes)

        cells = pd.Series(pd.array(labels, dtype="str").take(positions), features.index)
        columns = {**features.columns, target: Column(cells, merge_case=False)}
        given = {features.name_of(name): kind for name, kind in (self.kinds or {}).items()}
        if sample_weight is not None:
            weights = _check_sample_weight(sample_weight, positions, ensure_non_negative=True)
            columns[weight] = Column(pd.Series(_as_counts(weights), features.index))
            given[weight] = "weight"
        table = Table(columns, features.index)
        kinds = self._kinds(table, target, given)
        dates = _date_columns(table, kinds)
        guesses = {name: Guess(kind, CHOSEN) for name, kind in kinds.items()}
        model = chosen_model(Dataset(_in_days(table, dates), target, guesses, Source()), options)

        self.model_ = model.assuming(self._prior(classes, labels))
        self.classes_ = classes
        self._names = names
        self._dates = dates
        self._positions = [labels.index(label) for label in model.classes]
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return each row's likeliest class. A tie goes to the first in `classes_`."""
        best = winners(self._scores(X)).argmax(axis=0)
        return np.asarray(self.classes_[best])

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return p(y|x), with a column for each of `classes_`."""
        return np.exp(self.predict_log_proba(X))

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """Return ln p(y|x), which does not underflow."""
        return np.asarray(log_softmax(self._scores(X), axis=0).T)

    def _scores(self, X: ArrayLike) -> Floats:
        """Return ln p(x, y), a row for each class. A query that no class fits gets the prior."""
        check_is_fitted(self, "model_")
        table = _table_of(X)
        validate_data(self, X, reset=False, skip_check_array=True)
        table = replace(table, columns=dict(zip(self._names, table.columns.values(), strict=True)))
        check_cells(table, self.model_.features)
        table = self.model_.in_training_units(table)
        log_joint = self.model_.log_joint(_in_days(table, self._dates))
        unanswered = ~np.isfinite(log_joint.max(axis=0))
        log_joint[:, unanswered] = self.model_.log_prior[:, None]
        scores = np.full((len(self.classes_), len(table)), -np.inf)  # a class may have no weight
        scores[self._positions] = log_joint
        return scores

    def _options(self) -> Options:
        for option, choices in (("model", tuple(MODEL_NAMES)), ("numbers", tuple(NUMBER_KINDS))):
            if getattr(self, option) not in choices:
                raise not_a_choice(option, getattr(self, option), choices)
        return Options(
            model=MODEL_NAMES[self.model],
            alpha=self.alpha,
            variance=self.variance,
            text_model=self.text_model,
        )

    def _kinds(self, table: Table, target: str, given: dict[str, str]) -> dict[str, str]:
        """Infer and report the kinds as `fit` does everywhere, but leave no column out."""
        check_cells(table, (name for name in table.columns if given.get(name) != "ignore"))
        weight = next((name for name, kind in given.items() if kind == "weight"), None)
        rows = table if weight is None else to_guess_from(table, weight)
        guesses = {name: Guess(kind, CHOSEN) for name, kind in given.items()}
        guesses[target] = Guess("category", CHOSEN)
        for j, (name, column) in enumerate(rows.columns.items()):
            if name not in guesses:
                guesses[name] = self._usable(guess_kind(name, column, j == 0), column)
        _, kinds = resolve(table, target, {name: guess.kind for name, guess in guesses.items()})
        if len(given) < len(kinds):
            guessed = [name for name in rows.columns if name not in given]
            data = Dataset(_in_days(rows, _date_columns(rows, kinds)), target, guesses, Source())
            warn(report(data, columns=guessed), stacklevel=3)
        as_asked = {"number": NUMBER_KINDS[self.numbers]} if self.model == "naive_bayes" else {}
        return {name: as_asked.get(kind, kind) for name, kind in kinds.items()}

    def _usable(self, guess: Guess, column: Column) -> Guess:
        """Replace a guess under which the model would not use the column."""
        if guess.kind == "ignore":
            return Guess(_kind_to_use(column), CHOSEN)
        if guess.kind == "category" and MODEL_NAMES[self.model] in GAUSSIAN:
            is_numeric = column.holds_numbers or _holds_dates(column)
            return Guess("number", CHOSEN) if is_numeric else guess
        return guess

    def _prior(self, classes: NDArray[Any], labels: list[str]) -> str | Mapping[Any, object] | None:
        if not isinstance(self.prior, Mapping):
            return self.prior
        label_of = dict(zip(classes.tolist(), labels, strict=True))
        return {label_of.get(value, value): p for value, p in self.prior.items()}


def _kind_to_use(column: Column) -> str:
    """Choose a kind for a column that `fit` would ignore."""
    is_numeric = column.holds_numbers or not (len(column.strays) or mixed_signs(column))
    if is_numeric or _holds_dates(column):
        return "number"
    return "category" if len(column.categories.values) <= limits.VALUES else "text"


def _date_columns(table: Table, kinds: Mapping[str, str]) -> list[str]:
    """List the columns whose dates are to be used as numbers."""
    return [name for name in reading_numbers(kinds) if _holds_dates(table[name])]


def _holds_dates(column: Column) -> bool:
    """Return whether a column holds times, or text in ISO 8601, whose day and month are certain."""
    if column.cells.dtype.kind in "mM":
        return True
    if column.holds_numbers or not np.isnan(column.numbers).all():
        return False
    filled = ~column.texts.isin(GAPS)
    return bool(filled.any() and _days(column)[filled].notna().all())


def _days(column: Column) -> "pd.Series[float]":
    """Return each duration in days, or each date in days since 1970."""
    elapsed = column.cells
    if elapsed.dtype.kind != "m":
        written = column.cells if elapsed.dtype.kind == "M" else column.texts
        times = pd.to_datetime(written, format="ISO8601", utc=True, errors="coerce")
        elapsed = times - pd.Timestamp("1970-01-01", tz="UTC")
    return pd.Series(elapsed.to_numpy() / np.timedelta64(1, "D"), elapsed.index)


def _in_days(table: Table, dates: list[str]) -> Table:
    days = {name: Column(_days(table[name])) for name in dates}
    return replace(table, columns={**table.columns, **days})


def _as_counts(weights: Floats) -> Floats:
    """Scale up weights that average under 1, since α and the search for cuts count in rows."""
    rows = np.count_nonzero(weights)
    if weights.sum() >= rows:
        return weights
    scaled = weights / weights.sum() * rows
    return np.where(np.isclose(scaled, 1, rtol=1e-12, atol=0), 1, scaled)  # equal shares are rows


def _table_of(X: Any) -> Table:
    """Read a DataFrame with its own types, and anything else as scikit-learn does."""
    if isinstance(X, pd.DataFrame) and X.size:
        return Table.of(X)
    dtype = object if isinstance(X, list | tuple) else None  # or one word would make all text
    array = check_array(X, dtype=dtype, ensure_all_finite=False, input_name="X")
    if array.dtype == object and not all(map(pd.api.types.is_scalar, array.flat)):
        raise TypeError("Each cell of the argument must be a string, a number or missing.")
    return Table.of(pd.DataFrame(array, columns=getattr(X, "columns", None)).infer_objects())


def _classes_of(y: ArrayLike) -> tuple[NDArray[Any], Ints]:
    """Return the classes in order, and each row's position among them."""
    cells = column_or_1d(y, warn=True)
    if (missing := pd.isna(cells)).any():
        raise InputError(
            Message(
                "y is missing (NaN) in row {row:,}. Leave out the rows that have no class.",
                row=int(missing.argmax()) + 1,
            )
        )
    check_classification_targets(cells)
    return np.unique(cells, return_inverse=True)


def _labels_of(classes: NDArray[Any]) -> list[str]:
    """Write the classes as text. Number them if a table would merge two, or read one as missing."""
    labels = [tidy_one(value) for value in classes]
    read = Column(pd.Series(labels, dtype="str"), merge_case=False).categories.values
    if sorted(read) == sorted(labels):
        return labels
    return [tidy_one(f"#{k} {label}") for k, label in enumerate(labels)]


notebook.register()
