from dataclasses import replace
from fractions import Fraction

import pytest

from explorer.lesson import Lesson
from explorer.lesson.graph import GraphSettings
from explorer.lesson.practice import Attempt, PracticeSettings
from explorer.models.classifiers.naive_bayes import fitted
from explorer.storage import lessons
from explorer.storage.twins import in_language
from explorer.tables import edits, samples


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


def test_the_query_the_edits_and_the_graph_go_along_and_come_back():
    graph = GraphSettings(edges=(("特征2", "特征2′"),), copied="特征2", copies=1)
    lesson = replace(Lesson.opening().asking({"特征1": "1", "特征2": "60"}), graph=graph)
    lesson = replace(lesson, data=edits.delete_row(lesson.data, 9))
    english = in_language(lesson, "en")
    assert english.query == {"Feature 1": "1", "Feature 2": "60"}
    assert english.graph.edges == (("Feature 2", "Feature 2′"),)
    assert len(english.data.table) == 9
    assert joint(english) == joint(lesson)
    assert lessons.to_state(in_language(english, "zh")) == lessons.to_state(lesson)


@pytest.mark.parametrize(
    "lesson",
    [
        Lesson.opening("watermelon"),
        Lesson.opening().with_blank(),
        replace(Lesson.opening(), data=edits.rename_column(Lesson().data, "特征1", "height")),
        replace(
            Lesson.opening(), practice=PracticeSettings(attempts=(Attempt("own 0", {"a": "1"}),))
        ),
    ],
)
def test_other_tables_and_the_users_own_names_and_answers_stay(lesson):
    assert in_language(lesson, "en") is lesson


def test_spam_is_the_second_class_in_both_samples_even_after_an_edit_and_a_link():
    for key, spam in [("spam_en", "spam"), ("spam_zh", "垃圾")]:
        lesson = Lesson.opening(key)
        edited = replace(lesson, data=edits.write(lesson.data, 0, 0, [["hello"]]))
        for its in (lesson, edited, lessons.from_link(lessons.to_link(edited)).lesson):
            assert fitted(its.data, its.options).classes[1] == spam
