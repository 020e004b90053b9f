"""Below the graph: dependent pairs, a copied column, and the count of parameters."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

import streamlit as st
from htpy import td, th, tr

from explorer.figures import independence as figures
from explorer.figures import numbers
from explorer.figures.listings import grid
from explorer.locales import _
from explorer.models.dependence import Pair
from explorer.models.naive_bayes import NaiveBayes
from explorer.models.network import (
    Edge,
    Network,
    Variable,
    binary_parameters,
    variables_of,
    with_copies,
)
from explorer.models.tally import Tally
from explorer.tables.column import Ints
from explorer.tables.dataset import Dataset
from explorer.ui.components import html
from explorer.ui.plot import plot
from explorer.ui.session import Session
from explorer.ui.widgets import bind, switch


def set_graph(session: Session, **parts: Any) -> None:
    session.update(graph=replace(session.lesson.graph, **parts))


def class_codes(data: Dataset) -> Ints:
    return data.table[data.target].categories.codes


def with_copied_values(
    variables: Mapping[str, Variable], query: Mapping[str, str]
) -> dict[str, str]:
    """A copy has its original's value."""
    return {name: query.get(variable.tally.name, "") for name, variable in variables.items()}


def _count_pairs(data: Dataset, model: NaiveBayes, names: list[str]) -> dict[Edge, Pair]:
    variables, y = variables_of(model, data.table, names), class_codes(data)
    pairs = combinations(variables, 2)
    return {(a, b): Pair.count(variables[a], variables[b], y, len(model.classes)) for a, b in pairs}


def dependence(session: Session, data: Dataset, model: NaiveBayes, usable: list[str]) -> None:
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


def copying(session: Session, data: Dataset, model: NaiveBayes, columns: list[str]) -> None:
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
                **bind(session, "copied", copied, lambda name: set_graph(session, copied=name)),
            )
            counts = {0: _("No copy"), 1: _("One copy"), 2: _("Two copies")}
            switch(
                session,
                "copies",
                _("Copy a column"),
                counts,
                graph.copies,
                lambda n: set_graph(session, copied=copied, copies=n, edges=()),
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
            Network.fit(model, more, class_codes(data), e).explain(with_copied_values(more, query))[
                0
            ]
            for e in ([], repair)
        ]
        rows.append(
            tr[th(scope="row")[title], [td[numbers.posterior(answer, label)] for answer in found]]
        )
    with right:
        html(session, "copying", grid([f"p(y={label} | x)", _("Naive"), _("With the edge")], rows))


def parameter_growth(session: Session) -> None:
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
