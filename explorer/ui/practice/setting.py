"""The controls that choose a question, and those with which a teacher sets it."""

from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.lesson import Lesson
from explorer.lesson.pages import PAGES, problem_of
from explorer.lesson.practice import LONGEST_NAME, PracticeSettings
from explorer.locales import _
from explorer.models.plane.scene import MOST_SEED
from explorer.ui.controls.widgets import menu, text_box, toggle
from explorer.ui.runtime.binding import bind
from explorer.ui.session import Session


def topic_picker(session: Session) -> None:
    def picked(key: str) -> None:
        topic, _space, page = key.partition(" ")
        session.change(Lesson, practice=session.lesson.practice.asking(topic, page))

    pages = {
        f"query {route}".strip(): _(page.problem.title)
        for route, page in PAGES.items()
        if page.problem
    }
    topics = {
        "counts": _("Plain counts"),
        "zero": _("A zero count"),
        "smoothing": _("Laplace smoothing"),
        "missing": _("A missing value"),
        "gaussian": _("A Gaussian feature"),
        "gda": _("Gaussian discriminant analysis (GDA)"),
        "risk": _("Minimum risk"),
        "network": _("Bayesian network"),
        "separation": _("d-separation"),
        "markov": _("Markov chain"),
        "hidden": _("Hidden Markov model (HMM)"),
        "own": _("A row of the current table"),
        **pages,
        "free": _("A question in your own words"),
    }
    settings = session.lesson.practice
    seed = (settings.seed + 1) % (MOST_SEED + 1)
    chosen = f"{settings.topic} {settings.page}".strip()
    with st.container(horizontal=True, wrap=False):
        menu(_("Practice"), topics, bind(session, "topic-practice", chosen, picked), labelled=False)
        if settings.topic not in ("query", "free"):
            st.button(
                _("Another"),
                icon=":material/casino:",
                on_click=lambda: session.change(PracticeSettings, seed=seed, conventions=None),
            )


def name_box(session: Session) -> None:
    """Ask for the name that seeds a variant, unless a course has asked already."""
    settings = session.lesson.practice
    if settings.has_variants and not (session.lesson.tour and settings.is_set and settings.student):
        named = bind(
            session,
            "student",
            settings.student,
            lambda name: session.change(PracticeSettings, student=name.strip()),
        )
        text_box(_("Your name, for your own variant"), named, max_chars=LONGEST_NAME)


def section(session: Session) -> None:
    """Draw the teacher's controls for setting this question for a class."""
    titles = {
        "hints": _("Hints"),
        "solutions": _("Solutions"),
        "variants": _("A variant for each student"),
        "holds_back": _("Hold back right and wrong"),
    }
    settings = session.lesson.practice
    if settings.topic == "free":
        del titles["variants"]
    st.write(_("Choose what students get, press “Show only the question”, and then Share."))
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        for name, title in titles.items():
            is_on = getattr(settings, name)
            toggle(title, bind(session, name, is_on, partial(_switch, session, name)))
        st.button(
            _("Show only the question"),
            type="primary",
            on_click=partial(_show_only_question, session),
        )
    if settings.has_variants:
        st.caption(variation(session.lesson))
    if settings.holds_back:
        st.caption(
            _(
                "Students see no marks and no solutions until they hand in the course. "
                "A question that is shared alone never shows them. This keeps no secret: the "
                "other pages show the working, and the link holds a free question's answer."
            )
        )
    st.caption(_("This is for practice, not for exams: the app itself can work any question."))


def variation(lesson: Lesson) -> str:
    """Say how one variant differs from the next."""
    if lesson.practice.topic == "own":
        return _("A variant asks about another row.")
    if lesson.practice.topic == "separation":
        return _("A variant has a graph of its own.")
    if lesson.practice.topic == "query":
        return _(problem_of(lesson).variation(lesson))
    return _("A variant has numbers of its own.")


def way_back(session: Session) -> None:
    """Draw the button that unlocks a set question. A course's question has none."""
    if not session.lesson.tour:
        st.sidebar.button(
            _("Change the question"),
            icon=":material/edit:",
            width="stretch",
            on_click=lambda: session.change(PracticeSettings, is_set=False),
        )


def _switch(session: Session, name: str, is_on: bool) -> None:
    session.set(session.lesson.changed(PracticeSettings, {name: is_on}))


def _show_only_question(session: Session) -> None:
    """Lock the question, and clear the name and the answers that the teacher tried."""
    settings = session.lesson.practice
    others = [old for old in settings.attempts if old.exercise.split()[0] != settings.topic]
    settings = replace(settings, is_set=True, student="", attempts=tuple(others))
    session.change(Lesson, practice=settings)
