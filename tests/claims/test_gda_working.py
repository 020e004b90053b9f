"""What is said of GDA's steps and of logistic regression, on screen and in the exports."""

from dataclasses import replace

import pytest

from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.first_page import FirstPageSettings
from explorer.models.core.options import Options
from explorer.models.given.losses import TypedLosses
from explorer.models.plane.samples import gaussian_samples
from explorer.storage import lessons
from tests.claims.pages import claims, opening, table
from tests.documents import exported
from tests.shown import Shown

PAGE = "boundaries.page"
ROWS = ["0,0,0", "1,2,0", "2,1,0", "3,3,1", "5,3,1", "4,6,1"]


def numbers_in(rows, header="a,b,y"):
    lesson = table(header, rows)
    data = lesson.data.edited(target="y").with_roles(header.split(",")[:-1], "number")
    return replace(lesson, data=data)


def on_table(rows, **settings):
    return replace(numbers_in(rows), boundaries=BoundarySettings(own_data=True, **settings))


def given(key, **settings):
    typed = gaussian_samples()[key].typed
    return opening(boundaries=BoundarySettings(given=True, gaussians=typed, **settings))


def first_page(lesson, query, model="gda"):
    section = FirstPageSettings(section="density")
    return replace(lesson, options=Options(model=model), query=query, first_page=section)


def lines(page, lesson):
    return exported(page, lesson, "md").replace("\\", "")


def test_duda_and_harts_parabola_is_worked_as_in_the_book():
    text = lines("boundaries", given("parabola", probe=(3, 2)))
    for line in [
        "|Σ| = (1/2) × 2 − 0² = 1",
        "Σ⁻¹ = [[2, 0], [0, 1/2]]",
        "x − μ = (3, 2) − (3, 6) = (0, −4)",
        "= (0, −4) [[2, 0], [0, 1/2]] (0, −4)ᵀ = 8, D ≈ 2.828",
        "p(x|y) = exp(−8/2) ÷ (2π × √1) ≈ 0.002915",
        "p(y)·p(x|y) = 1/2 × 0.002915 ≈ 0.001458",
        "W = (Σ₂⁻¹ − Σ₁⁻¹)/2 = [[−3/4, 0], [0, 0]]",
        "(3, −2)ᵀ = (9/2, 4)",
        "= ((13/2) − 36)/2 + ln(4 ÷ 1)/2 + ln((1/2) ÷ (1/2)) ≈ −14.0569",
    ]:
        assert line in text


def test_a_typed_fraction_stays_one(shown):
    lesson = given("dividend", probe=(1 / 3, 0), typed_probe=("1/3",), panel="probe")
    text = shown(PAGE, lesson).text
    assert "x − μ = (1/3) − 10 = −29/3" in text
    assert "= (−29/3)² ÷ 36 = 841/324" in text


def test_a_small_table_is_worked_on_both_pages(shown):
    on_plane = on_table(ROWS, probe=(2, 2), panel="probe", pair=("1", "0"))
    on_first = first_page(on_plane, {"a": "2", "b": "2"})
    for page, lesson in [("boundaries", on_plane), ("naive_bayes", on_first)]:
        text = lines(page, lesson)
        assert "μ = ((0, 0) + (1, 2) + (2, 1)) ÷ 3 = (1, 1)" in text
        assert "[[2, 0], [0, 6]]) ÷ (6 − 2) = [[1, 1/4], [1/4, 2]]" in text
        assert "(1, 1)ᵀ = 40/31" in text
        assert "orcode" not in exported(page, lesson, "tex")
        assert claims(shown(f"{page}.page", lesson).text, {1: "= 40/31", 2: "(6 − 2)"}) == {1, 2}
    text = lines("boundaries", on_plane)
    assert "w = Σ⁻¹(μ₁ − μ₀) = [[32/31, −4/31], [−4/31, 16/31]] (3, 3)ᵀ = (84/31, 36/31)" in text
    assert "= −300/31 + ln((3/6) ÷ (3/6)) ≈ −9.6774" in text


REMARKS = {
    "rows": "μ and Σ from the rows",
    "many": "is shown for up to 30 rows",
    "unknown": "left out of x, μ and Σ: b",
    "empty": "Give the query a number",
    "singular": "Σ has no inverse, because",
    "floor": "adds a small variance",
}


@pytest.mark.parametrize(
    ("rows", "query", "expected"),
    [
        (ROWS * 5, {"a": "1", "b": "1"}, {"rows"}),
        ([*ROWS * 5, "1,1,0"], {"a": "1", "b": "1"}, {"many"}),
        (ROWS, {"a": "1e150", "b": "-1e-200"}, {"rows"}),
        (ROWS * 6, {"a": "1e150", "b": "-1e-200"}, {"many"}),
        (ROWS, {"a": "1"}, {"rows", "unknown"}),
        (ROWS, {}, {"rows", "empty"}),
        (["0,0,0", "1,2,0", "3,6,1", "5,10,1"], {"a": "1", "b": "2"}, {"rows", "singular"}),
        (["0,0,0", "1,2,0", "3,6,1", "5,10,1"], {"a": "1"}, {"rows", "unknown"}),
        (["0,0,0", "1,0,0", "3,6,1", "5,6,1"], {"a": "1", "b": "2"}, {"rows", "floor"}),
    ],
)
def test_remarks_on_the_steps(rows, query, expected):
    lesson = first_page(numbers_in(rows), query)
    lesson = replace(lesson, first_page=FirstPageSettings(pair=("0", "1")))
    text = lines("naive_bayes", lesson)
    assert claims(text.split("## The equation")[0], REMARKS) == expected


@pytest.mark.parametrize(("sample", "is_wide"), [("iris", False), ("breast_cancer", True)])
@pytest.mark.parametrize("model", ["gda", "qda", "nb"])
def test_only_gda_and_qda_have_the_section(shown, sample, is_wide, model):
    lesson = opening(sample)
    text = shown("naive_bayes.page", first_page(lesson, lesson.query, model)).text
    assert ("Mahalanobis" in text) == (model != "nb")
    assert ("Matrices are written out" in text) == (is_wide and model != "nb")


SEPARATION = {
    "complete": "The classes are linearly separable",
    "partial": "Some classes are linearly separable",
    "no line": "It finds no line",
    "limit": "drawn for 2 to 12 classes",
}


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (ROWS, {"complete"}),
        (["0,0,0", "0,1,0", "1000,0.5,0", "1000.01,0,1", "1000.01,1,1"], {"complete"}),
        ([*ROWS, "4,4,0"], set()),
        ([*ROWS, "3,3,0"], {"partial"}),
        ([*ROWS, "4,4,0", "20,0,2", "21,1,2"], {"partial"}),
        (["0,0,0", "1,1,0", "0,1,1", "1,0,1"], {"no line"}),
        ([f"{j},{2 * j},{j % 2}" for j in range(10)], set()),
        ([f"{j},{j % 5},c{j % 13}" for j in range(39)], {"limit"}),
    ],
)
def test_logistic_regression_says_when_classes_are_separable(shown, rows, expected):
    lesson = on_table(rows, logistic=True, probe=(1, 1))
    assert claims(shown(PAGE, lesson).text, SEPARATION) == expected
    assert claims(lines("boundaries", lesson), SEPARATION) == expected


@pytest.mark.parametrize("losses", [None, TypedLosses.zero_one(("0", "1"))])
def test_the_outliers_example_draws_logistic_regression(losses):
    settings = replace(BoundarySettings().with_preset("outliers"), scene_losses=losses)
    page = Shown.at("boundaries", f"?s={lessons.to_link(opening(boundaries=settings))}")
    assert "logistic" in [shape["name"] for shape in page.figures[0]["layout"]["shapes"]]
    assert ("its line stays" in page.text) == (not losses)
    assert ("boundary without the losses" in page.text) == bool(losses)
    assert "Only GDA is drawn" not in page.text
    page.session.change(BoundarySettings, logistic=False)
    assert "Logistic regression" not in page.run().text
    assert "Only GDA is drawn" in page.text


def test_a_projector_has_the_answer_or_the_steps(shown):
    page = shown(PAGE, replace(given("parabola", probe=(3, 2), panel="probe"), presenting=True))
    parts = {"answer": "Posterior", "steps": "Mahalanobis"}
    assert claims(page.text, parts) == {"answer"}
    page.session.change(BoundarySettings, presents_density=True)
    assert claims(page.run().text, parts) == {"steps"}
