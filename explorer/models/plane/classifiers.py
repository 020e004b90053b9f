"""The classifiers that are drawn over a plane's points."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from explorer.models.classifiers.family import FAMILY
from explorer.models.classifiers.gda import GDA
from explorer.models.core.answer import Answer
from explorer.models.core.chosen_prior import with_prior
from explorer.models.core.decision import TIE, decide, misses
from explorer.models.core.losses import Losses
from explorer.models.core.options import Options
from explorer.models.factors.multivariate import MultivariateGaussianFactor
from explorer.models.plane.outcomes import Actions, Outcomes
from explorer.models.plane.scene import SIGMAS, Point
from explorer.tables.cells import Floats
from explorer.tables.column import Bools, Ints

if TYPE_CHECKING:
    from explorer.models.plane.plane import Plane

ELLIPSE_POINTS = 49


def gaussian_of(model: GDA) -> MultivariateGaussianFactor:
    [gaussian] = model.factors
    return gaussian


@dataclass(frozen=True, eq=False)
class PlaneClassifier:
    """A classifier gives each point of a plane a class or, under losses, an action."""

    key: str
    plane: "Plane"
    losses: Losses | None = field(default=None, kw_only=True)

    @property
    def actions(self) -> Actions:
        return Actions(self.plane.labels, self.losses)

    def log_joint(self, x: Floats) -> Floats:
        """Return log p(x, y), with a row for each of the plane's classes."""
        raise NotImplementedError

    @cached_property
    def decided(self) -> Ints:
        """Give each training point a class or an action, or else TIE."""
        return decide(self.log_joint(self.plane.x), self.losses)

    @cached_property
    def wrong(self) -> Bools:
        """Mark the training points that are given another class. To reject one is no mistake."""
        if self.losses is None:
            return np.asarray(self.decided != self.plane.y, bool)
        is_decided = self.decided >= 0
        errs = self.actions.errs[self.decided.clip(0), self.plane.y]
        return np.asarray(is_decided & errs, bool)

    @cached_property
    def outcomes(self) -> list[Outcomes]:
        """Tally the decisions on the training points, and on the fresh ones if there are any."""
        plane = self.plane
        tallies = [self.actions.outcomes(self.log_joint(plane.x), plane.y, plane.weights)]
        if plane.fresh:
            x, y = plane.fresh
            tallies.append(self.actions.outcomes(self.log_joint(x), y))
        return tallies

    @property
    def ties(self) -> int:
        return int(np.count_nonzero(self.decided == TIE))

    @property
    def training_error(self) -> float:
        return float(np.average(self.wrong, weights=self.plane.weights))

    @cached_property
    def fresh_error(self) -> float | None:
        if self.plane.fresh is None:
            return None
        x, y = self.plane.fresh
        return float(misses(self.log_joint(x), y).mean())


class BayesOptimal(PlaneClassifier):
    """The Bayes-optimal classifier knows how the points were made."""

    def log_joint(self, x: Floats) -> Floats:
        assert self.plane.scene is not None
        return self.plane.scene.log_joint(x)


@dataclass(frozen=True, eq=False)
class FittedModel(PlaneClassifier):
    model: GDA

    @property
    def gaussian(self) -> MultivariateGaussianFactor:
        return gaussian_of(self.model)

    def with_prior(self, options: Options) -> "FittedModel":
        return replace(self, model=with_prior(self.model, options))

    @property
    def own_losses(self) -> Losses | None:
        """The losses, restricted to the classes that the model was fitted on."""
        if self.losses is None:
            return None
        costs = tuple(tuple(row[k] for k in self.classes) for row in self.losses.costs)
        return replace(self.losses, costs=costs)

    @property
    def classes(self) -> list[int]:
        """Find the positions of the model's classes among the plane's."""
        return [self.plane.labels.index(label) for label in self.model.classes]

    def log_joint(self, x: Floats) -> Floats:
        log_joint = self.gaussian.log_density(x)
        log_joint += self.model.log_prior[:, None]
        if len(log_joint) == len(self.plane.labels):
            return log_joint
        # A class with no points is impossible everywhere.
        padded = np.full((len(self.plane.labels), len(x)), -np.inf)
        padded[self.classes] = log_joint
        return padded

    def explain(self, at: Point) -> Answer:
        """Answer one point. With a diagonal covariance, p(x|y) is shown as a product of two."""
        model = self.model
        if FAMILY[self.key].diagonal and not self.plane.is_line:
            model = replace(model, factors=(self._marginal(0), self._marginal(1)))
        return model.explain(dict(zip(self.plane.axes, at, strict=False)))

    def _marginal(self, axis: int) -> MultivariateGaussianFactor:
        return self.gaussian.marginal(np.array([axis]))

    def marginal_densities(self, axis: int, along: Floats) -> Floats:
        """Return the marginal density p(xʲ|y) along one axis, with the model's classes in rows."""
        return np.exp(self._marginal(axis).log_density(along[:, None]))

    def ellipses(self) -> list[Floats]:
        """Outline each class's Gaussian, SIGMAS standard deviations from its mean."""
        angle = np.linspace(0, 2 * np.pi, ELLIPSE_POINTS)
        circle = SIGMAS * np.array([np.cos(angle), np.sin(angle)])
        ellipses = []
        for mean, (s1, s2, r) in zip(self.gaussian.means, self.shapes(), strict=True):
            uncorrelated = np.sqrt(max(0, 1 - r * r))
            cholesky = np.array([[s1, 0], [s2 * r, s2 * uncorrelated]])
            ellipses.append(mean + (cholesky @ circle).T)
        return ellipses

    def shapes(self) -> Floats:
        """Return a row for each class: its two standard deviations and its correlation."""
        covariances = self.gaussian.covariances
        s1 = np.sqrt(covariances[:, 0, 0])
        s2 = np.sqrt(covariances[:, 1, 1])
        correlation = covariances[:, 0, 1] / (s1 * s2)
        return np.column_stack([s1, s2, correlation])

    def deviation_ratio(self) -> float:
        """Return the largest ratio of two classes' standard deviations along one axis.

        A class of constant values is left out, since its standard deviation is only a floor.
        """
        deviations = self.shapes()[:, :2]
        varies = self.plane.varies[self.classes]
        along_axes = [deviations[varies[:, axis], axis] for axis in (0, 1)]
        ratios = [float(along.max() / along.min()) for along in along_axes if len(along)]
        return max(ratios, default=1)

    def tilt_range(self) -> float:
        """Return the range of the classes' correlations, over those with more than two points."""
        has_ellipse = self.plane.varies[self.classes].all(axis=1) & (self.model.prior.counts > 2)
        correlations = self.shapes()[has_ellipse, 2]
        return float(np.ptp(correlations)) if len(correlations) else 0

    def same_means(self, classes: list[int]) -> bool:
        """Return whether some of the plane's classes have one mean, but for rounding."""
        means = self.gaussian.means[[self.classes.index(k) for k in classes]]
        deviations = self.shapes()[:, :2].min(axis=0)
        return bool((np.ptp(means, axis=0) <= 1e-9 * deviations).all())

    def line(self, first: int, second: int) -> tuple[float, float, float]:
        """Find a, b and c of a·x₁ + b·x₂ + c, the log-odds of the second class against the first.

        With a shared covariance the log-odds are linear, so three points settle them.
        """
        centre = self.gaussian.means.mean(axis=0)
        step = self.shapes()[0, :2]  # one standard deviation along each axis
        points = centre + np.vstack([[0, 0], np.diag(step)])
        log_joint = self.log_joint(points)
        log_odds = log_joint[second] - log_joint[first]
        a, b = ((log_odds[1:] - log_odds[0]) / step).tolist()
        c = float(log_odds[0] - centre @ [a, b])
        return a, b, c


def disagreement(first: PlaneClassifier, *others: PlaneClassifier) -> float:
    """Measure the share of the training points to which the models do not all give one answer."""
    differs = np.any([first.decided != other.decided for other in others], axis=0)
    return float(np.average(differs, weights=first.plane.weights))
