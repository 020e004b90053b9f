"""Cures and edits last: through another reading, a lesson file, and into a file to predict."""

import io

import openpyxl
import pytest

from explorer.storage import lesson_files, lessons
from explorer.tables.files.reading import read
from explorer.tables.files.writing import to_csv
from explorer.tables.new_rows import TO_PREDICT, FileToPredict, prepared
from explorer.ui.evaluate.predicting import _predictions
from explorer.ui.naive_bayes.editor import apply
from explorer.ui.session import Session
from tests.lessons import uploaded
from tests.reloading import after_a_reload
from tests.shown import Shown

HEADINGS = "prediction", "row", None, None
MEMBERS = b"price;member;y\n1,234;Yes;p\n5,678;Y;p\n1,300;No;q\n5,500;No;q\n2,100;Yes;p\n"


def cells(page):
    return page.session.lesson.data.table.frame().to_numpy().tolist()


def cured_and_edited(page):
    page.click("checkup", ["fix", "initials member"])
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
    page.click("checkup", ["fix", "ambiguous price"])
    assert page.session.lesson.data.table["price"].numbers[:2].tolist() == [1234, 5678]
    assert list(page.session.lesson.data.table.columns) == ["price", "club", "y"]
    assert [row[1:] for row in cells(page)] == [
        *[["Yes", "p"], ["Yes", "p"], ["No", "p"], ["No", "q"], ["", "q"]]
    ]
    assert page.session.problem is None


def two_sheets():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet, first in [(book.active, 10.5), (book.create_sheet("Later"), 70.5)]:
        sheet.append(["price", "member", "y"])
        for i, member in enumerate(["Yes", "Y", "No", "No", "Yes", "No"]):
            sheet.append([first + i * i, member, "pq"[i % 2]])
        sheet.append([1, "Total"])
    book.save(file)
    return uploaded("mine.xlsx", file.getvalue())


@pytest.mark.parametrize("reloads", [False, True])
def test_a_sheet_keeps_its_own_edits(reloads):
    def going_to(sheet):
        session = after_a_reload(page.session) if reloads else page.session
        return Shown("naive_bayes.page", session=session).click("checkup", ["form", "sheet", sheet])

    page = Shown.of("", two_sheets())
    untouched = cells(page)
    page.click("checkup", ["fix", "initials member"]).click("checkup", ["dismiss", "labelled_row"])
    for action in (["delete", 0], ["write", 7, 2, "q"], ["drop", 0], ["kind", 0, "text"]):
        apply(page.session, action)
    edited = cells(page)
    page = going_to("Later")
    assert [row[1:] for row in cells(page)] == [row[1:] for row in untouched]
    assert "labelled as a summary" in page.text and page.session.problem is None
    apply(page.session, ["write", 0, 0, "99"])
    page = going_to("Sheet")
    assert (cells(page), page.session.lesson.data.role("member")) == (edited, "text")
    assert "labelled as a summary" not in page.text
    assert cells(going_to("Later"))[0] == ["99", "Yes", "p"]


def test_after_a_reload_the_file_can_still_be_read_another_way_and_reset():
    session = after_a_reload(cured_and_edited(Shown.of("", uploaded("mine.csv", MEMBERS))).session)
    apply(session, ["write", 3, 1, "Maybe"])
    page = Shown("naive_bayes.page", session=session).click("checkup", ["fix", "ambiguous price"])
    assert session.lesson.data.table["price"].numbers[:2].tolist() == [1234, 5678]
    assert [row[1] for row in cells(page)] == ["Yes", "Yes", "No", "Maybe", ""]
    assert len(after_a_reload(session).lesson.data.original.table["member"].categories.values) == 3


def test_an_edit_stays_on_its_line_when_other_lines_come_and_go():
    page = Shown.of("", uploaded("mine.csv", b"a,x,y\nu,1.5,p\nv,2,q\nTotal,3.5,\nu,4,p\nv,5,q\n"))
    apply(page.session, ["write", 2, 1, "40"])
    page.run().click("checkup", ["fix", "total_rows"])
    assert [row[1] for row in cells(page)] == ["1.5", "2", "3.5", "40", "5"]
    page.click("checkup", ["form", "last_line", "3"])
    assert len(cells(page)) == 2 and "no longer apply: your edit in row 3." in page.session.problem


def test_the_check_up_points_out_rows_that_stray_quotes_have_joined():
    page = Shown.of("", uploaded("mine.csv", b'a,y\n",p\n",q\n'))
    assert "1 row, 2 columns" in page.text
    assert "Lines 2 to 3 were read as one row" in page.text


def predicted(lesson, content, **choices):
    file = FileToPredict("new.csv", read(content, TO_PREDICT), **choices)
    rows = prepared(file, lesson.data)
    found = _predictions(
        Session(lesson, "en").model, lesson.data, lesson.options, file, rows, *HEADINGS
    )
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
    lines, rows = predicted(lesson, new)
    assert [finding.key for finding in rows.report] == ["total_rows"]
    assert lines[1:4] == ['Ann,"10,50 €",p,1,0', ",,,,", 'Bo,"30,25 €",q,0,1']
    assert len(lines) == 6


@pytest.mark.parametrize("new", ["rate;n\n12,5%;1\n", "rate,n\n12.5%,1\n"])
def test_a_percentage_converts_with_either_decimal_mark(new):
    lesson = uploaded("mine.csv", b"rate,y\n0.1,p\n0.15,p\n0.3,q\n0.35,q\n")
    assert predicted(lesson, new.encode())[1].table["rate"].numbers.tolist() == [0.125]


def test_rows_of_the_table_itself_carry_the_spreadsheets_numbers():
    lesson = uploaded("mine.csv", b'Title\n\na,n,y\nu,1,p\n"v\n",1,q\nv,1,\n\nu,1,p\nu,1,\n')
    found = _predictions(
        Session(lesson, "en").model, lesson.data, lesson.options, None, None, *HEADINGS
    )
    assert found.table.frame()[["row", "prediction"]].to_numpy().tolist() == [[6, "q"], [9, "p"]]
    page = Shown.of("evaluate", lesson)
    assert "Rows predicted by Naive Bayes: 2" in page.text


@pytest.mark.parametrize(("unit", "topic"), [("kg", "units"), ("lb", "unit")])
def test_a_second_file_loses_the_same_unit_and_is_warned_of_another(unit, topic):
    lesson = uploaded("mine.csv", b"mass,y\n1.5 kg,p\n2.5 kg,p\n7.5 kg,q\n8.5 kg,q\n")
    reopened = lessons.from_file(lesson_files.to_file(lesson, "", "en").encode()).lesson
    rows = predicted(reopened, f"mass,n\n2 {unit},1\n8 {unit},1\n".encode())[1]
    assert rows.table["mass"].numbers.tolist() == [2, 8]
    assert [finding.topic for finding in rows.report] == [topic]
