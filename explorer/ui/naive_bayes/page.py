"""The table on the left; the query, the working and the frequency tables on the right."""

from functools import partial

import streamlit as st
from htpy import p
from streamlit.delta_generator import DeltaGenerator

from explorer.errors import InputError
from explorer.figures.actions import Action, act
from explorer.lesson.work import has_own_table
from explorer.locales import _
from explorer.ui.controls import layout, query
from explorer.ui.controls.checkup import checkup, is_checked
from explorer.ui.controls.sources import problem, target_picker
from explorer.ui.naive_bayes import (
    answer,
    editor,
    given,
    options,
    paste,
    table_sections,
)
from explorer.ui.runtime.components import html
from explorer.ui.runtime.live import Live
from explorer.ui.session import Session
from explorer.ui.shell.autosave import not_kept


def show(session: Session) -> None:
    editor.take_edits(session)
    if session.lesson.given.on:
        given.show(session)
        return
    live = Live(
        session, editor.take_edits, _around, needs_full_rerun=table_sections.is_echoed(session)
    )
    with st.sidebar:
        target_picker(session)
    questions = _questions(session)
    is_upload = session.lesson.data.source.file_name and not session.lesson.tour
    with layout.heading(session, hint=partial(_way_to_predict, session) if is_upload else ""):
        options.controls(session, live)
    problem(session)
    top = st.container()
    left, right = st.container(key="desk").columns([2, 3], gap="medium")
    with left:
        editor.tools(session)
        sheet = st.container()
    with right:
        with st.container():  # always there, so that the answer keeps its place
            if questions:
                query.pickers(session, questions, live.only)
                query.offer_more(session, session.chosen_model())
        live.show(partial(_results, session, top, sheet))
    with left:
        table_sections.show(session, is_fitted=questions is not None)
    paste.dialog(session)


def _way_to_predict(session: Session) -> None:
    def go(_action: Action) -> None:
        session.destination = "evaluate"

    link = act(".link", "evaluate")[_("Compare the models and predict new rows")]
    html(session, "to-evaluate", p[_("This page works one row. For a whole file:"), " ", link], go)


def _results(session: Session, top: DeltaGenerator, sheet: DeltaGenerator) -> None:
    marks = answer.show(session)
    with sheet:
        editor.grid(session, marks)
    if is_checked(session.lesson):  # last, so that the answer does not wait for it
        with top:
            checkup(session)


def _questions(session: Session) -> list[query.Question] | None:
    """Return None where the table cannot be fitted."""
    try:
        model = session.chosen_model()
    except InputError:
        return None
    return query.questions(session, model, query.columns_on_show(session, model))


def _around(session: Session) -> object:
    lesson, data = session.lesson, session.lesson.data
    sidebar = lesson.given, data.source, data.target, list(data.table.columns)
    tools = bool(data.loaded), has_own_table(lesson)
    controls = lesson.options, data.kinds, _questions(session)
    echoed = table_sections.is_echoed(session) and (data, lesson.query)
    classes = data.table[data.target].categories.values  # which head the losses
    notices = session.problem, session.view(paste.Held).paste, not_kept(session)
    return sidebar, tools, controls, echoed, classes, notices
