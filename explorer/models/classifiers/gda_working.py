"""The steps by hand from GDA's μ and Σ to a density, and to the weights of the discriminant.

They are in fractions where the parameters are exact. Each ends on the model's own number.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from explorer.models.algebra.ratio import log
from explorer.models.classifiers.gda import GDA
from explorer.models.core.answer import Number
from explorer.models.core.factor import Query
from explorer.models.factors.moments import Moments, Numbers, inverted
from explorer.models.factors.multivariate import MultivariateGaussianFactor
from explorer.models.factors.variance import query_number
from explorer.tables.cells import Floats

NOISE = 1e-12  # of a number's scale, below which it is only rounding error


@dataclass(frozen=True, eq=False)
class Gaussian:
    """One class's parameters, with the inverse and the determinant of its covariance."""

    mean: Numbers
    covariance: Numbers
    precision: Numbers
    determinant: Fraction | None  # None unless it is exact, since a float may not hold it
    log_determinant: float

    @property
    def deviations(self) -> Floats:
        variances: Floats = np.diag(self.covariance).astype(float)
        return np.sqrt(variances)

    def squared_length(self, vector: Numbers) -> Number:
        """Return vᵀΣ⁻¹v."""
        with np.errstate(over="ignore", invalid="ignore"):
            length: Number = vector @ self.precision @ vector
        return length


@dataclass(frozen=True, eq=False)
class Density:
    """The steps to one class's density and joint probability at a point."""

    gaussian: Gaussian
    offset: Numbers  # x − μ
    squared_distance: Number  # of Mahalanobis
    log_density: float
    log_joint: float

    @property
    def log_distance(self) -> float:
        squared = self.squared_distance
        if isinstance(squared, Fraction):
            return log(squared) / 2
        return math.log(squared) / 2 if squared > 0 else -math.inf


@dataclass(frozen=True, eq=False)
class Derivation:
    """The parts of g(x) = xᵀWx + w·x + w₀, for the first class against the second."""

    first: Gaussian
    second: Gaussian
    weights: Numbers  # w
    curvature: Numbers | None  # W, which a shared covariance cancels
    from_means: Number  # what the means add to w₀
    constant: float  # w₀

    @property
    def difference(self) -> Numbers:
        return np.asarray(self.first.mean - self.second.mean)

    @property
    def midpoint(self) -> Numbers:
        return np.asarray((self.first.mean + self.second.mean) / 2)


def point_of(model: GDA, query: Query) -> dict[str, Fraction]:
    """Read the numbers that a query gives for the model's columns."""
    read = {name: query_number(query, name) for name in model.features}
    return {name: Fraction(repr(float(x))) for name, x in read.items() if math.isfinite(x)}


def densities(model: GDA, point: Mapping[str, Fraction]) -> list[Density] | None:
    """Work each class's density over the columns that are known. A singular Σ gives None."""
    [factor] = model.factors
    known = [factor.columns.index(name) for name in point]
    x = np.array(list(point.values()), object)
    marginal = factor.marginal(np.array(known))
    if marginal.is_singular:
        return None
    logs = marginal.log_density(x.astype(float)[None])[:, 0].tolist()
    worked = []
    exact = factor.exact and factor.exact.marginal(known)
    for k, gaussian in enumerate(_gaussians(marginal, exact)):
        if exact:
            offset = x - gaussian.mean
        else:
            offset = _cleaned(x.astype(float) - gaussian.mean, gaussian.deviations)
        distance = gaussian.squared_length(offset)
        worked.append(Density(gaussian, offset, distance, logs[k], logs[k] + model.log_prior[k]))
    return worked


def derivation(model: GDA, a: int, b: int) -> Derivation | None:
    """Derive the discriminant of class a against class b. A singular Σ gives None."""
    [factor] = model.factors
    if factor.is_singular:
        return None
    gaussians = _gaussians(factor, factor.exact)
    first, second = gaussians[a], gaussians[b]
    g = model.discriminant(model.classes[a], against=model.classes[b])
    if factor.exact:
        weights = first.precision @ first.mean - second.precision @ second.mean
    else:
        weights = np.array([g.linear[name] for name in factor.columns])
    if np.array_equal(first.covariance, second.covariance):
        from_means = -weights @ (first.mean + second.mean) / 2
        return Derivation(first, second, weights, None, from_means, g.constant)
    curvature = (second.precision - first.precision) / 2
    from_means = (second.squared_length(second.mean) - first.squared_length(first.mean)) / 2
    return Derivation(first, second, weights, curvature, from_means, g.constant)


def _gaussians(factor: MultivariateGaussianFactor, exact: Moments | None) -> list[Gaussian]:
    found = []
    if exact:
        for mean, covariance in zip(exact.means, exact.covariances, strict=True):
            precision, determinant = inverted(covariance)
            found.append(Gaussian(mean, covariance, precision, determinant, log(determinant)))
        return found
    parts = factor.means, factor.covariances, factor.precisions, factor.log_determinants
    for mean, covariance, precision, log_determinant in zip(*parts, strict=True):
        mean = _cleaned(mean, np.sqrt(np.diag(covariance)))
        matrices = _cleaned_matrix(covariance), _cleaned_matrix(precision)
        found.append(Gaussian(mean, *matrices, None, float(log_determinant)))
    return found


def _cleaned(values: Floats, scales: Floats) -> Floats:
    return np.where(abs(values) < NOISE * scales, 0.0, values)


def _cleaned_matrix(matrix: Floats) -> Floats:
    scales = np.sqrt(np.diag(matrix))
    return _cleaned(matrix, np.outer(scales, scales))
