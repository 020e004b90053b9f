"""Risks, decisions and thresholds."""

from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import InputError, NaiveBayes
from explorer.models.core import thresholds
from explorer.models.core.losses import Losses

KINDS = {"u": "category", "v": "category"}
small = st.integers(0, 2)
tables = st.lists(st.tuples(small, small, st.sampled_from("pqr")), max_size=8).map(
    lambda rows: pd.DataFrame([(0, 0, "p"), (1, 1, "q"), (2, 0, "r"), *rows], columns=[*"uvy"])
)
EVERY_QUERY = pd.DataFrame([(u, v) for u in range(3) for v in range(3)], columns=[*"uv"])


def cells():
    """The minimum-risk example of 模式识别."""
    likelihoods = {"x": {"normal": {1: 0.2}, "abnormal": {1: 0.4}}}
    return NaiveBayes.given({"normal": 0.9, "abnormal": 0.1}, tables=likelihoods).explain({"x": 1})


def two_classes(*costs):
    return Losses(tuple(map(str, range(len(costs)))), tuple(tuple(map(F, row)) for row in costs))


def test_the_likelier_class_is_not_the_action_of_least_risk():
    loss = {"pass": {"normal": 0, "abnormal": 6}, "treat": {"normal": 1, "abnormal": 0}}
    assert cells().risks(loss) == {"pass": F(12, 11), "treat": F(9, 11)}
    assert (cells().best, cells().decide(loss)) == (("normal",), ("treat",))


@given(tables, st.sampled_from([0, 1]))
def test_zero_one_loss_decides_as_the_posterior_does(rows, alpha):
    model = NaiveBayes.fit(rows, target="y", kinds=KINDS, alpha=alpha)
    loss = {said: {true: int(said != true) for true in "pqr"} for said in "pqr"}
    for query in EVERY_QUERY.to_dict("records"):
        assert model.explain(query).decide(loss) == model.explain(query).best
    assert model.predict(EVERY_QUERY, loss=loss).equals(model.predict(EVERY_QUERY))


@given(tables, st.lists(st.tuples(*[st.integers(-2, 3)] * 3), min_size=1, max_size=4))
def test_a_table_in_logarithms_is_decided_as_each_row_is_in_fractions(rows, costs):
    model = NaiveBayes.fit(rows, target="y", kinds=KINDS)
    loss = {f"a{i}": dict(zip("pqr", row, strict=True)) for i, row in enumerate(costs)}
    each = [model.explain(query).decide(loss) for query in EVERY_QUERY.to_dict("records")]
    expected = [best[0] if len(best) == 1 else "" for best in each]
    assert model.predict(EVERY_QUERY, loss=loss).fillna("").tolist() == expected


@pytest.mark.parametrize(
    ("loss", "words"),
    [
        ({}, "no actions"),
        ({"pass": {"normal": 0}}, "one entry for each class"),
        ({"pass": {"normal": 0, "abnormal": "much"}}, "“much” is not a number"),
        ({"pass": {"normal": 0, "abnormal": np.inf}}, "is not a number"),
    ],
)
def test_a_faulty_loss_is_explained(loss, words):
    with pytest.raises(InputError, match=words):
        cells().risks(loss)


def test_chows_rule_rejects_between_the_cost_and_its_complement():
    found = thresholds.ranges(two_classes((0, 1), (1, 0), ("1/5", "1/5")))
    assert [(own.high, own.actions) for own in found] == [
        (F(1, 5), ("1",)),
        (F(4, 5), ("2",)),
        (1, ("0",)),
    ]


@given(st.lists(st.tuples(*[st.integers(-3, 6)] * 2), min_size=1, max_size=5), st.integers(1, 100))
def test_the_ranges_decide_as_the_risks_do(costs, share):
    p, losses = F(share, 101), two_classes(*costs)  # no threshold has so large a denominator
    answer = NaiveBayes.given({"a": p, "b": 1 - p}).explain({})
    [own] = [own for own in thresholds.ranges(losses) if own.low < p < own.high]
    assert answer.decide(losses) == own.actions
    assert not set(own.actions) & set(thresholds.needless(losses))
