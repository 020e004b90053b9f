"""The cost of held-out decisions, and the decision column of a file to predict."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from explorer.models.core.losses import Losses
from explorer.models.core.options import Options
from explorer.models.evaluation.compared import fit
from explorer.models.evaluation.costs import cost_of
from explorer.models.evaluation.predictions import Deciding, predict_own_rows
from explorer.tables import samples
from tests.evaluating import cross_validate
from tests.lessons import uploaded


@pytest.mark.parametrize("classes", [3, 15])  # of 15, not every posterior is kept
def test_the_cost_is_that_of_scikit_learns_held_out_posteriors(classes):
    rng = np.random.default_rng(0)
    y = np.repeat(np.arange(classes), 20)
    rows = pd.DataFrame({"x": rng.normal(y), "y": [f"c{k:02}" for k in y]})
    evaluation = cross_validate(
        uploaded("a.csv", rows.to_csv(index=False).encode()).data, Options(variance="n"), seed=0
    )
    matrix = np.vstack([(1 - np.eye(classes)) * (1 + y[::20] % 2), np.full(classes, 0.5)])
    loss = {i: dict(zip(evaluation.labels, row, strict=True)) for i, row in enumerate(matrix)}
    peer, folds = LinearDiscriminantAnalysis(solver="lsqr"), PredefinedSplit(evaluation.folds)
    posteriors = cross_val_predict(peer, rows[["x"]], y, cv=folds, method="predict_proba")
    actions = (posteriors @ matrix.T).argmin(axis=1)

    cost = cost_of(evaluation, "gda", Losses.of(loss, evaluation.labels))
    assert cost.mean == approx(matrix[actions, y].mean())
    assert cost.shares == approx(np.bincount(actions, minlength=classes + 1) / len(y))
    assert 0 < cost.shares[-1] < 1


def test_ties_are_shared_and_no_answer_falls_to_the_prior():
    # Left out, the last row has a zero in both classes. The others are certain, and right.
    data = uploaded("a.csv", b"u,v,y\n" + b"a,a,p\n" * 3 + b"b,b,q\n" * 2 + b"a,b,q\n").data
    evaluation = cross_validate(data, Options(), seed=0)
    losses = Losses.of({"p": {"p": 0, "q": 4}, "q": {"p": 4, "q": 0}}, "pq")
    cost = cost_of(evaluation, "nb", losses)
    # The classes are equally common, so the prior ties, and half of that row costs 4.
    assert (cost.mean, cost.unanswered) == (approx(2 / 6), 1)
    assert cost.shares == approx((3.5 / 6, 2.5 / 6))


def test_the_decision_stands_beside_the_prediction():
    data = samples.load("lesson")
    model = fit("nb", data, Options())
    # Rows 2, 6 and 1 give class 1 a posterior of 1/7, 3/5 and 1/2.
    losses = Losses.of({"wait": {0: 0, 1: 1}, "act": {0: 1, 1: 0}}, model.classes)
    rows, deciding = np.array([1, 5, 0]), Deciding(losses, "decision")
    found = predict_own_rows(model, data.table, rows, rows + 2, "prediction", "row", deciding)
    assert list(found.table.columns)[-4:] == ["prediction", "decision", "p(0)", "p(1)"]
    assert found.table["decision"].texts.tolist() == ["wait", "act", ""]
    assert found.actions == {"wait": 1, "act": 1}
    assert "Rows with no decision, since actions tie: 1." in found.notes
