"""The guided tour. Each step is a stored lesson, and the user's own waits until it is over."""

from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import streamlit as st

from explorer.lesson import Lesson
from explorer.lesson.history import History
from explorer.locales import _
from explorer.storage import lessons
from explorer.tables import samples
from explorer.ui.controls.widgets import plain
from explorer.ui.session import Session


@dataclass(frozen=True)
class Step:
    route: str
    state: dict[str, Any]
    text: dict[str, str]  # by language
    task: dict[str, str]


@cache
def steps() -> list[Step]:
    return [Step(**entry) for entry in samples.entries("tour")["step"]]


@dataclass(frozen=True)
class SetAside:
    """The user's own work, during the tour."""

    lesson: Lesson
    history: History
    route: str


@dataclass
class TourView:
    step: int = 0
    set_aside: SetAside | None = None
    step_as_given: Lesson | None = None


def is_on(session: Session) -> bool:
    return session.view(TourView).set_aside is not None


def own_lesson(session: Session) -> Lesson:
    own = session.view(TourView).set_aside
    return replace(own.lesson, presenting=session.lesson.presenting) if own else session.lesson


def go(session: Session, number: int) -> None:
    tour, step = session.view(TourView), steps()[number]
    tour.set_aside = tour.set_aside or SetAside(session.lesson, session.history, session.route)
    tour.step = number
    session.history = History()
    state = {"version": 1, "page": step.route, "presenting": session.lesson.presenting}
    session.load(lessons.from_state(state | step.state))
    session.history = History()
    tour.step_as_given = session.lesson


def leave(session: Session, resume_at: int) -> None:
    tour = session.view(TourView)
    if own := tour.set_aside:
        session.set(own_lesson(session))
        session.history, session.destination = own.history, own.route
        tour.set_aside, tour.step = None, resume_at


def button(session: Session) -> None:
    if not is_on(session):
        label = _("Resume the tour") if session.view(TourView).step else _("Take the tour")
        start = partial(go, session, session.view(TourView).step)
        st.button(label, icon=":material/tour:", width="stretch", on_click=start)


def text(session: Session) -> None:
    if not is_on(session):
        return
    step, language = steps()[session.view(TourView).step], session.language
    invitation = _("**Try it:** {task}", task=plain(step.task[language]))
    # At the projector the teacher does the telling, and the text would give the answer away.
    told = "" if session.lesson.presenting else f"{plain(step.text[language])}  \n"
    place = f"{session.view(TourView).step + 1}/{len(steps())}"
    st.container(key="tour").markdown(f"**{place}** {told}{invitation}")


def controls(session: Session) -> None:
    if not is_on(session):
        return
    number = session.view(TourView).step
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
