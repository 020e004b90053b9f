"""The error rate and the expected loss, against books and against every decision rule."""

from fractions import Fraction as F
from itertools import product

import numpy as np
import pandas as pd
import pytest

from explorer import AODE, GDA, TAN, InputError, NaiveBayes, WeightedNaiveBayes
from explorer.models.core.input_space import InputSpace
from explorer.models.core.losses import Losses


def coin(p):
    return {"1": F(p), "0": 1 - F(p)}


def rows(seed, columns="abc", size=40):
    random = np.random.default_rng(seed)
    table = pd.DataFrame({name: random.choice(["u", "v"], size) for name in columns})
    return table.assign(y=random.choice(["p", "q"], size))


def test_the_error_over_every_input():  # UMBC CMSC 478 prints 0.235
    tables = {
        "a": {"1": coin("0.8"), "0": coin("0.3")},
        "b": {"1": coin("0.5"), "0": coin("0.1")},
    }
    assert NaiveBayes.given(coin("1/2"), tables=tables).error_rate() == F(47, 200)


@pytest.mark.parametrize(("bad", "loss", "value"), [(200, -290, 0), (1000, -175, 125)])
def test_the_value_of_a_test(bad, loss, value):
    # The first is Russell and Norvig 16.17. In the second, buy on a pass: −280 + 105, not −50.
    tables = {"t": {"good": coin("0.8"), "bad": coin("0.35")}}
    model = NaiveBayes.given({"good": 0.7, "bad": 0.3}, tables=tables)
    costs = {"buy": {"good": -500, "bad": bad}, "leave": {"good": 0, "bad": 0}}
    assert model.expected_loss(costs) == loss
    decisions = InputSpace.of(model).decisions(Losses.of(costs, model.classes))
    assert decisions.value_of_information == value


@pytest.mark.parametrize("kind", [NaiveBayes, TAN, AODE])
@pytest.mark.parametrize(("seed", "alpha"), [(0, 0), (1, 1), (2, 0.5)])
def test_no_decision_rule_does_better(kind, seed, alpha):
    model = kind.fit(rows(seed), target="y", alpha=alpha)
    inputs = [dict(zip("abc", x, strict=True)) for x in product("uv", repeat=3)]
    joints = [model.explain(x).joint for x in inputs]
    assert sum(sum(joint.values()) for joint in joints) == 1

    def least(loss):
        return min(
            sum(loss[a][y] * joint[y] for a, joint in zip(rule, joints, strict=True) for y in "pq")
            for rule in product(loss, repeat=len(joints))
        )

    loss = {"stop": {"p": -2, "q": 3}, "go": {"p": 1, "q": 0}}
    assert model.expected_loss(loss) == least(loss)
    assert model.error_rate() == least({"p": {"p": 0, "q": 1}, "q": {"p": 1, "q": 0}})


@pytest.mark.parametrize("kind", [NaiveBayes, TAN])
def test_a_column_that_is_skipped_does_not_multiply_the_inputs(kind):
    table = pd.DataFrame({"a": ["u", "v", None, None, None], "y": list("ppqqq")})
    assert kind.fit(table, target="y", alpha=0).error_rate() == F(2, 5)


def test_a_tie_errs_half_of_the_time():
    model = NaiveBayes.given(coin("1/2"), tables={"a": {"1": coin("1/3"), "0": coin("1/3")}})
    assert model.error_rate() == F(1, 2)


def test_the_intervals_of_a_discretised_number_are_inputs():
    table = pd.DataFrame({"x": np.arange(40) + 0.5, "y": ["p"] * 20 + ["q"] * 20})
    assert TAN.fit(table, target="y", alpha=1).error_rate() == F(1, 22)


def test_fractions_past_the_budget_become_floats():
    tiny = [F(1, 10**290 + n) for n in range(1, 11)]
    tables = {n: {"1": coin(p), "0": coin("1/2")} for n, p in enumerate(tiny)}
    model = NaiveBayes.given(coin("1/2"), tables=tables)
    zero_one = {"1": {"1": 0, "0": 1}, "0": {"1": 1, "0": 0}}
    assert isinstance(model.error_rate(), float)
    assert [model.error_rate(), model.expected_loss(zero_one)] == pytest.approx([1 / 2048] * 2)


NUMBERS = rows(0, "a").assign(x=np.linspace(0, 1, 40))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: NaiveBayes.fit(NUMBERS, target="y"), "these are not: x"),
        (lambda: GDA.fit(NUMBERS[["x", "y"]], target="y"), "these are not: x"),
        (lambda: WeightedNaiveBayes.fit(rows(0), target="y"), "learns only"),
        (lambda: NaiveBayes.fit(rows(0, "abcdefghijkl"), target="y"), "4,096 inputs.*is 2,048"),
        (lambda: AODE.fit(rows(0, "abcdefghij"), target="y"), "1,024 inputs.*is 512"),
        (
            lambda: NaiveBayes.given(coin("1/2"), tables={"t": {"1": {"+": 0.9}, "0": {"+": 0.1}}}),
            "sums to 0.[19]",
        ),
    ],
)
def test_why_there_is_no_error_rate(make, words):
    with pytest.raises(InputError, match=words):
        make().error_rate()
