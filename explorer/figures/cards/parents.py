"""The cards of TAN and AODE, in which a column is counted given a parent's value too."""

from collections.abc import Mapping
from functools import partial
from itertools import islice, product
from math import prod

from htpy import Node

from explorer.figures.cards.base import card, cards, prior_card
from explorer.figures.cards.counts import counted_card, more_values, title_of
from explorer.figures.working import WorkingView
from explorer.models.algebra.ratio import Ratio
from explorer.models.classifiers.aode import AODE
from explorer.models.classifiers.insight import term_of
from explorer.models.core.classifier import Classifier
from explorer.models.factors.conditional import ConditionalFactor

FEW_TABLES = 3
MORE_TABLES = 10


@card.register
def _given_parents(factor: ConditionalFactor, view: WorkingView, opened: int) -> Node:
    """Draw the table for the parents' known values, or one for each value of an unknown parent."""
    term = term_of(view.answer, factor.name)
    term = None if term and term.summed else term
    known = view.answer.given | (term.parents if term else {})
    values = [[known[n]] if n in known else factor.family[n].values for n in factor.parents]

    def table(chosen: tuple[str, ...], is_last: bool) -> Node:
        parents = dict(zip(factor.parents, chosen, strict=True))
        positions = {name: factor.family[name].position(value) for name, value in parents.items()}

        def likelihoods(v: int) -> tuple[Ratio, ...]:
            return factor.likelihoods({**positions, factor.name: v}, view.answer.alpha)

        title = title_of(factor.name, parents)
        # The histogram is of all the rows, so one will do.
        return counted_card(title, factor.node, likelihoods, term, view, opened, is_last)

    shown = list(islice(product(*values), FEW_TABLES + MORE_TABLES * opened))
    hidden = prod(map(len, values)) - len(shown)
    tables = [table(chosen, chosen == shown[-1]) for chosen in shown]
    return [tables, hidden > 0 and more_values(factor.name, hidden)]


@cards.register
def _under_one_parent(model: AODE, view: WorkingView, opened: Mapping[str, int]) -> Node:
    """Draw the tables of the product that is written out. An unknown column has no part in it."""
    terms = {term.column: term for term in view.answer.terms}
    nodes, factors = model.counted, model.by_column
    if not terms.keys() & nodes.keys():
        return cards.dispatch(Classifier)(model, view, opened)
    drawn: list[Node] = [None in terms and prior_card(view)]
    for name in sorted(
        view.columns, key=lambda name: name not in terms or bool(terms[name].parents)
    ):
        if name not in nodes:
            drawn.append(card(factors[name], view, opened.get(name, 0)))
        elif term := terms.get(name):
            title = f"p({name}, y)" if term.with_class else title_of(name, term.parents)
            likelihoods = partial(model.likelihoods, term)
            more = opened.get(name, 0)
            drawn.append(counted_card(title, nodes[name], likelihoods, term, view, more))
    return drawn
