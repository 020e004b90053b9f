"""The recipe for a page, in docs/architecture.md: one folder and one line, and the rest follows."""

import sys
from importlib import import_module
from textwrap import dedent

import pytest
from streamlit.testing.v1 import AppTest

from explorer.lesson import Lesson
from explorer.lesson.pages import PAGES, Page
from explorer.locales import Message
from explorer.storage import lessons
from explorer.storage.lesson_files import to_file
from explorer.ui.controls.export import rendered
from explorer.ui.session import Session
from explorer.ui.shell import presenting
from explorer.ui.shell.links import link_to
from tests.reloading import after_a_reload

FOLDER = {
    "__init__.py": """
        from dataclasses import dataclass

        @dataclass(frozen=True)
        class CoinSettings:
            tosses: int = 1
    """,
    "export.py": """
        from fractions import Fraction

        from coins import CoinSettings
        from explorer.figures.document import Document, Paragraph

        def answer(session):
            tosses = session.lesson.settings(CoinSettings).tosses
            return f"p(all heads) = {Fraction(1, 2) ** tosses}"

        def document(session):
            return Document("Coins", "coins", Paragraph(answer(session)))
    """,
    "page.py": """
        import streamlit as st

        from coins import CoinSettings, export
        from explorer.ui.controls import layout, widgets
        from explorer.ui.runtime.binding import bind
        from explorer.ui.shell.presenting import revealed

        def show(session):
            layout.heading(session)
            n = session.lesson.settings(CoinSettings).tosses
            binding = bind(session, "n", n, lambda new: session.change(CoinSettings, tosses=new))
            widgets.slider("Tosses", 1, 9, binding)
            if revealed(session, 1) is None:
                st.text(export.answer(session))
    """,
    "help.toml": """
        [en]
        shows = "Fair coins."
        terms = { Toss = "One throw of a coin." }
        [tasks.tosses.en]
        title = "Toss coins"
        steps = ["Move **Tosses**."]
        example = "Two tosses give **1/4**."
    """,
}


@pytest.fixture
def app(tmp_path, monkeypatch):
    """The whole app, on the toy page, after its slider has been moved to three tosses."""
    (tmp_path / "coins").mkdir()
    for name, text in FOLDER.items():
        (tmp_path / "coins" / name).write_text(dedent(text))
    monkeypatch.syspath_prepend(tmp_path)
    words = Message("Coins"), Message("Coin tosses"), Message("Move the slider.")
    monkeypatch.setitem(PAGES, "coins", Page(*words, "coins", import_module("coins").CoinSettings))
    app = AppTest.from_string("from explorer.ui.shell.app import main; main()", default_timeout=60)
    app.session_state["session"] = Session(Lesson.opening(), "en")
    run(app).slider[0].set_value(3)
    yield run(app)
    for name in [name for name in sys.modules if name.split(".")[0] == "coins"]:
        del sys.modules[name]


def run(app):
    app.session_state["session"].destination = "coins"
    assert not app.run().exception, app.exception[0].stack_trace
    return app


def answers(app):
    return [text.value for text in app.text]


def test_a_new_page_has_undo(app):
    assert answers(app) == ["p(all heads) = 1/8"]
    app.session_state["session"].undo()
    assert answers(run(app)) == ["p(all heads) = 1/2"]


def test_its_settings_are_in_its_link_its_lesson_file_and_the_browser(app):
    session, kind = app.session_state["session"], PAGES["coins"].settings
    linked = lessons.from_link(link_to(session).query.split("s=")[1]).lesson
    saved = lessons.from_file(to_file(session.lesson, "coins", "en").encode()).lesson
    for lesson in (linked, saved, after_a_reload(session).lesson):
        assert lesson.settings(kind).tosses == 3
    session.arrive("priors")
    assert "s=" not in link_to(session).query


def test_a_presenter_can_hide_and_reveal_its_answer(app):
    session = app.session_state["session"]
    session.change(Lesson, presenting=True)
    presenting.press(session, "h")
    assert answers(run(app)) == []
    presenting.press(session, "arrowright")
    assert answers(run(app)) == ["p(all heads) = 1/8"]


def test_it_has_help_and_an_export(app):
    app.button(key="header-help").click()
    assert {"Fair coins.", "1. Move **Tosses**."} <= {text.value for text in run(app).markdown}
    app.button(key="save-and-export").click()
    assert run(app).button(key="export-tex")
    session = app.session_state["session"]
    assert "1/8" in rendered(session, import_module("coins.export").document(session), "md")
