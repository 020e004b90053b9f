"""A Gaussian factor whose classes share one variance, and which stays within the training range."""

from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from explorer.locales import Message
from explorer.models.core.answer import Term
from explorer.models.core.factor import Query
from explorer.models.factors.gaussian import GaussianFactor
from explorer.models.factors.variance import FLOOR
from explorer.tables.cells import Floats
from explorer.tables.column import Ints
from explorer.tables.table import Table


@dataclass(frozen=True, eq=False, kw_only=True)
class PooledGaussianFactor(GaussianFactor):
    """A value outside `low` to `high` is clipped, so that one outlier cannot decide the answer."""

    low: float
    high: float

    @staticmethod
    def of(separate: GaussianFactor, numbers: Floats) -> "PooledGaussianFactor":
        """Pool the classes' variances. `numbers` are the training values."""
        assert separate.scatter is not None
        counts, means = separate.counts, separate.means
        within = separate.scatter.sum() / counts.sum()
        between = np.average((means - np.average(means, weights=counts)) ** 2, weights=counts)
        variances = np.full(len(means), max(within, FLOOR * (within + between)))
        low, high = float(np.nanmin(numbers)), float(np.nanmax(numbers))
        return PooledGaussianFactor(separate.columns, counts, means, variances, low=low, high=high)

    @property
    def key(self) -> str:
        return f"{self.name} ~ N"

    def log_density(self, x: Floats) -> Floats:
        return super().log_density(np.clip(x, self.low, self.high))

    def term(self, query: Query, alpha: Fraction, notes: list[Message]) -> Term | None:
        term = super().term(query, alpha, notes)
        return term and replace(term, key=self.key)

    def logs_leaving_out(self, table: Table, y: Ints, removed: Floats, alpha: Fraction) -> Floats:
        x = table[self.name].numbers
        logs = self.log_density(x)
        # Without the row, its class's mean lies n / (n − 1) times as far from it.
        others = self.counts[y] - removed
        stretch = np.divide(self.counts[y], others, out=np.ones(len(y)), where=others > 1e-9)
        logs[y, np.arange(len(y))] -= (
            (stretch**2 - 1) * (x - self.means[y]) ** 2 / (2 * self.variances[y])
        )
        return np.where(np.isnan(x), 0, logs)
