"""A user's session: found again on each rerun, or begun from their link."""

from dataclasses import replace

import streamlit as st

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.course import Course
from explorer.lesson.history import History
from explorer.locales import LANGUAGES, Message
from explorer.storage import courses, lessons
from explorer.ui.course import running
from explorer.ui.runtime import workers
from explorer.ui.session import Session
from explorer.ui.shell.autosave import Autosave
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
    session.activate_language()
    return session


def _language() -> str:
    wishes = [st.query_params.get("lang", ""), st.context.locale or "", "en"]
    return next(wish[:2].lower() for wish in wishes if wish[:2].lower() in LANGUAGES)


def _follow_link(session: Session) -> None:
    link, language = st.query_params.to_dict(), session.language
    if packed := link.get("s"):
        session.try_change(lambda: _open_link(session, packed, link.get("step")))
    else:
        session.try_change(lambda: _open_served(session, link.get("step")))
        session.language = language if "lang" in link else session.language
    problem = session.problem
    if "tour" in link and (number := _position(courses.tour(), link["tour"])) is not None:
        running.take_tour(session, number)
    session.take_language(session.language)
    session.history, session.problem = History(), problem


def _position(course: Course, step: str | None) -> int | None:
    numbers = [str(number + 1) for number in range(len(course.steps))]
    return numbers.index(step) if step in numbers else None


def _open_link(session: Session, packed: str, step: str | None) -> None:
    content = lessons.unpacked(packed)
    if courses.is_course_file(content):
        course = workers.for_file(content)(courses.from_file, content)
        session.open_course(replace(course, shares_tables=True), _position(course, step) or 0)
        return
    opened = workers.for_file(content)(lessons.from_file, content, served_bases())
    session.load(replace(opened, lesson=replace(opened.lesson, shares_table=True)))
    if opened.withheld:
        session.view(Autosave).awaited = True
        session.problem = Message(
            "This link was shared without its own table or text, so you see a sample instead. "
            "Ask its sender for a link that holds the table, or for a lesson file."
        )


def _open_served(session: Session, step: str | None) -> None:
    if not (file := served()):
        if step:
            raise InputError(
                Message("This link is to a course that is no longer served. Ask for its file.")
            )
    elif isinstance(file.opened, Course):
        session.open_course(file.opened, _position(file.opened, step) or 0)
    else:
        lesson = replace(file.opened.lesson, origin=session.lesson.origin)
        session.load(replace(file.opened, lesson=lesson))
