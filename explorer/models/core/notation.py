"""Notation that a page's working and an exercise share."""

from collections.abc import Mapping, Sequence

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def subscript(number: int) -> str:
    return str(number).translate(_SUBSCRIPTS)


def equals(name: str, value: str) -> str:
    """Write name=value, spaced where the value begins with a sign, since y=>50K would mislead."""
    return f"{name} = {value}" if value[:1] in "<>=≤≥" else f"{name}={value}"


def assignment(values: Mapping[str, Sequence[str]], positions: Mapping[str, int]) -> str:
    """Write A=a, B=b, from each variable's values and the position of the one that it takes."""
    return ", ".join(equals(name, values[name][v]) for name, v in positions.items())


def conditional(asked: str, given: str, letter: str = "p", also_given: str = "") -> str:
    """Write p(asked | given), with no bar if nothing is given."""
    condition = ", ".join(filter(None, [given, also_given]))
    return f"{letter}({asked} | {condition})" if condition else f"{letter}({asked})"


def factor_name(n: int, arguments: str) -> str:
    """Name the factor that the nth step of variable elimination leaves."""
    return f"f{subscript(n)}" + (f"({arguments})" if arguments else "")
