"""The sentence that leads from the first page's answer. The lesson's figures are worked by hand.

Plain counts give 2/5 × 3/5 against 1/5 × 1/5, which is 6/7. With α = 1 they give 3/8 × 4/8 against
2/8 × 2/8, which is 3/4, and with α = 2, 4/11 × 5/11 against 3/11 × 3/11, which is 20/29.
"""

import html
import re
from dataclasses import replace

import pytest

from explorer.lesson.given import GivenSettings
from explorer.lesson.graph import GraphSettings
from explorer.lesson.priors import PriorSettings
from explorer.models.core.options import Options
from tests.claims.pages import opening, table

LESSON = "The first page gives 85.7% for class 0. "
SAME_GRAPH = "This graph is the same model, until you add an edge between features."
TIE = "The first page has a tie, with 50.0% for class 0. "
FULL = GraphSettings(edges=None)
# Each class lacks one of the query's values.
ALL_ZERO = replace(
    table("a,b,y", ["u,u,p", "u,u,p", "v,v,q", "v,v,q"]),
    query={"a": "u", "b": "v"},
    options=Options(),
)


def sentence(page):
    return html.unescape(re.sub("<[^>]+>", "", page.components["comparison"]["html"]))


@pytest.mark.parametrize(
    ("lesson", "expected"),
    [
        (opening(), LESSON + SAME_GRAPH),
        (opening(options=Options(1)), "The first page gives 75.0% for class 0. " + SAME_GRAPH),
        # Mitchell, Machine Learning, 6.9.1.
        (opening("play_tennis"), "The first page gives 79.5% for class No. " + SAME_GRAPH),
        (opening(graph=FULL), LESSON + "Here it is 100.0%, because features are joined by edges."),
        (
            opening(graph=GraphSettings(copied="特征2", copies=1)),  # 18/19
            LESSON + "Here it is 94.7%, because a column is copied.",
        ),
        (
            opening(graph=GraphSettings(edges=(("特征2", "特征2′"),), copied="特征2", copies=1)),
            LESSON + "Here it is also 85.7%, although features are joined by edges, "
            "and a column is copied.",
        ),
        (
            opening(graph=GraphSettings(columns=("特征1",))),  # 2/5 against 1/5
            LESSON + "Here it is 66.7%, because the graph has 1 of 2 features.",
        ),
        (opening("xor"), TIE + SAME_GRAPH),
        (
            opening("xor", graph=FULL),
            TIE + "Here it is 0.0%, because features are joined by edges.",
        ),
        (
            opening(options=Options(model="tan")),
            "The first page gives 100.0% for class 0. "
            "Here it is 85.7%, because the first page uses TAN.",
        ),
        (opening(given=GivenSettings(on=True)), ""),
        (ALL_ZERO, ""),
    ],
)
def test_independence(shown, lesson, expected):
    assert sentence(shown("independence.page", lesson)) == expected


def test_discretised_numbers_are_a_reason_only_if_the_query_has_one(shown):
    assert "numbers are discretised" in sentence(shown("independence.page", opening("iris")))
    asking = opening("penguins", query={"island": "Dream"})
    assert sentence(shown("independence.page", asking)).endswith(SAME_GRAPH)


@pytest.mark.parametrize(
    ("lesson", "expected"),
    [
        (opening(), LESSON + "Here it is 75.0%, because smoothing is α = 1 in place of 0."),
        (opening(priors=PriorSettings(alpha=0)), LESSON + "It is the same here."),
        (
            opening(options=Options(2)),
            "The first page gives 69.0% for class 0. It is the same here.",
        ),
        (
            opening(options=Options(2), priors=PriorSettings(alpha=1)),
            "The first page gives 69.0% for class 0. "
            "Here it is 75.0%, because smoothing is α = 1 in place of 2.",
        ),
        (
            opening(priors=PriorSettings(tenfold=True)),  # 21 × 31 against 11 × 11
            LESSON + "Here it is 84.3%, because smoothing is α = 1 in place of 0, "
            "and each row counts ten times.",
        ),
        (
            opening(options=Options(1), priors=PriorSettings(rows=0)),
            "The first page gives 75.0% for class 0. "
            "Here it is 50.0%, because 0 of the 10 rows are used.",
        ),
        (
            opening("xor"),
            TIE + "Here it is also 50.0%, although smoothing is α = 1 in place of 0.",
        ),
        (
            opening(options=Options(model="tan"), priors=PriorSettings(alpha=0)),
            "The first page gives 100.0% for class 0. "
            "Here it is 85.7%, because the first page uses TAN.",
        ),
        (
            ALL_ZERO,
            "The first page has no answer. "
            "Here class p has 50.0%, because smoothing is α = 1 in place of 0.",
        ),
        (
            replace(ALL_ZERO, options=Options(1), priors=PriorSettings(alpha=0)),
            "The first page has a tie, with 50.0% for class p. "
            "Here there is no answer, because smoothing is α = 0 in place of 1.",
        ),
    ],
)
def test_priors(shown, lesson, expected):
    assert sentence(shown("priors.page", lesson)) == expected


@pytest.mark.parametrize(("route", "key"), [("independence", "network"), ("priors", "curves")])
def test_a_button_smooths_when_every_product_is_zero(shown, route, key):
    page = shown(f"{route}.page", replace(ALL_ZERO, priors=PriorSettings(alpha=0)))
    assert "every product is zero" in page.text
    [fix] = page.actions(key)
    page.click(key, fix)
    assert "every product is zero" not in page.text and "50.0%" in page.text
    assert not page.actions(key)
