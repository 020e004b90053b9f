"""A link shows what its sender saw, and holds no more."""

from dataclasses import replace
from urllib.parse import parse_qsl
from zlib import crc32

import pytest

from explorer.bundled import FILE_VARIABLE
from explorer.lesson import Lesson
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.markov import MarkovSettings
from explorer.storage import lessons
from explorer.storage.lessons import from_link
from explorer.tables import edits
from explorer.ui.course import running
from explorer.ui.session import Session
from explorer.ui.shell.links import link_to
from explorer.ui.shell.served import served
from tests.lessons import uploaded
from tests.shown import Shown

MINE = b"secret,walk\nsun,yes\nsun,yes\nrain,no\nrain,no\n"


def opened_from(page):
    return Shown.at(page.session.route, link_to(page.session).query)


@pytest.mark.parametrize(
    ("route", "label", "option"),
    [
        ("evaluate", "Test by", "Last rows"),
        ("markov", "Section", "n-step and stationary"),
        ("independence", "Section", "Copy a column"),
        ("independence", "Section", "Mutual information"),
    ],
)
def test_a_section_or_a_model_is_in_the_link(route, label, option):
    page = Shown.of(route, Lesson.opening("iris"))
    before = page.text
    page.choose(label, option)
    assert opened_from(page).text == page.text != before


def test_parameters_and_the_model_in_three_dimensions_are_in_the_link():
    page = Shown.of("independence", Lesson.opening()).choose("Section", "Parameters")
    assert opened_from(page).figures == page.figures != []
    page = Shown.of("boundaries", Lesson(boundaries=BoundarySettings(view="surfaces")))
    gda = page.figures
    page.choose("Models", "Naive Bayes")
    assert opened_from(page).figures == page.figures != gda


def test_a_link_holds_only_what_its_page_needs():
    lesson = replace(uploaded("mine.csv", MINE), markov=MarkovSettings(text="a b " * 50))
    session = Session(lesson, "en", route="boundaries")
    assert link_to(session).query == "?lang=en"
    session.route = "markov"
    state = dict(parse_qsl(link_to(session).query))["s"]
    assert from_link(state).lesson.markov == lesson.markov
    assert from_link(state).lesson.data.source.sample == "lesson"


def test_both_ends_are_told_that_an_upload_was_left_out():
    page = Shown.of("", uploaded("mine.csv", MINE))
    assert link_to(page.session).left_out == "private"
    assert "shared without its own table" in opened_from(page).text
    page.session.change(Lesson, shares_table=True)
    assert link_to(page.session).left_out is None
    assert "p(secret | y)" in opened_from(page).text


def test_with_a_served_file_the_lesson_and_that_file_each_have_their_link(tmp_path, monkeypatch):
    (tmp_path / "mine.csv").write_bytes(MINE)
    monkeypatch.setenv(FILE_VARIABLE, str(tmp_path / "mine.csv"))
    assert "85.7%" in opened_from(Shown.of("", Lesson.opening())).text
    lesson = served().opened.lesson
    page = Shown.of("", replace(lesson, data=edits.delete_row(lesson.data, 3)))
    assert "2/3 × 3/4" in opened_from(page).text
    link = link_to(page.session).query
    monkeypatch.delenv(FILE_VARIABLE)
    assert "shared without its own table" in Shown.at("", link).text


def test_in_the_tour_the_link_gives_what_is_on_the_screen():
    session = Session(Lesson.opening("iris"), "en")
    running.go(session, 0)
    assert link_to(session).query == "?lang=en&tour=1"
    session.set(session.lesson.asking({"Feature 2": "40"}))
    link = dict(parse_qsl(link_to(session).query[1:]))
    assert "tour" not in link and from_link(link["s"]).lesson.query["Feature 2"] == "40"


def test_copies_do_not_outlive_their_table():
    page = Shown.of("independence", Lesson.opening())
    page.choose("Section", "Copy a column").choose("Copy a column", "Two copies")
    page.choose("Examples", "Play tennis")
    assert [widget.value for widget in page.lists if widget.label == "Copy a column"] == [0]


def test_a_released_link_to_a_served_file_still_drops_the_row_that_it_meant(tmp_path, monkeypatch):
    """The row of units was then a row of the table, and this link removed it."""
    content = b"a,x,y\n,kg,\nu,1.5,p\nv,2.5,q\nu,3.5,p\nv,4.5,q\n"
    (tmp_path / "a.csv").write_bytes(content)
    monkeypatch.setenv(FILE_VARIABLE, str(tmp_path / "a.csv"))
    table = {"name": "a.csv", "dropped": [0]}
    old = lessons.packed({"version": 2, "base": f"served-{crc32(content):x}", "table": table})
    for link in (f"?s={old}", link_to(Shown.at("", "?lang=en").session).query):
        data = Shown.at("", link).session.lesson.data
        assert data.table["x"].numbers.tolist() == [1.5, 2.5, 3.5, 4.5]
