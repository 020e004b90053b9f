"""How numbers are written, the same on every page."""

import math
import re
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction

from htpy import Node, span

from explorer.models.algebra import ratio as ratios
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.answer import Answer, Number, Term

READABLE = 100_000  # a larger denominator tells the eye nothing
LONG = 10**15  # the same limit for chains and networks, whose homework has longer fractions
SMALLEST_PLAIN = 1e-4  # a smaller number is written with a power of ten
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LOWERED = str.maketrans("0123456789⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉" * 2)


def superscript(number: int) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def symbols(features: Iterable[str]) -> dict[str, str]:
    """Name the features x¹, x², … in the table's order."""
    return {name: f"x{superscript(j)}" for j, name in enumerate(features, 1)}


def feature_label(symbol: str, name: str) -> str:
    """Put a feature's symbol before its name, unless the name is only that symbol, as x1 is."""
    return name if name.translate(_SUPERSCRIPTS) == symbol else f"{symbol} {name}"


def subscripted(features: Sequence[str]) -> dict[str, str]:
    """Write features named x1 or x¹ as x₁, so that an index cannot be read as a power.

    Without an x¹ beside it, x² may be a true square, and keeps its name.
    """
    indexed = "[xX][0-9⁰¹²³⁴-⁹]+" if {"x¹", "X¹"} & set(features) else "[xX][0-9]+"
    names = [name.translate(_LOWERED) if re.fullmatch(indexed, name) else name for name in features]
    are_distinct = len(set(names)) == len(names)
    return dict(zip(features, names if are_distinct else features, strict=True))


def variable(name: str) -> str:
    """Bracket a feature's name if it could be read as a number, a power or other arithmetic."""
    return name if re.fullmatch(r"[^\W\d][^\W⁰¹²³⁴-⁹]*", name) else f"[{name}]"


def decimal(value: Number, digits: int = 4) -> str:
    """Write so many significant digits, with a power of ten only where zeros would crowd."""
    if isinstance(value, Fraction) and 0 < value < 1e-100:  # it may be too small for a float
        return from_log(ratios.log(value), digits)
    size = abs(float(value))
    sign = "−" if value < 0 else ""
    if not size or SMALLEST_PLAIN <= size < 10**digits - 1:
        return f"{sign}{_rounded(value, digits):.{digits}g}"
    if 1 < size < 1e9:
        return f"{sign}{size:.0f}"
    return sign + from_log(math.log(_rounded(value, digits)), digits)


def _rounded(value: Number, digits: int) -> float:
    """Return a value's absolute size, rounding a fraction's halves up as one does by hand."""
    if not isinstance(value, Fraction):
        return abs(float(value))
    return float(Context(digits, ROUND_HALF_UP).create_decimal(repr(abs(float(value)))))


def from_log(log: float, digits: int = 4) -> str:
    """Write the number whose natural logarithm is given, however small it is."""
    if log == -math.inf or -9.2 < log < 20:
        return decimal(math.exp(log), digits)
    if abs(log) > 1e6:
        return f"exp({log:.{digits}g})".replace("-", "−")
    exponent = math.floor(log / math.log(10))
    mantissa = f"{math.exp(log - exponent * math.log(10)):.{digits}g}"
    if mantissa == "10":
        mantissa, exponent = "1", exponent + 1
    return f"{mantissa}×10{superscript(exponent)}"


def mean_text(mean: float, deviation: float) -> str:
    """Write a mean, with digits enough to tell it from one a deviation away."""
    extra = math.floor(math.log10(abs(mean) / deviation)) if abs(mean) > deviation > 0 else 0
    return decimal(mean, min(15, max(4, extra + 3)))


def percent(value: Number) -> str:
    """Write a percentage to one place. Only 0 and 1 are written as 0.0% and 100.0%."""
    if 0 < value < 0.0005:
        return "<0.1%"
    if 0.9995 <= value < 1:
        return ">99.9%"
    # Halves go up, as they do by hand: 1/16 is 6.3%.
    return f"{math.floor(value * 1000 + Fraction(1, 2)) / 10:.1f}%"


def posterior(answer: Answer, label: str) -> str:
    """Write a class's posterior. A product that only underflows does not give 0% or 100%."""
    if label not in answer.posterior:
        return "—"
    possible = [y for y, log in answer.log_joint.items() if log > -math.inf]
    value = answer.posterior[label]
    in_doubt = label in possible and len(possible) > 1
    return percent(min(max(value, 1e-9), 1 - 1e-9) if in_doubt else value)


def plain_number(value: Fraction | int) -> str:
    return str(value) if value % 1 == 0 and value < 10**16 else f"{float(value):.12g}"


def fraction(ratio: Ratio) -> str:
    return ratio.written or f"{plain_number(ratio.numerator)}/{plain_number(ratio.denominator)}"


def fraction_with_sums(ratio: Ratio) -> str:
    if not ratio.alpha:
        return fraction(ratio)
    above = f"{plain_number(ratio.count)}+{plain_number(ratio.alpha)}"
    below = f"{plain_number(ratio.total)}+{plain_number(ratio.alpha * ratio.choices)}"
    return f"({above})/({below})"


def exact(value: Number, limit: int = READABLE) -> str | None:
    """Write a fraction in lowest terms, if it is one and its denominator is below the limit."""
    return str(value) if isinstance(value, Fraction) and value.denominator < limit else None


def exact_or_decimal(value: Number, limit: int = READABLE) -> str:
    return exact(value, limit) or decimal(value)


def with_decimal(value: Number, longest_alone: int = 5) -> Node:
    """Write a table's cell: a fraction, with its decimal if it is long, or else ≈ and a decimal."""
    text = exact(value, LONG) or f"≈\N{NO-BREAK SPACE}{decimal(value)}"
    if "/" not in text or len(text) <= longest_alone:
        return text
    return [text, " ", span(".aside.whole")[f"{relation(value)} {decimal(value)}"]]


def result(value: Number, digits: int = 4, limit: int = LONG) -> str:
    """Write the end of a calculation, as in "= 9/200 = 0.045", with ≈ before a rounded decimal."""
    whole, rounded = exact(value, limit), decimal(value, digits)
    if whole and "/" not in whole:
        return f"= {whole}".replace("-", "−")
    last = f"{relation(value, digits)} {rounded}"
    return f"= {whole} {last}".replace("-", "−") if whole else last


def working_digits(value: Number) -> int:
    """Choose the digits of an intermediate result: all if it ends within ten, and else six.

    A number that needs a power of ten gets four.
    """
    if abs(float(value)) < SMALLEST_PLAIN:
        return 4
    return 10 if relation(value, 10) == "=" else 6


def intermediate(value: Number, as_fraction: bool) -> tuple[str, str]:
    """Write an intermediate result, and return its relation, = or ≈, and its text."""
    if as_fraction and (whole := exact(value, LONG)):
        return "=", whole
    digits = working_digits(value)
    return relation(value, digits), decimal(value, digits)


def told_apart(first: Number, second: Number) -> tuple[str, str]:
    """Write two shares as percentages or, if those are equal, with just enough digits to differ."""
    texts = percent(first), percent(second)
    for digits in range(4, 16):
        if texts[0] != texts[1]:
            break
        texts = decimal(first, digits), decimal(second, digits)
    return texts


def factor(term: Term, k: int) -> str:
    """Write a term in class k: as a fraction, or as a decimal if that would be too long."""
    term = term.base if term.exponent else term  # the exponent is written beside it
    if term.parts and term.logs[k] == -math.inf:
        return "0"
    if not term.ratios and math.isnan(term.logs[k]):
        return "0/0"
    is_product = term.parts or term.summed
    if term.ratios and (not is_product or term.ratios[k].total < 1e9):
        return fraction(term.ratios[k])
    return from_log(term.logs[k])


def product_text(value: Number, log: float) -> str:
    """Write a decimal that ends, else a fraction, else a rounded decimal."""
    return short_decimal(value) or exact(value) or from_log(log)


def relation(value: Number, digits: int = 4) -> str:
    """Choose the sign that goes before a value's decimal: = only if no digit is lost."""
    is_exact = isinstance(value, Fraction) and Fraction(f"{float(value):.{digits}g}") == value
    return "=" if is_exact else "≈"


def division(dividend: str, divisor: str) -> str:
    """Write a division, with brackets where the parts have operators of their own."""
    return " ÷ ".join(f"({n})" if "/" in n or "×" in n else n for n in (dividend, divisor))


def short_decimal(value: Number) -> str | None:
    ends = isinstance(value, Fraction) and 10**5 % value.denominator == 0
    return f"{float(value):.5f}".rstrip("0").rstrip(".") if ends else None
