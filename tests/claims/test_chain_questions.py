"""What the Markov page and its export say of classes, ended journeys and unobserved steps."""

from dataclasses import replace

import pytest

from explorer.lesson import Lesson
from explorer.lesson.markov import MarkovSettings, Start
from explorer.models.markov.typed import TypedChain
from tests.documents import exported
from tests.shown import Shown

HIDDEN = TypedChain(
    ("0", "1"), (("0.4", "0.6"), ("0.8", "0.2")), ("0.3", "0.7"), ("a", "b"),
    (("0.9", "0.1"), ("0.5", "0.5")), "a ?",
)  # fmt: skip


def page_of(settings):
    return Shown.of("markov", replace(Lesson.opening(), markov=settings))


@pytest.mark.parametrize(
    ("matrix", "sentences"),
    [
        ("a: 0.5 0.5\nb: 1 0", ["Irreducible and aperiodic", "{a, b}: recurrent"]),
        ("a: 0 1\nb: 1 0", ["Irreducible, with period 2"]),
        ("a: 0 1\nb: 0 1", ["Reducible: 2", "{a}: transient, and never", "{b}: recurrent"]),
        ("a: 0 1 0\nb: 0.5 0 0.5\nc: 0 0 1", ["{a, b}: transient (can be left), period 2"]),
    ],
)
def test_the_classes(matrix, sentences):
    page = page_of(MarkovSettings("matrix", matrix=TypedChain.from_text(matrix), section="future"))
    for text in (page.text, exported("markov", page.session, "html")):
        assert [sentence for sentence in sentences if sentence not in text] == []


def test_journeys_that_end_stay_ended():
    text = "home cart paid\nhome gone\nhome cart home cart gone"
    page = page_of(MarkovSettings(text=text, section="future", future_start=Start("state", "home")))
    assert "p₂(gone) = 3/4 × 1/3 + 0 × 1/4 + 1/4 × 1 = 1/2" in page.text


@pytest.mark.parametrize("sweep", ["forward", "backward", "viterbi", "smoothed"])
def test_an_unobserved_step_is_predicted(sweep):
    page = page_of(MarkovSettings("hidden", hidden=HIDDEN, sweep=sweep))
    lines = ["p(x₂=0 | o) = 97/155", "p(o₂=a | o) = 97/155 × 0.9 + 58/155 × 0.5 = 1163/1550"]
    assert "p(? | j) = 1" in page.text
    assert all(line in page.text for line in lines) == (sweep in ("forward", "smoothed"))
    assert "1163/1550" in exported("markov", page.session, "md")


def test_a_symbol_named_with_a_question_mark_is_observed():
    page = page_of(MarkovSettings("hidden", hidden=replace(HIDDEN, symbols=("a", "?"))))
    assert "? is one of the symbols" in page.text
    assert "Prediction" not in page.text
    assert "= 0.1548" in page.text  # 0.388 × 0.1 + 0.232 × 0.5


def test_an_impossible_sequence_predicts_nothing():
    never_a = replace(HIDDEN, emissions=(("0", "1"), ("0", "1")))
    page = page_of(MarkovSettings("hidden", hidden=never_a))
    assert "is impossible" in page.text and "Prediction" not in page.text
    assert "Prediction" not in exported("markov", page.session, "md")
