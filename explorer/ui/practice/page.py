"""An exercise on the left, and its steps on the right."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from unicodedata import east_asian_width

import streamlit as st

from explorer.errors import InputError
from explorer.figures import steps
from explorer.lesson import Lesson
from explorer.lesson.course_navigation import has_strayed, is_answering
from explorer.lesson.pages import problem_of
from explorer.lesson.practice import LONGEST_ANSWER, Attempt, PracticeSettings
from explorer.locales import Message, _
from explorer.models.core.steps import WorkedStep
from explorer.teaching.exercise import Exercise
from explorer.teaching.marking import Mark
from explorer.ui.controls import captions, layout
from explorer.ui.controls.sources import problem
from explorer.ui.controls.widgets import plain, radio, text_box, unseen
from explorer.ui.practice import figures, free, on_show, sections, setting
from explorer.ui.practice.on_show import HINT, SOLUTION
from explorer.ui.runtime import katex
from explorer.ui.runtime.binding import Binding, bind
from explorer.ui.runtime.components import component, html, notice
from explorer.ui.session import Session
from explorer.ui.shell.presenting import revealed

DRAFTS = "unseen-drafts"
STEPS_IN_VIEW = 13
CHOICES_IN_A_LINE = 40  # characters
PRESENTING_SCALE = 1.4  # the most that type grows. Streamlit takes widths only in pixels
STRAYED = Message(
    "You have changed the table, the query or the options, so this is not the question that was "
    "set. Return to the question: your answers to it are kept."
)


def show(session: Session) -> None:
    settings = session.lesson.practice
    if settings.is_set:
        setting.way_back(session)
    layout.heading(session, hint=_hint(session.lesson))
    problem(session)
    with st.container():  # always there, or the boxes below would be rebuilt
        if has_strayed(session.lesson, session.route):
            notice(session, "strayed", STRAYED)
    is_writing = settings.topic == "free" and not (settings.is_set or session.lesson.presenting)
    look = "exercise-presented" if session.lesson.presenting else "exercise"
    left, right = st.container(key=look).columns([2, 3], gap="medium")
    with left:
        if not settings.is_set:
            setting.topic_picker(session)
        if is_writing:
            free.editor(session)
        if settings.student or not session.lesson.presenting:
            setting.name_box(session)
    with right if is_writing else left:
        exercise = _question(session)
    if exercise:
        with right:
            _steps(session, exercise)
    if not (settings.is_set or session.lesson.presenting):
        sections.show(session)


def _hint(lesson: Lesson) -> str:
    """Return the line under the title if the usual one will not do, or else nothing."""
    settings = lesson.practice
    if on_show.is_held_back(lesson):
        if is_answering(lesson):
            return _("Enter your answers. You will see which are right once you have handed in.")
        return _("Enter your answers. Your teacher has chosen not to show which are right.")
    if settings.topic == "free":
        return _("Answer the question.") if settings.is_set else _("Write a question, and try it.")
    if settings.topic != "query" or settings.is_set:
        return ""
    return _("Work each step by hand. {directions}", directions=problem_of(lesson).directions)


def _question(session: Session) -> Exercise | None:
    """Draw the question, and return its exercise. Return None if there is none to show yet."""
    if on_show.needs_name(session.lesson):
        st.caption(_(on_show.ASK_FOR_NAME))
        return None
    try:
        exercise = on_show.exercise(session)
    except InputError as error:
        is_unwritten = session.lesson.practice.topic == "free"
        notice(session, "question", error.message, "change" if is_unwritten else "warning")
        return None
    if "$" in exercise.text:
        katex.mount("question")
    html(session, "question", figures.question(exercise))
    return exercise


def _steps(session: Session, exercise: Exercise) -> None:
    """Draw an answer box for each step, and a summary of the marks."""
    settings = session.lesson.practice
    attempt = settings.attempt_at(settings.name_of(exercise))
    marked = on_show.shown_marks(session.lesson, exercise, attempt)
    if not all(step.choices for step in exercise.steps):
        st.caption(_("Write a fraction, a decimal or a percentage: 2/5, 0.4 or 40%."))
    boxes, worked = [], _revealed_steps(session, exercise)
    is_long = len(exercise.steps) > STEPS_IN_VIEW
    with st.container(key="long-steps" if is_long else None), st.container(key="steps", gap=None):
        for j, step in enumerate(exercise.steps):
            key = f"{attempt.exercise}-{j}".replace(" ", "-")
            _step(session, exercise, step, attempt, key, marked.get(step.name), j < worked)
            place = {"row": f"step-{key}", "exercise": attempt.exercise, "step": step.name}
            if not step.choices:
                boxes.append({**place, "text": attempt.typed.get(step.name, "")})
    data = {"boxes": boxes, "visit": session.endpoint.token}
    component("drafts")(key=DRAFTS, data=data, on_answers_change=partial(_enter_drafts, session))
    _summary(exercise, attempt, marked)


def _summary(exercise: Exercise, attempt: Attempt, marked: Mapping[str, Mark]) -> None:
    """Give the result once every step is marked. Until then, count the answers of a long list."""
    verdicts = [mark.verdict for mark in marked.values()]
    if len(verdicts) == len(exercise.steps) and "unreadable" not in verdicts:
        errors = verdicts.count("wrong")
        st.write(
            _("**Finished. Errors: {count}.**", count=errors) if errors else _("**All correct.**")
        )
        if exercise.conclusion and not errors:
            st.text(_(exercise.conclusion))
    elif len(exercise.steps) > STEPS_IN_VIEW:
        done = attempt.filled(exercise) - verdicts.count("unreadable")
        st.caption(_("Steps answered: {done} of {count}.", done=done, count=len(exercise.steps)))


def _revealed_steps(session: Session, exercise: Exercise) -> int:
    """Count the steps that the presenter has revealed. A question opens with none."""
    lesson = session.lesson
    if not (lesson.presenting and lesson.practice.can_be_revealed):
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
    label, helped = unseen(steps.title(step)), attempt.helped.get(step.name, 0)
    typed = partial(_enter, session, attempt.exercise, step.name)
    entry = bind(session, f"entry-{key}", attempt.typed.get(step.name, ""), typed)
    row = st.container(
        horizontal=True, vertical_alignment="center", gap="xsmall", key=f"step-{key}"
    )
    scale = PRESENTING_SCALE if session.lesson.presenting else 1
    row.markdown(plain(steps.title(step)), width=round(scale * _label_width(exercise)))
    with row:
        if step.choices:
            _choices(label, step, entry)
        else:
            text_box(
                label,
                entry,
                label_visibility="collapsed",
                width=round(scale * 105),
                max_chars=LONGEST_ANSWER,
                autocomplete="off",
            )
    offered = {
        HINT: settings.hints and step.hint,
        SOLUTION: on_show.offers_solutions(session.lesson),
    }
    allowed = [level for level, is_offered in offered.items() if is_offered]
    next_levels = [level for level in allowed if level > helped]
    if next_levels and not is_worked and not (mark and mark.verdict == "right"):
        title = _("Hint") if next_levels[0] == HINT else _("Solution")
        show_help = partial(_help, session, attempt.exercise, step, next_levels[0])
        row.button(title, type="tertiary", on_click=show_help, key=f"help-{key}")
    remarks = [figures.feedback(step, mark)] if mark else []
    if on_show.has_hint(session.lesson, attempt, step):
        remarks.append(figures.hint(step))
    if is_worked or on_show.has_solution(session.lesson, attempt, step):
        remarks.append(figures.solution(exercise, step, exercise.values()))
    if remarks:
        verdict = mark.verdict if mark else "hinted"
        said = row.container(key=f"said-{verdict}-{key}")
        if step.has_formulas:
            said.markdown("  \n".join(map(_with_formulas, remarks)))
        else:
            said.text("\n".join(remarks))


def _choices(label: str, step: WorkedStep, entry: Binding[str]) -> None:
    positions = map(str, range(len(step.choices)))
    titles = {position: steps.answer(step, position) for position in positions}
    is_short = sum(map(len, titles.values())) <= CHOICES_IN_A_LINE
    escape = _with_formulas if step.has_formulas else plain
    shown = {position: escape(text) for position, text in titles.items()}
    radio(label, shown, entry, horizontal=is_short, label_visibility="collapsed")


def _with_formulas(line: str) -> str:
    """Escape a line for Streamlit's Markdown, all but its formulas."""
    parts = captions.split_at_formulas(line)
    return "".join(f"${part}$" if i % 2 else plain(part) for i, part in enumerate(parts))


def _label_width(exercise: Exercise) -> int:
    """Return the width in pixels that fits the longest label, as far as a phone has room."""
    titles = map(steps.title, exercise.steps)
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
