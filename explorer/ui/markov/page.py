"""The chain on top; below it, a sequence's working, the long run, or the orders compared."""

from functools import partial

import numpy as np
import streamlit as st
from htpy import p

from explorer.errors import InputError
from explorer.figures import markov as figures
from explorer.figures import remarks
from explorer.locales import _
from explorer.models import sequences
from explorer.models.markov import MarkovChain
from explorer.models.sequences import Path
from explorer.tables.column import MISSING, Categories
from explorer.ui import session as sessions
from explorer.ui.components import html
from explorer.ui.markov import source
from explorer.ui.markov.source import bound
from explorer.ui.plot import plot
from explorer.ui.session import Session
from explorer.ui.sources import problem
from explorer.ui.widgets import switch

SIMULATED = 5000


def show() -> None:
    session = sessions.current()
    with st.sidebar:
        source.sidebar(session)
    problem(session)
    st.header(_("The same trick, along time"), anchor=False)
    st.write(
        _(
            "Naive Bayes struck conditions from the chain rule to leave counts that a few rows can "
            "fill. A Markov chain does so for a sequence: only the last symbol matters."
        )
    )
    left, right = st.columns([3, 2], gap="medium")
    with left:
        try:
            chain, sequence = source.editor(session)
        except InputError as error:
            spaces = _("Put spaces between the symbols, or choose single characters.")
            html(
                session,
                "unfitted",
                remarks.notice(_(error.message), session.lesson.chain.source == "words" and spaces),
            )
            return
        path = _path(session, chain, sequence)
        html(
            session,
            "transitions",
            figures.tables(
                chain,
                bool(sequence),
                path if isinstance(path, Path) and session.focus.horizon == "path" else None,
            ),
        )
    with right:
        html(session, "states", figures.state_graph(chain, bool(sequence)))

    sections = {
        "path": _("A sequence"),
        "future": _("The long run"),
        "orders": _("Orders 0, 1, 2"),
    }
    switch(
        session,
        "horizon",
        _("Panel"),
        sections,
        session.focus.horizon,
        partial(setattr, session.focus, "horizon"),
    )
    try:
        match session.focus.horizon:
            case "path":
                _working(session, chain, sequence, path)
            case "future":
                _future(session, chain)
            case "orders":
                _orders(session, chain, sequence)
    except InputError as error:
        html(session, "trouble", remarks.notice(_(error.message)))


def _opening(chain: MarkovChain, sequence: Categories | None) -> Categories:
    """What is worked until the user types a sequence: the chain's own beginning."""
    codes = (
        sequence.codes[sequence.codes != MISSING][:4]
        if sequence
        else sequences.simulate(chain, [0], 4, 0)
    )
    return Categories(codes, chain.states, {})


def _path(session: Session, chain: MarkovChain, sequence: Categories | None) -> Path | InputError:
    state = session.lesson.chain
    asked = (
        sequences.split(state.probe, state.source == "characters")
        if state.probe.strip()
        else _opening(chain, sequence)
    )
    try:
        return Path.of(chain, asked)
    except InputError as error:
        return error


def _working(
    session: Session, chain: MarkovChain, sequence: Categories | None, path: Path | InputError
) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        example = source.joiner(session.lesson.chain).join(
            chain.states[s] for s in _opening(chain, sequence).codes
        )
        label = _("A sequence's probability")
        st.text_input(
            label,
            max_chars=500,
            placeholder=example,
            label_visibility="collapsed",
            **bound(session, "probe"),
        )
        worked = (
            figures.working(chain, path, bool(sequence))
            if isinstance(path, Path)
            else remarks.notice(_(path.message))
        )
        html(session, "path", worked)
    with right:
        html(session, "two-graphs", figures.two_graphs())


def _simulated(chain: MarkovChain, start: int, seed: int) -> np.typing.NDArray[np.int64]:
    return np.asarray(sequences.simulate(chain, [start], SIMULATED, seed), np.int64)


def _future(session: Session, chain: MarkovChain) -> None:
    state = session.lesson.chain
    start = state.start if state.start in chain.states else chain.states[0]
    future = session.remember(sequences.future, chain, chain.states.index(start), state.steps)
    simulated = session.remember(_simulated, chain, chain.states.index(start), state.seed)
    left, right = st.columns(2, gap="medium")
    with left:
        with st.container(horizontal=True, gap="medium"):
            st.selectbox(_("Start in"), chain.states, **bound(session, "start", start))
            st.slider(_("Steps, n"), 0, 30, **bound(session, "steps"))
        notes = [remarks.notice(_(note), tone="change") for note in future.notes]
        html(session, "future", [figures.long_run(chain, future, state.steps, simulated), notes])
    with right:
        alt = _("The simulation's frequencies, with the stationary distribution dotted")
        plot("simulation", figures.simulation(chain, future, simulated), alt)


def _orders(session: Session, chain: MarkovChain, sequence: Categories | None) -> None:
    state = session.lesson.chain
    x = sequence.codes if sequence else _simulated(chain, 0, state.seed)
    rivals = sequences.compare_orders(chain.states, x, chain.alpha, state.seed)
    how = _(
        "Order k looks k symbols back. Each is trained on the first four fifths and scored on the "
        "rest, with α = 1 in place of 0: fewer bits mean a higher likelihood."
    )
    caution = _(
        "Caution: the sequence is too short for so many parameters, so this is mostly chance."
    )
    short = len(x) < 5 * rivals[-1].parameters and remarks.notice(caution, tone="change")
    made_up = not sequence and p(".note")[_("The sequence is simulated from the matrix.")]
    html(
        session,
        "orders",
        [figures.orders(rivals, source.joiner(state)), p(".note")[how], made_up, short],
    )
