"""Each slip, worked by hand on the lesson's table."""

import math
from fractions import Fraction
from typing import get_args

import pandas as pd
import pytest

from explorer import NaiveBayes
from explorer.errors import InputError
from explorer.models.core.options import Options
from explorer.tables import samples
from explorer.tables.table import Table
from explorer.teaching.classifying import classifying
from explorer.teaching.conventions import explanations, of_model, of_table
from explorer.teaching.entry import Entry
from explorer.teaching.exercises import Topic, fresh
from explorer.teaching.marking import Mark, marks

QUERY = {"特征1": "2", "特征2": "80"}
FACTOR, PRODUCT, POSTERIOR = "p(特征1=2 | y=0)", "p(x, y=0)", "p(y=0 | x)"


def slips(model, query, entry):
    return [(found.name, *found.mistakes) for found in explanations(of_model(model, query), entry)]


def marked(frame, typed, query=QUERY, **options):
    return marks(classifying(NaiveBayes.fit(frame, **options), Table.of(frame), query), typed)


@pytest.mark.parametrize(
    "text", ["6/7", "12/14", "0.857", "0.86", "85.7%", "86 %", "０．８５７", "0,857"]
)
def test_sensible_rounding(lesson, text):
    assert marked(lesson, {POSTERIOR: text})[POSTERIOR] == Mark("right")


@pytest.mark.parametrize(
    ("step", "text", "alpha", "slips"),
    [
        (FACTOR, "2/10", 0, ("all rows",)),
        (FACTOR, "2/3", 0, ("reversed",)),
        (PRODUCT, "6/25", 0, ("no prior",)),
        (PRODUCT, "1.5", 0, ("added",)),
        (POSTERIOR, "0.12", 0, ("unnormalised",)),
        (FACTOR, "3/5", 1, ("reversed", "numerator")),  # (2+1)/(3+2) and (2+1)/5
        (FACTOR, "0.77", 0, ()),
        (POSTERIOR, "0.9", 0, ("digits",)),
    ],
)
def test_slips(lesson, step, text, alpha, slips):
    assert marked(lesson, {step: text}, alpha=alpha)[step] == Mark("wrong", slips)


def test_variance_and_deviation():
    frame = pd.DataFrame({"x": [1.0, 3, 5, 6.5, 8, 9], "y": list("000111")})  # μ = 3, σ² = 4
    density, root = "p(x=3 | y=0)", math.sqrt(2 * math.pi)
    for step, value, slip in [
        (density, 1 / (4 * root), "deviation"),
        (density, 1 / (math.sqrt(2) * root), "variance"),
        ("σ²(x | y=0)", 2, "root"),
    ]:
        assert marked(frame, {step: f"{value:.4f}"}, {"x": "3"})[step] == Mark("wrong", (slip,))


def test_an_error_carried_forward_counts_once(lesson):
    found = marked(lesson, {FACTOR: "2/10", PRODUCT: "0.06", POSTERIOR: "3/4"})
    assert [mark.verdict for mark in found.values()] == ["wrong", "carried", "carried"]


@pytest.mark.parametrize("topic", get_args(Topic))
def test_a_seed_gives_one_exercise(topic):
    assert fresh(topic, 1).values() == fresh(topic, 1).values() != fresh(topic, 2).values()


def test_an_exercise_agrees_with_the_model():
    exercise = fresh("smoothing", 4)
    query = dict(part.split("=") for part in exercise.task.values["query"].split(", "))
    answer = NaiveBayes.fit(exercise.table, alpha=1).explain(query)
    assert exercise.values()[POSTERIOR] == answer.posterior["0"]


def test_li_hangs_number_needs_a_smoothed_prior():
    query = {"X1": "2", "X2": "S"}
    [found] = explanations(
        of_table(samples.load("li_hang"), Options(), query), Entry.read("28/459")
    )
    assert (found.setting.options, found.name) == (Options(1, True), "p(x, y=-1)")


def test_a_slip_is_named_after_an_unrelated_error(lesson):
    assert marked(lesson, {FACTOR: "0.77", PRODUCT: "6/25"})[PRODUCT] == Mark(
        "wrong", ("no prior",)
    )


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("6/25", [("p(x, y=0)", "no prior")]),  # 2/5 × 3/5
        ("3/100", [("p(x, y=0)", "all rows")]),  # 5/10 × 2/10 × 3/10
        ("9/24", [("p(y=1 | x)", "added")]),  # 0.9 ÷ (1.5 + 0.9)
        ("0.777", []),
    ],
)
def test_the_slip_behind_a_homework_answer(lesson, typed, expected):
    query = {"特征1": "2", "特征2": "80", "类别": ""}
    assert slips(NaiveBayes.fit(lesson), query, Entry.read(typed)) == expected


@pytest.mark.parametrize("typed", ["2.12×10⁻¹¹⁹", "2.12x10^-119", "2.12 * 10^-119", "2.12E-119"])
def test_a_power_of_ten_is_read_as_it_is_shown(typed):
    assert Entry.read(typed).value == Fraction(212, 10**121)


@pytest.mark.parametrize("typed", ["2*", "1e999", "1/1e-999", "1/0"])
def test_what_cannot_be_an_answer_is_refused(typed):
    with pytest.raises(InputError, match="Write a fraction"):
        Entry.read(typed)


def test_a_slip_on_a_tiny_variance_divides_by_no_zero():
    table = pd.DataFrame({"a": [1e-100, 2.5e-100, 3.5e-100, 5.5e-100], "y": list("ppqq")})
    assert slips(NaiveBayes.fit(table), {"a": "2e-100"}, Entry.read("0.123")) == []
