"""The cards of number columns that are given bell curves."""

import numpy as np
from htpy import Element, Node, p, span, td, tr

from explorer.figures import listings, numbers
from explorer.figures.cards.base import card, cell, class_chips, class_header
from explorer.figures.curves import density_curves
from explorer.figures.working import WorkingView
from explorer.locales import _
from explorer.models.classifiers.insight import term_of
from explorer.models.factors.gaussian import GaussianFactor
from explorer.models.factors.multivariate import MultivariateGaussianFactor
from explorer.models.factors.variance import query_number


@card.register
def _curves(factor: GaussianFactor, view: WorkingView, opened: int) -> Node:
    term = term_of(view.answer, factor.name)
    rows = [
        tr[
            class_header(view, k),
            td[numbers.mean_text(factor.means[k], factor.deviations[k])],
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
    ends = p(".ends")[[span[numbers.mean_text(end, factor.deviations.max())] for end in x[[0, -1]]]]
    curves = density_curves(x, {k: heights[k] for k in view.classes}, mark, label)
    return listings.card(f"p({factor.name} | y)", head, rows, curves, ends)


@card.register
def _moments(factor: MultivariateGaussianFactor, view: WorkingView, opened: int) -> Node:
    """Draw the means, then the covariance that the classes share, or each one's own."""
    shown = [j for j, name in enumerate(factor.columns) if name in view.columns]
    deviations = np.sqrt(factor.covariances.diagonal(axis1=1, axis2=2))
    symbols = [view.symbols[factor.columns[j]] for j in shown]

    def means(j: int, symbol: str) -> Element:
        texts = (numbers.mean_text(factor.means[k, j], deviations[k, j]) for k in view.classes)
        return listings.row(f"{symbol} {factor.columns[j]}", *texts)

    def covariance(title: str, k: int) -> Node:
        entries = factor.covariances[k][np.ix_(shown, shown)]
        scales = np.outer(deviations[k, shown], deviations[k, shown])
        entries = np.where(abs(entries) < 1e-12 * scales, 0, entries)  # what is left by rounding
        rows = zip(symbols, entries, strict=True)
        lines = [listings.row(symbol, *map(numbers.decimal, row)) for symbol, row in rows]
        return listings.card(title, symbols, lines)

    first = listings.card(_("Means μ"), class_chips(view), list(map(means, shown, symbols)))
    if (factor.covariances == factor.covariances[0]).all():
        return [first, covariance(_("Covariance Σ, the same in every class"), 0)]
    titles = {k: _("Covariance Σ of class {label}", label=view.labels[k]) for k in view.classes}
    return [first, [covariance(title, k) for k, title in titles.items()]]
