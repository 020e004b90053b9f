"""Read typed probabilities, and check the ones that must sum to 1."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeVar

import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.ratio import Ratio, over_common_denominator
from explorer.models.core.arithmetic import evaluate, is_single_number
from explorer.tables.cells import spell, tidy_one
from explorer.tables.table import abbreviated_list

T = TypeVar("T")
SLACK = Fraction(1, 10**9)  # how far from 1 a sum of floats may fall by rounding
ROUNDING = Fraction(1, 1000)  # how far from 1 a sum of printed probabilities may fall
NOTICEABLE = Fraction(1, 10**6)  # past which the user is told of that
SMALLEST, LARGEST = Fraction(1, 10**300), 10**100
_ZERO = Ratio.given(Fraction(0), "0")


def exact(value: object) -> Fraction | None:
    """Read a number, a Fraction or a text. Return None if it is no number."""
    if isinstance(value, Fraction):
        return value if abs(value) < LARGEST else None
    if isinstance(value, float):  # which needs no parser. A large matrix holds little else
        return unrounded(Fraction(Decimal(spell(value)))) if abs(value) < LARGEST else None
    found = evaluate(tidy_one(value))
    return unrounded(found) if found is not None and abs(found) < LARGEST else None


def _text_of(value: object) -> str:
    return spell(value) if isinstance(value, float) else tidy_one(value)


def unrounded(number: Fraction) -> Fraction:
    """Recover the simple fraction behind a float's rounding error, as in 1/3 or 1 − 0.98."""
    if number.denominator < 10**14:
        return number
    above, below = _last_convergent(number, 10**6)
    error = abs(above * number.denominator - below * number.numerator)
    is_close = error * 10**14 <= abs(number.numerator) * below
    return Fraction(above, below) if is_close else number


def _last_convergent(number: Fraction, most: int) -> tuple[int, int]:
    """Return the last convergent of a number's continued fraction with a denominator up to `most`.

    `Fraction.limit_denominator` would serve, but takes half the time of reading a large matrix.
    """
    dividend, divisor = number.as_integer_ratio()
    above, below, earlier_above, earlier_below = 1, 0, 0, 1
    while divisor:
        quotient, remainder = divmod(dividend, divisor)
        if quotient * below + earlier_below > most:
            break
        above, earlier_above = quotient * above + earlier_above, above
        below, earlier_below = quotient * below + earlier_below, below
        dividend, divisor = divisor, remainder
    return above, below


def number(value: object) -> Fraction:
    """Read a number exactly, or raise InputError."""
    found = exact(value)
    if found is None:
        raise InputError(
            Message("“{text}” is not a number. Write one such as 2.5 or 5/2.", text=tidy_one(value))
        )
    _check_size(value, found)
    return found


def _check_size(value: object, found: Fraction) -> None:
    if found.denominator > SMALLEST.denominator and abs(found) < SMALLEST:
        message = Message(
            "{text} is too near 0 to work with. Write 0, or at least 1e-300.",
            text=tidy_one(value)[:20],
        )
        raise InputError(message)


def probability(value: object) -> Ratio:
    """Read a probability, and keep the text that it was written as."""
    ratio = likelihood(value)
    if ratio.count > ratio.total:
        raise _out_of_range(value)
    return ratio


def likelihood(value: object) -> Ratio:
    """Read a probability or a density, which may be above 1."""
    text, found = _text_of(value), exact(value)
    if found is None:
        raise InputError(
            Message("“{text}” is not a probability. Write it as 0.25, 1/4 or 25%.", text=text)
        )
    if found.numerator < 0:
        raise _out_of_range(value)
    _check_size(value, found)
    is_fit_to_show = len(text) <= 12 and is_single_number(text)
    return Ratio.given(found, text if is_fit_to_show else written(found, [text]))


def _out_of_range(value: object) -> InputError:
    return InputError(
        Message(
            "A probability lies between 0 and 1, and {text} does not. "
            "If it is a percentage, add the % sign.",
            text=tidy_one(value),
        )
    )


def written(value: Fraction, like: Sequence[str] = ()) -> str:
    """Format a number as a percentage, a fraction or a decimal, to match the texts in `like`."""
    terminates = 10**10 % value.denominator == 0
    if terminates and like and all(text.endswith(("%", "％")) for text in like):
        return f"{float(value * 100):.10g}%"
    is_short = max(abs(value.numerator), value.denominator) < 10**7
    if is_short and (not terminates or any("/" in text for text in like)):
        return str(value)
    return f"{float(value):.10g}"


@dataclass(frozen=True)
class Distribution:
    """Probabilities read from typed cells, by the same rules in every model.

    One empty cell takes what the others leave, and all the empty ones are 0 once the others sum
    to 1. Cells that miss 1 only by rounding are scaled to sum to it.
    """

    ratios: tuple[Ratio | None, ...]  # None where a cell is wrong, or empty and not yet implied
    wrong: dict[int, Message] = field(default_factory=dict)  # by position
    empty: tuple[int, ...] = ()
    rounded_sum: Fraction = Fraction(1)  # of the cells, before they were scaled

    @staticmethod
    def read(
        cells: Sequence[object], read_cell: Callable[[object], Ratio] = probability
    ) -> "Distribution":
        ratios: list[Ratio | None] = [None] * len(cells)
        wrong, empty = {}, []
        for i, cell in enumerate(cells):
            if not _text_of(cell):
                empty.append(i)
                continue
            try:
                ratios[i] = read_cell(cell)
            except InputError as error:
                wrong[i] = error.message
        typed = Distribution(tuple(ratios), wrong, tuple(empty))
        return typed if wrong or len(cells) == 1 else typed._filled_in()._scaled()

    def _filled_in(self) -> "Distribution":
        if not self.empty:
            return self
        rest = 1 - self.total
        if rest <= SLACK:
            filler = _ZERO
        elif len(self.empty) == 1:
            filler = Ratio.given(rest, written(rest, self._typed))
        else:
            return self
        return replace(self, ratios=tuple(ratio or filler for ratio in self.ratios))

    def _scaled(self) -> "Distribution":
        total = self.total
        if not self.is_whole or not SLACK < abs(total - 1) <= ROUNDING:
            return self
        shares = (ratio.value / total for ratio in self.known)
        ratios = tuple(Ratio.given(share, f"{float(share):.6g}") for share in shares)
        return replace(self, ratios=ratios, rounded_sum=total)

    @property
    def known(self) -> tuple[Ratio, ...]:
        return tuple(ratio for ratio in self.ratios if ratio)

    @cached_property
    def total(self) -> Fraction:
        numerators, denominator = over_common_denominator([ratio.value for ratio in self.known])
        return Fraction(sum(numerators), denominator)

    @property
    def _typed(self) -> list[str]:
        return [r.written for i, r in enumerate(self.ratios) if r and i not in self.empty]

    @property
    def is_whole(self) -> bool:
        """Whether every cell has a probability, typed or implied."""
        return all(self.ratios)

    @property
    def is_sound(self) -> bool:
        """Whether the distribution is complete and has no fault."""
        return self.is_whole and not self.fault

    @property
    def fault(self) -> Message | None:
        """The first wrong cell's message, or else that of a wrong sum."""
        return next(iter(self.wrong.values()), self.imbalance)

    @property
    def obstacle(self) -> Message | None:
        """Say why it cannot be used: a fault, or cells that are still to be typed."""
        if self.fault or self.is_whole:
            return self.fault
        return Message("Give every probability but one, which takes what is left.")

    @cached_property
    def imbalance(self) -> Message | None:
        """Say by how much the sum misses 1. Cells that are still empty may make up a shortfall."""
        total = self.total
        if 1 - SLACK <= total <= 1 + SLACK or (total < 1 and not self.is_whole):
            return None
        like = self._typed
        amounts = {"total": written(total, like), "gap": written(abs(total - 1), like)}
        if total > 1:
            return Message("They sum to {total}, which is {gap} too much.", **amounts)
        return Message("They sum to {total}, which is {gap} too little.", **amounts)

    @property
    def note(self) -> Message | None:
        """A notice that the cells were scaled, if their sum missed 1 noticeably."""
        if abs(self.rounded_sum - 1) <= NOTICEABLE:
            return None
        return Message(
            "They sum to {total}, so they are taken as rounded, and scaled to sum to 1.",
            total=f"{float(self.rounded_sum):.7g}",
        )

    def hint(self, i: int) -> str:
        """Return the value that an empty cell implies, or "" if it implies none yet."""
        ratio = self.ratios[i]
        return ratio.written if ratio and i in self.empty else ""

    def is_at_fault(self, i: int) -> bool:
        """Return whether a cell is wrong, or is one of the typed cells of a wrong sum."""
        return i in self.wrong or bool(self.imbalance and i not in self.empty)

    def faults_by_cell(self, title: str) -> dict[int, Message]:
        """Say what is wrong with each cell that is at fault. A wrong sum is named by `title`."""
        faults = dict(self.wrong)
        if self.imbalance:
            wrong_sum = about(title, self.imbalance)
            for i in filter(self.is_at_fault, range(len(self.ratios))):
                faults.setdefault(i, wrong_sum)
        return faults


def distribution(name: str, cells: Sequence[object]) -> tuple[Ratio, ...]:
    """Read probabilities that must sum to 1, or raise an InputError that begins with `name`."""
    read = Distribution.read(cells)
    if obstacle := read.obstacle:
        raise InputError(about(name, obstacle))
    if note := read.note:
        warnings.warn(about(name, note), stacklevel=2)
    return read.known


def about(name: str, fault: Message) -> Message:
    """Prefix a message with the name of what it is about."""
    return Message("{name}: {fault}", name=name, fault=fault)


def by_text(name: str, mapping: "Mapping[Any, T] | pd.Series[Any]") -> dict[str, T]:
    """Convert a mapping's keys to tidy text, so that 1 and "1" are the same key."""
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
                labels=abbreviated_list(labels),
                given=abbreviated_list(spelt) or "—",
            )
        )
    return [spelt[label] for label in labels]
