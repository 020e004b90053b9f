"""McNemar's test and calibration, on answers that are set by hand."""

import numpy as np
import pytest
from scipy.stats import binomtest, chi2

from explorer.models.core.work import here
from explorer.models.evaluation.cross_validation import Evaluation
from explorer.models.evaluation.folds import HeldOutAnswers
from explorer.models.evaluation.scores import Scores, clearly_better
from explorer.models.evaluation.splits import Split
from explorer.ui.evaluate.figures.comparison import calibration_sentence

ROWS = 200
Y = np.arange(ROWS) % 2


def scored(claims=0.9, **right):
    """By model, the rows that it gets right. Each claims so much for the class that it names."""
    held_out = {"commonest": HeldOutAnswers(np.zeros(ROWS, int), np.full((2, ROWS), 0.5), [True])}
    for key, rows in right.items():
        predicted = np.where(np.isin(np.arange(ROWS), rows), Y, 1 - Y)
        second = np.where(predicted, claims, 1 - np.asarray(claims))
        held_out[key] = HeldOutAnswers(predicted, np.array([1 - second, second]), [True])
    rows, folds = np.arange(ROWS), np.arange(ROWS) // 2 % 10
    evaluation = Evaluation(None, None, 0, Split(("p", "q"), None, Y, rows), folds, held_out, here)
    return {key: Scores.of(evaluation, key) for key in held_out}


@pytest.mark.parametrize("lost", [0, 1, 5, 20])
def test_mcnemar_is_chi_squared_with_edwards_correction(lost):
    for won in range(1, 45):
        scores = scored(nb=range(won), gda=range(won, won + lost))
        statistic = (abs(won - lost) - 1) ** 2 / (won + lost)
        expected = won > lost and chi2.sf(statistic, 1) < 0.05
        assert clearly_better(scores["nb"], scores["gda"]) == expected, won


def test_calibration():
    claims = np.repeat([0.62, 0.68, 0.95], [40, 40, 120])
    scores = scored(claims, nb=[*range(20), *range(80, 170)])["nb"]
    points, counts = scores.calibration()
    np.testing.assert_allclose(points, [[0.65, 20 / 80], [0.95, 90 / 120]])
    assert counts.tolist() == [80, 120]
    assert scores.confidence == pytest.approx((0.83, 0.55))


@pytest.mark.parametrize(("right", "overconfident"), [(168, True), (172, False)])
def test_a_claim_five_points_too_high_is_overconfident(right, overconfident):
    assert ("overconfident" in calibration_sentence(scored(nb=range(right))["nb"])) == overconfident


@pytest.mark.parametrize("right", [0, 7, 150, ROWS])
def test_the_interval_is_wilsons(right):
    expected = binomtest(right, ROWS).proportion_ci(method="wilson")
    assert scored(nb=range(right))["nb"].interval == pytest.approx(expected, abs=1e-6)
