"""The view of a text column: a message to type, its tinted words, and the table of words."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import streamlit as st
from htpy import Node, b, p

from explorer.figures.listings import listing
from explorer.locales import _
from explorer.models.classifiers.insight import term_of
from explorer.models.classifiers.naive_bayes import NaiveBayes
from explorer.models.core.answer import Answer
from explorer.models.factors.text import TextFactor
from explorer.ui.controls.widgets import plain
from explorer.ui.naive_bayes.editor import Marks
from explorer.ui.naive_bayes.figures import words as figures
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html
from explorer.ui.session import Session

LISTED_ROWS = 6


def _texts(model: NaiveBayes) -> list[TextFactor]:
    return [factor for factor in model.factors if isinstance(factor, TextFactor)]


def worked(session: Session, model: NaiveBayes, answer: Answer, classes: Sequence[int]) -> Node:
    parts: list[Node] = []
    for words in _texts(model):
        if text := session.lesson.query.get(words.name):
            parts.append(figures.message(words, text, model.alpha))
        if term := term_of(answer, words.name):
            parts.append(figures.arithmetic(words, term, classes, model.alpha))
    return parts


def tables(session: Session, model: NaiveBayes, classes: Sequence[int]) -> Marks | None:
    """The searchable tables. Returns the rows with the chosen word."""
    focus, data, found = session.focus, session.lesson.data, None
    for j, words in enumerate(_texts(model)):
        search = focus.searches.get(j, "")
        binding = bind(session, f"search-{j}", search, partial(focus.searches.__setitem__, j))
        label = _("Search the words of “{name}”", name=plain(words.name))
        st.text_input(label, live=True, **binding)
        content = [figures.word_table(words, search, focus.word, classes, model.alpha)]
        if focus.word and (rows := words.rows_with(focus.word, data.table[words.name])).any():
            found = found or Marks(rows, rows, words.name, None)
            first = np.flatnonzero(rows)[:LISTED_ROWS]
            title = _("Rows with “{word}”: {count:,}", word=focus.word, count=int(rows.sum()))
            listed = listing(data.table.select([data.target, words.name]), first)
            content += [p[b[title]], listed]
        html(session, f"words-{j}", content, lambda action: choose(session, action[1]))
    return found


def choose(session: Session, word: str | None) -> None:
    session.focus.word = None if word == session.focus.word else word
