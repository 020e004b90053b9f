"""The working to take away: LaTeX and Markdown. Users' text stays text in both."""

from collections.abc import Sequence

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


def _sections(working: Working) -> list[Section]:
    products = [(_("Class {label}", label=p.label), _product(p)) for p in working.products]
    divisions = [
        f"p({equals('y', p.label)} | x) = {p.division} ({p.percent})" for p in working.posteriors
    ]
    conclusion = [working.evidence, *divisions, working.verdict, *working.notes]
    return [
        (_("Naive Bayes"), working.facts),
        *products,
        (_("Posterior"), [line for line in conclusion if line]),
        *(_deciding(working.decision) if working.decision else []),
    ]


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


def _product(product: Product) -> list[str]:
    lines = [line for factor in product.factors for line in _factor(factor)]
    factors = " × ".join(factor.value for factor in product.factors)
    result = f"{product.relation} {product.value} {product.also}".strip()
    return [*lines, f"p(x, {equals('y', product.label)}) = {factors} {result}"]


def _factor(factor: Multiplicand) -> list[str]:
    """State a factor, after each of its parts if it is itself a product."""
    if not factor.parts:
        return [f"{factor.name} = {factor.value}"]
    parts = [f"{part.name} = {part.value}" for part in factor.parts]
    multiplied = " × ".join(part.raised for part in factor.parts)
    return [*parts, f"{factor.name} = {multiplied} = {factor.value}"]


def markdown(answer: Answer, losses: Losses | None = None, more: Sequence[Section] = ()) -> str:
    return as_markdown([*_sections(describe_whole(answer, losses)), *more])


def latex(answer: Answer, losses: Losses | None = None, more: Sequence[Section] = ()) -> str:
    return as_latex([*_sections(describe_whole(answer, losses)), *more])
