"""Learn TAN's maximum spanning tree, adding one edge at a time to the graph above."""

from functools import partial

import streamlit as st

from explorer.figures.actions import Action
from explorer.lesson.graph import GraphSettings
from explorer.locales import _
from explorer.models.networks.dependence import learnt_tree
from explorer.models.networks.graphs import Edge, chain_rule_order
from explorer.ui.independence import figures
from explorer.ui.independence.shown import Shown, drawn_of
from explorer.ui.runtime.components import html
from explorer.ui.session import Session


def show(session: Session, shown: Shown) -> None:
    columns = shown.columns
    if len(columns) < 2:
        st.write(_("Dependence takes two features. Add a column."))
        return
    pairs = shown.pairs(columns)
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
