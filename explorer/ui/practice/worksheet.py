"""Variants of the current exercise, to print."""

from functools import partial

import streamlit as st

from explorer.errors import InputError
from explorer.lesson.questions import Question
from explorer.locales import Message, _
from explorer.teaching.exercise import Exercise
from explorer.ui.practice import figures, setting
from explorer.ui.runtime import katex
from explorer.ui.runtime.components import notice, printable
from explorer.ui.runtime.downloads import save_button
from explorer.ui.session import Session

MOST_VARIANTS = 60
MOST_REPEATS = 60  # in a row, after which a table is taken to have no further variant


def worksheet(session: Session) -> None:
    """Draw the choice of how many variants, and the buttons that save them and their key."""
    question = Question.of(session.lesson)

    def sheet(title: str, key: bool) -> str:
        sheets = figures.worksheet(exercises, key)
        has_formulas = "<tex-formula" in str(sheets[0])
        return printable(session, title, [sheets, has_formulas and katex.embedded()])

    row = st.container(horizontal=True, vertical_alignment="bottom")
    is_free = question.settings.topic == "free"
    count = 1 if is_free else row.number_input(_("Variants"), 1, MOST_VARIANTS, 4, width=160)
    try:
        exercises = session.remember(variants, question, count, session.language)
    except InputError as error:
        notice(session, "no-worksheet", error.message)
        return
    with row:
        for name, title in {"worksheet": _("Worksheet"), "answer-key": _("Answer key")}.items():
            text = partial(sheet, title, name == "answer-key")
            save_button(title, f"save-{name}", f"{name}.html", text)
    if not is_free:
        st.caption(setting.variation(session.lesson))
    if len(exercises) < count:
        notice(session, "few-variants", _shortfall(session, len(exercises)))


def variants(question: Question, count: int, language: str) -> list[Exercise]:
    """Generate `count` different exercises, or as many as there are."""
    different: dict[str, Exercise] = {}
    number = repeats = 0
    while len(different) < count and repeats < MOST_REPEATS:
        exercise = question.variant(number, language)
        text = str(figures.worksheet([exercise], key=False)[0])
        repeats = repeats + 1 if text in different else 0
        different.setdefault(text, exercise)
        number += 1
    return list(different.values())


def _shortfall(session: Session, count: int) -> Message:
    if session.lesson.practice.topic == "own":
        return Message(
            "The rows give only so many different questions, and the sheets have them all: "
            "{count}. For more, choose “The first page's question”.",
            count=count,
        )
    if session.lesson.practice.page:
        return Message(
            "This problem gives only so many different questions, and the sheets have them all: "
            "{count}.",
            count=count,
        )
    return Message(
        "The query gives only so many different questions, and the sheets have them all: {count}. "
        "For more, ask about more features on the first page.",
        count=count,
    )
