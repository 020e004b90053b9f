"""Unobserved steps, classes, journeys and long paths, against enumeration and by hand."""

import math
import pickle
from fractions import Fraction as F
from itertools import pairwise, product

import numpy as np
import pandas as pd
import pytest

from explorer import HiddenMarkov, InputError, MarkovChain
from explorer.models.algebra.potential import Potential
from explorer.models.markov.names import Names
from explorer.models.markov.trellis import BEFORE, NOW
from explorer.models.markov.trellis_fast_path import sweep_logs


def shares(random, names, zeros=0.0):
    weights = random.integers(1, 9, len(names)) * (random.random(len(names)) >= zeros)
    weights[random.integers(len(names))] += 1
    return {name: F(int(w), int(weights.sum())) for name, w in zip(names, weights, strict=True)}


def hmm(symbols):
    """Two states that each mostly emit their own one of two symbols."""
    first, second = symbols
    return HiddenMarkov.given(
        {"0": 0.3, "1": 0.7},
        transitions={"0": {"0": 0.4, "1": 0.6}, "1": {"0": 0.8, "1": 0.2}},
        emissions={"0": {first: 0.9, second: 0.1}, "1": {first: 0.5, second: 0.5}},
    )


@pytest.mark.parametrize("seed", range(15))
def test_unobserved_steps_against_every_path(seed):
    random, states, symbols = np.random.default_rng(seed), "ABC", "xy"
    start = shares(random, states)
    going = {i: shares(random, states, zeros=0.3) for i in states}
    emitting = {i: shares(random, symbols) for i in states}
    model = HiddenMarkov.given(start, transitions=going, emissions=emitting)
    seen = [[*symbols, None][k] for k in random.integers(3, size=4)]

    def paths(seen):
        return {
            path: start[path[0]]
            * math.prod(going[i][j] for i, j in pairwise(path))
            * math.prod(emitting[i][o] for i, o in zip(path, seen, strict=True) if o)
            for path in product(states, repeat=len(seen))
        }

    def state_at(t, seen):
        joint = paths(seen)
        whole = sum(joint.values())
        return {i: sum(p for path, p in joint.items() if path[t] == i) / whole for i in states}

    joint = paths(seen)
    whole, (path, best) = sum(joint.values()), model.viterbi(seen)
    assert model.probability(seen) == whole
    assert model.log_probability(seen) == pytest.approx(math.log(whole))
    assert model.filter(seen) == [state_at(t, seen[: t + 1]) for t in range(4)]
    assert model.smooth(seen) == [state_at(t, seen) for t in range(4)]
    assert best == joint[path] == max(joint.values())
    assert model.next_symbol(seen) == {o: sum(paths([*seen, o]).values()) / whole for o in symbols}


@pytest.mark.parametrize("seen", [["a", None], ["a", math.nan], "a?", "a ?", "a，？", ["a", "?"]])
def test_ways_to_write_an_unobserved_step(seen):
    # After a, the states have 27/62 and 35/62, and 27/62 × 0.4 + 35/62 × 0.8 = 97/155.
    assert hmm("ab").filter(seen)[1] == {"0": F(97, 155), "1": F(58, 155)}


def test_a_symbol_that_is_named_with_a_question_mark_stays_that_symbol():
    model = hmm("?b")
    assert model.probability("?") == model.probability(["?"]) == F(62, 100)
    assert model.probability([None]) == 1
    assert hmm(["a?", "a"]).probability("a?") == F(62, 100)


def test_unobserved_steps_stay_through_a_rename():
    assert Names(("a", "b"), are_states=False).respelt("a ? b", ["a", "c"]) == "a ? c"


def test_a_long_unobserved_stretch_reaches_the_stationary_distribution():
    model, seen = hmm("ab"), ["a", *[None] * 5000]
    assert model.probability(seen) == pytest.approx(0.62)
    assert model.filter(seen)[-1]["0"] == pytest.approx(4 / 7)


def test_true_and_one_are_different_symbols():
    assert hmm([1, "True"]).probability([1, True]) == hmm("ab").probability("ab")


@pytest.mark.parametrize(("size", "length"), [(1, 150), (3, 7), (3, 150), (10, 131), (16, 120)])
@pytest.mark.parametrize(
    ("combine", "drop"), [(np.logaddexp, Potential.sum_out), (np.maximum, Potential.max_out)]
)
def test_the_fast_path_agrees_with_the_algebra(size, length, combine, drop):
    random = np.random.default_rng(size)
    steps = np.log(random.random((3, size, size)))
    steps[:, 1:, 0] = -math.inf
    symbols, columns = random.integers(-1, 2, length), [np.log(random.random(size))]
    for symbol in symbols:
        ways = Potential((BEFORE,), columns[-1]) * Potential((BEFORE, NOW), steps[symbol])
        columns.append(drop(ways, BEFORE).cells)
    np.testing.assert_allclose(sweep_logs(columns[0], steps, symbols, combine), columns)


@pytest.mark.parametrize("seed", range(40))
def test_classes_against_powers_of_the_matrix(seed):
    random, states = np.random.default_rng(seed), range(5)
    matrix = pd.DataFrame([shares(random, states, zeros=0.85) for _ in states])
    chain = MarkovChain.from_matrix(matrix)
    walks = [np.linalg.matrix_power((matrix.to_numpy() > 0).astype(int), n) for n in range(16)]
    reaches = sum(walks) > 0
    expected = {}
    for i in states:
        group = tuple(str(j) for j in states if reaches[i, j] and reaches[j, i])
        period = math.gcd(*(n for n, walk in enumerate(walks) if walk[i, i]))
        expected[group] = (reaches[i].sum() == len(group), period or None)
    found = {c.states: (c.is_closed, c.period) for c in chain.communicating_classes}
    assert found == expected
    assert chain.is_irreducible == reaches.all()
    assert chain.period == math.lcm(*(period for closed, period in expected.values() if closed))


def test_a_matrix_by_columns_with_period_2():  # Li Hang, example 19.4
    cells = [row.split(",") for row in ["0,1/2,0,0", "1,0,1/2,0", "0,1/2,0,1", "0,0,1/2,0"]]
    chain = MarkovChain.from_matrix(pd.DataFrame(cells), by="columns")
    assert (chain.is_irreducible, chain.period) == (True, 2)


def test_the_period_of_a_chain_of_order_2():
    assert MarkovChain.fit("aabb" * 5, order=2).period == 4


JOURNEYS = [["home", "cart", "paid"], ["home", "gone"], ["home", "cart", "home", "cart", "gone"]]


def test_journeys_that_end_stay_ended():
    chain = MarkovChain.fit_many(JOURNEYS)
    two = {"home": F(1, 4), "cart": 0, "paid": F(1, 4), "gone": F(1, 2)}
    assert chain.after(2, start="home") == two
    # paid = 3/4 × (1/3 + paid/3), so paid = 1/3.
    assert chain.after(10**6, start="home")["paid"] == pytest.approx(1 / 3)
    assert chain.after(3, start="gone")["gone"] == 1
    assert MarkovChain.fit("abc", order=2).after(5, start="ab")["c"] == 1


@pytest.mark.parametrize("seed", range(12))
def test_a_path_against_its_counts(seed):
    random, order = np.random.default_rng(seed), seed % 3
    text, path = ("".join(random.choice(list("abc"), size)) for size in (200, 40))
    chain = MarkovChain.fit(text, order=order, alpha=1)

    def count(part):
        return sum(text.startswith(part, n) for n in range(len(text))) + 1

    first = max(order, 1)
    contexts = ((path[n - order : n], path[n]) for n in range(first, len(path)))
    expected = math.prod(F(count(c + x), sum(count(c + s) for s in "abc")) for c, x in contexts)
    assert chain.probability(path, start=path[:first]) == expected
    assert chain.log_probability(path, start=path[:first]) == pytest.approx(math.log(expected))


def test_a_long_path_is_exact_and_can_be_printed():
    chain = MarkovChain.from_matrix(pd.DataFrame([["1/10", "9/10"], ["1/3", "2/3"]]))
    found = chain.probability([0] * 20_000 + [1, 0], start=0)
    assert found == F(3, 10**20_000) == pickle.loads(pickle.dumps(found))
    assert str(found) == f"{found}" == "3.00000e-20000"
    assert "3.00000e-20000" in repr(found)


def test_a_step_after_a_dead_end_matters_only_if_the_path_is_otherwise_possible():
    chain = MarkovChain.fit("abc")
    assert chain.probability("acb") == 0
    assert chain.log_probability("acb") == -math.inf
    with pytest.raises(InputError, match="Nothing ever follows c"):
        chain.log_probability("abca")
