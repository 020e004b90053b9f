"""Where a chain comes from: typed symbols, a column of the table, a sample, or typed tables."""

import streamlit as st

from explorer.errors import InputError
from explorer.lesson import Lesson, chains
from explorer.lesson.markov import LONGEST, ChainSource, MarkovSettings
from explorer.locales import Message, _
from explorer.models.markov.symbols import Sequences, windows
from explorer.tables.column import MISSING
from explorer.ui.controls.examples import table_picker
from explorer.ui.controls.widgets import radio, search_menu, seed, toggle
from explorer.ui.markov.shown import OnShow
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import typing_area
from explorer.ui.session import Session


def sidebar(session: Session) -> None:
    def picked(source: ChainSource) -> None:
        session.change(Lesson, markov=session.lesson.markov.with_source(source))

    def seeded(new: int) -> None:
        session.change(MarkovSettings, seed=new)

    settings = session.lesson.markov
    sources = {
        "words": _("Words or symbols"),
        "characters": _("Single characters"),
        "column": _("A column of the table"),
        "matrix": _("A transition matrix"),
        "hidden": _("Hidden states"),
    }
    radio(_("Chain from"), sources, bind(session, "chain-source", settings.source, picked))
    if settings.source == "column":
        table_picker(session)
    if settings.source != "hidden" and settings.section in ("future", "orders"):
        seed(bind(session, "seed-chain", settings.seed, seeded))


def counted(session: Session) -> OnShow:
    """Draw what the sequences are read from. Raise InputError if they make no chain."""
    settings = session.lesson.markov
    if settings.source == "column":
        _columns(session)
    else:
        _text(session)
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
                "{count:,} sequences. No step is counted from one to the next.",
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
        search_menu(_("Read down the column"), names, bind(session, "column-chain", name, read))
        binding = bind(session, "group", group or "", grouped)
        search_menu(_("Grouped by"), groups, binding)


def _text(session: Session) -> None:
    def typed(text: str) -> None:
        session.change(MarkovSettings, text=text)

    def parted(by_line: bool) -> None:
        session.change(MarkovSettings, by_line=by_line)

    settings = session.lesson.markov
    by_character = settings.source == "characters"
    label = _("The text") if by_character else _("The sequence. Among words, ? is a gap")
    typing_area(session, "sequence", label, settings.text, LONGEST, typed)
    with st.container():  # always there, or the tables below would be rebuilt
        if len(settings.text.strip().splitlines()) > 1:
            binding = bind(session, "by-line", settings.by_line, parted)
            toggle(_("A sequence on each line"), binding)
