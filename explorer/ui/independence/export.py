"""The document of Independence: the graph, its working, and how dependent the features are."""

from htpy import Node, p

from explorer.figures import graphs, numbers, remarks
from explorer.figures.document import Document, Heading, Picture, Subheading
from explorer.figures.working import WorkingView, leading_classes, working
from explorer.locales import _
from explorer.models.classifiers.naive_bayes import NaiveBayes, fitted_on_bins
from explorer.models.core.chosen_prior import with_prior
from explorer.models.networks.copies import with_copies
from explorer.models.networks.dependence import count_pairs
from explorer.models.networks.graphs import all_edges
from explorer.models.networks.network import GraphClassifier, variables_of
from explorer.ui.controls import query
from explorer.ui.independence import figures
from explorer.ui.independence.graph import _in_order
from explorer.ui.independence.page import BINS, FIRST_COLUMNS, MAPPED_COLUMNS, _notes, _usable
from explorer.ui.session import Session


def document(session: Session) -> Document:
    data, options = session.lesson.data, session.lesson.options
    counted = session.remember(fitted_on_bins, data, BINS, options.declared)
    model = with_prior(counted.smoothed(options.alpha, options.smooth_prior), options)
    usable = _usable(model)
    chosen = [name for name in session.lesson.graph.columns if name in usable]
    columns = [name for name in model.features if name in (chosen or usable[:FIRST_COLUMNS])]
    content = [
        _graph(session, model, columns),
        len(usable) > 1 and _dependence(session, model, usable[:MAPPED_COLUMNS]),
        remarks.notes(_notes(data, model, usable)),
    ]
    return Document(_("Independence"), f"{data.source.stem}-independence", content)


def _graph(session: Session, model: NaiveBayes, columns: list[str]) -> Node:
    """Write the graph with the edges that are kept, and its working for the query."""
    data, settings = session.lesson.data, session.lesson.graph
    variables = variables_of(model, data.table, columns)
    variables = {name: variables[name] for name in settings.in_places(columns)}
    if settings.copied in variables:
        variables = with_copies(variables, settings.copied, settings.copies)
    variables = _in_order(variables, settings.edges or ())
    possible = all_edges(list(variables))
    edges = tuple(edge for edge in possible if settings.edges is None or edge in settings.edges)
    originals = numbers.symbols(data.features)
    symbols = {  # a copy has its original's symbol, with primes
        name: originals[variable.factor.name] + name.removeprefix(variable.factor.name)
        for name, variable in variables.items()
    }
    network = GraphClassifier.count(model, variables, model.classes_in(data.table), edges)
    answer = network.explain(query.answerable(session, model)[0])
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


def _dependence(session: Session, model: NaiveBayes, columns: list[str]) -> Node:
    """Write the mutual information of each pair, and the chosen pair's tables in one class."""
    table, settings = session.lesson.data.table, session.lesson.graph
    variables = variables_of(model, table, columns)
    pairs = count_pairs(variables, model.classes_in(table), len(model.classes))
    chosen = settings.pair
    if chosen is None or chosen not in pairs:
        chosen = max(pairs, key=lambda edge: pairs[edge].bits)
    label = next((y for y in model.classes if y == settings.pair_class), model.classes[0])
    down, across = (variables[name].factor for name in chosen)
    return [
        Heading(_("Dependence")),
        figures.dependence_map(list(variables), pairs, chosen),
        Subheading(_("Class {label}", label=label)),
        figures.pair_tables(pairs[chosen], model.classes.index(label), down, across),
    ]
