"""The equation of a straight boundary between two classes."""

from collections.abc import Iterable

from htpy import Node, b, p

from explorer.figures import numbers
from explorer.figures.plane import axis_names
from explorer.locales import _
from explorer.models.plane.plane import Plane


def straight_line(
    plane: Plane, first: int, second: int, log_odds: Iterable[float], digits: int
) -> Node:
    """Write a·x₁ + b·x₂ + c = 0, from the log-odds of the second class against the first."""
    labels = {"first": plane.labels[first], "second": plane.labels[second]}
    across, up, constant = (numbers.decimal(value, digits) for value in log_odds)
    x1, x2 = map(numbers.variable, axis_names(plane))
    equation = f"{across}·{x1} + {up}·{x2} + {constant} = 0".replace("+ −", "− ")
    between = _("Line between classes {first} and {second}:", **labels)
    side = _("(above 0 for class {label})", label=labels["second"])
    return p(".aside")[between, " ", b[equation], " ", side]
