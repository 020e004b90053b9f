"""The factor of a number column: a bell curve for each class."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from explorer.locales import Message
from explorer.models.core.answer import Term, normalise
from explorer.models.core.classes import no_value_note
from explorer.models.core.classifier import Query
from explorer.models.factors.variance import (
    FLOOR,
    LOG_2PI,
    check_size,
    constant_note,
    is_flat,
    query_number,
)
from explorer.tables.cells import Floats
from explorer.tables.column import Ints
from explorer.tables.table import Table, some

BLOCK = 32_768  # rows scored at a time, few enough to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class GaussianFactor:
    name: str
    counts: Ints
    means: Floats
    variances: Floats

    @staticmethod
    def fit(
        name: str, x: Floats, members: Mapping[str, Ints], ddof: int, notes: list[Message]
    ) -> "GaussianFactor | None":
        """From each class's rows. None, with a note, where the column can carry no evidence."""
        labels = list(members)
        with np.errstate(over="ignore", invalid="ignore"):
            moments = [_moments(x.take(rows)) for rows in members.values()]
        n, means, scatter = map(np.array, zip(*moments, strict=True))
        if not n.all():
            notes.append(no_value_note(name, labels[n.argmin()]))
            return None
        with np.errstate(over="ignore", invalid="ignore"):
            mean = means[0] + np.average(means - means[0], weights=n)
            overall = (scatter.sum() + n @ (means - mean) ** 2) / (n.sum() - ddof)
        check_size(name, overall)
        if is_flat(overall, mean):
            notes.append(constant_note(name))
            return None
        variances = scatter / np.maximum(n - ddof, 1)
        if (flat := is_flat(variances, means)).any():
            variances[flat] = FLOOR * overall
            notes.append(
                Message(
                    "“{name}” has no spread in class {labels}, so it is given 1/1000 of the "
                    "variance over all rows. The answer depends on this choice.",
                    name=name,
                    labels=some(labels[k] for k in np.flatnonzero(flat)),
                )
            )
        return GaussianFactor(name, n, means, variances)

    @property
    def columns(self) -> tuple[str, ...]:
        return (self.name,)

    @property
    def deviations(self) -> Floats:
        return np.sqrt(self.variances)

    def log_density(self, x: Floats) -> Floats:
        """log p(x|y), with classes in rows."""
        with np.errstate(over="ignore"):
            logs: Floats = x - self.means[:, None]
            logs *= logs
            logs *= -0.5 / self.variances[:, None]
        logs -= (LOG_2PI + np.log(self.variances[:, None])) / 2
        return logs

    def curves(self, classes: Sequence[int], mark: float) -> tuple[Floats, Floats]:
        """Points along some classes' bells and out to the mark, and every class's height there."""
        around = self.means[:, None] + self.deviations[:, None] * np.linspace(-3.5, 3.5, 29)
        around = around[list(classes)]
        x = np.unique(np.append(around, [] if np.isnan(mark) else [mark]))
        return x, np.exp(self.log_density(x))

    def term(self, query: Query, alpha: Fraction, notes: list[Message]) -> Term | None:
        if np.isnan(x := query_number(query, self.name)):
            return None
        logs = self.log_density(np.array([x]))[:, 0]
        return Term({self.name: query[self.name]}, tuple(logs.tolist()))

    def add_logs(self, table: Table, alpha: Fraction, log_joint: Floats) -> None:
        if self.name not in table.columns:
            return
        numbers = table[self.name].numbers
        for start in range(0, len(numbers), BLOCK):
            x = numbers[start : start + BLOCK]
            logs = self.log_density(x)
            if (unknown := np.isnan(x)).any():
                logs[:, unknown] = 0
            log_joint[:, start : start + BLOCK] += logs

    def information(self) -> float:
        """What the column tells of the class under these bells, in nats, by quadrature."""
        z, weights = np.polynomial.hermite_e.hermegauss(9)
        prior = self.counts / self.counts.sum()
        x = self.means[:, None] + self.deviations[:, None] * z
        posterior = normalise(self.log_density(x.ravel()) + np.log(prior)[:, None])
        own = np.einsum("kkz->kz", posterior.reshape(len(prior), *x.shape))
        gain = np.log(np.maximum(own, 1e-300) / prior[:, None])
        return float(prior @ gain @ weights / weights.sum())


def _moments(x: Floats) -> tuple[int, float, float]:
    """Of one class's own copy of its numbers: how many, their mean, and the squares about it."""
    if np.isnan(x.sum()):
        x = x[~np.isnan(x)]
    if not len(x):
        return 0, 0, 0
    # Measured from one of its own members, a class with no spread gives exactly zero,
    # and a distant origin costs no digits.
    x -= (anchor := x[0])
    n, total = len(x), x.sum()
    return n, anchor + total / n, np.einsum("i,i", x, x) - total**2 / n
