"""The working to take away: LaTeX and Markdown. Users' text stays text in both."""

import re
from collections.abc import Callable

from explorer.figures import numbers
from explorer.figures.working import equals, probability, verdict_sentence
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
    "÷": r"$\div$",
    "−": "$-$",
    "α": r"$\alpha$",
    "∞": r"$\infty$",
    **{
        mark: f"\\textsuperscript{{{plain}}}"
        for mark, plain in zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", [*"0123456789", "$-$"], strict=True)
    },
}


def _sections(answer: Answer) -> list[tuple[str, list[str]]]:
    parts = [part for term in answer.terms for part in [term, *term.parts]]
    alpha = max(ratio.alpha for part in parts for ratio in part.ratios or ())
    asked = [equals(name, value) for name, value in answer.given.items()]
    return [
        (_("Naive Bayes"), [*asked, f"α = {numbers.count(alpha)}"]),
        *((_("Class {label}", label=label), _lines(answer, label)) for label in answer.joint),
        (_("Posterior"), [verdict_sentence(answer), *map(_, answer.notes)]),
    ]


def _lines(answer: Answer, label: str) -> list[str]:
    k = list(answer.joint).index(label)
    named = [p for term in answer.terms for p in [*term.parts, term] if p.given or p is term]
    lines = [f"{probability(term, label)} = {numbers.factor(term, k)}" for term in named]
    factors = " × ".join(numbers.factor(term, k) for term in answer.terms)
    joint = numbers.product(answer.joint[label], answer.log_joint[label])
    lines.append(f"p(x, y) = {factors} = {joint}")
    if answer.posterior:
        total = numbers.product(answer.evidence, answer.log_evidence)
        division = numbers.division(joint, total)
        steps = [division, numbers.exact(answer.posterior[label]), numbers.posterior(answer, label)]
        lines.append(f"p(y | x) = {' = '.join(filter(None, steps))}")
    return lines


def _document(
    answer: Answer, escape: Callable[[str], str], heading: str, item: str, end: str
) -> str:
    return "".join(
        heading % escape(title) + "".join(item % escape(line) for line in lines) + end
        for title, lines in _sections(answer)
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
