"""The network on show, and the sidebar's offer to make one of another page's model."""

from explorer.lesson import Lesson
from explorer.lesson.network import CHAIN
from explorer.lesson.shown_network import ShownNetwork, shown_network
from explorer.locales import _
from explorer.ui.controls.examples import table_picker
from explorer.ui.controls.widgets import menu
from explorer.ui.runtime.binding import bind
from explorer.ui.session import Session


def on_show(session: Session) -> ShownNetwork:
    """Raise InputError if another page's model cannot be a network."""
    return shown_network(session.lesson, session.remember)


def sidebar(session: Session) -> None:
    """Offer to make a network of another page's model."""
    settings = session.lesson.network
    titles = {
        "columns": _("The table's columns"),
        "naive": _("Naive Bayes"),
        "tree": _("Tree-augmented (TAN)"),
        CHAIN: _("The Markov chain"),
    }

    def picked(key: str) -> None:
        session.change(Lesson, network=session.lesson.network.starting(key))

    current = "" if settings.edited else settings.start
    menu(_("Make a network from"), titles, bind(session, "network", current, picked))
    if settings.follows_table or (settings.edited and settings.section == "build"):
        table_picker(session)
