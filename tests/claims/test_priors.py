from dataclasses import replace

import pytest

from explorer.lesson import Lesson
from explorer.lesson.priors import PriorSettings
from explorer.models.core.options import Options
from explorer.tables import edits
from tests.claims.pages import claims, opening, table

PAGE = "priors.page"
SENTENCES = {
    "draws": "of the draws lie between",
    "tie": "answer is a tie",
    "improper": "no proper prior",
    "no counts": "needs categories",
    "one value": "No counted column has two values",
    "fixed prior": "p(y) is held fixed",
    "fed": "use fewer rows",
    "numbers": "Number columns are held",
    "text": "Text is held",
    "asked values": "Only the query's value and",
    "values": "Only the most informative values",
    "classes": "Only the likeliest classes",
}
FIVE_VALUES = table("a,y", [("stuvw"[i % 5], "ppq"[i % 3]) for i in range(30)])
FOUR_CLASSES = table("a,y", [("uv"[i % 2], "ppqrs"[i % 5]) for i in range(30)])


@pytest.mark.parametrize(
    ("lesson", "expected"),
    [
        (opening(), {"draws", "fixed prior"}),
        (opening(options=Options(smooth_prior=True)), {"draws"}),
        (opening(priors=PriorSettings(rows=9)), {"draws", "fixed prior", "fed"}),
        (opening(priors=PriorSettings(alpha=0)), {"improper", "fixed prior"}),
        (opening("xor"), {"tie", "fixed prior"}),
        (opening("iris"), {"no counts", "numbers", "fixed prior"}),
        (opening("china"), {"no counts", "text", "fixed prior"}),
        (replace(table("a,y", ["u,p", "u,p", "u,q"]), query={}), {"one value", "fixed prior"}),
        (FIVE_VALUES, {"draws", "fixed prior", "asked values"}),
        (replace(FIVE_VALUES, query={}), {"fixed prior", "values"}),
        (FOUR_CLASSES, {"draws", "fixed prior", "classes"}),
    ],
)
def test_what_the_page_says(shown, lesson, expected):
    assert claims(with_every_section(shown(PAGE, lesson)), SENTENCES) == expected


def with_every_section(page):
    [titles] = [widget.options for widget in page.lists if widget.label == "Section"]
    return " ".join(page.choose("Section", title).text for title in titles)


def test_the_first_screen_has_only_the_curves_of_the_query(shown):
    page = shown(PAGE)
    assert "2/5 → 3/8" in page.text and "1/5 → 2/8" in page.text
    assert page.text.count("→") == 2 and "held fixed" not in page.text
    assert page.choose("Section", "Every value of a column").text.count("→") == 2 + 6


@pytest.mark.parametrize(
    ("lesson", "sample"),
    [
        (opening("iris"), "iris"),
        (opening("china"), "play_tennis"),
        (opening(priors=PriorSettings(alpha=0)), "lesson"),
    ],
)
def test_a_button_brings_the_curves(shown, lesson, sample):
    page = shown(PAGE, lesson)
    [fix] = page.actions("curves")
    assert "of the draws lie between" in page.click("curves", fix).text
    assert page.session.lesson.data.source.sample == sample
    assert not page.actions("curves")


@pytest.mark.parametrize(("moves", "fed"), [([5, 10], 11), ([10, 9], 9)])
def test_the_end_of_rows_used_means_all_rows(shown, moves, fed):
    page = shown(PAGE)

    def slider():
        return next(slider for slider in page.app.slider if slider.label == "Rows used")

    for rows in moves:
        slider().set_value(rows)
        page.run()
    added = edits.write(page.session.lesson.data, 10, 0, [["2", "80", "1"]])
    page.session.change(Lesson, data=added)
    page.run()
    assert slider().value == fed
    assert ("use fewer rows" in page.text) == (fed < 11)
