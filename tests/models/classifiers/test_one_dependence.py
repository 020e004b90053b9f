import math
import pickle
from fractions import Fraction as F
from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import mutual_info_score

from explorer import AODE, TAN, InputError, NaiveBayes
from explorer.tables.table import Table

NAMES = "abcd"
KINDS = dict.fromkeys(NAMES, "category")
both = pytest.mark.parametrize("kind", [TAN, AODE])


def tables(values):
    cells = [st.sampled_from(values)] * len(NAMES)
    rows = st.lists(st.tuples(*cells, st.sampled_from("pq")), max_size=14)
    return rows.map(lambda r: pd.DataFrame([(*"uuuup",), (*"vvvvq",), *r], columns=[*NAMES, "y"]))


queries = st.dictionaries(st.sampled_from(NAMES), st.sampled_from("uv"))


def rows_with(frame, **cells):
    return frame[(frame[list(cells)] == pd.Series(cells, dtype="str")).all(axis=1)]


def values(frame, name):
    return sorted(set(frame[name]) - {"?"})


def laplace(frame, name, value, **conditions):
    known = [x for x in rows_with(frame, **conditions)[name] if x != "?"]
    return F(known.count(value) + 1, len(known) + len(values(frame, name)))


@given(tables("uvw?"), queries)
def test_tan_sums_its_tree_over_what_is_unknown(frame, query):
    model = TAN.fit(frame, target="y", kinds=KINDS)
    options = [[query[name]] if name in query else values(frame, name) for name in NAMES]
    chances = {
        (name, y, x, *above): laplace(frame, name, x, y=y, **dict(zip(parents, above, strict=True)))
        for name, parents in model.parents.items()
        for y, x, *above in product("pq", *(options[NAMES.index(n)] for n in [name, *parents]))
    }
    expected = dict.fromkeys("pq", 0)
    for y, *cells in product("pq", *options):
        x = dict(zip(NAMES, cells, strict=True))
        factors = [chances[n, y, x[n], *map(x.get, above)] for n, above in model.parents.items()]
        expected[y] += F(len(rows_with(frame, y=y)), len(frame)) * math.prod(factors)
    assert model.explain(query).joint == expected


@given(tables("uvw?"))
def test_the_tree_is_the_heaviest_and_is_rooted_at_the_first_feature(frame):
    def information(a, b):
        known = frame[(frame[a] != "?") & (frame[b] != "?")]
        by_class = (len(own) * mutual_info_score(own[a], own[b]) for _, own in known.groupby("y"))
        return sum(by_class) / len(known)

    weights = {frozenset(pair): information(*pair) for pair in combinations(NAMES, 2)}
    trees = [own for own in combinations(weights, 3) if len(frozenset.union(*own)) == 4]
    parents = TAN.fit(frame, target="y", kinds=KINDS).parents
    assert [len(parents[name]) for name in NAMES] == [0, 1, 1, 1]
    found = sum(weights[frozenset([name, *parents[name]])] for name in NAMES[1:])
    assert found == pytest.approx(max(sum(map(weights.get, tree)) for tree in trees), abs=1e-9)


@given(tables("uvw?"), queries.filter(bool))
def test_aode_is_the_mean_of_each_known_parents_product(frame, query):
    def of_parent(parent, y):
        given = {parent: query[parent], "y": y}
        rows = int((frame[parent] != "?").sum())
        first = F(len(rows_with(frame, **given)) + 1, rows + 2 * len(values(frame, parent)))
        others = [laplace(frame, name, x, **given) for name, x in query.items() if name != parent]
        return first * math.prod(others)

    products = {parent: {y: of_parent(parent, y) for y in "pq"} for parent in query}
    answer = AODE.fit(frame, target="y", kinds=KINDS).explain(query)
    assert answer.joint == {y: sum(own[y] for own in products.values()) / len(query) for y in "pq"}
    assert {name: own.worked().joint for name, own in answer.summands.items()} == products
    for name, summand in answer.summands.items():
        assert np.exp(summand.logs) == pytest.approx([float(p) for p in products[name].values()])


@both
@given(
    tables("uvw?"), tables("uvwz??"), st.sampled_from([0, 0.5]), st.sampled_from([None, "uniform"])
)
def test_a_table_is_scored_as_each_row_is_explained(kind, frame, rows, alpha, prior):
    model = kind.fit(frame, target="y", kinds=KINDS, alpha=alpha).assuming(prior)
    posteriors = [model.explain(row).posterior for row in rows.to_dict("records")]
    expected = [[float(found.get(y, np.nan)) for y in "pq"] for found in posteriors]
    np.testing.assert_allclose(model.predict_proba(rows), expected, atol=1e-12)


@both
@given(tables("uvw?"), queries, st.sampled_from([0, 1]))
def test_logarithms_take_over_from_fractions_with_the_same_answer(kind, frame, query, alpha):
    model = kind.fit(frame, target="y", kinds=KINDS, alpha=alpha)
    exact = model.explain(query)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("explorer.models.algebra.budget.BUDGET", 0)
        rounded = model.explain(query)
    assert rounded.posterior == pytest.approx({y: float(p) for y, p in exact.posterior.items()})
    assert (rounded.undefined, rounded.best) == (exact.undefined, exact.best)


@both
@given(tables("uvw?"), queries, st.randoms())
def test_a_weight_is_so_many_rows(kind, frame, query, random):
    weights = [random.randint(1, 4) for _ in range(len(frame))]
    weighted = kind.fit(frame.assign(n=weights), target="y", kinds=KINDS, weight="n")
    repeated = kind.fit(frame.loc[frame.index.repeat(weights)], target="y", kinds=KINDS)
    assert weighted.explain(query).joint == repeated.explain(query).joint


@both
@given(tables("uvw?"), st.fixed_dictionaries(dict.fromkeys(NAMES, st.sampled_from("uv"))))
def test_each_fraction_is_traced_to_its_rows(kind, frame, query):
    model = kind.fit(frame, target="y", kinds=KINDS)
    answer = model.explain(query)
    for worked in [own.worked() for own in answer.summands.values()] or [answer]:
        for term in worked.terms:
            rows = model.rows_behind(term, "q", Table.of(frame))
            ratio = term.ratios[1]
            assert (rows.above.rows.sum(), rows.below.rows.sum()) == (ratio.count, ratio.total)


@both
def test_xor_is_learnt(kind, sample):
    xor = sample("xor")
    assert kind.fit(xor).predict(xor).tolist() == xor["y"].tolist()


@both
def test_a_text_stays_naive_and_a_column_with_no_cut_is_left_out(kind):
    rows = pd.DataFrame(
        {"n": [1.5, 2.5, 1.5, 2.5], "words": ["aa bb", "aa", "cc", "cc bb"], "y": list("ppqq")}
    )
    kinds = {"n": "number", "words": "text"}
    model = pickle.loads(pickle.dumps(kind.fit(rows, target="y", kinds=kinds)))
    # p(aa | p) = 3/6 and p(aa | q) = 1/6.
    assert model.explain({"n": 1.5, "words": "aa"}).joint == {"p": F(1, 4), "q": F(1, 12)}
    assert model.predict_proba(rows).iloc[1].tolist() == pytest.approx([3 / 4, 1 / 4])
    mixed = kind.fit(rows.assign(a=list("uuvv"), b=list("uvuv")), target="y", kinds=kinds)
    query = {"words": "aa", "a": "u"}
    assert mixed.explain(query).posterior == {"p": F(9, 10), "q": F(1, 10)}
    assert mixed.predict_proba(pd.DataFrame([query])).iloc[0, 0] == pytest.approx(0.9)


def test_tan_takes_a_prior(lesson):
    counted = TAN.fit(lesson).explain({"特征1": 2, "特征2": 80}).joint
    given = TAN.fit(lesson, prior={0: "1/4", 1: "3/4"}).explain({"特征1": 2, "特征2": 80}).joint
    assert given == {"0": counted["0"] / 2, "1": counted["1"] * 3 / 2}


def test_tan_agrees_with_pyagrum_on_the_same_tree():
    import pyagrum

    random = np.random.default_rng(0)
    cells = random.integers(0, 3, (300, 6)).cumsum(axis=1) // 2 % 3
    frame = pd.DataFrame(cells, columns=[*"abcde", "y"]).map("v{}".format)
    model = TAN.fit(frame, target="y")
    learner = pyagrum.BNLearner(frame)
    learner.useSmoothingPrior(1)
    graph = pyagrum.DAG()
    graph.addNodes(6)
    for name, parents in model.parents.items():
        for parent in [*parents, "y"]:
            graph.addArc(learner.idFromName(parent), learner.idFromName(name))
    inference = pyagrum.LazyPropagation(network := learner.learnParameters(graph))
    rows = frame.head(30).drop(columns="y").mask(random.random((30, 5)) < 0.3)
    expected = []
    for _, row in rows.iterrows():
        inference.setEvidence(row.dropna().to_dict())
        expected.append([inference.posterior("y")[{"y": y}] for y in model.classes])
    assert network.sizeArcs() == 9
    np.testing.assert_allclose(model.smoothed(1, True).predict_proba(rows), expected, atol=1e-9)


@both
def test_a_table_too_wide_for_pairs_is_refused_with_the_limit(kind):
    wide = pd.DataFrame([["u"] * 301 + ["p"], ["v"] * 301 + ["q"]]).add_prefix("x")
    with pytest.raises(InputError, match="at most 300"):
        kind.fit(wide, target="x301", kinds=dict.fromkeys(wide.columns[:-1], "category"))
    rows = pd.DataFrame({"town": range(2100), "a": list("uvw") * 700, "y": list("pq") * 1050})
    with pytest.raises(InputError, match=r"most values: .?town"):
        kind.fit(rows, target="y", kinds={"town": "category"})


def test_one_feature_makes_tan_naive_bayes(lesson):
    rows = lesson.drop(columns="特征2")
    query = {"特征1": 2}
    assert TAN.fit(rows).explain(query).joint == NaiveBayes.fit(rows, alpha=1).explain(query).joint
