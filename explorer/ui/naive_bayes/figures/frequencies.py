"""The frequency tables, with the cells of the current product lit."""

from collections.abc import Mapping

import numpy as np
from htpy import Element, Node, div, p, span, td, th, tr

from explorer.figures import numbers
from explorer.figures.actions import act
from explorer.figures.curves import bell_curves
from explorer.figures.listings import card
from explorer.figures.palette import chip, tint
from explorer.figures.working import Working
from explorer.locales import _
from explorer.models.classifiers.insight import Place, term_of
from explorer.models.core.classifier import Classifier
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.factors.gaussian import GaussianFactor
from explorer.models.factors.variance import query_number

FEW_VALUES = 6
MORE_VALUES = 30


def frequency_tables(model: Classifier, view: Working, opened: Mapping[str, int]) -> Element:
    """`opened` holds how many times more of a column's values were asked for."""
    cards: list[Node] = [_prior(view)]
    factors = model.by_column
    for factor in (factors[name] for name in view.columns):
        if isinstance(factor, CategoricalFactor):
            most = FEW_VALUES + MORE_VALUES * opened.get(factor.name, 0)
            cards.append(_tally(model, factor, view, most))
        elif isinstance(factor, GaussianFactor):
            cards.append(_bells(factor, view))
    return div(".cards")[cards]


def _cell(view: Working, k: int, text: str, column: str | None, value: str | None) -> Element:
    term = term_of(view.answer, column)
    lit = term is not None and (column is None or term.given[column] == value)
    pressed = lit and view.chosen == Place(view.labels[k], column)
    classes = ".factor" + ".unlit" * (not lit)
    button = act(classes, "cell", view.labels[k], column, value, pressed=pressed)
    return td(style=tint(k))[button[text]]


def _class_header(view: Working, k: int) -> Element:
    return th(scope="row")[chip(k, view.labels[k])]


def _prior(view: Working) -> Element:
    ratios = view.answer.terms[0].ratios or ()
    rows = [
        tr[
            _class_header(view, k),
            _cell(view, k, numbers.fraction_with_sums(ratios[k]), None, None),
        ]
        for k in view.classes
    ]
    return card("p(y)", [_("prior")], rows)


def _tally(model: Classifier, factor: CategoricalFactor, view: Working, most: int) -> Element:
    term = term_of(view.answer, factor.name)
    most += 2 * (len(factor.values) <= most + 2)  # the link would take as much room
    shown = set(factor.telling_values()[:most].tolist())
    if term:
        shown.add(factor.position(term.given[factor.name]))
    rows = []
    for v in sorted(shown):
        value, ratios = factor.values[v], factor.likelihoods(v, model.alpha)
        cells = [
            _cell(view, k, numbers.fraction_with_sums(ratios[k]), factor.name, value)
            for k in view.classes
        ]
        rows.append(tr[th(scope="row", title=value)[value], cells])
    hidden = len(factor.values) - len(shown)
    more = act(".link", "values", factor.name)[_("More values: {count:,}", count=hidden)]
    head: list[Node] = [chip(k, view.labels[k]) for k in view.classes]
    return card(f"p({factor.name} | y)", head, rows, hidden > 0 and more)


def _bells(bells: GaussianFactor, view: Working) -> Element:
    term = term_of(view.answer, bells.name)
    rows = [
        tr[
            _class_header(view, k),
            td[numbers.located(bells.means[k], bells.deviations[k])],
            td[numbers.decimal(bells.deviations[k])],
            _cell(view, k, numbers.factor(term, k), bells.name, term.given[bells.name])
            if term
            else td["—"],
        ]
        for k in view.classes
    ]
    mark = query_number(term.given, bells.name) if term else np.nan
    head: list[Node] = [_("mean"), span(title=_("standard deviation"))[_("s.d.")], _("density")]
    x, heights = bells.curves(view.classes, mark)
    label = _("Bell curves of {name} for each class, with the query marked", name=bells.name)
    ends = p(".ends")[(span[numbers.located(end, bells.deviations.max())] for end in x[[0, -1]])]
    curves = bell_curves(x, {k: heights[k] for k in view.classes}, mark, label)
    return card(f"p({bells.name} | y)", head, rows, curves, ends)
