"""Regression pins, taken from our own output. A hand-in finds its question by such a digest.

So changing the key of an answer, or drawing a variant differently, would outdate stored hand-ins.
"""

from typing import get_args

import pytest

from explorer.lesson import Lesson
from explorer.lesson.course_navigation import fingerprint
from explorer.lesson.practice import OwnTopic, PracticeSettings
from explorer.teaching.exercises import Topic
from explorer.teaching.free import FreeQuestion
from tests.problems import PROBLEMS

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
    ("gda", "lesson"): "d5edec2ad7fb906d",
    ("risk", "lesson"): "9b7731796448217f",
    ("separation", "lesson"): "123aad716f3ef699",
    ("free", "lesson"): "809111011fee57cd",
}
PAGE_PINS = {
    "given losses": "71752f23eb518f09",
    "table losses": "8a8eba5f9ede5754",
    "gda on rows": "949fc1661352bb2b",
    "qda on iris": "a439335fe3c03afc",
    "parabola": "57a56055e998dbaf",
    "dividend": "e6a78df74b6bf745",
    "scene": "d64fd25ceaecb328",
    "posterior": "9fb5c79f5293ebed",
    "marginal": "0122ef8724bfe533",
    "two nodes": "791ee3fbd9fec3b9",
    "evidence": "86a2d948432d254c",
    "explanation": "48f305cba5e9bc94",
    "soft": "acb5d85f5de70807",
    "clinic": "95ea7c1f1164047f",
    "naive network": "6df48b9eb3824021",
    "separation": "a9afbfec7e10b6af",
    "counted path": "6cbbc6441dfd0ad9",
    "smoothed path": "6838b91fad1f3520",
    "counted future": "3bb2cd8641257eb1",
    "given path": "776a97a668f7fa6c",
    "future": "76b59ec41dea0a2e",
    "absorption": "9aff1fa897d71460",
    "forward": "acac170596505c0c",
    "backward": "18e0d997367085f9",
    "viterbi": "4707208818f14dd8",
    "smoothing": "3e4fa8dfe7dc6e13",
    "prediction": "9f130c3f0cacb51a",
}


@pytest.mark.parametrize(("topic", "sample"), PINS)
def test_a_students_question_keeps_its_digest(topic, sample):
    free = FreeQuestion("How many?", number="3")
    asked = {"topic": topic, "variants": True, "student": "A", "free": free}
    lesson = Lesson.opening(sample).changed(PracticeSettings, asked)
    assert fingerprint(lesson) == PINS[topic, sample]


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_pages_question_keeps_its_digest(name):
    lesson = PROBLEMS[name].changed(PracticeSettings, {"variants": True, "student": "A"})
    assert fingerprint(lesson) == PAGE_PINS[name]


def test_every_topic_is_pinned():
    assert {topic for topic, _ in PINS} == {*get_args(Topic), *get_args(OwnTopic)}
