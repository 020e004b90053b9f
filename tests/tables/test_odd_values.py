import warnings

import numpy as np
import pandas as pd
import pytest

from explorer import NaiveBayes
from explorer.tables.dataset import Dataset, Source
from explorer.tables.report import report
from explorer.tables.table import Table
from tests.lessons import doubts


def frame(cells, name="a"):
    texts = cells.split("|") if isinstance(cells, str) else [str(cell) for cell in cells]
    return pd.DataFrame({name: texts, "y": ["pq"[i % 2] for i in range(len(texts))]})


def found(cells, name="a", dismissed=()):
    data = Dataset.guessed(Table.of(frame(cells, name)), Source())
    return list(doubts(data, report(data, dismissed)).values())


RATINGS = "1|2|3|4|5|2|3|4|3|1|5|4|"


@pytest.mark.parametrize(
    ("cells", "topic", "cured"),
    [
        ("21.5|19|17.25|12|999|999.0", "code", ["", ""]),
        ("34|51|27|68|45|-99|999", "code", ["", ""]),
        ("34|51|27|68|45|-1|-1", "code", ["", ""]),
        ("34|98|27|68|45|99|998|999", "code", ["99", "", ""]),
        (RATINGS + "98|99", "code", ["", ""]),
        (RATINGS + "9|9|9", "code", ["", "", ""]),
        (RATINGS + "n.a.", "code", [""]),
        (RATINGS + "weiß nicht", "code", [""]),
        ("good|bad|good|bad|n.a.", "gap", [""]),
        ("0.9|1.3|2.4|<0.5|> 10", "bound", ["0.5", "10"]),
        ("0.9|1.3|2.4|7.25|3.5|4.1|6.2|0.3|5,5|-0,75", "comma", ["5.5", "-0.75"]),
        ("over 10|over 10|2025-01-05|2025-10-06|2025-01-05", "dates", ["1-5", "6-10", "1-5"]),
        ("0-2|0-2|0-2|5-Mar|Oct-14|6月8日", "dates", ["3-5", "10-14", "6-8"]),
        ("none|none|none|2025-06-10|2020-11-01", "dates", ["6-10", "11-20"]),
        ("low|high|low|high|Low.|high。", "stop", ["low", "high"]),
    ],
)
def test_an_odd_value_has_a_cure(cells, topic, cured):
    [issue] = found(cells)
    assert issue.key == f"{topic} a"
    after = issue.fixed()
    assert after.table["a"].texts.tolist()[-len(cured) :] == cured
    assert not report(after)


@pytest.mark.parametrize(
    "cells",
    [
        "34|51|27|68|85|99",
        "19|49|29|149|79|999",
        "-1|0|1|0|1|-1|1|0",
        "-1|0|1|2|3|0|1|2|-1|3",
        "-12.5|3|-99|40|-61|77",
        "0|1|2|7|9|9|9|0|1|2",
        RATINGS + "6 or more",
        "2|4|more|2|4|more",
        "Inc.|Ltd.|Inc.|GmbH",
        "May|June|May|June",
        "1-5|6-10|1-5|6-10",
    ],
)
def test_ordinary_values_raise_no_doubt(cells):
    assert found(cells) == []


def test_random_measurements_hold_no_codes():
    random = np.random.default_rng(0)
    for _ in range(200):
        cells = random.normal(random.uniform(0, 100), random.uniform(3, 30), 40).round()
        assert not [issue for issue in found(cells) if issue.key == "code a"], cells


def test_limits_that_are_left_can_be_made_missing():
    [issue] = found("0.9|1.3|2.4|<0.5", dismissed=["bound a"])
    assert issue.fixed().table["a"].texts.tolist()[-1] == ""


@pytest.mark.parametrize("cells", ["3|1|0|2", "1|2|3|1|2"])
def test_a_few_whole_numbers_can_be_counted(cells):
    [issue] = found(cells)
    assert issue.fixed().kinds == {"a": "category"}
    assert not found("170|182|165|170|158")


def test_a_program_is_warned_unless_it_gives_the_kind():
    table = frame("21.5|19|17.25|12|999|14")
    with pytest.warns(UserWarning, match="a: ‘999’ is unlike"):
        NaiveBayes.fit(table)
    with warnings.catch_warnings(action="error"):
        NaiveBayes.fit(table, kinds={"a": "number"})
