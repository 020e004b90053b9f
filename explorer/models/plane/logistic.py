"""Unpenalised logistic regression on a plane's points, or softmax regression for more classes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.answer import normalise
from explorer.models.plane.classifiers import FittedModel, PlaneClassifier
from explorer.models.plane.scene import Point
from explorer.tables.cells import Floats
from explorer.tables.column import Ints

MOST_CLASSES = 12
MOST_SCORES = 1_000_000  # rows × classes
MOST_STEPS = 100
FLAT = 1e-10  # a gradient of the mean log loss at which the fit stops
MARGIN = 1e-6  # in standard deviations, below which a point lies on a line

Separation = Literal["none", "partial", "complete"]


@dataclass(frozen=True, eq=False)
class LogisticRegression(PlaneClassifier):
    classes: list[int]  # the positions of those that have points
    coefficients: Floats  # a row for each of them: the weights of x₁ and x₂, and the constant
    separation: Separation  # with any, the likelihood has no maximum

    @staticmethod
    def beside(model: FittedModel) -> "LogisticRegression":
        """Fit the points of a Gaussian model, under the same prior and losses."""
        plane = model.plane
        classes, y = np.unique(plane.y, return_inverse=True)
        _check_size(len(y), len(classes))
        weights = np.ones(len(y)) if plane.weights is None else plane.weights
        shares = weights / weights.sum()
        centre, scale = plane.x.mean(axis=0), plane.x.std(axis=0)
        design = np.column_stack([(plane.x - centre) / scale, np.ones(len(y))])
        standardised = _maximum_likelihood(design, y, shares)
        slopes = standardised[:, :-1] / scale
        # The fitted constants hold each class's share of the rows, which a chosen prior replaces.
        log_prior = model.model.log_prior[[model.classes.index(k) for k in classes]]
        constants = standardised[:, -1] - slopes @ centre
        constants += log_prior - np.log(np.bincount(y, shares))
        return LogisticRegression(
            "logistic",
            plane,
            classes.tolist(),
            np.column_stack([slopes, constants]),
            _separation(design, y, standardised),
            losses=model.losses,
        )

    def log_joint(self, x: Floats) -> Floats:
        """Return each class's score, which is log p(x, y) but for a term that they all share."""
        scores = np.full((len(self.plane.labels), len(x)), -np.inf)
        scores[self.classes] = self.coefficients[:, :-1] @ x.T + self.coefficients[:, -1:]
        return scores

    def posterior(self, at: Point) -> Floats:
        return normalise(self.log_joint(np.array([at])))[:, 0]

    @cached_property
    def lines(self) -> dict[tuple[int, int], Floats]:
        """The log-odds a·x₁ + b·x₂ + c of each later class against each earlier one."""
        rows = dict(zip(self.classes, self.coefficients, strict=True))
        possible = [k for k in rows if np.isfinite(rows[k]).all()]
        return {(j, k): rows[k] - rows[j] for j in possible for k in possible if j < k}


def _check_size(rows: int, classes: int) -> None:
    if not 2 <= classes <= MOST_CLASSES or rows * classes > MOST_SCORES:
        raise InputError(
            Message(
                "Logistic regression is drawn for 2 to {classes} classes, and with this many "
                "classes for at most {rows:,} rows. Use another class column, or fewer rows.",
                classes=MOST_CLASSES,
                rows=MOST_SCORES // classes,
            )
        )


def _maximum_likelihood(design: Floats, y: Ints, shares: Floats) -> Floats:
    """Minimise the mean log loss by Newton's method. The first class's coefficients stay 0."""
    from scipy.optimize import minimize

    classes, width = int(y.max()) + 1, design.shape[1]
    is_class = np.arange(classes)[:, None] == y

    def coefficients(free: Floats) -> Floats:
        return np.vstack([np.zeros(width), free.reshape(-1, width)])

    def loss_and_gradient(free: Floats) -> tuple[float, Floats]:
        scores = coefficients(free) @ design.T
        log_posterior = scores - np.logaddexp.reduce(scores)
        gradient = ((np.exp(log_posterior) - is_class) * shares) @ design
        return -float((log_posterior * is_class).sum(axis=0) @ shares), gradient[1:].ravel()

    def hessian(free: Floats) -> Floats:
        p = normalise(coefficients(free) @ design.T)
        others = range(1, classes)
        blocks = [
            [(design.T * (shares * p[j] * ((j == k) - p[k]))) @ design for k in others]
            for j in others
        ]
        return np.block(blocks)

    start = np.zeros((classes - 1) * width)
    options = {"gtol": FLAT, "maxiter": MOST_STEPS, "max_trust_radius": np.inf}
    found = minimize(
        loss_and_gradient, start, jac=True, hess=hessian, method="trust-ncg", options=options
    )
    return coefficients(found.x)


def _separation(design: Floats, y: Ints, fitted: Floats) -> Separation:
    """Find whether lines separate all the classes, or some of the points, or none.

    The second is a linear program: are there scores that put no point behind another class, and
    some point ahead? Only the corners of each class's convex hull matter.
    """
    from scipy.optimize import linprog

    identity = np.eye(len(fitted))
    margins = np.vstack(
        [
            np.kron(own - other, _corners(design[y == k]))
            for k, own in enumerate(identity)
            for other in np.delete(identity, k, axis=0)
        ]
    )
    if (margins @ fitted.ravel() > MARGIN).all():
        return "complete"
    widest = linprog(-margins.sum(axis=0), -margins, np.zeros(len(margins)), bounds=(-1, 1))
    return "partial" if widest.success and -widest.fun > MARGIN * len(margins) else "none"


def _corners(design: Floats) -> Floats:
    from scipy.spatial import ConvexHull

    distinct = np.unique(design, axis=0)
    if len(distinct) <= 3:
        return distinct
    # QJ lets Qhull take points that lie on one line.
    return np.asarray(distinct[ConvexHull(distinct[:, :2], qhull_options="QJ").vertices])
