"""Many sequences, a start, steps ahead and absorption."""

import math
from fractions import Fraction as F
from itertools import pairwise, product
from random import Random

import pandas as pd
import pytest

from explorer import InputError, MarkovChain
from explorer.models.markov.absorption import long_run_shares
from explorer.models.markov.names import Names


def chain(states, rows):
    cells = [row.split(",") for row in rows.split()] if isinstance(rows, str) else rows
    return MarkovChain.from_matrix(pd.DataFrame(cells, list(states), list(states)))


OZ = chain("RNS", "1/2,1/4,25% 1/2,0,1/2 1/4,1/4,1/2")
DRUNKARD = chain("01234", "1,0,0,0,0 1/2,0,1/2,0,0 0,1/2,0,1/2,0 0,0,1/2,0,1/2 0,0,0,0,1")


def test_grinstead_and_snells_weather():
    assert OZ.after(6, start="N") == {"R": F(819, 2048), "N": F(205, 1024), "S": F(819, 2048)}
    third = OZ.after(3, start=dict.fromkeys("RNS", "1/3"))
    assert [round(float(p), 3) for p in third.values()] == [0.401, 0.198, 0.401]
    assert OZ.after(10**9, start="R") == pytest.approx({"R": 0.4, "N": 0.2, "S": 0.4})


def test_a_paths_probability_uses_the_start():
    assert OZ.probability("NRS") == F(1, 3 * 2 * 4)
    assert OZ.probability("N -> R -> S", start="N") == F(1, 2 * 4)
    assert OZ.probability(["N", "R"], start={"N": 0.1, "S": "90%"}) == F(1, 20)
    assert OZ.probability("NR", start="R") == 0


@pytest.mark.parametrize("seed", range(20))
def test_against_every_path_enumerated(seed):
    random = Random(seed)
    weights = [[random.randrange(3) + (i == j) for j in range(3)] for i in range(4)]
    weights[3][0] += 1
    *rows, first = [[F(w, sum(row)) for w in row] for row in weights]
    model, start, steps = chain(range(3), rows), dict(enumerate(first)), random.randrange(5)
    ends = dict.fromkeys("012", 0)
    for path in product(range(3), repeat=steps + 1):
        probability = first[path[0]] * math.prod(rows[a][b] for a, b in pairwise(path))
        assert model.probability(path, start=start) == probability
        ends[str(path[-1])] += probability
    assert model.after(steps, start=start) == ends


def test_the_drunkards_walk():
    ends = DRUNKARD.absorption()
    assert ends.steps == {"1": 3, "2": 4, "3": 3}
    assert ends.probabilities["1"] == {"0": F(3, 4), "4": F(1, 4)}
    assert ends.visits["1"] == {"1": F(3, 2), "2": 1, "3": F(1, 2)}
    assert chain("a", "1").absorption().steps == {}


@pytest.mark.parametrize("goal", [7, 25, 60])
def test_a_fair_gamblers_ruin(goal):
    places = range(goal + 1)
    rows = [[F(abs(i - j) == 1, 2) if i % goal else int(i == j) for j in places] for i in places]
    ends = chain(places, rows).absorption()
    assert list(ends.steps.values()) == pytest.approx([k * (goal - k) for k in range(1, goal)])
    assert ends.probabilities["3"][str(goal)] == (
        F(3, goal) if goal < 30 else pytest.approx(3 / goal)
    )


def test_the_long_run_of_several_closed_classes():
    _, matrix = chain("abcd", "0,1/3,2/3,0 0,1,0,0 0,0,0,1 0,0,1,0").moves()
    assert long_run_shares(matrix, [F(1), F(0), F(0), F(0)]) == [0, F(1, 3), F(1, 3), F(1, 3)]


def test_no_step_is_counted_between_sequences():
    visits = pd.DataFrame({"id": list("uvuvw"), "page": list("aabab")})
    for sequences in (["ab", "aa", "b", ""], visits.groupby("id")["page"]):
        model = MarkovChain.fit_many(sequences)
        assert model.transitions.loc["a"].tolist() == [0.5, 0.5]
        assert model.transitions.loc["b"].isna().all()
        assert model.probability("ab") == F(2, 3) * F(1, 2)
        assert model.absorption().steps == {"a": 2}


def test_other_orders():
    second = MarkovChain.fit_many(["aabaab", "aab"], order=2)
    assert second.after(2, start=("a", "a")) == {"a": 1, "b": 0}
    assert second.probability("aaba") == F(3, 5)
    assert MarkovChain.fit("aab", order=0).probability("ab") == F(2, 9)


@pytest.mark.parametrize(
    "text",
    [
        "Bull market, Bear market, Bull",
        "bull market bear  market BULL",
        "Bull market -> Bear market→Bull.",
        "(“Bull market”; “Bear market”; Bull)",
    ],
)
def test_a_path_is_read_as_it_is_meant(text):
    assert Names(("Bull", "Bull market", "Bear market")).written(text) == [1, 2, 0]


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: OZ.absorption(), "No state is absorbing"),
        (lambda: chain("abc", "1,0,0 0,0,1 0,1,0").absorption(), "From b, c the chain never"),
        (lambda: OZ.after(-1, start="R"), "whole number"),
        (lambda: OZ.after(1, start="Fog"), "“Fog” is not a state"),
        (lambda: OZ.after(1, start={"R": 0.5}), "0.5 too little"),
        (lambda: OZ.probability("R Snowy"), "“Snowy” is not a state"),
        (lambda: OZ.probability([]), "Make it longer"),
        (lambda: MarkovChain.fit("aab").probability("aba"), "Nothing ever follows b"),
        (lambda: MarkovChain.fit("aabaa", order=2).after(1, start="a"), "2 states in a row"),
        (lambda: MarkovChain.fit_many("aab"), "list of sequences"),
        (lambda: MarkovChain.fit_many([1, 2]), "list of sequences"),
        (lambda: MarkovChain.fit_many([]), "Make it longer"),
    ],
)
def test_a_message(attempt, words):
    with pytest.raises(InputError, match=words):
        attempt()
