"""What "naive" throws away: the graph on top and, below it, one section at a time."""

import streamlit as st

from explorer.errors import InputError
from explorer.figures import remarks
from explorer.lesson.graph import GraphSettings
from explorer.locales import Message, _
from explorer.models.classifiers.insight import most_telling
from explorer.models.classifiers.naive_bayes import NaiveBayes, fitted_on_bins
from explorer.models.core.chosen_prior import with_prior
from explorer.tables.dataset import Dataset
from explorer.ui.controls import smoothing
from explorer.ui.controls.sources import problem, target_picker
from explorer.ui.controls.widgets import multiselect, switch
from explorer.ui.independence import evidence, graph, tree
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html, notice
from explorer.ui.session import Session

FIRST_COLUMNS = 4  # in the graph, until the user chooses
MOST_COLUMNS = 6
MAPPED_COLUMNS = 20
MOST_VALUES = 12
BINS = 3


def show(session: Session) -> None:
    with st.sidebar:
        target_picker(session)
    problem(session)
    with smoothing.heading(_("What “naive” throws away")):
        if session.lesson.presenting:  # a projector has no row to spare for it
            _section_picker(session)
        smoothing.alpha_slider(session)
    smoothing.lead(
        _(
            "Naive Bayes multiplied one factor per feature. The chain rule, which is always true, "
            "has more conditions: click one, or its edge, to strike it out."
        )
    )
    data, options = session.lesson.data, session.lesson.options
    try:
        counted = session.remember(fitted_on_bins, data, BINS, options.declared)
        model = with_prior(counted.smoothed(options.alpha, options.smooth_prior), options)
        usable = _usable(model)
    except InputError as error:
        notice(session, "unfitted", error.message, tone="change")
        return
    columns = _column_picker(session, model, usable)
    is_hidden = graph.show(session, data, model, columns)
    if not session.lesson.presenting:
        _section_picker(session)
    match session.lesson.graph.section:
        case "pairs":
            evidence.dependence(session, data, model, usable[:MAPPED_COLUMNS])
        case "tree":
            tree.show(session, data, model, columns)
        case "copy":
            evidence.copying(session, data, model, columns, is_hidden)
        case "size":
            evidence.parameter_growth(session)
    html(session, "notes", remarks.notes(_notes(data, model, usable)))


def _section_picker(session: Session) -> None:
    sections = {
        "pairs": _("Dependence"),
        "tree": _("Learn the edges"),
        "copy": _("Copy a column"),
        "size": _("Parameters"),
    }
    section = session.lesson.graph.section
    binding = bind(
        session, "section", section, lambda new: session.change(GraphSettings, section=new)
    )
    switch(_("Panel"), sections, binding)


def _usable(model: NaiveBayes) -> list[str]:
    """List the columns that can be a node, the most telling first."""
    small = {
        name for name, factor in model.counted.items() if 0 < len(factor.values) <= MOST_VALUES
    }
    if not small and {"text", "word"} & set(model.kinds.values()):
        raise InputError(
            Message(
                "A graph cannot use text. It needs numbers, or at most {most} categories.",
                most=MOST_VALUES,
            )
        )
    if not small:
        raise InputError(
            Message(
                "A graph needs a column of numbers, or of at most {most} categories. Add one.",
                most=MOST_VALUES,
            )
        )
    return [name for name in most_telling(model) if name in small]


def _column_picker(session: Session, model: NaiveBayes, usable: list[str]) -> list[str]:
    def picked(names: list[str]) -> None:
        session.change(GraphSettings, columns=tuple(names))

    chosen = [name for name in session.lesson.graph.columns if name in usable]
    chosen = chosen or usable[:FIRST_COLUMNS]
    if len(usable) > FIRST_COLUMNS:
        names = [name for name in model.features if name in usable]
        with st.sidebar:
            binding = bind(session, "nodes", chosen, picked)
            multiselect(_("Columns in the graph"), names, binding, MOST_COLUMNS)
    return [name for name in model.features if name in chosen]


def _notes(data: Dataset, model: NaiveBayes, usable: list[str]) -> list[Message]:
    has_many_values = any(len(factor.values) > MOST_VALUES for factor in model.counted.values())
    binned = Message(
        "On this page, number columns are cut into at most {bins} bins of about equal counts.",
        bins=BINS,
    )
    left_out = Message(
        "Text, and categories of over {most} values, are left out here.", most=MOST_VALUES
    )
    unmapped = Message("The map shows the {most} most telling columns.", most=MAPPED_COLUMNS)
    applies = {
        binned: any(data.role(name) == "number" for name in usable),
        left_out: has_many_values or bool(data.columns_of("text") or data.columns_of("word")),
        unmapped: len(usable) > MAPPED_COLUMNS,
    }
    return [note for note in applies if applies[note]]
