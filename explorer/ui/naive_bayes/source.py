"""The first page's one switch: between rows, and probabilities that are given."""

from dataclasses import replace
from functools import partial

from explorer.lesson import Lesson
from explorer.locales import _
from explorer.ui.controls.widgets import switch
from explorer.ui.runtime.binding import bind
from explorer.ui.session import Session


def rows_or_probabilities(session: Session) -> None:
    titles = {"rows": _("Rows"), "given": _("Probabilities")}
    shown = "given" if session.lesson.given.on else "rows"
    switch(_("Data"), titles, bind(session, "source", shown, partial(_switch, session)))


def _switch(session: Session, source: str) -> None:
    settings = session.lesson.given
    if settings.follows_table:
        settings = settings.starting(None)  # so that it takes the table's query afresh
    session.change(Lesson, given=replace(settings, on=source == "given"))
