"""Cures and edits last: through another reading, a lesson file, and into a file to predict."""

import io
from dataclasses import replace

import openpyxl
import pytest

from explorer.lesson.evaluation import EvaluationSettings
from explorer.storage import lesson_files, lessons
from explorer.tables.files.reading import read
from explorer.tables.files.records import FileFormat
from explorer.tables.files.writing import to_csv
from explorer.tables.new_rows import FileToPredict, prepared
from explorer.ui.evaluate.predicting import _predictions
from explorer.ui.naive_bayes.editor import apply
from tests.lessons import uploaded
from tests.shown import Shown

MEMBERS = b"price;member;y\n1,234;Yes;p\n5,678;Y;p\n1,300;No;q\n5,500;No;q\n2,100;Yes;p\n"


def cells(page):
    return page.session.lesson.data.table.frame().to_numpy().tolist()


def cured_and_edited(page):
    page.click("checkup", ["cure", "initials member"])
    for action in (
        ["write", 2, 2, "p"],
        ["delete", 4],
        ["rename", 1, "club"],
        ["write", 5, 2, "q"],
    ):
        apply(page.session, action)
    return page.run()


def test_reading_it_the_other_way_keeps_cures_and_edits():
    page = cured_and_edited(Shown.of("", uploaded("mine.csv", MEMBERS)))
    page.click("checkup", ["cure", "ambiguous"])
    assert page.session.lesson.data.table["price"].numbers[:2].tolist() == [1234, 5678]
    assert list(page.session.lesson.data.table.columns) == ["price", "club", "y"]
    assert [row[1:] for row in cells(page)] == [
        *[["Yes", "p"], ["Yes", "p"], ["No", "p"], ["No", "q"], ["", "q"]]
    ]
    assert page.session.problem is None


def test_on_another_sheet_a_cure_is_made_again_and_an_edit_is_said_not_to_apply():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet, first in [(book.active, 10.5), (book.create_sheet("Later"), 70.5)]:
        sheet.append(["price", "member", "y"])
        for i, member in enumerate(["Yes", "Y", "No", "No", "Yes", "No"]):
            sheet.append([first + i * i, member, "pq"[i % 2]])
    book.save(file)
    page = Shown.of("", uploaded("mine.xlsx", file.getvalue()))
    page.click("checkup", ["cure", "initials member"])
    apply(page.session, ["write", 2, 2, "q"])
    page.run().click("checkup", ["form", "sheet", "Later"])
    assert cells(page)[1:3] == [["71.5", "Yes", "q"], ["74.5", "No", "p"]]
    assert "no longer apply: your edit in row 3." in page.text
    page.click("checkup", ["form", "sheet", "Sheet"])
    assert cells(page)[1:3] == [["11.5", "Yes", "q"], ["14.5", "No", "q"]]
    assert page.session.problem is None


def test_the_shape_of_a_column_is_judged_only_once_its_total_is_settled():
    rows = "".join(f"r,{20 + i % 7 + i % 5}.5,{'pq'[i % 2]}\n" for i in range(100))
    page = Shown.of("", uploaded("mine.csv", f"name,x,y\nr,900,p\n{rows}Total,3445,\n".encode()))
    assert "bell-shaped" not in page.text
    assert "bell-shaped" in page.click("checkup", ["cure", "total_rows"]).text


def test_the_check_up_points_out_rows_that_stray_quotes_have_joined():
    page = Shown.of("", uploaded("mine.csv", b'a,y\n",p\n",q\n'))
    assert "1 row, 2 columns" in page.text
    assert "Lines 2 to 3 were read as one row" in page.text


def test_leaving_one_row_hides_no_later_cure():
    rows = b"a,member,y\n1.5,Yes,p\n2.5,Y,q\n3.5,No,p\n4.5,No,q\nTotal 12,,\n".replace(
        b"Total 12,,", b"12,Total,"
    )
    page = Shown.of("", uploaded("mine.csv", rows))
    assert "mean the same" not in page.text
    assert "mean the same" in page.click("checkup", ["dismiss", "total_rows"]).text


def predicted(lesson, content, **choices):
    file = FileToPredict("new.csv", read(content, FileFormat()), **choices)
    rows = prepared(file, lesson.data)
    found = _predictions(lesson.data, lesson.options, "nb", file, rows, "prediction", "row", None)
    return to_csv(found.table).removeprefix("\ufeff").splitlines(), rows


def test_a_reopened_lesson_still_merges_and_renames_in_a_file_to_predict():
    lesson = cured_and_edited(Shown.of("", uploaded("mine.csv", MEMBERS))).session.lesson
    reopened = lessons.from_file(lesson_files.to_file(lesson, "", "en").encode()).lesson
    # p has 3/5 × (2+1)/(3+2), and q has 2/5 × (0+1)/(1+2): 27/37 against 10/37.
    for own in (lesson, reopened):
        assert predicted(own, b"member,n\nY,1\nNo,2\n")[0][1] == "Y,1,p,0.72973,0.27027"


def test_the_download_has_a_row_for_each_row_given_with_its_cells_as_they_were():
    lesson = uploaded("mine.csv", "price;y\n9,50 €;p\n10,50 €;p\n30,5 €;q\n31,5 €;q\n".encode())
    new = "who;price\nAnn;10,50 €\n;\nBo;30,25 €\nCy;11,00 €\nDi;9,25 €\nTotal;61,00 €\n".encode()
    assert [issue.key for issue in predicted(lesson, new)[1].issues] == ["total_rows"]
    lines, _ = predicted(lesson, new, cured=("total_rows",))
    assert lines[1:4] == ['Ann,"10,50 €",p,1,0', ",,,,", 'Bo,"30,25 €",q,0,1']
    assert lines[-1] == 'Total,"61,00 €",,,'


@pytest.mark.parametrize("new", ["rate;n\n12,5%;1\n", "rate,n\n12.5%,1\n"])
def test_a_percentage_converts_with_either_decimal_mark(new):
    lesson = uploaded("mine.csv", b"rate,y\n0.1,p\n0.15,p\n0.3,q\n0.35,q\n")
    assert predicted(lesson, new.encode())[1].table["rate"].numbers.tolist() == [0.125]


def test_rows_of_the_table_itself_carry_their_numbers():
    lesson = uploaded("mine.csv", b"a,y\nu,p\nv,q\nv,\nu,p\nu,\n")
    found = _predictions(lesson.data, lesson.options, "nb", None, None, "prediction", "row", None)
    assert found.table.frame()[["row", "prediction"]].to_numpy().tolist() == [[3, "q"], [5, "p"]]
    page = Shown.of("evaluate", replace(lesson, evaluation=EvaluationSettings(section="predict")))
    assert "Rows predicted: 2" in page.text
