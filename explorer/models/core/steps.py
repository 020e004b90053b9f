"""The steps of a calculation by hand, each with its rule and its common mistakes."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from explorer.locales import Message
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.answer import Number
from explorer.models.core.mistakes import Mistake

Values = Mapping[str, Number]
Rule = Callable[[Values], Number]  # from the earlier values
GIVEN = Message("This probability is given.")
SHARE = Message("Divide this class's product by the sum of all the products.")


@dataclass(frozen=True)
class WorkedStep:
    name: str  # such as p(y=0): the key of its value, and the same in every language
    hint: str  # a Message, unless a teacher wrote it
    rule: Rule
    mistakes: Mapping[Mistake, Rule] = field(default_factory=dict)
    uses: tuple[str, ...] = ()  # every earlier step that its rules read
    ratio: Ratio | None = None
    formula: str = ""  # how the solution is written, with {0}, {1}, … for the steps that it uses
    shortcut: Rule | None = None  # an equivalent rule, in which an earlier error differs
    title: str = ""  # shown in place of the name
    wordings: Mapping[Mistake, Message] = field(default_factory=dict)  # for this step's mistakes
    choices: tuple[str, ...] = ()  # if there are any, the value is a position among them
    margin: Fraction = Fraction(0)  # by how much the true value may differ, if it was given rounded
    has_formulas: bool = False  # whether $…$ in its choices and hint is TeX, as a teacher wrote it


def worked(
    steps: Sequence[WorkedStep], mistake: Mistake | None = None, given: Values | None = None
) -> dict[str, Number]:
    """Compute every step's result, making one common mistake throughout if `mistake` names it.

    A value in `given`, such as a student's answer, stands in place of that step's result.
    """
    known = dict(given or {})
    for step in steps:
        if step.name not in known:
            rule = step.mistakes.get(mistake, step.rule) if mistake else step.rule
            known[step.name] = result_of(rule, known)
    return {step.name: known[step.name] for step in steps}


def result_of(rule: Rule, values: Values) -> Number:
    """Apply a rule. Return NaN if a student's values make it overflow or divide by zero."""
    try:
        return rule(values)
    except (OverflowError, ZeroDivisionError):
        return math.nan


def leading_to(steps: Sequence[WorkedStep], name: str) -> list[WorkedStep]:
    """List the steps that a step depends on, and then the step itself."""
    needed = {name}
    for step in reversed(steps):
        if step.name in needed:
            needed.update(step.uses)
    return [step for step in steps if step.name in needed]


def mistakes_in(steps: Sequence[WorkedStep]) -> list[Mistake]:
    """List the common mistakes that can be made in these steps, each once."""
    return list(dict.fromkeys(mistake for step in steps for mistake in step.mistakes))


def always(value: Number) -> Rule:
    """Make a rule that returns a constant."""
    return lambda values: value


def counted(
    name: str, hint: Message, ratio: Ratio, mistakes: Mapping[Mistake, Ratio]
) -> WorkedStep:
    """Make a step whose result is a fraction. `mistakes` gives each common mistake's fraction."""
    wrong = {
        mistake: always(other.value)
        for mistake, other in mistakes.items()
        if other.value != ratio.value
    }
    return WorkedStep(name, hint, always(ratio.value), wrong, ratio=ratio)


def mistaken(taken: str, needed: str) -> dict[Mistake, Message]:
    """Describe the mistake of using a probability's complement in its place."""
    return {"complement": Message("used {taken} in place of {needed}", taken=taken, needed=needed)}


def complemented(name: str) -> dict[Mistake, Message]:
    return mistaken(f"1 − {name}", name)


def looked_up(name: str, ratio: Ratio) -> WorkedStep:
    """Make a step that reads a probability from the question."""
    step = counted(name, GIVEN, ratio, {"complement": Ratio.given(1 - ratio.value, "")})
    return replace(step, wordings=complemented(name))


def smoothing_mistakes(ratio: Ratio) -> dict[Mistake, Ratio]:
    """Return the fraction that each common mistake in smoothing would give."""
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
    name: str, hint: Message, parts: Sequence[str], fewer: Mapping[Mistake, Sequence[str]]
) -> WorkedStep:
    """Make a step that multiplies. `fewer` lists the factors that each mistake would keep."""

    def without_zeros(values: Values) -> Number:
        return multiplying([part for part in parts if values[part]])(values)

    mistakes = {
        mistake: multiplying(left) for mistake, left in fewer.items() if len(left) < len(parts)
    }
    mistakes |= {"added": adding(parts), "skipped zero": without_zeros}
    formula = joined("×", len(parts))
    return WorkedStep(name, hint, multiplying(parts), mistakes, tuple(parts), formula=formula)


def sum_of(name: str, hint: Message, parts: Sequence[str]) -> WorkedStep:
    """Make a step that sums a variable out."""
    mistakes: dict[Mistake, Rule] = {
        "not summed": adding(parts[:1]),
        "multiplied": multiplying(parts),
    }
    return WorkedStep(
        name, hint, adding(parts), mistakes, tuple(parts), formula=joined("+", len(parts))
    )


def posterior_of(name: str, hint: Message, joint: str, products: Sequence[str]) -> WorkedStep:
    """Make a step that divides one joint probability by the sum of all the products."""

    def share(values: Values) -> Number:
        return values[joint] / adding(products)(values)

    others = [product for product in products if product != joint]
    mistakes: dict[Mistake, Rule] = {
        "unnormalised": lambda values: values[joint],
        "odds": lambda values: values[joint] / adding(others)(values),
        "complement": lambda values: 1 - share(values),
    }
    formula = f"{{0}} ÷ ({joined('+', len(products), start=1)})"
    return WorkedStep(
        name,
        hint,
        share,
        mistakes,
        (joint, *products),
        formula=formula,
        wordings=complemented(name),
    )
