import pandas as pd
import pytest

from explorer import NaiveBayes
from explorer.models.practice.exercises import classifying
from explorer.models.practice.marking import marks
from explorer.tables.table import Table
from explorer.ui.practice.figures import feedback, question
from tests.claims.pages import claims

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
def test_only_a_long_table_has_further_rows(lesson, copies, cut):
    parts = question(exercise(pd.concat([lesson] * copies, ignore_index=True)))
    assert ("the rest of the rows" in " ".join(map(str, parts))) == cut
