"""A teacher sets a page's problem or a free question, and may hold back its marks."""

import pytest
from htpy import fragment

from explorer.figures.markdown import as_markdown
from explorer.lesson import Lesson, course_navigation
from explorer.lesson.course import Course
from explorer.lesson.gradebook import gradebook, warnings
from explorer.lesson.practice import PracticeSettings
from explorer.lesson.questions import Question
from explorer.models.core.options import Options
from explorer.teaching.free import FreeQuestion
from explorer.teaching.marking import marks
from explorer.ui.controls.captions import split_at_formulas
from explorer.ui.controls.widgets import plain
from explorer.ui.course import results_figures, saved_courses
from explorer.ui.practice import export, figures
from explorer.ui.session import Session
from explorer.ui.shell.links import link_to
from tests.claims.pages import table
from tests.classes import paper
from tests.problems import PROBLEMS, asking
from tests.reloading import after_a_reload
from tests.shown import Shown
from tests.storage.test_courses import reopened
from tests.ui.test_bif_files import opened
from tests.ui.test_course import answer, answers_in, handed, question, taking
from tests.ui.test_marking import dialog_of, words

CHOICE = FreeQuestion("Which is $p(y|x)$?", True, "", "$6/7$\n*all*", "$6/7$")
FREE = Lesson.opening().with_settings(PracticeSettings("free", free=CHOICE))


def page_of(session):
    return Shown("practice.page", session=session)


def remarks(session):
    return " ".join(text.value for text in page_of(session).app.text)


def hand_in(session):
    dialog = dialog_of(session)
    dialog.text_input[0].set_value("Student A")
    dialog.button(key="save-hand-in").click().run()


def held_back():
    """Answer the opening table's question: one step rightly, one wrongly, and one unreadably."""
    session = taking(reopened(Course("", (question(topic="query", holds_back=True),))))
    steps = list(Question.of(session.lesson).exercise().values())
    answer(session, dict(zip(steps, ["1/2", "2/10", "half"], strict=False)))
    return session


def test_held_back_marks_show_nowhere_but_an_unreadable_entry_is_pointed_out():
    session = held_back()
    for shown in (remarks(session), as_markdown(export.document(session))):
        assert "✓" not in shown and "✗" not in shown and "Write a fraction" in shown


@pytest.mark.parametrize(("holds_back", "is_offered"), [(True, False), (False, True)])
def test_a_held_back_question_offers_no_solution(holds_back, is_offered):
    session = taking(Course("", (question(holds_back=holds_back, hints=False),)))
    labels = [button.label for button in page_of(session).app.button]
    assert ("Solution" in labels) == is_offered == session.lesson.practice.can_be_revealed


def test_handing_in_brings_the_marks_out_and_they_outlive_a_reload():
    session = held_back()
    hand_in(session)
    for shown in (remarks(session), remarks(after_a_reload(session))):
        assert "✓ Right." in shown and "divided by all the rows" in shown


def test_a_teacher_sees_the_marks_of_a_question_that_is_not_yet_set():
    session = Session(Lesson.opening().changed(PracticeSettings, {"holds_back": True}), "en")
    answer(session)
    assert "✓ Right." in remarks(session)


@pytest.mark.parametrize("name", ["dividend", "explanation", "separation", "viterbi"])
def test_each_pages_question_goes_through_a_course_and_earns_full_marks(name):
    lesson = PROBLEMS[name].changed(PracticeSettings, {"variants": True})
    course = reopened(Course("", (course_navigation.as_step("practice", lesson, True),)))
    session = taking(course)
    session.change(PracticeSettings, student="Student A")
    answer(session)
    assert "✗" not in remarks(session)
    earned, possible = paper(course, "", handed(session)).score(0)
    assert earned == possible == len(Question.of(session.lesson).exercise().steps)


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("$a$ or $b_1$", ["", "a", " or ", "b_1", ""]),
        ("$5 or $6", ["$5 or $6"]),
        (r"\$a$", [r"\$a$"]),
    ],
)
def test_a_line_is_split_at_its_formulas(line, parts):
    assert split_at_formulas(line) == parts


@pytest.mark.parametrize("is_key", [False, True])
def test_a_free_questions_choices_have_formulas_on_screen_and_on_paper(is_key):
    [choices] = [r for r in Shown("practice.page", FREE).app.radio if r.label == "Answer"]
    assert choices.options == ["$6/7$", plain("*all*")]
    sheets = figures.worksheet([Question.of(FREE).exercise()], is_key)
    assert "<tex-formula>6/7</tex-formula>" in str(fragment[sheets])


def test_a_class_with_dollars_in_its_name_is_no_formula():
    rows = table("a,y", ["0,US$/A$", "2,US$/A$", "3,q", "6,q"]).with_role("a", "number")
    lesson = asking("", lesson=rows, options=Options(model="gda"), query={"a": "2"})
    [choices] = [r for r in Shown("practice.page", lesson).app.radio if "class" in r.label]
    assert plain("US$/A$") in choices.options
    for is_key in (False, True):
        sheets = figures.worksheet([Question.of(lesson).exercise()], is_key)
        assert "tex-formula" not in str(fragment[sheets])


def test_results_show_a_choice_by_its_words():
    course = Course("", (course_navigation.as_step("practice", FREE, True),))
    session = taking(course)
    session.change(PracticeSettings, student="Student A")
    answer(session, dict.fromkeys(Question.of(FREE).exercise().values(), "1"))
    shown = results_figures.results(course, [paper(course, "", handed(session))], [], "en", 0)
    assert "*all*" in words(shown) and "6/7" in words(shown)


def test_a_question_on_an_uploaded_network_stays_out_of_links():
    session = opened(3)
    session.change(Lesson, practice=session.lesson.practice.asking("query", "network"))
    session.route = "practice"
    assert link_to(session).left_out == "private"
    assert course_navigation.as_step("practice", session.lesson, True).is_private


def test_a_boxs_hidden_label_reads_as_its_step_and_fetches_no_picture():
    rows = table("a,y", ["u,![p](x.png)", "v,![p](x.png)", "u,q"])
    boxes = Shown("practice.page", asking("", lesson=rows, query={"a": "u"})).app.text_input
    labels = [box.label for box in boxes]
    assert "p(y=q)" in labels and not any("![" in label for label in labels)


def test_a_free_questions_key_can_be_corrected_after_the_hand_in():
    def course(right):
        settings = PracticeSettings("free", free=FreeQuestion("2⁷ − 1?", number=right))
        step = course_navigation.as_step("practice", Lesson.opening().with_settings(settings), True)
        return Course("", (step,), "week3")

    session = taking(course("128"))
    session.change(PracticeSettings, student="Student A")
    answer(session, dict.fromkeys(Question.of(session.lesson).exercise().values(), "127"))
    scores = [paper(course(right), "", handed(session)).score() for right in ("128", "127")]
    assert scores == [(0, 1), (1, 1)]


@pytest.mark.parametrize(
    ("holds_back", "second_try", "is_told"),
    [(True, "1/2", True), (True, "0.4", False), (False, "1/2", False)],
)
def test_the_teacher_is_told_of_a_change_after_the_marks(holds_back, second_try, is_told):
    course = Course("", (question(topic="query", holds_back=holds_back),))
    session = taking(course)
    session.change(PracticeSettings, student="Student A")
    answer(session, {"p(y=0)": "0.4"})
    hand_in(session)
    answer(session, {"p(y=0)": second_try})
    papers = [paper(course, "", handed(after_a_reload(session)))]
    assert any("seen the marks" in line for line in warnings(course, papers)) == is_told
    assert ("Changed after seeing the marks" in gradebook(course, papers).columns) == is_told


def test_taking_a_tests_sensitivity_for_the_posterior_is_named():
    rows = table("test,y", ["+,ill"] * 9 + ["-,ill"] + ["+,well"] * 6 + ["-,well"] * 20)
    lesson = asking("", lesson=rows, options=Options(alpha=0), query={"test": "+"})
    exercise = Question.of(lesson).exercise()
    [mark] = marks(exercise, {"p(y=ill | x)": "0.9"}).values()  # and not 9/15
    assert "conditional reversed" in mark.mistakes


@pytest.mark.parametrize(("name", "is_offered"), [("ada", True), ("", True), ("Bo", False)])
def test_earlier_answers_are_still_offered_after_typing_and_are_then_merged(name, is_offered):
    course = Course("", (question(topic="query"),))
    first, second = taking(course), taking(course)
    first.change(PracticeSettings, student="Ada")
    answer(first, {"p(y=0)": "1/3", "p(y=1)": "1/2"})
    second.change(PracticeSettings, student=name)
    answer(second, {"p(y=0)": "1/2"})
    [earlier], [later] = map(saved_courses.for_browser, (first, second))
    labels = {entry["key"]: saved_courses.Label(**entry["label"]) for entry in (later, earlier)}
    second.view(saved_courses.SavedCourses).labels = labels
    assert list(saved_courses.earlier_answers(second)) == [earlier["key"]] * is_offered
    if is_offered:
        saved_courses.open_saved(second, earlier["text"], {})
        assert answers_in(second.lesson) == {"p(y=0)": "1/2", "p(y=1)": "1/2"}
        reloaded = after_a_reload(second)
        reloaded.view(saved_courses.SavedCourses).labels = labels
        assert not saved_courses.earlier_answers(reloaded)


@pytest.mark.parametrize(("undos", "is_revised"), [(1, False), (2, True)])
def test_undo_takes_back_the_name_and_then_an_answer_but_not_the_hand_in(undos, is_revised):
    session = taking(Course("", (question(topic="query", holds_back=True),)))
    answer(session, {"p(y=0)": "1/2"})
    answer(session, {"p(y=0)": "0.4"})
    hand_in(session)
    for _ in range(undos):
        session.undo()
    sitting = session.lesson.courses.sitting
    assert sitting.is_handed_in and not sitting.name
    hand_in(session)
    assert handed(session).is_revised == is_revised
