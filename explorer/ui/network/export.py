"""The document of a Bayesian network: variable elimination for one node, and the tables."""

from explorer.errors import InputError
from explorer.figures import remarks
from explorer.figures.document import Document, Heading, Picture
from explorer.locales import Message, _
from explorer.models.networks.working import Working
from explorer.ui.network import eliminating, observing, saving, source
from explorer.ui.network.figures import elimination, tables
from explorer.ui.network.figures.graph import graph
from explorer.ui.session import Session


def document(session: Session) -> Document:
    """Work to the end: in the student's order as far as it goes, and then in a cheap one."""
    shown = source.on_show(session)
    begun = eliminating.worked(shown)
    if not begun:
        raise InputError(
            Message(
                "“{name}” cannot be worked out until its table and its ancestors' are finished. "
                "Fill them in under Build.",
                name=shown.names[shown.node],
            )
        )
    whole = Working.of(begun.network, begun.node, begun.evidence, begun.completed_order)
    content = [
        Picture(graph(shown.typed, observing.bars(shown))),
        remarks.notes(shown.notes),
        eliminating.set_aside(shown),
        elimination.steps(whole, shown.in_fractions),
        Heading(_("Conditional probability tables")),
        tables.all_tables(shown.reading),
        observing.unfinished(shown),
    ]
    return Document(elimination.question(whole), "network", content)


def extras(session: Session) -> None:
    """Draw the button that saves the network as BIF."""
    saving.draw(session)
