"""At the projector: large type, and an answer that is revealed step by step."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from explorer.lesson import Lesson
from explorer.lesson.pages import PAGES
from explorer.lesson.reveal import ALL_STEPS, with_steps_shown
from explorer.locales import _
from explorer.ui.controls import dialogs
from explorer.ui.course import running
from explorer.ui.runtime.components import component
from explorer.ui.session import Session
from explorer.ui.shell import fitting, sharing

KEYS = "unseen-presenting"


@dataclass
class _Stage:
    last: int = 0  # the last step of the answer on show; 0 if the page has none to reveal
    is_told: bool = False  # whether the page has said so in this run
    presses_done: int = 0


def button(session: Session) -> None:
    start = partial(_present, session, True)
    st.button(_("Present"), icon=":material/co_present:", width="stretch", on_click=start)


def _present(session: Session, presenting: bool) -> None:
    session.change(Lesson, presenting=presenting, revealed=None)


def controls(session: Session) -> None:
    if not session.lesson.presenting:
        return
    fitting.styles("presenting.css")
    fitting.fit(session)
    _listen(session)
    session.view(_Stage).is_told = False
    hide, cover, reveal = (partial(press, session, key) for key in ("h", "arrowleft", "arrowright"))
    with st.container(horizontal=True, gap="xsmall", width="content"):
        if _reveals(session) and session.steps_shown is None:
            st.button(_("Hide the answer"), on_click=hide, key="hide")
        elif _reveals(session):
            st.button(_("Cover"), on_click=cover, key="cover")
            st.button(_("Reveal"), on_click=reveal, key="reveal", type="primary")
            st.button(_("Show all"), on_click=hide, key="hide")
        st.button(
            _("Share"),
            on_click=partial(dialogs.show, session, sharing.DIALOG),
            key="share-presented",
        )
        st.button(_("Stop presenting"), on_click=partial(_present, session, False))


def _reveals(session: Session) -> bool:
    return PAGES[session.route].can_reveal(session.lesson)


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
    lesson, shown = session.lesson, session.steps_shown
    last = session.view(_Stage).last if _reveals(session) else 0
    step = last if shown is None else min(shown, last)
    match key:
        case "h" if _reveals(session):
            _show(session, 0 if shown is None else ALL_STEPS)
        case "arrowright" | "pagedown" if step < last:
            _show(session, step + 1)
        case "arrowleft" | "pageup" if step > 0 and not (lesson.tour and lesson.revealed is None):
            _show(session, step - 1)
        case "pagedown":
            running.turn(session, 1)
        case "pageup":
            _turn_back(session)


def show_all(session: Session) -> None:
    if session.steps_shown is not None:
        _show(session, ALL_STEPS)


def _show(session: Session, count: int) -> None:
    session.set(with_steps_shown(session.route, session.lesson, count))


def _turn_back(session: Session) -> None:
    """Go to the end of the previous step, as slides do."""
    before = session.lesson
    running.turn(session, -1)
    tour = session.lesson.tour
    if tour and tour != before.tour and before.revealed is not None:
        session.set(with_steps_shown(tour.route, session.lesson, ALL_STEPS))


def revealed(session: Session, last: int) -> int | None:
    """Note how many steps the answer has, and return how many are on show; None for all."""
    stage = session.view(_Stage)
    stage.last, stage.is_told = last, True
    step = session.steps_shown
    return step if step is not None and step < last else None
