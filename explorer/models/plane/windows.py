"""A window is the part of the plane that a picture shows."""

import numpy as np

from explorer.models.factors.multivariate import MultivariateGaussianFactor
from explorer.tables.cells import Floats

Window = tuple[float, float, float, float]  # left, right, bottom, top

SCENE_WINDOW = (-5.0, 5.0, -3.75, 3.75)
ASPECT = 4 / 3  # of the picture


def window_around(x: Floats) -> Window:
    low, high = x.min(axis=0), x.max(axis=0)
    margin = np.where(high > low, (high - low) * 0.12, abs(high) * 0.1 + 1)
    if x.shape[1] == 1:
        margin *= 3  # for the tails of the curves
    return _window(low - margin, high + margin)


def window_for(gaussian: MultivariateGaussianFactor) -> Window:
    """Return a window that holds every class, with equal scales unless they differ widely."""
    reach = 3.5 * np.sqrt(np.diagonal(gaussian.covariances, axis1=1, axis2=2))
    low, high = (gaussian.means - reach).min(axis=0), (gaussian.means + reach).max(axis=0)
    centre, size = (low + high) / 2, high - low
    if len(size) == 2 and size.max() < 4 * size.min():
        size = np.array([ASPECT, 1]) * max(size[0] / ASPECT, size[1])
    return _window(centre - size / 2, centre + size / 2)


def _window(low: Floats, high: Floats) -> Window:
    """Make a window of two corners. In one dimension its height is left to the curves."""
    left, bottom = [*low.tolist(), 0][:2]
    right, top = [*high.tolist(), 1][:2]
    return left, right, bottom, top
