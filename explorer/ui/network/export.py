"""The document of a Bayesian network: variable elimination for one question, and the tables."""

from explorer.figures import remarks
from explorer.figures.document import Document, Heading, Picture
from explorer.figures.network_graph import graph
from explorer.lesson.network_query import worked
from explorer.locales import _
from explorer.ui.network import asking, eliminating, observing, saving, source
from explorer.ui.network.figures import elimination, parameters, tables
from explorer.ui.session import Session


def document(session: Session) -> Document:
    """Work to the end: in the student's order as far as it goes, and then in a cheap one."""
    shown = source.on_show(session)
    whole = worked(shown).completed()
    content = [
        Picture(graph(shown.typed, eliminating.bars(shown, whole))),
        remarks.notes(shown.notes),
        asking.set_aside(shown),
        elimination.steps(whole, shown.in_fractions),
        Heading(_("Conditional probability tables")),
        parameters.counts(shown.typed),
        tables.all_tables(shown.reading),
        observing.unfinished(shown),
    ]
    return Document(elimination.question(whole), "network", content)


def extras(session: Session) -> None:
    """Draw the button that saves the network as BIF."""
    saving.draw(session)
