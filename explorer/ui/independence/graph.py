"""The chain rule beside its graph, and the working of the classifier that the graph defines."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import streamlit as st
from htpy import Node, p

from explorer.errors import InputError
from explorer.figures import graphs, numbers, remarks
from explorer.figures.actions import Action
from explorer.figures.working import WorkingView, leading_classes, working
from explorer.lesson.graph import GraphSettings
from explorer.locales import _
from explorer.models.classifiers.insight import folded
from explorer.models.classifiers.naive_bayes import NaiveBayes
from explorer.models.factors.conditional import Variable
from explorer.models.networks.copies import with_copies
from explorer.models.networks.dependence import learnt_tree
from explorer.models.networks.graphs import Edge, all_edges, chain_rule_order
from explorer.models.networks.network import GraphClassifier, variables_of
from explorer.tables.dataset import Dataset
from explorer.ui.controls import query
from explorer.ui.controls.widgets import switch
from explorer.ui.independence import figures, tree
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html
from explorer.ui.session import Session
from explorer.ui.shell.fitting import room_for
from explorer.ui.shell.presenting import revealed


def show(session: Session, data: Dataset, model: NaiveBayes, columns: list[str]) -> bool:
    """Draw the graph and its working, and return whether the presenter is hiding the answer."""
    graph = session.lesson.graph
    variables = variables_of(model, data.table, columns)
    variables = {name: variables[name] for name in graph.in_places(columns)}
    if graph.copied in variables:
        variables = with_copies(variables, graph.copied, graph.copies)
    ordering = graph.edges or ()
    # Order the nodes for the whole tree from the start.
    if graph.section == "tree" and not graph.columns:
        learnt = learnt_tree(columns, tree.pairs_of(data, model, columns))
        ordering = ordering if tree.drawn_of(learnt, ordering) is None else tuple(learnt)
    variables = _in_order(variables, ordering)
    node_order = tuple(name for name in variables if name in columns)
    possible = all_edges(list(variables))
    edges = possible if graph.edges is None else tuple(e for e in possible if e in graph.edges)
    symbols = _symbols(data, variables)

    def toggle_edge(action: Action) -> None:
        kept = (edge for edge in possible if (edge in edges) != (list(edge) == action[1:]))
        session.change(GraphSettings, edges=tuple(kept), columns=node_order)

    def set_assumption(key: str) -> None:
        # With no edges listed, the nodes would go back to the table's order.
        full = None if list(node_order) == columns else possible
        chosen = {"full": full, "naive": (), "some": edges}[key]
        moved = node_order if graph.columns or list(node_order) != columns else ()
        session.change(GraphSettings, edges=chosen, columns=moved)

    left, right = st.columns(2, gap="medium")
    with left:
        _assumption_picker(session, edges, possible, set_assumption)
        drawing = graphs.feature_graph(symbols, edges, _("The chain rule as a directed graph"))
        html(session, "graph", [figures.chain_rule(symbols, edges), drawing], toggle_edge)
    with right:
        query.pickers(session, query.questions(session, model, columns))
        asked, problems = query.answerable(session, model)
        try:
            network = GraphClassifier.count(model, variables, model.classes_in(data.table), edges)
            worked, is_hidden = _working(session, network, asked, symbols)
        except InputError as error:
            worked, is_hidden = remarks.notice(_(error.message)), revealed(session, 1) is not None
        html(session, "network", [problems, worked])
    return is_hidden


def _symbols(data: Dataset, variables: dict[str, Variable]) -> dict[str, str]:
    """Return each variable's symbol. A copy has its original's symbol, followed by primes."""
    originals = numbers.symbols(data.features)
    symbols = {}
    for name, variable in variables.items():
        primes = name.removeprefix(variable.factor.name)
        symbols[name] = originals[variable.factor.name] + primes
    return symbols


def _in_order(variables: dict[str, Variable], edges: tuple[Edge, ...]) -> dict[str, Variable]:
    """Sort the features topologically, so that the chain rule can express every edge."""
    among = [edge for edge in edges if set(edge) <= set(variables)]
    try:
        return {name: variables[name] for name in chain_rule_order(variables, among)}
    except InputError:  # only a hand-written lesson has a cycle, and it keeps the forward edges
        return variables


def _assumption_picker(
    session: Session,
    edges: tuple[Edge, ...],
    possible: tuple[Edge, ...],
    picked: Callable[[str], None],
) -> None:
    state = "naive" if not edges else "full" if edges == possible else "some"
    titles = {"full": _("No assumption"), "naive": _("Naive")}
    titles |= {"some": _("In between")} if state == "some" else {}
    switch(_("Assumption"), titles, bind(session, "assumption", state, picked))


def _working(
    session: Session, network: GraphClassifier, asked: Mapping[str, str], symbols: dict[str, str]
) -> tuple[Node, bool]:
    """Return as much of the working as is revealed, and whether any of it is hidden."""
    answer = network.explain(asked)
    classes = leading_classes(answer)
    view = WorkingView(answer, symbols, list(symbols), classes, choosable=False)
    unseen = any(not r.denominator for term in answer.terms for r in term.ratios or ())
    price = _(
        "0/0 is undefined: that combination of parents never occurs in the class. This is the "
        "price of dropping the assumption; smoothing or more rows would pay it."
    )
    hidden = ", ".join(name for term in answer.terms for name in term.summed)
    whole = [
        working(view),
        figures.price(network),
        unseen and remarks.notice(price),
        hidden and p(".note")[_("Unknown parents are summed out: {names}.", names=hidden)],
        remarks.notes(answer.notes),
    ]
    step = revealed(session, len(folded(answer, view.columns)[0]) + 2)
    if step is None:
        return whole, False
    return [working(replace(view, revealed=step)), room_for(whole)], True
