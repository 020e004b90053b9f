"""What "naive" throws away: the chain rule and its graph, then the evidence of dependence."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

import streamlit as st
from htpy import Node, div, p, td, th, tr

from explorer.errors import InputError
from explorer.figures import graphs, numbers, remarks
from explorer.figures import independence as figures
from explorer.figures.actions import Action
from explorer.figures.evaluation import grid
from explorer.figures.working import Working, leading_classes, posteriors, products, verdict
from explorer.locales import Message, _
from explorer.models.dependence import Pair
from explorer.models.insight import most_telling
from explorer.models.naive_bayes import NaiveBayes
from explorer.models.network import (
    Edge,
    Network,
    Variable,
    all_edges,
    binary_parameters,
    variables_of,
    with_copies,
)
from explorer.models.tally import Tally
from explorer.tables.column import Ints
from explorer.tables.dataset import Dataset
from explorer.ui import session as sessions
from explorer.ui.components import html
from explorer.ui.naive_bayes.query import query_picker
from explorer.ui.plot import plot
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
            _pairs(session, data, model, usable[:MAPPED_COLUMNS])
        case "copy":
            _copying(session, data, model, _chosen(session, model, usable, ask=False))
        case "size":
            _parameters(session)
    html(session, "notes", remarks.notes(_notes(session.lesson.data, usable)))


def _set(session: Session, **parts: Any) -> None:
    session.update(graph=replace(session.lesson.graph, **parts))


def _binned(data: Dataset) -> Dataset:
    for name in data.features:
        data = data.with_column(name, bins=BINS) if data.role(name) == "number" else data
    return data


def _classes(data: Dataset) -> Ints:
    return data.table[data.target].categories.codes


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
        binding = bind(session, "nodes", chosen, lambda names: _set(session, columns=tuple(names)))
        options = [name for name in model.features if name in usable]
        st.sidebar.multiselect(
            _("Columns in the graph"),
            options,
            max_selections=MOST_COLUMNS,
            placeholder="",
            **binding,
        )
    return [name for name in model.features if name in chosen]


def _asked(variables: Mapping[str, Variable], query: Mapping[str, str]) -> dict[str, str]:
    """A copy has its original's value."""
    return {name: query.get(variable.tally.name, "") for name, variable in variables.items()}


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
        _set(session, edges=tuple(e for e in possible if (e in edges) != (list(e) == action[1:])))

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
            lambda key: _set(session, edges=presets[key]),
        )
        drawing = graphs.feature_graph(symbols, edges, _("The chain rule as a directed graph"))
        html(session, "graph", [figures.chain_rule(symbols, edges), drawing], toggled)
    with right:
        query, problems = query_picker(session, model, columns, offer_more=False)
        content: list[Node] = [remarks.notice(_(message)) for message in problems]
        try:
            network = Network.fit(model, variables, _classes(data), edges)
            content.append(_working(network, _asked(variables, query), symbols))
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


def _count_pairs(data: Dataset, model: NaiveBayes, names: list[str]) -> dict[Edge, Pair]:
    variables, y = variables_of(model, data.table, names), _classes(data)
    pairs = combinations(variables, 2)
    return {(a, b): Pair.count(variables[a], variables[b], y, len(model.classes)) for a, b in pairs}


def _pairs(session: Session, data: Dataset, model: NaiveBayes, usable: list[str]) -> None:
    focus, names = session.focus, [name for name in model.features if name in usable]
    if len(names) < 2:
        st.write(_("Dependence takes two features. Add a column."))
        return
    pairs = _count_pairs(data, model, names)
    chosen = focus.pair if focus.pair in pairs else max(pairs, key=lambda edge: pairs[edge].bits)
    left, right = st.columns([2, 3] if len(names) < 9 else [1, 1], gap="medium")
    with left:
        picked = partial(setattr, focus, "pair")
        html(
            session,
            "map",
            figures.dependence_map(names, pairs, chosen),
            lambda action: picked(tuple(action[1:])),
        )
        if data.source.sample != "xor":
            xor = partial(
                session.set,
                replace(
                    session.lesson.with_sample("xor"),
                    graph=replace(session.lesson.graph, edges=(), copies=0),
                ),
            )
            st.button(_("Try XOR, where only the pair tells"), on_click=xor)
        else:
            st.write(
                _(
                    "On XOR, Naive Bayes ties on every row, like a coin. "
                    "One edge gets every row right."
                )
            )
    with right:
        label = focus.pair_class if focus.pair_class in model.classes else model.classes[0]
        binding = bind(session, "pair-class", label, partial(setattr, focus, "pair_class"))
        with st.container(key="inline-class"):
            st.selectbox(_("Within the class"), model.classes, **binding)
        values = {f.name: f.values for f in model.factors if isinstance(f, Tally)}
        k = model.classes.index(label)
        html(
            session,
            "pair",
            figures.pair_tables(pairs[chosen], k, values[chosen[1]], values[chosen[0]], chosen),
        )


def _copying(session: Session, data: Dataset, model: NaiveBayes, columns: list[str]) -> None:
    graph, variables = session.lesson.graph, variables_of(model, data.table, columns)
    copied = graph.copied if graph.copied in columns else columns[-1]
    left, right = st.columns(2, gap="medium")
    with left:
        st.write(
            _(
                "A copy is no new evidence, yet Naive Bayes counts it again. An edge from the "
                "original to its copy repairs that, exactly so at α = 0. Your table is not changed."
            )
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.selectbox(
                _("Column"),
                columns,
                **bind(session, "copied", copied, lambda name: _set(session, copied=name)),
            )
            counts = {0: _("No copy"), 1: _("One copy"), 2: _("Two copies")}
            switch(
                session,
                "copies",
                _("Copy a column"),
                counts,
                graph.copies,
                lambda n: _set(session, copied=copied, copies=n, edges=()),
            )
    query = {
        n: v
        for n, v in session.lesson.query.items()
        if n in variables and variables[n].tally.position(v) >= 0
    }
    label = (model.explain(query).best or model.classes)[0]
    rows = []
    for copies, title in counts.items():
        more = with_copies(variables, copied, copies)
        repair = [(copied, name) for name in more if name not in variables]
        found = [
            Network.fit(model, more, _classes(data), e).explain(_asked(more, query))[0]
            for e in ([], repair)
        ]
        rows.append(
            tr[th(scope="row")[title], [td[numbers.posterior(answer, label)] for answer in found]]
        )
    with right:
        html(session, "copying", grid([f"p(y={label} | x)", _("Naive"), _("With the edge")], rows))


def _parameters(session: Session) -> None:
    focus = session.focus
    left, right = st.columns(2, gap="medium")
    with left:
        binding = bind(
            session, "binary", focus.binary_features, partial(setattr, focus, "binary_features")
        )
        st.slider(_("Number of features"), 2, 30, **binding)
        full, naive = binary_parameters(focus.binary_features)
        sentence = _(
            "With two classes and {count} yes-or-no features, no assumption takes {full:,} "
            "parameters, and Naive Bayes takes {naive}.",
            count=focus.binary_features,
            full=full,
            naive=naive,
        )
        st.write(sentence)
    with right:
        plot("growth", figures.growth(focus.binary_features), sentence)
