"""The working of one answer, as blocks: the formula, each product, the division, the verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property

from htpy import Element, Node, b, div, p, span, sup

from explorer.figures.actions import act
from explorer.figures.description import (
    Mean,
    Multiplicand,
    Posterior,
    Product,
    Working,
    describe,
    describe_means,
)
from explorer.figures.document import Formulas, Group, Subheading
from explorer.figures.palette import chip, tint
from explorer.figures.risks import FORMULA, Decision
from explorer.locales import _
from explorer.models.classifiers.insight import Place
from explorer.models.core.answer import Answer
from explorer.models.core.losses import Losses
from explorer.models.core.notation import equals
from explorer.tables.table import abbreviated_list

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
    written: Sequence[str] = ()  # AODE's parents whose products are written out; else the first

    @cached_property
    def described(self) -> Working:
        return describe(self.answer, self.symbols, self.columns, self.classes, self.losses)

    @property
    def labels(self) -> list[str]:
        return list(self.answer.joint)

    @property
    def parents(self) -> list[str]:
        """AODE's parents that are on show. Other models have none."""
        summands = self.answer.summands
        return [name for name in self.columns if name in summands] or list(summands)[:1]

    @cached_property
    def branches(self) -> "dict[str, WorkingView]":
        """The view of each parent's product that is written out."""
        names = [name for name in self.written if name in self.parents] or self.parents[:1]
        summands = self.answer.summands
        return {name: replace(self, answer=summands[name].worked(), losses=None) for name in names}

    @property
    def product(self) -> "WorkingView":
        """The view whose factors the cards show: this one or, under AODE, the first parent's."""
        return next(iter(self.branches.values()), self)

    def hue(self, k: int) -> int:
        return self.hues[k] if self.hues else k


def leading_classes(answer: Answer, most: int = FEW_CLASSES) -> list[int]:
    """Return the positions of the likeliest classes, in the classes' own order."""
    logs = list(answer.log_joint.values())
    likeliest_first = sorted(range(len(logs)), key=lambda k: -logs[k])
    return sorted(likeliest_first[:most])


def working(view: WorkingView) -> Group:
    box = div(".working")
    if view.revealed is not None:
        return Group(box, [products(view), p(".verdict")[_("Which class?")]])
    # A decision under losses has the last word, and may differ from the likeliest class.
    decision = view.described.decision
    paragraph = p(".verdict.superseded" if decision else ".verdict", role="status")
    verdict = not view.answer.undefined and paragraph[view.described.verdict]
    return Group(box, [products(view), posteriors(view), verdict, deciding(decision)])


def named_factors(view: WorkingView) -> Node:
    """State each factor of each product by name. On screen, the names are tooltips."""
    if view.branches:
        return [
            [Subheading(_("With “{name}” as the parent", name=name)), named_factors(branch)]
            for name, branch in view.branches.items()
        ]
    factors = [factor for product in view.described.products for factor in product.factors]
    return Formulas([line for factor in factors for line in _stated(factor)])


def _stated(factor: Multiplicand) -> list[str]:
    """State a factor, after each of its parts if it is itself a product."""
    if not factor.parts:
        return [f"{factor.name} = {factor.value}"]
    parts = [f"{part.name} = {part.value}" for part in factor.parts]
    multiplied = " × ".join(part.raised for part in factor.parts)
    return [*parts, f"{factor.name} = {multiplied} = {factor.value}"]


def _class_chip(view: WorkingView, k: int, left_side: str) -> Element:
    """Label a class's line. In text the label is `left_side`, with y=… in place of its {}."""
    label = equals("y", view.labels[k])
    return chip(view.hue(k), label, exported=left_side.format(label))


def products(view: WorkingView) -> Node:
    if view.answer.is_learnt:
        return _products(view, _("Score"), f"s(y) = {view.described.formula}", "s({}) =")
    if not view.branches:
        return _products(
            view, _("Prior × likelihood"), f"p(x, y) = {view.described.formula}", "p(x, {}) ="
        )
    branches = [
        _products(
            branch, _("With “{name}” as the parent", name=name), branch.described.formula, "{}:"
        )
        for name, branch in view.branches.items()
    ]
    return [branches, view.revealed is None and _means(view)]


def _products(view: WorkingView, title: str, formula: str, left_side: str) -> Node:
    lines = [
        [_class_chip(view, product.k, left_side), _product(view, product)]
        for product in view.described.products
    ]
    has_density = any(term.is_density for term in view.answer.terms)
    densities = _("A factor in italics is a density, not a probability: it can exceed 1.")
    summed = [name for term in view.answer.terms for name in term.summed]
    sums = _("Unknown parents are summed over: {names}.", names=abbreviated_list(summed))
    return [
        Subheading(title, [formula]),
        Formulas(lines, div(".products")),
        has_density and view.choosable and p(".aside")[densities],
        bool(summed) and p(".aside")[sums],
    ]


def _means(view: WorkingView) -> Node:
    means = describe_means(view.answer, view.parents, view.classes)
    lines = [[_class_chip(view, mean.k, "p(x, {}) ="), _mean(view, mean)] for mean in means]
    can_choose = view.choosable and len(view.branches) < len(view.parents)
    hint = _("Choose a number to see its product.") if can_choose else ""
    return [
        Subheading(_("Mean over the parents"), ["p(x, y)", hint]),
        Formulas(lines, div(".products")),
    ]


def _mean(view: WorkingView, mean: Mean) -> Element:
    parts: list[Node] = []
    for name, value in mean.addends.items():
        title = _("With “{name}” as the parent", name=name)
        addend = span(".factor", title=title)
        if view.choosable and len(view.branches) == 1:
            addend = act(".factor", "parent", name, title=title, pressed=name in view.branches)
        parts += [" + " if parts else "", addend[value]]
    if mean.rest:
        others = _("other columns: {count}", count=mean.count - len(mean.addends))
        parts += [" + ", span(".whole")[mean.rest, " ", span(".aside")[f"({others})"]]]
    line = div(".product", style=tint(view.hue(mean.k)))
    return line["(", parts, f") ÷ {mean.count} ", _result(mean)]


def _result(of: Product | Mean) -> Element:
    relation = of.relation and f"{of.relation} "
    return span(".whole")[relation, b[of.value], of.also and span(".aside")[f" {of.also}"]]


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
        if view.answer.is_learnt:
            others = _("other factors: {count}", count=len(rest.term.parts))
        parts += [" × ", span(".whole")[rest.value, " ", span(".aside")[f"({others})"]]]
    return line[parts, " ", _result(product)]


def _factor(view: WorkingView, factor: Multiplicand) -> Element:
    term, look = factor.term, ".factor"
    if term.is_density:
        look += ".density"
    if term.ratios and not term.ratios[factor.k].numerator:
        look += ".zero"
    pressed = Place(factor.label, term.column) == view.chosen
    element = act(look, "factor", factor.label, term.column, title=factor.name, pressed=pressed)
    if not view.choosable or term.parts or term.is_score:
        element = span(look, title=factor.name)
    if not factor.exponent:
        return element[factor.value]
    exponent = sup(data_text=f"^{factor.exponent}")[factor.exponent]
    return span(".whole")["(", element[factor.value], ")", exponent]


def posteriors(view: WorkingView) -> Node:
    described = view.described
    if not described.posteriors:
        return None
    formula = "p(y|x) = s(y) ÷ Σ s(y)" if view.answer.is_learnt else "p(y|x) = p(x, y) ÷ p(x)"
    heading = Subheading(_("Posterior"), [formula, described.evidence])
    lines = [_posterior(view, posterior) for posterior in described.posteriors]
    return [heading, Formulas(lines, div(".posteriors"))]


def _posterior(view: WorkingView, posterior: Posterior) -> Node:
    return [
        _class_chip(view, posterior.k, "p({} | x) ="),
        span(".division")[posterior.division],
        span(".bar", style=tint(view.hue(posterior.k)))[span(style=f"width:{posterior.share:.2%}")],
        b(".percent", data_text=f"({posterior.percent})")[posterior.percent],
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
        [span[rule.choice], span[span(".whole")[rule.posterior], _equivalent(rule.ratio)]]
        for rule in decision.rules
    ]
    content: list[Node] = [
        bool(risks) and [Subheading(_("Risk"), [FORMULA]), Formulas(risks, div(".risks"))],
        p(".verdict", role="status")[decision.verdict],
        bool(rules)
        and [Subheading(_("Threshold"), [decision.ratio]), Formulas(rules, div(".risks"))],
        [p(".note")[note] for note in decision.notes],
    ]
    return Group(div(".deciding"), content)


def _equivalent(condition: str) -> Node:
    return condition and [" ", span(".whole")[span(".same")["⇔"], " ", condition]]
