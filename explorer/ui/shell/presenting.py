"""At the projector: large type, and an answer that is revealed step by step."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from explorer.lesson import Lesson
from explorer.locales import _
from explorer.ui.course import running
from explorer.ui.runtime.components import component
from explorer.ui.session import Session
from explorer.ui.shell import fitting

REVEALING = ("", "boundaries", "network", "markov", "practice")
KEYS = "unseen-presenting"
ALL_STEPS = 9999  # the most that is stored; the page cuts it down to its own last step


@dataclass
class _Stage:
    last: int = 0  # the last step of the answer on show; 0 if the page has none to reveal
    is_told: bool = False  # whether the page has said so in this run
    presses_done: int = 0


def button(session: Session) -> None:
    start = partial(_present, session, True)
    st.button(_("Present"), icon=":material/co_present:", width="stretch", on_click=start)


def _present(session: Session, presenting: bool) -> None:
    session.change(Lesson, presenting=presenting, reveal=None)


def controls(session: Session) -> None:
    if not session.lesson.presenting:
        return
    fitting.styles("presenting.css")
    fitting.fit(session)
    _listen(session)
    session.view(_Stage).is_told = False
    hide, cover, reveal = (partial(press, session, key) for key in ("h", "arrowleft", "arrowright"))
    with st.container(horizontal=True, gap="xsmall", width="content"):
        if _reveals(session) and _shown(session) is None:
            st.button(_("Hide the answer"), on_click=hide, key="hide")
        elif _reveals(session):
            st.button(_("Cover"), on_click=cover, key="cover")
            st.button(_("Reveal"), on_click=reveal, key="reveal", type="primary")
            st.button(_("Show all"), on_click=hide, key="hide")
        st.button(_("Stop presenting"), on_click=partial(_present, session, False))


def _reveals(session: Session) -> bool:
    if session.route == "practice":
        return session.lesson.practice.solutions
    return session.route in REVEALING


def _shown(session: Session) -> int | None:
    """Count the steps on show; None if no answer is being hidden. A question opens unsolved."""
    reveal = session.lesson.reveal
    return reveal or 0 if session.route == "practice" else reveal


def _listen(session: Session) -> None:
    data = {"done": session.view(_Stage).presses_done, "reveals": _reveals(session)}
    component("presenting")(key=KEYS, data=data, on_press_change=partial(_hear, session))


def page_drawn(session: Session) -> None:
    """Note it if the page, as it is now set, has nothing to reveal."""
    stage = session.view(_Stage)
    if not stage.is_told:
        stage.last = 0


def _hear(session: Session) -> None:
    stage = session.view(_Stage)
    pressed = st.session_state.get(KEYS, {}).get("press")  # a change of page drops the state
    if pressed and pressed["number"] > stage.presses_done:
        stage.presses_done = pressed["number"]
        press(session, pressed["key"])


def press(session: Session, key: str) -> None:
    """Do what a key means. A clicker goes through the answer, and then on through the course."""
    reveal = _shown(session)
    last = session.view(_Stage).last if _reveals(session) else 0
    is_hiding = reveal is not None
    step = last if reveal is None else min(reveal, last)
    match key:
        case "h" if _reveals(session) and session.route == "practice":
            session.change(Lesson, reveal=last if step < last else 0)
        case "h" if _reveals(session):
            session.change(Lesson, reveal=None if is_hiding else 0)
        case "arrowright" | "pagedown" if step < last:
            session.change(Lesson, reveal=step + 1)
        case "arrowleft" | "pageup" if step > 0 and (is_hiding or not session.lesson.tour):
            session.change(Lesson, reveal=step - 1)
        case "pagedown":
            _turn(session, 1, reveal=0)
        case "pageup":
            _turn(session, -1, reveal=ALL_STEPS)  # as slides do, back to where it was left


def _turn(session: Session, by: int, reveal: int) -> None:
    before = session.lesson
    running.turn(session, by)
    if session.lesson.tour != before.tour and before.reveal is not None:
        session.change(Lesson, reveal=reveal)


def revealed(session: Session, last: int) -> int | None:
    """Say how many steps are on show; None for all of them."""
    stage = session.view(_Stage)
    stage.last, stage.is_told = last, True
    step = session.lesson.reveal
    if step is not None and step > last:
        session.change(Lesson, reveal=last)
    return step if session.lesson.presenting and step is not None and step < last else None
