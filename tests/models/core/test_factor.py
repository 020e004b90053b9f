"""A factor that the app has never seen goes through all of it, with no view of its own."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import poisson

from explorer.lesson.practice import PracticeSettings
from explorer.locales import Message
from explorer.models.classifiers.insight import most_telling
from explorer.models.core.answer import Term
from explorer.models.core.factor import Factor, Query, Training
from explorer.models.core.options import Options
from explorer.models.factors import FACTORS
from explorer.models.factors.variance import query_number
from explorer.tables.cells import Floats
from explorer.tables.kinds import KINDS, Kind
from explorer.tables.table import Table
from explorer.teaching.marking import Mark, marks
from explorer.ui.naive_bayes.figures.script import script
from explorer.ui.session import Session
from tests.documents import exported
from tests.lessons import uploaded


@dataclass(frozen=True, eq=False)
class PoissonFactor(Factor):
    rates: Floats

    @staticmethod
    def fit(name: str, training: Training) -> "PoissonFactor":
        x = training.table[name].numbers
        return PoissonFactor(
            (name,), np.array([np.nanmean(x[rows]) for rows in training.rows_by_class])
        )

    def term(self, query: Query, alpha: Fraction, notes: list[Message]) -> Term | None:
        x = query_number(query, self.name)
        if math.isnan(x):
            return None
        return Term({self.name: query[self.name]}, tuple(poisson.logpmf(x, self.rates).tolist()))

    def add_logs(self, table: Table, alpha: Fraction, log_joint: Floats) -> None:
        if self.name in table.columns:
            x = table[self.name].numbers
            log_joint += np.where(np.isnan(x), 0, poisson.logpmf(x, self.rates[:, None]))

    def parameters(self, alpha: Fraction) -> dict[str, list[float]]:
        return {"λ": self.rates.tolist()}


# The rates are 1 and 4. At two goals, away has 1/2 × e⁻¹/2 × 1/3 and home has 1/2 × 8e⁻⁴ × 2/3.
MATCHES = (
    b"goals,sky,y\n0,sun,away\n1,rain,away\n2,rain,away\n3,sun,home\n4,sun,home\n5,rain,home\n"
)
JOINT = {"away": math.exp(-1) / 12, "home": 8 * math.exp(-4) / 3}
PRODUCT = "3/6 × 0.1839 × 1/3 ≈ 0.03066"


@pytest.fixture
def lesson(monkeypatch):
    monkeypatch.setitem(KINDS, "count", Kind(Message("count"), "numbers"))
    monkeypatch.setitem(FACTORS, "count", PoissonFactor.fit)
    lesson = uploaded("matches.csv", MATCHES)
    data = lesson.data.with_role("goals", "count")
    return replace(lesson, data=data, options=Options(), query={"goals": "2", "sky": "sun"})


def test_the_working(lesson, shown):
    page = shown("naive_bayes.page", lesson)
    assert PRODUCT in page.text
    assert "p(goals | y)●away▲homeλ14" in page.text
    assert "density" not in page.text
    assert set(most_telling(page.session.model())) == {"goals", "sky"}
    page.click("working", ["factor", "away", "goals"])
    assert "rows that it is estimated from: 3" in page.text


def test_the_exports(lesson):
    session, names = Session(lesson, "en"), {}
    assert PRODUCT in exported("naive_bayes", lesson, "md")
    assert r"3/6 $\times$ 0.1839 $\times$ 1/3" in exported("naive_bayes", lesson, "tex")
    assert "0.1839" in exported("naive_bayes", lesson, "html")
    exec(script(session.model(), lesson.data.table, lesson.query, lesson.options), names)
    assert names["answer"].joint == pytest.approx(JOINT)


def test_evaluate(lesson, shown):
    page = shown("evaluate.page", lesson)
    page.click("confusion", ["cell", "0", "0"])
    assert "goals=1" in page.text  # the first row that is rightly called away, and its pushes
    page.choose("Section", "Features")
    assert "goals" in page.components["evidence"]["html"]


def test_practice(lesson, shown):
    practice = PracticeSettings("own", 1)
    exercise = practice.exercise(lesson.data, 0)
    assert "goals=0, sky=sun" in shown("practice.page", replace(lesson, practice=practice)).text
    typed = {"p(goals=0 | y=away)": "0.368", "p(goals=0 | y=home)": "0.5"}  # e⁻¹, and not e⁻⁴
    assert list(marks(exercise, typed).values()) == [Mark("right"), Mark("wrong")]
