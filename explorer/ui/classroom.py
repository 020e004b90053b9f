"""At the projector: presenting, revealing an answer step by step, and the guided tour."""

from functools import partial

import streamlit as st

from explorer.locales import _
from explorer.ui.components import asset
from explorer.ui.session import Session, tour_steps
from explorer.ui.widgets import plain

REVEALING = ("", "boundaries")


def buttons(session: Session) -> None:
    st.button(
        _("Present"),
        icon=":material/co_present:",
        width="stretch",
        on_click=partial(session.update, presenting=True),
    )
    if not session.set_aside:
        label = _("Resume the tour") if session.tour_step else _("Take the tour")
        st.button(
            label,
            icon=":material/tour:",
            width="stretch",
            on_click=partial(session.tour, session.tour_step),
        )


def bars(session: Session) -> None:
    if session.set_aside:
        _tour(session)
    if session.lesson.presenting:
        st.html(f"<style>{asset('presenting.css')}</style>")
        _stage(session)


def _stage(session: Session) -> None:
    step = session.lesson.reveal

    def move(by: int) -> None:
        session.update(reveal=max(0, (session.lesson.reveal or 0) + by))

    with st.container(horizontal=True, vertical_alignment="center", key="stage"):
        if session.route in REVEALING and step is None:
            st.button(
                _("Hide the answer"), on_click=partial(session.update, reveal=0), shortcut="H"
            )
        elif session.route in REVEALING:
            st.button(_("Cover"), on_click=partial(move, -1), shortcut="Left")
            st.button(_("Reveal"), on_click=partial(move, 1), shortcut="Right", type="primary")
            st.button(_("Show all"), on_click=partial(session.update, reveal=None))
        st.space("stretch")
        st.button(
            _("Stop presenting"), on_click=partial(session.update, presenting=False, reveal=None)
        )


def revealed(session: Session, last: int) -> int | None:
    """How many steps are on show; None for all of them."""
    step = session.lesson.reveal
    if step is not None and step > last:
        session.update(reveal=last)
    return step if session.lesson.presenting and step is not None and step < last else None


def _tour(session: Session) -> None:
    number, steps = session.tour_step, tour_steps()
    step, language = steps[number], session.language
    with st.container(horizontal=True, vertical_alignment="center", key="tour"):
        text, task = plain(step["text"][language]), plain(step["task"][language])
        invitation = _("**Try it:** {task}", task=task)
        st.markdown(f"**{number + 1}/{len(steps)}** {text}  \n{invitation}", width="stretch")
        st.button(
            _("Back"),
            disabled=not number,
            on_click=partial(session.tour, number - 1),
            key="tour-back",
        )
        last = number + 1 == len(steps)
        onward = (
            partial(session.leave_tour, finished=True)
            if last
            else partial(session.tour, number + 1)
        )
        st.button(
            _("Finish") if last else _("Continue"), type="primary", on_click=onward, key="tour-next"
        )
        st.button(_("Leave"), on_click=session.leave_tour, key="tour-leave")
