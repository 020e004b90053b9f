"""A class is marked once, its students are told apart, and their mistakes are named."""

import csv
import re
from dataclasses import replace

import pytest
from htpy import fragment
from streamlit.testing.v1 import AppTest

from explorer.lesson import Lesson, course_navigation
from explorer.lesson.course import Courses
from explorer.lesson.given import GivenSettings
from explorer.lesson.gradebook import gradebook, named_mistakes, warnings
from explorer.lesson.papers import Marker, commonest_mistakes, namesakes
from explorer.lesson.practice import PracticeSettings
from explorer.lesson.questions import Question
from explorer.models.core.options import Options
from explorer.models.given.templates import problems
from explorer.storage import courses, hand_ins
from explorer.tables.files.writing import to_csv
from explorer.ui.course import drafting, results, results_figures, running
from explorer.ui.session import Session
from tests.classes import answered, homework, paper, zipped
from tests.reloading import after_a_reload
from tests.storage.test_courses import COURSE, HAND_IN
from tests.ui.test_course import answer, handed, rename, taking

WALKS, FILE = courses.from_file(COURSE), hand_ins.from_file(HAND_IN)
HAND_IN_DIALOG = """
import streamlit as st
from explorer.ui.course import handing_in
handing_in._draw(st.session_state["session"])
"""


def typing(typed):
    return paper(WALKS, "a", replace(FILE, answers=(replace(FILE.answers[0], typed=typed),)))


def words(content):
    return re.sub("<[^>]+>", "", str(fragment[content]))


def papers_of(*students):
    files = [replace(FILE, student=name, student_number=number) for name, number in students]
    return [paper(WALKS, str(j), file) for j, file in enumerate(files)]


@pytest.mark.parametrize(("variants", "draws"), [(True, 6), (False, 2)])
def test_each_exercise_is_drawn_once_and_never_on_a_rerun(variants, draws, monkeypatch):
    course = homework(variants, ["counts", "query"])
    files = {name: answered(course, name) for name in "ABC"}
    course = replace(course, hand_ins=files | {"again": replace(files["A"], student_number="1")})
    drawn, exercise = [], Question.exercise
    monkeypatch.setattr(Question, "exercise", lambda *args: drawn.append(1) or exercise(*args))
    marking, step = results.Marking(), course.steps[1]
    for version in (course, course, course.with_step(1, replace(step, caption="New"))):
        papers, _left_out = marking.marked(version)
        assert [len(marked.questions) for marked in papers] == [2] * 4 and len(drawn) == draws
    changed = replace(step, lesson=step.lesson.changed(Options, {"alpha": 2}))
    assert marking.marked(course.with_step(1, changed))[0][0].outdated == (2,)


def test_a_textbook_problem_is_marked_alike_in_chinese():

    lesson = Lesson.opening().changed(GivenSettings, {"on": True, "start": next(iter(problems()))})
    lesson = lesson.changed(PracticeSettings, {"topic": "query"})
    step = course_navigation.as_step("practice", lesson, True)
    course = replace(homework(topics=[]), steps=(step,))
    file = answered(course, "A")
    assert Marker(course, "zh").paper("", file).score() == paper(course, "", file).score() != (0, 0)


@pytest.mark.parametrize(
    ("numbers", "groups"),
    [(["1", "2"], []), (["01", "1"], []), (["1", "１ "], [2]), (["", ""], [2]), (["1", ""], [2])],
)
def test_students_of_one_name_are_namesakes_unless_their_numbers_differ(numbers, groups):
    papers = papers_of(*(("Li Wei", number) for number in numbers))
    assert list(map(len, namesakes(papers))) == groups


def test_two_students_of_one_name_count_twice_and_one_number_with_two_names_is_pointed_out():
    papers = papers_of(("Li Wei", "007"), ("Li Wei", "008"))
    assert dict(commonest_mistakes(papers, 1))["did not smooth"] == 2
    rows = csv.DictReader(to_csv(gradebook(WALKS, papers)).splitlines())
    assert [row["Student number"] for row in rows] == ["007", "008"]
    assert "Li Wei007" in words(results_figures.results(WALKS, papers, [], "en"))
    assert not [*warnings(WALKS, papers), *warnings(WALKS, papers_of(("A", ""), ("B", "")))]
    [warning] = warnings(WALKS, papers_of(("A", "7"), ("B", "7")))
    assert "7 is given under different names: A, B" in warning


def test_a_students_mistakes_are_named_in_both_tables_and_in_the_csv():
    """Smoothed, these are 3/4 and 2/5. The prior is 2/5, and 0.987 is no mistake's."""
    marked = typing({"p(y=no)": "0.987", "p(sky=rain | y=no)": "2/2", "p(sky=rain | y=yes)": "1/3"})
    named = ["did not smooth", "an answer that no common mistake explains"]
    [row] = csv.DictReader(to_csv(gradebook(WALKS, [marked])).splitlines())
    assert row["Step 2: mistakes"] == " · ".join(named)
    for question in (None, 1):
        shown = str(results_figures.results(WALKS, [marked], [], "en", question))
        table = re.sub("<[^>]+>", "", re.search("<tbody>.*</tbody>", shown, re.DOTALL)[0])
        assert all(name in table for name in named)
    assert named_mistakes(typing({"p(y=no)": "2/5"}), 1) == []
    [either] = named_mistakes(typing({"p(sky=rain | y=no)": "2/2"}), 1)
    assert "did not smooth, or " in either


def test_a_second_download_of_the_zip_adds_only_what_is_new():
    session = Session(Lesson.opening(), "en")
    drafting.begin(session, WALKS)
    files = {"a/x.json": HAND_IN, **{f"{j}/scan.pdf": b"%PDF" for j in range(4)}}
    results.add(session, [("class.zip", b"cut off")])
    results.add(session, [("class.zip", zipped(files))])
    files["b/x.json"] = HAND_IN.replace(b"Student A", b"B")
    results.add(session, [("class.zip", zipped(files))])
    papers, left_out = session.view(results.Marking).marked(drafting.draft_of(session))
    assert [marked.file for marked in papers] == ["b/x.json", "a/x.json"] and len(left_out) == 4
    shown = words(results_figures.results(WALKS, papers, left_out, "en"))
    assert "4 files are left out, each for this reason" in shown and "3/scan.pdf" in shown


def dialog_of(session):
    app = AppTest.from_string(HAND_IN_DIALOG, default_timeout=60)
    app.session_state["session"] = session
    assert not app.run().exception
    return app


def test_saving_the_file_is_handing_in_and_that_outlives_a_reload_and_leaving():
    session = taking(WALKS, 1)
    answer(session)
    dialog_of(session).button(key="save-hand-in").click().run()
    assert not session.lesson.courses.sitting.is_handed_in  # since there is no name
    rename(session, "Ada")
    app = dialog_of(session)
    app.text_input[1].set_value(" 007 ")
    assert not after_a_reload(session).lesson.courses.sitting.is_handed_in
    app.button(key="save-hand-in").click().run()
    session = after_a_reload(session, taking(WALKS, 1))
    assert session.lesson.courses.sitting.is_handed_in
    running.leave(session, 1)
    session = after_a_reload(session)
    session.open_course(WALKS, 1)
    assert session.lesson.courses.sitting.is_handed_in
    assert handed(session).student_number == "007"
    assert paper(WALKS, "", handed(session)).score() == (7, 7)


def test_a_student_number_leaves_the_variant_alone():
    session = taking(homework(topics=["counts"]))
    rename(session, "Ada")
    before = handed(session)
    session.change(Courses, sitting=replace(session.lesson.courses.sitting, student_number="7"))
    assert handed(session) == replace(before, student_number="7")


def test_the_hand_in_dialog_is_the_same_for_a_right_answer_and_a_wrong_one():
    shown = set()
    for typed in ("2/5", "1/5", "many"):
        session = taking(WALKS, 1)
        answer(session, {"p(y=no)": typed})
        app = dialog_of(session)
        drawn = [element.proto.json for element in app.get("bidi_component")]
        shown.add(" ".join([*drawn, *(element.value for element in app.caption)]))
    [text] = shown
    assert "1 of 7 answers filled in" in text and "not for exams" in text
