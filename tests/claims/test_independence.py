from dataclasses import replace
from itertools import product

import pytest

from explorer.lesson.graph import GraphSettings
from explorer.models.core.options import Options
from explorer.tables import edits
from tests.claims.pages import claims, opening, said, table

PAGE = "independence.page"
PAIRS = {
    "one": "The most dependent pair is “a” and “b”",
    "several": "3 pairs are equally the most dependent",
    "none": "No pair shows even 0.01 bits",
    "few": "too few rows",
    "alone": "takes two features",
}
EVERY = list(product("uv", "uv", "uv", "pq"))


@pytest.mark.parametrize(
    ("header", "rows", "expected"),
    [
        ("a,b,c,y", EVERY * 3, {"none"}),
        ("a,b,c,y", EVERY * 2, {"none", "few"}),
        ("a,b,c,y", [(a, a, c, y) for a, _, c, y in EVERY] * 3, {"one"}),
        ("a,b,c,y", [(a, a, a, y) for a, _, _, y in EVERY] * 3, {"several"}),
        ("a,y", [(a, y) for a, _, _, y in EVERY], {"alone"}),
    ],
)
def test_dependence(shown, header, rows, expected):
    page = shown(PAGE, table(header, rows))
    assert not claims(said(page), PAIRS)
    assert claims(said(page.choose("Section", "Mutual information")), PAIRS) == expected


def test_too_few_rows_for_one_pair_or_for_several(shown):
    def text(sample):
        return shown(PAGE, opening(sample)).choose("Section", "Mutual information").text

    assert "too few rows to show whether these two features" in text("lesson")
    assert "For 6 of the 6 pairs" in text("play_tennis")


def test_a_section_closes_again(shown):
    page = shown(PAGE).choose("Section", "Mutual information")
    assert "pair" in page.components
    next(widget for widget in page.lists if widget.label == "Section").set_value(None)
    assert page.run().session.lesson.graph == GraphSettings()
    assert "pair" not in page.components


def test_xor_is_described_only_while_it_is_xor(shown):
    lesson = opening("xor", graph=GraphSettings(pair_class="0"))
    assert "ties on every row" in said(shown(PAGE, lesson))
    for x1, x2 in product("01", repeat=2):
        asking = lesson.asking({"x1": x1, "x2": x2})
        assert "A tie" in shown(PAGE, asking).text
        with_edge = replace(asking, graph=GraphSettings(edges=None))
        assert f"The answer is class {int(x1 != x2)}" in shown(PAGE, with_edge).text
    edited = replace(lesson, data=edits.delete_row(lesson.data, 0))
    assert "ties on every row" not in said(shown(PAGE, edited))


NOTES = {
    "binned": "are discretised into at most 3 bins",
    "left out": "are left out here",
    "unmapped": "The map shows the 20",
    "text": "cannot use text",
    "nothing": "A graph needs a column",
}


def wide(count):
    header = ",".join(f"c{j}" for j in range(count)) + ",y"
    return table(header, [(*a * count, y) for a, _, _, y in EVERY])


def with_column(cell):
    return table("a,b,y", [(a, cell(i), y) for i, (a, _, _, y) in enumerate(EVERY * 2)])


EMPTY = with_column(lambda i: "u" if i else "")


@pytest.mark.parametrize(
    ("lesson", "expected"),
    [
        (with_column(lambda i: f"v{i % 12}"), set()),
        (with_column(lambda i: f"v{i % 13}"), {"left out"}),
        (with_column(lambda i: i + 0.5), {"binned"}),
        (replace(EMPTY, data=EMPTY.data.with_role("b", "number")), set()),  # it has no number
        (wide(20), set()),
        (wide(21), {"unmapped"}),
        (opening("china"), {"text"}),
        (table("a,y", [(f"v{i % 13}", "pq"[i % 2]) for i in range(52)]), {"nothing"}),
    ],
)
def test_what_the_graph_leaves_out(shown, lesson, expected):
    lesson = replace(lesson, graph=GraphSettings(pair_class="p"))
    assert claims(shown(PAGE, lesson).text, NOTES) == expected


@pytest.mark.parametrize(
    ("query", "alpha", "expected"),
    [
        ({"a": "u", "b": "u"}, 0, set()),
        ({"a": "u", "b": "v"}, 0, {"unseen"}),  # class p never has b = v
        ({"a": "u", "b": "v"}, 1, set()),
        ({"a": "u"}, 1, {"summed"}),
    ],
)
def test_parents(shown, query, alpha, expected):
    lesson = table("a,b,y", ["u,u,p", "v,u,p", "u,u,q", "u,v,q"])
    lesson = replace(lesson, graph=GraphSettings(edges=None))
    text = shown(PAGE, replace(lesson, query=query, options=Options(alpha=alpha))).text
    assert claims(text, {"unseen": "0/0 is undefined", "summed": "are summed over"}) == expected


def test_trying_xor_keeps_the_section_open(shown):
    page = shown(PAGE).choose("Section", "Mutual information")
    next(button for button in page.app.button if "XOR" in button.label).click()
    assert "ties on every row" in said(page.run())
