"""The table of words of each text column, which can be searched."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from htpy import b, p

from explorer.figures.cards import words as figures
from explorer.figures.listings import listing
from explorer.lesson.first_page import FirstPageSettings
from explorer.locales import _
from explorer.models.core.classifier import Classifier
from explorer.models.factors.text import TextFactor
from explorer.ui.controls.widgets import plain, text_box
from explorer.ui.naive_bayes.editor import Marks
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html
from explorer.ui.session import Session

LISTED_ROWS = 6
LONGEST_SEARCH = 100


def _text_factors(model: Classifier) -> list[TextFactor]:
    return [factor.word_table for factor in model.factors if factor.word_table]


def tables(session: Session, model: Classifier, classes: Sequence[int]) -> Marks | None:
    """Draw the searchable tables, and return the rows that have the chosen word."""
    settings, data = session.lesson.first_page, session.lesson.data
    marks = None
    for j, words in enumerate(_text_factors(model)):
        search = settings.searches.get(words.name, "")
        binding = bind(session, f"search-{j}", search, partial(_search, session, words.name))
        label = _("Search the words of “{name}”", name=plain(words.title))
        text_box(label, binding, live=True, max_chars=LONGEST_SEARCH)
        content = [figures.word_table(words, search, settings.word, classes, model.alpha)]
        if settings.word and (rows := words.rows_with(settings.word, data.table)).any():
            column = settings.word if settings.word in words.columns else words.name
            marks = marks or Marks(rows, rows, column, None)
            first = np.flatnonzero(rows)[:LISTED_ROWS]
            title = _("Rows with “{word}”: {count:,}", word=settings.word, count=int(rows.sum()))
            listed = listing(data.table.select([data.target, column]), first)
            content += [p[b[title]], listed]
        html(session, f"words-{j}", content, lambda action: choose(session, action[1]))
    return marks


def _search(session: Session, column: str, text: str) -> None:
    searches = {**session.lesson.first_page.searches, column: text}
    session.change(FirstPageSettings, searches=searches)


def choose(session: Session, word: str | None) -> None:
    """Select a word, or deselect it if it is selected already."""
    session.change(FirstPageSettings, word=None if word == session.lesson.first_page.word else word)
