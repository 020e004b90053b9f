"""A calculation by hand. Each step knows its rule, and what the usual slips would make of it."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from explorer.locales import Message
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.answer import Number
from explorer.models.core.slips import Slip

Values = Mapping[str, Number]
Rule = Callable[[Values], Number]  # from the earlier values
GIVEN = Message("This probability is given.")


@dataclass(frozen=True)
class WorkedStep:
    name: str  # such as p(y=0): the key of its value, and the same in every language
    hint: Message
    rule: Rule
    slips: Mapping[Slip, Rule] = field(default_factory=dict)
    uses: tuple[str, ...] = ()  # every earlier step that its rules read
    ratio: Ratio | None = None
    formula: str = ""  # how the solution is written, with {0}, {1}, … for the steps that it uses
    shortcut: Rule | None = None  # another right way, which carries an error differently
    title: str = ""  # shown in place of the name
    wordings: Mapping[Slip, Message] = field(default_factory=dict)  # that name a slip's factor


def worked(
    steps: Sequence[WorkedStep], slip: Slip | None = None, given: Values | None = None
) -> dict[str, Number]:
    """Return every step's result, under a slip if any. An earlier value that is given is used."""
    found: dict[str, Number] = {}
    known = dict(given or {})
    for step in steps:
        rule = step.slips.get(slip, step.rule) if slip else step.rule
        found[step.name] = result_of(rule, known)
        known.setdefault(step.name, found[step.name])
    return found


def result_of(rule: Rule, values: Values) -> Number:
    """Apply a rule to values that a student may have made absurd."""
    try:
        return rule(values)
    except (OverflowError, ZeroDivisionError):
        return math.nan


def leading_to(steps: Sequence[WorkedStep], name: str) -> list[WorkedStep]:
    """List a step, after all those on which it depends."""
    needed = {name}
    for step in reversed(steps):
        if step.name in needed:
            needed.update(step.uses)
    return [step for step in steps if step.name in needed]


def slips_in(steps: Sequence[WorkedStep]) -> list[Slip]:
    return list(dict.fromkeys(slip for step in steps for slip in step.slips))


def always(value: Number) -> Rule:
    return lambda values: value


def counted(name: str, hint: Message, ratio: Ratio, slips: Mapping[Slip, Ratio]) -> WorkedStep:
    """Make the step to a fraction. `slips` holds the fractions that the usual slips give."""
    wrong = {slip: always(its.value) for slip, its in slips.items() if its.value != ratio.value}
    return WorkedStep(name, hint, always(ratio.value), wrong, ratio=ratio)


def mistaken(taken: str, needed: str) -> dict[Slip, Message]:
    """Word the slip of a complement."""
    return {"complement": Message("used {taken} in place of {needed}", taken=taken, needed=needed)}


def complemented(name: str) -> dict[Slip, Message]:
    return mistaken(f"1 − {name}", name)


def looked_up(name: str, ratio: Ratio) -> WorkedStep:
    """Make the step to a probability that the question gives."""
    step = counted(name, GIVEN, ratio, {"complement": Ratio.given(1 - ratio.value, "")})
    return replace(step, wordings=complemented(name))


def smoothing_slips(ratio: Ratio) -> dict[Slip, Ratio]:
    if not ratio.alpha:
        return {"smoothed": replace(ratio, alpha=Fraction(1))}
    return {
        "unsmoothed": replace(ratio, alpha=Fraction(0)),
        "numerator": replace(ratio, choices=0),
        "denominator": Ratio(ratio.count, ratio.denominator),
        "alpha once": replace(ratio, choices=1),
    }


def multiplying(parts: Sequence[str]) -> Rule:
    return lambda values: math.prod((values[part] for part in parts), start=Fraction(1))


def adding(parts: Sequence[str]) -> Rule:
    return lambda values: sum((values[part] for part in parts), Fraction(0))


def joined(operator: str, count: int, start: int = 0) -> str:
    """Write a formula such as {0} × {1} × {2}."""
    return f" {operator} ".join(f"{{{j}}}" for j in range(start, start + count))


def product_of(
    name: str, hint: Message, parts: Sequence[str], fewer: Mapping[Slip, Sequence[str]]
) -> WorkedStep:
    """Make the step to a product. `fewer` holds the factors that are left after each slip."""

    def without_zeros(values: Values) -> Number:
        return multiplying([part for part in parts if values[part]])(values)

    slips = {slip: multiplying(left) for slip, left in fewer.items() if len(left) < len(parts)}
    slips |= {"added": adding(parts), "skipped zero": without_zeros}
    formula = joined("×", len(parts))
    return WorkedStep(name, hint, multiplying(parts), slips, tuple(parts), formula=formula)


def sum_of(name: str, hint: Message, parts: Sequence[str]) -> WorkedStep:
    """Make the step that sums a variable out."""
    slips: dict[Slip, Rule] = {"not summed": adding(parts[:1]), "multiplied": multiplying(parts)}
    return WorkedStep(
        name, hint, adding(parts), slips, tuple(parts), formula=joined("+", len(parts))
    )


def posterior_of(name: str, hint: Message, own: str, products: Sequence[str]) -> WorkedStep:
    def share(values: Values) -> Number:
        return values[own] / adding(products)(values)

    others = [product for product in products if product != own]
    slips: dict[Slip, Rule] = {
        "unnormalised": lambda values: values[own],
        "odds": lambda values: values[own] / adding(others)(values),
        "complement": lambda values: 1 - share(values),
    }
    formula = f"{{0}} ÷ ({joined('+', len(products), start=1)})"
    return WorkedStep(
        name, hint, share, slips, (own, *products), formula=formula, wordings=complemented(name)
    )
