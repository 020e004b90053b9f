import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB

from explorer import GDA, NaiveBayes
from explorer.models.classifiers.contributions import pushes
from explorer.models.core.options import Options
from explorer.models.evaluation.predictions import predict
from explorer.models.evaluation.scores import Scores
from explorer.tables import samples
from explorer.tables.dataset import Dataset, Source
from explorer.tables.table import Table
from tests.evaluating import cross_validate


def dataset(frame):
    return Dataset.guessed(Table.of(frame), Source())


@pytest.mark.parametrize(
    ("key", "oracle"),
    [("nb", GaussianNB(var_smoothing=0)), ("gda", LinearDiscriminantAnalysis(solver="lsqr"))],
)
def test_the_folds_are_scikit_learns(sample, key, oracle):
    iris, folds = sample("iris"), StratifiedKFold(10, shuffle=True, random_state=7)
    x, y = iris.drop(columns="species"), iris["species"].factorize()[0]
    expected = cross_val_predict(oracle, x, y, cv=folds, method="predict_proba")
    scores = Scores.of(cross_validate(samples.load("iris"), Options(variance="n"), 7), key)
    assert_allclose(scores.answers.posteriors.T, expected, atol=1e-9)
    assert scores.accuracy == (expected.argmax(axis=1) == y).mean()
    assert scores.roc(1)[1] == pytest.approx(roc_auc_score(y == 1, expected[:, 1]))


def test_nothing_of_a_test_row_reaches_its_training():
    frame = pd.DataFrame({"a": list("uuuvvvuvuw"), "x": np.arange(10) + 0.5, "y": list("pq") * 5})
    data = dataset(frame).with_role("x", "bins")
    factor, bins = cross_validate(data, Options(alpha=1), 0).held_out["nb"].models[9].factors
    assert factor.values == ("u", "v")
    assert bins.edges.tolist() == [2.5, 4.5, 5.5, 7.5]  # the fifths of the first nine


def test_ties_and_no_answers_are_counted():
    def undecided(**columns):
        return Scores.of(
            cross_validate(dataset(pd.DataFrame(columns)), Options(), 0), "nb"
        ).undecided

    # Without one p, the classes have two rows each. The last row alone pairs u with d.
    assert undecided(a=list("uuuuu"), y=list("pppqq")) == (3, 0)
    assert undecided(a=list("uuvvu"), b=list("ccddd"), y=list("ppqqq")) == (0, 1)


def test_copied_columns_make_naive_bayes_overconfident():
    random, y = np.random.default_rng(0), np.arange(600) % 2
    x = random.normal(y, 1)
    frame = pd.DataFrame({f"c{j}": x + random.normal(0, 0.05, 600) for j in range(8)}).assign(y=y)
    evaluation = cross_validate(dataset(frame), Options(), 0)
    naive, gda = (np.subtract(*Scores.of(evaluation, key).confidence) for key in ("nb", "gda"))
    assert naive > 0.15 > 0.04 > abs(gda)


@pytest.mark.parametrize("fit", [NaiveBayes.fit, GDA.fit])
def test_pushes_add_up_to_the_log_odds(sample, fit):
    model = fit(sample("iris"))
    answer = model.explain(samples.catalogue()["iris"].query)
    total = sum(pushes(model, answer, "virginica", "versicolor").values())
    assert total == pytest.approx(answer.log_joint["virginica"] - answer.log_joint["versicolor"])


def test_predictions_report_what_they_could_not_use(lesson):
    rows = Table.of(pd.DataFrame({"note": ["=x", "b"], "特征2": ["80", "99"]}))
    found = predict(NaiveBayes.fit(lesson), rows, rows, np.arange(2), "prediction")
    assert found.table.frame().to_numpy().tolist() == [
        ["=x", "80", "0", 0.75, 0.25],
        ["b", "99", "", 0.5, 0.5],
    ]
    assert [note.split(": ")[-1] for note in found.notes] == ["特征1.", "99.", "1."]


def test_predictions_are_counted_and_scored(lesson):
    rows = Table.of(
        pd.DataFrame({"特征2": ["80", "80", "40", "40"], "类别": ["0.0", "1", "7", ""]})
    )
    found = predict(NaiveBayes.fit(lesson), rows, rows, np.arange(4), "prediction")
    assert (found.counts, found.score) == ({"0": 2, "1": 2}, (1, 3))
    assert "Rows of classes that are not in the training data count as errors: 7." in found.notes


def test_an_empty_column_is_named(lesson):
    rows = Table.of(pd.DataFrame({"特征1": ["", "?"], "特征2": ["80", "40"]}))
    [note] = predict(NaiveBayes.fit(lesson), rows, rows, np.arange(2), "prediction").notes
    assert note == "These columns are absent or empty, and count as unknown: 特征1."
