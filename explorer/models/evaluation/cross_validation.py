"""Cross-validation: every row is judged by models that never saw it."""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.classifiers.insight import most_telling
from explorer.models.classifiers.naive_bayes import NaiveBayes, fitted
from explorer.models.core.answer import normalise
from explorer.models.core.classes import read_classes
from explorer.models.core.classifier import Classifier
from explorer.models.core.decision import NO_ANSWER, decide, misses
from explorer.models.core.options import Options
from explorer.models.core.work import Progress, Run, here, silently
from explorer.models.evaluation.compared import COMPARED_MODELS, fit
from explorer.tables.cells import Floats
from explorer.tables.column import MISSING, Bools, Column, Ints
from explorer.tables.dataset import Dataset, Source
from explorer.tables.table import Table

LEAVE_ONE_OUT = 40  # rows, at most
LARGE = 20_000  # rows beyond which five folds will do
ALPHAS = (0, 0.01, 0.1, 0.5, 1, 2, 5, 10)
TRIED_ALONE = 15  # columns


@dataclass(eq=False)
class HeldOutAnswers:
    """One model's answers to all the rows."""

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
    held_out: dict[str, HeldOutAnswers]
    run: Run

    @property
    def fold_count(self) -> int:
        return int(self.folds.max()) + 1

    @property
    def leaves_one_out(self) -> bool:
        return self.fold_count == len(self.y)

    @cached_property
    def accuracy_by_alpha(self) -> dict[float, float]:
        smooth_prior = self.options.smooth_prior
        found = self._accuracies(lambda model: (model.smoothed(a, smooth_prior) for a in ALPHAS))
        return dict(zip(ALPHAS, found, strict=False))

    @cached_property
    def accuracy_alone(self) -> dict[str, float]:
        """The accuracy of each of the most telling columns, with the prior and nothing else."""
        names = most_telling(fitted(self.data, self.options))[:TRIED_ALONE]

        def alone(model: NaiveBayes, name: str) -> Classifier:
            return replace(model, factors=tuple(f for f in model.factors if name in f.columns))

        found = self._accuracies(lambda model: (alone(model, name) for name in names))
        return dict(zip(names, found, strict=False))

    def _accuracies(self, variants: Callable[[NaiveBayes], Iterable[Classifier]]) -> list[float]:
        """Score variants of each fold's Naive Bayes, none of which needs a new fit."""
        hits = []
        for fold, model in enumerate(self.held_out["nb"].models):
            if isinstance(model, NaiveBayes):
                test, y = self.table.take(self.folds == fold), self.y[self.folds == fold]
                hits.append(self.run(_hits, list(variants(model)), test, self.labels, y))
        return [sum(of_variant) / len(self.y) for of_variant in zip(*hits, strict=True)]


def cross_validate(
    data: Dataset, options: Options, seed: int, progress: Progress = silently, run: Run = here
) -> Evaluation:
    fitted(data, options)  # so that a table that cannot be fitted says why
    labels, y = read_classes(data.table, data.target, [])
    rows = np.flatnonzero(y != MISSING)
    labelled = _labelled(data, labels, y, rows)
    y = y[rows]
    folds = run(_folds, y, seed)
    held_out = {
        key: HeldOutAnswers(np.full(len(y), NO_ANSWER), np.full((len(labels), len(y)), np.nan))
        for key in COMPARED_MODELS
    }
    count = folds.max() + 1
    for fold in range(count):
        progress(fold / count)
        tested = folds == fold
        for key, outcome in run(_fold, labelled, tested, labels, options).items():
            answers = held_out[key]
            if isinstance(outcome, Message):
                answers.models.append(None)
                answers.failure = outcome
                continue
            model, logs = outcome
            answers.models.append(model)
            answers.posteriors[:, tested] = normalise(logs)
            # Between equally common classes, the baseline sticks to the first.
            answers.predicted[tested] = logs.argmax(axis=0) if key == "commonest" else decide(logs)
    return Evaluation(data, options, seed, labels, rows, labelled.table, y, folds, held_out, run)


def _labelled(data: Dataset, labels: tuple[str, ...], y: Ints, rows: Ints) -> Dataset:
    """Take those rows, with one spelling of each class: a fold's commonest may be another."""
    spelt = pd.Series(pd.Categorical.from_codes(y, pd.Index(labels)), data.table.index)
    columns = {**data.table.columns, data.target: Column(spelt, merge_case=False)}
    table = replace(data.table, columns=columns)
    table = table.take(rows) if len(rows) < len(table) else table
    return Dataset(table, data.target, data.guesses, Source())


def _folds(y: Ints, seed: int) -> Ints:
    count = min(5 if len(y) > LARGE else 10, int(np.bincount(y).max()))
    if len(y) <= LEAVE_ONE_OUT or count < 2:
        return np.arange(len(y))
    from sklearn.model_selection import StratifiedKFold

    folds, splitter = np.empty(len(y), int), StratifiedKFold(count, shuffle=True, random_state=seed)
    with warnings.catch_warnings(action="ignore"):  # of rare classes, which the check-up names
        for fold, (_, test) in enumerate(splitter.split(y, y)):
            folds[test] = fold
    return folds


def _fold(
    data: Dataset, tested: Bools, labels: tuple[str, ...], options: Options
) -> dict[str, tuple[Classifier, Floats] | Message]:
    """Fit each model and score the tested rows, or else say why it cannot be fitted."""
    training, test = replace(data, table=data.table.take(~tested)), data.table.take(tested)
    outcomes: dict[str, tuple[Classifier, Floats] | Message] = {}
    for key in COMPARED_MODELS:
        try:
            model = fit(key, training, options)
            outcomes[key] = model, _log_joint(model, test, labels)
        except InputError as error:
            outcomes[key] = error.message
    return outcomes


def _hits(models: list[Classifier], test: Table, labels: tuple[str, ...], y: Ints) -> list[int]:
    return [int((~misses(_log_joint(model, test, labels), y)).sum()) for model in models]


def _log_joint(model: Classifier, test: Table, labels: tuple[str, ...]) -> Floats:
    """Score with a row for every class, those that the fold's training lacked too."""
    logs = np.full((len(labels), len(test)), -np.inf)
    logs[[labels.index(label) for label in model.classes]] = model.log_joint(test)
    return logs
