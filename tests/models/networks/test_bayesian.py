import re
from fractions import Fraction as F
from itertools import combinations, product
from random import Random

import pandas as pd
import pyagrum
import pytest
from pytest import approx

from explorer import BayesianNetwork, InputError
from explorer.models.networks.beliefs import Beliefs
from explorer.models.networks.reading import read
from explorer.models.networks.samples import networks
from explorer.models.networks.separation import LISTED_PATHS, separation
from explorer.models.networks.working import Query, Working
from tests.networks import enumerated, random_network, values_of

COIN = {"1": "1/2", "0": "1/2"}


def sample(key):
    return read(networks()[key].typed["en"]).network


def some_evidence(random, tables, most=3):
    values = values_of(tables)
    return {
        n: random.choice(values[n]) for n in random.sample(list(values), random.randint(0, most))
    }


def positions(network, given):
    return {name: network.values[name].index(value) for name, value in given.items()}


def test_the_samples_give_the_printed_answers():
    calls = {"John calls": "yes", "Mary calls": "yes"}
    # Russell and Norvig print 0.284.
    assert sample("alarm").query("Burglary", given=calls)["yes"] == F(592242590, 2084100239)
    wet = {"Wet grass": "yes"}
    assert sample("sprinkler").query("Sprinkler", given=wet)["yes"] == F(2781, 6471)
    clinic = sample("chest_clinic")
    marginals = [clinic.query(name)["yes"] for name in ("Abnormal X-ray", "Short of breath")]
    assert marginals == approx([0.1103, 0.4360], abs=5e-5)


@pytest.mark.parametrize("seed", range(30))
def test_every_way_of_asking_agrees_with_enumeration(seed):
    random = Random(seed)
    tables, parents = random_network(random)
    network, given = (
        BayesianNetwork.given(tables, parents=parents),
        some_evidence(random, tables, 4),
    )
    evidence = positions(network, given)
    all_at_once = Beliefs(network).given(evidence)
    for node in tables:
        expected = enumerated(tables, parents, node, given)
        if expected is None:
            assert all_at_once is None
            with pytest.raises(InputError, match="impossible"):
                network.query(node, given=given)
            continue
        assert network.query(node, given=given) == expected
        assert all_at_once[node] == approx(tuple(expected.values()))
        if node not in given:
            working = Working.of(
                network, Query((node,), evidence), random.sample(list(tables), len(tables))
            )
            assert list(working.joint.normalised().cells) == list(expected.values())
            assert working.costs(working.order) == [s.product.cells.size for s in working.steps]


def in_pyagrum(tables, parents):
    peer = pyagrum.BayesNet()
    for name, values in values_of(tables).items():
        peer.add(pyagrum.LabelizedVariable(name, name, values))
    for name in tables:
        for parent in parents[name]:
            peer.addArc(parent, name)
    for name, rows in tables.items():
        for key, row in rows.items():
            peer.cpt(name)[dict(zip(parents[name], key, strict=True))] = [*map(float, row.values())]
    return peer


@pytest.mark.parametrize("seed", range(4))
def test_large_networks_agree_with_pyagrum(seed):
    random = Random(seed)
    tables, parents = random_network(random, nodes=30, zeros=False)
    network, given = (
        BayesianNetwork.given(tables, parents=parents),
        some_evidence(random, tables, 6),
    )
    peer = in_pyagrum(tables, parents)
    inference = pyagrum.LazyPropagation(peer)
    inference.setEvidence(given)
    all_at_once = Beliefs(network).given(positions(network, given))
    for node in tables:
        expected = approx(inference.posterior(node).tolist())
        assert list(all_at_once[node]) == expected
        assert list(network.query(node, given=given).values()) == expected
    for _ in range(60):
        a, b, *known = random.sample(list(tables), random.randint(2, 7))
        independent = peer.isIndependent(a, b, known)
        assert network.independent(a, of=b, given=known) == independent
        paths = separation(parents, a, b, known).paths
        assert all(path.blockers for path in paths) == independent
        assert all(len(set(path.nodes)) == len(path.nodes) for path in paths)


@pytest.mark.parametrize("seed", range(5))
def test_separated_nodes_are_independent_in_the_numbers_and_no_others(seed):
    random = Random(seed)
    tables, parents = random_network(random, nodes=5, zeros=False, most_parents=2)
    network = BayesianNetwork.given(tables, parents=parents)
    for a, b in combinations(tables, 2):
        known = dict.fromkeys(random.sample(sorted(set(tables) - {a, b}), seed % 3), "a")
        answers = [enumerated(tables, parents, a, {**known, b: value}) for value in "ab"]
        assert network.independent(a, of=b, given=known) == (answers[0] == answers[1])


def test_a_long_open_path_is_found_behind_many_short_blocked_ones():
    parents = {"a": [], "p": ["a"], "q": ["p"], "b": ["q"]}
    parents |= {f"c{i}": ["a", "b"] for i in range(LISTED_PATHS + 3)}
    found = separation(parents, "a", "b", [])
    assert found.paths[0].nodes == ("a", "p", "q", "b") and found.has_more


def test_counting_skips_gaps_and_smooths():
    rows = pd.DataFrame({"x": [1, 1, 1, 0, None], "y": ["a", "a", "b", "b", "b"]})
    network = BayesianNetwork.fit(rows, parents={"y": "x"})
    assert network.query("x") == {"0": F(1, 4), "1": F(3, 4)}
    assert network.query("x", given={"y": "b"})["1"] == F(1, 2)
    smoothed = BayesianNetwork.fit(rows, parents={"y": ["x"]}, alpha=1)
    assert smoothed.query("y", given={"x": 1.0}) == {"a": F(3, 5), "b": F(2, 5)}
    assert smoothed.query("y", given={"x": None})["a"] == F(4, 6) * F(3, 5) + F(2, 6) * F(1, 3)


def test_parents_never_seen_together_give_a_uniform_row_and_a_warning():
    rows = pd.DataFrame({"a": [0, 1], "b": [0, 1], "c": [0, 1]})
    with pytest.warns(UserWarning, match="“c”.*uniform"):
        network = BayesianNetwork.fit(rows, parents={"c": ["a", "b"]})
    assert network.query("c", given={"a": 0, "b": 1})["1"] == F(1, 2)


def test_short_forms_of_a_table():
    tables = {"a": {1: 0.25, 0: None}, "b": {1: {"x": "10%", "y": "90%"}, 0: {"x": 1}}}
    network = BayesianNetwork.given(tables, parents={"b": ["a"]})
    assert network.query("b") == {"x": F(31, 40), "y": F(9, 40)}


@pytest.mark.parametrize(
    ("b", "parents", "words"),
    [
        ({1: COIN, 0: COIN}, {"b": ["a"], "a": ["b"]}, "a → b → a would be a cycle"),
        ({1: COIN, 0: COIN}, {"b": ["b"]}, "b → b would be a cycle"),
        ({1: COIN, 0: COIN}, {"b": ["c"]}, "no node “c”"),
        ({1: COIN, 0: COIN}, {"b": ["a", "a"]}, "each parent of “b” once"),
        ({1: COIN, 0: COIN}, {}, "has a row for (1)"),
        ({1: COIN, 2: COIN}, {"b": ["a"]}, "has a row for (2)"),
        ({1: COIN}, {"b": ["a"]}, "p(b | a = 0): This row is missing"),
        ({1: COIN, 0: {1: 0.5, 0: 0.6}}, {"b": ["a"]}, "p(b | a = 0): They sum to 1.1"),
        ({1: COIN, 0: {1: "half"}}, {"b": ["a"]}, "“half” is not a probability"),
        ({1: COIN, 0: 0.5}, {"b": ["a"]}, "must be a dictionary"),
        ({}, {}, "has no values"),
    ],
)
def test_a_fault_in_the_tables_is_named(b, parents, words):
    with pytest.raises(InputError, match=re.escape(words)):
        BayesianNetwork.given({"a": {(): COIN}, "b": b}, parents=parents)


def test_a_fault_in_a_question_is_named():
    alarm = sample("alarm")
    with pytest.raises(InputError, match="no value “maybe”"):
        alarm.query("Alarm", given={"Burglary": "maybe"})
    with pytest.raises(InputError, match="“Alarm” is named twice"):
        alarm.independent("Alarm", of="Burglary", given=["Alarm"])


def test_too_large_a_table_is_refused_before_it_is_made():
    roots = [f"r{i}" for i in range(28)]
    parents = {f"{a}{b}": [a, b] for a, b in combinations(roots, 2)}
    tables = dict.fromkeys(roots, COIN)
    tables |= dict.fromkeys(parents, dict.fromkeys(product("10", "10"), COIN))
    network = BayesianNetwork.given(tables, parents=parents)
    with pytest.raises(InputError, match="268,435,456 cells"):
        network.query("r0", given=dict.fromkeys(parents, 1))
    wide = pd.DataFrame({name: range(200) for name in "abcdef"})
    with pytest.raises(InputError, match="64,000,000,000,000 cells"):
        BayesianNetwork.fit(wide, parents={"a": list("bcdef")})
