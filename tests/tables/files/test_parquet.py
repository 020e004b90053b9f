"""Parquet files give what their CSV file would, and are measured first."""

import datetime
import io

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pandas.testing import assert_frame_equal

from explorer import InputError, read_table
from explorer.tables.table import Table

FRAME = pd.DataFrame(
    {
        "sky": ["sun", None, "rain"],
        "temp": [10.875, np.nan, 1e-7],
        "single": np.array([0.1, 0.2, 0.3], "float32"),
        "count": pd.array([1, None, 3], "Int64"),
        "day": pd.to_datetime(["2024-01-05", None, "2024-06-10"]),
        "born": [datetime.date(2001, 2, 3)] * 3,
        "grade": pd.Categorical([1, 2, 1]),
        "size": pd.Categorical(["S", "L", "S"]),
        "walk": [True, False, True],
    }
)


@pytest.mark.parametrize("options", [{}, {"use_dictionary": False, "row_group_size": 2}])
def test_it_reads_as_its_csv_does(options):
    expected = read_table(FRAME.to_csv(index=False).encode())
    assert_frame_equal(read_table(FRAME.to_parquet(**options)), expected)


def test_only_stored_categories_are_declared():
    columns = Table.of(read_table(FRAME.to_parquet())).columns
    assert [name for name, column in columns.items() if column.declared] == ["grade", "size"]


def test_an_index_is_a_column_only_if_it_has_a_name():
    assert set(read_table(FRAME.set_index("sky").to_parquet())) == set(FRAME)
    assert list(read_table(FRAME.iloc[[2, 0, 1]].to_parquet())) == list(FRAME)


def test_too_many_rows_are_refused_before_loading(monkeypatch):
    data = pd.DataFrame({"a": np.zeros(2_000_001, bool)}).to_parquet()
    monkeypatch.delattr(pd, "read_parquet")
    with pytest.raises(InputError, match="over 2,000,000 rows"):
        read_table(data)


def test_a_long_text_stored_once_counts_for_every_row():
    copies = pa.DictionaryArray.from_arrays(np.zeros(100_000, "int32"), ["x" * 100_000])
    file = io.BytesIO()
    pq.write_table(pa.table({"a": copies}), file, store_schema=False)
    with pytest.raises(InputError, match="over 500 MB"):
        read_table(file.getvalue())


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (FRAME.to_parquet()[:-50], "damaged or cut off"),
        (FRAME[:0].to_parquet(), "no data rows"),
        (pd.DataFrame({"tags": [[1], [2]]}).to_parquet(), "“tags” holds lists"),
    ],
    ids=["cut", "empty", "lists"],
)
def test_what_is_refused(data, words):
    with pytest.raises(InputError, match=words):
        read_table(data)
