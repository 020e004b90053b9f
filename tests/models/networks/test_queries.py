"""Each question against a sum over every combination of values, or a book's printed answer."""

import math
from fractions import Fraction as F
from itertools import combinations, product
from random import Random

import pandas as pd
import pytest
from pytest import approx

from explorer import BayesianNetwork, InputError
from explorer.models.algebra import budget
from explorer.models.algebra.ordering import cheap_plan, costs
from tests.networks import random_network, values_of

COIN = {"1": "1/2", "0": "1/2"}


class Case:
    """A random network, some evidence, and every full assignment that agrees with it."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        tables, parents = random_network(random)
        self.network = BayesianNetwork.given(tables, parents=parents)
        self.values = values = values_of(tables)
        observed = random.sample(list(values), random.randint(0, 3))
        self.given = {name: random.choice(values[name]) for name in observed}
        self.worlds = []
        for combination in product(*values.values()):
            world = dict(zip(values, combination, strict=True))
            entries = (tables[n][tuple(world[a] for a in parents[n])][world[n]] for n in world)
            if self.given.items() <= world.items():
                self.worlds.append((world, math.prod(entries)))

    def total(self, *pairs):
        return sum(p for world, p in self.worlds if all(world[name] == v for name, v in pairs))

    def table(self, nodes, *more):
        keys = product(*(self.values[name] for name in nodes))
        total = self.total(*more)
        return {key: self.total(*zip(nodes, key, strict=True), *more) / total for key in keys}


@pytest.fixture(params=["fractions", "floats"])
def equal_to(request, monkeypatch):
    if request.param == "fractions":
        return lambda expected: expected
    monkeypatch.setattr(budget, "BUDGET", 0)
    return lambda expected: approx(expected, rel=1e-9, abs=0)


@pytest.mark.parametrize("seed", range(40))
def test_each_question_agrees_with_enumeration(seed, equal_to):
    case = Case(seed)
    network, given = case.network, case.given
    nodes = case.random.sample(list(case.values), case.random.randint(1, 3))
    assert network.probability(given) == equal_to(case.total())
    if not case.total():
        for ask in (
            network.marginals,
            network.most_probable,
            lambda **k: network.query(nodes, **k),
        ):
            with pytest.raises(InputError, match="impossible"):
                ask(given=given)
        return
    assert network.query(nodes, given=given) == equal_to(case.table(nodes))
    marginals = network.marginals(given=given)
    for name in case.values:
        assert marginals[name] == equal_to({v: p for (v,), p in case.table([name]).items()})
    best, p = network.most_probable(given=given)
    assert set(best) == set(case.values) - set(given)
    assert p == equal_to(max(p for _, p in case.worlds))
    assert p == equal_to(case.total(*best.items()))


@pytest.mark.parametrize("seed", range(40))
def test_soft_evidence_agrees_with_enumeration(seed, equal_to):
    case = Case(seed)
    soft = case.random.choice([name for name in case.values if name not in case.given])
    q = dict(zip(case.values[soft], [F(3, 10), F(7, 10)], strict=False))
    given = {**case.given, soft: q}
    nodes = case.random.sample(list(case.values), 2)
    if not all(case.total((soft, v)) for v in q):
        for ask in (case.network.marginals, lambda **k: case.network.query(nodes, **k)):
            with pytest.raises(InputError, match="impossible"):
                ask(given=given)
        return

    def revised(names):
        tables = {v: case.table(names, (soft, v)) for v in q}
        return {key: sum(q[v] * tables[v][key] for v in q) for key in case.table(names)}

    assert case.network.query(nodes, given=given) == equal_to(revised(nodes))
    for name, marginal in case.network.marginals(given=given).items():
        assert marginal == equal_to({v: p for (v,), p in revised([name]).items()})


def test_evidence_too_unlikely_for_a_float_is_not_called_impossible():
    rare = {"1": {"1": "2e-200", "0": None}, "0": {"1": "1e-200", "0": None}}
    signs = [f"s{i}" for i in range(30)]
    tables = {"cause": COIN, **dict.fromkeys(signs, rare)}
    network = BayesianNetwork.given(tables, parents={sign: ["cause"] for sign in signs})
    found = network.marginals(given=dict.fromkeys(signs, 1))
    assert found["cause"]["0"] == approx(1 / (1 + 2**30), rel=1e-6, abs=0)


def test_a_joint_table_fills_a_network():
    """Bishop's table 8.2, for exercises 8.3 and 8.4."""
    joint = [0.192, 0.144, 0.048, 0.216, 0.192, 0.064, 0.048, 0.096]
    rows = pd.DataFrame(product("01", repeat=3), columns=list("abc")).assign(p=joint)
    network = BayesianNetwork.fit(rows, parents={"c": "a", "b": "c"}, weight="p")
    assert list(network.query(["a", "b", "c"]).values()) == [F(str(p)) for p in joint]
    assert (network.parameter_count, network.joint_parameter_count) == (5, 7)


@pytest.mark.parametrize("weights", [[1 / 12, 1 / 4, 2 / 3], ["1/12", "1/4", "2/3"]])
def test_weights_in_twelfths_stay_exact_and_alpha_is_in_their_unit(weights):
    rows = pd.DataFrame({"x": list("abc"), "p": weights})
    assert BayesianNetwork.fit(rows, weight="p").query("x")["a"] == F(1, 12)
    assert BayesianNetwork.fit(rows, weight="p", alpha=1).query("x")["a"] == F(13, 48)


def test_a_fault_in_a_question_is_named():
    network = BayesianNetwork.given({"a": COIN, "b": COIN})
    for ask, words in [
        (lambda: network.query([]), "at least one node"),
        (lambda: network.query(["a", "a"]), "only once"),
        (lambda: network.query("a", given={"a": COIN, "b": COIN}), "for one node"),
        (lambda: network.query("a", given={"b": {1: 0.5, 0: 0.6}}), "sum to 1.1"),
        (lambda: network.query("a", given={"b": {2: 1}}), "no value “2”"),
        (lambda: network.most_probable(given={"b": COIN}), "Give “b” one value"),
        (lambda: network.probability({"b": COIN}), "Give “b” one value"),
        (lambda: BayesianNetwork.fit(pd.DataFrame({"a": [1]}), weight="w"), "no column “w”"),
    ]:
        with pytest.raises(InputError, match=words):
            ask()


def test_marginals_past_the_limit_of_memory_are_refused():
    parents = {f"{a} {b}": [a, b] for a, b in combinations(range(28), 2)}
    tables = dict.fromkeys(range(28), COIN)
    tables |= dict.fromkeys(parents, dict.fromkeys(product("10", "10"), COIN))
    with pytest.raises(InputError, match="2,000 MB"):
        BayesianNetwork.given(tables, parents=parents).marginals()


def test_the_order_adds_no_edge_to_a_chordal_graph():
    """The bridge has the smallest product, but taking it first would join its two neighbours."""
    left, right = dict.fromkeys("abc", 50), dict.fromkeys("xyz", 50)
    scopes = [left, right, {"a": 50, "bridge": 2}, {"bridge": 2, "x": 50}]
    plan = cheap_plan(scopes, ["bridge", *left, *right])
    assert plan["bridge"] == 2 * 50
    assert list(plan.values()) == costs(scopes, plan)
