import numpy as np
import pandas as pd
import pytest

from explorer import NaiveBayes
from explorer.tables.column import Column
from explorer.tables.kinds import guess_kind, guess_target
from explorer.tables.table import Table


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("a", "1 2 1 2 3 3", "category"),
        ("a", "4 9 1 2 3 3", "number"),
        ("a", "0.5 1.5 0.5 1.5", "number"),
        ("a", "1 2 3 4 5 6", "ignore"),
        ("学号", "2301 2307 2311 2302", "ignore"),
        ("customerID", "17 4 99 23", "ignore"),
        ("acid", "17 4 99 23", "number"),
        ("zip", "01234 02110 01234 02110", "category"),
        ("a", "T-1 T-7 T-3 T-9 T-4 T-8", "ignore"),
        ("a", "2024-01-02 2024-01-02 2024-01-03 2024-01-03", "ignore"),
        ("a", "2024年1月2日 2024年1月2日 3/1/24 3-Jan-24", "ignore"),
        ("a", "20240102 20240117 20240230 20240301", "ignore"),
        ("order date", "45296 45297 45333 45366", "ignore"),
        ("a", "1.5 2.5 3.5 4.5 absent absent absent", "number"),
        ("a", "1.5 NA 2.5 - ? #DIV/0!", "number"),
        ("a", "1.5 2.5 3.5 4.5 5.5 oops", "number"),
        ("a", "$1,200 $900 $35 $4", "number"),
        ("a", "? ? ?", "ignore"),
    ],
)
def test_kinds(name, cells, kind):
    assert guess_kind(name, Column(pd.Series(cells.split()))).kind == kind


@pytest.mark.parametrize(
    ("columns", "target"),
    [
        ({"Label": list("abab"), "z": list("ccdd")}, "Label"),
        ({"kind": list("abab"), "size": [1.5, 2, 3, 4]}, "kind"),
        ({"x": [0.1, 2, 3, 4], "y": [1.5, 2, 3, 4], "group": list("abab")}, "group"),
        ({"x": np.arange(104) % 3, "letter": np.arange(104) % 26 + 1}, "letter"),
        ({"sex": list("mf") * 52, "age": np.arange(104) % 26 + 20}, "sex"),
    ],
)
def test_the_class_column(columns, target):
    assert guess_target(Table.of(pd.DataFrame(columns))) == target


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("Yes yes yes YES No no no", ("no", "yes")),
        ("AA Aa aa Aa", ("AA", "Aa", "aa")),
        ("AABB AaBb unknown", ("AABB", "AaBb", "unknown")),
        ("None NA EU ?", ("EU", "NA", "None")),
        ("10 9 9 9.0 NA", ("9", "10")),
        ("007 7 07", ("7", "007", "07")),
    ],
)
def test_categories(cells, values):
    assert Column(pd.Series(cells.split())).categories.values == values


def test_any_data_frame_will_do():
    frame = pd.DataFrame(
        {
            0: pd.array([1, None, 1, 2, 2, 2], dtype="Int64"),
            1: pd.Categorical(list("aabbab"), categories=list("abz")),
            2: pd.date_range("2024-01-01", periods=6),
            3: [True, True, True, False, False, False],
        },
        index=list("uuvwxy"),
    )
    model = NaiveBayes.fit(frame, target=3, alpha=1)
    assert model.kinds == {"0": "category", "1": "category", "2": "ignore"}
    # True: 1/2 × 3/4 × 3/5. False: 1/2 × 1/5 × 2/5.
    assert model.predict_proba(frame)["True"].iloc[0] == pytest.approx(45 / 53)
