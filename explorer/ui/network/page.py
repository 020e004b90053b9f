"""The graph on the left, and beside it one of four things to do with it."""

from functools import partial

import streamlit as st
from htpy import Node, div, p

from explorer.errors import InputError
from explorer.figures import remarks
from explorer.figures.actions import Action, act
from explorer.figures.network_graph import GraphView
from explorer.lesson.network import NetworkSettings, Section
from explorer.lesson.shown_network import ShownNetwork
from explorer.locales import _
from explorer.ui.controls import layout
from explorer.ui.controls.sources import problem
from explorer.ui.network import building, eliminating, observing, separating, source
from explorer.ui.network.figures.viewer import viewer
from explorer.ui.runtime.components import component, notice
from explorer.ui.runtime.forms import form
from explorer.ui.session import Session

# Each has panel(session, shown), and act(session, shown, action) for a click in it or in the graph.
SECTIONS = {
    "observe": observing,
    "working": eliminating,
    "independence": separating,
    "build": building,
}


def show(session: Session) -> None:
    with st.sidebar:
        source.sidebar(session)
    _heading(session)
    problem(session)
    try:
        shown = source.on_show(session)
    except InputError as error:
        notice(session, "unfitted", error.message)
        return
    view, panel = _panel(session, shown)
    content = div(".network")[
        div[viewer(shown.typed, view), remarks.notes(shown.notes)],
        div(".panel")[panel, _following(session)],
    ]
    form(session, "network", content, partial(_act, session))
    component("zoom")(key="unseen-zoom")


def _heading(session: Session) -> None:
    def opened(section: Section) -> None:
        session.change(NetworkSettings, section=section)

    section = session.lesson.network.section
    titles: dict[Section, str] = {
        "observe": _("Observe"),
        "working": _("Variable elimination"),
        "independence": _("d-separation"),
        "build": _("Build"),
    }
    hints = {
        "observe": _("Click a value to observe it, or click a node's name to see its table."),
        "working": _("Choose a question, and eliminate the other variables one at a time."),
        "independence": _(
            "Are two nodes independent? Choose them, and click other nodes to condition on them."
        ),
        "build": _(
            "Click a node to type its table. To draw an edge, click → and then the child. "
            "Click an edge to remove it."
        ),
    }
    with layout.heading(session, hint=hints[section]):
        layout.section_picker(session, titles, section, opened, name="network-section")


def _panel(session: Session, shown: ShownNetwork) -> tuple[GraphView, Node]:
    try:
        drawn: tuple[GraphView, Node] = SECTIONS[shown.settings.section].panel(session, shown)
    except InputError as error:  # the network is too dense to answer
        return observing.bars(shown, hidden=True), remarks.notice(_(error.message))
    return drawn


def _following(session: Session) -> Node:
    """Say whether the observations are still those of the page that the network is made from."""
    settings = session.lesson.network
    if settings.follows_query:
        follows = _("The observations follow the first page's query.")
        left = _("You changed the observations, so they no longer follow the first page's query.")
    elif settings.follows_chain and session.lesson.markov.source == "hidden":
        follows = _("The observations follow the chain's symbols.")
        left = _("You changed the observations, so they no longer follow the chain's symbols.")
    else:
        return None
    if settings.evidence is None:
        return p(".note")[follows]
    return remarks.notice(left, act(".fix", "follow")[_("Follow again")], tone="change")


def _act(session: Session, action: Action) -> None:
    if action == ["follow"]:
        session.change(NetworkSettings, evidence=None)
        return
    shown = source.on_show(session)
    SECTIONS[shown.settings.section].act(session, shown, action)
