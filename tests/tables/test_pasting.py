"""Tables as students paste them. In these, / ends a row and a space stands for a tab."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.storage import lessons
from explorer.tables import edits
from explorer.tables.pasting import pasted
from explorer.tables.report import report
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
    ("rows", "count", "lines", "reversed_count"),
    [(WEATHER, 6, ["1", "none"], 5), (SUITORS, 4, ["none", "1"], 5)],
)
def test_the_first_row_is_guessed_and_one_click_reverses_that(rows, count, lines, reversed_count):
    page = after_pasting(clipboard(rows))
    assert len(page.session.lesson.data.table) == count
    assert ("first row taken as data" in page.text) == (rows == WEATHER)
    page.click("checkup", ["form", "header_line", lines[0]])
    assert len(page.session.lesson.data.table) == reversed_count
    page.click("checkup", ["form", "header_line", lines[1]])
    assert len(page.session.lesson.data.table) == count


@pytest.mark.parametrize("separator", ["\t", ",", " ", "，", "、", ", "])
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


def test_a_printed_minus_is_a_typed_one():
    model = after_pasting(clipboard(LI_HANG.replace("M -1", "M −1"))).session.model()
    assert model.explain({"X2": "M"}).joint == {"-1": F(1, 5), "1": F(1, 5)}


@pytest.mark.parametrize("separator", [",", "，", " ", "、"])
@pytest.mark.parametrize(("column", "rows"), [(0, "1 7 S -1/2 8 M 1"), (1, "7 S -1/8 M 1")])
def test_whole_rows_are_split_in_a_table_that_is_filled(separator, column, rows):
    data = pasted(Lesson.opening().data, 0, column, clipboard(rows, separator))
    assert cells(data)[1:3] == [["1", "7", "S", "-1"], ["2", "8", "M", "1"]]


@pytest.mark.parametrize(
    "lines", [["New York", "Los Angeles"], ["Paris, France", "Rome, Italy"], ["a, b, c", "d"]]
)
def test_phrases_stay_in_the_first_column(lines):
    before = Lesson.opening().data
    after = cells(pasted(before, 0, 0, "\n".join(lines)))
    assert after[1:3] == [
        [line, *row[1:]] for line, row in zip(lines, cells(before)[1:3], strict=True)
    ]


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ("1 S -1/1 M -1/2 M 1/1 S -1/3 L 1", ["x1", "x2", "x3"]),
        ("a b yes/c b no/c d yes/e b no", ["a", "b", "yes"]),
    ],
)
def test_only_plain_data_that_is_pasted_on_the_names_is_not_taken_for_names(rows, names):
    assert cells(pasted(Lesson.opening().data, None, 0, clipboard(rows)))[0] == names


# Li Hang, Statistical Learning Methods, table 4.1, which is printed so. Example 4.1 has the answer.
SIDEWAYS = (
    "X1 1 1 1 1 1 2 2 2 2 2 3 3 3 3 3/X2 S M M S S S M M L L L M M L L/"
    "Y -1 -1 1 1 -1 -1 -1 1 1 1 1 1 1 1 -1"
)
NUMBERS = " ".join(map(str, range(1, 16)))


@pytest.mark.parametrize("separator", ["\t", " ", ","])
@pytest.mark.parametrize("top", ["", f" {NUMBERS}/", f"样本 {NUMBERS}/"])
def test_a_table_that_is_printed_sideways_is_turned_in_one_click(top, separator):
    page = after_pasting(clipboard(top + SIDEWAYS, separator))
    assert "with a row for each of ‘X1’, ‘X2’, ‘Y’" in page.text
    model = page.click("checkup", ["fix", "sideways"]).session.model()
    assert model.explain({"X1": 2, "X2": "S"}).joint == {"-1": F(1, 15), "1": F(1, 45)}
    assert "to be transposed" not in page.text and "first row" not in page.text


@pytest.mark.parametrize(
    "rows",
    [
        "doc w1 w2 w3 w4 w5 y/a 1 0 1 0 0 p/b 0 1 1 0 1 q/c 2 3 2 2 3 p",
        "D1 sun hot high weak no/D2 rain mild low strong yes",
    ],
)
def test_a_short_wide_table_is_not_said_to_be_sideways(rows):
    assert "to be transposed" not in after_pasting(clipboard(rows)).text


# Class 1 has 3/5 × 2/3 × 2/3, and class 0 has 2/5 × 1/2 × 1/2.
BINARY = "A 1 1 0 1 0/B 1 0 1 1 0/Y 1 1 1 0 0"


@pytest.mark.parametrize(("one", "zero"), [("1", "0"), ("yes", "no")])
def test_a_sideways_table_of_two_values_is_offered_the_swap(one, zero):
    page = after_pasting(clipboard(BINARY.replace("1", one).replace("0", zero)))
    model = page.click("checkup", ["fix", "sideways"]).session.model()
    assert model.explain({"A": one, "B": one}).joint == {one: F(4, 15), zero: F(1, 10)}


BUYERS = """age income student buys
Youth high no no
Middle aged high no yes
Senior medium no yes
Senior low yes no
Middle aged low yes yes
"""


def press(page, label):
    [button] = [button for button in page.app.button if button.label == label]
    button.click()
    return page.run()


@pytest.mark.parametrize("lesson", [blank, Lesson.opening])
@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (BUYERS, "3, 6"),
        (BUYERS.replace("Middle aged low", "Youth low"), "3"),
        (BUYERS.replace("Middle aged high", "Youth high"), "6"),
        (BUYERS.replace("Middle aged", "Middle").replace("age ", "age group "), "1"),
        (BUYERS.replace("Middle aged", "Middle").replace("medium ", ""), "4"),
        ("age pet\nYouth cat\nMiddle aged dog\nSenior cat\nMiddle aged cat\nYouth dog", "3, 5"),
        ("age buys\nYouth no\nMiddle aged yes\nSenior yes", "3"),
        ("city cm kg y\nRome 170 60 1\nNew York 180 80 0\nOslo 175 70 1\nBern 160 50 0", "3"),
    ],
)
def test_lines_of_another_length_are_named(lesson, text, lines):
    with pytest.raises(InputError, match=f"as the others do: {lines}\\."):
        pasted(lesson().data, 0, 0, text)


@pytest.mark.parametrize("lesson", [blank, Lesson.opening])
@pytest.mark.parametrize(
    "lines",
    [
        ["Youth", "Middle aged", "Senior", "Middle aged"],
        ["New York City", "Los Angeles", "San Francisco", "Rio de Janeiro"],
        ["strongly agree", "agree", "neither agree nor disagree", "strongly agree"],
        ["win money now", "see you at lunch", "cheap pills for sale here", "call me later"],
    ],
)
def test_a_column_of_phrases_is_one_column(lesson, lines):
    data = pasted(lesson().data, 0, 0, "\n".join(lines))
    assert [row[0] for row in cells(data)[1:5]] == lines


def test_phrases_of_mostly_one_length_fill_a_column_of_a_wider_table():
    lines = ["strongly agree", "somewhat agree", "neither agree nor disagree", "strongly agree"]
    data = pasted(Lesson.opening().data, 0, 0, "\n".join(lines))
    assert [row[0] for row in cells(data)[1:5]] == lines


def test_a_title_is_no_uneven_line():
    data = pasted(blank().data, 0, 0, "Exercise\n" + clipboard(LI_HANG, " "))
    assert cells(data)[0] == ["X1", "X2", "Y"]


@pytest.mark.parametrize(
    ("text", "wrong", "right"),
    [
        (BUYERS, "Middle aged", '"Middle aged"'),
        (BUYERS.replace(" ", ","), "Middle,aged", "Middle aged"),
    ],
)
def test_a_refused_paste_is_mended_in_a_box(text, wrong, right):
    page = after_pasting(text)
    assert page.session.lesson.data.is_blank
    [box] = page.app.text_area
    box.set_value(box.value.replace(wrong, right))
    press(page, "Read again")
    assert cells(page.session.lesson.data)[2] == ["Middle aged", "high", "no", "yes"]
    assert not page.app.text_area


def test_a_refused_paste_is_cancelled_or_taken_as_one_column():
    page = press(after_pasting(BUYERS), "Cancel")
    assert page.session.lesson.data.is_blank and not page.app.text_area
    page = press(after_pasting(BUYERS), "Paste as one column")
    assert page.session.lesson.data.table["x1"].texts.tolist() == BUYERS.splitlines()


def test_uneven_rows_with_commas_do_not_fill_one_column():
    with pytest.raises(InputError, match="Line 2"):
        pasted(Lesson.opening().data, 0, 0, "1,7,S,-1\n2,8,1\n3,9,M,1")


@pytest.mark.parametrize("separator", ["\t", ",", " "])
@pytest.mark.parametrize("rows", [LI_HANG, SUITORS, "sky temp walk/" + WEATHER])
def test_a_whole_table_over_the_lesson_offers_to_replace_it(rows, separator):
    lesson = Lesson.opening().with_sample("lesson_en")
    page = after_pasting(clipboard(rows, separator), lesson)
    assert cells(page.session.lesson.data) == cells(lesson.data)
    press(page, "Replace the table")
    assert cells(page.session.lesson.data) == [row.split() for row in rows.split("/")]
    page.session.undo()
    assert cells(page.session.lesson.data) == cells(lesson.data)


def test_a_sideways_table_over_the_lesson_offers_to_replace_it():
    page = press(after_pasting(clipboard(SIDEWAYS), Lesson.opening()), "Replace the table")
    assert "to be transposed" in page.text


@pytest.mark.parametrize(
    ("label", "first"),
    [("Paste without the header", ["1", "S", "-1"]), ("Paste every line", ["X1", "X2", "Y"])],
)
def test_a_whole_table_may_fill_cells_instead(label, first):
    page = press(after_pasting(clipboard(LI_HANG), Lesson.opening()), label)
    assert cells(page.session.lesson.data)[1] == [*first, "0"]


@pytest.mark.parametrize("rows", ["Rain Hot No/Sunny Cool Yes/Overcast Mild Yes", "1 2 3/4 5 6"])
def test_plain_rows_fill_cells_without_a_question(rows):
    lesson = after_pasting(clipboard("sky temp walk/" + WEATHER)).session.lesson
    data = after_pasting(clipboard(rows), lesson).session.lesson.data
    assert cells(data)[:2] == [["sky", "temp", "walk"], rows.split("/")[0].split()]


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        (["100", "190", "130", "150", "100", "190"], "number"),
        (
            ["win money now", "see you soon", "buy it now", "call me later", "a b c", "d e f"],
            "text",
        ),
    ],
)
def test_a_short_paste_is_offered_the_other_kind(values, kind):
    text = "\n".join(
        ["x\ty", *(f"{value}\t{y}" for value, y in zip(values, "aabbab", strict=True))]
    )
    found = report(pasted(blank().data, 0, 0, text))
    assert [finding.arguments for finding in found if not finding.done] == [{"kinds": {"x": kind}}]


def test_a_clean_homework_table_predicts_its_last_column_and_is_offered_nothing():
    data = pasted(blank().data, 0, 0, clipboard(LI_HANG))
    assert (data.target, report(data)) == ("Y", [])
