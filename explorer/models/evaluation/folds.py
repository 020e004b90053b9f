"""Split rows into folds, and score one fold with models fitted on the others."""

import warnings
from dataclasses import dataclass, field, replace

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.classifiers.aode import AODE
from explorer.models.core.answer import normalise
from explorer.models.core.classifier import Classifier
from explorer.models.core.decision import NO_ANSWER, decide, misses
from explorer.models.core.options import Options
from explorer.models.evaluation.blocks import blocks
from explorer.models.evaluation.compared import Fitter
from explorer.models.evaluation.splits import Split, part_of
from explorer.tables.cells import Floats
from explorer.tables.column import Bools, Ints
from explorer.tables.table import Table

LEAVE_ONE_OUT = 40  # rows, at most
LARGE = 20_000  # rows beyond which five folds will do
CURVES = 12  # classes whose posteriors are kept, for their ROC curves


@dataclass(frozen=True, eq=False)
class FoldAnswers:
    """A model that was fitted without one fold, and its answers for that fold's rows."""

    model: Classifier
    predicted: Ints
    posteriors: Floats
    surprises: Floats


@dataclass(eq=False)
class HeldOutAnswers:
    """One model's held-out answers for all the rows."""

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
        models = filter(None, self.models)
        return list(dict.fromkeys(name for model in models for name in model.features_in_use))


def deal(y: Ints, seed: int) -> Ints:
    """Assign each row to a fold: stratified, or leave-one-out for a small table."""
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


def judge(
    keys: list[str], split: Split, tested: Bools, options: Options
) -> dict[str, FoldAnswers | Message]:
    """Fit each model and score the tested rows, or else say why it cannot be fitted."""
    labels, y = split.labels, split.y
    training = split.training or part_of(split.tested, ~tested)
    fitter = Fitter(training, options, labels)
    test = blocks(split.tested.table.take(tested), len(labels))
    is_learnable = np.isin(labels, training.table[training.target].categories.values)[y[tested]]
    # The baseline sees every row. Leaving one out would make its class the rarer one.
    baseline = Fitter(split.training or split.tested, options)
    outcomes: dict[str, FoldAnswers | Message] = {}
    for key in keys:
        try:
            model = (baseline if key == "commonest" else fitter).fit(key)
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
    """Return each row's −ln p(true class | x), even where that posterior underflows."""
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


def count_hits(
    models: list[Classifier], test: Table, labels: tuple[str, ...], y: Ints
) -> list[int]:
    """Count the rows that each model gets right."""
    hits = [0] * len(models)
    for rows, block in blocks(test, len(labels)):
        for m, model in enumerate(models):
            missed = misses(scored(model, block, labels), y[rows])
            hits[m] += int((~missed).sum())
    return hits


def scored(model: Classifier, test: Table, labels: tuple[str, ...]) -> Floats:
    """Return log p(x, y) for every label, with −∞ for a class that the model never saw."""
    logs = np.full((len(labels), len(test)), -np.inf)
    logs[[labels.index(label) for label in model.classes]] = model.log_joint(test)
    return logs
