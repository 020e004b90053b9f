"""What a file declares follows its columns through a DataFrame, until they change."""

import pytest

from explorer import read_table
from explorer.tables.table import Table

FILE = b"cD#walk,D#legs,C#temp\nyes,2,20\nno,4,21\nyes,2,20\n"
DECLARED = {"walk": "class", "legs": "category", "temp": "number"}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda frame: frame, DECLARED),
        (lambda frame: frame.iloc[1:, ::-1], DECLARED),
        (lambda frame: frame.drop(columns="walk"), {"legs": "category", "temp": "number"}),
        (lambda frame: frame[["walk"]].rename(columns={"walk": 0}), {"0": None}),
        (lambda frame: frame.assign(legs=frame["legs"] / 3), DECLARED | {"legs": None}),
        (lambda frame: frame.assign(temp=["hot", "cold", "hot"]), DECLARED | {"temp": None}),
        (lambda frame: frame[["walk", "walk"]], {"walk": "class", "walk (2)": None}),
    ],
)
def test_declared_kinds_last_as_long_as_their_columns(change, expected):
    table = Table.of(change(read_table(FILE)))
    assert {name: column.declared for name, column in table.columns.items()} == expected
