"""The way from the first page to Practice, where a teacher sets its problem as a question."""

from functools import partial

import streamlit as st

from explorer.lesson.practice import PracticeSettings
from explorer.locales import _
from explorer.ui.controls.practice_section import PracticeSection
from explorer.ui.session import Session
from explorer.ui.shell.embedding import is_alone


def button(session: Session, disabled: bool) -> None:
    """Offer to set the first page's problem, unless it is being shown to students."""
    lesson = session.lesson
    if lesson.tour or lesson.presenting or is_alone(session):
        return
    on_table, on_given = _("Set a question on this table"), _("Set a question on these numbers")
    st.button(
        on_given if lesson.given.on else on_table,
        "set-question",
        icon=":material/school:",
        on_click=partial(_go_to_practice, session),
        disabled=disabled,
    )


def _go_to_practice(session: Session) -> None:
    session.change(PracticeSettings, topic="query", conventions=None, is_set=False)
    section = session.view(PracticeSection)
    section.opened, section.is_chosen = "setting", True
    section.arrivals += 1
    session.destination = "practice"
