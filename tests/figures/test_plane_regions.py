import numpy as np
import pytest

from explorer.figures.plane import Canvas, _corners
from explorer.models.given.gaussians import TypedClass, TypedGaussians
from explorer.models.plane.plane import Plane
from explorer.models.plane.regions import Grid


@pytest.mark.parametrize("k", [0, 1])
def test_a_boundary_through_the_meshs_nodes_leaves_each_region_its_whole_area(k):
    """The line x₁ + x₂ = 2 halves a window of 16 × 12 whose centre is (1, 1)."""
    classes = tuple(TypedClass(mean, "1/2", (mean, mean), ("2", "1", "2")) for mean in "02")
    model, window = Plane.given(TypedGaussians(classes)).as_given(None), (-7, 9, -5, 7)
    [ring] = Grid(window).region(model, k)
    x, y = _corners(ring, Canvas(window)).T
    assert len(x) < len(ring) / 2
    assert abs(np.sum(x[:-1] * y[1:] - x[1:] * y[:-1])) / 2 == pytest.approx(96)
