from collections import Counter
from fractions import Fraction as F
from math import log2

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import InputError, NaiveBayes
from explorer.models.factors.entropy_cuts import learn_cuts


def entropy(labels):
    return -sum(n / len(labels) * log2(n / len(labels)) for n in Counter(labels).values())


def by_the_paper(rows):
    """Fayyad and Irani (1993), written out with no regard for speed."""
    values = sorted({x for x, _ in rows})
    splits = []
    for low, high in zip(values, values[1:], strict=False):  # noqa: RUF007
        parts = [[y for x, y in rows if x <= low], [y for x, y in rows if x >= high]]
        left = sum(len(part) * entropy(part) for part in parts) / len(rows)
        splits.append((round(left, 9), (low + high) / 2, parts))
    if not splits:
        return []
    left, cut, parts = min(splits)
    whole = [y for _, y in rows]
    tables = len(set(whole)) * entropy(whole) - sum(len(set(p)) * entropy(p) for p in parts)
    cost = log2(len(rows) - 1) + log2(3 ** len(set(whole)) - 2) - tables
    if entropy(whole) - left <= cost / len(rows) + 1e-9:
        return []
    below, above = [row for row in rows if row[0] < cut], [row for row in rows if row[0] > cut]
    return [*by_the_paper(below), cut, *by_the_paper(above)]


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 3), st.integers(1, 9)), min_size=1))
def test_the_cuts_are_the_papers_and_a_weight_is_so_many_rows(counted):
    rows = [(x, y) for x, y, n in counted for _ in range(n)]
    x, y, weights = np.array(counted).T
    assert learn_cuts(x * 1.0, y, weights * 1.0).tolist() == by_the_paper(rows)


def test_iris_is_cut_where_weka_cuts_it(sample):
    model = NaiveBayes.fit(sample("iris"), numbers="cuts")
    cuts = [factor.edges.tolist() for factor in model.factors]
    assert cuts == [[5.55, 6.15], [2.95, 3.35], [2.45, 4.75], [0.8, 1.75]]


ROWS = pd.DataFrame(
    {"x": [0.1] * 6 + [0.2] * 6, "noise": [1.5, 2.5] * 6, "y": list("aaaaaabbbbbb")}
)


def test_a_value_on_a_cut_belongs_below_it():
    model = NaiveBayes.fit(ROWS, target="y", numbers="cuts", alpha=1)
    assert model.explain({"x": 0.15}).posterior == {"a": F(7, 8), "b": F(1, 8)}
    assert model.explain({"x": 0.15}).given == {"x": "(−∞, 0.15]"}
    assert model.predict(pd.DataFrame({"x": [0.15, 0.151, None]})).fillna("").tolist() == [
        "a",
        "b",
        "",
    ]


def test_a_column_with_no_cut_carries_no_evidence():
    model = NaiveBayes.fit(ROWS, target="y", kinds={"x": "cuts", "noise": "cuts"}, alpha=1)
    answer = model.explain({"x": 0.1, "noise": 2.5})
    assert answer.joint == {"a": F(7, 16), "b": F(1, 16)}
    assert "No cut point in “noise”" in str(answer.notes[0])
    with pytest.raises(InputError, match="needs a number"):
        model.explain({"noise": "loud"})


def test_numbers_can_be_five_bins(sample):
    model = NaiveBayes.fit(sample("iris"), numbers="bins")
    assert [len(factor.values) for factor in model.factors] == [5] * 4
    with pytest.raises(InputError, match="numbers cannot be 'kernel'"):
        NaiveBayes.fit(sample("iris"), numbers="kernel")


@pytest.mark.parametrize("x", [[1, 2, 3, 4], [0.1, 0.2, 0.3, 99.9], [1, 1 + 1e-9, 2, 1e12]])
def test_a_histogram_holds_every_row_in_few_bars(x):
    rows = pd.DataFrame({"x": x * 2, "y": list("aaaabbbb")})
    histogram = NaiveBayes.fit(rows, target="y", kinds={"x": "cuts"}).factors[0].histogram
    expected = np.histogram(x, histogram.edges)[0]
    assert histogram.counts.tolist() == [expected.tolist()] * 2
    assert len(expected) <= 24
    assert histogram.densities @ np.diff(histogram.edges) == pytest.approx([1, 1])
