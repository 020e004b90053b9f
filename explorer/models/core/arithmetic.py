"""Read a typed number exactly: 0.98, 49/50, 98% or an expression such as (16*15)/(20*19)."""

import re
import unicodedata
from collections import deque
from fractions import Fraction

LONGEST = 300  # characters
MOST_BRACKETS = 20
MOST_BITS = 8000  # of a numerator or a denominator, at any step

# The exponent is short, since 1e999999999 would take Fraction minutes.
DECIMAL = r"(?:\d{1,60}\.?\d{0,60}|\.\d{1,60})(?:e[-+]?\d{1,3})?"
_SINGLE = re.compile(rf"(?P<above>[-+]?{DECIMAL})(?:/(?P<below>{DECIMAL}))?(?P<unit>[%‰]?)")
_TOKEN = re.compile(rf"{DECIMAL}|\S")
_UNITS = {"": 1, "%": 100, "‰": 1000}
_SIGNS = str.maketrans({"−": "-", "–": "-", "⁄": "/", "÷": "/", "。": ".", "×": "*", "x": "*"})
_GROUPED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,])")


def evaluate(text: str) -> Fraction | None:
    """Evaluate a number or an expression. Return None if it is invalid or too large."""
    if len(text) > LONGEST:
        return None
    text = standard_form(text)
    try:
        if single := _SINGLE.fullmatch(text):  # in which a % applies to the whole fraction
            below = Fraction(single["below"] or 1) * _UNITS[single["unit"]]
            return Fraction(single["above"]) / below
        if text.count("(") > MOST_BRACKETS:
            return None
        tokens = deque([*_TOKEN.findall(text), ""])
        value = _sum(tokens)
    except (ValueError, ZeroDivisionError):
        return None
    return None if tokens[0] else value


def is_single_number(text: str) -> bool:
    """Return whether a text is one number or fraction, and so needs no brackets in a product."""
    return bool(_SINGLE.fullmatch(standard_form(text)))


def standard_form(text: str) -> str:
    """Rewrite the forms that print and other keyboards use: ½, ０．５, 0,5 and 2×10⁻³."""
    if _SINGLE.fullmatch(text):  # as nearly every cell of a large matrix is
        return text
    if len(text) > 1:
        text = re.sub(r"(\d*)([¼-¾⅐-⅞])", r"(\1+\2)", text)  # or 1½ would become 11/2
    text = re.sub(r"[⁻⁰¹²³⁴-⁹]+", r"^\g<0>", text)
    text = unicodedata.normalize("NFKC", text).lower().translate(_SIGNS)
    is_raised_point = re.fullmatch(r"-?\d*·\d+%?", text)
    text = text.replace("·", "." if is_raised_point else "*").replace("**", "^")
    text = re.sub(r" ?([/%‰]) ?", r"\1", text)
    text = _GROUPED.sub(lambda number: number[0].replace(",", ""), text).replace(",", ".")
    scientific = re.sub(r" ?\* ?10(?:\^|(?=-))", "e", text)  # a copied 10⁻³ often comes as 10-3
    return scientific if _SINGLE.fullmatch(scientific) else text


# A recursive-descent parser. Each function consumes its tokens, and an empty token ends the input.


def _sum(tokens: deque[str]) -> Fraction:
    value = _product(tokens)
    while tokens[0] in ("+", "-"):
        value = _bounded(value + _product(tokens))  # the sign is the next product's
    return value


def _product(tokens: deque[str]) -> Fraction:
    value = _signed(tokens)
    while tokens[0] in ("*", "/"):
        is_division = tokens.popleft() == "/"
        other = _signed(tokens)
        value = _bounded(value / other if is_division else value * other)
    return value


def _signed(tokens: deque[str]) -> Fraction:
    if tokens[0] not in ("+", "-"):
        return _power(tokens)
    return -_signed(tokens) if tokens.popleft() == "-" else _signed(tokens)


def _power(tokens: deque[str]) -> Fraction:
    base = _operand(tokens)
    if tokens[0] != "^":
        return base
    tokens.popleft()
    exponent = _signed(tokens)
    if exponent.denominator > 1 or abs(exponent) * _bits(base) > MOST_BITS:
        raise ValueError("the power would be inexact or too large")
    return base ** int(exponent)


def _operand(tokens: deque[str]) -> Fraction:
    token = tokens.popleft()
    value = _sum(tokens) if token == "(" else Fraction(token)
    if token == "(" and tokens.popleft() != ")":
        raise ValueError("a bracket is left open")
    return value / _UNITS[tokens.popleft()] if tokens[0] in ("%", "‰") else value


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _bounded(value: Fraction) -> Fraction:
    if _bits(value) > MOST_BITS:
        raise ValueError("too many digits")
    return value
