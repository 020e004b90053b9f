"""The document of Independence: the graph, its working, and how dependent the features are."""

from htpy import Node, p

from explorer.figures import graphs, remarks
from explorer.figures.document import Document, Heading, Picture, Subheading
from explorer.figures.working import WorkingView, leading_classes, working
from explorer.locales import _
from explorer.ui.controls import query
from explorer.ui.independence import figures
from explorer.ui.independence.shown import Shown
from explorer.ui.session import Session


def document(session: Session) -> Document:
    shown = Shown.of(session)
    content = [
        _graph(session, shown),
        len(shown.usable) > 1 and _dependence(shown),
        remarks.notes(shown.notes()),
    ]
    return Document(_("Independence"), f"{shown.data.source.stem}-independence", content)


def _graph(session: Session, shown: Shown) -> Node:
    """Write the graph with the edges that are kept, and its working for the query."""
    nodes = shown.nodes()
    symbols, edges, network = shown.symbols(nodes), shown.edges(nodes), shown.classifier(nodes)
    answer = network.explain(query.answerable(session, shown.model)[0])
    view = WorkingView(answer, symbols, list(symbols), leading_classes(answer), choosable=False)
    drawing = graphs.feature_graph(symbols, edges, _("The chain rule as a directed graph"))
    return [
        figures.chain_rule(symbols, edges),
        Picture(drawing, ", ".join(f"{parent} → {child}" for parent, child in edges)),
        p(".facts")[", ".join(view.described.facts)],
        working(view),
        bool(answer.undefined) and remarks.notice(view.described.verdict),
        figures.price(network),
        remarks.notes(answer.notes),
    ]


def _dependence(shown: Shown) -> Node:
    """Write the mutual information of each pair, and the chosen pair's tables in one class."""
    pairs, model = shown.pairs(shown.mapped), shown.model
    chosen = shown.chosen_pair(pairs)
    down, across = (model.counted[name] for name in chosen)
    return [
        Heading(_("Mutual information")),
        figures.dependence_map(shown.mapped, pairs, chosen, len(shown.usable)),
        Subheading(_("Class {label}", label=shown.pair_class)),
        figures.pair_tables(pairs[chosen], model.classes.index(shown.pair_class), down, across),
    ]
