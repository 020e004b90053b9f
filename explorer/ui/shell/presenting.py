"""At the projector: large type, and an answer that is revealed step by step."""

from functools import partial

import streamlit as st

from explorer.locales import _
from explorer.ui.runtime.components import asset, component
from explorer.ui.session import Session

REVEALING = ("", "boundaries")


def button(session: Session) -> None:
    start = partial(session.present, True)
    st.button(_("Present"), icon=":material/co_present:", width="stretch", on_click=start)


def controls(session: Session) -> None:
    if not session.lesson.presenting:
        return
    st.html(f"<style>{asset('presenting.css')}</style>")
    component("presenting")(key="unseen-presenting")

    def move(by: int) -> None:
        session.update(reveal=max(0, (session.lesson.reveal or 0) + by))

    with st.container(horizontal=True, gap="xsmall", width="content"):
        if session.route in REVEALING and session.lesson.reveal is None:
            st.button(_("Hide the answer"), on_click=partial(move, 0), shortcut="H")
        elif session.route in REVEALING:
            st.button(_("Cover"), on_click=partial(move, -1), shortcut="Left")
            st.button(_("Reveal"), on_click=partial(move, 1), shortcut="Right", type="primary")
            st.button(_("Show all"), on_click=partial(session.update, reveal=None), shortcut="H")
        st.button(_("Stop presenting"), on_click=partial(session.present, False))


def revealed(session: Session, last: int) -> int | None:
    """How many steps are on show; None for all of them."""
    step = session.lesson.reveal
    if step is not None and step > last:
        session.update(reveal=last)
    return step if session.lesson.presenting and step is not None and step < last else None
