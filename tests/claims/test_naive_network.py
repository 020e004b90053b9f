"""Naive Bayes as a network gives the first page's posterior, or says why it cannot."""

from dataclasses import replace
from statistics import NormalDist

import pytest

from explorer.lesson.given import GivenSettings
from explorer.lesson.network import NetworkSettings
from explorer.models.given.reading import read
from explorer.models.given.templates import problems
from explorer.models.given.typed import TypedFeature, TypedModel
from explorer.storage import lessons
from explorer.tables.samples import catalogue
from explorer.ui.controls import given, query
from explorer.ui.network import source
from explorer.ui.session import Session
from tests.claims.pages import claims, opening, table
from tests.shown import Shown

NOTES = {
    "limit": "up to 40 nodes",
    "values": "up to 24 values",
    "unknown": "The answer is the same without them",
    "uncut": "No cut point in these",
    "unused": "makes no use",
    "density": "density × width",
    "cut": "in place of Gaussians",
    "other": "only the query's value",
    "tiny": "written as 0",
    "model": "first page is using",
    "sum": "do not sum to 1",
    "unready": "no answer yet",
}


def as_network(lesson, start="naive"):
    return replace(lesson, network=NetworkSettings(start))


def on_show(lesson, start="naive"):
    return source.on_show(Session(as_network(lesson, start), "en"))


def notes(lesson, start="naive"):
    return claims(" ".join(on_show(lesson, start).notes), NOTES)


def by_network(lesson):
    shown = on_show(lesson)
    assert not shown.reading.unfinished
    y = shown.names[0]
    shares = shown.reading.beliefs.given(shown.evidence)[y]
    return dict(zip(shown.typed.values[y], map(float, shares), strict=True))


def by_first_page(lesson):
    session = Session(lesson, "en")
    if lesson.given.on:
        reading = read(given.on_show(session)[0])
        answer = reading.model.explain(reading.query)
    else:
        model = session.chosen_model()
        answer = model.explain(query.answerable(session, model)[0])
    return pytest.approx({y: float(p) for y, p in answer.posterior.items()}, rel=1e-4)


def with_options(lesson, **options):
    return replace(lesson, options=replace(lesson.options, **options))


def typed(*features, prior=("0.9", "")):
    own = TypedModel(("a", "b"), prior, features)
    return opening(given=GivenSettings(on=True, edited=own))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"model": "cuts"},
        {"alpha": 0.5, "smooth_prior": True, "variance": "n", "text_model": "bernoulli"},
        {"prior": "uniform"},
    ],
)
@pytest.mark.parametrize("sample", catalogue())
def test_every_sample(sample, options):
    lesson = with_options(opening(sample), **options)
    assert by_network(lesson) == by_first_page(lesson)
    assert not notes(lesson) & {"limit", "values"}


@pytest.mark.parametrize(
    ("sample", "start"),
    [*((sample, None) for sample in catalogue()), *(("lesson", key) for key in problems())],
)
def test_every_given_problem_and_every_samples_probabilities(sample, start):
    lesson = opening(sample, given=GivenSettings().starting(start))
    assert by_network(lesson) == by_first_page(lesson)
    assert not notes(lesson) & {"limit", "values"}


@pytest.mark.parametrize(
    ("start", "figure"),
    [
        ("cells", "81.8%"),  # 0.9 × 0.2 ÷ (0.9 × 0.2 + 0.1 × 0.4)
        ("dividend", "75.2%"),  # 0.8 e^(−36/72) ÷ (0.8 e^(−36/72) + 0.2 e^(−16/72))
    ],
)
def test_the_page_shows_the_books_answer(start, figure):
    lesson = as_network(opening(given=GivenSettings().starting(start)))
    assert figure in Shown.of("network", lesson).text


@pytest.mark.parametrize(("sample", "in_fractions"), [("play_tennis", True), ("iris", False)])
def test_densities_are_not_worked_as_fractions(sample, in_fractions):
    assert on_show(opening(sample)).in_fractions == in_fractions


def test_a_table_that_gives_only_the_observed_one_of_its_values():
    rows = (("", ""), ("0.2", "0.4"), ("", ""))
    lesson = typed(TypedFeature("x", "table", ("u", "v", "w"), rows, asked="1"))
    assert by_network(lesson)["a"] == pytest.approx(9 / 11)


def test_an_interval_has_its_gaussians_probability():
    rows = [(x, "p") for x in (1.5, 2.5, 3.5)] + [(x, "q") for x in (5.5, 7.5, 9.5)]
    shown = on_show(replace(table("x,y", rows), query={}))
    assert shown.typed.values["x"][0].startswith(("≤ 4.5", "(−∞, 4.5"))
    below = [float(row.known[0].value) for row in shown.reading.rows["x"]]
    assert below == pytest.approx([NormalDist(2.5, 1).cdf(4.5), NormalDist(7.5, 2).cdf(4.5)], 1e-5)


@pytest.mark.parametrize("text", ["", "tall", "1,000", "-3", "4.85"])
def test_any_text_for_a_number(text):
    lesson = opening("iris")
    lesson = lesson.asking({lesson.data.features[2]: text})
    assert (
        "tiny" in notes(lesson) if text == "1,000" else by_network(lesson) == by_first_page(lesson)
    )


def many_values():
    lesson = table("a,b,y", [(f"v{i % 30}", "uv"[i % 2], "pq"[i % 7 < 3]) for i in range(120)])
    return lesson.with_role("a", "category").with_role("y", "class")


def test_a_column_of_many_values_is_a_node_while_the_query_has_one():
    lesson = many_values()
    assert by_network(lesson) == by_first_page(lesson) and notes(lesson) == {"other"}
    unknown = lesson.asking({"a": ""})
    assert by_network(unknown) == by_first_page(unknown) and notes(unknown) == {"unknown"}
    assert notes(lesson, "tree") == {"values"}


def test_the_tree_says_why_it_lacks_watermelons_numbers():
    assert notes(opening("watermelon"), "tree") == {"uncut"}


def test_columns_of_word_counts_are_one_node():
    lesson = table("buy,meet,y", ["2,0,p", "3,1,p", "0,2,q", "1,4,q"])
    lesson = replace(lesson, data=lesson.data.with_roles(["buy", "meet"], "word"))
    assert by_network(lesson) == by_first_page(lesson) and notes(lesson) == {"other"}


@pytest.mark.parametrize(("columns", "expected"), [(39, set()), (40, {"limit"})])
def test_the_limit_of_nodes_is_named_only_when_it_is_passed(columns, expected):
    header = ",".join([*(f"x{j}" for j in range(columns)), "y"])
    rows = [[*("uv"[(i + j) % 3 == 0] for j in range(columns)), "pq"[i % 2]] for i in range(6)]
    assert notes(table(header, rows)) == expected


@pytest.mark.parametrize(
    ("lesson", "expected"),
    [
        (opening("play_tennis"), set()),
        (opening("iris"), {"density"}),
        (with_options(opening("iris"), model="cuts"), {"cut"}),
        (with_options(opening("iris"), model="gda"), {"density", "model"}),
        (with_options(opening("watermelon"), model="cuts"), {"uncut"}),
        (table("a,b,y", ["u,1.5,p", "v,,q", "u,2.5,p"]), {"unused"}),
        (opening("china"), {"other"}),
        (typed(TypedFeature("x", "variance", (), (("0", "1"), ("1", "1")))), {"unknown"}),
        (typed(TypedFeature("x", "variance", (), (("0", ""), ("1", "1")), "2")), {"unready"}),
        (typed(TypedFeature("x", "table", ("u", "v"), (("0.2", "1"), ("0.3", "0")))), {"sum"}),
    ],
)
def test_each_note_names_its_own_cause(lesson, expected):
    assert notes(lesson) == expected


@pytest.mark.parametrize("sample", ["breast_cancer", "spam_zh"])
def test_an_edited_copy_can_be_stored(sample):
    lesson = opening(sample)
    edited = replace(lesson, network=NetworkSettings().with_edit(on_show(lesson).typed))
    assert lessons.from_state(lessons.to_state(edited)).lesson.network == edited.network
