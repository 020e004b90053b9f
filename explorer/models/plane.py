"""What a classifier of two number columns looks like: its boundary, its ellipses, its error."""

import contourpy
import numpy as np
import pandas as pd

from explorer.models.classifier import Classifier
from explorer.models.gaussian import Gaussian
from explorer.tables.cells import Floats
from explorer.tables.table import Table

REACH = 6


def boundary(model: Classifier) -> list[Floats]:
    axis = np.linspace(-REACH, REACH, 100)
    x1, x2 = np.meshgrid(axis, axis)
    logs = model.log_joint(Table.of(pd.DataFrame({"x1": x1.ravel(), "x2": x2.ravel()})))
    lines = contourpy.contour_generator(x1, x2, (logs[0] - logs[1]).reshape(x1.shape)).lines(0)
    return [np.asarray(line) for line in lines]


def ellipses(model: Classifier) -> list[Floats]:
    """Each class's contour at two standard deviations."""
    [gaussian] = model.factors
    assert isinstance(gaussian, Gaussian)
    angle = np.linspace(0, 2 * np.pi, 49)
    circle = 2 * np.column_stack([np.cos(angle), np.sin(angle)])
    pairs = zip(gaussian.means, gaussian.covariances, strict=True)
    return [mean + circle @ np.linalg.cholesky(covariance).T for mean, covariance in pairs]


def error(model: Classifier, table: Table) -> float:
    return float((model.log_joint(table).argmax(axis=0) != table["y"].categories.codes).mean())
