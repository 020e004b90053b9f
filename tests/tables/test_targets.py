import json
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from explorer import GDA, NaiveBayes
from explorer.lesson.opening import read_dataset
from explorer.storage import lessons
from explorer.storage.lesson_files import to_file
from explorer.tables import samples
from explorer.tables.dataset import Dataset, Source
from explorer.tables.files.records import FileFormat
from explorer.tables.steps import RenameColumn, carried_over, take
from explorer.tables.table import Table
from tests.lessons import uploaded

RANDOM = np.random.default_rng(0)


def drawn(values):
    return RANDOM.choice(list(values), 200)


HIDDEN = drawn("01")
SIGNS = {f"m{j}": RANDOM.normal(HIDDEN.astype(int) * 2) for j in range(3)}
TRIP = b"late,line,wait,stop\nno,a,1.5,east\nyes,b,7.5,west\nno,b,2.5,north\nyes,a,6,east\n"


def guessed(columns):
    return Dataset.guessed(Table.of(pd.DataFrame(columns)), Source())


@pytest.mark.parametrize(
    ("columns", "target"),
    [
        ({"Label": list("abab"), "z": list("ccdd")}, "Label"),
        ({"kind": list("abab"), "size": [1.5, 2, 3, 4]}, "kind"),
        ({"x": [0.1, 2, 3, 4], "y": [1.5, 2, 3, 4], "group": list("abab")}, "group"),
        ({"sex": list("mf") * 52, "age": np.arange(104) % 26 + 20}, "sex"),
        ({"plan": drawn("abc"), "paper": drawn("yn"), "HasChurned": drawn("01")}, "HasChurned"),
    ],
)
def test_a_table_that_settles_its_class(columns, target):
    assert guessed(columns).candidates == (target,)
    with warnings.catch_warnings(action="error"):
        assert NaiveBayes.fit(pd.DataFrame(columns), kinds={}).target == target


@pytest.mark.parametrize(
    ("columns", "best"),
    [
        ({"id": range(200), "Approved": drawn("01"), **SIGNS, "desk": drawn("abc")}, "Approved"),
        ({"bird": np.sort(drawn("abc")), **SIGNS, "sex": drawn("mf"), "year": drawn("78")}, "bird"),
        ({"party": drawn("lr"), **{f"q{j}": drawn("yn?") for j in range(6)}}, "party"),
        ({"a": drawn("abc"), "class": drawn("123"), "passed": drawn("yn")}, "passed"),
        ({"a": list("pqpq"), "b": list("ppqq"), "c": list("qppq")}, "c"),
        ({**SIGNS, "shop": drawn("abc"), "z": drawn("yn")}, "z"),
    ],
)
def test_a_class_in_doubt_is_warned_of(columns, best):
    candidates = guessed(columns).open_candidates
    assert candidates[0] == best
    with pytest.warns(UserWarning, match="does not say which column") as caught:
        assert NaiveBayes.fit(pd.DataFrame(columns)).target == best
    assert {name for name in columns if f"“{name}”" in str(caught[0].message)} == set(candidates)
    assert caught[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        NaiveBayes.fit(pd.DataFrame(columns).drop(columns="id", errors="ignore"), target=best)


def test_a_column_that_the_others_explain_is_offered():
    before, after = ({f"{side}{j}": drawn("01") for j in range(3)} for side in "ab")
    columns = {**SIGNS, **before, "gone": HIDDEN, **after, "band": drawn("lmh")}
    assert "gone" in guessed(columns).open_candidates


def test_labels_may_count_up():
    columns = {"x": np.arange(104) % 7 * 1.5, "letter": np.arange(104) % 26 + 1}
    assert guessed(columns).target == "letter"


@pytest.mark.parametrize("model", [NaiveBayes, GDA])
def test_a_program_hears_that_y_has_too_many_classes(model):
    frame = pd.DataFrame({"x": RANDOM.normal(size=804), "b": [*"uv"] * 402, "y": [*range(201)] * 4})
    with pytest.warns(UserWarning, match="y: it has over 200 .* “b” is predicted instead"):
        model.fit(frame)


def reopened(lesson):
    return lessons.from_file(to_file(lesson, "", "en")).lesson


def test_the_question_stands_until_it_is_answered():
    lesson = uploaded("trip.csv", TRIP)
    assert set(lesson.data.open_candidates) == {"late", "line", "stop"}
    assert reopened(lesson).data.open_candidates == lesson.data.open_candidates
    assert "tardy" in take(lesson.data, RenameColumn("late", "tardy")).open_candidates
    for name in ("late", "line", "stop"):
        data = reopened(lesson.with_role(name, "class")).data
        assert (data.target, data.open_candidates) == (name, [])


def test_an_answer_outlasts_another_reading():
    data = uploaded("trip.csv", TRIP).data
    fresh = read_dataset("trip.csv", TRIP, FileFormat(separator=","))
    for name in ("late", "line", "stop"):
        again, _ = carried_over(data.with_role(name, "class"), fresh)
        assert (again.target, again.open_candidates) == (name, [])
    assert carried_over(data, fresh)[0].open_candidates


def test_no_sample_asks():
    assert not any(samples.load(key).open_candidates for key in samples.catalogue())


def test_a_lesson_of_version_1_keeps_its_class_and_kinds():
    roles = {"card": "number", "Survived": "category", "port": "class"}
    rows = [[str(7001 + i), "01"[i % 2], "SCQ"[i % 3]] for i in range(12)]
    table = {"name": "old.csv", "columns": list(roles), "rows": rows, "roles": roles}
    stored = json.loads((Path(__file__).parents[1] / "formats" / "version1.json").read_bytes())
    kept = {key: stored[key] for key in ("format", "version") if key in stored}
    data = lessons.from_file(json.dumps({**kept, "table": table}).encode()).lesson.data
    assert {name: data.role(name) for name in roles} == roles
    assert not data.open_candidates


def test_the_last_class_joins_the_query_with_the_value_of_the_row_asked_about():
    lesson = uploaded("trip.csv", TRIP).with_role("stop", "class")
    lesson = replace(lesson, query=lesson.data.row(2))
    assert lesson.with_role("late", "class").query["stop"] == "north"
