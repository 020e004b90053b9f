"""A number column's factor has a Gaussian for each class."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

import numpy as np

from explorer.locales import Message
from explorer.models.algebra.counting import Counts
from explorer.models.core.answer import Term, normalise
from explorer.models.core.classes import no_value_note
from explorer.models.core.discriminant import Discriminant
from explorer.models.core.factor import (
    Factor,
    MarkedRows,
    Query,
    RowsBehind,
    Sizes,
    Tallies,
    Training,
)
from explorer.models.core.steps import WorkedStep
from explorer.models.factors.gaussian_steps import Moments, density_step, given_steps
from explorer.models.factors.quadric import gaussian_discriminant
from explorer.models.factors.variance import (
    FLOOR,
    LOG_2PI,
    check_size,
    constant_note,
    divisor,
    divisor_notes,
    is_flat,
    query_number,
    stray_notes,
)
from explorer.tables.cells import Floats
from explorer.tables.column import Bools, Ints
from explorer.tables.table import Table, abbreviated_list
from explorer.tables.threads import parallel_map

BLOCK = 2**18  # densities found at a time: few enough for the cache, enough for a thread


@dataclass(frozen=True, eq=False)
class GaussianFactor(Factor):
    """The factor holds the mean and the variance of one column in each class."""

    counts: Counts
    means: Floats
    variances: Floats
    scatter: Floats | None = None  # Σ(x − μ)², or 0 if flat. There is none if no rows were counted
    ddof: int = 1

    @staticmethod
    def fit(name: str, training: Training) -> "GaussianFactor | None":
        """Fit a Gaussian to each class. Return None, with a note, if there is no evidence."""
        column = training.table[name]
        labels = training.labels
        ddof = training.ddof
        notes = training.notes
        notes.extend(stray_notes(name, column))
        of_class = partial(_class_moments, column.numbers, training.weights)
        moments = parallel_map(of_class, training.rows_by_class, len(training.y))
        n, means, scatter = map(np.array, zip(*moments, strict=True))
        if not n.all():
            notes.append(no_value_note(name, labels[n.argmin()]))
            return None
        with np.errstate(over="ignore", invalid="ignore"):
            mean = means[0] + np.average(means - means[0], weights=n)
            between_classes = n @ (means - mean) ** 2
            overall = (scatter.sum() + between_classes) / divisor(n.sum(), ddof)
        check_size(name, overall)
        if is_flat(overall, mean):
            notes.append(constant_note(name))
            return None
        variances = scatter / divisor(n, ddof)
        notes.extend(divisor_notes(n, ddof, scatter))
        flat = is_flat(variances, means)
        if flat.any():
            variances[flat] = FLOOR * overall
            notes.append(
                Message(
                    "“{name}” has zero variance in class {labels}, so it is given 1/1000 of "
                    "the variance over all rows. The answer depends on this choice.",
                    name=name,
                    labels=abbreviated_list(labels[k] for k in np.flatnonzero(flat)),
                )
            )
        return GaussianFactor((name,), n, means, variances, np.where(flat, 0, scatter), ddof)

    @property
    def gaussian(self) -> "GaussianFactor":
        return self

    @property
    def class_means(self) -> Floats:
        return self.means[:, None]

    @property
    def deviations(self) -> Floats:
        return np.sqrt(self.variances)

    def log_density(self, x: Floats) -> Floats:
        """Return log p(x|y), with classes in rows."""
        with np.errstate(over="ignore"):
            logs: Floats = x - self.means[:, None]
            logs *= logs
            logs *= -0.5 / self.variances[:, None]
        logs -= (LOG_2PI + np.log(self.variances[:, None])) / 2
        return logs

    def curves(self, classes: Sequence[int], mark: float) -> tuple[Floats, Floats]:
        """Return points that span some classes' curves and `mark`, and the densities there."""
        around = self.means[:, None] + self.deviations[:, None] * np.linspace(-3.5, 3.5, 29)
        around = around[list(classes)]
        x = np.unique(np.append(around, [] if np.isnan(mark) else [mark]))
        return x, np.exp(self.log_density(x))

    def term(self, query: Query, alpha: Fraction, notes: list[Message]) -> Term | None:
        x = query_number(query, self.name)
        if np.isnan(x):
            return None
        logs = self.log_density(np.array([x]))[:, 0]
        return Term({self.name: query[self.name]}, tuple(logs.tolist()), is_density=True)

    def add_logs(self, table: Table, alpha: Fraction, log_joint: Floats) -> None:
        if self.name not in table.columns:
            return
        numbers = table[self.name].numbers
        rows = BLOCK // len(self.means)

        def add_block(start: int) -> None:
            x = numbers[start : start + rows]
            logs = self.log_density(x)
            unknown = np.isnan(x)
            if unknown.any():
                logs[:, unknown] = 0
            log_joint[:, start : start + rows] += logs

        parallel_map(add_block, range(0, len(numbers), rows), len(numbers))

    def discriminant(self, a: int, b: int, alpha: Fraction) -> Discriminant:
        precisions = 1 / self.variances[[a, b], None, None]
        log_volumes = np.log(self.variances[[a, b]])
        return gaussian_discriminant(
            self.columns, self.means[[a, b], None], precisions, log_volumes
        )

    def information(self) -> float:
        """Return the mutual information with the class, by Gauss–Hermite quadrature."""
        z, weights = np.polynomial.hermite_e.hermegauss(9)
        prior = self.counts / self.counts.sum()
        x = self.means[:, None] + self.deviations[:, None] * z
        posterior = normalise(self.log_density(x.ravel()) + np.log(prior)[:, None])
        true_class = np.einsum("kkz->kz", posterior.reshape(len(prior), *x.shape))
        gain = np.log(np.maximum(true_class, 1e-300) / prior[:, None])
        return float(prior @ gain @ weights / weights.sum())

    def parameters(self, alpha: Fraction) -> dict[str, list[float]]:
        return {"μ": self.means.tolist(), "σ²": self.variances.tolist()}

    def steps(self, name: str, term: Term, k: int, label: str, sizes: Sizes) -> list[WorkedStep]:
        names = f"μ({self.name} | y={label})", f"σ²({self.name} | y={label})"
        mean, variance = float(self.means[k]), float(self.variances[k])
        if self.scatter is None:
            first = given_steps(names, mean, variance)
        else:
            moments = Moments(float(self.counts[k]), mean, float(self.scatter[k]), variance)
            first = moments.steps(names, self.ddof, float(sizes[k]))
        return [*first, density_step(name, query_number(term.given, self.name), *names)]

    def conventions(self, alpha: Fraction) -> list[Message]:
        if self.scatter is None:
            return [Message("Each number is Gaussian in each class.")]
        said = Message(
            "Each number is Gaussian in each class. Its variance is the sum of squared deviations "
            "divided by {divisor}.",
            divisor="n − 1" if self.ddof else "n",
        )
        return [said]

    def tallies(self, term: Term, alpha: Fraction) -> Tallies:
        if self.scatter is None:
            return self.parameters(alpha)
        sums = {"n": self.counts, "Σx": self.counts * self.means, "Σ(x − μ)²": self.scatter}
        tallies = {name: values.tolist() for name, values in sums.items()}
        floors = [None if s else v for s, v in zip(self.scatter, self.variances, strict=True)]
        return tallies | {"σ²": floors} if any(floors) else tallies

    def rows_behind(self, term: Term, label: str, in_class: Bools, table: Table) -> RowsBehind:
        used = in_class & ~np.isnan(table[self.name].numbers)
        key = Message(
            "rows that give the mean and standard deviation: {count:,}", count=int(used.sum())
        )
        return RowsBehind(MarkedRows(used, key))

    def unusable(self, table: Table) -> list[Message]:
        return stray_notes(self.name, table[self.name])


@np.errstate(over="ignore", invalid="ignore")  # which `check_size` then reports
def _class_moments(x: Floats, weights: Floats | None, rows: Ints) -> tuple[float, float, float]:
    return _moments(x.take(rows)) if weights is None else _weighted_moments(x[rows], weights[rows])


def _moments(x: Floats) -> tuple[float, float, float]:
    """Return the count, the mean and the sum of squared deviations. `x` is overwritten."""
    if np.isnan(x.sum()):
        x = x[~np.isnan(x)]
    if not len(x):
        return 0, 0, 0
    # Measured from one of its own members, a class of equal values gives exactly zero,
    # and a distant origin costs no digits.
    anchor = x[0]
    x -= anchor
    n = len(x)
    total = x.sum()
    scatter = np.einsum("i,i", x, x) - total**2 / n
    return n, anchor + total / n, scatter


def _weighted_moments(x: Floats, weights: Floats) -> tuple[float, float, float]:
    known = ~np.isnan(x)
    x, weights = x[known], weights[known]
    if not len(x):
        return 0, 0, 0
    offsets = x - x[0]
    shift = np.average(offsets, weights=weights)
    return weights.sum(), x[0] + shift, float(weights @ (offsets - shift) ** 2)
