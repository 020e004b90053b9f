"""The cards of number columns that are given bell curves."""

import numpy as np
from htpy import Element, Node, p, span, td, tr

from explorer.figures import listings, numbers
from explorer.figures.cards.base import card, cell, class_header
from explorer.figures.curves import density_curves
from explorer.figures.working import WorkingView
from explorer.locales import _
from explorer.models.classifiers.insight import term_of
from explorer.models.factors.gaussian import GaussianFactor
from explorer.models.factors.variance import query_number


@card.register
def _curves(factor: GaussianFactor, view: WorkingView, opened: int) -> Element:
    term = term_of(view.answer, factor.name)
    rows = [
        tr[
            class_header(view, k),
            td[numbers.located(factor.means[k], factor.deviations[k])],
            td[numbers.decimal(factor.deviations[k])],
            cell(view, k, numbers.factor(term, k), factor.name, term.given[factor.name])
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
