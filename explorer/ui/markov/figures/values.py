"""How this page writes a result. Homework on chains has longer fractions than most."""

from collections.abc import Iterable
from fractions import Fraction

from htpy import Node, span

from explorer.figures import numbers
from explorer.models.algebra.ratio import log
from explorer.models.core.answer import Number

LONGEST = 10**15  # denominator


def decimal(value: Number, digits: int = 4) -> str:
    """Round a number, though it be too small for a float."""
    if isinstance(value, Fraction) and 0 < value < 1e-100:
        return numbers.from_log(log(value), digits)
    return numbers.decimal(value, digits)


def fraction(value: Number) -> str | None:
    return str(value) if isinstance(value, Fraction) and value.denominator < LONGEST else None


def fraction_or_decimal(value: Number) -> str:
    return fraction(value) or decimal(value)


def fraction_or_rounded(value: Number) -> str:
    """Write a result that stands alone, with ≈ before it unless it is exact."""
    return fraction(value) or f"≈\N{NO-BREAK SPACE}{decimal(value)}"


def with_decimal(value: Number, longest_alone: int = 5) -> Node:
    """A fraction that is too long to judge by eye gets its decimal too."""
    text = fraction_or_rounded(value)
    if "/" not in text or len(text) <= longest_alone:
        return text
    return [text, " ", span(".aside.whole")[f"{numbers.relation(value)} {decimal(value)}"]]


def in_full(value: Number) -> str:
    """Write "9/200 = 0.045", for a sentence."""
    return equals(value).removeprefix("= ")


def equals(value: Number, digits: int = 4) -> str:
    """Write "= 9/200 = 0.045", with ≈ if the decimal is rounded."""
    exact, rounded = fraction(value), decimal(value, digits)
    if exact == rounded:
        return f"= {exact}"
    last = f"{'=' if ends_within(value, digits) else '≈'} {rounded}"
    return f"= {exact} {last}" if exact else last


def ends_within(value: Number, digits: int) -> bool:
    return isinstance(value, Fraction) and Fraction(f"{float(value):.{digits}g}") == value


def by_name(names: Iterable[str], texts: Iterable[str]) -> str:
    """Write a row of a table on one line. A name may itself be a number."""
    return "{" + ", ".join(f"{x}: {text}" for x, text in zip(names, texts, strict=True)) + "}"
