"""The chain rule beside its graph, and the working of the classifier that the graph defines."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st
from htpy import Node

from explorer.errors import InputError
from explorer.figures import graphs, remarks
from explorer.figures.actions import Action, act
from explorer.figures.working import WorkingView, leading_classes, working
from explorer.lesson.graph import GraphSettings
from explorer.locales import _
from explorer.models.classifiers.insight import folded
from explorer.models.core.answer import Answer
from explorer.models.core.options import Options
from explorer.models.networks.graphs import Edge, all_edges
from explorer.models.networks.network import GraphClassifier
from explorer.ui.controls import query
from explorer.ui.controls.first_answer import comparison
from explorer.ui.controls.widgets import switch
from explorer.ui.independence import figures
from explorer.ui.independence.shown import Shown
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html
from explorer.ui.session import Session
from explorer.ui.shell.fitting import room_for
from explorer.ui.shell.presenting import revealed


def show(session: Session, shown: Shown) -> bool:
    """Draw the graph and its working, and return whether the presenter is hiding the answer."""
    graph, columns, nodes = shown.settings, shown.columns, shown.nodes()
    node_order = tuple(name for name in nodes if name in columns)
    possible, edges, symbols = all_edges(list(nodes)), shown.edges(nodes), shown.symbols(nodes)

    def toggle_edge(action: Action) -> None:
        kept = (edge for edge in possible if (edge in edges) != (list(edge) == action[1:]))
        session.change(GraphSettings, edges=tuple(kept), columns=node_order)

    def set_assumption(key: str) -> None:
        # With no edges listed, the nodes would go back to the table's order.
        full = None if list(node_order) == columns else possible
        chosen = {"full": full, "naive": (), "some": edges}[key]
        moved = node_order if graph.columns or list(node_order) != columns else ()
        session.change(GraphSettings, edges=chosen, columns=moved)

    asked, problems = query.answerable(session, shown.model)
    try:
        network = shown.classifier(nodes)
        answer = network.explain(asked)
        worked, is_hidden = _working(session, network, answer, symbols)
        same = _("This graph is the same model, until you add an edge between features.")
        compared = comparison(session, answer, _differences(session, shown, network), same)
    except InputError as error:
        worked, is_hidden = remarks.notice(_(error.message)), revealed(session, 1) is not None
        compared = None
    html(session, "comparison", room_for(compared) if is_hidden else compared)
    left, right = st.columns(2, gap="medium")
    with left:
        _assumption_picker(session, edges, possible, set_assumption)
        drawing = graphs.feature_graph(symbols, edges, _("The chain rule as a directed graph"))
        html(session, "graph", [figures.chain_rule(symbols, edges), drawing], toggle_edge)
    with right:
        query.pickers(session, query.questions(session, shown.model, columns))
        html(session, "network", [problems, worked], lambda _: session.change(Options, alpha=1))
    return is_hidden


def _differences(session: Session, shown: Shown, network: GraphClassifier) -> list[str]:
    """List how the graph's model departs from the first page's Naive Bayes, for this query."""
    columns, features = shown.columns, shown.data.features
    asked = [name for name in features if session.lesson.query.get(name)]
    is_binned = any(shown.data.role(name) == "number" for name in asked if name in columns)
    fewer = _(
        "the graph has {count} of {every:,} features", count=len(columns), every=len(features)
    )
    applies = {
        _("features are joined by edges"): bool(network.edges),
        _("a column is copied"): len(network.nodes) > len(columns),
        _("numbers are discretised"): is_binned,
        # Text and word counts enter the first page's product even if the query leaves them empty.
        fewer: any(
            name in asked or shown.data.role(name) in ("text", "word")
            for name in features
            if name not in columns
        ),
    }
    return [clause for clause in applies if applies[clause]]


def _assumption_picker(
    session: Session,
    edges: tuple[Edge, ...],
    possible: tuple[Edge, ...],
    picked: Callable[[str], None],
) -> None:
    state = "naive" if not edges else "full" if edges == possible else "some"
    titles = {"naive": _("Naive"), "full": _("No assumption")}
    titles |= {"some": _("In between")} if state == "some" else {}
    switch(_("Assumption"), titles, bind(session, "assumption", state, picked))


def _working(
    session: Session, network: GraphClassifier, answer: Answer, symbols: dict[str, str]
) -> tuple[Node, bool]:
    """Return as much of the working as is revealed, and whether any of it is hidden."""
    classes = leading_classes(answer)
    view = WorkingView(answer, symbols, list(symbols), classes, choosable=False)
    unseen = any(not r.denominator for term in answer.terms for r in term.ratios or ())
    price = _(
        "0/0 is undefined: that combination of parents never occurs in the class. This is the "
        "price of dropping the assumption; smoothing or more rows would pay it."
    )
    smooth = act(".fix", "smooth")[_("Apply Laplace smoothing (α = 1)")]
    whole = [
        working(view),
        figures.price(network),
        remarks.notice(price, smooth) if unseen else not answer.best and remarks.veto(answer),
        remarks.notes(answer.notes),
    ]
    step = revealed(session, len(folded(answer, view.columns)[0]) + 2)
    if step is None:
        return whole, False
    return [working(replace(view, revealed=step)), room_for(whole)], True
