import pandas as pd
import pytest

from explorer import NaiveBayes
from explorer.lesson import Lesson
from explorer.lesson.practice import Attempt, PracticeSettings
from explorer.models.practice.classifying import classifying
from explorer.models.practice.exercises import fresh
from explorer.models.practice.marking import marks
from explorer.tables.table import Table
from explorer.ui.practice.figures import feedback, question
from tests.claims.pages import claims
from tests.shown import Shown

FACTOR = "p(特征1=2 | y=0)"
PRODUCT = "p(x, y=0)"
FEEDBACK = {
    "right": "✓ Right.",
    "carried": "carries an earlier error",
    "slip": "if you left out the prior",
    "wrong": "none of the usual slips",
    "unreadable": "Write a fraction",
}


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
    mark = marks(exercise(lesson), typed)[PRODUCT]
    assert claims(feedback(mark), FEEDBACK) == {expected}


@pytest.mark.parametrize(("copies", "cut"), [(4, False), (5, True)])
def test_only_a_long_table_is_counted_for_the_student(lesson, copies, cut):
    parts = question(exercise(pd.concat([lesson] * copies, ignore_index=True)))
    assert ("counted for you" in " ".join(map(str, parts))) == cut


@pytest.mark.parametrize(
    ("last", "said"),
    [("5/11", ["**All right.**"]), ("0.9", ["**Finished. Errors: 1.**"]), ("", []), ("half", [])],
)
def test_an_exercise_is_finished_only_when_every_step_has_a_number(last, said):
    # Of 11 rows, class 0 has 6, with b three times and S once; class 1 has 5, with three and one.
    entries = ["6/11", "3/6", "1/6", "1/22", "5/11", "3/5", "1/5", "3/55", last]
    typed = dict(zip(fresh("counts", 0).values(), entries, strict=True))
    practice = PracticeSettings(attempts=(Attempt("counts 0", typed),))
    page = Shown.of("practice", Lesson(practice=practice))
    assert [text.value for text in page.app.markdown if text.value.startswith("**")] == said
