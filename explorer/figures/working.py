"""The working of one answer as HTML: the formula, each product, the division, the verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property

from htpy import Element, Node, b, div, p, span

from explorer.figures.actions import act
from explorer.figures.description import Multiplicand, Posterior, Product, Working, describe, equals
from explorer.figures.palette import chip, tint
from explorer.figures.risks import FORMULA, Decision
from explorer.locales import _
from explorer.models.classifiers.insight import Place
from explorer.models.core.answer import Answer
from explorer.models.core.losses import Losses

FEW_CLASSES = 5


@dataclass(frozen=True)
class WorkingView:
    """An answer, and how much of it is on show."""

    answer: Answer
    symbols: Mapping[str, str]  # by column
    columns: Sequence[str]  # those on show; the others are folded into one factor
    classes: Sequence[int]  # positions of the classes on show
    _keywords: KW_ONLY
    chosen: Place | None = None
    choosable: bool = True
    hues: Sequence[int] = ()  # each class's place in the palette, where some classes are absent
    revealed: int | None = None  # terms on show, then one more for the product; None shows all
    losses: Losses | None = None  # with these, it goes on to the risks and the decision

    @cached_property
    def described(self) -> Working:
        return describe(self.answer, self.symbols, self.columns, self.classes, self.losses)

    @property
    def labels(self) -> list[str]:
        return list(self.answer.joint)

    def hue(self, k: int) -> int:
        return self.hues[k] if self.hues else k


def leading_classes(answer: Answer, most: int = FEW_CLASSES) -> list[int]:
    """Return the positions of the likeliest classes, in the classes' own order."""
    logs = list(answer.log_joint.values())
    likeliest_first = sorted(range(len(logs)), key=lambda k: -logs[k])
    return sorted(likeliest_first[:most])


def working(view: WorkingView) -> Element:
    if view.revealed is not None:
        return div(".working")[products(view), p(".verdict")[_("Which class?")]]
    verdict = not view.answer.undefined and p(".verdict", role="status")[view.described.verdict]
    return div(".working")[
        products(view), posteriors(view), verdict, deciding(view.described.decision)
    ]


def products(view: WorkingView) -> Node:
    described = view.described
    lines = [
        [chip(view.hue(product.k), equals("y", product.label)), _product(view, product)]
        for product in described.products
    ]
    has_density = any(term.is_density for term in view.answer.terms)
    densities = _("A factor in italics is a density, not a probability: it can exceed 1.")
    return [
        p(".formula")[b[_("Prior × likelihood")], span[described.formula]],
        div(".products")[lines],
        has_density and view.choosable and p(".aside")[densities],
    ]


def _product(view: WorkingView, product: Product) -> Element:
    line = div(".product", style=tint(view.hue(product.k)))
    shown = len(product.factors) + 1 if view.revealed is None else view.revealed
    parts: list[Node] = []
    for j, factor in enumerate(product.factors):
        parts.append(" × " if parts else "")
        parts.append(_factor(view, factor) if j < shown else span(".factor.hidden")["?"])
    if shown <= len(product.factors):
        return line[parts, " = ?"]
    if rest := product.rest:
        others = _("other columns: {count}", count=len(rest.term.given))
        parts += [" × ", span(".whole")[rest.value, " ", span(".aside")[f"({others})"]]]
    relation = product.relation and f"{product.relation} "
    also = product.also and span(".aside")[f" {product.also}"]
    return line[parts, " ", span(".whole")[relation, b[product.value], also]]


def _factor(view: WorkingView, factor: Multiplicand) -> Element:
    term, look = factor.term, ".factor"
    if term.is_density:
        look += ".density"
    if term.ratios and not term.ratios[factor.k].numerator:
        look += ".zero"
    if not view.choosable or term.parts:
        return span(look, title=factor.name)[factor.value]
    pressed = Place(factor.label, term.column) == view.chosen
    button = act(look, "factor", factor.label, term.column, title=factor.name, pressed=pressed)
    return button[factor.value]


def posteriors(view: WorkingView) -> Node:
    described = view.described
    if not described.posteriors:
        return None
    formula = b[_("Posterior")], span["p(y|x) = p(x, y) ÷ p(x)"], span[described.evidence]
    lines = [_posterior(posterior, view.hue(posterior.k)) for posterior in described.posteriors]
    return [p(".formula")[formula], div(".posteriors")[lines]]


def _posterior(posterior: Posterior, hue: int) -> Node:
    return [
        chip(hue, equals("y", posterior.label)),
        span(".division")[posterior.division],
        span(".bar", style=tint(hue))[span(style=f"width:{posterior.share:.2%}")],
        b(".percent")[posterior.percent],
    ]


def deciding(decision: Decision | None) -> Node:
    if decision is None:
        return None
    risks = [
        [
            span[f"R({risk.action} | x)"],
            span["= ", risk.sum, " ", (b if risk.is_least else span)(".whole")[risk.value]],
        ]
        for risk in decision.risks
    ]
    rules = [
        [span[rule.choice], span[span(".whole")[rule.posterior], _or(rule.ratio)]]
        for rule in decision.rules
    ]
    return div(".deciding")[
        bool(risks) and [p(".formula")[b[_("Risk")], span[FORMULA]], div(".risks")[risks]],
        p(".verdict", role="status")[decision.verdict],
        bool(rules) and p(".formula")[b[_("Threshold")], span[decision.ratio]],
        bool(rules) and div(".risks")[rules],
        [p(".note")[note] for note in decision.notes],
    ]


def _or(condition: str) -> Node:
    return condition and [" ", span(".whole")[span(".same")["⇔"], " ", condition]]
