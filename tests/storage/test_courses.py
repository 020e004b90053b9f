"""A course and a hand-in open as they were saved, and anything else gets a message."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.course import Course, CourseStep
from explorer.lesson.course_navigation import as_step
from explorer.locales import LANGUAGES
from explorer.storage import courses, hand_ins, lessons
from explorer.tables import edits
from tests.classes import paper
from tests.lessons import uploaded
from tests.test_docs import blocks

FORMATS = Path(__file__).parents[1] / "formats"
COURSE = (FORMATS / "course1.json").read_bytes()
HAND_IN = (FORMATS / "hand_in1.json").read_bytes()
MINE = b"sky,wind,walk\n" + b"sun,calm,yes\nrain,gusty,no\n" * 6 + b"secret,calm,no\n"


def reopened(course):
    return courses.from_file(courses.to_file(course).encode())


def cells(lesson):
    return lesson.data.table.frame().to_numpy().tolist()


def test_the_samples_of_version_1_open_and_are_marked():
    course = courses.from_file(COURSE)
    assert [step.route for step in course.steps] == ["", "practice", "priors"]
    assert course.steps[0].task["zh"] == "改问下雨天。"
    assert cells(course.steps[1].lesson)[2] == ["rain", "yes"]
    # By hand: 2/5, then (2 + 1)/(2 + 2) and not 2/2, and 2/5 × 2/2 carries that error.
    marked = paper(course, "a.json", hand_ins.from_file(HAND_IN))
    verdicts = [step.verdict for step in marked.questions[1]]
    assert verdicts == ["right", "wrong", "carried", "unreadable", "empty", "empty", "empty"]
    assert "unsmoothed" in marked.questions[1][1].mistakes
    assert marked.score() == (2, 7)


def test_the_samples_of_version_2_open_and_are_written_as_they_were():
    files = [(FORMATS / name).read_bytes() for name in ("course2.json", "hand_in2.json")]
    course, handed = courses.from_file(files[0]), hand_ins.from_file(files[1])
    assert course.steps[0].caption == "**Five** days.\nWhat is $p(y | x)$?"
    assert reopened(course).steps[0].caption == course.steps[0].caption
    marked = paper(course, "a.json", handed)
    assert (marked.student_number, marked.score()) == ("007", (2, 7))
    assert json.loads(hand_ins.to_file(handed)) == json.loads(files[1])


def test_a_table_is_stored_once_however_its_steps_change_it():
    lesson = uploaded("mine.csv", MINE)
    shorter = replace(lesson, data=edits.delete_row(lesson.data, 0))
    shown = [lesson, shorter, lesson.with_role("wind", "class"), uploaded("mine.csv", MINE)]
    course = Course("Mine", tuple(as_step("", own, False) for own in shown))
    assert courses.to_file(course).count("secret") == 1
    again = reopened(course)
    assert [cells(step.lesson) for step in again.steps] == list(map(cells, shown))
    assert [step.lesson.data.target for step in again.steps] == ["walk", "walk", "wind", "walk"]
    assert courses.is_same(again, course)


def test_a_course_holds_no_row_that_none_of_its_steps_shows():
    lesson = uploaded("mine.csv", MINE)
    cleaned = replace(lesson, data=edits.delete_row(lesson.data, 12))
    steps = (
        as_step("", lesson, False),
        as_step("", cleaned, False),
        as_step("markov", lesson, False),
    )
    assert "secret" not in courses.to_file(reopened(Course("", steps)).without_step(0))


def test_the_tour_is_a_course_in_every_language_and_fits_a_link():
    tour = courses.tour()
    assert all(set(step.caption) == set(step.task) == set(LANGUAGES) for step in tour.steps)
    linked = courses.from_file(lessons.unpacked(courses.to_link(tour)))
    assert courses.is_same(linked, tour)
    # The pages that released links name by number, and then the newer ones.
    first, graph = "", "independence"
    assert [step.route for step in linked.steps] == [
        *[first, "boundaries", first, first, first, "boundaries", "priors", graph, graph, graph],
        *["markov", "practice", "network", "markov"],
    ]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (b'"version": 1,\n', b'"version": 3,\n', "course is from a newer"),
        (b'"Five days."', b"5", "at steps.0.caption"),
        (b"Five days.", b"x" * 601, "at steps.0.caption"),
        (b"Five days.", rb"\ud800", "at steps.0.caption"),
        (b'"walks": {', b'"other": {', "at tables"),
        (b'["rain", "yes"]', b'["rain"]', "at tables"),
        (b'"priors"', b'"nowhere"', "Step 3: This lesson is cut off or altered"),
        (b"\n }\n}", b"", "at JSON"),
    ],
)
def test_a_damaged_course_is_a_message(old, new, said):
    content = COURSE.replace(old, new)
    assert courses.is_course_file(content)
    with pytest.raises(InputError, match=said):
        courses.from_file(content)


def test_the_limits_of_a_course():
    step = CourseStep("", Lesson.opening())
    assert len(reopened(Course("", (step,) * 50)).steps) == 50
    with pytest.raises(InputError, match="at most 50 steps"):
        courses.check(Course("", (step,) * 51))
    large = uploaded("large.csv", b"a,y\n" + b"u,v\n" * 100_001)
    with pytest.raises(InputError, match="200,000 cells in all, and these have 200,002"):
        courses.check(Course("", (CourseStep("", large),)))
    with pytest.raises(InputError, match="no steps"):
        reopened(Course())


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"version": 3}, "newer"),
        ({"student_number": "7"}, "at student_number"),
        ({"version": 2, "student_number": 7}, "at student_number"),
        ({"marks": 100}, "at marks"),
        ({"student": " "}, "at student"),
        ({"student": "\ud800"}, "at student"),
        ({"format": "a table"}, "not a hand-in"),
        ({"answers": [{"step": 2, "question": "q", "typed": {"p": "9" * 41}}]}, "at answers.0"),
    ],
)
def test_a_damaged_hand_in_is_a_message(changes, said):
    with pytest.raises(InputError, match=said):
        hand_ins.from_file(json.dumps(json.loads(HAND_IN) | changes).encode())


def test_the_manuals_example_opens():
    [example] = blocks("docs/reference/courses.md", "json")
    assert list(courses.from_file(example.encode()).questions) == [1]


def test_a_file_of_too_many_steps_is_told_the_limit():
    state = {"format": courses.FORMAT, "version": 1, "id": "long"}
    step = {"lesson": {"version": 2}}
    assert len(courses.from_state({**state, "steps": [step] * 50}).steps) == 50
    with pytest.raises(InputError, match="51 steps, and the limit is 50"):
        courses.from_state({**state, "steps": [step] * 51})
