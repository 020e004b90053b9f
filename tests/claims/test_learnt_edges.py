import re
from random import Random

import numpy as np
import pytest

from explorer.lesson import Lesson
from explorer.lesson.graph import GraphSettings
from tests.claims.pages import opening, table

LEARNING = {"section": "tree"}


def test_it_finds_the_edge_of_xor(shown):
    page = shown("independence.page", opening("xor", graph=GraphSettings(**LEARNING)))
    assert "Every feature is joined" not in page.text
    page.click("tree", page.actions("tree")[0])
    assert page.session.lesson.graph.edges == (("x1", "x2"),)
    assert "Every feature is joined" in page.text and "100.0%" in page.text
    assert "No more than chance" not in page.text


def places(page):
    """List the graph's nodes from left to right."""
    return re.findall("<title>(.*?)</title>", page.components["graph"]["html"])


@pytest.mark.parametrize("section", ["tree", "pairs"])
@pytest.mark.parametrize("is_learnt", [True, False])
def test_nodes_keep_their_places_as_edges_are_struck_and_added(shown, section, is_learnt):
    page = shown("independence.page", opening("penguins", graph=GraphSettings(**LEARNING)))
    if is_learnt:
        page.click("tree", ["edges", "3"])
    page.session.change(GraphSettings, section=section)
    before, buttons = places(page.run()), page.actions("graph")
    edges = buttons[: len(buttons) // 2]  # the chain rule and the graph each have them all
    assert len(before) == 5 and len(edges) == 6
    for action in edges + Random(0).sample(edges, 6):
        page.click("graph", action)
        assert (places(page), page.actions("graph")) == (before, buttons)
    for assumption in ("Naive", "No assumption"):
        assert places(page.choose("Assumption", assumption)) == before


def test_edges_come_heaviest_first_and_a_loop_is_passed_over(shown):
    random = np.random.default_rng(0)
    a, d, y = random.integers(0, 2, (3, 2000))
    b = a ^ (random.random(2000) < 0.2)
    c = b ^ (random.random(2000) < 0.02)
    lesson: Lesson = table("a,b,c,d,y", zip(a, b, c, d, np.array(["p", "q"])[y], strict=True))
    lesson = lesson.with_role("y", "class").changed(GraphSettings, LEARNING)
    page = shown("independence.page", lesson)
    assert page.click("tree", ["edges", "2"]).session.lesson.graph.edges == (("b", "c"), ("a", "b"))
    assert "close a cycle" not in page.text
    page.click("tree", ["edges", "3"])
    assert "would close a cycle: a – c" in page.text and "No more than chance" in page.text
