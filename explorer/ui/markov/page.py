"""The chain on top; below it, a sequence's working, the long run, or the orders compared."""

import streamlit as st
from htpy import p

from explorer.errors import InputError
from explorer.figures import remarks
from explorer.lesson.markov import MarkovSettings
from explorer.locales import _
from explorer.models.markov import sequences
from explorer.models.markov.chain import MarkovChain
from explorer.models.markov.sequences import StatePath
from explorer.tables.column import MISSING, Categories, Ints
from explorer.ui.controls import smoothing
from explorer.ui.controls.plot import plot
from explorer.ui.controls.sources import problem
from explorer.ui.controls.widgets import switch
from explorer.ui.markov import figures, source
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html, notice
from explorer.ui.session import Session

SIMULATED = 5000  # symbols
OPENING = 4


def show(session: Session) -> None:
    with st.sidebar:
        source.sidebar(session)
    problem(session)
    _heading(session)
    section = session.lesson.markov.section
    left, right = st.columns([3, 2], gap="medium")
    with left:
        try:
            chain, sequence = source.editor(session)
        except InputError as error:
            advice = _spacing_advice(session.lesson.markov)
            html(session, "unfitted", remarks.notice(_(error.message), advice))
            return
        path = _path(session, chain, sequence)
        lit = path if isinstance(path, StatePath) and section == "path" else None
        html(session, "transitions", figures.tables(chain, bool(sequence), lit))
    with right:
        html(session, "states", figures.state_graph(chain, bool(sequence)))
    sections = {"path": _("A sequence"), "future": _("The long run"), "orders": _("Orders 0, 1, 2")}
    binding = bind(
        session, "section", section, lambda new: session.change(MarkovSettings, section=new)
    )
    switch(_("Panel"), sections, binding)
    try:
        match section:
            case "path":
                _working(session, chain, sequence, path)
            case "future":
                _future(session, chain)
            case "orders":
                _orders(session, chain, sequence)
    except InputError as error:
        notice(session, "trouble", error.message)


def _spacing_advice(settings: MarkovSettings) -> str | None:
    """Suggest spaces where the whole text was read as one long symbol."""
    if settings.source != "words":
        return None
    words = sequences.split(settings.text, by_character=False)
    if len(words.codes) == 1 and any(len(word) > 1 for word in words.values):
        return _("Put spaces between the symbols, or choose single characters.")
    return None


def _heading(session: Session) -> None:
    alpha = float(session.lesson.markov.alpha)
    with smoothing.heading(_("The same trick, along time")):
        if session.lesson.markov.source != "matrix":
            smoothing.slider(
                alpha,
                bind(
                    session,
                    "alpha-chain",
                    alpha,
                    lambda new: session.change(MarkovSettings, alpha=new),
                ),
            )
    smoothing.lead(
        _(
            "Naive Bayes struck conditions from the chain rule to leave counts that a few rows can "
            "fill. A Markov chain does so for a sequence: only the last symbol matters."
        )
    )


def _opening(chain: MarkovChain, sequence: Categories | None) -> Categories:
    """Return the chain's own beginning, which is worked until the user types a sequence."""
    if sequence:
        return Categories(sequence.codes[sequence.codes != MISSING][:OPENING], chain.states, {})
    return Categories(sequences.simulate(chain, [0], OPENING, 0), chain.states, {})


def _path(
    session: Session, chain: MarkovChain, sequence: Categories | None
) -> StatePath | InputError:
    typed = session.lesson.markov.probe
    by_character = session.lesson.markov.source == "characters"
    asked = sequences.split(typed, by_character) if typed.strip() else _opening(chain, sequence)
    try:
        return StatePath.of(chain, asked)
    except InputError as error:
        return error


def _working(
    session: Session, chain: MarkovChain, sequence: Categories | None, path: StatePath | InputError
) -> None:
    example = [chain.states[s] for s in _opening(chain, sequence).codes]
    left, right = st.columns([3, 2], gap="medium")
    with left:
        st.text_input(
            _("A sequence's probability"),
            max_chars=500,
            placeholder=session.lesson.markov.joiner.join(example),
            label_visibility="collapsed",
            **bind(
                session,
                "probe-chain",
                session.lesson.markov.probe,
                lambda new: session.change(MarkovSettings, probe=new),
            ),
        )
        if isinstance(path, StatePath):
            html(session, "path", figures.working(chain, path, bool(sequence)))
        else:
            notice(session, "path", path.message)
    with right:
        html(session, "two-graphs", figures.two_graphs())


def _simulated(chain: MarkovChain, start: int, seed: int) -> Ints:
    return sequences.simulate(chain, [start], SIMULATED, seed)


def _future(session: Session, chain: MarkovChain) -> None:
    state = session.lesson.markov
    start = chain.states.index(state.start) if state.start in chain.states else 0
    future = session.remember(sequences.future, chain, start, state.steps)
    simulated = session.remember(_simulated, chain, start, state.seed)
    left, right = st.columns(2, gap="medium")
    with left:
        with st.container(horizontal=True, gap="medium"):
            binding = bind(
                session,
                "start-chain",
                chain.states[start],
                lambda new: session.change(MarkovSettings, start=new),
            )
            st.selectbox(_("Start in"), chain.states, **binding)
            st.slider(
                _("Steps, n"),
                0,
                30,
                **bind(
                    session,
                    "steps-chain",
                    session.lesson.markov.steps,
                    lambda new: session.change(MarkovSettings, steps=new),
                ),
            )
        notes = [remarks.notice(_(note), tone="change") for note in future.notes]
        html(session, "future", [figures.long_run(chain, future, state.steps, simulated), notes])
    with right:
        if future.stationary:
            alt = _("The simulation's frequencies, with the stationary distribution dotted")
        else:
            alt = _("The simulation's frequencies")
        plot("simulation", figures.simulation(chain, future, simulated), alt)


def _orders(session: Session, chain: MarkovChain, sequence: Categories | None) -> None:
    state = session.lesson.markov
    x = sequence.codes if sequence else _simulated(chain, 0, state.seed)
    orders = sequences.compare_orders(chain.states, x, chain.alpha, state.seed)
    how = _(
        "Order k looks k symbols back. Each is trained on the first four fifths and scored on the "
        "rest, with α = 1 in place of 0: fewer bits mean a higher likelihood."
    )
    caution = _(
        "Caution: the sequence has under five symbols for each parameter of the highest order, "
        "so chance may decide the ranking."
    )
    capped = _("Only {count:,} symbols of the rest are scored.", count=sequences.MOST_TESTED)
    content = [
        figures.orders(orders, state.joiner),
        p(".note")[how],
        len(x) * sequences.HELD_OUT > sequences.MOST_TESTED and p(".note")[capped],
        not sequence and p(".note")[_("The sequence is simulated from the matrix.")],
        len(x) < 5 * orders[-1].parameters and remarks.notice(caution, tone="change"),
    ]
    html(session, "orders", content)
