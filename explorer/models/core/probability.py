"""Read numbers as a textbook prints them, and keep them exact: 0.98, 49/50 or 98%."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeVar

import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.ratio import Ratio
from explorer.tables.cells import tidy_one
from explorer.tables.table import some

T = TypeVar("T")
SLACK = Fraction(1, 10**9)  # how far from 1 a sum of floats may fall by rounding
LARGEST = 10**100

# The exponent is short, since 1e999999999 would take Fraction minutes.
_DECIMAL = r"(?:\d{1,60}\.?\d{0,60}|\.\d{1,60})(?:e[-+]?\d{1,3})?"
_NUMBER = re.compile(rf"(?P<above>[-+]?{_DECIMAL})(?:/(?P<below>{_DECIMAL}))?(?P<unit>[%‰]?)")
_UNITS = {"": 1, "%": 100, "‰": 1000}
_SIGNS = str.maketrans({"−": "-", "–": "-", "⁄": "/", "÷": "/", "。": ".", "·": "."})


def exact(value: object) -> Fraction | None:
    """Read a number, a Fraction or a text. Return None if it is no number."""
    if isinstance(value, Fraction):
        return value if abs(value) < LARGEST else None
    match = _NUMBER.fullmatch(plain_number(tidy_one(value)))
    if not match:
        return None
    below = Fraction(match["below"] or 1) * _UNITS[match["unit"]]
    if not below:
        return None
    number = Fraction(match["above"]) / below
    return _unrounded(number) if abs(number) < LARGEST else None


def plain_number(text: str) -> str:
    """Rewrite the forms that print and other keyboards use: ½, ０．５, 0,5 and 2×10^-3."""
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", "+", text)  # or 1½ would become 11/2
    text = re.sub(r"(?=[⁻⁰¹²³⁴-⁹])", "^", text, count=1)
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS).lower()
    text = re.sub(r" ?[×x*] ?10\^", "e", text)
    text = re.sub(r" ?([/%‰]) ?", r"\1", text)
    is_grouped = re.search(r"(?<![\d.,])[1-9]\d{0,2}(,\d{3})+(?![\d,])", text)
    return text.replace(",", "" if is_grouped else ".")


def _unrounded(number: Fraction) -> Fraction:
    """Take a float's long tail for the simple fraction that it came from, as 1/3 or 1 − 0.98."""
    if number.denominator < 10**14:
        return number
    simple = number.limit_denominator(10**6)
    return simple if math.isclose(simple, number, rel_tol=1e-14) else number


def number(value: object) -> Fraction:
    found = exact(value)
    if found is None:
        raise InputError(
            Message("“{text}” is not a number. Write one such as 2.5 or 5/2.", text=tidy_one(value))
        )
    return found


def probability(value: object) -> Ratio:
    """Read a probability, which remembers how it was written."""
    found, text = exact(value), tidy_one(value)
    if found is None:
        raise InputError(
            Message("“{text}” is not a probability. Write it as 0.25, 1/4 or 25%.", text=text)
        )
    if not 0 <= found <= 1:
        raise InputError(
            Message(
                "A probability lies between 0 and 1, and {text} does not. "
                "If it is a percentage, add the % sign.",
                text=text,
            )
        )
    return Ratio.given(found, text if len(text) <= 12 else written(found))


def written(value: Fraction, like: Sequence[str] = ()) -> str:
    """Write a number in the style of some others: as a percentage, a fraction or a decimal."""
    ends = 10**10 % value.denominator == 0
    if ends and like and all(text.endswith(("%", "％")) for text in like):
        return f"{float(value * 100):.10g}%"
    is_short = max(abs(value.numerator), value.denominator) < 10**7
    if is_short and (not ends or any("/" in text for text in like)):
        return str(value)
    return f"{float(value):.10g}"


@dataclass(frozen=True)
class Distribution:
    """A distribution is read from a column of typed cells."""

    ratios: tuple[Ratio | None, ...]  # None where a cell is empty or wrong
    wrong: dict[int, Message]  # by position
    filled: int | None  # the one empty cell, which takes what the others leave

    @staticmethod
    def read(cells: Sequence[object]) -> "Distribution":
        ratios: list[Ratio | None] = [None] * len(cells)
        empty = [i for i, cell in enumerate(cells) if not tidy_one(cell)]
        wrong = {}
        for i, cell in enumerate(cells):
            try:
                ratios[i] = None if i in empty else probability(cell)
            except InputError as error:
                wrong[i] = error.message
        typed = [ratio for ratio in ratios if ratio]
        if len(empty) != 1 or wrong or not typed:
            return Distribution(tuple(ratios), wrong, None)
        rest = max(Fraction(0), Fraction(1) - sum(ratio.value for ratio in typed))
        ratios[empty[0]] = Ratio.given(rest, written(rest, [ratio.written for ratio in typed]))
        return Distribution(tuple(ratios), wrong, empty[0])

    @property
    def known(self) -> tuple[Ratio, ...]:
        return tuple(ratio for ratio in self.ratios if ratio)

    @property
    def is_whole(self) -> bool:
        return all(self.ratios)

    @property
    def imbalance(self) -> Message | None:
        """Say by how much the sum misses 1. Cells that are still empty may make up a shortfall."""
        total = sum((ratio.value for ratio in self.known), Fraction(0))
        like = [ratio.written for i, ratio in enumerate(self.ratios) if ratio and i != self.filled]
        amounts = {"total": written(total, like), "gap": written(abs(total - 1), like)}
        if total > 1 + SLACK:
            return Message("They sum to {total}, which is {gap} too much.", **amounts)
        if total < 1 - SLACK and self.is_whole:
            return Message("They sum to {total}, which is {gap} too little.", **amounts)
        return None


def distribution(name: str, cells: Sequence[object]) -> tuple[Ratio, ...]:
    """Read probabilities that must sum to 1, or raise InputError. `name` says whose they are."""
    read = Distribution.read(cells)
    fault = next(iter(read.wrong.values()), read.imbalance)
    if not fault and not read.is_whole:
        fault = Message("Give each of them. Only one may be left out.")
    if fault:
        raise InputError(about(name, fault))
    return read.known


def about(name: str, fault: Message) -> Message:
    return Message("{name}: {fault}", name=name, fault=fault)


def by_text(name: str, mapping: "Mapping[Any, T] | pd.Series[Any]") -> dict[str, T]:
    """Spell a caller's keys as labels are spelt, so that 1 and "1" are the same."""
    if not isinstance(mapping, Mapping | pd.Series):
        raise InputError(Message("{name} must be a dictionary.", name=name))
    spelt = {tidy_one(key): value for key, value in mapping.items()}
    if len(spelt) < len(mapping) or "" in spelt:
        raise InputError(Message("{name} has an empty or a repeated name.", name=name))
    return spelt


def by_class(name: str, mapping: Mapping[Any, T], labels: Sequence[str]) -> list[T]:
    """List what a caller gave for each class, in the classes' order."""
    spelt = by_text(name, mapping)
    if set(spelt) != set(labels):
        raise InputError(
            Message(
                "{name} needs one entry for each class: {labels}. It has: {given}.",
                name=name,
                labels=some(labels),
                given=some(spelt) or "—",
            )
        )
    return [spelt[label] for label in labels]
