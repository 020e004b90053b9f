"""An exercise on the left, and its steps on the right."""

from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

import streamlit as st

from explorer.errors import InputError
from explorer.figures import exercises as figures
from explorer.figures import remarks
from explorer.locales import _
from explorer.models import exercises
from explorer.models.exercises import Exercise, Step
from explorer.models.marking import Mark, marks
from explorer.tables.dataset import Dataset
from explorer.topics import Practice
from explorer.ui import session as sessions
from explorer.ui.components import html, printable, save_button
from explorer.ui.practice.differences import differences
from explorer.ui.session import Session
from explorer.ui.sources import problem, sample_picker
from explorer.ui.widgets import bind, plain

MOST_VARIANTS = 60


def show() -> None:
    session = sessions.current()
    practice = session.lesson.practice
    with st.sidebar:
        sample_picker(session)
    problem(session)
    topics = {
        "counts": _("Plain counts"),
        "zero": _("A zero count"),
        "smoothing": _("Laplace smoothing"),
        "missing": _("A missing value"),
        "gaussian": _("A Gaussian feature"),
        "markov": _("A Markov sequence"),
        "own": _("The current table"),
    }
    left, right = st.columns([2, 3], gap="medium")
    with left, st.container(horizontal=True, wrap=False):
        binding = bind(session, "topic", practice.topic, lambda topic: _set(session, topic=topic))
        st.selectbox(
            _("Practice"),
            list(topics),
            format_func=topics.__getitem__,
            label_visibility="collapsed",
            **binding,
        )
        st.button(
            _("Another"),
            icon=":material/casino:",
            on_click=partial(_set, session, seed=(practice.seed + 1) % 10_000),
        )
    try:
        exercise = session.remember(
            _exercise, practice, session.lesson.data, session.lesson.options.alpha
        )
    except InputError as error:
        with left:
            html(session, "question", remarks.notice(_(error.message)))
    else:
        with left:
            html(session, "question", figures.question(exercise))
        with right:
            _steps(session, exercise)
    differences(session)
    _worksheet(session)


def _set(session: Session, **parts: Any) -> None:
    session.update(practice=replace(session.lesson.practice, **parts))


def _exercise(practice: Practice, data: Dataset, alpha: float) -> Exercise:
    if practice.topic == "own":
        return exercises.from_table(data.table, data.target, data.kinds, alpha, practice.seed)
    return exercises.fresh(practice.topic, practice.seed)


def _steps(session: Session, exercise: Exercise) -> None:
    practice, answers = session.lesson.practice, session.answers
    identity = (
        practice,
        [
            (step.name, value)
            for step, value in zip(exercise.steps, exercise.values().values(), strict=True)
        ],
    )
    if answers.exercise != identity:
        answers = session.answers = type(answers)(identity, answers.number + 1)
    marked = marks(exercise, answers.typed)
    st.caption(_("Write a fraction, a decimal or a percentage: 2/5, 0.4 or 40%."))
    with st.container(key="steps", gap=None):
        for j, step in enumerate(exercise.steps):
            _step(session, exercise, step, f"{answers.number}-{j}", marked.get(step.name))
    slips = sum(mark.verdict == "wrong" for mark in marked.values())
    if len(marked) == len(exercise.steps) and all(
        m.verdict != "unreadable" for m in marked.values()
    ):
        st.markdown(
            _("**Finished. Errors: {count}.**", count=slips) if slips else _("**All right.**")
        )


def _step(session: Session, exercise: Exercise, step: Step, key: str, mark: Mark | None) -> None:
    answers = session.answers
    helped, label = answers.helped.get(step.name, 0), plain(step.name)
    with st.container(
        horizontal=True, vertical_alignment="center", gap="xsmall", key=f"step-{key}"
    ):
        typed = bind(
            session,
            f"entry-{key}",
            answers.typed.get(step.name, ""),
            partial(answers.typed.__setitem__, step.name),
        )
        st.markdown(label, width=150)
        st.text_input(
            label,
            label_visibility="collapsed",
            width=105,
            max_chars=40,
            autocomplete="off",
            **typed,
        )
        if helped < 2 and not (mark and mark.verdict == "right"):
            more = partial(answers.helped.__setitem__, step.name, helped + 1)
            st.button(
                _("Solution") if helped else _("Hint"),
                type="tertiary",
                on_click=more,
                key=f"help-{key}",
            )
        said = [figures.feedback(mark)] if mark else []
        said += [_(step.hint), figures.solution(exercise, step, exercise.values())][:helped]
        if said:
            st.text("\n".join(said), width="stretch")


def _worksheet(session: Session) -> None:
    section = st.expander(_("A printable worksheet"), key="worksheet", on_change="rerun")
    if not section.open:
        return
    lesson = session.lesson

    def sheet(key: bool) -> str:
        different: dict[str, Exercise] = {}
        for seed in count(lesson.practice.seed):
            exercise = _exercise(
                replace(lesson.practice, seed=seed), lesson.data, lesson.options.alpha
            )
            different.setdefault(str(figures.worksheet([exercise], False)[0]), exercise)
            if len(different) == variants or seed > lesson.practice.seed + 5 * MOST_VARIANTS:
                break  # a small table of one's own has only so many queries
        title = _("Answer key") if key else _("Worksheet")
        return printable(session, title, figures.worksheet(list(different.values()), key))

    with section, st.container(horizontal=True, vertical_alignment="bottom"):
        variants = st.number_input(_("Variants"), 1, MOST_VARIANTS, 4, width=160)
        try:
            save_button(_("Worksheet"), "sheet", "worksheet.html", partial(sheet, False))
            save_button(_("Answer key"), "answer-key", "answer-key.html", partial(sheet, True))
        except InputError as error:
            st.warning(plain(_(error.message)))
