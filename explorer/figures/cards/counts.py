"""The card of a column that is counted."""

from htpy import Element, th, tr

from explorer.figures import listings, numbers
from explorer.figures.actions import act
from explorer.figures.cards.base import card, cell, class_chips
from explorer.figures.working import WorkingView
from explorer.locales import _
from explorer.models.classifiers.insight import term_of
from explorer.models.factors.categorical import CategoricalFactor

FEW_VALUES = 6
MORE_VALUES = 30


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
            cell(view, k, numbers.fraction_with_sums(ratios[k]), factor.name, value)
            for k in view.classes
        ]
        rows.append(tr[th(scope="row", title=value)[value], cells])
    hidden = len(factor.values) - len(shown)
    more = act(".link", "values", factor.name)[_("More values: {count:,}", count=hidden)]
    return listings.card(f"p({factor.name} | y)", class_chips(view), rows, hidden > 0 and more)
