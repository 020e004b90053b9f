"""An exercise on the left, and its steps on the right."""

from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.errors import InputError
from explorer.lesson.practice import Attempt, PracticeSettings
from explorer.locales import _
from explorer.models.core.steps import Step
from explorer.models.plane.scene import MOST_SEED
from explorer.models.practice.exercises import Exercise
from explorer.models.practice.marking import Mark, marks
from explorer.ui.controls import differences
from explorer.ui.controls.sources import problem, sample_picker
from explorer.ui.controls.widgets import menu, plain
from explorer.ui.practice import figures
from explorer.ui.practice.worksheet import worksheet
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import component, html, notice
from explorer.ui.session import Session

SOLUTION = 2  # the last help, after the hint
LONGEST_ANSWER = 40
DRAFTS = "unseen-drafts"


def show(session: Session) -> None:
    lesson = session.lesson
    if lesson.practice.topic == "own":
        with st.sidebar:
            sample_picker(session)
    problem(session)
    left, right = st.columns([2, 3], gap="medium")
    with left:
        _topic_picker(session)
        try:
            asked = replace(lesson.practice, attempts=()), lesson.data, lesson.options.alpha
            exercise = session.remember(PracticeSettings.exercise, *asked)
        except InputError as error:
            notice(session, "question", error.message)
        else:
            html(session, "question", figures.question(exercise))
            with right:
                _steps(session, exercise)
    differences.section(session)
    worksheet(session)


def _topic_picker(session: Session) -> None:
    topics = {
        "counts": _("Plain counts"),
        "zero": _("A zero count"),
        "smoothing": _("Laplace smoothing"),
        "missing": _("A missing value"),
        "gaussian": _("A Gaussian feature"),
        "markov": _("A Markov sequence"),
        "own": _("The current table"),
    }
    seed = (session.lesson.practice.seed + 1) % (MOST_SEED + 1)
    with st.container(horizontal=True, wrap=False):
        menu(
            _("Practice"),
            topics,
            bind(
                session,
                "topic-practice",
                session.lesson.practice.topic,
                lambda new: session.change(PracticeSettings, topic=new),
            ),
            labelled=False,
        )
        st.button(
            _("Another"),
            icon=":material/casino:",
            on_click=lambda: session.change(PracticeSettings, seed=seed),
        )


def _steps(session: Session, exercise: Exercise) -> None:
    settings = session.lesson.practice
    attempt = settings.attempt_at(settings.name_of(exercise))
    marked = marks(exercise, attempt.typed)
    st.caption(_("Write a fraction, a decimal or a percentage: 2/5, 0.4 or 40%."))
    boxes = []
    with st.container(key="steps", gap=None):
        for j, step in enumerate(exercise.steps):
            key = f"{attempt.exercise}-{j}".replace(" ", "-")
            _step(session, exercise, step, attempt, key, marked.get(step.name))
            place = {"row": f"step-{key}", "exercise": attempt.exercise, "step": step.name}
            boxes.append({**place, "text": attempt.typed.get(step.name, "")})
    data = {"boxes": boxes, "visit": session.wire.token}
    component("drafts")(key=DRAFTS, data=data, on_answers_change=partial(_enter_drafts, session))
    verdicts = [mark.verdict for mark in marked.values()]
    if len(verdicts) == len(exercise.steps) and "unreadable" not in verdicts:
        slips = verdicts.count("wrong")
        st.write(_("**Finished. Errors: {count}.**", count=slips) if slips else _("**All right.**"))


def _step(
    session: Session, exercise: Exercise, step: Step, attempt: Attempt, key: str, mark: Mark | None
) -> None:
    label, helped = plain(step.name), attempt.helped.get(step.name, 0)
    typed = partial(_enter, session, attempt.exercise, step.name)
    entry = bind(session, f"entry-{key}", attempt.typed.get(step.name, ""), typed)
    row = st.container(
        horizontal=True, vertical_alignment="center", gap="xsmall", key=f"step-{key}"
    )
    row.markdown(label, width=150)
    row.text_input(
        label,
        label_visibility="collapsed",
        width=105,
        max_chars=LONGEST_ANSWER,
        autocomplete="off",
        **entry,
    )
    if helped < SOLUTION and not (mark and mark.verdict == "right"):
        title = _("Solution") if helped else _("Hint")
        more = partial(_help, session, attempt.exercise, step, helped + 1)
        row.button(title, type="tertiary", on_click=more, key=f"help-{key}")
    said = [figures.feedback(mark)] if mark else []
    said += [_(step.hint), figures.solution(exercise, step, exercise.values())][:helped]
    if said:
        verdict = mark.verdict if mark else "hinted"
        row.container(key=f"said-{verdict}-{key}").text("\n".join(said))


def _enter(session: Session, exercise: str, step: str, text: str) -> None:
    old = session.lesson.practice.attempt_at(exercise)
    _keep(session, replace(old, typed={**old.typed, step: text}))


def _enter_drafts(session: Session) -> None:
    """Enter what stood in the boxes when the page was reloaded."""
    for draft in st.session_state[DRAFTS].get("answers") or []:
        text = draft["text"][:LONGEST_ANSWER]
        session.attempt(partial(_enter, session, draft["exercise"], draft["step"], text))


def _help(session: Session, exercise: str, step: Step, level: int) -> None:
    old = session.lesson.practice.attempt_at(exercise)
    _keep(session, replace(old, helped={**old.helped, step.name: level}))


def _keep(session: Session, attempt: Attempt) -> None:
    session.change(PracticeSettings, attempts=session.lesson.practice.attempts_with(attempt))
