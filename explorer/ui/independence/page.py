"""The chain rule beside its graph, and the working of the model that the graph is."""

from collections.abc import Mapping
from functools import partial

import streamlit as st
from htpy import Node, div, p

from explorer.errors import InputError
from explorer.figures import graphs, numbers, remarks
from explorer.figures import independence as figures
from explorer.figures.actions import Action
from explorer.figures.working import Working, leading_classes, posteriors, products, verdict
from explorer.locales import Message, _
from explorer.models.insight import most_telling
from explorer.models.naive_bayes import NaiveBayes
from explorer.models.network import (
    Network,
    all_edges,
    variables_of,
    with_copies,
)
from explorer.models.tally import Tally
from explorer.tables.dataset import Dataset
from explorer.ui import session as sessions
from explorer.ui.components import html
from explorer.ui.independence.evidence import (
    class_codes,
    copying,
    dependence,
    parameter_growth,
    set_graph,
    with_copied_values,
)
from explorer.ui.naive_bayes.query import query_picker
from explorer.ui.session import Session
from explorer.ui.smoothing import alpha_slider
from explorer.ui.sources import problem, table_source
from explorer.ui.widgets import bind, switch

FIRST_COLUMNS, MOST_COLUMNS, MAPPED_COLUMNS, MOST_VALUES, BINS = 4, 6, 20, 12, 3


def show() -> None:
    session = sessions.current()
    with st.sidebar:
        table_source(session)
        alpha_slider(session)
    problem(session)
    st.header(_("What “naive” throws away"), anchor=False)
    st.write(
        _(
            "Naive Bayes multiplied one factor per feature. The chain rule, which is always true, "
            "has more conditions: click one, or its edge, to strike it out."
        )
    )
    data = session.remember(_binned, session.lesson.data)
    try:
        model = session.model(data)
        usable = _usable(model)
        _graph(session, data, model, _chosen(session, model, usable))
    except InputError as error:
        html(session, "unfitted", remarks.notice(_(error.message), tone="change"))
        return
    sections = {"pairs": _("Dependence"), "copy": _("Copy a column"), "size": _("Parameters")}
    switch(
        session,
        "aspect",
        _("Panel"),
        sections,
        session.focus.aspect,
        partial(setattr, session.focus, "aspect"),
    )
    match session.focus.aspect:
        case "pairs":
            dependence(session, data, model, usable[:MAPPED_COLUMNS])
        case "copy":
            copying(session, data, model, _chosen(session, model, usable, ask=False))
        case "size":
            parameter_growth(session)
    html(session, "notes", remarks.notes(_notes(session.lesson.data, usable)))


def _binned(data: Dataset) -> Dataset:
    for name in data.features:
        data = data.with_column(name, bins=BINS) if data.role(name) == "number" else data
    return data


def _usable(model: NaiveBayes) -> list[str]:
    """The columns that can be a node, the most telling first."""
    small = {
        f.name for f in model.factors if isinstance(f, Tally) and 0 < len(f.values) <= MOST_VALUES
    }
    if not small:
        raise InputError(
            Message(
                "A graph cannot use text. It needs numbers, or at most {most} categories.",
                most=MOST_VALUES,
            )
        )
    return [name for name in most_telling(model) if name in small]


def _notes(data: Dataset, usable: list[str]) -> list[Message]:
    notes = []
    if any(data.role(name) == "number" for name in usable):
        notes.append(
            Message(
                "On this page, number columns are cut into {bins} bins of equal counts.", bins=BINS
            )
        )
    if len(usable) < len(data.features):
        notes.append(
            Message(
                "Text, and categories of over {most} values, are left out here.", most=MOST_VALUES
            )
        )
    if len(usable) > MAPPED_COLUMNS:
        notes.append(Message("The map shows the {most} most telling columns.", most=MAPPED_COLUMNS))
    return notes


def _chosen(session: Session, model: NaiveBayes, usable: list[str], ask: bool = True) -> list[str]:
    chosen = [name for name in session.lesson.graph.columns if name in usable] or usable[
        :FIRST_COLUMNS
    ]
    if ask and len(usable) > FIRST_COLUMNS:
        binding = bind(
            session, "nodes", chosen, lambda names: set_graph(session, columns=tuple(names))
        )
        options = [name for name in model.features if name in usable]
        st.sidebar.multiselect(
            _("Columns in the graph"),
            options,
            max_selections=MOST_COLUMNS,
            placeholder="",
            **binding,
        )
    return [name for name in model.features if name in chosen]


def _graph(session: Session, data: Dataset, model: NaiveBayes, columns: list[str]) -> None:
    graph, variables = session.lesson.graph, variables_of(model, data.table, columns)
    if graph.copied in variables:
        variables = with_copies(variables, graph.copied, graph.copies)
    possible = all_edges(list(variables))
    edges = possible if graph.edges is None else tuple(e for e in possible if e in graph.edges)
    index = {name: f"x{numbers.superscript(j)}" for j, name in enumerate(data.features, 1)}
    symbols = {
        name: index[v.tally.name] + name.removeprefix(v.tally.name) for name, v in variables.items()
    }

    def toggled(action: Action) -> None:
        set_graph(
            session, edges=tuple(e for e in possible if (e in edges) != (list(e) == action[1:]))
        )

    left, right = st.columns(2, gap="medium")
    with left:
        ends = {"full": _("No assumption"), "naive": _("Naive")}
        state = "naive" if not edges else "full" if edges == possible else "some"
        ends |= {"some": _("In between")} if state == "some" else {}
        presets = {"full": None, "naive": (), "some": edges}
        switch(
            session,
            "assumption",
            _("Assumption"),
            ends,
            state,
            lambda key: set_graph(session, edges=presets[key]),
        )
        drawing = graphs.feature_graph(symbols, edges, _("The chain rule as a directed graph"))
        html(session, "graph", [figures.chain_rule(symbols, edges), drawing], toggled)
    with right:
        query, problems = query_picker(session, model, columns, offer_more=False)
        content: list[Node] = [remarks.notice(_(message)) for message in problems]
        try:
            network = Network.fit(model, variables, class_codes(data), edges)
            content.append(_working(network, with_copied_values(variables, query), symbols))
        except InputError as error:
            content.append(remarks.notice(_(error.message)))
        html(session, "network", content)


def _working(network: Network, query: Mapping[str, str], symbols: dict[str, str]) -> Node:
    answer, undefined = network.explain(query)
    view = Working(
        answer, [], list(symbols), leading_classes(answer), None, False, (), symbols, undefined
    )
    unseen = any(not r.denominator for term in answer.terms for r in term.ratios or ())
    price = _(
        "0/0 is undefined: that combination of parents never occurs in the class. This is the "
        "price of dropping the assumption; smoothing or more rows would pay it."
    )
    hidden = [name for term in answer.terms for name in term.summed]
    return [
        div(".working")[products(view), posteriors(view), not undefined and verdict(answer)],
        figures.price(network),
        unseen and remarks.notice(price),
        bool(hidden)
        and p(".note")[_("Unknown parents are summed out: {names}.", names=", ".join(hidden))],
        remarks.notes(answer.notes),
    ]
