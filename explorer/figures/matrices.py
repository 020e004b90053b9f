"""How vectors and matrices are written, and the lines of a calculation with them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from htpy import Node, div, span

from explorer.figures import numbers
from explorer.figures.document import Formulas, Group
from explorer.models.algebra.ratio import log
from explorer.models.core.answer import Number
from explorer.models.factors.moments import FEW_COLUMNS, Numbers
from explorer.tables.cells import Floats

DIGITS = 5
EXACT_DIGITS = 8  # of a decimal that ends
READABLE = 10_000  # the limit of a denominator


@dataclass(frozen=True)
class Written:
    """A number, a vector or a matrix as it is printed, and whether that loses nothing."""

    text: Node
    is_exact: bool
    bare: Node = None  # without the brackets that only a product or a sum needs

    @property
    def result(self) -> Node:
        """The end of a calculation, with = or ≈ before it."""
        return ["= " if self.is_exact else "≈ ", self.bare or self.text]

    def named(self, name: str) -> Node:
        return [name, " ", self.result]


def scalar(value: Number, digits: int = DIGITS) -> Written:
    """Write a short fraction or a short decimal exactly, and round anything else."""
    sign = "−" if value < 0 else ""
    size = -value if value < 0 else value
    if not isinstance(size, Fraction):
        text = numbers.decimal(size, digits) if math.isfinite(size) else "∞"
        return Written(sign + text, not size)
    if size and not 1e-15 < size < 1e15:
        return Written(sign + numbers.from_log(log(size), digits), False)
    is_short_decimal = numbers.relation(size, EXACT_DIGITS) == "="
    fraction = numbers.exact(size, READABLE)
    if is_short_decimal and (not fraction or size.denominator % 5 == 0):
        return Written(sign + numbers.decimal(size, EXACT_DIGITS), True)
    return Written(sign + (fraction or numbers.decimal(size, digits)), bool(fraction))


def operand(value: Number, digits: int = DIGITS) -> str:
    """Write a number, in brackets if it has a sign or an operator of its own."""
    text = str(scalar(value, digits).text)
    return f"({text})" if set(text) & set("−/×") else text


def vector(values: Numbers, digits: int = DIGITS) -> Written:
    """Write a vector in a row. A long one is cut short, and one of one entry is that number."""
    entries = [scalar(value, digits) for value in values[:FEW_COLUMNS]]
    texts = [str(entry.text) for entry in entries] + ["…"] * (len(values) > FEW_COLUMNS)
    if len(values) == 1:
        return Written(operand(values[0], digits), entries[0].is_exact, texts[0])
    return Written(f"({', '.join(texts)})", all(entry.is_exact for entry in entries))


def matrix(values: Numbers, digits: int = DIGITS) -> Written:
    if len(values) == 1:
        return vector(values[0], digits)
    entries = [[scalar(value, digits) for value in row] for row in values]
    in_text = ", ".join(f"[{', '.join(str(entry.text) for entry in row)}]" for row in entries)
    style = f"grid-template-columns:repeat({len(values)},auto)"
    cells = [entry for row in entries for entry in row]
    grid = span(".matrix", style=style, data_text=f"[{in_text}]")
    return Written(grid[[span[cell.text] for cell in cells]], all(c.is_exact for c in cells))


def digits_for(mean: Numbers, deviations: Floats) -> int:
    """Choose digits enough to tell a mean from a point that is a small part of a deviation away."""
    deviations_out = float((abs(mean.astype(float)) / deviations).max())
    return min(15, DIGITS + int(np.log10(max(deviations_out / 10, 1))))


def added(terms: Iterable[Node]) -> list[Node]:
    """Put a plus before each term but the first."""
    return [["+ " if j else "", term] for j, term in enumerate(terms)]


def steps(lines: Iterable[Sequence[Node]]) -> Group:
    """Lay out lines of working, each of which may wrap between its pieces."""
    laid_out: list[Node] = [
        [[span(".whole")[piece], " "] for piece in line if piece] for line in lines if line
    ]
    return Group(div(".matrix-steps"), Formulas(laid_out))
