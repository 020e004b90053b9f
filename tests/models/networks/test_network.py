from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import NaiveBayes
from explorer.models.networks.dependence import Pair
from explorer.models.networks.network import (
    Network,
    all_edges,
    binary_parameters,
    variables_of,
    with_copies,
)
from explorer.tables.table import Table

QUERY = {"特征1": 2, "特征2": 80}


def parts(frame, **options):
    table = Table.of(frame)
    model = NaiveBayes.fit(table, **options)
    return model, variables_of(model, table, model.features), table[model.target].categories.codes


def tables(values):
    rows = st.lists(st.tuples(values, values, values, st.sampled_from("pq")), max_size=12)
    return rows.map(
        lambda r: pd.DataFrame(
            [("u", "u", "u", "p"), ("v", "v", "v", "q"), *r], columns=list("abcy")
        )
    )


queries = st.dictionaries(st.sampled_from("abc"), st.sampled_from("uv"))


@given(tables(st.sampled_from("uvw")), queries)
def test_the_full_graph_gives_the_tables_own_frequencies(frame, query):
    answer, undefined = Network.fit(*parts(frame), all_edges("abc")).explain(query)
    matching = frame[(frame[list(query)] == pd.Series(query, dtype="str")).all(axis=1)]
    assert answer.joint == {y: F(int((matching["y"] == y).sum()), len(frame)) for y in "pq"}
    assert not undefined


@given(tables(st.sampled_from("uvw?")), queries, st.sampled_from([0, 0.5]))
def test_the_empty_graph_is_naive_bayes(frame, query, alpha):
    model, *rest = parts(frame, alpha=alpha)
    assert Network.fit(model, *rest, []).explain(query)[0].joint == model.explain(query).joint


def test_unseen_parents_are_undefined():
    frame = pd.DataFrame(
        {"a": list("uvuv"), "b": list("uvuv"), "c": list("uvuv"), "y": list("ppqq")}
    )
    network = Network.fit(*parts(frame), [("b", "a"), ("c", "a")])
    answer, undefined = network.explain({"a": "u", "b": "u", "c": "v"})
    assert (undefined, answer.posterior) == (["p", "q"], {})
    assert (network.parameters, network.empty_share) == (1 + 8 + 2 + 2, 12 / 24)


def test_the_lesson_is_not_independent(lesson):
    _, variables, y = parts(lesson)
    pair = Pair.count(*variables.values(), y, 2)
    assert (pair.observed(0, 1, 2).value, pair.naive(0, 1, 2).value) == (F(2, 5), F(6, 25))
    assert pair.too_few


@pytest.mark.parametrize(("copies", "inflated"), [(1, 0.947), (2, 0.982)])
def test_a_copy_inflates_and_an_edge_repairs(lesson, copies, inflated):
    model, variables, y = parts(lesson)
    more = with_copies(variables, "特征2", copies)
    query = {name: QUERY[variable.factor.name] for name, variable in more.items()}
    repair = [("特征2", name) for name in more if name not in variables]
    naive, repaired = (Network.fit(model, more, y, e).explain(query)[0] for e in ([], repair))
    assert naive.posterior["0"] == pytest.approx(inflated, abs=5e-4)
    assert repaired.posterior["0"] == F(6, 7)


def test_xor_needs_one_edge(sample):
    xor = sample("xor")
    assert (NaiveBayes.fit(xor).predict_proba(xor) == 0.5).all(axis=None)
    network = Network.fit(*parts(xor), [("x2", "x1")])
    assert all(network.explain(row)[0].best == (str(row["y"]),) for row in xor.to_dict("records"))


def test_ten_binary_features():
    frame = pd.DataFrame(np.tile([[0], [1]], (2, 11))).add_prefix("x")
    edges = all_edges(list(frame)[:10])
    counted = tuple(Network.fit(*parts(frame), chosen).parameters for chosen in (edges, []))
    assert counted == binary_parameters(10) == (2047, 21)
