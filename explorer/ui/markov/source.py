"""Where a chain comes from: typed symbols, a column of the table, a sample, or typed tables."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

import streamlit as st

from explorer.errors import InputError
from explorer.lesson import Lesson, chains
from explorer.lesson.markov import LONGEST, ChainSource, MarkovSettings
from explorer.locales import Message, _
from explorer.models.markov.symbols import Sequences, windows
from explorer.tables.column import MISSING
from explorer.ui.controls.examples import table_picker
from explorer.ui.controls.widgets import radio, search_menu, seed, switch, toggle
from explorer.ui.markov.shown import OnShow
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import typing_area
from explorer.ui.session import Session


@dataclass
class _LastSequence:
    """How the sequence was last read, so that it is read the same way on coming back to it."""

    source: ChainSource = "words"


def _pick(session: Session, source: ChainSource) -> None:
    session.change(Lesson, markov=session.lesson.markov.with_source(source))


def picker(session: Session) -> None:
    """Draw the switch between a sequence, a transition matrix and an HMM."""
    settings, last = session.lesson.markov, session.view(_LastSequence)
    if not settings.is_typed:
        last.source = settings.source

    def picked(kind: ChainSource | Literal["sequence"]) -> None:
        _pick(session, last.source if kind == "sequence" else kind)

    titles = {
        "sequence": _("Sequence"),
        "matrix": _("Transition matrix"),
        "hidden": _("Hidden Markov model (HMM)"),
    }
    kind: ChainSource | Literal["sequence"] = settings.source if settings.is_typed else "sequence"
    switch(_("Chain from"), titles, bind(session, "chain-kind", kind, picked))


def sidebar(session: Session) -> None:
    """Draw how a sequence is read, and the seed of a section that simulates."""

    def seeded(new: int) -> None:
        session.change(MarkovSettings, seed=new)

    settings = session.lesson.markov
    if not settings.is_typed:
        sources = {
            "words": _("Words or symbols"),
            "characters": _("Single characters"),
            "column": _("A column of the table"),
        }
        binding = bind(session, "chain-source", settings.source, partial(_pick, session))
        radio(_("Read the sequence as"), sources, binding)
    if settings.source == "column":
        table_picker(session)
    if settings.source != "hidden" and settings.section in ("future", "orders"):
        seed(bind(session, "seed-chain", settings.seed, seeded))


def sequence_input(session: Session) -> None:
    """Draw what the sequences are read from: a text area, or the choice of a column."""
    if session.lesson.markov.source == "column":
        _columns(session)
    else:
        _text(session)


def is_being_typed(settings: MarkovSettings) -> bool:
    """Return whether the text has at most its first word, so that having no chain is no fault."""
    return settings.source != "column" and len(settings.text.split()) < 2


def counted(session: Session) -> OnShow:
    """Fit a chain to the sequences. Raise InputError if they make no chain."""
    settings = session.lesson.markov
    if settings.source != "column" and not settings.text.strip():
        raise InputError(
            Message(
                "Type or paste a sequence of states, such as “A B B A C”, "
                "and its transitions will be counted."
            )
        )
    sequences = chains.sequences_in(session.lesson, session.remember)
    try:
        chain = session.remember(chains.counted, sequences, settings.alpha)
    except InputError:
        _explain_no_steps(settings, sequences)
        raise
    return OnShow(settings, chain, sequences)


def _explain_no_steps(settings: MarkovSettings, sequences: Sequences) -> None:
    if len(windows(sequences.codes, 2)):
        return
    if len(sequences.firsts) > 1 and settings.source == "column":
        raise InputError(
            Message("No sequence has two rows. Group by a column whose values repeat, or by none.")
        )
    if len(sequences.firsts) > 1:
        raise InputError(
            Message("No line has two symbols. Turn off “A sequence on each line”, to join them.")
        )
    if settings.source == "words" and len(sequences.codes) == 1 < len("".join(sequences.states)):
        raise InputError(
            Message(
                "This is one long symbol. Put spaces between symbols, or choose single characters."
            )
        )


def notes(session: Session, shown: OnShow) -> list[Message]:
    found, sequences = [], shown.sequences
    if sequences and len(sequences.firsts) > 1:
        found.append(
            Message(
                "{count:,} sequences. No transition is counted from one to the next.",
                count=len(sequences.firsts),
            )
        )
    group = (
        chains.columns_of(session.lesson)[1] if session.lesson.markov.source == "column" else None
    )
    if group and (count := (session.lesson.data.table[group].categories.codes == MISSING).sum()):
        found.append(
            Message("Rows with no “{name}” are left out: {count:,}.", name=group, count=count)
        )
    return found


def _columns(session: Session) -> None:
    def read(new: str) -> None:
        session.change(MarkovSettings, column=new)

    def grouped(new: str) -> None:
        session.change(MarkovSettings, group=new or None)

    name, group = chains.columns_of(session.lesson)
    names = list(session.lesson.data.table.columns)
    groups = {"": _("Nothing: it is one sequence")} | {
        other: other for other in names if other != name
    }
    with st.container(horizontal=True):
        search_menu(_("Column of states"), names, bind(session, "column-chain", name, read))
        binding = bind(session, "group", group or "", grouped)
        search_menu(_("Grouped by"), groups, binding)


def _text(session: Session) -> None:
    def typed(text: str) -> None:
        session.change(MarkovSettings, text=text)

    def parted(by_line: bool) -> None:
        session.change(MarkovSettings, by_line=by_line)

    settings = session.lesson.markov
    by_character = settings.source == "characters"
    label = (
        _("The text")
        if by_character
        else _("The sequence, with spaces between states (? marks a gap)")
    )
    typing_area(session, "sequence", label, settings.text, LONGEST, typed)
    with st.container():  # always there, or the tables below would be rebuilt
        if len(settings.text.strip().splitlines()) > 1:
            binding = bind(session, "by-line", settings.by_line, parted)
            toggle(_("A sequence on each line"), binding)
