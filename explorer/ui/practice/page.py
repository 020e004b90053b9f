"""An exercise on the left, and its steps on the right."""

from dataclasses import replace
from functools import partial
from unicodedata import east_asian_width

import streamlit as st

from explorer.errors import InputError
from explorer.lesson.course_navigation import has_strayed
from explorer.lesson.practice import LONGEST_ANSWER, Attempt, PracticeSettings
from explorer.locales import Message, _
from explorer.models.core.steps import WorkedStep
from explorer.teaching.exercise import Exercise
from explorer.teaching.marking import Mark, marks
from explorer.ui.controls import layout
from explorer.ui.controls.sources import problem
from explorer.ui.controls.widgets import plain, text_box
from explorer.ui.practice import figures, on_show, sections, setting
from explorer.ui.practice.on_show import HINT, SOLUTION
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import component, html, notice
from explorer.ui.session import Session
from explorer.ui.shell.presenting import revealed

DRAFTS = "unseen-drafts"
STEPS_IN_VIEW = 13
PRESENTING_SCALE = 1.4  # the most that type grows. Streamlit takes widths only in pixels
STRAYED = Message(
    "You have changed the table, the query or the options, so this is not the question that was "
    "set. Return to the question: your answers to it are kept."
)


def show(session: Session) -> None:
    settings = session.lesson.practice
    if settings.is_set:
        setting.way_back(session)
    layout.heading(session, hint=_hint(settings))
    problem(session)
    with st.container():  # always there, or the boxes below would be rebuilt
        if has_strayed(session.lesson, session.route):
            notice(session, "strayed", STRAYED)
    look = "exercise-presented" if session.lesson.presenting else "exercise"
    left, right = st.container(key=look).columns([2, 3], gap="medium")
    with left:
        if not settings.is_set:
            setting.topic_picker(session)
        if settings.student or not session.lesson.presenting:
            setting.name_box(session)
        exercise = _question(session)
    if exercise:
        with right:
            _steps(session, exercise)
    if not (settings.is_set or session.lesson.presenting):
        sections.show(session)


def _hint(settings: PracticeSettings) -> str:
    """Return the line under the title if the usual one will not do, or else nothing."""
    if settings.topic != "query" or settings.is_set:
        return ""
    return _("Work each step by hand. To change the table or the query, go to the first page.")


def _question(session: Session) -> Exercise | None:
    """Draw the question, and return its exercise. Return None if there is none to show yet."""
    if on_show.needs_name(session.lesson):
        st.caption(_(on_show.ASK_FOR_NAME))
        return None
    try:
        exercise = on_show.exercise(session)
    except InputError as error:
        notice(session, "question", error.message)
        return None
    html(session, "question", figures.question(exercise))
    return exercise


def _steps(session: Session, exercise: Exercise) -> None:
    """Draw an answer box for each step, and a summary of the marks."""
    settings = session.lesson.practice
    attempt = settings.attempt_at(settings.name_of(exercise))
    marked = marks(exercise, attempt.typed)
    st.caption(_("Write a fraction, a decimal or a percentage: 2/5, 0.4 or 40%."))
    boxes, worked = [], _revealed_steps(session, exercise)
    is_long = len(exercise.steps) > STEPS_IN_VIEW
    with st.container(key="long-steps" if is_long else None), st.container(key="steps", gap=None):
        for j, step in enumerate(exercise.steps):
            key = f"{attempt.exercise}-{j}".replace(" ", "-")
            _step(session, exercise, step, attempt, key, marked.get(step.name), j < worked)
            place = {"row": f"step-{key}", "exercise": attempt.exercise, "step": step.name}
            boxes.append({**place, "text": attempt.typed.get(step.name, "")})
    data = {"boxes": boxes, "visit": session.endpoint.token}
    component("drafts")(key=DRAFTS, data=data, on_answers_change=partial(_enter_drafts, session))
    verdicts = [mark.verdict for mark in marked.values()]
    if len(verdicts) == len(exercise.steps) and "unreadable" not in verdicts:
        errors = verdicts.count("wrong")
        st.write(
            _("**Finished. Errors: {count}.**", count=errors) if errors else _("**All correct.**")
        )
        if exercise.conclusion and not errors:
            st.text(_(exercise.conclusion))
    elif is_long:
        done = len(verdicts) - verdicts.count("unreadable")
        st.caption(_("Steps answered: {done} of {count}.", done=done, count=len(exercise.steps)))


def _revealed_steps(session: Session, exercise: Exercise) -> int:
    """Count the steps that the presenter has revealed. A question opens with none."""
    lesson = session.lesson
    if not (lesson.presenting and lesson.practice.solutions):
        return 0
    step = revealed(session, len(exercise.steps))
    return len(exercise.steps) if step is None else step


def _step(
    session: Session,
    exercise: Exercise,
    step: WorkedStep,
    attempt: Attempt,
    key: str,
    mark: Mark | None,
    is_worked: bool,
) -> None:
    """Draw one step: its label, its answer box, its help button and any feedback."""
    settings = session.lesson.practice
    label, helped = plain(figures.title(step)), attempt.helped.get(step.name, 0)
    typed = partial(_enter, session, attempt.exercise, step.name)
    entry = bind(session, f"entry-{key}", attempt.typed.get(step.name, ""), typed)
    row = st.container(
        horizontal=True, vertical_alignment="center", gap="xsmall", key=f"step-{key}"
    )
    scale = PRESENTING_SCALE if session.lesson.presenting else 1
    row.markdown(label, width=round(scale * _label_width(exercise)))
    with row:
        text_box(
            label,
            entry,
            label_visibility="collapsed",
            width=round(scale * 105),
            max_chars=LONGEST_ANSWER,
            autocomplete="off",
        )
    allowed = [
        level for level, on in [(HINT, settings.hints), (SOLUTION, settings.solutions)] if on
    ]
    next_levels = [level for level in allowed if level > helped]
    if next_levels and not is_worked and not (mark and mark.verdict == "right"):
        title = _("Hint") if next_levels[0] == HINT else _("Solution")
        show_help = partial(_help, session, attempt.exercise, step, next_levels[0])
        row.button(title, type="tertiary", on_click=show_help, key=f"help-{key}")
    remarks = [figures.feedback(mark)] if mark else []
    if on_show.has_hint(session.lesson, attempt, step):
        remarks.append(_(step.hint))
    if is_worked or on_show.has_solution(session.lesson, attempt, step):
        remarks.append(figures.solution(exercise, step, exercise.values()))
    if remarks:
        verdict = mark.verdict if mark else "hinted"
        row.container(key=f"said-{verdict}-{key}").text("\n".join(remarks))


def _label_width(exercise: Exercise) -> int:
    """Return the width in pixels that fits the longest label, as far as a phone has room."""
    titles = map(figures.title, exercise.steps)
    longest = max(sum(1 + (east_asian_width(c) == "W") for c in title) for title in titles)
    return min(max(150, 7 * longest), 270)


def _enter(session: Session, exercise: str, step: str, text: str) -> None:
    old = session.lesson.practice.attempt_at(exercise)
    _save_attempt(session, replace(old, typed={**old.typed, step: text}))


def _enter_drafts(session: Session) -> None:
    """Enter the text that was in the boxes, but not yet submitted, before a reload."""
    for draft in st.session_state[DRAFTS].get("answers") or []:
        text = draft["text"][:LONGEST_ANSWER]
        session.try_change(partial(_enter, session, draft["exercise"], draft["step"], text))


def _help(session: Session, exercise: str, step: WorkedStep, level: int) -> None:
    old = session.lesson.practice.attempt_at(exercise)
    _save_attempt(session, replace(old, helped={**old.helped, step.name: level}))


def _save_attempt(session: Session, attempt: Attempt) -> None:
    session.change(PracticeSettings, attempts=session.lesson.practice.attempts_with(attempt))
