"""The view of a text column: a message to type, its tinted words, and the table of words."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import streamlit as st
from htpy import Node, b, p

from explorer.figures import words as figures
from explorer.figures.listings import listing
from explorer.locales import _
from explorer.models.answer import Answer
from explorer.models.insight import term_of
from explorer.models.naive_bayes import NaiveBayes
from explorer.models.words import Words
from explorer.tables.column import Bools
from explorer.ui.components import html
from explorer.ui.session import Session
from explorer.ui.widgets import bind, plain

LISTED_ROWS = 6


def _texts(model: NaiveBayes) -> list[Words]:
    return [factor for factor in model.factors if isinstance(factor, Words)]


def worked(session: Session, model: NaiveBayes, answer: Answer, classes: Sequence[int]) -> Node:
    parts: list[Node] = []
    for words in _texts(model):
        if text := session.lesson.query.get(words.name):
            parts.append(figures.message(words, text, model.alpha))
        if term := term_of(answer, words.name):
            parts.append(figures.arithmetic(words, term, classes, model.alpha))
    return parts


def tables(session: Session, model: NaiveBayes, classes: Sequence[int]) -> tuple[Bools, str] | None:
    """The searchable tables. Returns the rows with the chosen word, and their column."""
    focus, data, found = session.focus, session.lesson.data, None
    for j, words in enumerate(_texts(model)):
        binding = bind(
            session,
            f"search-{j}",
            focus.searches.get(j, ""),
            partial(focus.searches.__setitem__, j),
        )
        st.text_input(
            _("Search the words of “{name}”", name=plain(words.name)), live=True, **binding
        )
        content = [
            figures.word_table(words, focus.searches.get(j, ""), focus.word, classes, model.alpha)
        ]
        if focus.word and (rows := words.rows_with(focus.word, data.table[words.name])).any():
            found, first = found or (rows, words.name), np.flatnonzero(rows)[:LISTED_ROWS]
            title = _("Rows with “{word}”: {count:,}", word=focus.word, count=int(rows.sum()))
            numbers = [f"{row + 1:,}" for row in first]
            content += [
                p[b[title]],
                listing(data.table.take(first), numbers, [data.target, words.name]),
            ]
        html(session, f"words-{j}", content, lambda action: choose(session, action[1]))
    return found


def choose(session: Session, word: str | None) -> None:
    session.focus.word = None if word == session.focus.word else word
