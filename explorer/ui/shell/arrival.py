"""A user's session: found again on each rerun, or begun from their link."""

import os
from pathlib import Path

import streamlit as st

from explorer.bundled import FILE_VARIABLE
from explorer.lesson import Lesson
from explorer.lesson.history import History
from explorer.locales import LANGUAGES
from explorer.storage import lessons
from explorer.tables.files.reading import file_bytes
from explorer.ui.controls.sources import open_file
from explorer.ui.session import Session
from explorer.ui.shell import tour
from explorer.ui.shell.sharing import SharingView

KEY = "session"


def current() -> Session:
    if KEY not in st.session_state:
        # Stored first, so that the error page has a session even if the link cannot be followed.
        st.session_state[KEY] = Session(Lesson.opening(), _language())
        _follow_link(st.session_state[KEY])
    session: Session = st.session_state[KEY]
    session.speak()
    return session


def _language() -> str:
    wishes = [st.query_params.get("lang", ""), st.context.locale or "", "en"]
    return next(wish[:2].lower() for wish in wishes if wish[:2].lower() in LANGUAGES)


def _follow_link(session: Session) -> None:
    link, language = st.query_params.to_dict(), session.language
    if packed := link.get("s"):
        session.attempt(lambda: session.load(lessons.from_link(packed)))
        session.view(SharingView).allowed = session.lesson.data.source.token
    elif path := os.environ.get(FILE_VARIABLE):
        session.attempt(lambda: open_file(session, Path(path).name, file_bytes(Path(path))))
        session.language = language if "lang" in link else session.language
    session.history = History()
    numbers = [str(number + 1) for number in range(len(tour.steps()))]
    if link.get("tour") in numbers:
        tour.go(session, numbers.index(link["tour"]))
