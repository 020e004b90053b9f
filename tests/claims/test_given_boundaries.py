"""What Boundaries says of a typed model, of one dimension, of losses and of an exercise's rows."""

import json
from dataclasses import replace
from functools import partial
from math import log

import numpy as np
import plotly.graph_objects as go
import pytest

from explorer.lesson import Lesson
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.link_state import needed_by
from explorer.models.core.options import Options
from explorer.models.given.losses import TypedAction, TypedLosses
from explorer.models.plane.samples import gaussian_samples
from explorer.storage import lessons
from explorer.ui.boundaries import given, points, probing
from explorer.ui.naive_bayes.export import ExportOptions
from tests.claims.pages import claims, opening, said, table
from tests.documents import exported
from tests.shown import work_titles

PAGE = "boundaries.page"
PARABOLA, DIVIDEND = (gaussian_samples()[key].typed for key in ("parabola", "dividend"))
SQUARES = "0,0,1\n2,0,1\n2,2,1\n0,2,1\n4,4,2\n6,4,2\n6,6,2\n4,6,2"
DIAMONDS = "3 4 1\n2 6 1\n4 6 1\n3 8 1\n3 0 2\n1 -2 2\n3 -4 2\n5 -2 2"


def typed_in(typed, **settings):
    return opening(boundaries=BoundarySettings(given=True, gaussians=typed, **settings))


def rejecting(labels, cost="1/4"):
    reject = TypedAction("reject", dict.fromkeys(labels, cost))
    return TypedLosses.zero_one(labels).with_action(len(labels), reject)


def shapes(page):
    return {shape["name"]: shape["path"] for shape in page.figures[0]["layout"]["shapes"]}


def corners(path):
    return np.array([corner.split(",") for corner in path[1:].split("L")], float)


def edited(page, *action):
    page.session.try_change(partial(given.edit, page.session, list(action)))
    return page.run()


def probed(page, *texts):
    plane = points.plane_or_advice(page.session)
    for j, text in enumerate(texts):
        page.session.try_change(partial(probing.edit, page.session, plane, ["probe", str(j), text]))
    return page.run()


def with_rows(shown, text):
    page = shown(PAGE).choose("Source", "From a table")
    page.app.text_area[0].set_value(text)
    next(button for button in page.app.button if button.label == "Draw the points").click()
    page.run().session.change(BoundarySettings, panel="equation")
    return page.run()


def test_the_drawn_boundary_is_the_books_parabola(shown):
    page = shown(PAGE, typed_in(PARABOLA, panel="equation"))
    x1, x2 = corners(shapes(page)["qda"]).T
    assert x2 == pytest.approx(3.514 - 1.125 * x1 + 0.1875 * x1**2, abs=0.03)
    assert "x₂ = 3.514 − 1.125 x₁ + 0.1875 x₁²" in page.text


def test_the_line_of_gda_from_pasted_rows(shown):
    page = with_rows(shown, SQUARES)
    assert "g(x) = 18 − 3 x₁ − 3 x₂" in page.text  # Σ is 4/3 I, and with n it is I
    assert (
        "g(x) = 24 − 4 x₁ − 4 x₂"
        in page.choose("Divide a variance by", "n (maximum likelihood)").text
    )


def test_the_parabola_of_qda_from_pasted_rows(shown):
    page = with_rows(shown, DIAMONDS).choose("Divide a variance by", "n (maximum likelihood)")
    text = probed(page.choose("Section", "Probe"), "3", "2").text
    assert "μ = (3, 6)" in text
    assert "Σ = 1.25002" in text  # 1.25, 0, 0 and 2
    page.choose("Section", "Equation").choose("Model", "QDA: a covariance for each class")
    assert "x₂ = 3.514 − 1.125 x₁ + 0.1875 x₁²" in page.text
    assert "qda" in shapes(page)


@pytest.mark.parametrize(("version", "across"), [(1, "x₂"), (2, "x₁")])
def test_a_released_link_without_axes_keeps_its_own_order(shown, version, across):
    state = lessons.to_state(with_rows(shown, DIAMONDS).session.lesson)
    state = {"version": version, "table": state["table"], "lab": {"own_data": True}}
    again = lessons.from_state(lessons.to_state(lessons.from_state(state).lesson)).lesson
    assert shown(PAGE, again).figures[0]["layout"]["xaxis"]["title"]["text"] == across


def test_a_typed_point_is_worked_exactly_and_brought_into_view(shown):
    page = probed(shown(PAGE, typed_in(DIVIDEND, panel="probe")), "8/2")
    assert "x = 8/2" in page.text
    assert "class yes, with a posterior of 75.2%" in page.text
    assert probed(page, "90").figures[0]["layout"]["xaxis"]["range"][1] > 90
    assert "“far” is not a number" in probed(page, "far").text
    assert "posterior" not in page.text


LINE = {
    "cross": "curves cross at",
    "changes": "the decision changes at",
    "same": "same at every x",
    "bayes": "is the Bayes error:",
    "fitted": "if the fitted curves are true",
    "loss": "The expected loss is",
    "shaded": "under the curves is the error",
    "overlap": "shadings overlap",
    "tie": "a tie of",
    "unused": "losses are not used yet",
    "mend": "and the model returns",
}
TREATING = TypedLosses(
    (TypedAction("buy", {"yes": "0", "no": "4"}), TypedAction("sell", {"yes": "1", "no": "0"}))
)
EVEN = DIVIDEND.with_text((0, "prior", 0), "1/2")


@pytest.mark.parametrize(
    ("typed", "losses", "expected", "figure"),
    [
        (DIVIDEND, None, {"cross", "bayes"}, f"x = {5 - 3.6 * log(4):.4g}"),
        (EVEN, None, {"cross", "bayes"}, "0.2023"),  # Φ(−5/6)
        (EVEN.with_text((0, "mean", 0), "0"), None, {"same", "bayes", "tie"}, "0.5 (50.0%)"),
        (
            EVEN.with_another_class().with_text((2, "mean", 0), "20"),
            None,
            {"cross", "bayes", "overlap"},
            "x = 5, x = 15",
        ),
        (DIVIDEND, TREATING, {"changes", "loss"}, "x > 5 → buy"),
        (
            EVEN,
            rejecting(["yes", "no"]),
            {"changes", "loss", "shaded"},
            "1.045 < x < 8.955 → reject",
        ),
        (EVEN, rejecting(["yes", "no"], "?"), {"cross", "bayes", "unused"}, "x = 5"),
        (EVEN.with_text((0, "covariance", 0), "0"), None, {"mend"}, "must be above 0"),
    ],
)
def test_what_is_said_of_one_dimension(shown, typed, losses, expected, figure):
    page = shown(PAGE, typed_in(typed, given_losses=losses))
    assert claims(page.text, LINE) == expected
    assert figure in page.text
    assert ("error" in shapes(page)) == bool(expected & {"bayes", "shaded"})
    go.Figure(page.figures[0])


def test_a_table_with_one_number_column_has_curves_and_follows_its_prior(shown):
    rows = [(0.5, "p"), (1.5, "p"), (2.5, "p"), (4.5, "q"), (5.5, "q"), (6.5, "q")]
    page = shown(PAGE, replace(table("a,y", rows), boundaries=BoundarySettings(own_data=True)))
    assert claims(page.text, LINE) == {"cross", "fitted"}
    assert "x = 3.5." in page.text
    assert "your choice" not in page.text
    page.session.change(Options, prior="typed", typed_prior=(("p", "0.9"),))
    assert f"x = {3.5 + log(9) / 4:.5g}" in page.run().text
    assert "your choice" in page.text


UNDER_LOSSES = {
    "preset": "The features rise together",
    "least": "action of least expected loss, so",
    "errors": "Error on",
    "losses": "Mean loss on",
    "line": "Line between",
    "decision": "The decision is “reject”",
    "without": "boundary without the losses",
}


@pytest.mark.parametrize(
    ("settings", "plain", "costed"),
    [
        ({}, {"preset"}, {"least"}),
        ({"panel": "probe", "probe": (0, 0)}, {"line"}, {"decision"}),
        ({"panel": "losses", "probe": (0, 0)}, set(), {"decision"}),
        ({"view": "surfaces"}, set(), {"least", "without"}),
        ({"panel": "equation", "shading": "posterior"}, set(), {"without"}),
    ],
)
def test_sentences_that_losses_would_make_false_give_way(shown, settings, plain, costed):
    for losses, expected in [(None, {*plain, "errors"}), (rejecting("01"), {*costed, "losses"})]:
        lesson = opening(boundaries=BoundarySettings(scene_losses=losses, **settings))
        assert claims(said(shown(PAGE, lesson)), UNDER_LOSSES) == expected


@pytest.mark.parametrize(("cost", "is_drawn"), [("0.1", True), ("0.9", False)])
def test_each_source_draws_its_own_reject_region(shown, cost, is_drawn):
    iris = opening("iris", boundaries=BoundarySettings(own_data=True))
    species = iris.data.table[iris.data.target].categories.values
    for lesson, region in [
        (opening(boundaries=BoundarySettings(scene_losses=rejecting("01", cost))), "gda region 2"),
        (typed_in(PARABOLA, given_losses=rejecting("12", cost)), "qda region 2"),
        (replace(iris, losses=rejecting(species, cost)), "gda region 3"),
    ]:
        assert (region in shapes(shown(PAGE, lesson))) == is_drawn


@pytest.mark.parametrize(
    ("lesson", "expected"),
    [
        (opening(), "Overview, Classes, Models, Probe, Equation, Losses, Learning curves"),
        (
            opening("iris", boundaries=BoundarySettings(own_data=True)),
            "Overview, Models, Probe, Equation, Losses, Learning curves",
        ),
        (typed_in(PARABOLA), "Classes, Display, Probe, Equation, Losses"),
        (typed_in(DIVIDEND), "Classes, Probe, Equation, Losses"),
    ],
)
def test_each_source_has_its_sections_under_one_control(shown, lesson, expected):
    page = shown(PAGE, lesson)
    [picker] = [widget for widget in page.lists if widget.label == "Section"]
    assert ", ".join(title.strip() for title in picker.options) == expected
    for title in expected.split(", "):
        assert not page.choose("Section", title).app.expander
        assert "errors" in page.components


@pytest.mark.parametrize(
    ("panel", "opened"), [("why", "probe"), ("equation", "equation"), ("losses", "losses")]
)
def test_a_click_leaves_open_a_section_that_answers_for_the_probe(panel, opened):
    assert BoundarySettings(panel=panel).with_probe((0, 0)).panel == opened


def test_losses_follow_a_renamed_class_even_past_a_taken_name(shown):
    page = shown(PAGE, typed_in(DIVIDEND, given_losses=TREATING))
    for name in ("", "no", "none"):
        edited(page, "write", "0", "name", "0", "0", name)
    assert page.session.lesson.boundaries.given_losses.actions[0].costs == {"none": "0", "no": "4"}


def test_a_faulty_model_is_kept_whole_in_a_link_and_behind_a_sample(shown):
    page = shown(PAGE).choose("Source", "Given μ and Σ")
    assert not page.session.lesson.work
    edited(page, "write", "0", "covariance", "0", "1", "7/2")
    assert page.components["gaussian-cells"]["html"].count('value="7/2"') == 2  # and its mirror
    lesson = page.session.lesson
    assert lesson.work
    linked = lessons.from_link(lessons.to_link(needed_by("boundaries", lesson))).lesson
    assert shown(PAGE, linked).text == page.text
    page.choose("Examples", "Duda and Hart's parabola")
    assert "not positive definite" not in page.text
    assert "not positive definite" in page.open_work(work_titles(page.session)[0]).text


def test_all_that_is_typed_comes_back_from_a_lesson_file():
    settings = {"given_losses": TREATING, "scene_losses": rejecting("01"), "pair": ("no", "yes")}
    lesson = typed_in(DIVIDEND, typed_probe=("1/",), **settings)
    saved = json.dumps(lessons.to_state(lesson)).encode()
    assert lessons.from_file(saved).lesson.boundaries == lesson.boundaries


@pytest.mark.parametrize(("typed", "answer"), [(PARABOLA, "qda"), (DIVIDEND, "crossings")])
def test_presenting_keeps_the_answer_back(shown, typed, answer):
    page = shown(
        PAGE,
        replace(typed_in(typed, panel="equation"), presenting=True, revealed={"boundaries": 1}),
    )
    assert answer not in shapes(page)
    assert "g(x)" not in page.text
    page.session.change(Lesson, revealed=None)
    assert answer in shapes(page.run())
    assert "g(x)" in page.text


@pytest.mark.parametrize(("typed", "words"), [(PARABOLA, "μ = (3, 6)"), (DIVIDEND, "Bayes error")])
def test_the_export_has_the_given_models_picture(shown, typed, words):
    page = shown(PAGE, typed_in(typed))
    page.session.view(ExportOptions).with_plane = True
    printed = exported("naive_bayes", page.session, "html")
    assert words in printed
    # A shape of markers has only their points, and the export draws an outline at each.
    assert all(path.removesuffix("Z") in printed for path in shapes(page).values())
