"""Variants of the current exercise, to print."""

from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.locales import _
from explorer.models.practice.exercises import Exercise
from explorer.ui.practice import figures
from explorer.ui.runtime.components import notice, printable
from explorer.ui.runtime.downloads import save_button
from explorer.ui.session import Session

MOST_VARIANTS = 60
TRIES = 300  # a small table of one's own has only so many queries


def worksheet(session: Session) -> None:
    section = st.expander(_("A printable worksheet"), key="worksheet", on_change="rerun")
    if not section.open:
        return

    def sheet(title: str, key: bool) -> str:
        return printable(session, title, figures.worksheet(_variants(session.lesson, count), key))

    with section, st.container(horizontal=True, vertical_alignment="bottom"):
        count = st.number_input(_("Variants"), 1, MOST_VARIANTS, 4, width=160)
        try:
            for name, title in {"worksheet": _("Worksheet"), "answer-key": _("Answer key")}.items():
                text = partial(sheet, title, name == "answer-key")
                save_button(title, f"save-{name}", f"{name}.html", text)
        except InputError as error:
            notice(session, "no-worksheet", error.message)


def _variants(lesson: Lesson, count: int) -> list[Exercise]:
    different: dict[str, Exercise] = {}
    for seed in range(lesson.practice.seed, lesson.practice.seed + TRIES):
        exercise = replace(lesson.practice, seed=seed).exercise(lesson.data, lesson.options.alpha)
        different.setdefault(str(figures.worksheet([exercise], key=False)[0]), exercise)
        if len(different) == count:
            break
    return list(different.values())
