"""A card for each factor, with the cells of the current product lit."""

from collections.abc import Mapping
from functools import singledispatch

import numpy as np
from htpy import Element, Node, div, p, span, td, th, tr

from explorer.figures import listings, numbers
from explorer.figures.actions import act
from explorer.figures.curves import density_curves
from explorer.figures.palette import chip, tint
from explorer.figures.working import WorkingView
from explorer.locales import _
from explorer.models.classifiers.insight import Place, term_of
from explorer.models.core.classifier import Classifier
from explorer.models.core.factor import Factor
from explorer.models.core.ratio import Ratio
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.factors.gaussian import GaussianFactor
from explorer.models.factors.variance import query_number

FEW_VALUES = 6
MORE_VALUES = 30


def frequency_tables(model: Classifier, view: WorkingView, opened: Mapping[str, int]) -> Element:
    """Draw the cards. `opened` holds how many times more of a column's values were asked for."""
    factors = model.by_column
    cards = [card(factors[name], view, opened.get(name, 0)) for name in view.columns]
    return div(".cards")[_prior(view), cards]


def details(model: Classifier, view: WorkingView, query: Mapping[str, str]) -> Node:
    return [detail(factor, view, query.get(factor.name, "")) for factor in model.factors]


@singledispatch
def detail(factor: Factor, view: WorkingView, asked: str) -> Node:
    """Draw what a factor shows above the working. Most show nothing."""
    return None


@singledispatch
def card(factor: Factor, view: WorkingView, opened: int) -> Node:
    """Draw a factor's parameters by class. A factor with a view of its own registers it here."""
    parameters = factor.parameters(view.answer.alpha)
    rows = [
        listings.row(name, *(_parameter(values[k]) for k in view.classes))
        for name, values in parameters.items()
    ]
    if term := term_of(view.answer, factor.name):
        value = term.given[factor.name]
        cells = [_cell(view, k, numbers.factor(term, k), factor.name, value) for k in view.classes]
        rows.append(tr[th(scope="row")[value], cells])
    return listings.card(f"p({factor.name} | y)", _class_chips(view), rows)


def _parameter(value: Ratio | float) -> str:
    return numbers.fraction_with_sums(value) if isinstance(value, Ratio) else numbers.decimal(value)


def _class_chips(view: WorkingView) -> list[Node]:
    return [chip(k, view.labels[k]) for k in view.classes]


def _cell(view: WorkingView, k: int, text: str, column: str | None, value: str | None) -> Element:
    term = term_of(view.answer, column)
    lit = term is not None and (column is None or term.given[column] == value)
    pressed = lit and view.chosen == Place(view.labels[k], column)
    classes = ".factor" if lit else ".factor.unlit"
    button = act(classes, "cell", view.labels[k], column, value, pressed=pressed)
    return td(style=tint(k))[button[text]]


def _class_header(view: WorkingView, k: int) -> Element:
    return th(scope="row")[chip(k, view.labels[k])]


def _prior(view: WorkingView) -> Element:
    ratios = view.answer.terms[0].ratios or ()
    rows = [
        tr[
            _class_header(view, k),
            _cell(view, k, numbers.fraction_with_sums(ratios[k]), None, None),
        ]
        for k in view.classes
    ]
    return listings.card("p(y)", [_("prior")], rows)


@card.register
def _counts(factor: CategoricalFactor, view: WorkingView, opened: int) -> Element:
    most = FEW_VALUES + MORE_VALUES * opened
    term = term_of(view.answer, factor.name)
    if len(factor.values) <= most + 2:  # the link to more would take as much room
        most += 2
    shown = set(factor.telling_values()[:most].tolist())
    if term:
        shown.add(factor.position(term.given[factor.name]))
    rows = []
    for v in sorted(shown):
        value, ratios = factor.values[v], factor.likelihoods(v, view.answer.alpha)
        cells = [
            _cell(view, k, numbers.fraction_with_sums(ratios[k]), factor.name, value)
            for k in view.classes
        ]
        rows.append(tr[th(scope="row", title=value)[value], cells])
    hidden = len(factor.values) - len(shown)
    more = act(".link", "values", factor.name)[_("More values: {count:,}", count=hidden)]
    return listings.card(f"p({factor.name} | y)", _class_chips(view), rows, hidden > 0 and more)


@card.register
def _curves(factor: GaussianFactor, view: WorkingView, opened: int) -> Element:
    term = term_of(view.answer, factor.name)
    rows = [
        tr[
            _class_header(view, k),
            td[numbers.located(factor.means[k], factor.deviations[k])],
            td[numbers.decimal(factor.deviations[k])],
            _cell(view, k, numbers.factor(term, k), factor.name, term.given[factor.name])
            if term
            else td["—"],
        ]
        for k in view.classes
    ]
    mark = query_number(term.given, factor.name) if term else np.nan
    head: list[Node] = [_("mean"), span(title=_("standard deviation"))[_("s.d.")], _("density")]
    x, heights = factor.curves(view.classes, mark)
    label = _("Bell curves of {name} for each class, with the query marked", name=factor.name)
    ends = p(".ends")[(span[numbers.located(end, factor.deviations.max())] for end in x[[0, -1]])]
    curves = density_curves(x, {k: heights[k] for k in view.classes}, mark, label)
    return listings.card(f"p({factor.name} | y)", head, rows, curves, ends)
