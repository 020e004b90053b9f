"""The way from a page to Practice, where a teacher sets its problem as a question."""

from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.lesson import Lesson
from explorer.lesson.pages import PAGES
from explorer.locales import _
from explorer.ui.controls.practice_section import PracticeSection
from explorer.ui.session import Session


def button(session: Session) -> None:
    """Offer to set this page's problem, unless it is being shown to students."""
    lesson = session.lesson
    if PAGES[session.route].problem and not (lesson.tour or lesson.presenting):
        go = partial(_go_to_practice, session)
        st.button(_("Set as a question"), "set-question", icon=":material/quiz:", on_click=go)


def _go_to_practice(session: Session) -> None:
    settings = session.lesson.practice.asking("query", session.route)
    session.change(Lesson, practice=replace(settings, is_set=False))
    section = session.view(PracticeSection)
    section.opened, section.is_chosen = "setting", True
    section.arrivals += 1
    session.destination = "practice"
