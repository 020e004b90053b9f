import numpy as np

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


def test_edges_come_heaviest_first_and_a_loop_is_passed_over(shown):
    random = np.random.default_rng(0)
    a, d, y = random.integers(0, 2, (3, 2000))
    b = a ^ (random.random(2000) < 0.2)
    c = b ^ (random.random(2000) < 0.02)
    lesson: Lesson = table("a,b,c,d,y", zip(a, b, c, d, np.array(["p", "q"])[y], strict=True))
    lesson = lesson.with_role("y", "class").changed(GraphSettings, LEARNING)
    page = shown("independence.page", lesson)
    assert page.click("tree", ["edges", "2"]).session.lesson.graph.edges == (("b", "c"), ("a", "b"))
    assert "close a loop" not in page.text
    page.click("tree", ["edges", "3"])
    assert "would close a loop: a – c" in page.text and "No more than chance" in page.text
