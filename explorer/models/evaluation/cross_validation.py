"""Cross-validation: every row is scored by models that were fitted without it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from explorer.models.classifiers.insight import most_telling
from explorer.models.classifiers.naive_bayes import NaiveBayes, fitted
from explorer.models.core.classes import read_classes
from explorer.models.core.classifier import Classifier
from explorer.models.core.options import Options
from explorer.models.core.work import Run, here
from explorer.models.evaluation.compared import STAGES, Fitter, compared_on, options_of
from explorer.models.evaluation.folds import HeldOutAnswers, count_hits, deal, judge, part_of
from explorer.tables.column import MISSING, Column, Ints
from explorer.tables.copies import origins, written_out
from explorer.tables.dataset import Dataset, Source
from explorer.tables.table import Table

ALPHAS = (0, 0.01, 0.1, 0.5, 1, 2, 5, 10)
TRIED_ALONE = 15  # columns


@dataclass(eq=False)
class Evaluation:
    """A cross-validation that runs one fold at a time, so that it can be shown unfinished."""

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
        """Split the rows into folds. No model is scored yet."""
        copies = written_out(data)
        labels, y = read_classes(copies.table, data.target, [])
        rows: Ints = np.flatnonzero(y != MISSING)
        labelled = _labelled(copies, labels, y, rows)
        y, rows = y[rows], origins(data)[rows]
        folds = run(deal, y, seed)
        return Evaluation(data, options, seed, labels, rows, labelled, y, folds, {}, run)

    def under(self, options: Options) -> "Evaluation":
        """Switch to other options, and keep the results of the models that they do not affect."""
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
        """How many folds the current stage has scored."""
        return next((len(answers.models) for answers in self._begun.values()), 0)

    def step(self) -> None:
        """Score the next fold with the models of the stage."""
        stage, tested = self.stage, self.folds == self.folds_done
        outcomes = self.run(judge, stage, self.labelled, tested, self.y, self.labels, self.options)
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
        training = part_of(self.labelled, self.folds != fold)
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
        """The accuracy of each of the most informative columns, used alone with the prior."""
        names = most_telling(fitted(self.data, self.options))[:TRIED_ALONE]

        def alone(model: NaiveBayes, name: str) -> Classifier:
            factors = tuple(factor for factor in model.factors if name in factor.columns)
            return replace(model, factors=factors)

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
                hits.append(self.run(count_hits, list(variants(model)), test, self.labels, y))
        return [sum(of_variant) / len(self.y) for of_variant in zip(*hits, strict=True)]


def cross_validate(data: Dataset, options: Options, seed: int, run: Run = here) -> Evaluation:
    fitted(data, options)  # so that a table that cannot be fitted says why
    evaluation = Evaluation.dealt(data, options, seed, run)
    while evaluation.waiting:
        evaluation.step()
    return evaluation


def _labelled(data: Dataset, labels: tuple[str, ...], y: Ints, rows: Ints) -> Dataset:
    """Take the labelled rows, with one spelling of each class, so that all the folds agree."""
    spelt = pd.Series(pd.Categorical.from_codes(y, pd.Index(labels)), data.table.index)
    columns = {**data.table.columns, data.target: Column(spelt, merge_case=False)}
    table = replace(data.table, columns=columns)
    if len(rows) < len(table):
        table = table.take(rows)
    return Dataset(table, data.target, data.guesses, Source())
