"""Cross-validation: every row is judged by models that never saw it."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.answer import normalise, winners
from explorer.models.classes import Prior, read_classes
from explorer.models.classifier import Classifier
from explorer.models.family import FAMILY
from explorer.models.gda import GDA
from explorer.models.insight import most_telling
from explorer.models.naive_bayes import NaiveBayes, fitted
from explorer.models.options import Options
from explorer.tables.cells import Floats
from explorer.tables.column import MISSING, Column, Ints
from explorer.tables.dataset import Dataset
from explorer.tables.table import Table

CONTENDERS = ("nb", "gda", "qda", "commonest")
NO_ANSWER, TIE = -1, -2  # in place of a predicted class
LEAVE_ONE_OUT = 40  # rows, at most
LARGE = 20_000  # rows beyond which five folds will do
WIDEST = 200  # number columns in a covariance
ALPHAS = (0, 0.01, 0.1, 0.5, 1, 2, 5, 10)

Progress = Callable[[float], object]


def fit(key: str, table: Table, data: Dataset, options: Options) -> Classifier:
    """One of the contenders, on some rows of a dataset."""
    target, kinds, variance = data.target, data.kinds, options.variance
    if key == "nb":
        return fitted(replace(data, table=table), options)
    if key == "commonest":
        labels, y = read_classes(table, target, [])
        return Classifier(target, kinds, Prior.count(labels, y), (), ())
    if list(kinds.values()).count("number") > WIDEST:
        raise InputError(
            Message("A covariance takes at most {most} number columns. Ignore some.", most=WIDEST)
        )
    return GDA.fit(table, target=target, kinds=kinds, shared=FAMILY[key].shared, variance=variance)


def decide(log_joint: Floats) -> Ints:
    wins = winners(log_joint)
    count = wins.sum(axis=0)
    return np.select([count == 0, count > 1], [NO_ANSWER, TIE], wins.argmax(axis=0))


@dataclass(eq=False)
class Trial:
    """One contender's answers to all the rows."""

    predicted: Ints
    posteriors: Floats  # classes in rows; NaN where there is no answer
    models: list[Classifier | None] = field(default_factory=list)  # by fold
    failure: Message | None = None  # why a fold could not be fitted

    @property
    def features(self) -> list[str]:
        return list(dict.fromkeys(n for model in self.models if model for n in model.features))


@dataclass(eq=False)
class Evaluation:
    data: Dataset
    options: Options
    seed: int
    labels: tuple[str, ...]
    rows: Ints  # positions in the dataset of the rows that have a class
    table: Table  # those rows
    y: Ints
    folds: Ints  # the fold in which each is tested
    trials: dict[str, Trial] = field(default_factory=dict)

    @property
    def fold_count(self) -> int:
        return int(self.folds.max()) + 1

    @property
    def leaves_one_out(self) -> bool:
        return self.fold_count == len(self.y)

    def _log_joint(self, model: Classifier, test: Table) -> Floats:
        """With a row for every class, those that the fold's training lacked too."""
        logs = np.full((len(self.labels), len(test)), -np.inf)
        logs[[self.labels.index(label) for label in model.classes]] = model.log_joint(test)
        return logs

    def run_fold(self, fold: int) -> None:
        tested = self.folds == fold
        training, test = self.table.take(~tested), self.table.take(tested)
        for key, trial in self.trials.items():
            try:
                model = fit(key, training, self.data, self.options)
            except InputError as error:
                trial.models.append(None)
                trial.failure = error.message
                continue
            logs = self._log_joint(model, test)
            trial.models.append(model)
            trial.posteriors[:, tested] = normalise(logs)
            # Between equally common classes, the baseline sticks to the first.
            trial.predicted[tested] = logs.argmax(axis=0) if key == "commonest" else decide(logs)

    def _accuracies(self, variants: Callable[[NaiveBayes], Iterator[Classifier]]) -> list[float]:
        """Of variants of each fold's Naive Bayes, none of which needs a new fit."""
        right = []
        for fold, model in enumerate(self.trials["nb"].models):
            if isinstance(model, NaiveBayes):
                test, y = self.table.take(self.folds == fold), self.y[self.folds == fold]
                right.append(
                    [(decide(self._log_joint(v, test)) == y).sum() for v in variants(model)]
                )
        return list((np.sum(right, axis=0) / len(self.y)).tolist()) if right else []

    @cached_property
    def accuracy_by_alpha(self) -> dict[float, float]:
        smooth_prior = self.options.smooth_prior
        found = self._accuracies(lambda model: (model.smoothed(a, smooth_prior) for a in ALPHAS))
        return dict(zip(ALPHAS, found, strict=False))

    @cached_property
    def accuracy_alone(self) -> dict[str, float]:
        """Of each of the most telling columns, with the prior and nothing else."""
        names = most_telling(fit("nb", self.table, self.data, self.options))[:15]

        def alone(model: NaiveBayes) -> Iterator[Classifier]:
            for name in names:
                yield replace(model, factors=tuple(f for f in model.factors if name in f.columns))

        return dict(zip(names, self._accuracies(alone), strict=False))


def cross_validate(
    data: Dataset, options: Options, seed: int, progress: Progress = lambda share: None
) -> Evaluation:
    fit("nb", data.table, data, options)  # so that a table that cannot be fitted says why
    labels, y = read_classes(data.table, data.target, [])
    rows = np.flatnonzero(y != MISSING)
    # One spelling for each class, since a fold's commonest spelling may be another.
    spelt = Column(
        pd.Series(pd.Categorical.from_codes(y, pd.Index(labels)), data.table.index),
        merge_case=False,
    )
    table = replace(data.table, columns={**data.table.columns, data.target: spelt}).take(rows)
    y = y[rows]
    evaluation = Evaluation(data, options, seed, labels, rows, table, y, _folds(y, seed))
    for key in CONTENDERS:
        posteriors = np.full((len(labels), len(y)), np.nan)
        evaluation.trials[key] = Trial(np.full(len(y), NO_ANSWER), posteriors)
    for fold in range(evaluation.fold_count):
        progress(fold / evaluation.fold_count)
        evaluation.run_fold(fold)
    return evaluation


def _folds(y: Ints, seed: int) -> Ints:
    count = min(5 if len(y) > LARGE else 10, int(np.bincount(y).max()))
    if len(y) <= LEAVE_ONE_OUT or count < 2:
        return np.arange(len(y))
    from sklearn.model_selection import StratifiedKFold

    folds = np.empty(len(y), int)
    with warnings.catch_warnings(action="ignore"):  # of rare classes, which the check-up names
        for fold, (_, test) in enumerate(
            StratifiedKFold(count, shuffle=True, random_state=seed).split(y, y)
        ):
            folds[test] = fold
    return folds
