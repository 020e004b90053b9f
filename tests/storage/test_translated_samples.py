from dataclasses import replace
from fractions import Fraction

import pytest

from explorer.lesson import Lesson
from explorer.lesson.graph import GraphSettings
from explorer.lesson.practice import Attempt, PracticeSettings
from explorer.lesson.priors import PriorSettings
from explorer.models.classifiers.naive_bayes import fitted
from explorer.storage import courses, lessons
from explorer.storage.translated_samples import in_language
from explorer.tables import edits, samples
from explorer.ui.course import running
from explorer.ui.session import Session
from explorer.ui.shell.links import link_to
from tests.shown import Shown


def joint(lesson):
    return fitted(lesson.data, lesson.options).explain(lesson.query).joint


def test_twins_have_the_same_cells_and_kinds():
    chinese, english = samples.load("lesson"), samples.load("lesson_en")
    assert (chinese.table.frame().to_numpy() == english.table.frame().to_numpy()).all()
    assert list(chinese.kinds.values()) == list(english.kinds.values())


def test_the_lesson_in_english_gives_the_books_products():
    lesson = in_language(Lesson.opening(), "en")
    assert list(lesson.data.table.columns) == ["No.", "Feature 1", "Feature 2", "Class"]
    assert joint(lesson) == {"0": Fraction(12, 100), "1": Fraction(2, 100)}


def test_the_query_and_the_graph_go_along_and_come_back():
    graph = GraphSettings(edges=(("特征2", "特征2′"),), copied="特征2", copies=1)
    lesson = replace(Lesson.opening().asking({"特征1": "1", "特征2": "60"}), graph=graph)
    english = in_language(lesson, "en")
    assert english.query == {"Feature 1": "1", "Feature 2": "60"}
    assert english.graph.edges == (("Feature 2", "Feature 2′"),)
    assert joint(english) == joint(lesson)
    assert lessons.to_state(in_language(english, "zh")) == lessons.to_state(lesson)


@pytest.mark.parametrize(
    "lesson",
    [
        Lesson.opening("watermelon"),
        replace(Lesson.opening(), data=edits.delete_row(Lesson().data, 9)),
        replace(Lesson.opening(), practice=PracticeSettings(topic="query", is_set=True)),
        Lesson.opening().with_blank(),
        replace(Lesson.opening(), data=edits.rename_column(Lesson().data, "特征1", "height")),
        replace(
            Lesson.opening(), practice=PracticeSettings(attempts=(Attempt("own 0", {"a": "1"}),))
        ),
    ],
)
def test_other_tables_and_the_users_own_work_keep_their_names(lesson):
    assert in_language(lesson, "en") is lesson


def test_spam_is_the_second_class_in_both_samples_even_after_an_edit_and_a_link():
    for key, spam in [("spam_en", "spam"), ("spam_zh", "垃圾")]:
        lesson = Lesson.opening(key)
        edited = replace(lesson, data=edits.write(lesson.data, 0, 0, [["hello"]]))
        for its in (lesson, edited, lessons.from_link(lessons.to_link(edited)).lesson):
            assert fitted(its.data, its.options).classes[1] == spam


def test_each_step_of_the_tour_is_in_the_users_language_and_keeps_its_short_link():
    session = Session(Lesson.opening(), "en")
    for number, step in enumerate(courses.tour().steps):
        running.take_tour(session, number)
        session.route = step.route
        for language, absent in [("zh", "Class"), ("en", "类别")]:
            session.take_language(language)
            assert absent not in session.lesson.data.table.columns
            assert len(session.lesson.data.table) == len(step.lesson.data.table)
            assert link_to(session).query == f"?lang={language}&tour={number + 1}"


def test_a_link_with_the_chinese_names_opens_in_english_with_the_same_answer():
    packed = lessons.to_link(Lesson.opening().asking({"特征1": "1", "特征2": "60"}))
    lesson = Shown.at("", f"?lang=en&s={packed}").session.lesson
    assert lesson.query == {"Feature 1": "1", "Feature 2": "60"}
    assert joint(lesson) == {"0": Fraction(1, 25), "1": Fraction(1, 25)}


def test_a_change_of_language_is_no_step_of_undo_and_undo_keeps_the_language():
    session = Session(Lesson.opening(), "zh")
    session.set(session.lesson.asking({"特征2": "40"}))
    session.take_language("en")
    session.undo()
    assert session.lesson.query == {"Feature 1": "2", "Feature 2": "80"}
    assert not session.history.past
    assert link_to(session).query == "?lang=en"


def test_undo_after_a_change_of_language_still_finds_the_page_of_the_change():
    session = Session(Lesson.opening(), "zh", route="priors")
    session.change(PriorSettings, tenfold=True)
    session.arrive("")
    session.take_language("en")
    session.undo()
    assert session.destination == "priors"
