from fractions import Fraction
from random import Random

import pandas as pd
import pytest

from explorer import NaiveBayes
from explorer.lesson import Lesson
from explorer.lesson.first_page import FirstPageSettings
from explorer.lesson.practice import Attempt, PracticeSettings
from explorer.lesson.questions import Question
from explorer.tables.table import Table
from explorer.teaching.classifying import classifying
from explorer.teaching.exercises import fresh
from explorer.teaching.marking import marks
from explorer.teaching.networks import ROWS, two_causes
from explorer.ui.practice.figures import feedback, question
from explorer.ui.practice.worksheet import variants
from tests.claims.pages import claims, opening, said
from tests.shown import Shown

FACTOR = "p(特征1=2 | y=0)"
PRODUCT = "p(x, y=0)"
FEEDBACK = {
    "right": "✓ Right.",
    "carried": "carries an earlier error",
    "slip": "if you left out the prior",
    "wrong": "no common mistake gives",
    "unreadable": "Write a fraction",
}


def feedback_on(asked, name, typed):
    [step] = [step for step in asked.steps if step.name == name]
    return feedback(step, marks(asked, typed)[name])


def exercise(frame):
    return classifying(NaiveBayes.fit(frame), Table.of(frame), {"特征1": "2", "特征2": "80"})


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({PRODUCT: "3/25"}, "right"),  # 5/10 × 2/5 × 3/5
        ({FACTOR: "1/5", PRODUCT: "3/50"}, "carried"),
        ({PRODUCT: "6/25"}, "slip"),
        ({PRODUCT: "1/977"}, "wrong"),
        ({PRODUCT: "much"}, "unreadable"),
    ],
)
def test_the_feedback_on_a_step(lesson, typed, expected):
    assert claims(feedback_on(exercise(lesson), PRODUCT, typed), FEEDBACK) == {expected}


@pytest.mark.parametrize(("copies", "cut"), [(4, False), (5, True)])
def test_only_a_long_table_is_counted_for_the_student(lesson, copies, cut):
    parts = question(exercise(pd.concat([lesson] * copies, ignore_index=True)))
    assert ("counted for you" in " ".join(map(str, parts))) == cut


@pytest.mark.parametrize(
    ("last", "expected"),
    [("5/11", ["**All correct.**"]), ("0.9", ["**Finished. Errors: 1.**"]), ("", []), ("half", [])],
)
def test_an_exercise_is_finished_only_when_every_step_has_a_number(last, expected):
    # Of 11 rows, class 0 has 6, with b three times and S once; class 1 has 5, with three and one.
    entries = ["6/11", "3/6", "1/6", "1/22", "5/11", "3/5", "1/5", "3/55", last]
    typed = dict(zip(fresh("counts", 0).values(), entries, strict=True))
    practice = PracticeSettings(attempts=(Attempt("counts 0", typed),))
    page = Shown.of("practice", Lesson(practice=practice))
    assert [text.value for text in page.app.markdown if text.value.startswith("**")] == expected


@pytest.mark.parametrize(("last", "is_said"), [("0.435", True), ("0.3", False), ("", False)])
def test_what_the_numbers_show_is_said_only_once_they_are_found(last, is_said):
    typed = {name: str(value) for name, value in fresh("network", 0).values().items()}
    attempt = Attempt("network 0", typed | {"p(A=1 | B=1, C=1)": last})
    page = Shown.of("practice", Lesson(practice=PracticeSettings("network", attempts=(attempt,))))
    assert ("from 0.30 to 0.66. B=1 explains C away" in said(page)) == is_said


DIFFERENCES = {
    "right": "just as it is worked here",
    "rounded": "to the digits given",
    "bernoulli": "may be p(x, y=yes), with the Bernoulli model",
    "factors": "may be p(x, y=否), with each factor rounded to 3 places",
    "slip": "which may be the cause",
    "chance": "often match by chance",
    "none": "No usual convention",
    "untried": "Common mistakes are tried only",
}


@pytest.mark.parametrize(
    ("sample", "typed", "expected"),
    [
        ("china", "0.00030", {"right"}),
        ("china", "0.0001", {"rounded"}),
        ("china", "0.005", {"bernoulli", "chance"}),
        ("china", "0.00518", {"bernoulli"}),
        ("watermelon", "6.80×10⁻⁵", {"factors"}),
        ("watermelon", "0.038", {"none", "untried"}),
        ("play_tennis", "0.0576", {"slip"}),
        ("play_tennis", "1/977", {"none"}),
    ],
)
def test_why_a_books_number_differs(sample, typed, expected):
    page = Shown.of("practice", opening(sample, first_page=FirstPageSettings(checked=typed)))
    assert claims(said(page), DIFFERENCES) == expected


@pytest.mark.parametrize(
    ("topic", "count"),
    # The lesson's ten rows have six different pairs of values.
    [("own", 6), ("query", 20), ("network", 20), ("hidden", 20)],
)
def test_a_worksheet_has_as_many_different_variants_as_there_are(topic, count):
    asked = Question.of(opening(practice=PracticeSettings(topic)))
    assert len(variants(asked, 20, "en")) == count


@pytest.mark.parametrize(
    ("step", "factors", "words"),
    [
        ("p(A=1, B=0, C=1)", (1, 0), "used p(B=1) in place of p(B=0)"),
        ("p(A=0, B=1, C=1)", (0, 1), "used p(A=1) in place of p(A=0)"),
        ("p(A=0, B=0, C=1)", (0, 0), "used p(A=1) × p(B=1) in place of p(A=0) × p(B=0)"),
    ],
)
def test_a_complement_is_named_by_its_factor(step, factors, words):
    asked = two_causes(Random(1))
    causes, effect = ([Fraction(text) for _, text in card.rows] for card in asked.cards)
    wrong = causes[0] * causes[1] * effect[ROWS.index(factors)]
    assert words in feedback_on(asked, step, {step: str(wrong)})


def test_the_box_for_another_number_says_which_question_it_is_about():
    page = Shown.of("practice", opening()).choose("Section", "Check a first-page answer")
    assert any("This is about the first page" in text.value for text in page.app.text)


@pytest.mark.parametrize("presenting", [False, True])
def test_only_the_projector_shows_a_question_with_variants_without_a_name(presenting):
    practice = PracticeSettings(is_set=True, variants=True)
    page = Shown.of("practice", Lesson(practice=practice, presenting=presenting))
    assert ("question" in page.components) == presenting


@pytest.mark.parametrize(
    ("reveal", "solutions", "expected"),
    [
        (None, True, []),
        ({"": 2}, True, []),
        ({"practice": 2}, True, ["6/11", "3/6"]),
        ({"practice": 2}, False, []),
    ],
)
def test_the_presenter_reveals_the_solutions_in_turn(reveal, solutions, expected):
    practice = PracticeSettings(is_set=True, solutions=solutions)
    page = Shown.of("practice", Lesson(practice=practice, presenting=True, revealed=reveal))
    assert [text.value for text in page.app.text] == expected
