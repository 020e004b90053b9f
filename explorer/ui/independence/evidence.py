"""The sections below the graph: dependent pairs, a copied column, and the parameter count."""

from dataclasses import replace
from functools import partial
from typing import Any, Literal

import streamlit as st
from htpy import Node

from explorer.figures import remarks
from explorer.figures.actions import Action, act
from explorer.lesson.graph import GraphSettings
from explorer.locales import _
from explorer.models.classifiers.repeated_columns import query_with_copies, weighted_with_copies
from explorer.models.classifiers.weighted import WeightedNaiveBayes
from explorer.models.core.work import Run
from explorer.models.networks.copies import answers_with_copies
from explorer.models.networks.network import binary_parameters, variables_of
from explorer.tables.column import MISSING
from explorer.tables.dataset import Dataset
from explorer.tables.samples import ENOUGH_ROWS
from explorer.ui.controls.plot import plot
from explorer.ui.controls.widgets import search_menu, slider, switch
from explorer.ui.independence import figures
from explorer.ui.independence.shown import Shown
from explorer.ui.runtime import workers
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html
from explorer.ui.session import Session
from explorer.ui.shell.fitting import room_for

MOST_COPIES = 4
WIDE_MAP = 9  # with this many columns or more, the map takes half the page


def dependence(session: Session, shown: Shown) -> None:
    """Draw the mutual information of every pair of features, and the chosen pair's tables."""
    model, names = shown.model, shown.mapped
    if len(names) < 2:
        st.write(_("Dependence takes two features. Add a column."))
        return
    pairs = shown.pairs(names)
    chosen = shown.chosen_pair(pairs)

    def picked(action: Action) -> None:
        session.change(GraphSettings, pair=(str(action[1]), str(action[2])))

    left, right = st.columns([2, 3] if len(names) < WIDE_MAP else 2, gap="medium")
    with left:
        html(
            session, "map", figures.dependence_map(names, pairs, chosen, len(shown.usable)), picked
        )
        _xor(session, shown.data)
    with right:
        label = shown.pair_class
        with st.container(key="inline-class"):
            binding = bind(
                session,
                "pair-class",
                label,
                lambda new: session.change(GraphSettings, pair_class=new),
            )
            search_menu(_("Within the class"), model.classes, binding)
        down, across = (model.counted[name] for name in chosen)
        k = model.classes.index(label)
        html(session, "pair", figures.pair_tables(pairs[chosen], k, down, across))


def _xor(session: Session, data: Dataset) -> None:
    """Offer the XOR sample, or comment on it if it is open."""

    def load() -> None:
        lesson = session.lesson.with_sample("xor")
        label = lesson.data.table[lesson.data.target].categories.values[0]
        session.set(lesson.with_settings(GraphSettings().opening("pairs", label)))

    if data.source.sample != "xor":
        st.button(_("Try XOR, where neither feature helps alone"), on_click=load)
    elif data is data.original:  # an edited table may no longer be XOR
        st.write(
            _("On XOR, Naive Bayes ties on every row, like a coin. One edge gets every row right.")
        )


def copying(session: Session, shown: Shown, is_hidden: bool) -> None:
    """Show how copying a column changes the posterior, by counting its evidence again."""
    graph, data, model, columns = shown.settings, shown.data, shown.model, shown.columns
    variables = variables_of(model, data.table, columns)
    copied = graph.copied if graph.copied and graph.copied in columns else columns[-1]
    counts = {0: _("No copy"), 1: _("One copy"), 2: _("Two copies")}

    def copy(copies: Literal[0, 1, 2]) -> None:
        session.change(GraphSettings, copied=copied, copies=copies, edges=())

    left, right = st.columns(2, gap="medium")
    with left:
        st.write(
            _(
                "A copy is no new evidence, yet Naive Bayes counts it again. There are two "
                "repairs. An edge from the original to its copy is exact at α = 0. Weighted Naive "
                "Bayes learns an exponent for each factor, which the copies share. Your table is "
                "not changed."
            )
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            search_menu(
                _("Column"),
                columns,
                bind(
                    session,
                    "copied-graph",
                    copied,
                    lambda new: session.change(GraphSettings, copied=new),
                ),
            )
            switch(_("Copy a column"), counts, bind(session, "copies", graph.copies, copy))
    asked = {
        name: value
        for name, value in session.lesson.query.items()
        if name in variables and variables[name].factor.position(value) != MISSING
    }
    label = (model.explain(asked).best or model.classes)[0]
    compared = {**counts, MOST_COPIES: _("Four copies")}
    y, options = model.classes_in(data.table), replace(session.lesson.options, model="nb")
    fit = workers.for_table(data.table)
    fitted = fit, weighted_with_copies, data, options, tuple(columns), copied, tuple(compared)
    weighted = session.remember(_run, *fitted)
    answers = {
        title: [
            *answers_with_copies(model, variables, y, asked, copied, copies),
            weighted[copies].explain(query_with_copies(weighted[copies], asked, copied, columns)),
        ]
        for copies, title in compared.items()
    }
    content = [figures.copies(answers, label), weighted[0].is_short_of_rows and _too_small()]
    with right:
        html(
            session,
            "copying",
            room_for(content) if is_hidden else content,
            partial(_larger, session),
        )


def _run(run: Run, *job: Any) -> dict[int, WeightedNaiveBayes]:
    models: dict[int, WeightedNaiveBayes] = run(*job)
    return models


def _too_small() -> Node:
    said = _(
        "This table is too small to learn exponents from, so the last column is only the prior."
    )
    return remarks.notice(said, act(".fix", "larger")[_("Try it on the penguins")], tone="change")


def _larger(session: Session, _action: Action) -> None:
    session.set(session.lesson.with_sample(ENOUGH_ROWS))


def parameter_growth(session: Session) -> None:
    """Plot the number of parameters against that of features, with and without independence."""
    count = session.lesson.graph.binary_features
    full, naive = binary_parameters(count)
    sentence = _(
        "With two classes and {count} yes-or-no features, no assumption takes {full:,} "
        "parameters, and Naive Bayes takes {naive}.",
        count=count,
        full=full,
        naive=naive,
    )
    left, right = st.columns(2, gap="medium")
    with left:
        binding = bind(
            session,
            "features",
            count,
            lambda new: session.change(GraphSettings, binary_features=new),
        )
        slider(_("Number of features"), 2, 30, binding)
        st.write(sentence)
    with right:
        plot("growth", figures.growth(count), sentence)
