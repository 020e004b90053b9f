"""Where a chain comes from: typed symbols, a column of the table, or a matrix."""

from functools import partial

import streamlit as st

from explorer.errors import InputError
from explorer.lesson.markov import LONGEST, ChainSource, MarkovSettings
from explorer.lesson.work import is_own_matrix
from explorer.locales import Message, _
from explorer.models.core.ratio import exact_alpha
from explorer.models.markov.chain import MarkovChain
from explorer.models.markov.samples import chains
from explorer.models.markov.sequences import parse_matrix, split
from explorer.tables.column import Categories
from explorer.ui.controls.sources import sample_picker, uploader
from explorer.ui.controls.widgets import numbered, plain, radio, seed
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import typing_area
from explorer.ui.session import Session

OWN_MATRICES = 20


def sidebar(session: Session) -> None:
    def picked(source: ChainSource) -> None:
        session.change(MarkovSettings, source=source, probe="")

    chain = session.lesson.markov
    sources = {
        "words": _("Words or symbols"),
        "characters": _("Single characters"),
        "column": _("A column of the table"),
        "matrix": _("A transition matrix"),
    }
    radio(_("Chain from"), sources, bind(session, "chain-source", chain.source, picked))
    if chain.source == "column":
        sample_picker(session)
        uploader(session)
    for sample in chains().values():
        title = sample.title[session.language]
        st.button(
            title, on_click=partial(_load, session, sample.matrix, sample.probe), width="stretch"
        )
        if chain.source == "matrix" and chain.matrix == sample.matrix:
            st.caption(plain(sample.credit[session.language]))
    titles = numbered(_("Your own matrix"), len(chain.own_matrices))
    for title, matrix in zip(titles, chain.own_matrices, strict=True):
        st.button(title, on_click=partial(_load, session, matrix, ""), width="stretch")
    seed(
        bind(
            session,
            "seed-chain",
            session.lesson.markov.seed,
            lambda new: session.change(MarkovSettings, seed=new),
        )
    )


def _load(session: Session, matrix: str, probe: str) -> None:
    """Take another matrix. One that the user typed stays on offer."""
    old = session.lesson.markov
    own = old.own_matrices
    if is_own_matrix(old.matrix) and old.matrix not in own:
        own = (*own, old.matrix)[-OWN_MATRICES:]
    session.change(
        MarkovSettings, source="matrix", matrix=matrix, own_matrices=own, probe=probe, start=None
    )


def editor(session: Session) -> tuple[MarkovChain, Categories | None]:
    """Return the chain, and the sequence that it was counted from, if there is one."""
    chain = session.lesson.markov
    if chain.source == "matrix":
        label = _("A line for each state: its name, a colon, and its probability of going to each")
        typing_area(
            session,
            "matrix",
            label,
            chain.matrix,
            LONGEST,
            lambda t: session.change(MarkovSettings, matrix=t),
        )
        return parse_matrix(chain.matrix), None
    sequence = _column(session) if chain.source == "column" else _typed(session)
    return session.remember(_counted, sequence, chain.alpha), sequence


def _column(session: Session) -> Categories:
    data, name = session.lesson.data, session.lesson.markov.column
    name = name if name and name in data.table.columns else data.target
    binding = bind(
        session, "column-chain", name, lambda new: session.change(MarkovSettings, column=new)
    )
    st.selectbox(_("Read down the column"), list(data.table.columns), **binding)
    if data.role(name) == "text":
        raise InputError(Message("This column holds sentences. Choose one of repeating labels."))
    return data.table[name].categories


def _typed(session: Session) -> Categories:
    text, by_character = session.lesson.markov.text, session.lesson.markov.source == "characters"
    label = _("The text") if by_character else _("The sequence. Among words, ? is a gap")
    typing_area(
        session,
        "sequence",
        label,
        text,
        LONGEST,
        lambda new: session.change(MarkovSettings, text=new),
    )
    return session.remember(split, text, by_character)


def _counted(sequence: Categories, alpha: float) -> MarkovChain:
    return MarkovChain.counted(sequence.values, sequence.codes, 1, exact_alpha(alpha))
