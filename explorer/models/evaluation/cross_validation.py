"""In cross-validation, every row is judged by models that never saw it."""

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
from explorer.models.evaluation.blocks import blocks
from explorer.models.evaluation.compared import COMPARED_MODELS, fit
from explorer.tables.cells import Floats
from explorer.tables.column import MISSING, Bools, Column, Ints
from explorer.tables.copies import origins, written_out
from explorer.tables.dataset import Dataset, Source
from explorer.tables.table import Table

LEAVE_ONE_OUT = 40  # rows, at most
LARGE = 20_000  # rows beyond which five folds will do
ALPHAS = (0, 0.01, 0.1, 0.5, 1, 2, 5, 10)
TRIED_ALONE = 15  # columns
CURVES = 12  # classes whose posteriors are kept, for their ROC curves


@dataclass(frozen=True, eq=False)
class FoldAnswers:
    """A model was fitted without one fold, and gave these answers to that fold's rows."""

    model: Classifier
    predicted: Ints
    posteriors: Floats


@dataclass(eq=False)
class HeldOutAnswers:
    """One model gave these answers to all the rows."""

    predicted: Ints
    posteriors: Floats  # as `_abridged` leaves them; NaN where there is no answer
    models: list[Classifier | None] = field(default_factory=list)  # by fold
    failure: Message | None = None  # why a fold could not be fitted

    @staticmethod
    def empty(classes: int, rows: int) -> "HeldOutAnswers":
        kept = min(classes, CURVES + 1)
        return HeldOutAnswers(np.full(rows, NO_ANSWER), np.full((kept, rows), np.nan))

    def add(self, tested: Bools, outcome: FoldAnswers | Message) -> None:
        """Record the next fold's answers, or why it has none."""
        if isinstance(outcome, Message):
            self.models.append(None)
            self.failure = outcome
            return
        self.models.append(outcome.model)
        self.predicted[tested] = outcome.predicted
        self.posteriors[:, tested] = outcome.posteriors

    @property
    def features(self) -> list[str]:
        used = (name for model in self.models if model for name in model.features)
        return list(dict.fromkeys(used))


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
        """Give the accuracy of Naive Bayes at each of several values of α."""

        def smoothed(model: NaiveBayes) -> list[Classifier]:
            return [model.smoothed(alpha, self.options.smooth_prior) for alpha in ALPHAS]

        return dict(zip(ALPHAS, self._accuracies(smoothed), strict=False))

    @cached_property
    def accuracy_alone(self) -> dict[str, float]:
        """Give the accuracy of each of the most telling columns, with nothing but the prior."""
        names = most_telling(fitted(self.data, self.options))[:TRIED_ALONE]

        def alone(model: NaiveBayes, name: str) -> Classifier:
            own = tuple(factor for factor in model.factors if name in factor.columns)
            return replace(model, factors=own)

        found = self._accuracies(lambda model: (alone(model, name) for name in names))
        return dict(zip(names, found, strict=False))

    def _accuracies(self, variants: Callable[[NaiveBayes], Iterable[Classifier]]) -> list[float]:
        """Score variants of each fold's Naive Bayes, none of which needs a new fit."""
        hits = []
        for fold, model in enumerate(self.held_out["nb"].models):
            if isinstance(model, NaiveBayes):
                tested = self.folds == fold
                test = self.table.take(tested)
                y = self.y[tested]
                hits.append(self.run(_hits, list(variants(model)), test, self.labels, y))
        return [sum(of_variant) / len(self.y) for of_variant in zip(*hits, strict=True)]


def cross_validate(
    data: Dataset, options: Options, seed: int, progress: Progress = silently, run: Run = here
) -> Evaluation:
    fitted(data, options)  # so that a table that cannot be fitted says why
    copies = written_out(data)
    labels, y = read_classes(copies.table, data.target, [])
    rows: Ints = np.flatnonzero(y != MISSING)
    labelled = _labelled(copies, labels, y, rows)
    y, rows = y[rows], origins(data)[rows]
    folds = run(_folds, y, seed)
    held_out = {key: HeldOutAnswers.empty(len(labels), len(y)) for key in COMPARED_MODELS}
    count = folds.max() + 1
    for fold in range(count):
        progress(fold / count)
        tested = folds == fold
        outcomes = run(_fold, labelled, tested, labels, options)
        for key, outcome in outcomes.items():
            held_out[key].add(tested, outcome)
    return Evaluation(data, options, seed, labels, rows, labelled.table, y, folds, held_out, run)


def _labelled(data: Dataset, labels: tuple[str, ...], y: Ints, rows: Ints) -> Dataset:
    """Take those rows, with one spelling of each class: a fold's commonest may be another."""
    spelt = pd.Series(pd.Categorical.from_codes(y, pd.Index(labels)), data.table.index)
    columns = {**data.table.columns, data.target: Column(spelt, merge_case=False)}
    table = replace(data.table, columns=columns)
    if len(rows) < len(table):
        table = table.take(rows)
    return Dataset(table, data.target, data.guesses, Source())


def _folds(y: Ints, seed: int) -> Ints:
    """Give each row the number of the fold in which it is tested."""
    wanted = 5 if len(y) > LARGE else 10
    largest_class = int(np.bincount(y).max())
    count = min(wanted, largest_class)
    if len(y) <= LEAVE_ONE_OUT or count < 2:
        return np.arange(len(y))
    from sklearn.model_selection import StratifiedKFold

    folds = np.empty(len(y), int)
    splitter = StratifiedKFold(count, shuffle=True, random_state=seed)
    with warnings.catch_warnings(action="ignore"):  # of rare classes, which the check-up names
        for fold, (_, test) in enumerate(splitter.split(y, y)):
            folds[test] = fold
    return folds


def _fold(
    data: Dataset, tested: Bools, labels: tuple[str, ...], options: Options
) -> dict[str, FoldAnswers | Message]:
    """Fit each model and score the tested rows, or else say why it cannot be fitted."""
    training = replace(data, table=data.table.take(~tested))
    test = blocks(data.table.take(tested), len(labels))
    outcomes: dict[str, FoldAnswers | Message] = {}
    for key in COMPARED_MODELS:
        try:
            outcomes[key] = _answers(key, fit(key, training, options, labels), test, labels)
        except InputError as error:
            outcomes[key] = error.message
    return outcomes


def _answers(
    key: str, model: Classifier, test: list[tuple[slice, Table]], labels: tuple[str, ...]
) -> FoldAnswers:
    predicted = []
    posteriors = []
    for _, block in test:
        logs = scored(model, block, labels)
        # Between equally common classes, the baseline sticks to the first.
        predicted.append(logs.argmax(axis=0) if key == "commonest" else decide(logs))
        posteriors.append(_abridged(normalise(logs)))
    return FoldAnswers(model, np.concatenate(predicted), np.hstack(posteriors))


def _abridged(posteriors: Floats) -> Floats:
    """Keep a row for each of the first CURVES classes, and one for the largest of the others.

    The winner's posterior is then still the largest in its column.
    """
    if len(posteriors) <= CURVES:
        return posteriors
    return np.vstack([posteriors[:CURVES], posteriors[CURVES:].max(axis=0)])


def _hits(models: list[Classifier], test: Table, labels: tuple[str, ...], y: Ints) -> list[int]:
    """Count the rows that each model gets right."""
    hits = [0] * len(models)
    for rows, block in blocks(test, len(labels)):
        for m, model in enumerate(models):
            missed = misses(scored(model, block, labels), y[rows])
            hits[m] += int((~missed).sum())
    return hits


def scored(model: Classifier, test: Table, labels: tuple[str, ...]) -> Floats:
    """Score with a row for every class, those that the fold's training lacked too."""
    logs = np.full((len(labels), len(test)), -np.inf)
    logs[[labels.index(label) for label in model.classes]] = model.log_joint(test)
    return logs
