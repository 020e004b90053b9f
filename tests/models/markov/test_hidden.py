import math
from fractions import Fraction as F
from itertools import pairwise, product
from random import Random

import pytest

from explorer import HiddenMarkov, InputError

BOXES = HiddenMarkov.given(
    {1: 0.2, 2: 0.4, 3: 0.4},
    transitions={
        1: {1: 0.5, 2: 0.2, 3: 0.3},
        2: {1: 0.3, 2: 0.5, 3: 0.2},
        3: {1: 0.2, 2: 0.3, 3: 0.5},
    },
    emissions={
        1: {"红": 0.5, "白": 0.5},
        2: {"红": 0.4, "白": 0.6},
        3: {"红": "70%", "白": "3/10"},
    },
)
STUCK = HiddenMarkov.given(
    "a", transitions={"a": {"b": 1}, "b": {"b": 1}}, emissions={"a": {"x": 1}, "b": {"y": 1}}
)


def test_li_hangs_boxes():
    assert round(float(BOXES.probability("红白红")), 5) == 0.13022
    assert BOXES.viterbi("红, 白, 红") == (("3", "3", "3"), F("0.0147"))
    assert round(float(BOXES.probability(["红", "白", "红", "白"])), 6) == 0.060091


def test_russell_and_norvigs_umbrella():
    model = HiddenMarkov.given(
        {"rain": 0.5, "dry": 0.5},
        transitions={"rain": {"rain": 0.7, "dry": 0.3}, "dry": {"rain": 0.3, "dry": 0.7}},
        emissions={"rain": {True: 0.9, False: 0.1}, "dry": {True: 0.2, False: 0.8}},
    )
    assert [round(float(day["rain"]), 3) for day in model.filter([True, True])] == [0.818, 0.883]
    assert round(float(model.smooth([True, True])[0]["rain"]), 3) == 0.883
    assert model.viterbi([True, True, False, True, True])[0] == (
        "rain",
        "rain",
        "dry",
        "rain",
        "rain",
    )


def distribution(random, names):
    weights = [random.randrange(4) for _ in names]
    weights[random.randrange(len(names))] += 1
    return {name: F(weight, sum(weights)) for name, weight in zip(names, weights, strict=True)}


@pytest.mark.parametrize("seed", range(60))
def test_against_every_path_enumerated(seed):
    random = Random(seed)
    states, symbols = "abc"[: random.randint(1, 3)], "xyz"[: random.randint(1, 3)]
    start = distribution(random, states)
    moves = {state: distribution(random, states) for state in states}
    emits = {state: distribution(random, symbols) for state in states}
    model = HiddenMarkov.given(start, transitions=moves, emissions=emits)
    seen = random.choices(symbols, k=random.randint(1, 5))

    def joints(length):
        return {
            path: start[path[0]]
            * math.prod(moves[a][b] for a, b in pairwise(path))
            * math.prod(emits[x][o] for x, o in zip(path, seen, strict=False))
            for path in product(states, repeat=length)
        }

    def marginal(paths, t):
        total = sum(paths.values())
        return {x: sum(p for path, p in paths.items() if path[t] == x) / total for x in states}

    whole = joints(len(seen))
    assert model.probability(seen) == sum(whole.values())
    if not any(whole.values()):
        with pytest.raises(InputError, match="impossible"):
            model.smooth(seen)
        return
    assert model.filter(seen) == [marginal(joints(t + 1), t) for t in range(len(seen))]
    assert model.smooth(seen) == [marginal(whole, t) for t in range(len(seen))]
    path, probability = model.viterbi(seen)
    assert probability == whole[path] == max(whole.values())


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("in_floats", [False, True])
def test_the_paths_that_tie_against_every_path_enumerated(seed, in_floats, monkeypatch):
    if in_floats:
        monkeypatch.setattr("explorer.models.algebra.budget.BUDGET", 0)
    random = Random(seed)
    start, *rows = [random.sample([F(1, 5), F(2, 5), F(2, 5)], 3) for _ in range(7)]
    moves, emits, seen = rows[:3], rows[3:], random.choices(range(3), k=random.randint(1, 5))
    joints = {
        path: start[path[0]]
        * math.prod(moves[a][b] for a, b in pairwise(path))
        * math.prod(emits[x][o] for x, o in zip(path, seen, strict=True))
        for path in product(range(3), repeat=len(seen))
    }
    highest = max(joints.values())
    best = [path for path, p in joints.items() if p == highest]
    trellis = HiddenMarkov(tuple("ABC"), tuple("abc"), start, moves, emits).trellis(seen)
    assert trellis.best_path_count == len(best)
    assert trellis.best_path[::-1] == list(min(path[::-1] for path in best))


def test_a_long_sequence_goes_to_logarithms():
    coin = HiddenMarkov.given("a", transitions={"a": {"a": 1}}, emissions={"a": {0: 0.5, 1: 0.5}})
    assert coin.log_probability([0, 1] * 50_000) == pytest.approx(-100_000 * math.log(2))
    assert STUCK.viterbi("x" + "y" * 5000) == (("a", *"b" * 5000), 1)


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: STUCK.viterbi("xyx"), "symbol number 3"),
        (lambda: STUCK.filter("x" + "y" * 5000 + "x"), "symbol number 5,002"),
        (lambda: BOXES.probability("红黑"), "is not a symbol"),
        (lambda: BOXES.probability([]), "at least one"),
        (lambda: HiddenMarkov.given("a", transitions={"a": {"a": 1}}, emissions={}), "each state"),
        (lambda: HiddenMarkov.given("a", transitions={"a": [1]}, emissions={"a": {0: 1}}), "dict"),
        (
            lambda: HiddenMarkov.given("b", transitions={"a": {"a": 1}}, emissions={"a": {0: 1}}),
            "“b”",
        ),
        (
            lambda: HiddenMarkov.given("a", transitions={"a": {"a": 0.9}}, emissions={"a": {0: 1}}),
            "0.1 too little",
        ),
    ],
)
def test_a_message(attempt, words):
    with pytest.raises(InputError, match=words):
        attempt()
