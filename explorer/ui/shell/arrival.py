"""A user's session: found again on each rerun, or begun from their link."""

from dataclasses import replace

import streamlit as st

from explorer.lesson import Lesson
from explorer.lesson.history import History
from explorer.locales import LANGUAGES, Message
from explorer.storage import lessons
from explorer.ui.runtime import workers
from explorer.ui.session import Session
from explorer.ui.shell import tour
from explorer.ui.shell.keeping import Keeping
from explorer.ui.shell.served import served, served_bases

KEY = "session"


def is_new() -> bool:
    return KEY not in st.session_state


def current() -> Session:
    if is_new():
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
        session.attempt(lambda: _open_link(session, packed))
    else:
        session.attempt(lambda: _open_served(session))
        session.language = language if "lang" in link else session.language
    problem = session.problem
    numbers = [str(number + 1) for number in range(len(tour.steps()))]
    if link.get("tour") in numbers:
        tour.go(session, numbers.index(link["tour"]))
    session.history, session.problem = History(), problem


def _open_link(session: Session, packed: str) -> None:
    content = lessons.unpacked(packed)
    opened = workers.for_file(content)(lessons.from_file, content, served_bases())
    session.load(replace(opened, lesson=replace(opened.lesson, shares_table=True)))
    if opened.withheld:
        session.view(Keeping).awaited = True
        session.problem = Message(
            "This link was shared without its own table or text, so you see a sample instead. "
            "Ask its sender for a link that holds the table, or for a lesson file."
        )


def _open_served(session: Session) -> None:
    if file := served():
        lesson = replace(file.opened.lesson, origin=session.lesson.origin)
        session.load(replace(file.opened, lesson=lesson))
