"""A mark for method needs some work before it. An honest error is still carried."""

from itertools import product
from typing import get_args

import pytest

from explorer.lesson import Lesson
from explorer.models.core.steps import worked
from explorer.models.given.templates import problems
from explorer.teaching.classifying import from_given, from_rows
from explorer.teaching.exercises import Topic, fresh
from explorer.teaching.marking import marks

GUESSES = ["1", "0", "0.5", "1/3", "2", "100%"]


def exercises(topic):
    if topic == "given":
        return [from_given(problem.typed["en"]) for problem in problems().values()]
    if topic == "query":
        lessons = map(Lesson.opening, ["lesson", "china"])
        return [from_rows(own.data, own.options, own.query) for own in lessons]
    return [fresh(topic, seed) for seed in range(3)]


def carried(exercise, typed):
    return [name for name, mark in marks(exercise, typed).items() if mark.verdict == "carried"]


WITH_NUMBERS = [topic for topic in get_args(Topic) if topic != "separation"]
TOPICS = pytest.mark.parametrize("topic", [*WITH_NUMBERS, "given", "query"])


@TOPICS
def test_one_number_in_every_box_earns_nothing_for_method(topic):
    for exercise, guess in product(exercises(topic), GUESSES):
        names = [step.name for step in exercise.steps]
        for last in (guess, "0.5"):
            assert carried(exercise, dict.fromkeys(names, guess) | {names[-1]: last}) == []


@TOPICS
def test_nor_does_it_when_the_later_steps_are_made_to_follow(topic):
    for exercise, guess in product(exercises(topic), [0, 1]):
        first = {step.name: guess for step in exercise.steps if not step.uses}
        values = worked(exercise.steps, None, first) | first
        typed = {name: f"{float(value):.6g}" for name, value in values.items()}
        earned = carried(exercise, typed)
        assert not [name for name in earned if values[name] in (0, 0.5, 1)]


def test_a_constant_that_is_multiplied_out_earns_nothing():
    exercise = fresh("counts", 0)
    texts = ["0.9", "0.9", "0.9", "0.729"] * 2 + ["0.5"]
    typed = dict(zip((step.name for step in exercise.steps), texts, strict=True))
    assert carried(exercise, typed) == []


def test_ones_for_one_class_and_zeros_for_the_other_earn_nothing():
    exercise = fresh("counts", 0)
    typed = dict(zip((step.name for step in exercise.steps), "111100001", strict=True))
    assert carried(exercise, typed) == []


@TOPICS
@pytest.mark.parametrize("times", [0.5, 1.3])
def test_any_one_error_costs_one_mark(topic, times):
    for exercise in exercises(topic):
        truth = exercise.values()
        for step in exercise.steps:
            error = {step.name: float(truth[step.name]) * times or 0.1}
            values = worked(exercise.steps, None, error) | error
            marked = marks(exercise, {name: f"{float(v):.6g}" for name, v in values.items()})
            assert {name for name in marked if marked[name].verdict == "wrong"} <= {step.name}


@pytest.mark.parametrize(
    ("texts", "verdicts"),
    [
        # The lesson's 5/10 × 2/5 × 3/5 and 5/10 × 1/5 × 1/5, with a count missed or mistaken.
        ("1/2 0 3/5 0 1/2 1/5 1/5 1/50 0", "rwrcrrrrc"),
        ("1/2 1 1 1/2 1/2 1/5 1/5 1/50 25/26", "rwwcrrrrc"),
        ("1/2 1/5 1/5 1/50 1/2 1/5 1/5 1/50 1/2", "rwwcrrrrc"),
    ],
)
def test_an_honest_0_or_1_or_tie_is_carried(texts, verdicts):
    [exercise, _china] = exercises("query")
    typed = dict(zip((step.name for step in exercise.steps), texts.split(), strict=True))
    assert "".join(mark.verdict[0] for mark in marks(exercise, typed).values()) == verdicts
