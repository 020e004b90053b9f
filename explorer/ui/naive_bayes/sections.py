"""The sections under the table or the cards, of which one or none is open."""

from collections.abc import Callable, Mapping

import streamlit as st

from explorer.lesson.first_page import Section
from explorer.locales import _
from explorer.ui.controls import layout
from explorer.ui.session import Session

PRESENTED = ("losses", "equation")


def show(
    session: Session,
    sections: Mapping[Section, Callable[[], None]],
    opened: Section | None,
    choose: Callable[[Section | None], None],
) -> None:
    """Offer the sections, and draw the open one. A projector shows only a part of the problem."""
    opened = opened if opened in sections else None
    lesson = session.lesson
    if lesson.presenting:
        is_hidden = opened == "equation" and session.steps_shown is not None
        if opened in PRESENTED and not is_hidden:
            with st.container(key="section-presented"):
                sections[opened]()
        return
    names: dict[Section | None, str] = {
        key: name for key, (name, _title) in _names().items() if key in sections
    }
    layout.section_picker(session, names, opened, choose, can_close=True)
    if opened:
        with st.container(border=True, key=f"section-{opened}"):
            st.markdown(f"**{_names()[opened][1]}**")
            sections[opened]()


def _names() -> dict[Section, tuple[str, str]]:
    """Name each section briefly for the row, and in full for its heading."""
    return {
        "losses": (_("Losses"), _("Decide with losses")),
        "equation": (_("Equation"), _("The equation")),
        "check": (_("Check my answer"), _("Why does my answer differ?")),
        "corrections": (_("Errata"), _("Where this differs from the lesson")),
    }
