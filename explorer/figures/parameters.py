"""The means and covariances of a model on the plane."""

from collections.abc import Sequence

import numpy as np
from htpy import Element, Node, p, span

from explorer.figures import numbers
from explorer.figures.document import Formulas
from explorer.figures.palette import chip
from explorer.models.classifiers.family import FAMILY
from explorer.models.core.notation import equals
from explorer.models.plane.classifiers import FittedModel
from explorer.models.plane.plane import Plane
from explorer.tables.cells import Floats

BY_HAND = 30  # points, of which someone may have worked out the covariance on paper


def matrix(covariance: Floats, plane: Plane) -> Element:
    """Write a covariance with digits enough to check by hand, or two if its points are many."""
    digits = 5 if len(plane.y) <= BY_HAND else 2
    deviations = np.sqrt(np.diag(covariance))
    is_rounding = abs(covariance) < 1e-12 * np.outer(deviations, deviations)
    entries = [numbers.decimal(v, digits) for v in np.where(is_rounding, 0, covariance).ravel()]
    if plane.is_line:
        return span[entries]
    in_text = "[[{}, {}], [{}, {}]]".format(*entries)
    return span(".matrix", data_text=in_text)[[span[text] for text in entries]]


def parameters(model: FittedModel, shown: Sequence[int], priors: bool = False) -> Formulas:
    """Show some classes' means, with their covariances or the one that they share."""
    gaussian, is_shared = model.gaussian, FAMILY[model.key].shared

    def covariance(j: int) -> Element:
        symbol = "σ² = " if model.plane.is_line else "Σ = "
        return span(".whole")[symbol, matrix(gaussian.covariances[j], model.plane)]

    def of_class(j: int) -> Node:
        deviations = np.sqrt(np.diag(gaussian.covariances[j]))
        means = np.where(abs(gaussian.means[j]) < 1e-12 * deviations, 0, gaussian.means[j])
        mean = ", ".join(map(numbers.mean_text, means, deviations))
        prior = priors and f"p(y) = {numbers.factor(model.model.prior_term, j)}, "
        located = f"μ = {mean}" if model.plane.is_line else f"μ = ({mean})"
        mark = chip(model.classes[j], "", exported=f"{equals('y', model.model.classes[j])}: ")
        return span(".whole")[mark, prior, located, not is_shared and [", ", covariance(j)]]

    return Formulas(
        [*map(of_class, shown), *([covariance(0)] if is_shared else [])], p(".matrices")
    )
