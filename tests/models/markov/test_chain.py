import math
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest

from explorer import InputError, MarkovChain
from explorer.models.markov.samples import chains
from explorer.models.markov.sequences import (
    StatePath,
    compare_orders,
    future,
    parse_matrix,
    simulate,
    split,
)

OZ = parse_matrix(chains()["oz"].matrix)


def test_the_land_of_oz():
    assert OZ.stationary() == {"Rain": F(2, 5), "Nice": F(1, 5), "Snow": F(2, 5)}
    assert future(OZ, 0, 2).after == [F(7, 16), F(3, 16), F(3, 8)]
    assert future(OZ, 1, 6).after == [F(819, 2048), F(205, 1024), F(819, 2048)]
    assert StatePath.of(OZ, split("nice Rain Rain Snow", False)).probability == F(1, 3 * 2 * 2 * 4)
    assert np.bincount(simulate(OZ, [0], 20_000, 0)) / 20_000 == pytest.approx(
        [0.4, 0.2, 0.4], abs=0.02
    )


def test_onegin_survives_a_round_trip_through_floats():
    chain = MarkovChain.from_matrix(parse_matrix(chains()["onegin"].matrix).transitions)
    assert chain.transitions["vowel"].round(3).tolist() == [0.128, 0.663]
    assert chain.stationary() == {"vowel": F(1234, 2857), "consonant": F(1623, 2857)}


def test_counting_smoothing_and_gaps():
    days = ["sun", "rain", "rain", None, "sun", "sun"]
    assert MarkovChain.fit(days).transitions.to_dict("index") == {
        "rain": {"rain": 1, "sun": 0},
        "sun": {"rain": 0.5, "sun": 0.5},
    }
    assert MarkovChain.fit(days, alpha=1).transitions.loc["rain", "sun"] == 1 / 3


def test_other_orders():
    assert MarkovChain.fit("aab", order=0).stationary() == {"a": F(2, 3), "b": F(1, 3)}
    second = MarkovChain.fit("aabaabaa", order=2)
    assert second.transitions.loc[("a", "a"), "b"] == 1
    assert second.stationary() == {"a": F(2, 3), "b": F(1, 3)}


def test_order_2_wins_where_two_symbols_matter():
    sequence = split("aabb" * 50, True)
    orders = compare_orders(sequence.values, sequence.codes, F(0), 0)
    assert [score.parameters for score in orders] == [1, 2, 4]
    assert [score.bits for score in orders] == pytest.approx([1, 1, math.log2(42 / 41)], abs=0.01)
    assert "".join(orders[2].generated).startswith("aabbaabb")


@pytest.mark.parametrize("size", [3, 40, 300])
def test_a_cycle_is_periodic_and_uniform(size):
    found = future(MarkovChain.fit([*range(size), 0]), 0, 1)
    assert list(found.stationary.values()) == pytest.approx([1 / size] * size)
    assert f"period {size}" in found.notes[0]


def test_an_absorbing_state_takes_everything():
    assert MarkovChain.fit(["sun", "rain", "rain"]).stationary() == {"rain": 1, "sun": 0}


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: MarkovChain.fit("aab").stationary(), "Nothing ever follows b"),
        (lambda: parse_matrix("a: 1 0\nb: 0 1").stationary(), "more than one stationary"),
        (lambda: parse_matrix("a: 0.5 0.4\nb: 0 1"), "“a” sums to 0.9"),
        (lambda: parse_matrix("a: 1/0 1\nb: 0 1"), "not a probability"),
        (lambda: parse_matrix("a: 1\nb: 0 1"), "Line 1 needs"),
        (lambda: MarkovChain.from_matrix(pd.DataFrame({"a": [1]})), "same states"),
        (lambda: MarkovChain.fit([]), "Make it longer"),
        (lambda: MarkovChain.fit("ab", order=-1), "whole number"),
    ],
)
def test_a_message(attempt, words):
    with pytest.raises(InputError, match=words):
        attempt()
