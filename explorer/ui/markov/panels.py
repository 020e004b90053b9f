"""The sections of a Markov chain: a path's probability, the long run, absorption and order."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise

import streamlit as st
from htpy import Node, div, p, span
from streamlit.delta_generator import DeltaGenerator

from explorer.errors import InputError
from explorer.figures import cells, remarks
from explorer.figures.actions import Action, act
from explorer.lesson import Lesson
from explorer.lesson.markov import LONGEST_PATH, MOST_STEPS, MarkovSettings, Section, Start
from explorer.locales import Message, _
from explorer.models.markov import sequences
from explorer.models.markov.chain import MarkovChain
from explorer.models.markov.future import SIMULATED, LongRun, long_run_of, simulation
from explorer.tables.column import MISSING
from explorer.ui.controls.plot import plot
from explorer.ui.controls.widgets import text_box
from explorer.ui.markov.figures import absorption, ahead, graphs, start
from explorer.ui.markov.figures import sequences as figures
from explorer.ui.markov.figures.transitions import Steps
from explorer.ui.markov.shown import OnShow
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html
from explorer.ui.runtime.forms import form
from explorer.ui.session import Session
from explorer.ui.shell.presenting import revealed


def titles() -> dict[Section, str]:
    """Name the sections, for the page and for its document."""
    return {
        "path": _("Path probability"),
        "future": _("n-step and stationary"),
        "ends": _("Absorption"),
        "orders": _("Compare orders"),
    }


def columns(session: Session, widths: list[int]) -> list[DeltaGenerator]:
    """Make columns, or stacked containers when presenting, where the page is split already."""
    if session.lesson.presenting:
        return [st.container() for _ in widths]
    return list(st.columns(widths, gap="medium"))


def steps_taken(session: Session, shown: OnShow) -> Steps:
    """Return the transitions of the chosen path, as far as it is revealed."""
    if shown.settings.section == "path":
        with suppress(InputError):
            states = shown.path().states
            return set(pairwise(states[: _factors_revealed(session, len(states))]))
    return ()


def _factors_revealed(session: Session, count: int) -> int | None:
    return revealed(session, min(count, figures.WORKED) + 1)


def path(session: Session, shown: OnShow) -> None:
    """Draw the working for the probability of a typed sequence."""

    def asked(probe: str) -> None:
        session.change(Lesson, markov=replace(session.lesson.markov.in_one_language(), probe=probe))

    try:
        found = shown.path()
        working = figures.working(found, _factors_revealed(session, len(found.states)))
    except InputError as error:
        working = remarks.notice(_(error.message))
    chain, settings = shown.chain, shown.settings
    content = [
        p(".controls")[start.picker(chain, settings, shown.path_start)],
        div[start.typed_cells(chain, shown.path_start, shown.blocks)],
        div(".working")[div[working], p(".note")[shown.about_start()]],
    ]
    left, right = columns(session, [3, 2])
    with left:
        text_box(
            _("Path: type the states in order"),
            bind(session, "probe-chain", settings.probe, asked),
            max_chars=LONGEST_PATH,
            placeholder=shown.example_text,
        )
        form(session, "path", content, partial(_set_path_start, session, chain))
    with right:
        html(session, "two-graphs", graphs.two_graphs())


def long_run(session: Session, shown: OnShow) -> None:
    """Draw the distribution after n steps and in the long run, beside a simulation."""
    chain, settings, states = shown.chain, shown.settings, shown.blocks.rows
    controls = [
        p(".controls")[start.picker(chain, settings, shown.future_start), _stepper(settings.steps)],
        div[start.typed_cells(chain, shown.future_start, shown.blocks)],
    ]
    on_action = partial(_act, session, chain)
    left, right = columns(session, [1, 1])
    try:
        first = shown.first_distribution()
    except InputError as error:
        with left:
            form(session, "future", [controls, remarks.notice(_(error.message))], on_action)
        return
    settled = session.remember(long_run_of, chain, first)
    found = session.remember(LongRun.future, settled, settings.steps)
    simulated = session.remember(simulation, chain, first, found.depends_on_start, settings.seed)
    step = revealed(session, 3)
    table = figures.long_run(chain, states, found, simulated, settings.steps, step)
    notes = [remarks.notice(_(note), tone="change") for note in found.notes if step is None]
    working = step is None and ahead.folded(ahead.working(chain, found, settings.steps))
    with left:
        form(session, "future", [controls, table, div[working], notes], on_action)
    if found.depends_on_start:
        alt = _("The simulated runs' average frequencies, with the long run dotted")
    elif found.long_run:
        alt = _("The simulation's frequencies, with the stationary distribution dotted")
    else:
        alt = _("The simulation's frequencies")
    if step is None:
        with right:
            plot("simulation", figures.simulation(chain, states, found, simulated), alt)


def _stepper(steps: int) -> Node:
    return span(".stepper")[
        _("Steps, n"),
        act(".fix", "fewer steps", aria_label=_("One step fewer"))["−"],
        cells.cell(_("Steps, n"), str(steps), "steps"),
        act(".fix", "more steps", aria_label=_("One step more"))["+"],
    ]


def _set_path_start(session: Session, chain: MarkovChain, action: Action) -> None:
    settings = session.lesson.markov
    if chosen := _chosen_start(chain, settings.path_start, action):
        session.change(
            Lesson, markov=replace(_with_names_fixed(settings, chosen), path_start=chosen)
        )


def _chosen_start(chain: MarkovChain, old: Start, action: Action) -> Start | None:
    """Return the initial distribution that an action chooses, or None for any other action."""
    match action:
        case ["opening", "counted" | "uniform" | "typed" | "given" as opening]:
            return replace(old, opening=opening)
        case ["opening", str(i)] if i.isdecimal() and int(i) < len(chain.states):
            return replace(old, opening="state", state=chain.states[int(i)])
        case ["start", str(state), str(text)]:
            typed = dict(old.typed) | {state: text}
            return replace(old, typed=tuple((x, typed[x]) for x in chain.states if typed.get(x)))
    return None


def _with_names_fixed(settings: MarkovSettings, start: Start) -> MarkovSettings:
    """Stop translating a sample's state names if the initial distribution refers to them."""
    return settings.in_one_language() if start.state or start.typed else settings


def _act(session: Session, chain: MarkovChain, action: Action) -> None:
    settings = session.lesson.markov
    if chosen := _chosen_start(chain, settings.future_start, action):
        session.change(
            Lesson, markov=replace(_with_names_fixed(settings, chosen), future_start=chosen)
        )
    match action:
        case ["fewer steps"]:
            session.change(MarkovSettings, steps=max(settings.steps - 1, 0))
        case ["more steps"]:
            session.change(MarkovSettings, steps=min(settings.steps + 1, MOST_STEPS))
        case ["steps", str(text)] if text:
            if not text.isdecimal() or int(text) > MOST_STEPS:
                raise InputError(
                    Message("n must be a whole number from 0 to {most:,}.", most=MOST_STEPS)
                )
            session.change(MarkovSettings, steps=int(text))


def ends(session: Session, shown: OnShow) -> None:
    """Draw the absorption probabilities and the expected numbers of steps."""
    found = session.remember(MarkovChain.absorption, shown.chain)
    shown = shown.until_absorbed(found)
    chain, settings = shown.chain, shown.settings
    try:
        answer: Node = p(".verdict")[absorption.verdict(chain, found, shown.first_distribution())]
    except InputError as error:
        answer = remarks.notice(_(error.message))
    stage = revealed(session, absorption.STAGES)
    content = [
        p(".controls")[start.picker(chain, settings, shown.future_start)],
        div[start.typed_cells(chain, shown.future_start, shown.blocks)],
        absorption.absorption(chain, found, shown.blocks, answer, stage),
    ]
    form(session, "ends", content, partial(_act, session, chain))


def orders(session: Session, shown: OnShow) -> None:
    """Compare chains of different orders by their likelihood on held-out symbols."""
    chain, settings, seen = shown.chain, shown.settings, shown.sequences
    x = seen.codes if seen else sequences.simulate(chain, [0], SIMULATED, settings.seed)
    scores = sequences.compare_orders(chain.states, x, chain.alpha, settings.seed)
    how = _(
        "Order k looks k symbols back. Each is trained on the first four fifths and scored on the "
        "rest, with α = 1 in place of 0: fewer bits mean a higher likelihood."
    )
    caution = _(
        "This sequence is too short to rank the orders reliably: the highest order has more than "
        "one parameter for every five symbols."
    )
    capped = _("Only {count:,} symbols of the rest are scored.", count=sequences.MOST_TESTED)
    is_short = bool((x != MISSING).sum() < 5 * scores[-1].parameters)
    content = [
        figures.orders(scores, settings.joiner, revealed(session, len(scores))),
        p(".note")[how],
        len(x) * sequences.HELD_OUT > sequences.MOST_TESTED and p(".note")[capped],
        not seen and p(".note")[_("The sequence is simulated from the matrix.")],
        is_short and remarks.notice(caution, tone="change"),
    ]
    html(session, "orders", content)
