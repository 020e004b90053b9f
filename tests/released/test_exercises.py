"""Regression pins: the exercise that each topic and seed gave in the release that introduced it.

A link holds only the topic and the seed, so these must never change.
"""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from explorer.lesson.practice import PracticeSettings
from explorer.tables import samples

HERE = Path(__file__).parent
PINS = json.loads((HERE / "exercises.version1.json").read_text(encoding="utf-8"))
GRAPHICAL = json.loads((HERE / "exercises.version2.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", PINS)
def test_a_topic_and_a_seed_give_the_released_exercise(name):
    topic, seed = name.split()
    exercise = PracticeSettings(topic, int(seed)).exercise(samples.load("lesson"), 0)
    table = exercise.table
    rows = [exercise.sequence] if table is None else table.frame().to_numpy().tolist()
    assert " / ".join(map(" ".join, rows)) == PINS[name]["rows"]
    assert list(exercise.values().items()) == [
        (step, Fraction(value) if isinstance(value, str) else pytest.approx(value))
        for step, value in PINS[name]["steps"].items()
    ]


@pytest.mark.parametrize("name", GRAPHICAL)
def test_a_network_or_an_hmm_has_its_released_answers(name):
    topic, seed = name.split()
    exercise = PracticeSettings(topic, int(seed)).exercise(samples.load("lesson"), 0)
    assert [(step, str(value)) for step, value in exercise.values().items()] == list(
        GRAPHICAL[name].items()
    )
