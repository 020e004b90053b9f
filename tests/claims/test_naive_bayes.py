from dataclasses import replace
from fractions import Fraction

import pandas as pd
import pytest

from explorer import NaiveBayes
from explorer.figures import numbers, remarks
from explorer.figures.description import describe_whole, verdict_sentence
from explorer.lesson import Lesson
from explorer.lesson.first_page import FirstPageSettings
from explorer.models.algebra.ratio import Ratio
from explorer.models.classifiers.insight import Place
from explorer.models.core.answer import Term, multiply
from explorer.models.core.options import Options
from tests.claims.pages import claims, opening, said, table

PAGE = "naive_bayes.page"
UNCHANGED = "left this answer as it was"


def answer(*factors):
    """Multiply factors, each given as a count and a total for the classes p and q."""
    terms = [
        Term.counted({f"x{j}": "v"} if j else {}, tuple(Ratio(*pair) for pair in factor))
        for j, factor in enumerate(factors)
    ]
    return multiply(("p", "q"), terms, Fraction(0), [])


EVEN = [(1, 2), (1, 2)]


@pytest.mark.parametrize(
    ("worked", "words"),
    [
        (answer(EVEN, [(3, 4), (1, 4)]), "The answer is class p, with a posterior of 75.0%"),
        (answer(EVEN, EVEN), "A tie: classes p, q"),
        (answer(EVEN), "only the prior"),
        (answer(EVEN, [(0, 4), (0, 4)]), "every product is zero"),
        (answer(EVEN, [(0, 0), (1, 4)]), "a factor of 0/0"),
    ],
)
def test_the_verdict(worked, words):
    assert words in verdict_sentence(worked)


def test_a_message_of_unseen_words_is_not_asked_to_be_filled_in(shown):
    lesson = opening("spam_en")
    text = shown(PAGE, lesson.asking(dict.fromkeys(lesson.query, "zzyzx qwfp"))).text
    assert "no value that the model can use" in text
    assert "are skipped: zzyzx, qwfp" in text
    assert "Fill in" not in text


@pytest.mark.parametrize(
    ("total", "written"),
    [(800, "= 1/1600 = 0.000625"), (3, "= 1/6 ≈ 0.1667"), (500_000, "= 1×10⁻⁶")],
)
def test_only_a_rounded_product_is_approximate(total, written):
    product = describe_whole(answer(EVEN, [(1, total), (1, 2)])).products[0]
    assert f"{product.relation} {product.value} {product.also}".strip() == written


def test_a_float_is_never_called_exact():
    assert numbers.relation(0.5) == "≈"


@pytest.mark.parametrize(("count", "vetoed"), [(0, True), (1, False)])
def test_a_veto_needs_a_zero(count, vetoed):
    assert ("vetoes" in str(remarks.veto(answer(EVEN, [(count, 4), (1, 4)])))) == vetoed


BEFORE = answer(EVEN, [(3, 4), (1, 4)])


@pytest.mark.parametrize(
    ("after", "words"),
    [
        (answer(EVEN, [(3, 4), (1, 4)]), UNCHANGED),
        (answer(EVEN, [(2, 4), (1, 4)]), "3/4 → 2/4"),
        (answer(EVEN, [(6, 8), (1, 4)]), "3/4 → 6/8"),
        (answer(EVEN), "75.0% → 50.0%"),
        (answer(EVEN, [(3, 4), (1, 4)], EVEN), "None"),  # the products halve, and no more
    ],
)
def test_an_edit_leaves_an_answer_only_if_all_of_it_stays(after, words):
    effect = str(remarks.edit_effect(BEFORE, after))
    assert words in effect
    assert (UNCHANGED in effect) == (words == UNCHANGED)


def test_a_change_below_the_digits_is_not_called_none(sample):
    iris, query = sample("iris"), {"petal length": 1.4}
    edited = iris.copy()
    edited.loc[0, "petal length"] += 1e-7
    before, after = (NaiveBayes.fit(rows).explain(query) for rows in (iris, edited))
    assert remarks.edit_effect(before, after) is None


def test_iris_from_bins_back_to_a_number(shown):
    page = shown(PAGE, opening("iris"))

    def read_as(kind):
        page.session.change(Lesson, data=page.session.lesson.data.with_role("petal length", kind))
        return page.run()

    cells = [
        a for a in read_as("bins").actions("working") if a[::2][:2] == ["cell", "petal length"]
    ]
    assert "class setosa" in page.click("working", cells[0]).text
    text = read_as("number").text
    assert "class versicolor" in text
    assert UNCHANGED not in text


REMARKS = {
    "density": "it can exceed 1",
    "smoothing": "Smoothing adds α above",
    "once": "A repeated word counts once",
    "absent": "Absent words count too:",
    "logs": "logarithms are added",
}
CHOSEN = FirstPageSettings(chosen=Place("0", "特征1"))


@pytest.mark.parametrize(
    ("lesson", "expected"),
    [
        (opening(first_page=CHOSEN), set()),
        (opening(first_page=CHOSEN, options=Options(alpha=1)), {"smoothing"}),
        (opening("iris"), {"density"}),
        (opening("china"), set()),
        (opening("china", options=Options(alpha=1, text_model="bernoulli")), {"once", "absent"}),
        (table("m,y", [(" ".join("abcdefghijklm"), "p"), ("n o p q r s", "q")]), {"logs"}),
    ],
)
def test_remarks_on_the_working(shown, lesson, expected):
    assert claims(shown(PAGE, lesson).text, REMARKS) == expected


DIFFERENCES = {
    "right": "just as it is worked here",
    "convention": ", with α = 1",
    "slip": "✗ That is",
    "none": "No usual convention or common mistake",
}


@pytest.mark.parametrize(
    ("typed", "expected"),
    # Class 0 has 5/10 × 2/5 × 3/5, or 5/10 × 3/8 × 4/8 smoothed, or 2/5 × 3/5 with no prior.
    [("3/25", "right"), ("3/32", "convention"), ("6/25", "slip"), ("1/977", "none")],
)
def test_why_an_answer_differs(shown, typed, expected):
    lesson = replace(opening(), first_page=FirstPageSettings(checked=typed, section="check"))
    assert claims(said(shown(PAGE, lesson)), DIFFERENCES) == {expected}


SKIPPED = {
    "unseen": "never occurs",
    "no class": "left out for having no class",
    "no value": "has no value in",
    "constant": "the same in every row",
    "stray": "are not numbers",
    "merged": "differ only in letter case",
}


@pytest.mark.parametrize(
    ("kind", "x", "y", "asked", "expected"),
    [
        ("category", "u v u v", "p p q q", "u", set()),
        ("category", "u v u v", "p p q q", "w", {"unseen"}),
        ("category", "u v u v", "p p q ?", "u", {"no class"}),
        ("category", "u v ? ?", "p p q q", "u", {"no value"}),
        ("category", "yes YES no no", "p p q q", "no", {"merged"}),
        ("number", "1 2 3 5", "p p q q", "1", set()),
        ("number", "1 1 1 1", "p p q q", "1", {"constant"}),
        ("number", "1 2 3 5 six", "p p q q q", "1", {"stray"}),
    ],
)
def test_notes_on_what_was_skipped(kind, x, y, asked, expected):
    rows = pd.DataFrame({"x": x.split(), "y": y.split()})
    notes = NaiveBayes.fit(rows, kinds={"x": kind}).explain({"x": asked}).notes
    assert claims(" ".join(notes), SKIPPED) == expected
