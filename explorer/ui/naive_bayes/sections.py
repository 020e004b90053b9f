"""What waits under the table or the cards: a row of choices, each of which opens one section."""

from collections.abc import Callable, Mapping

import streamlit as st

from explorer.lesson.first_page import Section
from explorer.locales import _
from explorer.ui.controls.widgets import pills
from explorer.ui.runtime.binding import bind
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
            sections[opened]()
        return
    names = {key: name for key, (name, _title) in _names().items() if key in sections}
    with st.container(key="sections"):
        pills(_("More about this answer"), names, bind(session, "more", opened, choose))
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
