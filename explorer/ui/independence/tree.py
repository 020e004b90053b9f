"""Learn TAN's maximum spanning tree, adding one edge at a time to the graph above."""

from functools import partial

import streamlit as st

from explorer.figures.actions import Action
from explorer.lesson.graph import GraphSettings
from explorer.locales import _
from explorer.models.classifiers.naive_bayes import NaiveBayes
from explorer.models.networks.dependence import Pair, count_pairs, learnt_tree
from explorer.models.networks.graphs import Edge, chain_rule_order
from explorer.models.networks.network import variables_of
from explorer.tables.dataset import Dataset
from explorer.ui.independence import figures
from explorer.ui.runtime.components import html
from explorer.ui.session import Session


def pairs_of(data: Dataset, model: NaiveBayes, columns: list[str]) -> dict[Edge, Pair]:
    """Count the joint values of every pair of columns within each class."""
    variables = variables_of(model, data.table, columns)
    return count_pairs(variables, model.classes_in(data.table), len(model.classes))


def drawn_of(tree: list[Edge], edges: tuple[Edge, ...] | None) -> int | None:
    """Return n if `edges` are exactly the tree's first n edges, or else None."""
    if edges is None or set(edges) != set(tree[: len(edges)]):
        return None
    return len(edges)


def show(session: Session, data: Dataset, model: NaiveBayes, columns: list[str]) -> None:
    if len(columns) < 2:
        st.write(_("Dependence takes two features. Add a column."))
        return
    pairs = pairs_of(data, model, columns)
    tree = learnt_tree(columns, pairs)
    drawn = drawn_of(tree, session.lesson.graph.edges)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        draw = partial(_draw, session, columns, tree)
        html(session, "tree", figures.learning(pairs, tree, drawn), draw)
    with right:
        newest = tree[drawn - 1] if drawn else None
        html(session, "tree-map", figures.bits_map(columns, pairs, newest, choosable=False))


def _draw(session: Session, columns: list[str], tree: list[Edge], action: Action) -> None:
    """Set the graph to the tree's first edges, with the nodes ordered for the whole tree."""
    node_order = chain_rule_order(session.lesson.graph.in_places(columns), tree)
    edges = tuple(tree[: int(str(action[1]))])
    session.change(GraphSettings, edges=edges, columns=tuple(node_order), copies=0)
