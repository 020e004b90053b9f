"""The awkward cases, worked by hand."""

import math
import pickle
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm

from explorer import GDA, InputError, NaiveBayes


def table(**columns):
    return pd.DataFrame({n: c.split() if isinstance(c, str) else c for n, c in columns.items()})


@pytest.mark.parametrize("two", [2, 2.0, "2", "2.0", " 2 ", np.int64(2), np.float32(2)])
def test_every_spelling_of_two_is_one_category(lesson, two):
    assert NaiveBayes.fit(lesson).explain({"特征1": two}).joint == {"0": F(1, 5), "1": F(1, 10)}


@pytest.mark.parametrize("value", [None, np.nan, pd.NA, "", "?"])
def test_an_unknown_feature_is_left_out(lesson, value):
    answer = NaiveBayes.fit(lesson).explain({"特征1": value, "特征2": 80})
    assert answer.posterior["0"] == F(3, 4)
    assert not answer.notes


def test_an_unseen_category_is_skipped_with_a_note(lesson):
    answer = NaiveBayes.fit(lesson, alpha=1).explain({"特征1": 9})
    assert answer.posterior["0"] == F(1, 2)
    assert "“9” never occurs" in answer.notes[0]


def test_a_missing_cell_leaves_the_denominator():
    answer = NaiveBayes.fit(table(x="a a ? b b a", y="p p p q q ?"), alpha=1).explain({"x": "a"})
    assert answer.joint == {"p": F(3, 5) * F(3, 4), "q": F(2, 5) * F(1, 4)}
    assert answer.notes == ("Rows left out for having no class: 1.",)


def test_a_value_met_only_without_a_class_is_not_smoothed_in():
    answer = NaiveBayes.fit(table(x="a a b b c", y="p p q q ?"), alpha=1).explain({"x": "a"})
    assert answer.joint["p"] == F(1, 2) * F(3, 4)


def test_every_product_zero_is_undefined():
    model = NaiveBayes.fit(table(u="a a b b", v="c c d d", y="p p q q"))
    answer = model.explain({"u": "a", "v": "d"})
    assert (answer.posterior, answer.best) == ({}, ())
    assert model.predict_proba(table(u="a", v="d")).isna().all(axis=None)


def test_a_class_with_no_value_needs_smoothing_or_the_column_is_skipped():
    rows = table(x="a a b ? ?", y="p p p q q")
    assert NaiveBayes.fit(rows).explain({"x": "a"}).joint == {"p": F(3, 5), "q": F(2, 5)}
    assert NaiveBayes.fit(rows, alpha=1).explain({"x": "a"}).joint == {"p": F(9, 25), "q": F(1, 5)}


def test_a_class_without_spread_gets_a_thousandth_of_the_variance():
    x = [0.1, 0.1, 0.1, 1.5, 2.5, 3.5]
    expected = norm(0.1, math.sqrt(np.var(x, ddof=1) / 1000)).pdf(0.15) / 2
    rows = table(x=x, y="p p p q q q")
    for model in NaiveBayes.fit(rows), GDA.fit(rows, shared=False):
        answer = model.explain({"x": 0.15})
        assert answer.joint == pytest.approx({"p": expected, "q": norm(2.5, 1).pdf(0.15) / 2})
        assert "1/1000" in answer.notes[0]


@pytest.mark.parametrize("fit", [NaiveBayes.fit, GDA.fit])
def test_a_constant_column_carries_no_evidence(fit):
    rows = table(dose=[0.3, 0.1 + 0.2, 0.3, 0.3, 0.3], y="p p p q q")
    assert fit(rows).explain({"dose": 7}).posterior == {"p": F(3, 5), "q": F(2, 5)}


@pytest.mark.parametrize("shared", [True, False])
def test_a_column_in_two_units_counts_once(sample, shared):
    iris = sample("iris")
    twice = iris.assign(inches=iris["petal length"] / 2.54)
    once = GDA.fit(iris, shared=shared).predict_proba(iris)
    np.testing.assert_allclose(GDA.fit(twice, shared=shared).predict_proba(twice), once, atol=1e-9)


def test_a_thousand_columns_do_not_underflow():
    rows = pd.DataFrame({f"x{j}": list("abbbaabb") for j in range(1000)} | {"y": list("ppppqqqq")})
    answer = NaiveBayes.fit(rows).explain({f"x{j}": "a" for j in range(1000)})
    assert answer.log_joint["p"] == pytest.approx(math.log(0.5) + 1000 * math.log(0.25))
    assert answer.posterior["p"] == F(1, 2**1000 + 1)


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda t: NaiveBayes.fit(t[:5], target="类别"), "only one class"),
        (lambda t: NaiveBayes.fit(t[:0]), "no data rows"),
        (lambda t: NaiveBayes.fit(t, target="z"), "no column “z”"),
        (lambda t: NaiveBayes.fit(t, kinds={"特征1": "colour"}), "Choose from"),
        (lambda t: NaiveBayes.fit(t, alpha=-1), "0 or more"),
        (lambda t: NaiveBayes.fit(t, alpha=math.nan), "0 or more"),
        (lambda t: NaiveBayes.fit(t, variance="n-2"), "Choose from"),
        (lambda t: NaiveBayes.fit(t[["类别"]]), "No column is left"),
        (lambda t: NaiveBayes.fit(t).explain({"特征": 1}), "no column “特征”"),
        (lambda t: NaiveBayes.fit(t).predict_proba(t[["序号"]]), "none of the model's columns"),
        (
            lambda t: NaiveBayes.fit(t, kinds={"特征2": "number"}).explain({"特征2": "x"}),
            "a number",
        ),
        (GDA.fit, "could be given the kind number: 特征1, 特征2"),
    ],
)
def test_a_mistake_names_its_cause(lesson, attempt, words):
    with pytest.raises(InputError, match=words):
        attempt(lesson)


def test_a_model_with_notes_can_be_pickled():
    model = NaiveBayes.fit(table(x="a a b b a", y="p p q q ?"))
    assert pickle.loads(pickle.dumps(model)).explain({"x": "a"}).joint["p"] == F(1, 2)
