"""Titled lists of lines, as LaTeX or as Markdown. Users' text stays text in both."""

import re
from collections.abc import Callable

Section = tuple[str, list[str]]  # a title and its lines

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
    "β": r"$\beta$",
    "γ": r"$\gamma$",
    "δ": r"$\delta$",
    "λ": r"$\lambda$",
    "π": r"$\pi$",
    "␣": r"\textvisiblespace{}",
    "ₙ": r"\textsubscript{n}",
    "ₜ": r"\textsubscript{t}",
    "₋": r"\textsubscript{$-$}",
    "₊": r"\textsubscript{+}",
    "Λ": r"$\Lambda$",
    "μ": r"$\mu$",
    "σ": r"$\sigma$",
    "Σ": r"$\Sigma$",
    "⇔": r"$\Leftrightarrow$",
    "→": r"$\rightarrow$",
    "←": r"$\leftarrow$",
    "∝": r"$\propto$",
    **{mark: f"\\textsubscript{{{digit}}}" for digit, mark in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    "·": r"$\cdot$",
    "∞": r"$\infty$",
    **{
        mark: f"\\textsuperscript{{{plain}}}"
        for mark, plain in zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", [*"0123456789", "$-$"], strict=True)
    },
}


def _document(
    sections: list[Section], escape: Callable[[str], str], heading: str, item: str, end: str
) -> str:
    return "".join(
        heading % escape(title) + "".join(item % escape(line) for line in lines) + end
        for title, lines in sections
    )


def as_markdown(sections: list[Section]) -> str:
    def escape(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>#$&~!:@]", r"\\\g<0>", text)

    return _document(sections, escape, "## %s\n\n", "- %s\n", "\n")


def as_latex(sections: list[Section]) -> str:
    def escape(text: str) -> str:
        return "".join(_TEX.get(mark, mark) for mark in text if mark.isprintable())

    body = _document(
        sections,
        escape,
        "\\subsection*{%s}\n\\begin{itemize}\n",
        "\\item{} %s\n",
        "\\end{itemize}\n",
    )
    kind = "ctexart" if re.search("[\u3000-\u9fff]", body) else "article"
    opening = f"% Compile with xelatex.\n\\documentclass{{{kind}}}\n\\begin{{document}}\n"
    return f"{opening}{body}\\end{{document}}\n"
