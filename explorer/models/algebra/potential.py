"""The algebra of discrete tables that every graph shares: multiply, sum out and max out."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.models.algebra.budget import digits_of, is_affordable
from explorer.models.algebra.ratio import log, over_common_denominator


@dataclass(frozen=True, eq=False)
class Potential:
    """A table with a number for each combination of its variables' values.

    The cells are Fractions, or else floats that hold the numbers' logarithms.
    """

    variables: tuple[str, ...]
    cells: NDArray[Any]  # with an axis for each variable

    @staticmethod
    def exact(variables: Iterable[str], fractions: object) -> "Potential":
        return Potential(tuple(variables), np.asarray(fractions, object))

    @property
    def is_exact(self) -> bool:
        return bool(self.cells.dtype == object)

    @property
    def sizes(self) -> dict[str, int]:
        return dict(zip(self.variables, self.cells.shape, strict=True))

    @property
    def numbers(self) -> NDArray[Any]:
        """The numbers themselves, as Fractions or as floats."""
        return self.cells if self.is_exact else np.asarray(np.exp(self.cells))

    @property
    def is_zero(self) -> bool:
        return bool((self.cells == (0 if self.is_exact else -math.inf)).all())

    @cached_property
    def digits(self) -> float:
        """The digits of the exact cells' common denominator."""
        return digits_of(self.cells.flat)

    @cached_property
    def numerators(self) -> NDArray[Any]:
        """The exact cells times their common denominator, as Python's integers."""
        numerators, _ = over_common_denominator(self.cells.ravel().tolist())
        return np.array(numerators, object).reshape(self.cells.shape)

    @cached_property
    def floats(self) -> NDArray[Any]:
        """The numbers as floats. Raise FloatingPointError if one is too small for that."""
        if not self.is_exact:
            with np.errstate(under="raise"):
                return self.numbers
        pairs = (cell.as_integer_ratio() for cell in self.cells.flat)
        floats = np.array([above and (above / below or math.nan) for above, below in pairs], float)
        if np.isnan(floats).any():
            raise FloatingPointError
        return floats.reshape(self.cells.shape)

    def in_logs(self) -> "Potential":
        if not self.is_exact:
            return self
        logs = [log(Fraction(cell)) for cell in self.cells.flat]
        return Potential(self.variables, np.reshape(logs, self.cells.shape))

    def given(self, positions: Mapping[str, int]) -> "Potential":
        """Keep the cells that agree with some observed values. Those variables drop out."""
        index = tuple(positions.get(name, slice(None)) for name in self.variables)
        return self._without(positions, self.cells[index])

    def __mul__(self, other: "Potential") -> "Potential":
        if self.is_exact != other.is_exact:
            return self.in_logs() * other.in_logs()
        variables = tuple(dict.fromkeys(self.variables + other.variables))
        a, b = self.along(variables), other.along(variables)
        return Potential(variables, np.asarray(a * b if self.is_exact else a + b, a.dtype))

    def __truediv__(self, other: "Potential") -> "Potential":
        """Divide by a potential that was multiplied in earlier, taking 0/0 as 0."""
        if self.is_exact != other.is_exact:
            return self.in_logs() / other.in_logs()
        below = other.along(self.variables)
        if self.is_exact:
            return Potential.exact(self.variables, self.cells / np.where(below == 0, 1, below))
        logs = self.cells - np.where(below == -math.inf, 0, below)
        return Potential(self.variables, np.asarray(logs))

    def onto(self, kept: Collection[str]) -> "Potential":
        """Sum out all but some variables."""
        return reduce(Potential.sum_out, (n for n in self.variables if n not in kept), self)

    def sum_out(self, name: str) -> "Potential":
        add = np.add if self.is_exact else np.logaddexp
        return self._without([name], add.reduce(self.cells, self.variables.index(name)))

    def max_out(self, name: str) -> "Potential":
        return self._without([name], self.cells.max(self.variables.index(name)))

    def total(self) -> "Potential":
        return reduce(Potential.sum_out, self.variables, self)

    def normalised(self) -> "Potential | None":
        """Divide by the total. Return None where that is zero."""
        total = self.total().cells.item()
        if self.is_exact:
            return Potential.exact(self.variables, self.cells / Fraction(total)) if total else None
        return None if total == -math.inf else Potential(self.variables, self.cells - total)

    def along(self, variables: tuple[str, ...]) -> NDArray[Any]:
        """Return the cells with their axes in this order. An absent variable's has length 1."""
        axes = [self.variables.index(name) for name in variables if name in self.variables]
        sizes = self.sizes
        return self.cells.transpose(axes).reshape([sizes.get(name, 1) for name in variables])

    def _without(self, names: Iterable[str], cells: object) -> "Potential":
        gone = set(names)
        left = tuple(name for name in self.variables if name not in gone)
        return Potential(left, np.asarray(cells, self.cells.dtype))


def stay_exact(potentials: Sequence[Potential], operations: int) -> bool:
    """Return whether the potentials are exact, and this many operations fit the budget."""
    if not is_affordable(operations) or not all(table.is_exact for table in potentials):
        return False
    return is_affordable(operations, sum(table.digits for table in potentials))


def multiplied(potentials: Iterable[Potential]) -> Potential:
    return reduce(Potential.__mul__, potentials, Potential.exact((), Fraction(1)))
