"""The figures are Russell and Norvig's for the alarm, Bishop's for the joint table, or by hand."""

from dataclasses import replace
from itertools import product

import pytest

from explorer.lesson.network import BLANK, NetworkSettings
from explorer.tables.counts import with_weight
from explorer.ui.shell.links import link_to
from tests.claims.pages import table
from tests.claims.test_network import (
    ALARM,
    BURGLARY,
    EARTHQUAKE,
    JOHN,
    MARY,
    network,
    observed,
    pressed,
    two_nodes,
)
from tests.documents import exported
from tests.shown import Shown


def asked(page, question, *actions):
    page.choose("Section", "Variable elimination")
    return pressed(page, ("question", question), *actions)


def exported_text(page):
    return exported("network", page.session, "md")


def finished(page):
    return pressed(page, ("finish",)).text


@pytest.mark.parametrize(
    ("question", "actions", "figures"),
    [
        # 0.001 × 0.002 × (0.95 × 0.63 + 0.05 × 0.0005), over 0.002084100239
        ("posterior", [("join", EARTHQUAKE)], ["p(Burglary, Earthquake |", "0.0005744"]),
        ("evidence", [], ["0.002084"]),
        # 0.999 × 0.998 × 0.001 × 0.9 × 0.7
        ("explanation", [], ["Burglary=no, Earthquake=no, Alarm=yes", "0.0006281", "0.3014"]),
    ],
)
def test_a_question_is_worked_exported_and_linked(question, actions, figures):
    page = asked(observed(network(), JOHN, MARY), question, *actions)
    document = exported_text(page)
    text = finished(page)
    linked = Shown.at("network", link_to(page.session).query).text
    for figure in figures:
        assert figure in text and figure in document and figure in linked


def test_soft_evidence_moves_the_answer_and_the_bars():
    """p(A | B) is 5/8 and p(A | not B) is 5/32, so q = 0.8 gives 1/2 + 1/32."""
    page = asked(two_nodes(), "soft", ("node", "0"))
    assert "Give every probability" in page.text
    text = finished(pressed(page, ("soft cell", "1", "0", "0.8")))
    assert "17/32" in text and "53.1%" in text and "17/32" in exported_text(page)
    assert "is ignored here" not in text
    assert "B has soft evidence, so its own observation is ignored" in observed(page, "1").text
    assert "17/32" in page.text
    assert "too much" in pressed(page, ("soft cell", "1", "1", "0.3")).text


def test_soft_evidence_for_an_impossible_value_is_named():
    page = asked(two_nodes("0", "0"), "soft", ("node", "0"))
    assert "its q must be 0" in finished(pressed(page, ("soft cell", "1", "0", "0.8")))
    assert "its q must be 0" not in pressed(page, ("soft cell", "1", "0", "0")).text


@pytest.mark.parametrize(("b_given_not_a", "is_tied"), [("1/2", True), ("10%", False)])
def test_a_tie_between_explanations_is_told(b_given_not_a, is_tied):
    text = finished(asked(two_nodes("1/2", b_given_not_a), "explanation"))
    assert ("just as probable" in text) == is_tied


def test_questions_with_nothing_to_work_out_say_so():
    assert "so it is 1" in asked(network(), "evidence").text
    assert "none is left" in asked(observed(two_nodes(), "0", "1"), "explanation").text
    assert "impossible" in finished(asked(observed(two_nodes("0", "0"), "1"), "explanation"))
    assert "No table is finished" in asked(network(start=BLANK), "explanation").text


def test_a_question_follows_the_removal_of_a_node():
    page = asked(network(), "soft", ("node", ALARM), ("join", JOHN), ("soft cell", MARY, "0", "1"))
    pressed(page.choose("Section", "Build"), ("remove node", BURGLARY))
    text = finished(page.choose("Section", "Variable elimination"))
    assert "p′(Alarm, John calls) = Σ[Mary calls]" in text


def test_the_parameters_are_counted_beside_the_full_joint():
    page = network(section="build")
    for text in (page.text, exported_text(page)):
        assert "1 + 1 + 4 + 2 + 2 = 10" in text and "2⁵ − 1 = 31" in text


def joint_table(scale):
    joint = [192, 144, 48, 216, 192, 64, 48, 96]
    rows = [(*key, n / scale) for key, n in zip(product("01", repeat=3), joint, strict=True)]
    lesson = table("a,b,c,p", rows)
    data, settings = with_weight(lesson.data, "p"), NetworkSettings().starting("columns")
    return Shown.of("network", replace(lesson, data=data, network=settings))


def test_a_joint_table_with_weights_fills_a_network():
    assert "as in a joint table" not in joint_table(scale=1).text
    a, b, c = "012"
    page = pressed(joint_table(scale=1000), ("edge", a, c))
    assert "as in a joint table" in page.text
    assert "as in a joint table" not in pressed(page, ("unsmoothed",), ("edge", c, b)).text
    asked(page, "evidence", ("value", a, "1"), ("value", b, "1"))
    assert "= 18/125 = 0.144" in finished(page)
