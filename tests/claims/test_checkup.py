"""The check-up stands above several pages. tests/tables has its doubts about a file's layout."""

import numpy as np
import pandas as pd
import pytest

from explorer.models.classifiers.pitfalls import pitfalls
from explorer.tables.column import Column
from explorer.tables.kinds import guess_kind
from explorer.tables.report import report
from tests.claims.pages import claims, table


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("a", [f"v{i}" for i in range(50_001)] * 4, "over 50,000 different values"),
        ("a", [f"v{i}" for i in range(50_000)] * 4, "words or codes that repeat"),
        ("a", [f"v{i}" for i in range(9)], "a different code or name in nearly every row"),
        ("a", ["u", "v", "w"], "a few words or codes"),
        ("a", ["01", "02"] * 9, "codes with leading zeros"),
        ("shop id", ["01", "02"] * 9, "codes with leading zeros"),
        ("shop id", ["1", "2"] * 9, "codes that repeat"),
        ("shop id", ["17", "4", "9"], "an identifier, by its name"),
        ("row", ["1", "2", "3", "4"], "a running row number"),
        ("a", ["3", "7"] * 2, "a few whole numbers"),
        ("a", ["3", "7", "9"], "whole numbers that seldom repeat"),
        ("a", [str(7 * i) for i in range(11)], "many different numbers"),
        ("a", ["3", "7.5"], "numbers with decimals"),
        ("a", ["2020-01-02"], "dates or times"),
        ("a", ["it is a fine day", "it is a wet day"], "sentences"),
        ("a", ["", ""], "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_reason_for_a_kind(name, cells, reason):
    assert guess_kind(name, Column(pd.Series(cells, dtype="str"))).reason == reason


SIGNS = {
    "passed over": "is predicted instead",
    "measurement": "looks like a measurement",
    "unlabelled": "teach the model nothing",
    "rare": "some classes are rare",
    "identifier": "an identifier may",
    "telltale": "values alone decide the class",
    "shape": "the densities will mislead",
}


def signs(data):
    return claims(" ".join(found.text for found in [*report(data), *pitfalls(data)]), SIGNS)


@pytest.mark.parametrize("label", ["c{}", "{}"])
@pytest.mark.parametrize(("classes", "target"), [(200, "y"), (201, "b")])
def test_a_column_y_is_not_passed_over_in_silence(label, classes, target):
    rows = [("uv"[i // 7 % 2], label.format(i % classes)) for i in range(4 * classes)]
    data = table("b,y", rows).data
    assert data.target == target
    assert ("passed over" in signs(data)) == (target == "b")


def test_a_coordinate_y_is_no_surprise():
    assert not signs(table("b,y", [("uv"[i % 2], i + 0.5) for i in range(300)]).data) & {
        "passed over"
    }


BELL = np.random.default_rng(0).normal(size=100)
CLASSES = ["p", "q"] * 50


@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [
        (BELL, CLASSES, set()),
        (np.exp(3 * BELL), CLASSES, {"shape"}),
        (BELL + [0, 99] * 50, CLASSES, {"telltale"}),
        (["u", "v"] * 50, CLASSES, {"telltale"}),
        ([1.5, 2.5] + [""] * 98, CLASSES, set()),  # two cells give nothing away
        (BELL, [*CLASSES[:96], *"rrrr"], {"rare"}),
        (BELL, [*CLASSES[:95], *"rrrrr"], set()),
        (BELL, CLASSES[:49] + [""] * 51, {"unlabelled"}),
        (BELL, CLASSES[:50] + [""] * 50, set()),
    ],
)
def test_pitfalls(x, y, expected):
    assert signs(table("x,class", zip(x, y, strict=True)).data) == expected


def test_pitfalls_of_the_users_own_choice():
    data = table("id,x,class", zip(range(100), BELL, CLASSES, strict=True)).data
    assert signs(data) == set()
    assert signs(data.with_role("id", "number")) == {"identifier"}
    assert signs(data.with_role("x", "class")) == {"measurement"}
