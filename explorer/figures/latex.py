"""Render a document as LaTeX, for xelatex. Users' text is escaped, so that it stays text."""

import re
from unicodedata import east_asian_width

from explorer.figures.document import (
    Document,
    Formulas,
    Heading,
    Leaf,
    Paragraph,
    Subheading,
    Table,
    plain_text,
)

LINE_WIDTH = 84  # characters of a table that fit across the page
WIDEST_CELL = 34  # characters, beyond which a cell is wrapped

_MATH = (
    "α alpha β beta γ gamma δ delta ε varepsilon ζ zeta η eta θ theta ι iota κ kappa λ lambda μ mu "
    "ν nu ξ xi π pi ρ rho σ sigma τ tau υ upsilon φ varphi χ chi ψ psi ω omega Γ Gamma Δ Delta "
    "Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Φ Phi Ψ Psi Ω Omega × times ÷ div · cdot ≈ approx ≠ neq "
    "≤ leq ⩽ leq ≦ leq ≥ geq ⩾ geq ≧ geq ∝ propto ∞ infty ∈ in ∩ cap ∪ cup ∧ wedge ∨ vee √ surd "
    "∏ prod ⊥ perp ′ prime ⇔ Leftrightarrow ⇒ Rightarrow → rightarrow ← leftarrow "
    "↓ downarrow ± pm ✓ checkmark ● bullet ▲ blacktriangle ■ blacksquare ◆ blacklozenge "
    "▼ blacktriangledown ★ bigstar"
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
    "✗": r"$\times$",
    "\N{NO-BREAK SPACE}": "~",
    "␣": r"\textvisiblespace{}",
    "ᵀ": r"\textsuperscript{T}",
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

_PACKAGES = "\\usepackage[margin=2cm]{geometry}\n\\usepackage{amssymb,longtable,parskip}\n"
# xelatex would print nothing at all for a character that its font lacks.
_OR_CODE = (
    "% A character that the font lacks is printed as its code. Choose a font with \\setmainfont.\n"
    "\\newcommand{\\orcode}[2]"
    '{\\iffontchar\\font"#2 #1\\else[U+#2]\\wlog{No glyph: U+#2}\\fi}\n'
)
_CHINESE = re.compile("[\u3000-\u303f\u4e00-\u9fff\uff00-\uffef]")
_LATIN = re.compile("[ -ž–—‘’“”…€]")


def as_latex(document: Document) -> str:
    title = f"\\section*{{{_escaped(plain_text(document.title))}}}"
    body = "\n\n".join([title, *map(_block, document.leaves())])
    kind = "ctexart" if _CHINESE.search(body) else "article"
    macros = _OR_CODE if "\\orcode{" in body else ""
    preamble = f"% Compile with xelatex.\n\\documentclass{{{kind}}}\n{_PACKAGES}{macros}"
    return f"{preamble}\\begin{{document}}\n\\raggedright\n{body}\n\\end{{document}}\n"


def _block(block: Leaf) -> str:
    match block:
        case Heading():
            return f"\\subsection*{{{_escaped(plain_text(block.text))}}}"
        case Subheading():
            return f"\\subsubsection*{{{_escaped(plain_text(block.text))}}}"
        case Paragraph():
            return _escaped(plain_text(block.text))
        case Formulas():
            items = [f"\\item{{}} {_escaped(text)}" for text in block.texts()]
            return "\n".join([r"\begin{itemize}", *items, r"\end{itemize}"])
        case Table():
            return _table(block)


def _table(table: Table) -> str:
    """Write a table. One that is too wide is split into several, which repeat its first column."""
    rows = table.texts()
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    taken = [min(width, WIDEST_CELL) + 3 for width in widths]  # with the gap between columns
    parts = [[0]]
    for j in range(1, len(widths)):
        if len(parts[-1]) > 1 and sum(taken[k] for k in [*parts[-1], j]) > LINE_WIDTH:
            parts.append([0])
        parts[-1].append(j)
    title = _escaped(plain_text(table.title))
    lines = [f"\\subsubsection*{{{title}}}"] if title else []
    for columns in parts:
        layout = "".join("l" if widths[j] <= WIDEST_CELL else "p{6cm}" for j in columns)
        # The braces keep a row's leading [ or * from being read as an option of the \\ before it.
        head, *body = [
            "{}" + " & ".join(_escaped(row[j]) for j in columns) + r" \\" for row in rows
        ]
        opening = f"\\begin{{longtable}}[l]{{{layout}}}"
        lines += [opening, head, r"\hline\endhead", *body, r"\end{longtable}"]
    return "\n".join(lines)


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(character) == "W") for character in text)


def _escaped(text: str) -> str:
    return "".join(_in_tex(mark) for mark in text if mark.isprintable() or mark in _TEX)


def _in_tex(mark: str) -> str:
    if mark in _TEX or _LATIN.match(mark) or _CHINESE.match(mark):
        return _TEX.get(mark, mark)
    return f"\\orcode{{{mark}}}{{{ord(mark):04X}}}"
