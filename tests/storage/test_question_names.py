"""Regression pins, taken from our own output. A hand-in finds its question by such a digest.

So changing the key of an answer, or drawing a variant differently, would outdate stored hand-ins.
"""

from typing import get_args

import pytest

from explorer.lesson import Lesson
from explorer.lesson.course_navigation import fingerprint
from explorer.lesson.practice import OwnTopic, PracticeSettings
from explorer.teaching.exercises import Topic

PINS = {
    ("counts", "lesson"): "100540fc940fb55d",
    ("zero", "lesson"): "170ade9197f8a6b0",
    ("smoothing", "lesson"): "84a4262fba7c4981",
    ("missing", "lesson"): "12ef17d90405c002",
    ("gaussian", "lesson"): "8fc2a2d2919be863",
    ("markov", "lesson"): "de9afe7eec5ad91f",
    ("network", "lesson"): "c9fcea6e67b2b736",
    ("hidden", "lesson"): "a5bf4ce7c469f046",
    ("own", "lesson"): "13dae9c54ef6287d",
    ("query", "lesson"): "670b640430ee3851",
    ("query", "watermelon"): "10f1fc9e7f1ca5a8",
    ("query", "china"): "81096303c78b6f48",
}


@pytest.mark.parametrize(("topic", "sample"), PINS)
def test_a_students_question_keeps_its_digest(topic, sample):
    asked = {"topic": topic, "variants": True, "student": "A"}
    lesson = Lesson.opening(sample).changed(PracticeSettings, asked)
    assert fingerprint(lesson) == PINS[topic, sample]


def test_every_topic_is_pinned():
    assert {topic for topic, _ in PINS} == {*get_args(Topic), *get_args(OwnTopic)}
