"""Evaluate reads in order: which model is best, where it errs, and predictions for new rows."""

from dataclasses import replace
from functools import partial

import streamlit as st
from htpy import h2, p
from streamlit.delta_generator import DeltaGenerator

from explorer.errors import InputError
from explorer.figures.actions import Action
from explorer.lesson.evaluation import EvaluationSettings, TestMethod
from explorer.lesson.given import GivenSettings
from explorer.locales import _
from explorer.models.classifiers.choice import MODELS, choosing
from explorer.ui.controls import layout, smoothing
from explorer.ui.controls.checkup import checkup
from explorer.ui.controls.sources import problem, target_picker
from explorer.ui.controls.widgets import number_box, seed, switch
from explorer.ui.evaluate import progress, sections
from explorer.ui.evaluate.figures.accuracy import accuracy_chart
from explorer.ui.evaluate.figures.verdict import verdict_of
from explorer.ui.evaluate.predicting import predicting
from explorer.ui.evaluate.progress import Results
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html, notice
from explorer.ui.session import Session

TELLING_SAMPLE = "breast_cancer"  # on which the models differ by more than chance


def show(session: Session) -> None:
    _sidebar(session)
    with layout.heading(session):
        smoothing.alpha_slider(session)
    problem(session)
    with st.container():  # always there, so that what follows keeps its place
        checkup(session)
    top = st.container()
    left, right = st.container(key="evaluation").columns(2, gap="medium")
    with left:
        html(session, "comparing", h2[_("1. Compare the models")])
        _method_picker(session)
        results = _compare(session, top)
    with right:
        with st.container():  # always there, so that what follows keeps its place
            if results:
                sections.show(session, results)
        predicting(session, results, partial(_act, session))
    if results:
        with left:
            progress.go_on(results.evaluation, st.empty())


def _sidebar(session: Session) -> None:
    def seeded(new: int) -> None:
        session.change(EvaluationSettings, seed=new)

    settings = session.lesson.evaluation
    with st.sidebar:
        target_picker(session)
        if settings.method == "folds":
            seed(bind(session, "seed", settings.seed, seeded))


def _method_picker(session: Session) -> None:
    def counted(rows: int) -> None:
        settings = session.lesson.evaluation.without_selection()
        session.set(session.lesson.with_settings(replace(settings, last_rows=rows)))

    settings, rows = session.lesson.evaluation, len(session.lesson.data.table)
    titles = {"folds": _("Cross-validation"), "last": _("Last rows"), "file": _("Second file")}
    with st.container(horizontal=True, vertical_alignment="center", gap="small", key="test-method"):
        binding = bind(session, "method", settings.method, partial(_test_by, session))
        switch(_("Test by"), titles, binding)
        if settings.method == "last" and rows > 2:
            last = bind(session, "last-rows", settings.last_rows_of(rows), counted)
            label = _("Rows to test on")
            number_box(label, 1, rows - 1, last, width=150, label_visibility="collapsed")


def _test_by(session: Session, method: TestMethod) -> None:
    settings = session.lesson.evaluation.without_selection()
    session.set(session.lesson.with_settings(replace(settings, method=method)))


def _compare(session: Session, top: DeltaGenerator) -> Results | None:
    """Draw the verdict in `top`, and the chart here. Return None if nothing can be tested."""
    try:
        results = progress.begun(session, st.empty())
    except InputError as error:
        notice(session, "unfitted", error.message, tone="change")
        return None
    act, in_use = partial(_act, session), session.lesson.options.model
    with top:
        testing = p(".verdict")[_("Testing the models…")]
        is_waiting = results.evaluation.waiting
        html(session, "verdict", testing if is_waiting else verdict_of(*results.judgement), act)
    html(session, "contest", accuracy_chart(results.scores, results.evaluation, in_use), act)
    return results


def _act(session: Session, action: Action) -> None:
    lesson = session.lesson
    match action:
        case ["sample"]:
            session.set(lesson.with_sample(TELLING_SAMPLE))
        case ["use", name]:
            [key] = [key for key in MODELS if key == name]
            chosen = replace(lesson, options=choosing(lesson.options, key))
            session.set(chosen.with_settings(lesson.evaluation.without_selection()))
        case ["test on file"]:
            _test_by(session, "file")
        case ["working"]:
            session.change(GivenSettings, on=False)
            session.destination = ""
