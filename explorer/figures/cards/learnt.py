"""The cards of models with learnt factors: weighted Naive Bayes and logistic regression."""

from collections.abc import Mapping

from htpy import Element, Node, td, th, tr

from explorer.figures import listings, numbers
from explorer.figures.cards.base import card, cards, class_chips, clickable_cell
from explorer.figures.cards.counts import MORE_VALUES, more_values
from explorer.figures.working import WorkingView
from explorer.locales import _
from explorer.models.classifiers.logistic import Logistic
from explorer.models.classifiers.weighted import WeightedNaiveBayes
from explorer.models.core.answer import Term
from explorer.models.core.notation import equals
from explorer.tables.table import abbreviated_list

FEW_FACTORS = 8
LONGEST_VALUE = 24


@cards.register
def _weighted(model: WeightedNaiveBayes, view: WorkingView, opened: Mapping[str, int]) -> Node:
    """List the query's factors with their exponents, and then each column's frequency table."""
    factors = dict.fromkeys(model.by_column[name] for name in view.columns)
    return [
        _factors(view, model.target, opened, _("Exponent")),
        [card(factor, view, opened.get(factor.name, 0)) for factor in factors],
    ]


@cards.register
def _logistic(model: Logistic, view: WorkingView, opened: Mapping[str, int]) -> Node:
    return _factors(view, model.target, opened)


def _factors(view: WorkingView, target: str, opened: Mapping[str, int], *more: str) -> Node:
    terms = view.answer.terms
    shown = terms[: 1 + FEW_FACTORS + MORE_VALUES * max(opened.values(), default=0)]
    hidden = len(terms) - len(shown)
    rows = [_row(view, term) for term in shown]
    below = hidden > 0 and more_values(target, hidden)
    return listings.card(_("The query's factors"), [*class_chips(view), *more], rows, below)


def _row(view: WorkingView, term: Term) -> Element:
    asked = (equals(name, value[:LONGEST_VALUE]) for name, value in term.given.items())
    title = abbreviated_list(asked, 2) or "b(y)"
    if term.is_density:
        title = _("{value}, Gaussian", value=title)
    cells = [
        td[numbers.factor(term, k)]
        if term.is_score or term.parts
        else clickable_cell(
            view,
            k,
            numbers.factor(term, k),
            term.column,
            True,
            "factor",
            view.labels[k],
            term.column,
        )
        for k in view.classes
    ]
    exponent = term.exponent is not None and td[f"{term.exponent:g}"]
    return tr[th(scope="row")[title], cells, exponent]
