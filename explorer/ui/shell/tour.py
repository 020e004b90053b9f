"""The guided tour. Each step is a stored lesson, and the user's own waits until it is over."""

from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import streamlit as st

from explorer.lesson import Lesson, Tour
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


@dataclass
class _Bookmark:
    step: int = 0  # at which the tour was left


def own_lesson(session: Session) -> Lesson:
    """Return the user's own work, which during the tour is not what is on the screen."""
    now = session.lesson
    return _carried_over(now, now.tour.own) if now.tour else now


def _carried_over(now: Lesson, lesson: Lesson) -> Lesson:
    """Presenting, and the answers to exercises, go with the user into the tour and out of it."""
    practice = replace(lesson.practice, attempts=now.practice.attempts)
    return replace(lesson, presenting=now.presenting, practice=practice)


def as_given(number: int) -> Lesson:
    return lessons.from_state({"version": 1, **steps()[number].state}).lesson


def go(session: Session, number: int) -> None:
    now, route = session.lesson, steps()[number].route
    tour = now.tour or Tour(number, route, now, session.route)
    step = _carried_over(now, as_given(number))
    session.set(replace(step, tour=replace(tour, step=number, route=route)))
    session.destination = route


def turn(session: Session, by: int) -> None:
    """Go so many steps on, or back. Nothing happens past either end, or when no tour runs."""
    if (tour := session.lesson.tour) and 0 <= tour.step + by < len(steps()):
        go(session, tour.step + by)


def leave(session: Session, resume_at: int) -> None:
    if tour := session.lesson.tour:
        session.set(own_lesson(session))
        session.destination = tour.own_route
        session.view(_Bookmark).step = resume_at


def button(session: Session) -> None:
    if not session.lesson.tour:
        step = session.view(_Bookmark).step
        label = _("Resume the tour") if step else _("Take the tour")
        start = partial(go, session, step)
        st.button(label, icon=":material/tour:", width="stretch", on_click=start)


def text(session: Session) -> None:
    if not session.lesson.tour:
        return
    step, language = steps()[session.lesson.tour.step], session.language
    invitation = _("**Try it:** {task}", task=plain(step.task[language]))
    # At the projector the teacher does the telling, and the text would give the answer away.
    told = "" if session.lesson.presenting else f"{plain(step.text[language])}  \n"
    place = f"{session.lesson.tour.step + 1}/{len(steps())}"
    st.container(key="tour").markdown(f"**{place}** {told}{invitation}")


def controls(session: Session) -> None:
    if not session.lesson.tour:
        return
    number = session.lesson.tour.step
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
