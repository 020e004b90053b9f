"""In cross-validation, every row is judged by models that never saw it."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.classifiers.aode import AODE
from explorer.models.classifiers.insight import most_telling
from explorer.models.classifiers.naive_bayes import NaiveBayes, fitted
from explorer.models.core.answer import normalise
from explorer.models.core.classes import read_classes
from explorer.models.core.classifier import Classifier
from explorer.models.core.decision import NO_ANSWER, decide, misses
from explorer.models.core.options import Options
from explorer.models.core.work import Run, here
from explorer.models.evaluation.blocks import blocks
from explorer.models.evaluation.compared import STAGES, Fitter, compared_on, options_of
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
    surprises: Floats


@dataclass(eq=False)
class HeldOutAnswers:
    """One model gave these answers to all the rows."""

    predicted: Ints
    posteriors: Floats  # as `_abridged` leaves them; NaN where there is no answer
    models: list[Classifier | None] = field(default_factory=list)  # by fold
    failure: Message | None = None  # why a fold could not be fitted
    # −ln p(true class | x). It is infinite with no answer, and NaN if the fold lacked the class.
    surprises: Floats = field(default_factory=lambda: np.empty(0))

    @staticmethod
    def empty(classes: int, rows: int) -> "HeldOutAnswers":
        posteriors = np.full((min(classes, CURVES + 1), rows), np.nan)
        return HeldOutAnswers(np.full(rows, NO_ANSWER), posteriors, surprises=np.full(rows, np.inf))

    def add(self, tested: Bools, outcome: FoldAnswers | Message) -> None:
        """Record the next fold's answers, or why it has none."""
        if isinstance(outcome, Message):
            self.models.append(None)
            self.failure = outcome
            return
        self.models.append(outcome.model)
        self.predicted[tested] = outcome.predicted
        self.posteriors[:, tested] = outcome.posteriors
        self.surprises[tested] = outcome.surprises

    @property
    def features(self) -> list[str]:
        """The columns that count in at least one fold."""
        counting = (
            factor
            for model in filter(None, self.models)
            for factor in model.factors
            if not factor.is_skipped(model.alpha)
        )
        return list(dict.fromkeys(name for factor in counting for name in factor.columns))


@dataclass(eq=False)
class Evaluation:
    """An evaluation is worked a fold at a time, so it can be shown before it is complete."""

    data: Dataset
    options: Options
    seed: int
    labels: tuple[str, ...]
    rows: Ints  # positions in the dataset of the rows that have a class
    labelled: Dataset  # those rows
    y: Ints
    folds: Ints  # the fold in which each is tested
    held_out: dict[str, HeldOutAnswers]  # of the models that have been through every fold
    run: Run
    _begun: dict[str, HeldOutAnswers] = field(default_factory=dict, init=False)

    @staticmethod
    def dealt(data: Dataset, options: Options, seed: int, run: Run = here) -> "Evaluation":
        """Deal the rows into folds. No model is scored yet."""
        copies = written_out(data)
        labels, y = read_classes(copies.table, data.target, [])
        rows: Ints = np.flatnonzero(y != MISSING)
        labelled = _labelled(copies, labels, y, rows)
        y, rows = y[rows], origins(data)[rows]
        folds = run(_folds, y, seed)
        return Evaluation(data, options, seed, labels, rows, labelled, y, folds, {}, run)

    def under(self, options: Options) -> "Evaluation":
        """Take other options, and keep the answers of each model that they leave as it was."""
        kept = {
            key: self.held_out[key]
            for key in compared_on(self.data, options)
            if key in self.held_out and options_of(key, options) == options_of(key, self.options)
        }
        return replace(self, options=options, held_out=kept)

    @property
    def table(self) -> Table:
        return self.labelled.table

    @property
    def fold_count(self) -> int:
        return int(self.folds.max()) + 1

    @property
    def leaves_one_out(self) -> bool:
        return self.fold_count == len(self.y)

    @property
    def waiting(self) -> list[str]:
        return [key for key in compared_on(self.data, self.options) if key not in self.held_out]

    @property
    def stage(self) -> list[str]:
        """The models that are scored next, together."""
        waiting = self.waiting
        stages = ([key for key in stage if key in waiting] for stage in STAGES)
        return next(filter(None, stages), [])

    @property
    def folds_done(self) -> int:
        """How far that stage has come."""
        return next((len(answers.models) for answers in self._begun.values()), 0)

    def step(self) -> None:
        """Score the next fold with the models of the stage."""
        stage, tested = self.stage, self.folds == self.folds_done
        outcomes = self.run(_fold, stage, self.labelled, tested, self.y, self.labels, self.options)
        for key, outcome in outcomes.items():
            if key not in self._begun:
                self._begun[key] = HeldOutAnswers.empty(len(self.labels), len(self.y))
            self._begun[key].add(tested, outcome)
        if self.folds_done == self.fold_count:
            self.held_out |= self._begun
            self._begun = {}

    def model(self, key: str, fold: int) -> Classifier | None:
        """Return the model that judged a fold. AODE is fitted again, since it was not kept."""
        kept = self.held_out[key].models[fold]
        if kept is None or key != "aode":
            return kept
        training = _part(self.labelled, self.folds != fold)
        return self.run(Fitter(training, self.options, self.labels).fit, key)

    @cached_property
    def accuracy_by_alpha(self) -> dict[float, float]:
        """Give the accuracy of Naive Bayes at each of several values of α."""
        return dict(zip(ALPHAS, self.accuracies_at(ALPHAS), strict=False))

    def accuracies_at(self, alphas: Sequence[float], key: str = "nb") -> list[float]:
        """Score Naive Bayes, with or without cuts, under other smoothing."""

        def smoothed(model: NaiveBayes) -> list[Classifier]:
            return [model.smoothed(alpha, self.options.smooth_prior) for alpha in alphas]

        return self._accuracies(smoothed, key)

    @cached_property
    def accuracy_alone(self) -> dict[str, float]:
        """Give the accuracy of each of the most telling columns, with nothing but the prior."""
        names = most_telling(fitted(self.data, self.options))[:TRIED_ALONE]

        def alone(model: NaiveBayes, name: str) -> Classifier:
            own = tuple(factor for factor in model.factors if name in factor.columns)
            return replace(model, factors=own)

        found = self._accuracies(lambda model: (alone(model, name) for name in names))
        return dict(zip(names, found, strict=False))

    def _accuracies(
        self, variants: Callable[[NaiveBayes], Iterable[Classifier]], key: str = "nb"
    ) -> list[float]:
        """Score variants of each fold's Naive Bayes, none of which needs a new fit."""
        hits = []
        for fold, model in enumerate(self.held_out[key].models):
            if isinstance(model, NaiveBayes):
                tested = self.folds == fold
                test = self.table.take(tested)
                y = self.y[tested]
                hits.append(self.run(_hits, list(variants(model)), test, self.labels, y))
        return [sum(of_variant) / len(self.y) for of_variant in zip(*hits, strict=True)]


def cross_validate(data: Dataset, options: Options, seed: int, run: Run = here) -> Evaluation:
    fitted(data, options)  # so that a table that cannot be fitted says why
    evaluation = Evaluation.dealt(data, options, seed, run)
    while evaluation.waiting:
        evaluation.step()
    return evaluation


def _part(data: Dataset, rows: Bools) -> Dataset:
    return replace(data, table=data.table.take(rows))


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
    keys: list[str],
    data: Dataset,
    tested: Bools,
    y: Ints,
    labels: tuple[str, ...],
    options: Options,
) -> dict[str, FoldAnswers | Message]:
    """Fit each model and score the tested rows, or else say why it cannot be fitted."""
    fitter = Fitter(_part(data, ~tested), options, labels)
    test = blocks(data.table.take(tested), len(labels))
    is_learnable = np.bincount(y[~tested], minlength=len(labels))[y[tested]] > 0
    outcomes: dict[str, FoldAnswers | Message] = {}
    for key in keys:
        try:
            # The baseline sees every row. Leaving one out would make its class the rarer one.
            model = (Fitter(data, options) if key == "commonest" else fitter).fit(key)
            outcomes[key] = answers = _answers(key, model, test, y[tested], labels)
            answers.surprises[~is_learnable] = np.nan
        except InputError as error:
            outcomes[key] = error.message
    return outcomes


def _answers(
    key: str, model: Classifier, test: list[tuple[slice, Table]], y: Ints, labels: tuple[str, ...]
) -> FoldAnswers:
    predicted, posteriors, surprises = [], [], []
    for rows, block in test:
        logs = scored(model, block, labels)
        # Between equally common classes, the baseline sticks to the first.
        predicted.append(logs.argmax(axis=0) if key == "commonest" else decide(logs))
        shares = normalise(logs)
        posteriors.append(_abridged(shares))
        surprises.append(_surprises(logs, shares, y[rows]))
    if isinstance(model, AODE):  # whose counts of pairs may take 64 MB in each fold
        model = replace(model, pairs=None)
    joined = np.concatenate(predicted), np.hstack(posteriors), np.concatenate(surprises)
    return FoldAnswers(model, *joined)


def _surprises(logs: Floats, posteriors: Floats, y: Ints) -> Floats:
    """Work from the winner's posterior, since the true class's may be too small for a float."""
    with np.errstate(invalid="ignore"):
        behind = logs.max(axis=0) - logs[y, np.arange(len(y))]
    surprises = behind - np.log(posteriors.max(axis=0))
    return np.where(np.isnan(surprises), np.inf, surprises)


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
