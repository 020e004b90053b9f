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
LARGEST = 10**15
_SIGNS = str.maketrans(",−", ".-", " ")


@dataclass(frozen=True)
class Entry:
    value: Fraction
    rounding: Fraction = Fraction(0)  # half a unit of its last digit

    @staticmethod
    def read(text: str) -> "Entry":
        """A fraction, a decimal or a percentage."""
        text = unicodedata.normalize("NFKC", text).lower().translate(_SIGNS).rstrip("。")
        found = re.fullmatch(rf"({_NUMBER})(?:/({_NUMBER})|(%))?", re.sub(_POWER, "e", text))
        if not found or abs(Fraction(found[1])) >= LARGEST * abs(Fraction(found[2] or 1)):
            raise InputError(
                Message("Write a fraction, a decimal or a percentage: 2/5, 0.4 or 40%.")
            )
        if found[2]:
            return Entry(Fraction(found[1]) / Fraction(found[2]))
        _, digits, exponent = Decimal(found[1]).as_tuple()
        unit = Fraction(1, 100 if found[3] else 1)
        # One digit is too coarse to be a rounding: 0.3 is not 1/3.
        rounding = Fraction(10) ** int(exponent) / 2 if len(digits) > 1 else Fraction(0)
        return Entry(Fraction(found[1]) * unit, rounding * unit)

    def matches(self, value: Number, slack: float = 1e-9) -> bool:
        gap = abs(float(self.value - value))
        return math.isfinite(gap) and gap <= self.rounding + slack * abs(float(value))


@dataclass(frozen=True)
class Mark:
    verdict: Literal["right", "carried", "wrong", "unreadable"]
    slips: tuple[Slip, ...] = ()


def marks(exercise: Exercise, typed: Mapping[str, str]) -> dict[str, Mark]:
    truth, found = exercise.values(), {}
    own: dict[str, Number] = {}  # the student's earlier entries
    for step in (step for step in exercise.steps if typed.get(step.name, "").strip()):
        try:
            entry = Entry.read(typed[step.name])
        except InputError:
            found[step.name] = Mark("unreadable")
            continue
        wrong = {name: value for name, value in own.items() if found[name].verdict != "right"}
        follows = entry.matches(exercise.values(given=own)[step.name])
        from_wrong = exercise.values(given=wrong)[step.name]
        if entry.matches(truth[step.name]) or (follows and from_wrong == truth[step.name]):
            found[step.name] = Mark("right")
        elif follows or entry.matches(from_wrong):
            found[step.name] = Mark("carried")
        else:
            found[step.name] = Mark("wrong", _slips(exercise, step.name, entry, own))
        own[step.name] = entry.value
    return found


def _slips(exercise: Exercise, name: str, entry: Entry, own: Values) -> tuple[Slip, ...]:
    """A slip may have been made on the student's own earlier entries, or on the right ones."""

    def gives(slip: Slip) -> bool:
        return any(entry.matches(exercise.values(slip, given)[name]) for given in (own, {}))

    slips: list[Slip] = list(filter(gives, get_args(Slip)))
    if name.startswith("σ²") and entry.matches(math.sqrt(exercise.values()[name])):
        slips.append("variance")
    return tuple(slips)
