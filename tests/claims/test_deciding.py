"""What is said of risks, thresholds and the equation, on both sides of each condition."""

from dataclasses import replace

import pandas as pd
import pytest
from markdown_it import MarkdownIt

from explorer import GDA, NaiveBayes
from explorer.figures.description import describe_whole
from explorer.figures.equation import describe_equation
from explorer.lesson import Lesson
from explorer.lesson.evaluation import EvaluationSettings
from explorer.lesson.first_page import FirstPageSettings
from explorer.lesson.link_state import needed_by
from explorer.models.core.losses import Losses
from explorer.models.given.losses import TypedAction, TypedLosses
from explorer.storage.lessons import from_link, to_link
from explorer.ui.controls.losses import edited
from explorer.ui.naive_bayes import export
from explorer.ui.session import Session
from tests.claims.pages import claims, opening, said, table
from tests.documents import exported

HALVES = {"a": "1/2", "b": "1/2"}


def decision(likelihoods, prior=HALVES, **costs):
    own = {y: {"seen": p} for y, p in zip(prior, likelihoods, strict=True)}
    answer = NaiveBayes.given(prior, tables={"x": own}).explain({"x": "seen"})
    loss = {action: dict(zip(prior, row, strict=True)) for action, row in costs.items()}
    return describe_whole(answer, Losses.of(loss, list(prior))).decision


def test_the_minimum_risk_cells_are_worked_as_the_book_does():
    found = decision([0.2, 0.4], {"normal": 0.9, "abnormal": 0.1}, wait=(0, 6), treat=(1, 0))
    assert [(risk.sum, risk.value, risk.is_least) for risk in found.risks] == [
        ("0 × 9/11 + 6 × 2/11", "= 12/11 ≈ 1.091", False),
        ("1 × 9/11 + 0 × 2/11", "= 9/11 ≈ 0.8182", True),
    ]
    assert [(rule.choice, rule.posterior, rule.ratio) for rule in found.rules] == [
        ("Choose “wait” if", "p(y=normal | x) > 6/7", "Λ > 2/3"),
        ("Choose “treat” if", "p(y=normal | x) < 6/7", "Λ < 2/3"),
    ]
    assert found.ratio.endswith("p(x | y=normal) ÷ p(x | y=abnormal) = 1/2 = 0.5")
    assert "Λ = (6 − 0) ÷ (1 − 0) × 0.1 ÷ 0.9 = 2/3" in found.notes[0]


@pytest.mark.parametrize(
    ("likelihoods", "verdict", "ratio"),
    [
        ([0.3, 0.1], "actions go, stop share the least", "= 3"),
        ([0.31, 0.1], "decision is “go”", "= 3.1"),
        ([0.29, 0.1], "decision is “stop”", "= 2.9"),
        ([0.3, 0], "decision is “go”", "= ∞"),
        ([0, 0.3], "decision is “stop”", "= 0"),
        ([0, 0], "no decision", ""),
    ],
)
def test_the_decision_turns_at_the_threshold(likelihoods, verdict, ratio):
    found = decision(likelihoods, go=(0, 3), stop=(1, 0))
    assert verdict in found.verdict
    assert found.ratio.endswith(ratio)
    assert bool(found.risks) == bool(ratio)


@pytest.mark.parametrize(("cost", "is_used"), [(0.49, True), (0.5, False), (2, False)])
def test_rejecting_is_needless_from_a_cost_of_one_half(cost, is_used):
    found = decision([0.9, 0.1], a=(0, 1), b=(1, 0), reject=(cost, cost))
    assert len(found.rules) == 2 + is_used
    assert ("at least as good as: reject." in " ".join(found.notes)) != is_used


@pytest.mark.parametrize(("costs", "is_dominated"), [((1, 2, 3), True), ((0, 9, 9), False)])
def test_three_classes_have_no_threshold_but_may_have_a_dominated_action(costs, is_dominated):
    found = decision([1, 1, 1], dict.fromkeys("abc", "1/3"), go=(1, 2, 2), stop=costs)
    assert (found.rules, bool(found.notes)) == ([], is_dominated)


def test_a_prior_of_zero_leaves_the_threshold_on_the_posterior_alone():
    found = decision([0.5, 0.5], {"a": 0, "b": 1}, go=(-1, 1), stop=(0, 0))
    assert found.risks[0].sum == "(−1) × 0 + 1 × 1"
    assert (found.rules[0].posterior, found.rules[0].ratio) == ("p(y=a | x) > 1/2", "")


def test_a_threshold_near_certainty_is_not_rounded_to_it():
    found = decision([0.5, 0.5], go=(0, 10**6), stop=(1, 0))
    assert found.rules[0].posterior == "p(y=a | x) > 1000000/1000001"


def in_words(line):
    return f"{line.title}: {' '.join(line.pieces)}. {line.remark}"


def written(model, query=None):
    found = describe_equation(model, *model.classes[:2], query)
    return "\n".join([*map(in_words, found.lines), *found.notes])


def duda_and_hart(shared):
    points = [(3, 4), (2, 6), (4, 6), (3, 8), (3, 0), (1, -2), (3, -4), (5, -2)]
    rows = pd.DataFrame(points, columns=["x1", "x2"]).assign(y=list("11112222"))
    return GDA.fit(rows, kinds={"x1": "number", "x2": "number"}, shared=shared, variance="n")


def test_the_parabola_and_the_line_are_printed_with_their_means_and_covariances():
    assert "x₂ = 3.514 − 1.125 x₁ + 0.1875 x₁². Where x₂ is greater, class 1" in written(
        duda_and_hart(shared=False)
    )
    _, means, covariance = describe_equation(duda_and_hart(shared=True), "1", "2").sources
    assert means.rows == [["y=1", "3", "6"], ["y=2", "3", "−2"]]
    assert covariance.rows == [["x₁", "1.25", "0"], ["x₂", "0", "2"]]


def test_binary_features_are_printed_as_weights_and_a_bias():
    given = {"x1": (0.8, 0.2), "x2": (0.2, 0.5), "x3": (0.5, 0.9)}
    tables = {x: {"a": {1: p, 0: 1 - p}, "b": {1: q, 0: 1 - q}} for x, (p, q) in given.items()}
    model = NaiveBayes.given({"a": 0.6, "b": 0.4}, tables=tables)
    text = written(model, {"x1": 0, "x2": 1, "x3": 1})
    # ln 16, ln 4 and ln 9; the bias is ln(1.5 × 0.25 × 1.6 × 5) = ln 3.
    assert "g(x) = 2.7726 x1 − 1.3863 x2 − 2.1972 x3 + 1.0986" in text
    assert "= −2.4849. So class b is the likelier" in text


SHAPES = {
    "linear": "linear",
    "quadratic": "quadratic",
    "flat": "No feature tells",
    "infinite": "weight infinite",
    "undefined": "cannot be compared",
    "tie": "equally likely",
    "summed": "summed out",
    "none": "class b is always",
    "between": "Between them, class a",
}


def bells(a, b, prior=HALVES):
    return NaiveBayes.given(prior, gaussians={"x": {"a": a, "b": b}})


def listed(*pairs):
    tables = {f"x{j}": {"a": {1: p}, "b": {1: q}} for j, (p, q) in enumerate(pairs)}
    return NaiveBayes.given(HALVES, tables=tables)


@pytest.mark.parametrize(
    ("model", "query", "expected"),
    [
        (bells((0, 1), (2, 1)), {"x": 1}, {"linear", "tie"}),
        (bells((0, 1), (2, 1)), {"x": 1.01}, {"linear"}),
        (bells((0, 1), (0, 1.01)), None, {"quadratic", "between"}),
        (bells((0, 1), (0, 4), {"a": 0.1, "b": 0.9}), None, {"quadratic", "none"}),
        (bells((2, 3), (2, 3)), None, {"flat"}),
        (listed((0.5, 0.5)), None, {"flat"}),
        (listed((0.5, 0.4), (0.1, 0.2)), {"x0": 1}, {"linear", "summed"}),
        (listed((0, 0.4), (0.1, 0.2)), {"x0": 1, "x1": 1}, {"linear", "infinite"}),
        (listed((0, 0.4), (0.1, 0)), {"x0": 1, "x1": 1}, {"linear", "infinite", "undefined"}),
    ],
)
def test_what_is_said_of_an_equation(model, query, expected):
    assert claims(written(model, query), SHAPES) == expected


@pytest.mark.parametrize("text_model", ["multinomial", "binary"])
def test_a_column_for_each_word_has_its_weight(text_model):
    rows = pd.DataFrame({"good": [1, 0], "poor": [0, 1], "y": ["a", "b"]})
    kinds = {"good": "word", "poor": "word"}
    model = NaiveBayes.fit(rows, target="y", kinds=kinds, alpha=1, text_model=text_model)
    words = describe_equation(model, "a", "b").sources[1]
    assert ["good", "ln((2/3) ÷ (1/3))", "0.6931"] in words.rows
    assert claims(written(model, {"good": 1, "poor": 0}), SHAPES) == {"linear"}


def test_far_from_the_origin_the_printed_line_still_gives_the_value():
    line = describe_equation(bells((2001, 3), (2000, 3)), "a", "b").lines[0]
    _, constant, slope = (piece.replace("−", "-").strip("+ x") for piece in line.pieces)
    assert float(constant) + float(slope) * 2003 == pytest.approx(2.5 / 3, abs=0.02)


def test_a_wide_equation_is_abridged():
    found = describe_equation(listed(*[(0.5, 0.4)] * 40), "a", "b")
    assert found.lines[0].pieces[-1] == "(more terms: 24)"
    assert (len(found.sources), found.notes[0][-2:]) == (9, "32")


ODD = "<b>$1_#</b>"
TYPED = TypedLosses(
    (TypedAction(ODD, {"0": "0", "1": "12"}), TypedAction("act", {"0": "1", "1": "0"}))
)
DECIDING = opening(losses=TYPED, first_page=FirstPageSettings(pair=("1", "0"), section="equation"))
SHOWN = {
    "risk": "0 × 6/7 + 12 × 1/7 = 12/7",
    "decision": "The decision is “act”",
    "equation": "= −1.7918",
    "unfinished": "The losses are not used yet",
}


@pytest.mark.parametrize(
    ("lesson", "expected"),
    [
        (opening(), set()),
        (DECIDING, {"risk", "decision", "equation"}),
        (replace(DECIDING, presenting=True), {"risk", "decision", "equation"}),
        (replace(DECIDING, presenting=True, revealed={"": 4}), set()),
        (opening(losses=edited(TYPED, "01", ["loss", "0", "1", "lots"])), {"unfinished"}),
        (DECIDING.with_sample("li_hang"), set()),
        (replace(table("x,y", ["a,p", "b,q"]), losses=TYPED), set()),  # losses of other classes
    ],
)
def test_the_first_page_decides_only_when_asked(shown, lesson, expected):
    assert claims(said(shown("naive_bayes.page", lesson)), SHOWN) == expected


def test_every_export_has_the_risks_and_the_equation():
    session = Session(DECIDING, "en")
    rendered = MarkdownIt().render(exported("naive_bayes", session, "md"))
    assert claims(rendered, SHOWN) == {"risk", "decision", "equation"}
    printed = exported("naive_bayes", session, "html")
    for page in rendered, printed:
        assert "R(&lt;b&gt;$1_#&lt;/b&gt; | x)" in page
        assert "−1.7918" in page
    tex = exported("naive_bayes", session, "tex")
    assert r"\$1\_\#" in tex
    assert {mark for mark in tex if not mark.isascii()} <= set("序号特征类别“”–")
    names = {}
    exec(export.program(session), names)
    assert names["answer"].decide(names["loss"]) == ("act",)
    assert names["g"].values["特征2", "80"] == pytest.approx(-1.0986, abs=1e-4)


@pytest.mark.parametrize("route", ["", "evaluate"])
def test_a_link_carries_the_losses(route):
    opened = from_link(to_link(needed_by(route, DECIDING))).lesson
    assert (opened.losses, bool(opened.first_page.pair)) == (TYPED, route == "")


def test_evaluate_gives_the_cost_only_with_losses(shown):
    sentences = {"cost": "Mean cost", "ties": "Actions that tie", "prior": "A row with no answer"}
    lesson = table("u,v,y", ["a,a,p"] * 3 + ["b,b,q"] * 2 + ["a,b,q", "a,a,"])
    page = shown("evaluate.page", replace(lesson, evaluation=EvaluationSettings(section="losses")))
    assert claims(said(page), sentences) == set()
    typed = edited(None, "pq", ["loss", "0", "q", "1.1"])
    page.session.change(Lesson, losses=typed)
    assert claims(said(page.run()), sentences) == {"cost"}
    assert "Decisionsp: 1, q: 0" in page.text
    twin = typed.with_action(2, replace(typed.actions[0], name="twin"))
    page.session.change(Lesson, losses=twin, options=replace(lesson.options, alpha=0))
    assert claims(said(page.run()), sentences) == {"cost", "ties", "prior"}
