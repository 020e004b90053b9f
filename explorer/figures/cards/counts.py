"""The card of a column that is counted, by its categories or between its cuts."""

from collections.abc import Callable, Mapping
from functools import partial

from htpy import Element, Node, th, tr

from explorer.figures import listings, numbers
from explorer.figures.actions import act
from explorer.figures.cards.base import card, class_chips, clickable_cell
from explorer.figures.cards.histograms import histogram
from explorer.figures.document import Paragraph
from explorer.figures.working import WorkingView
from explorer.locales import _
from explorer.models.algebra.ratio import Ratio
from explorer.models.classifiers.insight import term_of
from explorer.models.core.answer import Term
from explorer.models.core.notation import equals
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.factors.cuts import CutFactor
from explorer.tables.cells import spell

FEW_VALUES = 6
MORE_VALUES = 30


@card.register
def _counts(factor: CategoricalFactor, view: WorkingView, opened: int) -> Node:
    likelihoods = partial(factor.likelihoods, alpha=view.answer.alpha)
    term = term_of(view.answer, factor.name)
    return counted_card(title_of(factor.name, {}), factor, likelihoods, term, view, opened)


@card.register
def _cuts(factor: CutFactor, view: WorkingView, opened: int) -> Node:
    if factor.frequency_table:
        return _counts(factor, view, opened)
    said = tr[th(scope="row", colspan=1 + len(view.classes))[_("no cut point")]]
    title = title_of(factor.name, {})
    return listings.card(title, class_chips(view), [said], histogram(factor, view.classes, None))


def title_of(name: str, parents: Mapping[str, str]) -> str:
    conditions = [equals(*pair) for pair in parents.items()]
    return f"p({name} | {', '.join([*conditions, 'y'])})"


def counted_card(
    title: str,
    node: CategoricalFactor,
    likelihoods: Callable[[int], tuple[Ratio, ...]],
    term: Term | None,
    view: WorkingView,
    opened: int,
    pictured: bool = True,
) -> Node:
    """Tabulate `likelihoods` at a column's most telling values, and light the term's."""
    most = FEW_VALUES + MORE_VALUES * opened
    if len(node.values) <= most + 2:  # the link to more would take as much room
        most += 2
    lit = node.position(term.given[node.name]) if term else None
    shown = sorted({*node.telling_values()[:most].tolist(), *([] if lit is None else [lit])})
    rows = [_row(node, v, likelihoods(v), v == lit, view) for v in shown]
    hidden = len(node.values) - len(shown)
    below: list[Node] = [
        hidden > 0 and more_values(node.name, hidden),
        histogram(node.learnt_cuts, view.classes, lit) if pictured and node.learnt_cuts else None,
    ]
    return listings.card(title, class_chips(view), rows, below)


def more_values(name: str, hidden: int) -> Node:
    return Paragraph(act(".link", "values", name)[_("More values: {count:,}", count=hidden)])


def _row(
    node: CategoricalFactor, v: int, ratios: tuple[Ratio, ...], is_lit: bool, view: WorkingView
) -> Element:
    name, value = node.name, node.values[v]

    texts = [numbers.fraction_with_sums(ratio) for ratio in ratios]
    cells = [
        clickable_cell(view, k, texts[k], name, is_lit, *_click(node, v, view.labels[k], is_lit))
        for k in view.classes
    ]
    return tr[th(scope="row", title=value)[value], cells]


def _click(factor: CategoricalFactor, v: int, label: str, is_lit: bool) -> tuple[str, ...]:
    """Return the action of a click on the cell of value v in one class."""
    if not factor.learnt_cuts:
        return "cell", label, factor.name, factor.values[v]
    if is_lit:
        return "factor", label, factor.name
    # The query gets a number from the interval, since every model can read a number.
    return "cell", label, factor.name, spell(factor.learnt_cuts.number_in(v))
