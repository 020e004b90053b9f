"""The logarithms of two Gaussians differ by a quadratic, or by a line if they share a spread."""

from itertools import combinations_with_replacement

import numpy as np

from explorer.models.core.discriminant import Discriminant
from explorer.tables.cells import Floats


def gaussian_discriminant(
    columns: tuple[str, ...], means: Floats, precisions: Floats, log_volumes: Floats
) -> Discriminant:
    """Expand ln N(x; μa, Σa) − ln N(x; μb, Σb), from the two classes' μ, Σ⁻¹ and ln |Σ|."""
    mean_a, mean_b = means
    precision_a, precision_b = precisions
    scale = np.sqrt(np.outer(np.diag(precision_a), np.diag(precision_a)))
    if (abs(precision_a - precision_b) <= 1e-13 * scale).all():
        weights = precision_a @ (mean_a - mean_b)
        constant = -weights @ (mean_a + mean_b) / 2
        return Discriminant(float(constant), dict(zip(columns, weights.tolist(), strict=True)))

    weights = precision_a @ mean_a - precision_b @ mean_b
    squares = mean_a @ precision_a @ mean_a - mean_b @ precision_b @ mean_b
    constant = -(squares + log_volumes[0] - log_volumes[1]) / 2
    curvature = (precision_b - precision_a) / 2
    quadratic = {
        (columns[i], columns[j]): float(curvature[i, j] * (1 if i == j else 2))
        for i, j in combinations_with_replacement(range(len(columns)), 2)
    }
    linear = dict(zip(columns, weights.tolist(), strict=True))
    return Discriminant(float(constant), linear, quadratic)
