"""The guided tour. Each step is a stored lesson, and the user's own waits until it is over."""

from collections import deque
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import streamlit as st

from explorer.locales import _
from explorer.storage import lessons
from explorer.tables import samples
from explorer.ui.controls.widgets import plain
from explorer.ui.session import UNDO_STEPS, Session, SetAside
from explorer.ui.views import Focus


@dataclass(frozen=True)
class Step:
    route: str
    state: dict[str, Any]
    text: dict[str, str]  # by language
    task: dict[str, str]


@cache
def steps() -> list[Step]:
    return [Step(**entry) for entry in samples.entries("tour")["step"]]


def go(session: Session, number: int) -> None:
    own = SetAside(session.lesson, session.history, session.route)
    session.set_aside, session.tour_step = session.set_aside or own, number
    session.history = deque(maxlen=UNDO_STEPS)
    step, presenting = steps()[number], session.lesson.presenting
    state = {"version": 1, "page": step.route, "presenting": presenting, **step.state}
    saved = session.sharing.saved  # which is about the user's own table
    session.load(lessons.from_state(state))
    session.sharing.saved = saved
    session.history.clear()
    session.step_as_given = session.lesson


def leave(session: Session, resume_at: int) -> None:
    if own := session.set_aside:
        session.lesson, session.history, session.destination = own.lesson, own.history, own.route
        session.set_aside, session.tour_step = None, resume_at
        session.focus, session.before_edit = Focus(), None


def button(session: Session) -> None:
    if not session.set_aside:
        label = _("Resume the tour") if session.tour_step else _("Take the tour")
        start = partial(go, session, session.tour_step)
        st.button(label, icon=":material/tour:", width="stretch", on_click=start)


def text(session: Session) -> None:
    if not session.set_aside:
        return
    step, language = steps()[session.tour_step], session.language
    invitation = _("**Try it:** {task}", task=plain(step.task[language]))
    # At the projector the teacher does the telling, and the text would give the answer away.
    told = "" if session.lesson.presenting else f"{plain(step.text[language])}  \n"
    place = f"{session.tour_step + 1}/{len(steps())}"
    st.container(key="tour").markdown(f"**{place}** {told}{invitation}")


def controls(session: Session) -> None:
    if not session.set_aside:
        return
    number = session.tour_step
    if number + 1 < len(steps()):
        onward, action = _("Continue"), partial(go, session, number + 1)
    else:
        onward, action = _("Finish"), partial(leave, session, 0)
    with st.container(horizontal=True, wrap=False, gap="xsmall", width="content"):
        back = partial(go, session, number - 1)
        st.button(_("Back"), disabled=not number, on_click=back, key="tour-back")
        st.button(onward, type="primary", on_click=action, key="tour-next")
        if not session.lesson.presenting:
            st.button(_("Leave"), on_click=partial(leave, session, number), key="tour-leave")
