"""The working of one answer: the formula, each class's product, the division, the verdict."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass

from htpy import Element, Node, b, div, p, span

from explorer.figures import numbers
from explorer.figures.actions import act
from explorer.figures.palette import chip, tint
from explorer.locales import _
from explorer.models.classifiers.insight import Place, folded
from explorer.models.core.answer import Answer, Term
from explorer.tables.table import some

FEW_CLASSES = 5


@dataclass(frozen=True)
class Working:
    answer: Answer
    symbols: Mapping[str, str]  # by column
    columns: Sequence[str]  # those on show; the others are folded into one factor
    classes: Sequence[int]  # positions of the classes on show
    _keywords: KW_ONLY
    chosen: Place | None = None
    choosable: bool = True
    hues: Sequence[int] = ()  # each class's place in the palette, where some classes are absent
    undefined: Sequence[str] = ()  # classes whose product has a 0/0
    revealed: int | None = None  # terms on show, then one more for the product; None shows all

    def hue(self, k: int) -> int:
        return self.hues[k] if self.hues else k

    @property
    def labels(self) -> list[str]:
        return list(self.answer.joint)


def leading_classes(answer: Answer, most: int = FEW_CLASSES) -> list[int]:
    logs = list(answer.log_joint.values())
    return sorted(sorted(range(len(logs)), key=lambda k: -logs[k])[:most])


def equals(name: str, value: str) -> str:
    """Spaced where the value begins with a sign, since y=>50K would mislead."""
    return f"{name} = {value}" if value[:1] in "<>=≤≥" else f"{name}={value}"


def probability(term: Term, label: str) -> str:
    """A term's name, in the table's own words."""
    given = ", ".join(
        equals(name, value if len(value) < 80 else f"{value[:70]}…")
        for name, value in term.given.items()
    )
    conditions = ", ".join(equals(*pair) for pair in [*term.parents.items(), ("y", label)])
    return f"p({given} | {conditions})" if given else f"p({conditions})"


def working(view: Working) -> Element:
    if view.revealed is not None:
        return div(".working")[products(view), p(".verdict")[_("Which class?")]]
    return div(".working")[products(view), posteriors(view), verdict(view.answer)]


def products(view: Working) -> Node:
    terms, rest = folded(view.answer, view.columns)
    formula = " × ".join([_symbol(term, view) for term in terms] + ["…"] * bool(rest))
    heading = p(".formula")[b[_("Prior × likelihood")], span[f"p(x, y) = {formula}"]]
    lines = [
        [chip(view.hue(k), equals("y", view.labels[k])), _product(view, terms, rest, k)]
        for k in view.classes
    ]
    has_density = any(term.is_density for term in view.answer.terms)
    return [
        heading,
        div(".products")[lines],
        has_density
        and view.choosable
        and p(".aside")[_("A factor in italics is a density, not a probability: it can exceed 1.")],
    ]


def _symbol(term: Term, view: Working) -> str:
    given, parents = (
        [view.symbols[name] for name in names] for names in (term.given, term.parents)
    )
    return f"p({', '.join(given)}|{', '.join([*parents, 'y'])})" if given else "p(y)"


def _product(view: Working, terms: list[Term], rest: Term | None, k: int) -> Element:
    label = view.labels[k]
    parts: list[Node] = []
    shown = len(terms) + 1 if view.revealed is None else view.revealed
    for j, term in enumerate(terms):
        parts += [
            " × " if parts else "",
            _factor(view, term, k) if j < shown else span(".factor.hidden")["?"],
        ]
    if shown <= len(terms):
        return div(".product", style=tint(view.hue(k)))[parts, " = ?"]
    if rest:
        others = _("other columns: {count}", count=len(rest.given))
        parts += [
            " × ",
            span(".whole")[numbers.factor(rest, k), " ", span(".aside")[f"({others})"]],
        ]
    value, log = view.answer.joint[label], view.answer.log_joint[label]
    short, exact = numbers.short_decimal(value), numbers.exact(value)
    result: Node
    if label in view.undefined:
        result = b[_("is undefined")]
    elif log == -math.inf:
        result = ["= ", b["0"]]
    elif short:
        result = ["= ", b[short], exact not in (None, short) and span(".aside")[f" = {exact}"]]
    elif exact:
        result = ["= ", b[exact], span(".aside")[f" ≈ {numbers.from_log(log)}"]]
    else:
        result = ["≈ ", b[numbers.from_log(log)]]
    return div(".product", style=tint(view.hue(k)))[parts, " ", span(".whole")[result]]


def _factor(view: Working, term: Term, k: int) -> Element:
    place = Place(view.labels[k], term.column)
    zero = term.ratios is not None and not term.ratios[k].numerator
    classes = ".factor" + ".density" * term.is_density + ".zero" * zero
    name, text = probability(term, place.label), numbers.factor(term, k)
    if not view.choosable or term.parts:
        return span(classes, title=name)[text]
    pressed = place == view.chosen
    return act(classes, "factor", place.label, place.column, title=name, pressed=pressed)[text]


def posteriors(view: Working) -> Node:
    answer = view.answer
    if not answer.posterior:
        return None
    parts = [numbers.product(answer.joint[y], answer.log_joint[y]) for y in view.labels]
    total = numbers.product(answer.evidence, answer.log_evidence)
    # Fractions and decimals are not mixed in one sum.
    if len({"/" in text for text in [*parts, total] if text not in ("0", "1")}) > 1:
        parts = [numbers.from_log(log) for log in answer.log_joint.values()]
        total = numbers.from_log(answer.log_evidence)
    addends = [parts[k] for k in view.classes] + ["…"] * (len(view.classes) < len(parts))
    lines = []
    for k in view.classes:
        value = answer.posterior[view.labels[k]]
        exact = numbers.exact(value)
        lines.append(
            [
                chip(view.hue(k), equals("y", view.labels[k])),
                span(".division")[numbers.division(parts[k], total), exact and f" = {exact}"],
                span(".bar", style=tint(view.hue(k)))[span(style=f"width:{float(value):.2%}")],
                b(".percent")[numbers.posterior(answer, view.labels[k])],
            ]
        )
    return [
        p(".formula")[
            b[_("Posterior")],
            span["p(y|x) = p(x, y) ÷ p(x)"],
            span[f"p(x) = {' + '.join(addends)} = {total}"],
        ],
        div(".posteriors")[lines],
    ]


def verdict(answer: Answer) -> Element:
    return p(".verdict", role="status")[verdict_sentence(answer)]


def verdict_sentence(answer: Answer) -> str:
    if not answer.best:
        sentence = _("There is no answer: every product is zero, and 0 ÷ 0 is undefined.")
    elif len(answer.terms) == 1:
        sentence = _("No feature is known, so this is only the prior. Fill in the query above.")
    elif len(answer.best) > 1:
        sentence = _(
            "A tie: classes {labels} have the same product, so the model cannot choose.",
            labels=some(answer.best),
        )
    else:
        sentence = _(
            "The answer is class {label}, with a posterior of {percent}.",
            label=answer.best[0],
            percent=numbers.posterior(answer, answer.best[0]),
        )
    return sentence
