"""How a contender did, by scikit-learn's metrics. A tie or no answer counts as a miss."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.models.core.decision import NO_ANSWER, TIE
from explorer.models.evaluation.cross_validation import Evaluation, HeldOutAnswers
from explorer.tables.cells import Floats
from explorer.tables.column import Ints

CURVE_POINTS = 200


@dataclass(frozen=True, eq=False)
class Scores:
    evaluation: Evaluation
    key: str
    accuracy: float
    confusion: Ints  # true classes in rows; TIE and NO_ANSWER index its last two columns
    precision: Floats  # NaN for a class that is never predicted
    recall: Floats

    @staticmethod
    def of(evaluation: Evaluation, key: str) -> "Scores":
        answers = evaluation.y, evaluation.held_out[key].predicted, len(evaluation.labels)
        return Scores(evaluation, key, *evaluation.run(_metrics, *answers))

    @property
    def answers(self) -> HeldOutAnswers:
        return self.evaluation.held_out[self.key]

    @property
    def ran(self) -> bool:
        return any(self.answers.models)

    @property
    def spread(self) -> float:
        """The deviation of accuracy over folds; with one row a fold, its standard error."""
        folds, right = self.evaluation.folds, self.answers.predicted == self.evaluation.y
        deviation = float(np.std(np.bincount(folds, right) / np.bincount(folds), ddof=1))
        return deviation / len(folds) ** 0.5 if self.evaluation.leaves_one_out else deviation

    @property
    def undecided(self) -> tuple[int, int]:
        """Rows with a tie, and rows with no answer."""
        predicted = self.answers.predicted
        return int((predicted == TIE).sum()), int((predicted == NO_ANSWER).sum())

    def rows_in(self, true: int, predicted: int) -> Ints:
        return np.flatnonzero((self.evaluation.y == true) & (self.answers.predicted == predicted))

    def roc(self, k: int) -> tuple[Floats, float] | None:
        """One class against the rest, over the answered rows: the curve and the area under it."""
        from sklearn.metrics import auc, roc_curve

        answered = self.answers.predicted != NO_ANSWER
        is_k = self.evaluation.y[answered] == k
        if is_k.all() or not is_k.any():
            return None
        false, true, _ = roc_curve(is_k, self.answers.posteriors[k, answered])
        kept = np.unique(np.linspace(0, len(true) - 1, CURVE_POINTS).astype(int))
        return np.column_stack([false, true])[kept], float(auc(false, true))

    @cached_property
    def _claims(self) -> tuple[Floats, Floats]:
        """For each decided row, the winner's posterior and whether it was right."""
        decided = self.answers.predicted >= 0
        right = (self.answers.predicted == self.evaluation.y)[decided]
        return self.answers.posteriors[:, decided].max(axis=0), right.astype(float)

    @property
    def confidence(self) -> tuple[float, float] | None:
        """How sure it was on average, and how often it was right then."""
        claimed, right = self._claims
        return (float(claimed.mean()), float(right.mean())) if len(right) else None

    def calibration(self) -> tuple[Floats, Ints]:
        """Claimed against observed, for each tenth of confidence that has rows, and their count."""
        from sklearn.calibration import calibration_curve

        claimed, right = self._claims
        if not len(right):
            return np.empty((0, 2)), np.empty(0, int)
        observed, mean_claim = calibration_curve(right, claimed, n_bins=10, pos_label=1)
        counts = np.bincount(np.searchsorted(np.linspace(0, 1, 11)[1:-1], claimed))
        return np.column_stack([mean_claim, observed]), counts[counts > 0]


def _metrics(y: Ints, predicted: Ints, classes: int) -> tuple[float, Ints, Floats, Floats]:
    from sklearn.metrics import accuracy_score, confusion_matrix, precision_recall_fscore_support

    labels = list(range(classes))
    confusion = confusion_matrix(y, predicted, labels=[*labels, TIE, NO_ANSWER])[:classes]
    by_class = precision_recall_fscore_support(y, predicted, labels=labels, zero_division=np.nan)
    return float(accuracy_score(y, predicted)), confusion, by_class[0], by_class[1]


def clearly_better(first: Scores, second: Scores) -> bool:
    """McNemar's test on the rows that only one of them gets right, at about the 5% level."""
    y = first.evaluation.y
    one, other = first.answers.predicted == y, second.answers.predicted == y
    won, lost = int((one & ~other).sum()), int((other & ~one).sum())
    return bool(won - lost - 1 > 1.96 * (won + lost) ** 0.5)


def commonest_share(evaluation: Evaluation) -> float:
    return float(np.bincount(evaluation.y).max() / len(evaluation.y))
