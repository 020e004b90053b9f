"""Regression pins: stored answers to every kind of question, from the release of format version 2.

Never regenerate them. The course has each topic, texts under both models, bins, cuts, word counts
and each textbook problem. Ada typed the right answer in all 168 boxes of her own variants.
"""

import json
import subprocess
import sys
from pathlib import Path

from explorer.lesson.course_navigation import fingerprint, set_for
from explorer.lesson.hand_ins import hand_in
from explorer.lesson.questions import Question
from explorer.storage import course_records, courses, hand_ins, lessons
from explorer.teaching.marking import marks
from explorer.ui.course.results_figures import results
from tests.classes import paper

HERE = Path(__file__).parent
STORED = json.loads((HERE / "questions.version2.json").read_text(encoding="utf-8"))

# This runs in a process of its own, since many messages are made when their module is imported.
REWORDED = """
from explorer import locales

as_written = locales.Message.__new__
locales.Message.__new__ = lambda cls, text, /, **values: as_written(cls, f"«{text}»", **values)

class Catalogue:
    def get(self, text, default):
        return f"‹{text}›"

locales._catalogue = lambda code: Catalogue()
locales.language.set("zh")

from explorer.teaching.exercises import fresh
from tests.released import test_answers as pins

assert locales._(fresh("counts", 0).task).startswith("‹«")
pins.test_the_hand_in_earns_full_marks()
pins.test_the_sitting_in_the_browser_has_all_its_answers()
pins.test_the_lesson_has_its_attempt()
"""


def test_the_hand_in_earns_full_marks():
    handed = hand_ins.from_file(json.dumps(STORED["hand_in"]).encode())
    marked = paper(courses.from_state(STORED["course"]), "ada.json", handed)
    assert (marked.score(), marked.outdated) == ((168, 168), ())


def test_the_sitting_in_the_browser_has_all_its_answers():
    sitting, _ = course_records.from_record(json.dumps(STORED["sitting"]), {})
    assert paper(sitting.course, "", hand_in(sitting, "zh")).score() == (168, 168)
    for step in sitting.course.steps:
        lesson = set_for(step, "Ada")
        attempt, shown = sitting.answers[fingerprint(lesson)], Question.of(lesson).exercise("zh")
        assert attempt.exercise == lesson.practice.name_of(shown)
        assert list(attempt.typed) == [box.name for box in shown.steps]
        assert attempt.helped == {shown.steps[0].name: 1}


def test_the_lesson_has_its_attempt():
    lesson = lessons.from_state(STORED["lesson"]).lesson
    exercise = Question.of(lesson).exercise("zh")
    attempt = lesson.practice.attempt_at(lesson.practice.name_of(exercise))
    verdicts = [mark.verdict for mark in marks(exercise, attempt.typed).values()]
    assert verdicts == ["right"] * len(exercise.steps)


def test_a_sitting_is_stored_under_its_released_keys():
    sitting, _ = course_records.from_record(json.dumps(STORED["sitting"]), {})
    written = json.loads(course_records.to_record(sitting).text)
    for part in ("sitting", "answers"):
        assert written[part] == STORED["sitting"][part]


def test_all_of_it_outlasts_a_rewording_of_every_message():
    run = subprocess.run(
        [sys.executable, "-c", REWORDED], cwd=HERE.parents[1], capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr


def test_the_teacher_sees_an_answers_title_and_not_its_key():
    course = courses.from_state(STORED["course"])
    marked = paper(course, "", hand_ins.from_file(json.dumps(STORED["hand_in"]).encode()))
    shown = "".join(str(results(course, [marked], [], "en", number)) for number in course.questions)
    assert "p(“shanghai” | y=no)" in shown
    assert "p(words: " not in shown
