"""The discriminant of two Gaussians: quadratic, or linear if they share a covariance."""

from itertools import combinations_with_replacement

import numpy as np

from explorer.models.core.discriminant import Discriminant
from explorer.tables.cells import Floats

NOISE = 1e-13  # a sum this small beside its parts is zero but for rounding


def gaussian_discriminant(
    columns: tuple[str, ...], means: Floats, precisions: Floats, log_volumes: Floats
) -> Discriminant:
    """Expand ln N(x; μa, Σa) − ln N(x; μb, Σb), from the two classes' μ, Σ⁻¹ and ln |Σ|."""
    mean_a, mean_b = means
    precision_a, precision_b = precisions
    scale = np.sqrt(np.outer(np.diag(precision_a), np.diag(precision_a)))
    if (abs(precision_a - precision_b) <= NOISE * scale).all():
        weights = _cleaned(precision_a @ (mean_a - mean_b), scale @ abs(mean_a - mean_b))
        parts = -weights * (mean_a + mean_b) / 2
        constant = _cleaned(parts.sum(), abs(parts).sum())
        return Discriminant(float(constant), dict(zip(columns, weights.tolist(), strict=True)))

    weights = _cleaned(precision_a @ mean_a - precision_b @ mean_b, scale @ abs(means).sum(axis=0))
    squares = mean_a @ precision_a @ mean_a - mean_b @ precision_b @ mean_b
    constant = -(squares + log_volumes[0] - log_volumes[1]) / 2
    curvature = _cleaned(precision_b - precision_a, scale) / 2
    quadratic = {
        (columns[i], columns[j]): float(curvature[i, j] * (1 if i == j else 2))
        for i, j in combinations_with_replacement(range(len(columns)), 2)
    }
    linear = dict(zip(columns, weights.tolist(), strict=True))
    return Discriminant(float(constant), linear, quadratic)


def _cleaned(sums: Floats, sizes: Floats) -> Floats:
    """Set to zero the sums that are only rounding error, so that the equation omits them."""
    return np.where(abs(sums) <= NOISE * sizes, 0, sums)
