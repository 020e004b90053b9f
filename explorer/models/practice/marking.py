"""Mark a student's entries, and find the slip behind a different number."""

import math
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Literal, get_args

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.answer import Number
from explorer.models.core.steps import Slip, Values
from explorer.models.practice.exercises import Exercise

_NUMBER = r"-?(?:\d{1,15}\.?\d{0,20}|\.\d{1,20})(?:e[-+]?\d{1,3})?"
_POWER = r"[×x*]10(?:\^|(?=-))"  # as in 2×10^5, and in 2×10⁻⁵ once it is normalised
_ENTRY = re.compile(rf"(?P<number>{_NUMBER})(?:/(?P<denominator>{_NUMBER})|(?P<percent>%))?")
LARGEST = 10**15
_SIGNS = str.maketrans(",−", ".-", " ")


@dataclass(frozen=True)
class Entry:
    value: Fraction
    rounding: Fraction = Fraction(0)  # half a unit of its last digit

    @staticmethod
    def read(text: str) -> "Entry":
        """Read a fraction, a decimal or a percentage."""
        text = unicodedata.normalize("NFKC", text).lower()
        text = text.translate(_SIGNS).rstrip("。")
        parts = _ENTRY.fullmatch(re.sub(_POWER, "e", text))
        if not parts:
            raise _unreadable()
        number = Fraction(parts["number"])
        denominator = Fraction(parts["denominator"] or 1)
        if abs(number) >= LARGEST * abs(denominator):  # as it is for a denominator of 0
            raise _unreadable()
        if parts["denominator"]:
            return Entry(number / denominator)
        _, digits, exponent = Decimal(parts["number"]).as_tuple()
        unit = Fraction(1, 100 if parts["percent"] else 1)
        # One digit is too coarse to be a rounding: 0.3 is not 1/3.
        rounding = Fraction(10) ** int(exponent) / 2 if len(digits) > 1 else Fraction(0)
        return Entry(number * unit, rounding * unit)

    def matches(self, value: Number, slack: float = 1e-9) -> bool:
        gap = abs(float(self.value - value))
        tolerance = self.rounding + slack * abs(float(value))
        return math.isfinite(gap) and gap <= tolerance


def _unreadable() -> InputError:
    return InputError(Message("Write a fraction, a decimal or a percentage: 2/5, 0.4 or 40%."))


@dataclass(frozen=True)
class Mark:
    verdict: Literal["right", "carried", "wrong", "unreadable"]
    slips: tuple[Slip, ...] = ()


def marks(exercise: Exercise, typed: Mapping[str, str]) -> dict[str, Mark]:
    """Mark each step that was filled in. An error counts once, however far it is carried."""
    truth = exercise.values()
    marked: dict[str, Mark] = {}
    earlier: dict[str, Number] = {}  # the student's entries so far
    earlier_errors: dict[str, Number] = {}  # those of them that were not right
    for step in exercise.steps:
        name = step.name
        if not typed.get(name, "").strip():
            continue
        try:
            entry = Entry.read(typed[name])
        except InputError:
            marked[name] = Mark("unreadable")
            continue
        follows = entry.matches(exercise.values(given=earlier)[name])
        with_errors = exercise.values(given=earlier_errors)[name]
        # An entry that follows from right entries is right, even if those were rounded.
        follows_from_right = follows and with_errors == truth[name]
        if entry.matches(truth[name]) or follows_from_right:
            marked[name] = Mark("right")
        elif follows or entry.matches(with_errors):
            marked[name] = Mark("carried")
        else:
            marked[name] = Mark("wrong", _slips(exercise, name, entry, earlier))
        earlier[name] = entry.value
        if marked[name].verdict != "right":
            earlier_errors[name] = entry.value
    return marked


def _slips(exercise: Exercise, name: str, entry: Entry, earlier: Values) -> tuple[Slip, ...]:
    """A slip may have been made on the student's own earlier entries, or on the right ones."""

    def gives(slip: Slip) -> bool:
        return any(entry.matches(exercise.values(slip, given)[name]) for given in (earlier, {}))

    slips: list[Slip] = list(filter(gives, get_args(Slip)))
    if name.startswith("σ²") and entry.matches(math.sqrt(exercise.values()[name])):
        slips.append("variance")
    return tuple(slips)
