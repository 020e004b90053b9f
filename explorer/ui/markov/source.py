"""Where a chain comes from: typed symbols, a column of the table, or a matrix."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from explorer.errors import InputError
from explorer.locales import Message, _
from explorer.models.markov import MarkovChain
from explorer.models.ratio import exact_alpha
from explorer.models.sequences import parse_matrix, split
from explorer.tables import samples
from explorer.tables.column import Categories
from explorer.topics import LONGEST, Chain
from explorer.ui.components import typing_area
from explorer.ui.session import Session
from explorer.ui.sources import sample_picker, uploader
from explorer.ui.widgets import Binding, bind, plain


def set_chain(session: Session, **parts: Any) -> None:
    session.update(chain=replace(session.lesson.chain, **parts))


def bound(session: Session, name: str, value: object = None) -> Binding:
    value = getattr(session.lesson.chain, name) if value is None else value
    return bind(session, f"chain-{name}", value, lambda new: set_chain(session, **{name: new}))


def sidebar(session: Session) -> None:
    chain = session.lesson.chain
    sources = {
        "words": _("Words or symbols"),
        "characters": _("Single characters"),
        "column": _("A column of the table"),
        "matrix": _("A transition matrix"),
    }
    binding = bind(
        session, "chain-source", chain.source, lambda s: set_chain(session, source=s, probe="")
    )
    st.radio(_("Chain from"), list(sources), format_func=sources.__getitem__, **binding)
    if chain.source == "column":
        sample_picker(session)
        uploader(session)
    if chain.source != "matrix":
        st.slider(
            _("Smoothing α"),
            0.0,
            5.0,
            step=0.1,
            format="%g",
            **bound(session, "alpha", float(chain.alpha)),
        )
    for sample in samples.chains().values():
        load = partial(
            set_chain,
            session,
            source="matrix",
            matrix=sample.matrix,
            probe=sample.probe,
            start=None,
        )
        st.button(sample.title[session.language], on_click=load, width="stretch")
        if chain.source == "matrix" and chain.matrix == sample.matrix:
            st.caption(plain(sample.credit[session.language]))
    st.number_input(_("Seed"), 0, 9999, **bound(session, "seed"))


def editor(session: Session) -> tuple[MarkovChain, Categories | None]:
    """The chain, and the sequence that it was counted from, if there is one."""
    chain, data = session.lesson.chain, session.lesson.data
    if chain.source == "matrix":
        label = _("A line for each state: its name, a colon, and its probability of going to each")
        typing_area(
            "matrix", label, chain.matrix, LONGEST, lambda text: set_chain(session, matrix=text)
        )
        return parse_matrix(chain.matrix), None
    if chain.source == "column":
        column = (
            chain.column if chain.column and chain.column in data.table.columns else data.target
        )
        st.selectbox(
            _("Read down the column"), list(data.table.columns), **bound(session, "column", column)
        )
        if data.role(column) == "text":
            raise InputError(
                Message("This column holds sentences. Choose one of repeating labels.")
            )
        sequence = data.table[column].categories
    else:
        label = (
            _("The sequence. Among words, ? is a gap") if chain.source == "words" else _("The text")
        )
        typing_area(
            "sequence", label, chain.text, LONGEST, lambda text: set_chain(session, text=text)
        )
        sequence = session.remember(split, chain.text, chain.source == "characters")
    return session.remember(_counted, sequence, chain.alpha), sequence


def _counted(sequence: Categories, alpha: float) -> MarkovChain:
    return MarkovChain.counted(sequence.values, sequence.codes, 1, exact_alpha(alpha))


def joiner(chain: Chain) -> str:
    return "" if chain.source == "characters" else " "
