"""Each fast path must give what variable elimination gives on the same network."""

from fractions import Fraction as F
from itertools import product

import numpy as np
import pandas as pd
import pytest

from explorer import AODE, TAN, MarkovChain
from explorer.models.algebra.elimination import summed_over
from explorer.models.algebra.potential import Potential
from explorer.tables.table import Table

FEATURES = list("abcd")
KINDS = dict.fromkeys(FEATURES, "category")
SIZES = {"y": 2, "a": 2, "b": 3, "c": 2, "d": 3}
seeds = pytest.mark.parametrize("seed", range(5))


def random_rows(random):
    """Return rows in which every value occurs. Each value is its own position."""
    columns = {name: random.permutation(np.arange(30) % size) for name, size in SIZES.items()}
    return pd.DataFrame(columns)


def random_queries(random):
    """Return a query for each choice of known features, but for the choice of none."""
    return [
        {name: int(random.integers(SIZES[name])) for name in np.compress(is_known, FEATURES)}
        for is_known in product([False, True], repeat=len(FEATURES))
        if any(is_known)
    ]


def estimated(rows, names, conditions=(), alpha=1):
    """Count p(names | conditions), with α added to each cell."""
    family = [*conditions, *names]
    counts = np.full([SIZES[name] for name in family], F(alpha), object)
    for cell in rows[family].itertuples(index=False):
        counts[tuple(cell)] += 1
    totals = counts.sum(axis=tuple(range(len(conditions), len(family))), keepdims=True)
    return Potential.exact(family, counts / totals)


def joint_by_elimination(tables, query):
    hidden = [name for name in FEATURES if name not in query]
    return summed_over([table.given(query) for table in tables], hidden).cells


def assert_joints(model, queries, expected):
    """Check one query at a time, in fractions, and then all of them at once, in logarithms."""
    for query, joint in zip(queries, expected, strict=True):
        assert model.explain(query).joint == {"0": joint[0], "1": joint[1]}
    logs = model.log_joint(Table.of(pd.DataFrame(queries)))
    by_label = logs[[model.classes.index(label) for label in "01"]]
    np.testing.assert_allclose(np.exp(by_label.T), np.array(expected, float), rtol=1e-10)


@seeds
def test_tan(seed):
    random = np.random.default_rng(seed)
    rows, queries = random_rows(random), random_queries(random)
    model = TAN.fit(rows, target="y", kinds=KINDS)
    tables = [estimated(rows, ["y"], alpha=0)]
    tables += [estimated(rows, [name], ["y", *model.parents[name]]) for name in FEATURES]
    assert_joints(model, queries, [joint_by_elimination(tables, query) for query in queries])


@seeds
def test_aode(seed):
    random = np.random.default_rng(seed)
    rows, queries = random_rows(random), random_queries(random)

    def network(parent):
        children = [estimated(rows, [name], ["y", parent]) for name in FEATURES if name != parent]
        return [estimated(rows, ["y", parent]), *children]

    networks = {parent: network(parent) for parent in FEATURES}
    means = [
        sum(joint_by_elimination(networks[parent], query) for parent in query) / len(query)
        for query in queries
    ]
    assert_joints(AODE.fit(rows, target="y", kinds=KINDS), queries, means)


def unrolled(start, matrix, steps):
    transitions = (Potential.exact([f"x{n}", f"x{n + 1}"], matrix) for n in range(steps))
    return [Potential.exact(["x0"], start), *transitions]


def random_chain(random, size, is_sparse):
    """Return a start and a matrix. A sparse one has a single likely step from each state."""
    weights = random.integers(1, 6, (size + 1, size))
    if is_sparse:
        weights = 1 + weights * (np.arange(size) == random.integers(size, size=(size + 1, 1)))
    start, *matrix = [[F(weight, sum(row)) for weight in row] for row in weights.tolist()]
    return start, matrix


@seeds
@pytest.mark.parametrize("steps", [0, 1, 3, 21])  # the last is reached by squaring
@pytest.mark.parametrize("is_sparse", [False, True])
def test_a_chain_after_some_steps(seed, steps, is_sparse, monkeypatch):
    start, matrix = random_chain(np.random.default_rng(seed), 6, is_sparse)
    chain = MarkovChain.from_matrix(pd.DataFrame(matrix))
    earlier = [f"x{n}" for n in range(steps)]
    expected = summed_over(unrolled(start, matrix, steps), earlier).cells.tolist()
    assert list(chain.after(steps, start=dict(enumerate(start))).values()) == expected
    monkeypatch.setattr("explorer.models.algebra.budget.BUDGET", 0)
    in_floats = chain.after(steps, start=dict(enumerate(start)))
    assert list(in_floats.values()) == pytest.approx(expected, rel=1e-12)


@seeds
def test_the_probability_of_a_path(seed):
    random = np.random.default_rng(seed)
    start, matrix = random_chain(random, 4, is_sparse=False)
    path = random.integers(4, size=6).tolist()
    observed = {f"x{n}": state for n, state in enumerate(path)}
    expected = summed_over([table.given(observed) for table in unrolled(start, matrix, 5)], [])
    chain = MarkovChain.from_matrix(pd.DataFrame(matrix))
    assert chain.probability(path, start=dict(enumerate(start))) == expected.cells.item()
