"""The working to take away: LaTeX and Markdown. Users' text stays text in both."""

from collections.abc import Sequence

from explorer.figures.averaging import Mean, describe_means
from explorer.figures.description import (
    Multiplicand,
    Product,
    Working,
    describe_whole,
    equals,
)
from explorer.figures.equation import Equation
from explorer.figures.risks import FORMULA, Decision
from explorer.figures.sections import Section, as_latex, as_markdown
from explorer.locales import _
from explorer.models.core.answer import Answer
from explorer.models.core.losses import Losses

WRITTEN_PARENTS = 20  # of AODE's. Each has a line for each column and class


def _sections(answer: Answer, losses: Losses | None, title: str) -> list[Section]:
    working = describe_whole(answer, losses)
    products = _averaging(answer) if answer.summands else _products(working)
    divisions = [
        f"p({equals('y', p.label)} | x) = {p.division} ({p.percent})" for p in working.posteriors
    ]
    conclusion = [working.evidence, *divisions, working.verdict, *working.notes]
    return [
        (title or _("Naive Bayes"), working.facts),
        *products,
        (_("Posterior"), [line for line in conclusion if line]),
        *(_deciding(working.decision) if working.decision else []),
    ]


def _products(working: Working) -> list[Section]:
    return [
        (_("Class {label}", label=own.label), _product(own, f"p(x, {equals('y', own.label)})"))
        for own in working.products
    ]


def _averaging(answer: Answer) -> list[Section]:
    """Write out each of AODE's products, and then their mean."""
    parents = list(answer.summands)
    sections = []
    for name in parents[:WRITTEN_PARENTS]:
        products = describe_whole(answer.summands[name].worked()).products
        lines = [
            line
            for own in products
            for line in _product(own, _("product of class {label}", label=own.label))
        ]
        sections.append((_("With “{name}” as the parent", name=name), lines))
    means = [
        f"p(x, {equals('y', own.label)}) = ({' + '.join(own.addends.values())}) ÷ {own.count} "
        + _result(own)
        for own in describe_means(answer, parents, range(len(answer.joint)))
    ]
    return [*sections, (_("Mean over the parents"), means)]


def _deciding(decision: Decision) -> list[Section]:
    risks = [f"R({risk.action} | x) = {risk.sum} {risk.value}" for risk in decision.risks]
    conclusion = [FORMULA, *risks, decision.verdict]
    if not decision.rules:
        return [(_("Risk"), [*conclusion, *decision.notes])]
    rules = [
        f"{rule.choice} {' ⇔ '.join(filter(None, [rule.posterior, rule.ratio]))}"
        for rule in decision.rules
    ]
    lines = [line for line in [decision.ratio, *rules, *decision.notes] if line]
    return [(_("Risk"), conclusion), (_("Threshold"), lines)]


def equation_section(equation: Equation) -> Section:
    lines = [*map(str, equation.lines), *equation.notes]
    for source in equation.sources:
        for header, *cells in source.rows:
            named = zip(source.heads, cells, strict=True)
            listed = ", ".join(f"{head} = {cell}" for head, cell in named)
            is_worked = not source.heads[0]  # a sum by hand, and then its value
            lines.append(f"{source.title}, {header}: {' = '.join(cells) if is_worked else listed}")
        if source.note:
            lines.append(f"{source.title}: {source.note}")
    return _("The equation"), lines


def _product(product: Product, name: str) -> list[str]:
    lines = [line for factor in product.factors for line in _factor(factor)]
    factors = " × ".join(factor.value for factor in product.factors)
    return [*lines, f"{name} = {factors} {_result(product)}"]


def _result(of: Product | Mean) -> str:
    return f"{of.relation} {of.value} {of.also}".strip()


def _factor(factor: Multiplicand) -> list[str]:
    """State a factor, after each of its parts if it is itself a product."""
    if not factor.parts:
        return [f"{factor.name} = {factor.value}"]
    parts = [f"{part.name} = {part.value}" for part in factor.parts]
    multiplied = " × ".join(part.raised for part in factor.parts)
    return [*parts, f"{factor.name} = {multiplied} = {factor.value}"]


def markdown(
    answer: Answer, losses: Losses | None = None, more: Sequence[Section] = (), title: str = ""
) -> str:
    return as_markdown([*_sections(answer, losses, title), *more])


def latex(
    answer: Answer, losses: Losses | None = None, more: Sequence[Section] = (), title: str = ""
) -> str:
    return as_latex([*_sections(answer, losses, title), *more])
