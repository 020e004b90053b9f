"""The Observe section: click a value to set it as evidence, and see every node's posterior."""

import math
from dataclasses import replace

from htpy import Node

from explorer.figures import remarks
from explorer.figures.actions import Action
from explorer.figures.network_graph import GraphView
from explorer.figures.network_layout import LARGE
from explorer.lesson.network import NetworkSettings
from explorer.lesson.shown_network import ShownNetwork
from explorer.locales import _
from explorer.tables.table import abbreviated_list
from explorer.ui.network.figures import observed, tables
from explorer.ui.session import Session
from explorer.ui.shell.presenting import revealed

SHORT_TABLE = 9  # rows. A large network opens on a table that fits beside it


def bars(shown: ShownNetwork, hidden: bool = False) -> GraphView:
    """Return the graph's view with each node's posterior, or without them if `hidden`."""
    shares = None if hidden else shown.reading.beliefs.given(shown.evidence)
    seen = {shown.names[i]: v for i, v in shown.observations}
    looks = dict.fromkeys(shown.reading.unfinished, "unfinished")
    return GraphView(shares or {}, seen, looks)


def chosen(view: GraphView, *names: str) -> GraphView:
    """Return the view with some nodes selected."""
    selected = {name: f"{view.looks.get(name, '')} chosen" for name in names}
    return replace(view, looks={**view.looks, **selected}, pressed=names)


def unfinished(shown: ShownNetwork) -> Node:
    """Return a notice that names the nodes whose tables are incomplete, if there are any."""
    names = shown.reading.unfinished
    text = _(
        "These tables are not finished, so they and their descendants are left out: {names}. "
        "Fill them in under Build.",
        names=abbreviated_list(names),
    )
    return bool(names) and remarks.notice(text, tone="change")


def panel(session: Session, shown: ShownNetwork) -> tuple[GraphView, Node]:
    network, evidence = shown.reading.network, shown.evidence
    hidden = revealed(session, 1) is not None
    return chosen(bars(shown, hidden), shown.names[_tabulated(shown)]), [
        observed.observations(network, evidence, shown.names),
        not hidden and observed.effect(shown.reading.beliefs, evidence),
        observed.invitation(network, evidence, shown.sample.suggested if shown.sample else ()),
        unfinished(shown),
        tables.chosen_table(shown.reading, _tabulated(shown)),
    ]


def act(session: Session, shown: ShownNetwork, action: Action) -> None:
    match action:
        case ["value", str(i), str(v)]:
            clicked = int(i), int(v)
            others = tuple((node, value) for node, value in shown.observations if node != int(i))
            evidence = others if clicked in shown.observations else (*others, clicked)
            session.change(NetworkSettings, evidence=evidence)
        case ["clear"]:
            session.change(NetworkSettings, evidence=())
        case ["node", str(i)]:
            session.change(NetworkSettings, node=int(i))


def _tabulated(shown: ShownNetwork) -> int:
    """Choose the node whose table is shown: the chosen one, or else one with the most parents."""
    if shown.settings.node == shown.node:
        return shown.node
    nodes = shown.typed.nodes
    most_rows = SHORT_TABLE if len(nodes) >= LARGE else math.inf
    parent_counts = [len(node.parents) if len(node.rows) <= most_rows else -1 for node in nodes]
    return parent_counts.index(max(parent_counts))
