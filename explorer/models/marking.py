"""Mark a student's entries, and find the slip or the convention behind a different number."""

import math
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import product
from typing import Literal, get_args

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.answer import Number
from explorer.models.exercises import Exercise, Slip
from explorer.models.gda import whole_number_categories
from explorer.models.naive_bayes import fitted
from explorer.models.options import Options
from explorer.tables.dataset import Dataset

_NUMBER = r"-?(?:\d{1,15}\.?\d{0,20}|\.\d{1,20})(?:e[-+]?\d{1,2})?"


@dataclass(frozen=True)
class Entry:
    value: Fraction
    rounding: Fraction = Fraction(0)  # half a unit of its last digit

    @staticmethod
    def read(text: str) -> "Entry":
        """A fraction, a decimal or a percentage."""
        text = (
            unicodedata.normalize("NFKC", text)
            .lower()
            .replace(" ", "")
            .replace(",", ".")
            .replace("−", "-")
            .rstrip("。")
        )
        found = re.fullmatch(rf"({_NUMBER})(?:/({_NUMBER})|(%))?", text)
        if not found or (found[2] and not Fraction(found[2])):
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
            # The slip may have been made on their own earlier entries, or on the right ones.
            slips = [
                slip
                for slip in get_args(Slip)
                if any(
                    entry.matches(exercise.values(slip, given)[step.name]) for given in (own, {})
                )
            ]
            if step.name.startswith("σ²") and entry.matches(math.sqrt(truth[step.name])):
                slips.append("variance")
            found[step.name] = Mark("wrong", tuple(slips))
        own[step.name] = entry.value
    return found


@dataclass(frozen=True, eq=False)
class Match:
    data: Dataset
    options: Options
    recast: Literal["", "category", "number"]  # what the columns of the other kind were read as
    label: str
    is_posterior: bool


def conventions(
    data: Dataset, options: Options, query: Mapping[str, str], entry: Entry
) -> list[Match]:
    """The settings under which some class's posterior or product is that number, nearest first."""
    found: dict[tuple[object, ...], Match] = {}
    variances: list[Literal["n-1", "n"]] = [
        options.variance,
        "n" if options.variance == "n-1" else "n-1",
    ]
    for (recast, variant), variance in product(_readings(data), variances):
        try:
            model = fitted(variant, replace(options, variance=variance))
            for alpha, prior in product(
                dict.fromkeys([options.alpha, 0, 1, 0.5, 2]),
                [options.smooth_prior, not options.smooth_prior],
            ):
                answer = model.smoothed(alpha, prior).explain(
                    {n: v for n, v in query.items() if n in model.kinds}
                )
                for is_posterior, values in [(True, answer.posterior), (False, answer.joint)]:
                    # Books multiply factors that they have rounded, so a decimal gets some slack.
                    for label in (
                        y
                        for y, v in values.items()
                        if entry.matches(v, 0.002 if entry.rounding else 1e-9)
                    ):
                        match = Match(
                            variant,
                            replace(options, alpha=alpha, smooth_prior=prior, variance=variance),
                            recast,
                            label,
                            is_posterior,
                        )
                        found.setdefault((is_posterior, label, values[label]), match)
        except InputError:
            continue
    return list(found.values())


def _readings(data: Dataset) -> Iterator[tuple[Literal["", "category", "number"], Dataset]]:
    yield "", data
    numbers = [name for name, kind in data.kinds.items() if kind == "number"]
    others: list[tuple[Literal["category", "number"], list[str]]]
    others = [("category", numbers), ("number", whole_number_categories(data.table, data.kinds))]
    for role, names in others:
        recast = data
        for name in names:
            recast = recast.with_role(name, role)
        if names:
            yield role, recast
