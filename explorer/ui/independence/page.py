"""Conditional independence: the graph on top and, below it, the section that is asked for."""

import streamlit as st

from explorer.errors import InputError
from explorer.figures import remarks
from explorer.lesson.graph import GraphSettings, Section
from explorer.locales import _
from explorer.ui.controls import layout, smoothing
from explorer.ui.controls.sources import problem, target_picker
from explorer.ui.controls.widgets import multiselect
from explorer.ui.independence import evidence, graph, tree
from explorer.ui.independence.shown import FIRST_COLUMNS, Shown
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html, notice
from explorer.ui.session import Session

MOST_COLUMNS = 6


def show(session: Session) -> None:
    with st.sidebar:
        target_picker(session)
    problem(session)
    heading = layout.heading(session, hint=_hint(session.lesson.graph))
    try:
        shown = Shown.of(session)
    except InputError as error:
        notice(session, "unfitted", error.message, tone="change")
        return
    with heading:
        if session.lesson.presenting:  # a projector has no row to spare for it
            _section_picker(session, shown)
        smoothing.alpha_slider(session)
    _column_picker(session, shown)
    is_hidden = graph.show(session, shown)
    if not session.lesson.presenting:
        _section_picker(session, shown)
    match shown.settings.open_section:
        case "pairs":
            evidence.dependence(session, shown)
        case "tree":
            tree.show(session, shown)
        case "copy":
            evidence.copying(session, shown, is_hidden)
        case "size":
            evidence.parameter_growth(session)
    html(session, "notes", remarks.notes(shown.notes()))


def _hint(settings: GraphSettings) -> str:
    """Return what to try when no condition is struck out, since the usual hint needs one."""
    if settings.edges is None:
        return _("The chain rule keeps every condition. Click one, or its edge, to strike it out.")
    return ""


def _section_picker(session: Session, shown: Shown) -> None:
    titles: dict[Section | None, str] = {
        "pairs": _("Mutual information"),
        "tree": _("Learn the edges (TAN)"),
        "copy": _("Copy a column"),
        "size": _("Parameters"),
    }

    def choose(section: Section | None) -> None:
        settings = session.lesson.graph.opening(section, shown.pair_class)
        session.set(session.lesson.with_settings(settings))

    layout.section_picker(session, titles, shown.settings.open_section, choose, can_close=True)


def _column_picker(session: Session, shown: Shown) -> None:
    def picked(names: list[str]) -> None:
        session.change(GraphSettings, columns=tuple(names))

    if len(shown.usable) > FIRST_COLUMNS:
        names = [name for name in shown.model.features if name in shown.usable]
        with st.sidebar:
            binding = bind(session, "nodes", shown.chosen, picked)
            multiselect(_("Columns in the graph"), names, binding, MOST_COLUMNS)
