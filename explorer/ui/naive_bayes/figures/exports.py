"""The working to take away: LaTeX and Markdown. Users' text stays text in both."""

import re
from collections.abc import Callable

from explorer.figures.description import (
    Multiplicand,
    Product,
    Working,
    describe_whole,
    equals,
)
from explorer.locales import _
from explorer.models.core.answer import Answer

_TEX = {
    **{mark: f"\\{mark}" for mark in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "-": "{-}",
    "×": r"$\times$",
    "≈": r"$\approx$",
    "÷": r"$\div$",
    "−": "$-$",
    "α": r"$\alpha$",
    "∞": r"$\infty$",
    **{
        mark: f"\\textsuperscript{{{plain}}}"
        for mark, plain in zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", [*"0123456789", "$-$"], strict=True)
    },
}


def _sections(working: Working) -> list[tuple[str, list[str]]]:
    products = [(_("Class {label}", label=p.label), _product(p)) for p in working.products]
    divisions = [
        f"p({equals('y', p.label)} | x) = {p.division} ({p.percent})" for p in working.posteriors
    ]
    conclusion = [working.evidence, *divisions, working.verdict, *working.notes]
    return [
        (_("Naive Bayes"), working.facts),
        *products,
        (_("Posterior"), [line for line in conclusion if line]),
    ]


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


def _document(
    answer: Answer, escape: Callable[[str], str], heading: str, item: str, end: str
) -> str:
    return "".join(
        heading % escape(title) + "".join(item % escape(line) for line in lines) + end
        for title, lines in _sections(describe_whole(answer))
    )


def markdown(answer: Answer) -> str:
    def escape(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>#$&~!:@]", r"\\\g<0>", text)

    return _document(answer, escape, "## %s\n\n", "- %s\n", "\n")


def latex(answer: Answer) -> str:
    def escape(text: str) -> str:
        return "".join(_TEX.get(mark, mark) for mark in text if mark.isprintable())

    body = _document(
        answer, escape, "\\subsection*{%s}\n\\begin{itemize}\n", "\\item{} %s\n", "\\end{itemize}\n"
    )
    kind = "ctexart" if re.search("[\u3000-\u9fff]", body) else "article"
    opening = f"% Compile with xelatex.\n\\documentclass{{{kind}}}\n\\begin{{document}}\n"
    return f"{opening}{body}\\end{{document}}\n"
