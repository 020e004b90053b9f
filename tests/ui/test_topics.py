from dataclasses import replace

import pytest

from explorer.lesson import Lesson
from explorer.lesson.graph import GraphSettings
from explorer.lesson.markov import MarkovSettings
from explorer.lesson.priors import PriorSettings
from explorer.models.markov.typed import TypedChain
from explorer.tables.samples import catalogue
from tests.shown import Shown

TEXTS = ["china", "spam_en", "spam_zh"]


def opening(**parts):
    return replace(Lesson.opening(), **parts)


@pytest.mark.parametrize("key", [key for key in catalogue() if key not in TEXTS])
def test_independence_and_priors_on_every_sample(shown, key):
    lesson = Lesson.opening(key)
    page = shown("independence.page", lesson)
    assert "Joint distribution" in page.choose("Section", "Mutual information").text
    page.choose("Section", "Copy a column")
    assert "Two copies" in page.run().text
    expected = {
        "xor": "is a tie",
        "iris": "held at their estimates",
        "breast_cancer": "needs categories",
    }
    assert expected.get(key, "draws lie between") in shown("priors.page", lesson).text


def test_copying_on_a_table_too_small_for_exponents_offers_a_larger_one():
    page = Shown.of("independence", opening(graph=GraphSettings(section="copy")))
    assert "Weighted" in page.text and "too small" in page.text
    page.click("copying", ["larger"])
    assert "Weighted" in page.text and "too small" not in page.text


def test_the_lesson_with_no_assumption_and_with_an_unknown_parent(shown):
    lesson = opening(graph=GraphSettings(edges=None))
    assert "5/10 × 2/3 × 3/5 = 0.2" in shown("independence.page", lesson).text
    text = shown("independence.page", replace(lesson, query={"特征1": "2"})).text
    assert "5/10 × 2/5 = 0.2" in text
    assert "summed over: 特征2" in text


def test_an_edge_against_the_column_order_is_worked(shown):
    lesson = opening(graph=GraphSettings(edges=(("特征1", "特征2"),)))
    assert "5/10 × 2/2 × 2/5 = 0.2" in shown("independence.page", lesson).text


def test_a_copy_in_the_graph(shown):
    assert (
        "94.7%" in shown("independence.page", opening(graph=GraphSettings((), (), "特征2", 1))).text
    )


def test_no_proper_prior_and_no_rows(shown):
    assert "no proper prior" in shown("priors.page", opening(priors=PriorSettings(alpha=0))).text
    assert "0/0 → 1/3" in shown("priors.page", opening(priors=PriorSettings(rows=0))).text


@pytest.mark.parametrize(
    ("chain", "words"),
    [
        (MarkovSettings(), "8/18 × 4/7 × 4/7 × 1/7"),
        (
            MarkovSettings("characters", "学而时习之，不亦说乎？有朋自远方来，不亦乐乎？"),
            "12 of 18 states",
        ),
        (MarkovSettings("words", "a a b"), "Nothing ever follows b"),
        (MarkovSettings("words", ""), "Type or paste a sequence"),
        (MarkovSettings("words", "<b> $x$ <b> ? $x$", probe="c"), "“c” is not a state"),
        (MarkovSettings("column"), "Absorbing"),
        (MarkovSettings("matrix", matrix=TypedChain.from_text("a: 0 1\nb: 1 0")), "period 2"),
        (MarkovSettings("matrix", matrix=TypedChain.from_text("a: 1")), "Absorbing"),
    ],
)
def test_markov(shown, chain, words):
    page, texts = shown("markov.page", opening(markov=chain)), []
    for section in ("path", "future", "ends", "orders"):
        page.session.change(MarkovSettings, section=section)
        texts.append(page.run().text)
    assert words in " ".join(texts)


@pytest.mark.parametrize("key", TEXTS)
def test_pages_that_cannot_use_text_say_so(shown, key):
    lesson = Lesson.opening(key)
    assert "A graph cannot use text" in shown("independence.page", lesson).text
    assert "Text is held at its estimates" in shown("priors.page", lesson).text
