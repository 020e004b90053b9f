"""Score a compared model by scikit-learn's metrics. A tie or no answer counts as a miss."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.models.core.decision import NO_ANSWER, TIE
from explorer.models.evaluation.cross_validation import Evaluation
from explorer.models.evaluation.folds import CURVES, HeldOutAnswers
from explorer.tables.cells import Floats
from explorer.tables.column import Ints

CURVE_POINTS = 200
Z = 1.959964  # standard errors to each side of a 95% interval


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
        predicted = evaluation.held_out[key].predicted
        metrics = evaluation.run(_metrics, evaluation.y, predicted, len(evaluation.labels))
        return Scores(evaluation, key, *metrics)

    @property
    def answers(self) -> HeldOutAnswers:
        return self.evaluation.held_out[self.key]

    @property
    def ran(self) -> bool:
        """Whether the model could be fitted in any fold."""
        return any(self.answers.models)

    @cached_property
    def log_loss(self) -> float:
        """Return the mean of −ln p(true class | x), over the rows whose class could be learnt."""
        surprises = self.answers.surprises
        known = surprises[~np.isnan(surprises)]
        return float(known.mean()) if len(known) else math.inf

    @property
    def deviation(self) -> float:
        """The standard deviation of accuracy over folds or, without folds, its standard error."""
        evaluation = self.evaluation
        right = self.answers.predicted == evaluation.y
        if evaluation.leaves_one_out or evaluation.split.training:
            return float(np.std(right, ddof=1)) / math.sqrt(len(right))
        accuracies = np.bincount(evaluation.folds, right) / np.bincount(evaluation.folds)
        return float(np.std(accuracies, ddof=1))

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the accuracy."""
        rows, share = len(self.evaluation.y), self.accuracy
        pull = Z**2 / rows
        centre = (share + pull / 2) / (1 + pull)
        half = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return max(0, centre - half), min(1, centre + half)

    @property
    def undecided(self) -> tuple[int, int]:
        """Count the rows with a tie, and the rows with no answer."""
        predicted = self.answers.predicted
        return int((predicted == TIE).sum()), int((predicted == NO_ANSWER).sum())

    def rows_in(self, true: int, predicted: int) -> Ints:
        """Find the rows in one cell of the confusion matrix."""
        return np.flatnonzero((self.evaluation.y == true) & (self.answers.predicted == predicted))

    def roc(self, k: int) -> tuple[Floats, float] | None:
        """Return class k's ROC curve against the rest, and its area, over the answered rows.

        Only the first CURVES classes have a curve.
        """
        from sklearn.metrics import auc, roc_curve

        answered = self.answers.predicted != NO_ANSWER
        is_k = self.evaluation.y[answered] == k
        if k >= CURVES or is_k.all() or not is_k.any():
            return None
        false_positives, true_positives, _ = roc_curve(is_k, self.answers.posteriors[k, answered])
        curve = np.column_stack([false_positives, true_positives])
        kept = np.unique(np.linspace(0, len(curve) - 1, CURVE_POINTS).astype(int))
        return curve[kept], float(auc(false_positives, true_positives))

    @cached_property
    def _claims(self) -> tuple[Floats, Floats]:
        """The winner's posterior in each decided row, and whether the winner was right."""
        decided = self.answers.predicted >= 0
        claimed = self.answers.posteriors.max(axis=0)[decided]
        right = self.answers.predicted == self.evaluation.y
        return claimed, right[decided].astype(float)

    @property
    def confidence(self) -> tuple[float, float] | None:
        """The mean posterior of the winner, and the accuracy, over the decided rows."""
        claimed, right = self._claims
        if not len(right):
            return None
        return float(claimed.mean()), float(right.mean())

    def calibration(self) -> tuple[Floats, Ints]:
        """Return the calibration curve over ten bins, and the row count of each non-empty bin."""
        from sklearn.calibration import calibration_curve

        claimed, right = self._claims
        if not len(right):
            return np.empty((0, 2)), np.empty(0, int)
        observed, mean_claim = calibration_curve(
            right, claimed, pos_label=1, n_bins=10, strategy="uniform"
        )
        inner_edges = np.linspace(0, 1, 11)[1:-1]
        counts = np.bincount(np.searchsorted(inner_edges, claimed))
        return np.column_stack([mean_claim, observed]), counts[counts > 0]


def _metrics(y: Ints, predicted: Ints, classes: int) -> tuple[float, Ints, Floats, Floats]:
    from sklearn.metrics import accuracy_score, confusion_matrix, precision_recall_fscore_support

    labels = list(range(classes))
    confusion = confusion_matrix(y, predicted, labels=[*labels, TIE, NO_ANSWER])[:classes]
    precision, recall, _, _ = precision_recall_fscore_support(
        y, predicted, labels=labels, average=None, zero_division=np.nan
    )
    return float(accuracy_score(y, predicted)), confusion, precision, recall


def clearly_better(first: Scores, second: Scores) -> bool:
    """Apply McNemar's test, at about the 5% level, to the rows that only one model gets right."""
    y = first.evaluation.y
    first_right = first.answers.predicted == y
    second_right = second.answers.predicted == y
    only_first = int((first_right & ~second_right).sum())
    only_second = int((second_right & ~first_right).sum())
    lead = only_first - only_second - 1  # with the continuity correction
    return lead > 1.96 * math.sqrt(only_first + only_second)
