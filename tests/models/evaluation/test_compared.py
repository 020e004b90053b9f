"""The outside baseline, log loss, and the measurements behind the verdict."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from explorer.models.classifiers.contributions import pushes
from explorer.models.core.options import Options
from explorer.models.evaluation.compared import fit
from explorer.models.evaluation.cross_validation import Evaluation
from explorer.models.evaluation.reasons import reasons_for
from explorer.models.evaluation.scores import Scores
from explorer.models.evaluation.verdict import Verdict
from explorer.models.networks import pairs
from explorer.tables import samples
from explorer.tables.dataset import Dataset, Source
from explorer.tables.table import Table
from tests.evaluating import cross_validate
from tests.lessons import uploaded

Y = np.arange(800) % 2


def verdict_on(**columns):
    data = Dataset.guessed(Table.of(pd.DataFrame(columns).assign(y=Y)), Source())
    evaluation = cross_validate(data.edited(target="y"), Options(alpha=1), 0)
    return Verdict.of({key: Scores.of(evaluation, key) for key in evaluation.held_out})


def test_the_baseline_and_its_log_loss_are_scikit_learns(sample):
    iris, folds = sample("iris"), StratifiedKFold(10, shuffle=True, random_state=0)
    x, y = iris.drop(columns="species"), iris["species"]
    peer = make_pipeline(StandardScaler(), LogisticRegression())
    expected = cross_val_predict(peer, x, y, cv=folds, method="predict_proba")
    scores = Scores.of(cross_validate(samples.load("iris"), Options(), 0), "logistic")
    np.testing.assert_allclose(scores.answers.posteriors.T, expected, atol=1e-5)
    assert scores.log_loss == pytest.approx(log_loss(y, expected), abs=1e-5)


def test_a_column_of_stripes_is_named_and_a_bell_is_not():
    random = np.random.default_rng(0)
    stripes = 2 * random.integers(0, 3, 800) + Y + random.uniform(0, 0.9, 800)
    found = reasons_for(verdict_on(stripes=stripes, bell=random.normal(Y / 2)))
    assert (found.misshapen, found.dependent) == (("stripes",), ())
    assert found.cuts_gain > 0.2


def test_a_dependent_pair_is_named_and_a_bystander_is_not():
    a, c = np.random.default_rng(0).integers(0, 2, (2, 800))
    found = reasons_for(verdict_on(a=a, b=a ^ Y, c=c))
    assert (found.misshapen, found.dependent) == ((), (("a", "b"),))


def test_nothing_is_blamed_where_the_assumptions_hold():
    random = np.random.default_rng(0)
    verdict = verdict_on(a=random.normal(Y), b=random.normal(Y))
    found = reasons_for(verdict)
    assert not (verdict.beats_naive or found.misshapen or found.dependent)


def test_quick_models_come_first_and_a_change_of_alpha_keeps_those_without_one():
    evaluation = Evaluation.dealt(samples.load("iris"), Options(), 0)
    for _ in range(10):
        evaluation.step()
    assert evaluation.waiting == ["cuts", "tan", "aode", "weighted", "logistic"]
    assert set(evaluation.under(Options(alpha=2)).held_out) == {"gda", "qda", "commonest"}


def test_a_table_too_wide_for_pairs_leaves_out_only_their_models(monkeypatch):
    monkeypatch.setattr(pairs, "MOST_COLUMNS", 3)
    held_out = cross_validate(samples.load("play_tennis"), Options(), 0).held_out
    assert "at most 3" in held_out["tan"].failure and "at most 3" in held_out["aode"].failure
    assert held_out["nb"].failure is None


@pytest.mark.parametrize("key", ["cuts", "tan", "aode", "weighted", "logistic"])
@pytest.mark.parametrize("unknown", [None, "bill_length_mm", "island"])
def test_pushes_add_up_to_the_log_odds(key, unknown):
    model = fit(key, samples.load("penguins"), Options(alpha=1))
    answer = model.explain({**samples.catalogue()["penguins"].query, unknown or "year": None})
    total = sum(pushes(model, answer, "Adelie", "Gentoo").values())
    assert total == pytest.approx(answer.log_joint["Adelie"] - answer.log_joint["Gentoo"])


@pytest.mark.parametrize(("alpha", "used"), [(0, ["a"]), (1, ["a", "b", "note"])])
def test_a_column_that_one_class_lacks_is_used_only_with_smoothing(alpha, used):
    rows = "u,s,call me now,p\nv,t,see you soon,p\nu,,,q\nv,,,q\n" * 3
    data = uploaded("a.csv", f"a,b,note,y\n{rows}".encode()).data.with_role("note", "text")
    evaluation = cross_validate(data, Options(alpha=alpha), 0)
    assert evaluation.held_out["nb"].features == used
