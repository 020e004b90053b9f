from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from htpy import fragment

from explorer import NaiveBayes
from explorer.lesson import Lesson
from explorer.lesson.evaluation import EvaluationSettings
from explorer.models.core.options import Options
from explorer.models.evaluation.folds import HeldOutAnswers
from explorer.models.evaluation.predictions import predict
from explorer.models.evaluation.scores import Scores
from explorer.models.evaluation.verdict import Verdict
from explorer.tables.table import Table
from explorer.ui.evaluate.figures.comparison import alpha_effect, calibration_sentence
from explorer.ui.evaluate.figures.predictions import preview
from explorer.ui.evaluate.figures.verdict import meaning
from tests.claims.pages import claims, opening, table

Y = np.arange(200) % 2


def scores(claimed=0.9, ties=0, **right):
    """Score models that are right on just the given rows, of 200 in two equal classes."""
    held_out = {}
    evaluation = SimpleNamespace(y=Y, held_out=held_out, leaves_one_out=False)
    evaluation.run = lambda step, *given: step(*given)
    evaluation.labels = ("p", "q")
    for key, rows in {"commonest": range(0, 200, 2), **right}.items():
        predicted = np.where(np.isin(np.arange(200), rows), Y, 1 - Y)
        predicted[:ties] = -2
        posteriors = np.where(predicted == np.array([[0], [1]]), claimed, 1 - claimed)
        held_out[key] = HeldOutAnswers(predicted, posteriors, models=[key], surprises=np.ones(200))
    return {key: Scores.of(evaluation, key) for key in held_out}


@pytest.mark.parametrize(
    ("right", "words"),
    [
        ({"nb": range(104), "gda": range(108)}, "No model clearly beats"),
        ({"nb": range(180)}, "Naive Bayes suits this table"),
        ({"nb": range(180), "gda": range(150)}, "Naive Bayes suits this table"),
        ({"nb": range(150), "gda": range(180)}, "GDA is best here"),
        ({"nb": range(150), "tan": range(180), "aode": range(178)}, "too close to call with AODE"),
        ({"nb": range(150), "tan": range(180), "aode": range(160)}, "TAN is best here"),
        ({"nb": range(180), "gda": range(178)}, "GDA (89.0%) and Naive Bayes (90.0%) are too"),
        ({"nb": range(178), "gda": range(180)}, "GDA (90.0%) and Naive Bayes (89.0%) are too"),
        # GDA has every row of the baseline and ten more. Naive Bayes has more, but other ones.
        ({"nb": range(112), "gda": [*range(20), *range(0, 200, 2)]}, "too close to call"),
    ],
)
def test_the_meaning_of_the_scores(right, words):
    assert words in meaning(Verdict.of(scores(**right)))


@pytest.mark.parametrize(
    ("claimed", "ties", "expected"),
    [(0.99, 0, {"over"}), (0.91, 0, set()), (0.6, 0, set()), (0.9, 2, {"left out"})],
)
def test_confidence(claimed, ties, expected):
    sentence = calibration_sentence(scores(claimed, ties, nb=range(180))["nb"])
    assert claims(sentence, {"over": "overconfident", "left out": "are left out"}) == expected


@pytest.mark.parametrize(
    ("key", "accuracies", "sentence"),
    [
        ("iris", {0: 0.9, 1: 0.9}, "Here α changes no answer. It acts on counts only."),
        ("lesson", {0: 0.9, 1: 0.9}, "Every α that was tried gives the same accuracy."),
        ("lesson", {0: 0.8, 1: 0.9}, ""),
        ("lesson", {}, ""),
    ],
)
def test_what_alpha_does(sample, key, accuracies, sentence):
    assert alpha_effect(NaiveBayes.fit(sample(key)), accuracies) == sentence


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["u,p", "v,q"] * 20, {"one out"}),
        (["u,p", "v,q"] * 21, {"folds"}),
        (["u,p"] * 5 + ["v,q"], {"one out", "unfitted"}),
    ],
)
def test_the_method(shown, rows, expected):
    sentences = {
        "one out": "trained on all the others",
        "folds": "in 10 stratified folds",
        "unfitted": "Some folds could not be fitted",
    }
    assert (
        claims(
            shown("evaluate.page", table("a,y", rows)).choose("Section", "All figures").text,
            sentences,
        )
        == expected
    )


def test_the_page_explains_a_flat_line(shown):
    lesson = replace(opening("iris"), evaluation=EvaluationSettings(section="columns"))
    assert "α changes no answer" in shown("evaluate.page", lesson).text


PREDICTING = {
    "absent": "absent or empty",
    "unseen value": "never seen are skipped",
    "undecided": "a tie or no answer",
    "unseen class": "not in the training data",
    "scored": "that came with a class",
}


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        ({}, set()),
        ({"特征1": "?"}, {"absent"}),
        ({"特征1": "9"}, {"unseen value"}),
        ({"特征1": "1", "特征2": "60"}, {"undecided"}),  # both products are 1/25
        ({"类别": "0"}, {"scored"}),
        ({"类别": "7"}, {"scored", "unseen class"}),
    ],
)
def test_the_notes_on_predictions(lesson, columns, expected):
    rows = Table.of(pd.DataFrame([{"特征1": "2", "特征2": "80", **columns}]))
    found = predict(NaiveBayes.fit(lesson), rows, rows, np.arange(1), "prediction")
    assert claims(str(fragment[preview(found, "TAN", "new.csv", False)]), PREDICTING) == expected


@pytest.mark.parametrize(
    ("model", "chained"),
    [
        ("nb", False),
        ("tan", False),
        ("logistic", False),
        ("weighted", False),
        ("gda", True),
        ("aode", True),
    ],
)
def test_pushes_are_said_to_be_chained_only_where_columns_share_a_factor(shown, model, chained):
    chosen = {
        "options": Options(model=model, alpha=1),
        "evaluation": EvaluationSettings(cell=(0, 0)),
    }
    text = shown("evaluate.page", replace(Lesson.opening("iris"), **chosen)).text
    assert "How each factor moves the odds" in text
    assert ("given the columns before it" in text) == chained


def test_ten_rows_are_too_few_and_the_baseline_has_one_figure(shown):
    page = shown("evaluate.page", opening())
    assert "10 rows are too few" in page.text
    assert "majority class gets 50.0%" in page.text and "dashed line, 50.0%" in page.text
    page.click("verdict", ["sample"])
    assert "too few" not in page.text and "beats Naive Bayes" in page.text


def test_forty_rows_can_be_enough_and_one_click_takes_the_winner(shown):
    page = shown("evaluate.page", opening("xor"))
    assert "too few" not in page.text
    assert "Dependent within a class: “x1” with “x2”." in page.text
    assert "use α = 1 here" in page.choose("Section", "All figures").text
    options = page.click("contest", ["use", "tan"]).session.lesson.options
    assert (options.model, options.alpha) == ("tan", 1)
    assert "See where TAN errs" in page.text and "use α = 1 here" not in page.text
