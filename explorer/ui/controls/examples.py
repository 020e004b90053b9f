"""The sidebar's list of examples, and the list of sample tables that some pages add to it."""

import streamlit as st

from explorer.lesson import examples
from explorer.lesson.examples import Example
from explorer.lesson.pages import PAGES
from explorer.locales import _
from explorer.ui.controls import recent_work
from explorer.ui.controls.widgets import menu, plain
from explorer.ui.runtime.binding import bind
from explorer.ui.session import Session


def of_page(session: Session) -> list[Example]:
    return PAGES[session.route].examples(session.lesson)


def example_picker(session: Session) -> None:
    _picker(session, "example", _("Examples"), of_page(session))


def table_picker(session: Session) -> None:
    """Choose the table, on a page whose own examples are something else."""
    _picker(session, "sample", _("Table"), examples.tables(session.lesson))


def _picker(session: Session, name: str, label: str, offered: list[Example]) -> None:
    by_key = {example.key: example for example in offered}
    shown = next((example for example in offered if example.is_shown), None)

    def picked(key: str | None) -> None:
        open_example(session, by_key[key or ""], stay_on_page=name == "sample")

    titles = {key: example.title for key, example in by_key.items()}
    menu(label, titles, bind(session, name, shown and shown.key, picked))
    if shown and shown.credit:
        st.container(key=f"credit-{name}").caption(plain(shown.credit))


def open_example(session: Session, example: Example, stay_on_page: bool = False) -> None:
    if example.change:
        session.set(example.change(session.lesson))
        return
    recent_work.open_sample(session, example.key)
    if not stay_on_page:
        recent_work.go_to_table(session)
