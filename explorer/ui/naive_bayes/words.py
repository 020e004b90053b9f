"""The table of words of each text column, which can be searched."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import streamlit as st
from htpy import b, p

from explorer.figures.listings import listing
from explorer.locales import _
from explorer.models.classifiers.naive_bayes import NaiveBayes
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
