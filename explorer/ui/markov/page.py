"""The chain on top, and below it what is asked of it. At the projector the two are side by side."""

from functools import partial

import streamlit as st
from htpy import div

from explorer.errors import InputError
from explorer.figures import remarks
from explorer.lesson.markov import MarkovSettings, Section
from explorer.locales import Message, _
from explorer.models.markov.reading import read
from explorer.ui.controls import layout, smoothing
from explorer.ui.controls.sources import problem
from explorer.ui.markov import editing, hidden, panels, source
from explorer.ui.markov.figures.blocks import Blocks, pickers
from explorer.ui.markov.figures.editor import editor
from explorer.ui.markov.figures.graphs import state_graph
from explorer.ui.markov.figures.transitions import tables
from explorer.ui.markov.shown import OnShow
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html, notice
from explorer.ui.runtime.forms import form
from explorer.ui.session import Session

PANELS = {
    "path": panels.path,
    "future": panels.long_run,
    "ends": panels.ends,
    "orders": panels.orders,
}


def show(session: Session) -> None:
    with st.sidebar:
        source.sidebar(session)
    settings = session.lesson.markov
    _heading(session)
    problem(session)
    if settings.source == "hidden":
        hidden.show(session)
        return
    if session.lesson.presenting:
        model, asked = st.container(key="presented-chain").columns(2, gap="medium")
    else:
        model, asked = st.container(), st.container()
    with model:
        shown = _typed(session) if settings.is_typed else _counted(session)
    if shown:
        with asked:
            _panel(session, shown)


def _heading(session: Session) -> None:
    def smoothed(alpha: float) -> None:
        session.change(MarkovSettings, alpha=alpha)

    settings = session.lesson.markov
    title = ""
    if settings.source == "hidden":
        title = _("Hidden Markov model (HMM)")
        hint = _(
            "The states are hidden, and you observe the symbols that they emit. "
            "Click a cell of the trellis to see its sum."
        )
    elif settings.is_typed:
        hint = _("Each state depends only on the one before it. Edit the matrix, or type a path.")
    else:
        hint = _(
            "Each state depends only on the one before it. "
            "Edit the sequence, and watch the transition counts change."
        )
    with layout.heading(session, title, hint):
        if not settings.is_typed:
            alpha = float(settings.alpha)
            smoothing.slider(alpha, bind(session, "alpha-chain", alpha, smoothed))
        source.picker(session)


def _counted(session: Session) -> OnShow | None:
    left, right = panels.columns(session, [3, 2])
    with left:
        source.sequence_input(session)
        try:
            shown = source.counted(session)
        except InputError as error:
            tone = "change" if source.is_being_typed(session.lesson.markov) else "warning"
            notice(session, "unfitted", error.message, tone)
            return None
        content = [
            pickers(shown.blocks, counted=True),
            tables(shown.chain, shown.blocks, panels.steps_taken(session, shown)),
            remarks.notes(source.notes(session, shown)),
        ]
        form(session, "transitions", content, partial(editing.act, session))
    with right:
        html(session, "states", div(".states")[state_graph(shown.chain, shown.blocks.rows)])
    return shown


def _typed(session: Session) -> OnShow | None:
    settings = session.lesson.markov
    reading = session.remember(read, settings.typed)
    shown = OnShow(settings, reading.chain) if reading.is_finished else None
    blocks = Blocks(reading.typed.names, range(len(reading.typed.names)), settings.blocks)
    lit = {"step": panels.steps_taken(session, shown)} if shown else {}
    content = div(".matrix-and-graph")[
        div[div[pickers(blocks, counted=False)], editor(reading, blocks, lit)],
        div(".states")[state_graph(shown.chain, blocks.rows) if shown else None],
    ]
    form(session, "transitions", content, partial(editing.act, session))
    if reading.is_blank:
        welcome = Message(
            "Type or paste the transition probabilities, from each row's state to each column's. "
            "Each row sums to 1."
        )
        notice(session, "unfitted", welcome, tone="change")
    elif not shown and not reading.faults:
        notice(session, "unfitted", reading.unfinished, tone="change")
    return shown


def _panel(session: Session, shown: OnShow) -> None:
    def opened(section: Section) -> None:
        session.change(MarkovSettings, section=section)

    section = shown.settings.section
    titles = panels.titles()
    if not shown.chain.has_ends and section != "ends":
        del titles["ends"]
    layout.section_picker(session, titles, section, opened)
    try:
        PANELS[section](session, shown)
    except InputError as error:
        notice(session, "trouble", error.message)
