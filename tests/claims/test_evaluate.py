from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from explorer import NaiveBayes
from explorer.lesson.evaluation import EvaluationSettings
from explorer.models.evaluation.cross_validation import HeldOutAnswers
from explorer.models.evaluation.scores import Scores
from explorer.ui.evaluate.figures.comparison import alpha_effect, meaning, trust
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
        held_out[key] = HeldOutAnswers(predicted, posteriors, models=[key])
    return {key: Scores.of(evaluation, key) for key in held_out}


@pytest.mark.parametrize(
    ("right", "words"),
    [
        ({"nb": range(104), "gda": range(108)}, "No model clearly beats"),
        ({"nb": range(180)}, "Naive Bayes suits this table"),
        ({"nb": range(180), "gda": range(150)}, "Naive Bayes suits this table"),
        ({"nb": range(150), "gda": range(180)}, "GDA suits this table better"),
        ({"nb": range(180), "gda": range(178)}, "GDA (89.0%) and Naive Bayes (90.0%) are too"),
        ({"nb": range(178), "gda": range(180)}, "GDA (90.0%) and Naive Bayes (89.0%) are too"),
        # GDA has every row of the baseline and ten more. Naive Bayes has more, but other ones.
        ({"nb": range(112), "gda": [*range(20), *range(0, 200, 2)]}, "too close to call"),
    ],
)
def test_the_meaning_of_the_scores(right, words):
    assert words in meaning(scores(**right))


@pytest.mark.parametrize(
    ("claimed", "ties", "expected"),
    [(0.99, 0, {"over"}), (0.91, 0, set()), (0.6, 0, set()), (0.9, 2, {"left out"})],
)
def test_confidence(claimed, ties, expected):
    sentence = trust(scores(claimed, ties, nb=range(180))["nb"])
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
    assert claims(shown("evaluate.page", table("a,y", rows)).text, sentences) == expected


def test_the_page_explains_a_flat_line(shown):
    lesson = replace(opening("iris"), evaluation=EvaluationSettings(section="columns"))
    assert "α changes no answer" in shown("evaluate.page", lesson).text
