"""`predict` answers in the caller's own values, and notices another unit."""

import datetime
import warnings

import pandas as pd
import pytest

from explorer import AODE, GDA, TAN, NaiveBayes, read_table
from explorer.tables.files.reading import read
from explorer.tables.files.records import FileFormat

MODELS = [NaiveBayes, GDA, TAN, AODE]
PAIRS = {
    "integers": pd.Series([10, 9]),
    "long integers": pd.Series([2**53 + 1, 9]),
    "floats": pd.Series([1.0, 0.5]),
    "booleans": pd.Series([True, False]),
    "digits": pd.Series(["1", "0"]),
    "untidy text": pd.Series([" yes", "no "]),
    "categorical": pd.Series([2, 1], dtype=pd.CategoricalDtype([3, 2, 1], ordered=True)),
    "nullable": pd.Series([1, 0], dtype="Int64"),
    "times": pd.Series(pd.to_datetime(["2024-05-01", "2023-01-01"], utc=True)),
    "dates": pd.Series([datetime.date(2024, 5, 1), datetime.date(2023, 1, 1)]),
}


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("pair", PAIRS.values(), ids=PAIRS)
def test_predictions_are_the_class_columns_values(model, pair):
    table = pd.DataFrame({"y": pair.repeat(6), "x": None})
    table["x"] = [start + step / 4 for start in (0, 20) for step in range(6)]
    fitted = model.fit(table, target="y")
    pd.testing.assert_series_equal(fitted.predict(table), table["y"])
    tie, *others = fitted.predict(pd.DataFrame({"x": [None, 0.5, 20.5]})).tolist()
    assert pd.isna(tie)
    assert [(type(own), own) for own in others] == [(type(own), own) for own in pair.tolist()]


def test_a_class_of_no_weight_shifts_no_other():
    table = pd.DataFrame({"x": list("abc"), "n": [0, 2, 2], "y": [1, 2, 3]})
    assert NaiveBayes.fit(table, target="y", weight="n").predict(table[1:]).tolist() == [2, 3]


def test_given_classes_and_actions_are_the_callers_keys():
    rows = pd.DataFrame({"x": [0.0, 9.0]})
    naive = NaiveBayes.given({1: 0.5, 0: 0.5}, gaussians={"x": {1: (0, 1), 0: (9, 1)}})
    gda = GDA.given({1: 0.5, 0: 0.5}, columns=["x"], means={1: [0], 0: [9]}, covariances=[[1]])
    loss = {False: {1: 1, 0: 0}, True: {1: 0, 0: 1}}
    for model in (naive, gda):
        assert model.predict(rows).tolist() == [1, 0]
        assert model.predict(rows, loss=loss).tolist() == [True, False]


def measured(mass, length):
    rows = "".join(f"{n}.5 {mass},{n * n}.5 {length},{'ab'[n > 3]}\n" for n in range(8))
    return read(f"mass,length,y\n{rows}".encode(), FileFormat()).table


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("method", ["predict", "predict_proba"])
def test_other_units_give_one_warning(model, method):
    ask = getattr(model.fit(measured("kg", "cm"), target="y"), method)
    same, other = measured("KG", "cm"), measured("lb", "mm")
    with warnings.catch_warnings(action="error"):
        ask(same)
    with pytest.warns(UserWarning, match=r"mass.* lb, .* kg,.*\n.*length.* mm, .* cm,") as caught:
        ask(other)
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("trained_in_percent", [True, False])
def test_a_percentage_means_the_same_in_both_tables(model, trained_in_percent):
    def table(in_percent):
        sizes = [*range(5, 15), *range(25, 35)]
        cells = [f"{n}%" if in_percent else n / 100 for n in sizes]
        rows = (f"{cell},{'low' if i < 10 else 'high'}\n" for i, cell in enumerate(cells))
        return read_table(("rate,y\n" + "".join(rows)).encode())

    fitted, other = model.fit(table(trained_in_percent)), table(not trained_in_percent)
    with pytest.warns(UserWarning, match="in percent in one file"):
        assert fitted.predict(other).tolist() == ["low"] * 10 + ["high"] * 10
