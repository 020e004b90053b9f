"""Worked examples, with the books' own figures."""

from fractions import Fraction as F

import pandas as pd
import pytest

from explorer import NaiveBayes
from explorer.tables.samples import catalogue

QUERY = {"特征1": 2, "特征2": 80}


def test_the_lesson_prefers_class_0(lesson):
    model = NaiveBayes.fit(lesson)
    answer = model.explain(QUERY)
    assert model.kinds == {"序号": "ignore", "特征1": "category", "特征2": "category"}
    assert answer.joint == {"0": F(12, 100), "1": F(2, 100)}
    assert answer.posterior == {"0": F(6, 7), "1": F(1, 7)}
    assert answer.best == ("0",)


def test_the_lesson_smoothed(lesson):
    assert NaiveBayes.fit(lesson, alpha=1).explain(QUERY).posterior["0"] == F(3, 4)


def test_alpha_is_read_by_its_digits(lesson):
    joint = NaiveBayes.fit(lesson, alpha=0.1).explain(QUERY).joint
    assert joint["0"] == F(1, 2) * F(21, 53) * F(31, 53)


def test_the_lesson_has_a_tie(lesson):
    answer = NaiveBayes.fit(lesson).explain({"特征1": 1, "特征2": 60})
    assert answer.joint == {"0": F(1, 25), "1": F(1, 25)}
    assert answer.best == ("0", "1")


def test_without_row_10_class_1_is_vetoed(lesson):
    assert NaiveBayes.fit(lesson[:9]).explain(QUERY).joint == {"0": F(2, 15), "1": 0}


@pytest.mark.parametrize(
    ("options", "joint"),
    [
        ({}, {"1": F(1, 45), "-1": F(1, 15)}),
        ({"alpha": 1, "smooth_prior": True}, {"1": F(5, 153), "-1": F(28, 459)}),
    ],
)
def test_li_hang(sample, options, joint):
    model = NaiveBayes.fit(sample("li_hang"), **options)
    assert model.explain({"X1": 2, "X2": "S"}).joint == joint


def test_mitchell_does_not_play_tennis(sample):
    answer = NaiveBayes.fit(sample("play_tennis")).explain(catalogue()["play_tennis"].query)
    assert answer.joint == pytest.approx({"Yes": 0.0053, "No": 0.0206}, abs=5e-5)
    assert answer.posterior["No"] == pytest.approx(0.795, abs=5e-4)


def test_zhou_finds_a_good_melon(sample):
    answer = NaiveBayes.fit(sample("watermelon")).explain(catalogue()["watermelon"].query)
    # The book multiplies factors that it has rounded to three places.
    assert answer.joint == pytest.approx({"是": 0.052, "否": 6.80e-5}, rel=0.01)


def test_wikipedia_person():
    people = pd.DataFrame(
        {
            "height": [6, 5.92, 5.58, 5.92, 5, 5.5, 5.42, 5.75],
            "weight": [180, 190, 170, 165, 100, 150, 130, 150],
            "foot": [12, 11, 12, 10, 6, 8, 7, 9],
            "person": ["male"] * 4 + ["female"] * 4,
        }
    )
    answer = NaiveBayes.fit(people).explain({"height": 6, "weight": 130, "foot": 8})
    assert answer.joint == pytest.approx({"male": 6.1984e-9, "female": 5.3778e-4}, rel=3e-4)
