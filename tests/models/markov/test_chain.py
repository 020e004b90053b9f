import math
from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest

from explorer import InputError, MarkovChain
from explorer.models.markov import future as ahead
from explorer.models.markov.names import Names
from explorer.models.markov.reading import read
from explorer.models.markov.samples import chains
from explorer.models.markov.sequences import StatePath, compare_orders, simulate
from explorer.models.markov.symbols import symbols
from explorer.models.markov.typed import TypedChain

OZ = read(chains()["oz"].typed["en"]).chain


def parse_matrix(text):
    return read(TypedChain.from_text(text)).chain


def future(chain, start, steps):
    return ahead.long_run_of(chain, [F(i == start) for i in range(len(chain.states))]).future(steps)


def test_the_land_of_oz():
    assert OZ.stationary() == {"Rain": F(2, 5), "Nice": F(1, 5), "Snow": F(2, 5)}
    assert future(OZ, 0, 2).after == [F(7, 16), F(3, 16), F(3, 8)]
    assert future(OZ, 1, 6).after == [F(819, 2048), F(205, 1024), F(819, 2048)]
    path = Names(OZ.states).written("nice Rain Rain Snow")
    product = StatePath.of(OZ, path, list(map(OZ.start, range(3)))).probability
    assert product.numbers == F(1, 3 * 2 * 2 * 4)
    assert np.bincount(simulate(OZ, [0], 20_000, 0)) / 20_000 == pytest.approx(
        [0.4, 0.2, 0.4], abs=0.02
    )


def test_onegin_survives_a_round_trip_through_floats():
    chain = MarkovChain.from_matrix(read(chains()["onegin"].typed["en"]).chain.transitions)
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
    sequence = symbols("aabb" * 50)
    orders = compare_orders(sequence.values, sequence.codes, F(0), 0)
    assert [score.parameters for score in orders] == [1, 2, 4]
    assert [score.bits for score in orders] == pytest.approx([1, 1, math.log2(42 / 41)], abs=0.01)
    assert "".join(orders[2].generated).startswith("aabbaabb")


@pytest.mark.parametrize("size", [3, 40, 300])
def test_a_cycle_is_periodic_and_uniform(size):
    found = future(MarkovChain.fit([*range(size), 0]), 0, 1)
    assert found.long_run == pytest.approx([1 / size] * size)
    assert f"period {size}" in found.notes[0]


def test_many_runs_of_the_drunkard_agree_with_the_long_run():
    walk, start = read(chains()["drunkard"].typed["en"]).chain, [F(i == 1) for i in range(5)]
    assert future(walk, 1, 0).long_run == [F(3, 4), 0, 0, 0, F(1, 4)]
    for seed in range(3):
        shares = ahead.simulation(walk, start, True, seed).frequencies[-1]
        assert shares == pytest.approx([0.75, 0, 0, 0, 0.25], abs=0.05)


def test_an_absorbing_state_takes_everything():
    assert MarkovChain.fit(["sun", "rain", "rain"]).stationary() == {"rain": 1, "sun": 0}


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: MarkovChain.fit("aab").stationary(), "Nothing ever follows b"),
        (lambda: parse_matrix("a: 1 0\nb: 0 1").stationary(), "more than one stationary"),
        (lambda: parse_matrix("a: 0.5 0.4\nb: 0 1"), r"=a\): They sum to 0.9"),
        (lambda: parse_matrix("a: 1/0 1\nb: 0 1"), "not a probability"),
        (lambda: parse_matrix("a:\nb: 0 1"), r"=a\): Type these"),
        (lambda: parse_matrix("a: 1e-300 1\nb: 0 1"), "too many digits"),
        (lambda: MarkovChain.from_matrix(pd.DataFrame({"a": [1]})), "same states"),
        (lambda: MarkovChain.fit([]), "Make it longer"),
        (lambda: MarkovChain.fit("ab", order=-1), "whole number"),
    ],
)
def test_a_message(attempt, words):
    with pytest.raises(InputError, match=words):
        attempt()


def test_a_given_chain_has_probabilities_and_no_counts():
    rows = [[0.25, 0.75], ["1/3", "2/3"]]
    typed = parse_matrix("0: 0.25 0.75\n1: 1/3 2/3")
    for chain in (MarkovChain.from_matrix(pd.DataFrame(rows)), typed):
        assert chain.given.tolist() == [[F(1, 4), F(3, 4)], [F(1, 3), F(2, 3)]]
        assert not chain.counts.any() and not chain.starts.any()
        assert chain.probability([0, 1, 1]) == F(1, 2) * F(3, 4) * F(2, 3)
        assert chain.dead_ends == []


def test_a_dead_end_stays_one_in_a_given_chain():
    counted = MarkovChain.fit("aab")
    given = MarkovChain.from_matrix(counted.transitions)
    pd.testing.assert_frame_equal(given.transitions, counted.transitions)
    assert given.dead_ends == counted.dead_ends == ["b"]
    with pytest.raises(InputError, match="Nothing ever follows b"):
        given.probability("aba")


def test_a_row_that_misses_1_by_a_rounding_error_is_scaled_exactly():
    chain = MarkovChain.from_matrix(pd.DataFrame([[0.3333333333] * 3] * 3))
    assert chain.after(1, start=0) == dict.fromkeys("012", F(1, 3))


def test_given_steps_too_fine_for_a_common_denominator_in_a_float():
    rare = [F(1, 10**200 + 1), F(1, 10**200 + 3)]
    chain = MarkovChain.from_matrix(pd.DataFrame([[*rare, 1 - sum(rare)]] * 3))
    assert chain.transitions.iloc[0].tolist() == pytest.approx([1e-200, 1e-200, 1], rel=1e-9, abs=0)
