"""At the projector: large type, and an answer that is revealed step by step."""

from functools import partial

import streamlit as st

from explorer.lesson import Lesson
from explorer.locales import _
from explorer.ui.runtime.components import asset, component
from explorer.ui.session import Session

REVEALING = ("", "boundaries", "network")


def button(session: Session) -> None:
    start = partial(_present, session, True)
    st.button(_("Present"), icon=":material/co_present:", width="stretch", on_click=start)


def _present(session: Session, presenting: bool) -> None:
    session.change(Lesson, presenting=presenting, reveal=None)


def controls(session: Session) -> None:
    if not session.lesson.presenting:
        return
    st.html(f"<style>{asset('presenting.css')}</style>")
    component("presenting")(key="unseen-presenting")

    def move(by: int) -> None:
        session.change(Lesson, reveal=max(0, (session.lesson.reveal or 0) + by))

    with st.container(horizontal=True, gap="xsmall", width="content"):
        if session.route in REVEALING and session.lesson.reveal is None:
            st.button(_("Hide the answer"), on_click=partial(move, 0), shortcut="H")
        elif session.route in REVEALING:
            st.button(_("Cover"), on_click=partial(move, -1), shortcut="Left")
            st.button(_("Reveal"), on_click=partial(move, 1), shortcut="Right", type="primary")
            st.button(_("Show all"), on_click=partial(_present, session, True), shortcut="H")
        st.button(_("Stop presenting"), on_click=partial(_present, session, False))


def revealed(session: Session, last: int) -> int | None:
    """Say how many steps are on show; None for all of them."""
    step = session.lesson.reveal
    if step is not None and step > last:
        session.change(Lesson, reveal=last)
    return step if session.lesson.presenting and step is not None and step < last else None
