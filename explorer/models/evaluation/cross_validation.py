"""Test the models: every row is scored by models that were fitted without it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from explorer.models.classifiers.insight import most_telling
from explorer.models.classifiers.naive_bayes import NaiveBayes, fitted
from explorer.models.core.classifier import Classifier
from explorer.models.core.options import Options
from explorer.models.core.work import Run, here
from explorer.models.evaluation.compared import STAGES, Fitter, compared_on, options_of
from explorer.models.evaluation.folds import HeldOutAnswers, count_hits, deal, judge
from explorer.models.evaluation.splits import Split, every_row, part_of
from explorer.tables.column import Ints
from explorer.tables.dataset import Dataset
from explorer.tables.table import Table

ALPHAS = (0, 0.01, 0.1, 0.5, 1, 2, 5, 10)
TRIED_ALONE = 15  # columns


@dataclass(eq=False)
class Evaluation:
    """A test of the models that runs one fold at a time, so that it can be shown unfinished."""

    data: Dataset
    options: Options
    seed: int
    split: Split
    folds: Ints  # the fold in which each is tested
    held_out: dict[str, HeldOutAnswers]  # of the models that have been through every fold
    run: Run
    _begun: dict[str, HeldOutAnswers] = field(default_factory=dict, init=False)

    @staticmethod
    def dealt(
        data: Dataset, options: Options, seed: int, run: Run = here, split: Split | None = None
    ) -> "Evaluation":
        """Deal the rows into folds, or into one if the split is fixed. No model is scored yet."""
        split = split or every_row(data)
        folds = np.zeros(len(split.y), int) if split.training else run(deal, split.y, seed)
        return Evaluation(data, options, seed, split, folds, {}, run)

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
        """The rows that are tested."""
        return self.split.tested.table

    @property
    def labels(self) -> tuple[str, ...]:
        return self.split.labels

    @property
    def y(self) -> Ints:
        return self.split.y

    @property
    def learnt_from(self) -> Dataset:
        """All the rows that any fold was trained on."""
        return self.split.training or self.split.tested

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
        outcomes = self.run(judge, stage, self.split, tested, self.options)
        for key, outcome in outcomes.items():
            if key not in self._begun:
                self._begun[key] = HeldOutAnswers.empty(len(self.labels), len(self.y))
            self._begun[key].add(tested, outcome)
        if self.folds_done == self.fold_count:
            self.held_out |= self._begun
            self._begun = {}

    def finish(self) -> None:
        while self.waiting:
            self.step()

    def model(self, key: str, fold: int) -> Classifier | None:
        """Return the model that judged a fold. AODE is fitted again, since it was not kept."""
        kept = self.held_out[key].models[fold]
        if kept is None or key != "aode":
            return kept
        training = self.split.training or part_of(self.split.tested, self.folds != fold)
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
