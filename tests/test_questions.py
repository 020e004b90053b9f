"""A teacher's question, marked again from a name and the typed answers."""

from dataclasses import replace
from fractions import Fraction as F

import pytest

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.given import GivenSettings
from explorer.lesson.link_state import needed_by
from explorer.lesson.papers import marked_steps
from explorer.lesson.practice import Attempt, PracticeSettings
from explorer.lesson.questions import Question
from explorer.models.core.options import Options
from explorer.models.given.templates import problems
from explorer.storage import lessons
from explorer.tables import samples


def question(sample="lesson", **settings):
    return replace(Lesson.opening(sample), practice=PracticeSettings("query", **settings))


def given(start, **settings):
    return replace(question(**settings), given=GivenSettings(on=True, start=start))


def values(lesson, student=""):
    named = lesson.changed(PracticeSettings, {"student": student})
    return Question.of(named).exercise().values()


def marked(lesson, student, typed):
    named = lesson.changed(PracticeSettings, {"student": student})
    return marked_steps(Question.of(named).exercise(), typed)


def test_the_teachers_query_is_marked_step_by_step():
    typed = {"p(y=0)": "1/2", "p(特征1=2 | y=0)": "2/10", "p(x, y=0)": "0.06", "p(y=1)": "half"}
    steps = marked(question(), "Ada", typed)
    verdicts = ["right", "wrong", "empty", "carried", "unreadable", *["empty"] * 4]
    assert [step.verdict for step in steps] == verdicts
    assert list(steps[1].mistakes) == ["all rows"]
    assert sum(step.earns_mark for step in steps) == 2


def test_every_feature_of_the_query_is_asked():
    assert values(question("play_tennis"))["p(x, y=No)"] == F(5, 14) * F(3 * 1 * 4 * 3, 5**4)


def test_the_teachers_conventions_are_followed():
    lesson = replace(question("li_hang"), options=Options(alpha=1, smooth_prior=True))
    assert values(lesson)["p(x, y=-1)"] == F(28, 459)  # Li Hang, example 4.2


@pytest.mark.parametrize("sample", samples.catalogue())
@pytest.mark.parametrize("topic", ["query", "own"])
def test_every_sample_makes_a_question(sample, topic):
    lesson = replace(Lesson.opening(sample), practice=PracticeSettings(topic))
    lesson = replace(lesson, query=dict(list(lesson.query.items())[:8]))
    assert "=" in Question.of(lesson).exercise().task.values["query"]


def test_a_query_too_long_to_work_by_hand_says_what_to_change():
    with pytest.raises(InputError, match="leave some features unknown"):
        Question.of(question("breast_cancer")).exercise()


def test_a_query_with_nothing_known_says_what_to_change():
    with pytest.raises(InputError, match="Choose some on the first page"):
        marked(replace(question(), query={}), "Ada", {})


@pytest.mark.parametrize("lesson", [question(), *map(given, problems())])
def test_a_name_gives_one_variant(lesson):
    lesson = lesson.changed(PracticeSettings, {"variants": True})
    assert values(lesson, "Ada Byron") == values(lesson, " ada  BYRON")
    assert len({str(values(lesson, f"Student {n}")) for n in range(10)}) >= 7


def test_a_classmates_answers_do_not_pass():
    lesson = question(variants=True)
    typed = {name: str(value) for name, value in values(lesson, "Ada").items()}
    assert all(step.verdict == "right" for step in marked(lesson, "Ada", typed))
    assert not all(step.earns_mark for step in marked(lesson, "李雷", typed))


def test_a_stored_attempt_is_never_marked():
    lesson = question()
    name = lesson.practice.name_of(Question.of(lesson).exercise())
    lesson = question(attempts=(Attempt(name, {"p(y=0)": "1/2"}),))
    assert lesson.practice.attempt_at(name).typed == {"p(y=0)": "1/2"}
    assert {step.verdict for step in marked(lesson, "Ada", {})} == {"empty"}


@pytest.mark.parametrize("start", problems())
def test_given_probabilities_have_the_same_steps_in_every_language(start):
    asked = Question.of(given(start))
    assert asked.exercise("zh").values() == asked.exercise("en").values()


def test_a_link_holds_the_whole_question():
    lesson = question("li_hang", is_set=True, hints=False, variants=True).asking({"X2": "M"})
    opened = lessons.from_link(lessons.to_link(needed_by("practice", lesson))).lesson
    assert opened.practice == lesson.practice
    assert values(opened, "Ada") == values(lesson, "Ada")
