"""A course is written, taken, handed in and marked, without a browser."""

import csv
import re
from dataclasses import replace
from typing import get_args

import pytest
from htpy import fragment

from explorer.bundled import FILE_VARIABLE
from explorer.lesson import Lesson, course_navigation
from explorer.lesson.course import Course, CourseStep
from explorer.lesson.gradebook import gradebook
from explorer.lesson.hand_ins import hand_in, renamed
from explorer.lesson.papers import commonest_mistakes
from explorer.lesson.practice import PracticeSettings
from explorer.lesson.questions import Question
from explorer.models.core.options import Options
from explorer.storage import courses, hand_ins
from explorer.storage.lessons import Opened
from explorer.tables import edits
from explorer.tables.files.writing import to_csv
from explorer.teaching.exercises import Topic
from explorer.ui.course import drafting, results, results_figures, running
from explorer.ui.session import Session
from explorer.ui.shell import presenting
from explorer.ui.shell.links import link_to
from tests.classes import paper
from tests.lessons import uploaded
from tests.reloading import after_a_reload
from tests.shown import Shown, work_titles
from tests.storage.test_courses import COURSE, HAND_IN, MINE, reopened


def question(**settings):
    lesson = Lesson.opening().changed(PracticeSettings, settings)
    return course_navigation.as_step("practice", lesson, True)


def taking(course, number=0):
    session = Session(Lesson.opening(), "en")
    session.open_course(course, number)
    return session


def answer(session, typed=None):
    """Type these answers, or else the right ones."""
    settings, exercise = session.lesson.practice, Question.of(session.lesson).exercise()
    typed = typed or {name: str(value) for name, value in exercise.values().items()}
    attempt = replace(settings.attempt_at(settings.name_of(exercise)), typed=typed)
    session.change(PracticeSettings, attempts=settings.attempts_with(attempt))


def handed(session):
    saved = hand_ins.to_file(hand_in(course_navigation.courses_in(session.lesson).sitting, "en"))
    return hand_ins.from_file(saved.encode())


def captions(session):
    return [step.caption for step in session.lesson.courses.draft.steps]


def answers_in(lesson):
    settings = lesson.practice
    return settings.attempt_at(settings.name_of(Question.of(lesson).exercise())).typed


def test_each_change_to_a_course_is_undone_and_the_course_outlives_other_lessons():
    session = Session(uploaded("mine.csv", MINE), "en")
    for number, caption in enumerate("abc"):
        drafting.put(session, number, CourseStep("", session.lesson, caption))
    drafting.revise(session, drafting.draft_of(session).with_moved(2, 0))
    drafting.revise(session, drafting.draft_of(session).without_step(1))
    assert captions(session) == ["c", "b"]
    session.undo()
    assert captions(session) == ["c", "a", "b"]
    session.load(Opened(Lesson.opening("iris"), None, None))
    running.go(session, 3)
    running.leave(session, 0)
    assert captions(after_a_reload(session)) == ["c", "a", "b"]


def test_a_step_of_the_copied_tour_is_changed_and_the_teachers_table_comes_back():
    session = Session(uploaded("mine.csv", MINE), "en")
    drafting.copy_tour(session)
    drafting.open_page(session, 2)
    session.change(Options, alpha=2)
    session = after_a_reload(session)
    drafting.save_page(session)
    draft = session.lesson.courses.draft
    assert draft.steps[2].lesson.options.alpha == 2 and draft.id != courses.tour().id
    assert draft.steps[2].task == courses.tour().steps[2].task
    assert session.lesson.data.source.file_name == "mine.csv" and not session.lesson.tour


@pytest.mark.parametrize("topic", [*get_args(Topic), "query", "own"])
def test_a_name_is_given_once_and_each_variant_is_marked_as_it_was_asked(topic):
    course = Course("", (question(topic=topic, variants=True), question(seed=1, variants=True)))
    session = taking(reopened(course))
    session.change(PracticeSettings, student="Student A")
    answer(session)
    running.turn(session, 1)
    assert session.lesson.practice.student == "Student A"
    session = after_a_reload(session)
    running.leave(session, 1)
    marked = paper(course.with_moved(0, 1), "", handed(session))
    (earned, possible), (none, _others) = marked.score(1), marked.score(0)
    assert earned == possible > none == 0


def test_answers_stay_with_their_question():
    """Both questions are "gaussian 0" to the Practice page, and so is the user's own exercise."""
    own = Lesson.opening().changed(PracticeSettings, {"topic": "gaussian"})
    steps = [
        course_navigation.as_step("practice", replace(own, options=Options(variance=v)), True)
        for v in ("n", "n-1")
    ]
    session = Session(own, "en")
    answer(session, {"mine": "1"})
    session.open_course(Course("", tuple(steps)))
    assert answers_in(session.lesson) == {}
    answer(session, {"first": "2"})
    running.turn(session, 1)
    assert answers_in(session.lesson) == {}
    running.turn(session, -1)
    assert answers_in(session.lesson) == {"first": "2"}
    assert not course_navigation.has_strayed(session.lesson, "practice")
    session.change(Options, variance="n-1")
    assert course_navigation.has_strayed(session.lesson, "practice")
    running.leave(session, 0)
    assert answers_in(session.lesson) == {"mine": "1"}


def test_every_file_that_is_not_simply_marked_is_explained():
    session, marking = Session(Lesson.opening(), "en"), results.Marking
    drafting.begin(session, course := courses.from_file(COURSE))
    for upload in [
        ("a.json", HAND_IN),
        ("copy.json", HAND_IN),
        ("a.json", HAND_IN.replace(b"Student A", b"student  a").replace(b"2/2", b"3/4")),
        ("b.json", HAND_IN.replace(b"Student A", b"=B<i>")),
        ("cut.json", HAND_IN[:100]),
        ("old.json", HAND_IN.replace(b"Student A", b"C").replace(b"4ac2", b"0000")),
        ("other.json", HAND_IN.replace(b'"walks"', b'"rides"')),
        ("table.csv", MINE),
    ]:
        results.add(session, [upload])
    papers, left_out = session.view(marking).marked(drafting.draft_of(session))
    shown = str(fragment[results_figures.results(course, papers, left_out, "en")])
    for said in [
        "“copy.json” is left out. It is a copy of “a.json”",
        "“cut.json” is left out. It is cut off",
        "“other.json” is left out. It answers another course",
        "“table.csv” is left out. It is not a hand-in",
        "2 different files are from “Student A”",
        "step 2 has been changed or deleted since these students answered it",
        "it is not marked: C.",
    ]:
        assert said in shown
    assert "<i>" not in shown
    assert dict(commonest_mistakes(papers, 1))["did not smooth"] == 2
    results.drop(session, "a.json (2)")
    sheet = to_csv(gradebook(course, session.view(marking).marked(drafting.draft_of(session))[0]))
    assert [row[:6] for row in csv.reader(sheet.splitlines())][1:] == [
        ["'=B<i>", "2", "7", "2", "7", "b.json"],
        ["C", "0", "0", "", "", "old.json"],
        ["Student A", "2", "7", "2", "7", "a.json"],
    ]


def test_a_slip_that_fits_one_number_by_chance_is_not_counted():
    """Unsmoothed, 2/2 is also (2 + 1)/(2 + 1), with α added once below. But 1/3 is not 2/4."""
    course, file = courses.from_file(COURSE), hand_ins.from_file(HAND_IN)

    def slips(typed):
        own = replace(file, answers=(replace(file.answers[0], typed=typed),))
        return [slip for slip, _count in commonest_mistakes([paper(course, "", own)], 1)]

    first = {"p(sky=rain | y=no)": "2/2"}
    assert len(slips(first)) > 1
    assert slips({**first, "p(sky=rain | y=yes)": "1/3"}) == ["did not smooth"]


def test_a_reload_takes_a_served_course_as_it_is_now_and_keeps_the_answers():
    course = courses.from_file(COURSE)
    session = taking(course, 1)
    answer(session, {"p(y=no)": "2/5"})
    newer = course.with_step(1, replace(course.steps[1], task="New"))
    session = after_a_reload(session, taking(newer, 1))
    assert session.lesson.tour.given.task == "New"
    assert answers_in(session.lesson) == {"p(y=no)": "2/5"}


def test_a_new_caption_leaves_a_question_as_it_was_and_a_new_alpha_does_not():
    course, file = courses.from_file(COURSE), hand_ins.from_file(HAND_IN)
    step = course.steps[1]
    assert paper(course.with_step(1, replace(step, caption="New")), "", file).outdated == ()
    changed = replace(step, lesson=step.lesson.changed(Options, {"alpha": 2}))
    assert paper(course.with_step(1, changed), "", file).outdated == (2,)


def test_an_upload_enters_a_courses_link_only_with_consent():
    course = courses.from_file(COURSE)
    assert link_to(taking(course)).left_out == "private"
    allowed = replace(course, shares_tables=True)
    link = link_to(taking(allowed)).query
    assert courses.is_same(Shown.at("", link).session.lesson.tour.course, course)
    assert allowed.with_step(0, replace(course.steps[0], caption="New")).shares_tables
    assert not allowed.with_step(3, CourseStep("", uploaded("mine.csv", MINE))).shares_tables


def test_a_served_course_has_a_short_link_whatever_is_typed(tmp_path, monkeypatch):
    (tmp_path / "walks.course.json").write_bytes(COURSE)
    monkeypatch.setenv(FILE_VARIABLE, str(tmp_path / "walks.course.json"))
    assert Shown.at("", "?lang=en").session.lesson.tour.step == 0
    assert Shown.at("", "?tour=4").session.lesson.tour.given is courses.tour().steps[3]
    session = Shown.at("practice", "?step=2").session
    answer(session)
    assert link_to(session).query == "?lang=en&step=2"
    monkeypatch.delenv(FILE_VARIABLE)
    assert "no longer served" in Shown.at("", "?step=2").text


def test_a_hidden_answer_stays_hidden_and_no_task_holds_a_result():
    session = Session(replace(Lesson.opening(), presenting=True), "en")
    running.go(session, 0)
    running.turn(session, 1)
    session.arrive("boundaries")
    assert session.steps_shown is None
    session.change(Lesson, revealed={"": 1, "boundaries": 2})
    running.turn(session, 1)
    session.arrive("")
    assert session.steps_shown == 0
    tasks = " ".join(task for step in courses.tour().steps for task in step.task.values())
    assert not re.search(r"\d[/.]\d|%|\btie\b|平局|\bzero\b", tasks)


def test_turning_stops_at_both_ends_and_back_from_the_first_step_leaves():
    session = Session(Lesson.opening("iris"), "en")
    running.turn(session, 1)
    assert session.lesson.tour is None
    for number, by in [(len(courses.tour().steps) - 1, 1), (0, -1)]:
        running.go(session, number)
        running.turn(session, by)
        assert session.lesson.tour.step == number
    running.return_to(session, None, 0, "priors")
    assert (session.lesson.data.source.sample, session.destination) == ("iris", "priors")


def rename(session, name):
    sitting = renamed(course_navigation.courses_in(session.lesson).sitting, name)
    session.set(course_navigation.with_sitting(session.lesson, sitting))


def test_another_name_loses_no_answer_and_the_teacher_is_told_whose_variant_it_is():
    course = Course("", (question(topic="gaussian", variants=True),))
    session = taking(course)
    rename(session, "Studnet A")
    rename(session, "Student A")
    answer(session)
    assert (handed(session).student, handed(session).variant) == ("Student A", None)
    rename(session, "Student A 20231")
    session = after_a_reload(session)
    marked = paper(course, "a.json", handed(session))
    earned, possible = marked.score()
    assert earned == possible > 0
    shown = str(fragment[results_figures.results(course, [marked], [], "en")])
    assert "“Student A 20231” answered the variant of “Student A”" in shown
    [row] = csv.DictReader(to_csv(gradebook(course, [marked])).splitlines())
    assert row["Variant of"] == "Student A"
    rename(session, "student a")
    assert (handed(session).student, handed(session).variant) == ("student a", None)


def test_results_name_what_variants_share_and_give_the_right_value():
    course = Course("", (question(topic="query", variants=True),))
    papers = []
    for name in "ABCDEF":
        session = taking(course)
        rename(session, name)
        papers.append(paper(course, name, handed(session)))
    shown = str(fragment[results_figures.results(course, papers, [], "en", 0)])
    assert "=… | y=" in shown and not re.search(r">\(\d+\)", shown)

    course = courses.from_file(COURSE)
    marked = paper(course, "", hand_ins.from_file(HAND_IN))
    shown = re.sub(
        "<[^>]+>", "", str(fragment[results_figures.results(course, [marked], [], "en", 1)])
    )
    assert "✗ 2/2→ 3/4" in shown  # (2 + 1) / (2 + 2)


def test_an_upload_is_listed_once_however_often_its_course_is_read():
    session = Session(uploaded("mine.csv", MINE), "en")
    for number, route in enumerate(["", "priors"]):
        drafting.put(session, number, CourseStep(route, session.lesson))
    drafting.open_page(session, 0)
    session = after_a_reload(session)
    drafting.save_page(session)
    session.open_course(drafting.draft_of(session))
    running.turn(session, 1)
    assert work_titles(session) == ["mine.csv"]
    running.leave(session, 0)
    assert work_titles(session) == ["mine.csv"]


def test_a_presented_question_opens_unsolved_and_is_revealed_step_by_step():
    session = Session(replace(Lesson.opening(), presenting=True, revealed={"": 3}), "en")
    session.arrive("practice")
    assert session.steps_shown == 0
    presenting.revealed(session, 4)
    shown = []
    for key in ["pagedown", "h", "arrowleft", "h", "h"]:
        presenting.press(session, key)
        shown.append(session.steps_shown)
    assert shown == [1, None, 3, None, 0]


def test_answers_outlast_a_change_to_the_questions_table():
    session = taking(Course("", (question(topic="query"),)))
    answer(session)
    typed = answers_in(session.lesson)
    assert "not the question that was set" not in Shown.of("practice", session.lesson).text
    session.change(Lesson, data=edits.write(session.lesson.data, 0, 3, [["1"]]))
    assert "not the question that was set" in Shown.of("practice", session.lesson).text
    answer(session)
    running.go(session, 0)
    assert answers_in(session.lesson) == typed


def test_a_question_whose_table_is_changed_on_the_first_page_stays_a_question():
    session = Session(Lesson.opening(), "en")
    drafting.put(session, 0, question(topic="query"))
    drafting.open_page(session, 0)
    session.arrive("")
    session.change(Lesson, data=edits.delete_row(session.lesson.data, 0))
    drafting.save_page(session)
    [step] = session.lesson.courses.draft.steps
    assert step.is_question and len(step.lesson.data.table) == 9
