"""The sidebar, which has the same parts in the same order on every page."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.locales import LANGUAGES, _
from explorer.ui.controls import dialogs, examples, sources
from explorer.ui.controls.widgets import switch
from explorer.ui.runtime.binding import bind
from explorer.ui.session import Session
from explorer.ui.shell import my_work, new, presenting, saving, set_question, sharing, tour


def start(session: Session) -> DeltaGenerator:
    """Draw what comes before the page's own settings. Return the place of the examples."""
    with st.sidebar.container(gap="xsmall", key="ways-in"):
        dialogs.button(session, new.DIALOG, "add", "new", _("New"))
        sources.uploader(session)
        place = st.container(gap="xsmall")
        dialogs.button(session, my_work.DIALOG, "history", "my-work")
    return place


def finish(session: Session, examples_place: DeltaGenerator) -> None:
    """Draw the rest once the page has run, since an edit there may have left the example."""
    if not (session.route == "practice" and session.lesson.practice.is_set):
        with examples_place:
            examples.example_picker(session)
    with st.sidebar.container(gap=None, key="ways-out"):
        dialogs.button(session, sharing.DIALOG, "share", "share")
        dialogs.button(session, saving.DIALOG, "download", "save-and-export")
        presenting.button(session)
        set_question.button(session)
        dialogs.button(session, tour.DIALOG, "school", "courses")
        tour.shortcuts(session)
    with st.sidebar:
        binding = bind(session, "language", session.language, session.take_language)
        switch(_("Language"), LANGUAGES, binding, width="stretch")
