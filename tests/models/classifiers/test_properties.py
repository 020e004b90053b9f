from functools import partial

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from explorer import GDA, NaiveBayes

KINDS = {"a": "category", "b": "category", "u": "number", "v": "number"}


@st.composite
def tables(draw):
    """Small and awkward: gaps, classes of one row, columns without spread."""
    number = st.integers(-8, 8).map(lambda n: n / 4)
    complete = st.tuples(st.sampled_from("cde"), st.sampled_from([1, 2]), number, number)
    gappy = st.tuples(
        *(st.none() | s for s in [st.sampled_from("cde"), st.just(3), number, number])
    )
    labels = draw(st.sampled_from(["pq", "pqr"]))
    rows = [(*draw(complete), label) for label in labels]
    for row in draw(st.lists(complete | gappy, max_size=14)):
        rows.append((*row, draw(st.sampled_from([*labels, None]))))
    return pd.DataFrame(rows, columns=[*KINDS, "y"])


fits = st.one_of(
    st.builds(
        partial,
        st.just(NaiveBayes.fit),
        alpha=st.sampled_from([0, 0.5, 1]),
        smooth_prior=st.booleans(),
    ),
    st.builds(partial, st.just(GDA.fit), shared=st.booleans(), diagonal=st.booleans()),
).map(lambda fit: partial(fit, target="y", kinds=KINDS))


def posteriors(fit, table):
    return fit(table).predict_proba(table)


@given(fits, tables(), tables())
def test_explain_and_predict_proba_agree(fit, table, queries):
    model = fit(table)
    scored = model.predict_proba(queries)
    for i, row in queries.iterrows():
        posterior = model.explain(row).posterior
        explained = [float(posterior.get(label, np.nan)) for label in scored.columns]
        assert_allclose(scored.loc[i], explained, atol=1e-9)


@given(fits, tables())
def test_posteriors_sum_to_one(fit, table):
    assert_allclose(posteriors(fit, table).dropna().sum(axis=1), 1)


@given(fits, tables(), st.randoms(use_true_random=False))
def test_the_order_of_rows_and_columns_changes_nothing(fit, table, random):
    shuffled = table.iloc[random.sample(range(len(table)), len(table)), random.sample(range(5), 5)]
    assert_allclose(posteriors(fit, shuffled).sort_index(), posteriors(fit, table), atol=1e-7)


@given(fits, tables())
def test_renaming_a_category_changes_nothing(fit, table):
    renamed = table.assign(a=table["a"].replace({"c": "zebra", "e": "0"}))
    assert_allclose(posteriors(fit, renamed), posteriors(fit, table), atol=1e-9)


@given(fits, tables(), st.sampled_from([1e-9, -2.54, 1e9]), st.sampled_from([0, 273.15, -1e4]))
def test_unit_and_origin_change_nothing(fit, table, unit, origin):
    moved = table.assign(u=(table["u"] + origin) * unit)
    assert_allclose(posteriors(fit, moved), posteriors(fit, table), atol=1e-6)
