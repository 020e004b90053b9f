"""A calculation by hand. Each step knows its rule, and what the usual slips would make of it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from explorer.locales import Message
from explorer.models.core.answer import Number
from explorer.models.core.ratio import Ratio

Slip = Literal[
    "all rows",
    "reversed",
    "no prior",
    "added",
    "unnormalised",
    "numerator",
    "deviation",
    "variance",
]
Values = Mapping[str, Number]


@dataclass(frozen=True)
class Step:
    name: str  # such as p(y=0), and the key of its value
    hint: Message
    rule: Callable[[Values, Slip | None], Number]  # from the earlier values
    ratio: Ratio | None = None
    uses: tuple[str, ...] = ()
    operator: str = ""


def worked(steps: list[Step], slip: Slip | None, given: Values | None = None) -> dict[str, Number]:
    """Return every step's result, under a slip if any. An earlier value that is given is used."""
    found: dict[str, Number] = {}
    for step in steps:
        found[step.name] = step.rule({**found, **(given or {})}, slip)
    return found


def counted(name: str, hint: Message, ratio: Ratio, slips: Mapping[Slip, Ratio]) -> Step:
    """Make the step to a fraction. `slips` holds the fractions that the usual slips give."""

    def rule(values: Values, slip: Slip | None) -> Number:
        return slips[slip].value if slip and slip in slips else ratio.value

    return Step(name, hint, rule, ratio)


def product_of(name: str, parts: list[str]) -> Step:
    def rule(values: Values, slip: Slip | None) -> Number:
        used = parts[1:] if slip == "no prior" else parts
        factors = [values[part] for part in used]
        return sum(factors) if slip == "added" else math.prod(factors)

    return Step(
        name, Message("Multiply all the factors, the first one too."), rule, None, tuple(parts), "×"
    )


def posterior_of(name: str, own: str, products: list[str]) -> Step:
    def rule(values: Values, slip: Slip | None) -> Number:
        total = sum(values[product] for product in products)
        return values[own] if slip == "unnormalised" or not total else values[own] / total

    hint = Message("Divide this class's product by the sum of all the products.")
    return Step(name, hint, rule, None, (own, *products), "÷")
