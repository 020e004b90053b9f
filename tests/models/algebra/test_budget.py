"""Every model is exact while its numbers are short, and accurate in floats once they are long."""

import math
from fractions import Fraction as F
from itertools import product

import numpy as np
import pandas as pd
import pytest

from explorer import AODE, TAN, BayesianNetwork, HiddenMarkov, InputError, MarkovChain, NaiveBayes
from explorer.models.algebra.budget import digits_of
from explorer.models.algebra.ratio import Ratio
from explorer.models.markov.future import long_run_of
from explorer.models.markov.sequences import StatePath


def near(value, digits):
    """Return a fraction within 10⁻¹³ of a value, whose denominator has so many digits."""
    return F(value) + F(1, 10**digits + 1)


def chain(rows):
    return MarkovChain.from_matrix(pd.DataFrame(rows))


def dense(size, places):
    weights = np.random.default_rng(0).integers(1, 10**3 // size, (size, size)).tolist()
    tail = F(int("1" * (places - 9)), 10**places) if places > 3 else 0
    rows = [[F(w, 1000) + tail for w in row[1:]] for row in weights]
    return [[1 - sum(row), *row] for row in rows]


def ruin(size, up=F(1, 2)):
    places, steps = range(size), {1: up, -1: 1 - up}
    return [
        [steps.get(j - i, 0) if i % (size - 1) else int(i == j) for j in places] for i in places
    ]


def test_the_digits_are_those_of_the_common_denominator():
    assert digits_of([F(1, 4), F(3, 25), F(1)]) == 2


@pytest.mark.parametrize(("steps", "kind"), [(1000, F), (10_000, float), (10**9, float)])
def test_two_states(steps, kind):
    found = chain([[0.9, 0.1], [0.5, 0.5]]).after(steps, start=0)["0"]
    assert isinstance(found, kind)
    assert found == pytest.approx(5 / 6, rel=1e-14)
    assert kind is float or found == F(5, 6) + F(2, 5) ** steps / 6


@pytest.mark.parametrize(("steps", "kind"), [(20, F), (100, float), (1000, float)])
def test_thirty_states_with_three_decimals(steps, kind):
    rows = dense(30, 3)
    found = list(chain(rows).after(steps, start=0).values())
    assert all(isinstance(p, kind) for p in found)
    assert found == pytest.approx(np.linalg.matrix_power(np.array(rows, float), steps)[0], 1e-11)


@pytest.mark.parametrize(("places", "kind"), [(3, F), (30, float)])
def test_absorption_goes_by_the_length_of_the_cells(places, kind):
    rows = [[1] + [0] * 19, *dense(20, places)[1:]]
    steps = list(chain(rows).absorption().steps.values())
    assert all(isinstance(t, kind) for t in steps)
    q = np.array(rows, float)[1:, 1:]
    assert steps == pytest.approx(np.linalg.solve(np.eye(19) - q, np.ones(19)), 1e-12)


@pytest.mark.parametrize(("size", "kind"), [(31, F), (41, float)])
def test_a_gamblers_ruin(size, kind):
    steps = chain(ruin(size)).absorption().steps["3"]
    assert isinstance(steps, kind) and steps == pytest.approx(3 * (size - 4), 1e-13)


def test_floats_keep_the_digits_of_a_rare_way_out():
    """Each of 40 states is left with probability 10⁻¹⁵, for the next."""
    rare = F(1, 10**15)
    rows = [[{0: 1 - rare, 1: rare}.get(j - i, 0) for j in range(41)] for i in range(40)]
    ends = chain([*rows, [0] * 40 + [1]]).absorption()
    assert ends.steps["0"] == pytest.approx(40e15, 1e-13)
    assert ends.probabilities["0"]["40"] == pytest.approx(1, 1e-13)


def uphill(size):
    """A walk between two walls, which steps up 10¹⁵ times as often as down."""
    down = F(1, 10**15 + 1)
    rows = ruin(size, 1 - down)
    rows[0][:2] = rows[-1][-2:] = down, 1 - down
    return rows


def test_a_stationary_distribution_whose_odds_pass_a_floats_range():
    found = chain(uphill(40)).stationary()
    assert [found["39"], found["38"] * 1e15] == pytest.approx([1, 1], 1e-12)


def test_a_run_too_long_for_a_float_is_refused():
    with pytest.raises(InputError, match="Raise the smallest probabilities"):
        chain([[1] + [0] * 39, *uphill(40)[1:]]).absorption()


def test_a_state_that_is_hardly_ever_left_is_not_called_absorbing():
    rare = F(1, 10**20)
    rows = [[{0: 1 - rare, 1: rare}.get((j - i) % 120, 0) for j in range(120)] for i in range(120)]
    long_run = long_run_of(chain(rows), [F(1)] + [F(0)] * 119)
    assert not long_run.notes and long_run.shares == pytest.approx([1 / 120] * 120)


@pytest.mark.parametrize("alpha", [0, 0.5])
def test_the_sparse_steps_of_a_large_chain_against_the_dense_matrix(alpha):
    symbols = [*np.random.default_rng(0).integers(0, 300, 3000).tolist()] * 2
    model = MarkovChain.fit(symbols, alpha=alpha)
    matrix = model.transitions.to_numpy()
    found = list(model.after(5, start=model.states[0]).values())
    assert found == pytest.approx(np.linalg.matrix_power(matrix, 5)[0], rel=1e-12, abs=0)
    shares = np.array(list(model.stationary().values()))
    assert shares @ matrix == pytest.approx(shares) and shares.sum() == pytest.approx(1)


@pytest.mark.parametrize(("length", "is_exact"), [(10, True), (400, False)])
def test_a_path(length, is_exact):
    half = near("1/2", 20)
    path = StatePath([0] * length, [Ratio.given(half, "")] * length)
    assert path.probability.is_exact == is_exact
    assert path.probability.in_logs().cells == pytest.approx(-length * math.log(2))


@pytest.mark.parametrize(
    ("heads", "length", "kind"),
    [("0.9", 400, F), ("0.9", 500, float), (near("0.9", 50), 100, float)],
)
def test_a_hidden_chain(heads, length, kind):
    moves = {"a": {"a": 0.7, "b": 0.3}, "b": {"a": 0.3, "b": 0.7}}
    emissions = {state: {"h": F(heads), "t": 1 - F(heads)} for state in "ab"}
    found = HiddenMarkov.given("a", transitions=moves, emissions=emissions).probability(
        "h" * length
    )
    assert isinstance(found, kind) and math.isclose(found, 0.9**length, rel_tol=1e-11)


@pytest.mark.parametrize(("stay", "kind"), [(F("0.9"), F), (near("0.9", 120), float)])
def test_a_network(stay, kind):
    copying = {(x,): {x: stay, y: 1 - stay} for x, y in ("ab", "ba")}
    tables = {"0": {(): {"a": 1, "b": 0}}} | {str(i): copying for i in range(1, 40)}
    network = BayesianNetwork.given(tables, parents={i: [i - 1] for i in range(1, 40)})
    found = network.query(39)["a"]
    assert isinstance(found, kind) and found == pytest.approx((1 + 0.8**39) / 2, 1e-11)


@pytest.mark.parametrize(("half", "kind"), [(F(1, 2), F), (near("1/2", 200), float)])
def test_given_probabilities(half, kind):
    tables = {f"x{j}": {"p": {"a": half}, "q": {"a": half}} for j in range(24)}
    model = NaiveBayes.given({"p": "1/4", "q": "3/4"}, tables=tables)
    answer = model.explain(dict.fromkeys(tables, "a"))
    assert isinstance(answer.posterior["p"], kind)
    assert answer.posterior["p"] == pytest.approx(1 / 4, 1e-12) and answer.best == ("q",)


@pytest.mark.parametrize(("digits", "kind"), [(13, F), (200, float)])
def test_losses(digits, kind):
    model = NaiveBayes.given(dict.fromkeys(range(30), "1/30"), tables={})
    loss = {a: {y: near(a, digits + y) for y in range(30)} for a in (1, 2)}
    answer = model.explain({})
    assert isinstance(answer.risks(loss)["2"], kind)
    assert answer.risks(loss) == pytest.approx({"1": 1, "2": 2}) and answer.decide(loss) == ("1",)


@pytest.mark.parametrize("model", [NaiveBayes, TAN, AODE])
@pytest.mark.parametrize(("alpha", "kind"), [(1, F), (near(1, 2000), float)])
def test_a_long_alpha(model, alpha, kind):
    rows = [*product("uv", "uv", "uv", "uv", "uv", "pq"), tuple("vuuuup"), tuple("uuuuup")]
    table, query = pd.DataFrame(rows, columns=list("abcdey")), dict.fromkeys("abcde", "u")
    found = model.fit(table, target="y", alpha=alpha).explain(query).posterior["p"]
    by_logarithms = model.fit(table, target="y", alpha=1).predict_proba(pd.DataFrame([query]))
    assert isinstance(found, kind) and found == pytest.approx(by_logarithms["p"].item(), 1e-10)


@pytest.mark.parametrize(("repeats", "kind"), [(200, F), (20_000, float)])
def test_a_text(repeats, kind):
    table = pd.DataFrame({"text": ["win win now", "win now now"], "y": ["spam", "ham"]})
    model = NaiveBayes.fit(table, target="y", kinds={"text": "text"})
    found = model.explain({"text": "win now " * repeats + "win"}).posterior["spam"]
    assert isinstance(found, kind) and found == pytest.approx(2 / 3)


def test_an_order_that_is_too_high_is_blamed_for_it():
    letters = pd.Series(np.random.default_rng(0).integers(0, 27, 800_000))
    with pytest.raises(InputError, match=r"Order 5 is too high .* Use order 4 or lower"):
        MarkovChain.fit(letters, order=5)
    assert MarkovChain.fit(letters, order=4).order == 4
