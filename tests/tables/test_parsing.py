import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_wine
from sklearn.naive_bayes import GaussianNB

from explorer import NaiveBayes, read_table
from explorer.tables import parsing, threads
from explorer.tables.table import Table


@pytest.mark.parametrize("word", ["big cat", " big  cat\u200b"])
def test_columns_that_are_parsed_together_keep_their_own_cells(monkeypatch, word):
    monkeypatch.setattr(parsing, "BATCH", 200)
    frame = pd.DataFrame({f"x{j}": [str(j), "$1,200", "", word] for j in range(120)})
    table = Table.of(frame)
    parsing.parse_together(table)
    for j, column in enumerate(table.columns.values()):
        assert not column.is_unread_text
        assert_array_equal(column.numbers, [j, 1200, np.nan, np.nan])
        assert column.categories.values[-1] == "big cat"


@pytest.fixture
def all_tables_long(monkeypatch):
    for module in (parsing, threads):
        monkeypatch.setattr(module, "LONG", 1)


@pytest.mark.usefixtures("all_tables_long")
def test_columns_that_are_read_side_by_side_keep_their_names_and_types():
    text = "n,price,sky,code,mixed\n1,$5, big  sun,007,1\n2,,rain,012,two\n3,7.5,?,100,3\n"
    expected = {
        "n": [1, 2, 3],
        "price": [5, np.nan, 7.5],
        "sky": ["big sun", "rain", np.nan],
        "code": ["007", "012", "100"],
        "mixed": ["1", "two", "3"],
    }
    pd.testing.assert_frame_equal(read_table(text.encode()), pd.DataFrame(expected))


@pytest.mark.usefixtures("all_tables_long")
def test_classes_and_blocks_that_are_scored_side_by_side_match_scikit_learn(monkeypatch):
    monkeypatch.setattr("explorer.models.factors.gaussian.BLOCK", 20)
    x, y = load_wine(return_X_y=True, as_frame=True)
    kinds = dict.fromkeys(x, "number")
    model = NaiveBayes.fit(x.assign(y=y), target="y", kinds=kinds, alpha=0, variance="n")
    expected = GaussianNB(var_smoothing=0).fit(x, y).predict_proba(x)
    assert_allclose(model.predict_proba(x), expected, atol=1e-9)
