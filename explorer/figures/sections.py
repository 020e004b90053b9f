"""Titled lists of lines, as LaTeX or as Markdown. Users' text stays text in both."""

import re
from collections.abc import Callable

Section = tuple[str, list[str]]  # a title and its lines

_MATH = (
    "α alpha β beta γ gamma δ delta ε varepsilon ζ zeta η eta θ theta ι iota κ kappa λ lambda μ mu "
    "ν nu ξ xi π pi ρ rho σ sigma τ tau υ upsilon φ varphi χ chi ψ psi ω omega Γ Gamma Δ Delta "
    "Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Φ Phi Ψ Psi Ω Omega × times ÷ div · cdot ≈ approx ≠ neq "
    "≤ leq ⩽ leq ≦ leq ≥ geq ⩾ geq ≧ geq ∝ propto ∞ infty ∈ in ∩ cap ∪ cup ∧ wedge ∨ vee √ surd "
    "⊥ perp ′ prime ⇔ Leftrightarrow ⇒ Rightarrow → rightarrow ← leftarrow"
)
_TEX = {
    **{mark: f"$\\{name}$" for mark, name in re.findall(r"(\S) (\w+)", _MATH)},
    **{mark: f"\\{mark}" for mark in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "-": "{-}",
    "−": "$-$",
    "␣": r"\textvisiblespace{}",
    "ₙ": r"\textsubscript{n}",
    "ₜ": r"\textsubscript{t}",
    "₋": r"\textsubscript{$-$}",
    "₊": r"\textsubscript{+}",
    **{mark: f"\\textsubscript{{{digit}}}" for digit, mark in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{
        mark: f"\\textsuperscript{{{plain}}}"
        for mark, plain in zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", [*"0123456789", "$-$"], strict=True)
    },
}

# xelatex would print nothing at all for a character that its font lacks.
_OR_CODE = (
    "% A character that the font lacks is printed as its code. Choose a font with \\setmainfont.\n"
    '\\newcommand{\\orcode}[2]{\\iffontchar\\font"#2 #1\\else[U+#2]\\fi}\n'
)
_CHINESE = re.compile("[\u3000-\u303f\u4e00-\u9fff\uff00-\uffef]")
_LATIN = re.compile("[ -ž–—‘’“”…€]")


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
        return "".join(_in_tex(mark) for mark in text if mark.isprintable())

    body = _document(
        sections,
        escape,
        "\\subsection*{%s}\n\\begin{itemize}\n",
        "\\item{} %s\n",
        "\\end{itemize}\n",
    )
    kind = "ctexart" if _CHINESE.search(body) else "article"
    macros = _OR_CODE if "\\orcode{" in body else ""
    opening = f"% Compile with xelatex.\n\\documentclass{{{kind}}}\n{macros}\\begin{{document}}\n"
    return f"{opening}{body}\\end{{document}}\n"


def _in_tex(mark: str) -> str:
    if mark in _TEX or _LATIN.match(mark) or _CHINESE.match(mark):
        return _TEX.get(mark, mark)
    return f"\\orcode{{{mark}}}{{{ord(mark):04X}}}"
