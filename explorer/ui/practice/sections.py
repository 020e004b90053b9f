"""The sections under an exercise: set it for students, print it, or check another answer."""

from functools import partial

import streamlit as st

from explorer.locales import _
from explorer.ui.controls import differences, layout
from explorer.ui.controls.practice_section import PracticeSection, Section
from explorer.ui.practice import setting
from explorer.ui.practice.worksheet import worksheet
from explorer.ui.runtime.components import component
from explorer.ui.session import Session

DRAW = {"setting": setting.section, "worksheet": worksheet, "check": differences.check}


def show(session: Session) -> None:
    """Offer the sections, and draw the open one. A link with a number to check opens on that."""
    state = session.view(PracticeSection)
    if not state.is_chosen:
        state.opened = "check" if session.lesson.first_page.checked else state.opened
    titles: dict[Section | None, str] = {
        "setting": _("Set for students"),
        "worksheet": _("Printable worksheet"),
        "check": _("Check a first-page answer"),
    }
    layout.section_picker(session, titles, state.opened, partial(_open, state), can_close=True)
    if state.opened:
        with st.container(border=True, key="practice-section"):
            DRAW[state.opened](session)
            if state.opened == "setting" and state.arrivals:
                component("arriving")(key="unseen-arriving", data=state.arrivals)


def _open(state: PracticeSection, section: Section | None) -> None:
    state.opened, state.is_chosen = section, True
