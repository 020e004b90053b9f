"""Tables as students paste them. In these, / ends a row and a space stands for a tab."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from explorer.lesson import Lesson
from explorer.storage import lessons
from explorer.tables import edits
from explorer.tables.pasting import pasted
from explorer.ui.naive_bayes.editor import apply
from tests.shown import Shown

WEATHER = "Overcast Hot Yes/Sunny Mild No/Sunny Cool No/Rain Mild Yes/Rain Cool Yes/Rain Cool No"
SUITORS = "帅 性格 身高 上进 嫁/帅 不好 矮 不上进 不嫁/不帅 好 矮 上进 不嫁/"
SUITORS += "帅 好 矮 上进 嫁/不帅 好 高 上进 嫁"
LI_HANG = "X1 X2 Y/1 S -1/1 M -1/2 M 1/2 S 1/3 L 1"


def clipboard(rows, separator="\t"):
    return rows.replace(" ", separator).replace("/", "\r\n") + "\r\n"


def blank():
    return Lesson.opening().with_blank()


def after_pasting(text, lesson=None):
    page = Shown.of("", lesson or blank())
    apply(page.session, ["paste", 0, 0, text])
    return page.run()


def cells(data):
    return [list(data.table.columns), *data.table.frame().to_numpy().tolist()]


def test_the_blank_table_says_that_one_can_paste():
    assert "paste it into the first cell" in Shown.of("", blank()).text


@pytest.mark.parametrize(
    ("rows", "count", "taken", "reversed_count"),
    [(WEATHER, 6, "data", 5), (SUITORS, 4, "names", 5)],
)
def test_the_first_row_is_guessed_and_one_click_reverses_that(rows, count, taken, reversed_count):
    page = after_pasting(clipboard(rows))
    assert len(page.session.lesson.data.table) == count
    assert f"The first row was taken as {taken}" in page.text
    page.click("checkup", ["cure", "header"])
    assert len(page.session.lesson.data.table) == reversed_count
    page.click("checkup", ["cure", "header"])
    assert len(page.session.lesson.data.table) == count


@pytest.mark.parametrize("separator", ["\t", ",", " ", "，", ", "])
def test_whole_numbers_are_counted_as_when_typed(separator):
    model = after_pasting(clipboard(LI_HANG, separator)).session.model()
    assert model.explain({"X1": 2, "X2": "S"}).joint == {"-1": 0, "1": F(3, 5) * F(2, 3) * F(1, 3)}


def test_pasted_measurements_are_still_numbers():
    data = pasted(blank().data, 0, 0, clipboard("cm y/180 m/175 m/171 m/160 f/165 f/158 f"))
    assert data.kinds == {"cm": "number"}


def test_typed_names_outlast_a_paste_of_rows():
    data = edits.with_names(blank().data, ["sky", "temp", "walk"])
    assert cells(pasted(data, 0, 0, clipboard(WEATHER)))[:2] == [
        ["sky", "temp", "walk"],
        ["Overcast", "Hot", "Yes"],
    ]


@pytest.mark.parametrize(("row", "name"), [(0, "x1"), (None, "sky")])
def test_one_column_leaves_the_others(row, name):
    data = pasted(blank().data, row, 0, clipboard("sky/sun/rain/sun"))
    assert list(data.table.columns) == [name, "x2", "y"]
    assert data.table[name].texts.tolist()[2] in ("rain", "sun")
    lesson = pasted(Lesson.opening().data, row, 0, clipboard("a/b/c/d"))
    assert lesson.table["类别"].texts.tolist() == list("0000011111")


def test_a_blank_table_that_was_stored_is_still_blank():
    reopened = lessons.from_link(lessons.to_link(blank())).lesson
    assert cells(pasted(reopened.data, 0, 0, clipboard(LI_HANG)))[0] == ["X1", "X2", "Y"]
    assert edits.write(reopened.data, 0, 0, [["2.5"]]).kinds["x1"] == "number"


def test_a_typed_full_width_digit_is_that_digit():
    lesson = Lesson.opening()
    page = Shown.of("", replace(lesson, data=edits.write(lesson.data, 0, 1, [["２"]])))
    assert "5/10 × 3/5 × 3/5" in page.text
