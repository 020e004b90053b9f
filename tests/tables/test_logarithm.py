"""The logarithm is a step on a column, which a file to predict gets too."""

import math

import numpy as np
import pytest

from explorer.errors import InputError
from explorer.lesson.renaming import with_steps_followed, with_table_reset
from explorer.models.classifiers.pitfalls import pitfalls
from explorer.storage import lessons
from explorer.storage.lesson_files import to_file
from explorer.tables.files.reading import read
from explorer.tables.new_rows import TO_PREDICT, FileToPredict, prepared
from explorer.tables.steps import RenameColumn, take, with_logarithm
from explorer.ui.session import Session
from tests.lessons import uploaded
from tests.reloading import after_a_reload
from tests.shown import Shown


def incomes(first="100.5"):
    drawn = np.random.default_rng(0).lognormal(3, 1.2, 300).round(2) + 0.01
    rows = "".join(f"{x:.2f},{'pq'[i % 2]}\n" for i, x in enumerate(drawn))
    return uploaded("a.csv", f"income,y\n{first},p\n{rows}".encode())


def logged():
    lesson = incomes()
    [finding] = pitfalls(lesson.data)
    assert finding.button == "Take the logarithm"
    return with_steps_followed(lesson.asking({"income": "20"}), finding.change(lesson.data))


def new_rows(data, text):
    return prepared(FileToPredict("new.csv", read(text.encode(), TO_PREDICT)), data)


def test_the_column_and_the_query_take_their_logarithms_and_the_warning_goes():
    lesson = logged()
    assert lesson.data.table["ln(income)"].numbers[0] == pytest.approx(math.log(100.5))
    assert lesson.query == {"ln(income)": "2.995732"} and not list(pitfalls(lesson.data))
    assert with_table_reset(lesson).query == {"income": "20"}


@pytest.mark.parametrize(
    "reopened",
    [
        lambda lesson: lesson.data,
        lambda lesson: take(lesson.data, RenameColumn("ln(income)", "income")),
        lambda lesson: lessons.from_file(to_file(lesson, "", "en").encode()).lesson.data,
        lambda lesson: after_a_reload(Session(lesson, "en")).lesson.data,
    ],
)
def test_a_file_to_predict_gets_the_logarithm_and_is_told_of_values_that_have_none(reopened):
    data = reopened(logged())
    rows = new_rows(data, "income,note\n20.5,a\n0,b\n-3,c\n")
    found = rows.table[data.features[0]].numbers
    assert found == pytest.approx([math.log(20.5), math.nan, math.nan], nan_ok=True)
    assert "Row 3 has 0 in “income”" in rows.notes[0] and "like it: 2" in rows.notes[0]


def test_a_file_that_has_the_logarithms_keeps_them():
    rows = new_rows(logged().data, "ln(income),note\n2.5,a\n3.5,b\n")
    assert rows.table["ln(income)"].numbers.tolist() == [2.5, 3.5]


def test_a_column_with_a_zero_is_offered_bins_and_told_why():
    data = incomes(first="0").data
    [finding] = pitfalls(data)
    assert finding.button == "Cut into bins" and "no logarithm" in finding.message
    with pytest.raises(InputError, match="Row 1 has 0"):
        with_logarithm(data, "income")


@pytest.mark.parametrize("route", ["", "evaluate"])
def test_the_check_ups_button_takes_the_logarithm(route):
    page = Shown.of(route, incomes())
    [button] = [action for action in page.actions("checkup") if action[0] == "fix"]
    assert page.click("checkup", button).session.lesson.data.features == ["ln(income)"]
