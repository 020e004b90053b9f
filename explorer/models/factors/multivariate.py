"""The factor of GDA has one Gaussian for each class, over all the number columns."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from explorer.locales import Message
from explorer.models.core.answer import Term
from explorer.models.core.discriminant import Discriminant
from explorer.models.core.factor import Factor, Query
from explorer.models.factors.gaps import log_density_with_gaps
from explorer.models.factors.moments import FEW_COLUMNS, FEW_ROWS, FewRows, Moments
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
from explorer.tables.column import Ints
from explorer.tables.table import Table, abbreviated_list

SINGULAR = 1e-11  # an eigenvalue of a correlation matrix below this is zero but for rounding
BLOCK = 16_384
COMMON = 32  # rows with the same gaps, from which a Gaussian of their own is quicker
WELL_CONDITIONED = 1e7  # the most by which Σ⁻¹ may magnify rounding errors


@dataclass(frozen=True, eq=False)
class MultivariateGaussianFactor(Factor):
    means: Floats  # class, column
    covariances: Floats  # class, column, column
    overall: Floats  # the covariance over all rows; a direction of no variance is ignored
    given: Moments | None = None  # the same parameters in fractions, where they were given so
    rows: FewRows | None = None  # what it was fitted to, if that can be worked by hand

    @staticmethod
    def fit(
        columns: tuple[str, ...],
        x: Floats,
        labels: tuple[str, ...],
        y: Ints,
        *,
        shared: bool,
        diagonal: bool,
        ddof: int,
        notes: list[Message],
        weights: Floats | None = None,
    ) -> "MultivariateGaussianFactor | None":
        """Fit to complete rows. Return None if every column is constant."""
        n = np.bincount(y, weights)
        with np.errstate(over="ignore", invalid="ignore"):
            overall = _moments(x, weights)[1] / divisor(n.sum(), ddof)
        for name, variance in zip(columns, np.diag(overall), strict=True):
            check_size(name, variance)
        varies = np.diag(overall) > 0
        notes += [constant_note(columns[j]) for j in np.flatnonzero(~varies)]
        if not varies.any():
            return None
        columns = tuple(columns[j] for j in np.flatnonzero(varies))
        x = x[:, varies]
        overall = overall[np.ix_(varies, varies)]

        by_class = (y == k for k in range(len(labels)))
        moments = [
            _moments(x[rows], None if weights is None else weights[rows]) for rows in by_class
        ]
        means, scatters = (np.array(part) for part in zip(*moments, strict=True))
        lost = ddof * len(n) if shared else ddof
        if shared:
            scatters, n = scatters.sum(axis=0, keepdims=True), n.sum(keepdims=True)
        covariances = scatters / divisor(n, lost)[:, None, None]
        notes += divisor_notes(n, lost, scatters)
        if diagonal:
            covariances = covariances * np.eye(len(columns))
            overall = np.diag(np.diag(overall))

        floors = np.array([_floor(covariance, overall) for covariance in covariances])
        floored = np.broadcast_to(floors.any(axis=(1, 2)), len(labels))
        notes += _singular_notes(overall, [labels[k] for k in np.flatnonzero(floored)])
        each = np.broadcast_to(covariances + floors, (len(labels), *overall.shape))
        rows = None
        if len(x) <= FEW_ROWS and len(columns) <= FEW_COLUMNS:
            rows = FewRows(x, y, weights, shared, diagonal, ddof, bool(floors.any()))
        return MultivariateGaussianFactor(columns, means, each, overall, rows=rows)

    def __getstate__(self) -> dict[str, object]:
        """Leave the cached standardisers out of a pickle, since they double its size."""
        return {name: part for name, part in vars(self).items() if name != "_standardisers"}

    @property
    def class_means(self) -> Floats:
        return self.means

    @property
    def exact(self) -> Moments | None:
        """The parameters in fractions, if they were given so or come from a few rows."""
        if self.rows and not self.rows.is_floored:
            return self.rows.moments
        return self.given

    @property
    def is_singular(self) -> bool:
        """Whether some columns follow from the others, so that Σ has no inverse."""
        return len(self._standardisers[0][0]) < len(self.columns)

    @property
    def precisions(self) -> Floats:
        """Each class's Σ⁻¹."""
        maps = self._standardisers[0]
        return maps.transpose(0, 2, 1) @ maps

    @property
    def log_determinants(self) -> Floats:
        """Each class's log |Σ|."""
        return self._standardisers[1] - len(self.columns) * LOG_2PI

    def marginal(self, known: Ints) -> "MultivariateGaussianFactor":
        """Return the Gaussian of some columns, with the others integrated out."""
        return MultivariateGaussianFactor(
            tuple(self.columns[j] for j in known),
            self.means[:, known],
            self.covariances[:, known][:, :, known],
            self.overall[np.ix_(known, known)],
        )

    @cached_property
    def _standardisers(self) -> tuple[Floats, Floats]:
        """Give each class the map that makes x − μ standard normal, and log |2πΣ|."""
        whiten, log_volume = _whitening(self.overall)
        variances, axes = np.linalg.eigh(whiten.T @ self.covariances @ whiten)
        variances = np.maximum(variances, variances[:, -1:] * 1e-17)  # rounding may pass zero
        maps = (whiten @ axes).transpose(0, 2, 1) / np.sqrt(variances)[:, :, None]
        return maps, (LOG_2PI + np.log(variances)).sum(axis=1) + log_volume

    def log_density(self, x: Floats) -> Floats:
        """Return log p(x|y) of complete rows, with classes in rows."""
        maps, constants = self._standardisers
        logs = np.empty((len(self.means), len(x)))
        for start in range(0, len(x), BLOCK):
            block = np.ascontiguousarray(x[start : start + BLOCK].T)
            for k, mean in enumerate(self.means):
                z = maps[k] @ (block - mean[:, None])
                logs[k, start : start + BLOCK] = np.einsum("ij,ij->j", z, z)
        logs += constants[:, None]
        logs *= -0.5
        return logs

    def term(self, query: Query, alpha: Fraction, notes: list[Message]) -> Term | None:
        x = np.array([query_number(query, name) for name in self.columns])
        known = np.flatnonzero(~np.isnan(x))
        if not len(known):
            return None
        gaussian = self.marginal(known)
        logs = gaussian.log_density(x[None, known])[:, 0]
        given = {name: query[name] for name in gaussian.columns}
        return Term(given, tuple(logs.tolist()), is_density=True)

    def add_logs(self, table: Table, alpha: Fraction, log_joint: Floats) -> None:
        x = matrix(table, self.columns)
        present = ~np.isnan(x)
        if present.all():
            log_joint += self.log_density(x)
            return
        patterns, which = np.unique(np.packbits(present, axis=1), axis=0, return_inverse=True)
        counts = np.bincount(which)
        is_rare = (counts < COMMON) & patterns.any(axis=1) & self._is_well_conditioned()
        rare = np.flatnonzero(is_rare[which])
        for start in range(0, len(rare), BLOCK):
            rows = rare[start : start + BLOCK]
            log_joint[:, rows] += self._log_density_with_gaps(x[rows])
        by_pattern, ends = np.argsort(which), np.cumsum(counts)
        for j in np.flatnonzero(~is_rare & patterns.any(axis=1)):
            rows = by_pattern[ends[j] - counts[j] : ends[j]]
            known = np.flatnonzero(np.unpackbits(patterns[j]))
            log_joint[:, rows] += self.marginal(known).log_density(x[np.ix_(rows, known)])

    def _is_well_conditioned(self) -> bool:
        """Return whether Σ⁻¹ is accurate enough to work from, by the variance inflation factors."""
        if self.is_singular:
            return False
        variances = self.covariances.diagonal(axis1=1, axis2=2)
        inflation = variances * (self._standardisers[0] ** 2).sum(axis=1)
        return bool(inflation.max() < WELL_CONDITIONED)

    def _log_density_with_gaps(self, x: Floats) -> Floats:
        by_class = zip(self.means, *self._standardisers, strict=True)
        return np.array([log_density_with_gaps(x - mean, *parts) for mean, *parts in by_class])

    def discriminant(self, a: int, b: int, alpha: Fraction) -> Discriminant:
        maps, log_volumes = (part[[a, b]] for part in self._standardisers)
        precisions = maps.transpose(0, 2, 1) @ maps
        return gaussian_discriminant(self.columns, self.means[[a, b]], precisions, log_volumes)

    def unusable(self, table: Table) -> list[Message]:
        present = (name for name in self.columns if name in table.columns)
        return [note for name in present for note in stray_notes(name, table[name])]


def matrix(table: Table, columns: tuple[str, ...]) -> Floats:
    """Return rows by columns, with NaN for what is missing."""
    absent = np.full(len(table), np.nan)
    return np.array([table[n].numbers if n in table.columns else absent for n in columns]).T


def _moments(x: Floats, weights: Floats | None) -> tuple[Floats, Floats]:
    """Return the mean and the scatter matrix, which is exactly zero for a constant column."""
    centred = x - x[0]
    shift = np.average(centred, axis=0, weights=weights)
    centred -= shift
    mean = x[0] + shift
    if weights is not None:
        centred *= np.sqrt(weights)[:, None]
    scatter = centred.T @ centred
    rows = len(x) if weights is None else weights.sum()
    varies = ~is_flat(np.diag(scatter) / rows, mean)
    return mean, scatter * np.outer(varies, varies)


def _spectrum(covariance: Floats) -> tuple[Floats, Floats, Floats]:
    """Return the standard deviations, and the correlation matrix's eigenvalues and vectors."""
    deviations = np.sqrt(np.diag(covariance))
    deviations = np.where(deviations > 0, deviations, 1)
    values, axes = np.linalg.eigh(covariance / np.outer(deviations, deviations))
    return deviations, values, axes


def _whitening(overall: Floats) -> tuple[Floats, float]:
    """Return the whitening map of the directions that vary, and log |overall|."""
    deviations, values, axes = _spectrum(overall)
    live = values > SINGULAR
    whiten = axes[:, live] / np.sqrt(values[live]) / deviations[:, None]
    return whiten, float(np.log(values[live]).sum() + 2 * np.log(deviations).sum())


def _floor(covariance: Floats, overall: Floats) -> Floats:
    """Return what to add so that each direction of no variance gets FLOOR of the overall one."""
    scale = np.sqrt(np.outer(np.diag(overall), np.diag(overall)))
    overall = overall / scale
    deviations, values, axes = _spectrum(covariance / scale)
    if values.min() > SINGULAR:
        return np.zeros_like(covariance)
    flat = np.linalg.qr(axes[:, values <= SINGULAR] / deviations[:, None])[0]
    variances, turn = np.linalg.eigh(flat.T @ overall @ flat)
    live = variances > SINGULAR  # the others are flat in the whole table too
    along = overall @ flat @ turn[:, live] / np.sqrt(variances[live])
    floor: Floats = FLOOR * (along @ along.T) * scale
    return floor


def _singular_notes(overall: Floats, floored: list[str]) -> list[Message]:
    notes = []
    if (_spectrum(overall)[1] <= SINGULAR).any():
        notes.append(
            Message("Some columns follow exactly from the others, so they add no evidence.")
        )
    if floored:
        notes.append(
            Message(
                "Where a class has zero variance in some direction (here: {labels}), it is "
                "given 1/1000 of the variance over all rows. The answer depends on this "
                "choice.",
                labels=abbreviated_list(floored),
            )
        )
    return notes
