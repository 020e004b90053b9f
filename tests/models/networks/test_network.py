from fractions import Fraction as F

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import InputError, NaiveBayes
from explorer.models.networks.copies import with_copies
from explorer.models.networks.dependence import Pair
from explorer.models.networks.graphs import all_edges
from explorer.models.networks.network import GraphClassifier, binary_parameters, variables_of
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
    answer = GraphClassifier.count(*parts(frame), all_edges("abc")).explain(query)
    matching = frame[(frame[list(query)] == pd.Series(query, dtype="str")).all(axis=1)]
    assert answer.joint == {y: F(int((matching["y"] == y).sum()), len(frame)) for y in "pq"}
    assert not answer.undefined


@given(tables(st.sampled_from("uvw?")), queries, st.sampled_from([0, 0.5]))
def test_the_empty_graph_is_naive_bayes(frame, query, alpha):
    model, *rest = parts(frame, alpha=alpha)
    assert (
        GraphClassifier.count(model, *rest, []).explain(query).joint == model.explain(query).joint
    )


def test_unseen_parents_are_undefined():
    frame = pd.DataFrame(
        {"a": list("uvuv"), "b": list("uvuv"), "c": list("uvuv"), "y": list("ppqq")}
    )
    network = GraphClassifier.count(*parts(frame), [("b", "a"), ("c", "a")])
    answer = network.explain({"a": "u", "b": "u", "c": "v"})
    assert (answer.undefined, answer.posterior) == (("p", "q"), {})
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
    repair = [("特征2", name) for name in more if name not in variables]
    naive, repaired = (
        GraphClassifier.count(model, more, y, e).explain(QUERY) for e in ([], repair)
    )
    assert naive.posterior["0"] == pytest.approx(inflated, abs=5e-4)
    assert repaired.posterior["0"] == F(6, 7)


def test_xor_needs_one_edge(sample):
    xor = sample("xor")
    assert (NaiveBayes.fit(xor).predict_proba(xor) == 0.5).all(axis=None)
    network = GraphClassifier.count(*parts(xor), [("x2", "x1")])
    assert all(network.explain(row).best == (str(row["y"]),) for row in xor.to_dict("records"))


def test_ten_binary_features():
    frame = pd.DataFrame(np.tile([[0], [1]], (2, 11))).add_prefix("x")
    edges = all_edges(list(frame)[:10])
    counted = tuple(
        GraphClassifier.count(*parts(frame), chosen).parameters for chosen in (edges, [])
    )
    assert counted == binary_parameters(10) == (2047, 21)


@given(tables(st.sampled_from("uvw")), queries, st.permutations("abc"))
def test_a_full_graph_in_any_order_gives_the_same_frequencies(frame, query, order):
    answer = GraphClassifier.count(*parts(frame), all_edges(order)).explain(query)
    matching = frame[(frame[list(query)] == pd.Series(query, dtype="str")).all(axis=1)]
    assert answer.joint == {y: F(int((matching["y"] == y).sum()), len(frame)) for y in "pq"}


def test_an_edge_against_the_column_order_is_kept(lesson):
    # Of class 0, two rows have 特征1=2, and both have 特征2=80.
    answer = GraphClassifier.count(*parts(lesson), [("特征1", "特征2")]).explain(QUERY)
    assert [(term.ratios[0].count, term.ratios[0].total) for term in answer.terms] == [
        (5, 10),
        (2, 2),
        (2, 5),
    ]


def test_a_cycle_is_refused(lesson):
    with pytest.raises(InputError, match="make a cycle"):
        GraphClassifier.count(*parts(lesson), [("特征1", "特征2"), ("特征2", "特征1")])


@given(
    tables(st.sampled_from("uvw?")),
    tables(st.sampled_from("uvwz?")),
    st.permutations("abc").flatmap(lambda order: st.sets(st.sampled_from(all_edges(order)))),
    st.sampled_from([0, 1]),
)
def test_a_network_scores_a_table_as_it_explains_each_row(frame, rows, edges, alpha):
    network = GraphClassifier.count(*parts(frame, alpha=alpha), edges)
    posteriors = [network.explain(row).posterior for row in rows.to_dict("records")]
    expected = [[float(found.get(y, np.nan)) for y in "pq"] for found in posteriors]
    np.testing.assert_allclose(network.predict_proba(rows), expected, atol=1e-12)
