"""Means and covariances in exact fractions, as they are given or as a few rows estimate them."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from explorer.models.factors.variance import divisor
from explorer.tables.cells import Floats
from explorer.tables.column import Ints

Numbers = np.typing.NDArray[Any]  # all fractions, or all floats

FEW_ROWS = 30  # from which someone may estimate a Gaussian on paper
FEW_COLUMNS = 6


@dataclass(frozen=True, eq=False)
class Moments:
    means: Numbers  # class, column
    covariances: Numbers  # class, column, column

    def marginal(self, known: list[int]) -> "Moments":
        return Moments(self.means[:, known], self.covariances[:, known][:, :, known])


@dataclass(frozen=True, eq=False)
class ClassRows:
    """One class's rows, and the steps from them to its mean and its scatter matrix."""

    x: Numbers
    weights: Numbers

    @property
    def count(self) -> Fraction:
        return Fraction(self.weights.sum())

    @cached_property
    def mean(self) -> Numbers:
        return np.asarray(self.weights @ self.x / self.count)

    @cached_property
    def offsets(self) -> Numbers:
        return np.asarray(self.x - self.mean)

    @cached_property
    def outer_products(self) -> Numbers:
        """(x − μ)(x − μ)ᵀ of each row."""
        return np.array([np.outer(offset, offset) for offset in self.offsets])

    @cached_property
    def scatter(self) -> Numbers:
        return np.asarray((self.weights[:, None, None] * self.outer_products).sum(axis=0))


@dataclass(frozen=True, eq=False)
class Estimate:
    """A covariance, which is a scatter matrix divided by the rows less the means estimated."""

    scatter: Numbers
    count: Fraction
    divisor: Fraction
    is_diagonal: bool

    @property
    def covariance(self) -> Numbers:
        kept = np.eye(len(self.scatter), dtype=int) if self.is_diagonal else 1
        return np.asarray(self.scatter * kept / self.divisor)


@dataclass(frozen=True, eq=False)
class FewRows:
    """The rows of a small table, from which the fit is worked again in fractions."""

    x: Floats
    y: Ints
    weights: Floats | None
    shared: bool
    diagonal: bool
    ddof: int
    is_floored: bool  # whether the fit added to a covariance, which is then not the estimate

    @cached_property
    def classes(self) -> list[ClassRows]:
        x = as_written(self.x)
        weights = as_written(np.ones(len(x)) if self.weights is None else self.weights)
        return [ClassRows(x[self.y == k], weights[self.y == k]) for k in np.unique(self.y)]

    @cached_property
    def estimates(self) -> list[Estimate]:
        """The pooled covariance alone, or one for each class."""
        pools = [self.classes] if self.shared else [[rows] for rows in self.classes]
        return [self._pooled(pool) for pool in pools]

    def _pooled(self, pool: list[ClassRows]) -> Estimate:
        scatter = np.sum([rows.scatter for rows in pool], axis=0)
        count = sum((rows.count for rows in pool), Fraction(0))
        [below] = divisor(np.array([count]), self.ddof * len(pool))
        return Estimate(scatter, count, below, self.diagonal)

    @cached_property
    def moments(self) -> Moments:
        means = np.array([rows.mean for rows in self.classes])
        covariances = np.array([estimate.covariance for estimate in self.estimates])
        return Moments(means, np.broadcast_to(covariances, (len(means), *covariances.shape[1:])))


def as_written(values: Floats) -> Numbers:
    """Turn each float into the fraction of its shortest decimal, so that 0.1 is 1/10."""
    fractions = [Fraction(repr(value)) for value in values.ravel().tolist()]
    return np.array(fractions, object).reshape(values.shape)


def inverted(covariance: Numbers) -> tuple[Numbers, Fraction]:
    """Return the exact inverse and determinant, by Gauss–Jordan elimination.

    The matrix is positive definite, so no pivot is zero.
    """
    size = len(covariance)
    rows = np.hstack([covariance, as_written(np.eye(size))])
    determinant = Fraction(1)
    for j in range(size):
        determinant *= rows[j, j]
        pivot_row = rows[j] / rows[j, j]
        rows = rows - np.outer(rows[:, j], pivot_row)
        rows[j] = pivot_row
    return rows[:, size:], determinant
