"""The discriminant of two classes is ln p(x, a) − ln p(x, b), term by term."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from explorer.models.core.answer import Answer
from explorer.models.core.decision import ROUNDING


@dataclass(frozen=True)
class Discriminant:
    """The coefficients of g(x), which is positive where the first class wins."""

    constant: float = 0.0
    linear: dict[str, float] = field(default_factory=dict)  # by column
    quadratic: dict[tuple[str, str], float] = field(default_factory=dict)  # each pair once
    values: dict[tuple[str, str], float] = field(default_factory=dict)  # by column and value

    def __add__(self, other: "Discriminant") -> "Discriminant":
        """Add the contributions of factors that have no column in common."""
        return Discriminant(
            self.constant + other.constant,
            self.linear | other.linear,
            self.quadratic | other.quadratic,
            self.values | other.values,
        )


def is_finite(g: Discriminant) -> bool:
    """Return whether every coefficient is finite. A probability of zero makes one infinite."""
    return all(map(math.isfinite, [g.constant, *g.linear.values(), *g.values.values()]))


def solved(g: Discriminant) -> tuple[str, Discriminant] | None:
    """Solve g = 0 for the last variable that appears only linearly. Return None if none does."""
    curved = {name for pair, weight in g.quadratic.items() if weight for name in pair}
    straight = [name for name, weight in g.linear.items() if weight and name not in curved]
    if g.values or not straight or not is_finite(g):
        return None
    name = straight[-1]
    scale = -1 / g.linear[name]
    linear = {other: weight * scale for other, weight in g.linear.items() if other != name}
    quadratic = {pair: weight * scale for pair, weight in g.quadratic.items()}
    return name, Discriminant(g.constant * scale, linear, quadratic)


def roots(g: Discriminant) -> tuple[str, list[float]] | None:
    """Solve g = 0 where it is a quadratic in one variable. It may have no root."""
    squares = {pair: weight for pair, weight in g.quadratic.items() if weight}
    names = {name for pair in squares for name in pair}
    names |= {name for name, weight in g.linear.items() if weight}
    if g.values or not squares or len(names) != 1 or not is_finite(g):
        return None
    [name] = names
    a, b, c = squares[name, name], g.linear[name], g.constant
    delta = b * b - 4 * a * c
    if delta <= 0:
        return name, [] if delta else [-b / (2 * a)]
    q = -(b + math.copysign(math.sqrt(delta), b)) / 2  # this form subtracts no near-equal numbers
    return name, sorted([q / a, c / q])


def on_bits(g: Discriminant, bits: Mapping[str, tuple[str, str]]) -> Discriminant:
    """Rewrite g as w·x + w₀. `bits` gives each column's two values: that of 0, and that of 1."""
    at_zero = [g.values[name, zero] for name, (zero, _) in bits.items()]
    weights = {n: g.values[n, one] - g.values[n, zero] for n, (zero, one) in bits.items()}
    return Discriminant(g.constant + math.fsum(at_zero), weights | g.linear, g.quadratic)


def shares(answer: Answer, a: int, b: int) -> list[float]:
    """Return what each term of a query adds to g, the prior's first."""
    return [term.logs[a] - term.logs[b] for term in answer.terms]


def value_at(answer: Answer, a: int, b: int) -> float:
    """Return g at a query: 0 on a tie, and NaN where both products are zero or one is undefined."""
    labels = list(answer.joint)
    if labels[a] in answer.undefined or labels[b] in answer.undefined:
        return math.nan
    value = answer.log_joint[labels[a]] - answer.log_joint[labels[b]]
    return 0 if abs(value) <= ROUNDING else value
