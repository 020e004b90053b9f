"""What all cards share, and the plain card of a factor that has no view of its own."""

from collections.abc import Mapping
from functools import singledispatch

from htpy import Element, Node, td, th, tr

from explorer.figures import listings, numbers
from explorer.figures.actions import act
from explorer.figures.palette import chip, tint
from explorer.figures.working import WorkingView
from explorer.locales import _
from explorer.models.algebra.ratio import Ratio
from explorer.models.classifiers.insight import Place, term_of
from explorer.models.core.classifier import Classifier
from explorer.models.core.factor import Factor


def frequency_tables(model: Classifier, view: WorkingView, opened: Mapping[str, int]) -> Node:
    """Draw the cards. `opened` holds how many times more of a column's values were asked for."""
    return listings.cards(cards(model, view.product, opened))


@singledispatch
def cards(model: Classifier, view: WorkingView, opened: Mapping[str, int]) -> Node:
    """Draw the prior's card, and one for each factor that has a column on show."""
    by_column = model.by_column
    factors = dict.fromkeys(by_column[name] for name in view.columns)
    return [
        prior_card(view),
        [card(factor, view, opened.get(factor.name, 0)) for factor in factors],
    ]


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
        cells = [cell(view, k, numbers.factor(term, k), factor.name, value) for k in view.classes]
        rows.append(tr[th(scope="row")[value], cells])
    return listings.card(f"p({factor.name} | y)", class_chips(view), rows)


def _parameter(value: Ratio | float) -> str:
    return numbers.fraction_with_sums(value) if isinstance(value, Ratio) else numbers.decimal(value)


def class_chips(view: WorkingView) -> list[Node]:
    return [chip(k, view.labels[k]) for k in view.classes]


def cell(view: WorkingView, k: int, text: str, column: str | None, value: str | None) -> Element:
    """Draw a number. A click marks its rows, and first puts `value` into the query if it is not."""
    term = term_of(view.answer, column)
    is_lit = term is not None and (column is None or term.given[column] == value)
    return clickable_cell(view, k, text, column, is_lit, "cell", view.labels[k], column, value)


def clickable_cell(
    view: WorkingView, k: int, text: str, column: str | None, is_lit: bool, *action: str | None
) -> Element:
    pressed = is_lit and view.chosen == Place(view.labels[k], column)
    button = act(".factor" if is_lit else ".factor.unlit", *action, pressed=pressed)
    return td(style=tint(k))[button[text]]


def class_header(view: WorkingView, k: int) -> Element:
    return th(scope="row")[chip(k, view.labels[k])]


def prior_card(view: WorkingView) -> Node:
    ratios = view.answer.terms[0].ratios or ()
    rows = [
        tr[
            class_header(view, k),
            cell(view, k, numbers.fraction_with_sums(ratios[k]), None, None),
        ]
        for k in view.classes
    ]
    return listings.card("p(y)", [_("prior")], rows)
