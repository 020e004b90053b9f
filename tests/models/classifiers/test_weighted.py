"""Weighted Naive Bayes: p(y|x) ∝ b(y) · ∏ factor^w."""

import math
from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import minimize
from scipy.special import log_softmax

from explorer import InputError, NaiveBayes, WeightedNaiveBayes
from explorer.models.classifiers import exponents
from explorer.models.classifiers.contributions import strongest_factors
from explorer.tables.table import Table

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def noisy(rows=400, seed=0):
    """Two words and a number that each say something of the class, and noise that says nothing."""
    random = np.random.default_rng(seed)
    y = random.integers(2, size=rows)

    def echo(share):
        return np.where(random.random(rows) < share, y, 1 - y)

    columns = {
        "a": np.array(["u", "v"])[echo(0.8)],
        "b": np.array(["s", "t"])[echo(0.7)],
        "noise": random.choice(list("klm"), rows),
        "x": (y + random.normal(size=rows)).round(2),
    }
    return pd.DataFrame(columns | {"y": np.array(["p", "q"])[y]})


def test_exponents_of_1_give_plain_naive_bayes(lesson):
    model = WeightedNaiveBayes.fit(lesson, alpha=1)
    plain = replace(model, powers=tuple((factor, 1.0) for factor in model.factors), base=(0.5, 0.5))
    # 3/8 × 4/8 against 2/8 × 2/8
    assert plain.explain({"特征1": 2, "特征2": 80}).posterior["0"] == pytest.approx(3 / 4)
    expected = NaiveBayes.fit(lesson, alpha=1).predict_proba(lesson)
    np.testing.assert_allclose(plain.predict_proba(lesson), expected)


def test_copies_share_their_exponent_and_the_posterior_hardly_moves():
    table = noisy(900)
    copied = table.assign(**{f"a{n}": table["a"] for n in range(4)})

    def shift(model):
        before, after = (model.fit(t, target="y").predict_proba(t)["q"] for t in (table, copied))
        return abs(after - before).max()

    assert shift(NaiveBayes) > 0.4 and shift(WeightedNaiveBayes) < 0.05
    learnt = WeightedNaiveBayes.fit(copied, target="y").exponents
    assert len({learnt[name] for name in ("a", "a0", "a1", "a2", "a3")}) == 1


def test_ten_rows_teach_it_nothing_and_it_says_so(lesson):
    answer = WeightedNaiveBayes.fit(lesson).explain({"特征1": 2, "特征2": 80})
    assert answer.posterior == pytest.approx({"0": 0.5, "1": 0.5})
    assert "too small" in answer.notes[-1]
    assert not any("too small" in note for note in WeightedNaiveBayes.fit(noisy()).notes)


def test_the_exponents_maximise_the_penalised_likelihood_of_rows_left_out():
    table = noisy(120)[["a", "y"]]
    logs = np.empty((len(table), 2))
    for i in range(len(table)):  # count each row's fraction without it, the slow way
        rest = table.drop(index=i)
        for k, label in enumerate("pq"):
            of_class = rest[rest["y"] == label]
            logs[i, k] = math.log(
                ((of_class["a"] == table["a"][i]).sum() + 1) / (len(of_class) + 2)
            )
    y = (table["y"] == "q").to_numpy(int)

    def loss(found):
        w, bias = found
        return -log_softmax(w * logs + [0, bias], axis=1)[np.arange(len(y)), y].sum() + 1.5 * w**2

    w, bias = minimize(loss, [1, 0], method="BFGS").x
    model = WeightedNaiveBayes.fit(table, target="y")
    assert model.exponents["a"] == pytest.approx(w, abs=1e-3)
    assert math.log(model.base[1] / model.base[0]) == pytest.approx(bias, abs=1e-3)


@pytest.mark.parametrize("text_model", ["multinomial", "bernoulli", "binary"])
def test_a_message_is_scored_as_if_it_had_not_been_counted(text_model):
    texts = ["a a b", "a c", "b c c", "b b", "a b c", "c", "c a", "b"]
    table = pd.DataFrame({"text": texts, "y": list("ppqqpqpq")})
    options = {"target": "y", "kinds": {"text": "text"}, "alpha": 1, "text_model": text_model}
    [factor] = NaiveBayes.fit(table, **options).factors
    y = (table["y"] == "q").to_numpy(int)
    found = factor.logs_leaving_out(Table.of(table), y, np.ones(len(y)), F(1))
    for i, text in enumerate(texts):
        without = NaiveBayes.fit(table.drop(index=i), **options).explain({"text": text})
        assert found[:, i] == pytest.approx(without.terms[1].logs)


def test_a_pair_factor_learns_xor(sample):
    table = sample("xor")
    assert (WeightedNaiveBayes.fit(table).predict(table) == table.iloc[:, -1]).all()


def test_the_working_multiplies_out_to_the_tables_answer_with_gaps_and_unseen_values():
    model = WeightedNaiveBayes.fit(noisy(), target="y")
    asked = noisy(30, seed=1).drop(columns="y").astype(object)
    asked.loc[::3, "a"], asked.loc[::4, "x"], asked.loc[1, "b"] = None, None, "never seen"
    asked.loc[2, "x"] = 1e6
    for i, shares in model.predict_proba(asked).iterrows():
        answer = model.explain(asked.loc[i])
        products = np.prod([np.exp(t.base.logs) ** t.exponent for t in answer.terms], axis=0)
        assert products / products.sum() == pytest.approx(shares.to_numpy())
    assert model.explain({"x": 1e6}).posterior == model.explain({"x": noisy()["x"].max()}).posterior


def test_a_row_of_weight_n_is_n_rows():
    table = noisy(150).assign(n=np.arange(150) % 3 + 1)
    repeated = table.loc[table.index.repeat(table["n"])].drop(columns="n")
    weighted = WeightedNaiveBayes.fit(table, target="y", weight="n")
    expected = WeightedNaiveBayes.fit(repeated, target="y").predict_proba(table)
    np.testing.assert_allclose(weighted.predict_proba(table), expected, atol=2e-3)


def test_a_chosen_prior_multiplies_the_odds_by_its_own_over_the_counted_ones():
    table, query = noisy(), {"a": "u", "x": 0.3}
    counted, chosen = (
        WeightedNaiveBayes.fit(table, target="y", prior=prior).explain(query).posterior
        for prior in (None, {"p": 0.1, "q": 0.9})
    )
    rows = table["y"].value_counts()
    expected = counted["q"] / counted["p"] * 9 / (rows["q"] / rows["p"])
    assert chosen["q"] / chosen["p"] == pytest.approx(expected)


def test_a_sample_of_a_long_table_keeps_a_rare_class_and_the_answers(monkeypatch):
    table = noisy(4000)
    table.loc[:4, "y"] = "rare"
    whole = WeightedNaiveBayes.fit(table, target="y").predict_proba(table)
    monkeypatch.setattr(exponents, "MOST_ROWS", 1500)
    sampled = WeightedNaiveBayes.fit(table, target="y").predict_proba(table)
    assert abs(sampled - whole).to_numpy().mean() < 0.02
    assert sampled["rare"].mean() == pytest.approx(5 / 4000, rel=0.3)


def test_it_refuses_to_learn_without_smoothing():
    with pytest.raises(InputError, match="Raise α above 0"):
        WeightedNaiveBayes.fit(noisy(), alpha=0)


def test_the_strongest_factors_of_a_row_are_those_of_the_book(sample):
    model = NaiveBayes.fit(sample("play_tennis"))
    names = model.features
    row = pd.DataFrame([["Sunny", "Cool", "High", "Strong"]], columns=names)
    found = strongest_factors(model, Table.of(row), 3)
    # Mitchell: No against Yes is (3/5)/(2/9), (1/5)/(3/9), (4/5)/(3/9) and (3/5)/(3/9).
    assert [found.factors[j] for j in found.positions[:, 0]] == [(names[j],) for j in (0, 2, 3)]
    assert np.exp(found.log_odds[:, 0]) == pytest.approx([2.7, 2.4, 1.8])


@pytest.mark.parametrize("kind", ["category", "number", "bins", "text"])
def test_an_empty_column_changes_nothing(kind):
    rows = noisy()
    with_empty = WeightedNaiveBayes.fit(rows.assign(empty=""), target="y", kinds={"empty": kind})
    assert with_empty.exponents == WeightedNaiveBayes.fit(rows, target="y").exponents
