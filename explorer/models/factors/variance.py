"""What every Gaussian shares: conventions for the variance, and reading a query's number."""

import math

import numpy as np

from explorer.errors import InputError, not_a_choice
from explorer.locales import Message
from explorer.models.algebra.counting import Counts
from explorer.models.core.factor import Query
from explorer.tables import cells
from explorer.tables.cells import Floats
from explorer.tables.column import Column

FLOOR = 1 / 1000  # of the variance over all rows, for a class that has none of its own
LOG_2PI = float(np.log(2 * np.pi))


def ddof_of(variance: str) -> int:
    """Return the degrees of freedom that each estimated mean uses: 1 for "n-1", 0 for "n"."""
    if variance not in ("n-1", "n"):
        raise not_a_choice("variance", variance, ("n-1", "n"))
    return int(variance == "n-1")


def divisor(rows: Counts, lost: int) -> Counts:
    """Return n − lost, or n where that is below 1, as it can be with fractional weights."""
    return np.where(rows - lost >= 1, rows - lost, rows)


def divisor_notes(rows: Counts, lost: int, scatter: Floats) -> list[Message]:
    """Return a note if `divisor` used n in place of n − lost for a nonzero variance."""
    if not (lost and (scatter[rows - lost < 1] > 0).any()):
        return []
    return [Message("Where the weights sum to too few rows for n − 1, a variance is divided by n.")]


def is_flat(variance: Floats, mean: Floats) -> np.typing.NDArray[np.bool_]:
    """Mark the variances that are only rounding error, as between 0.1 + 0.2 and 0.3."""
    return np.sqrt(abs(variance)) <= 4 * np.finfo(float).eps * abs(mean)


def check_size(name: str, variance: Floats) -> None:
    if not np.isfinite(variance).all():
        raise InputError(
            Message("The numbers in “{name}” are too large. Use a larger unit.", name=name)
        )


def query_number(query: Query, name: str) -> float:
    """Read a query's number. Return NaN when it is unknown."""
    text = query.get(name, "")
    if cells.is_gap_among_numbers(text):
        return np.nan
    number = cells.to_number(text)
    if np.isnan(number):
        raise InputError(
            Message(
                "“{name}” needs a number such as 2.5, not “{value}”. Leave it empty if unknown.",
                name=name,
                value=text,
            )
        )
    return number


def stray_notes(name: str, column: Column) -> list[Message]:
    """Return a note of the cells in a number column that are not numbers, if there are any."""
    if not len(column.strays):
        return []
    return [
        Message(
            "Cells of “{name}” that are not numbers count as missing: {count:,}, "
            "such as “{value}” in row {row:,}.",
            name=name,
            count=len(column.strays),
            value=column.take(column.strays[:1]).texts.iloc[0],
            row=int(column.strays[0]) + 1,
        )
    ]


def constant_note(name: str) -> Message:
    return Message("“{name}” is the same in every row, so it carries no evidence.", name=name)


def normal_between(low: float, high: float) -> float:
    """Return Φ(high) − Φ(low), from the nearer tail so that a tiny area keeps its digits."""
    if high < 0:
        low, high = -high, -low
    return (math.erfc(low / math.sqrt(2)) - math.erfc(high / math.sqrt(2))) / 2
