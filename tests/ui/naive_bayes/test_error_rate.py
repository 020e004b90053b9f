"""The first page's list of every input, and its exports."""

from dataclasses import replace

import pytest

from explorer.lesson import Lesson
from explorer.lesson.first_page import FirstPageSettings
from explorer.lesson.given import GivenSettings
from explorer.models.core.options import Options
from explorer.models.given.losses import TypedAction, TypedLosses
from explorer.models.given.typed import TypedFeature, TypedModel
from explorer.ui.naive_bayes import export
from explorer.ui.shell.links import link_to
from tests.documents import exported
from tests.shown import Shown


def used_car(bad="200", fail=("0.2", "0.65")):
    """Russell and Norvig 16.17."""
    test = TypedFeature("test", "table", ("pass", "fail"), (("0.8", "0.35"), fail))
    buy = TypedAction("buy", {"good": "-500", "bad": bad})
    leave = TypedAction("leave", {"good": "0", "bad": "0"})
    typed = TypedModel(("good", "bad"), ("0.7", "0.3"), (test,), TypedLosses((buy, leave)))
    return replace(Lesson.opening(), given=GivenSettings(on=True, edited=typed, section="errors"))


def test_the_sums_are_on_the_page_in_its_link_and_in_its_exports(capsys):
    page = Shown.of("", used_car("1000"))
    lines = [
        "Error rate = 0.105 + 0.14 = 49/200 = 0.245",
        "With the features = (−175) + 0 = −175",
        "(always “buy”) = (−500) × 0.7 + 1000 × 0.3 = −50",
        "Value of the test = −50 − (−175) = 125",
    ]
    for text in (page.text, Shown.at("", link_to(page.session).query).text):
        assert [line for line in lines if line not in text] == []
    assert "worth nothing" not in page.text
    for suffix in ("html", "md", "tex"):
        assert "Value of the test" in exported("naive_bayes", page.session, suffix)
    exec(export.program(page.session), {})
    assert capsys.readouterr().out.split()[-2:] == ["49/200", "-175"]


def test_a_test_that_changes_no_action_is_worth_nothing():
    assert "worth nothing" in Shown.of("", used_car()).text


@pytest.mark.parametrize(
    ("lesson", "words"),
    [(used_car(fail=("0.1", "0.65")), "sums to 0.9"), (used_car(bad="x"), "not used yet")],
)
def test_what_is_wrong_is_said(lesson, words):
    page = Shown.of("", lesson)
    assert words in page.components["error-rate"]["html"]
    assert "Value of the test" not in page.text


def test_the_list_follows_the_table_and_its_smoothing():
    lesson = replace(Lesson.opening(), first_page=FirstPageSettings(section="errors"))
    page = Shown.of("", lesson)
    assert "2, 800.120.0200.02" in page.text  # the lesson's own query
    page.session.change(Options, alpha=1)
    assert "2, 800.120.02" not in page.run().text
    assert "Error rate =" in page.text
    page.session.change(Options, model="logistic")
    assert "learns only p(y|x)" in page.run().text
