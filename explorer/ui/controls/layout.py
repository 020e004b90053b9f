"""What every page is laid out with: its heading, and the control that chooses a section."""

from collections.abc import Callable, Mapping
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.lesson.pages import PAGES
from explorer.locales import _
from explorer.ui.controls.widgets import switch
from explorer.ui.runtime.binding import bind
from explorer.ui.session import Session

Section = TypeVar("Section")


def heading(
    session: Session, title: str = "", hint: str | Callable[[], None] = ""
) -> DeltaGenerator:
    """Draw the page's title and the line that says what to try. Return the room beside the title.

    Both come from the page's description, unless its source calls for others. A hint that has a
    button is given as the function that draws it.
    """
    page = PAGES[session.route]
    row = st.container(horizontal=True, vertical_alignment="center", key="heading")
    row.header(title or _(page.topic), anchor=False)
    with st.container(key="lead"):
        if isinstance(hint, str):
            st.write(hint or _(page.hint))
        else:
            hint()
    return row


def section_picker(
    session: Session,
    titles: Mapping[Section, str],
    opened: Section,
    choose: Callable[[Section], None],
    name: str = "section",
    can_close: bool = False,
) -> None:
    """Offer a page's sections, one at a time. With `can_close`, a second press chooses None."""
    with st.container(key=f"sections-{name}"):
        switch(_("Section"), titles, bind(session, name, opened, choose), required=not can_close)
