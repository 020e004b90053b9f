"""Points with one or two coordinates and a class, and the Gaussian classifiers drawn over them."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from zlib import crc32

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.classifiers.family import FAMILY
from explorer.models.classifiers.gda import GDA, Points
from explorer.models.core.answer import Answer
from explorer.models.core.chosen_prior import with_prior
from explorer.models.core.decision import TIE, decide, misses
from explorer.models.core.losses import Losses
from explorer.models.core.options import Options
from explorer.models.factors.multivariate import MultivariateGaussianFactor, matrix
from explorer.models.given.gaussians import TypedGaussians
from explorer.models.plane.outcomes import Actions, Outcomes
from explorer.models.plane.scene import FRESH, SIGMAS, Point, Scene
from explorer.tables.cells import Floats, spell
from explorer.tables.column import MISSING, Bools, Ints
from explorer.tables.dataset import Dataset
from explorer.tables.table import Table
from explorer.tables.weights import weight_column, weights_of

Window = tuple[float, float, float, float]  # left, right, bottom, top

SCENE_WINDOW = (-5.0, 5.0, -3.75, 3.75)
FRESH_SIZE = 20_000
MOST_DRAWN = 1000
ELLIPSE_POINTS = 49
ASPECT = 4 / 3  # of the picture


@dataclass(frozen=True, eq=False)
class Plane:
    axes: tuple[str, ...]
    labels: tuple[str, ...]  # every class, with points or without
    x: Floats  # the complete rows
    y: Ints
    window: Window
    scene: Scene | None = None  # the truth, where it is known
    data: Dataset | None = None  # or else the user's table
    typed: TypedGaussians | None = None  # or else a given model, which has no points
    weights: Floats | None = None  # how many rows each point stands for, if the table says

    @staticmethod
    def generated(scene: Scene) -> "Plane":
        labels = tuple(map(str, range(len(scene.clouds))))
        x, y = scene.points()
        return Plane(("x1", "x2"), labels, x, y, SCENE_WINDOW, scene)

    @staticmethod
    def given(typed: TypedGaussians) -> "Plane":
        model = typed.model()
        window = _window_for(_gaussian_of(model)) if model else SCENE_WINDOW
        x, y = np.empty((0, typed.dimensions)), np.empty(0, int)
        return Plane(typed.axes, typed.labels, x, y, window, typed=typed)

    @staticmethod
    def of(data: Dataset, axes: tuple[str, ...]) -> "Plane":
        x = matrix(data.table, axes)
        classes = data.table[data.target].categories
        complete = ~np.isnan(x).any(axis=1) & (classes.codes != MISSING)
        weights = weights_of(data.table, data.kinds)
        if weights is not None:
            complete &= weights > 0
        if not complete.any():
            raise InputError(Message("No row has both numbers and a class. Choose other columns."))
        x = x[complete]
        y = classes.codes[complete]
        weights = None if weights is None else weights[complete]
        return Plane(axes, classes.values, x, y, _window_around(x), data=data, weights=weights)

    @property
    def is_line(self) -> bool:
        return len(self.axes) == 1

    def table(self) -> Table:
        """Write the generated points as a table of text."""
        frame = pd.DataFrame(self.x, columns=list(self.axes)).assign(y=self.y)
        return Table.of(frame.map(spell).astype("str"))

    @cached_property
    def checksum(self) -> int:
        """Sum up the points and their classes, in the same way on any machine."""
        return crc32(np.column_stack([self.x, self.y]).astype("<f8").tobytes())

    @cached_property
    def varies(self) -> Bools:
        """Mark, for each class and axis, whether its points have any spread of their own."""
        by_class = pd.DataFrame(self.x).groupby(self.y)
        differ = by_class.max() > by_class.min()
        return differ.reindex(range(len(self.labels)), fill_value=False).to_numpy(bool)

    @cached_property
    def drawn(self) -> Ints:
        """Choose the positions of the points to draw: all, or a sample that leaves no class out."""
        if len(self.y) <= MOST_DRAWN or self.scene:
            return np.arange(len(self.y))
        _, first_of_each_class = np.unique(self.y, return_index=True)
        others = np.delete(np.arange(len(self.y)), first_of_each_class)
        room = MOST_DRAWN - len(first_of_each_class)
        sample = np.random.default_rng(0).permutation(others)[:room]
        return np.sort(np.append(first_of_each_class, sample))

    @cached_property
    def fresh(self) -> tuple[Floats, Ints] | None:
        """Draw a test set, which only a generated scene can give."""
        return self.scene.draw(FRESH_SIZE, FRESH) if self.scene else None

    @cached_property
    def _training(self) -> Points:
        kinds: dict[str, str] = dict.fromkeys(self.axes, "number")
        if self.data:
            if weight := weight_column(self.data.kinds):
                kinds[weight] = "weight"
            table = self.data.table.select([*kinds, self.data.target])
            return Points.of(table, self.data.target, kinds)
        present, y = np.unique(self.y, return_inverse=True)
        if len(present) < 2:
            raise InputError(
                Message("A boundary needs points of two classes. Add some, or restore the points.")
            )
        labels = tuple(self.labels[k] for k in present)
        return Points("y", kinds, self.axes, labels, self.x, y)

    def as_given(self, losses: Losses | None = None) -> "FittedModel":
        """Return the typed model, under the name of the family's member that it is."""
        model = self.typed and self.typed.model()
        if not model:
            raise InputError(Message("Mend the marked cells under Classes, and the model returns."))
        covariances = _gaussian_of(model).covariances
        is_shared = (covariances == covariances[0]).all()
        return FittedModel("gda" if is_shared else "qda", self, model, losses=losses)

    def fit(self, key: str, variance: str = "n-1", losses: Losses | None = None) -> "FittedModel":
        member = FAMILY[key]
        model = self._training.fit(
            shared=member.shared, diagonal=member.diagonal, variance=variance
        )
        left_out = [name for name in self.axes if name not in model.features]
        if left_out:
            raise InputError(
                Message(
                    "“{name}” is the same in every row, or a class has no value in it, so there "
                    "are no ellipses to draw. Choose another column, or add points.",
                    name=left_out[0],
                )
            )
        return FittedModel(key, self, model, losses=losses)


def _window_around(x: Floats) -> Window:
    low, high = x.min(axis=0), x.max(axis=0)
    margin = np.where(high > low, (high - low) * 0.12, abs(high) * 0.1 + 1)
    if x.shape[1] == 1:
        margin *= 3  # for the tails of the curves
    return _window(low - margin, high + margin)


def _window_for(gaussian: MultivariateGaussianFactor) -> Window:
    """Hold every class, on equal axes unless the two features differ much in scale."""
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


def _gaussian_of(model: GDA) -> MultivariateGaussianFactor:
    [gaussian] = model.factors
    assert isinstance(gaussian, MultivariateGaussianFactor)
    return gaussian


@dataclass(frozen=True, eq=False)
class PlaneClassifier:
    """A classifier gives each point of a plane a class or, under losses, an action."""

    key: str
    plane: Plane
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
        return _gaussian_of(self.model)

    def with_prior(self, options: Options) -> "FittedModel":
        return replace(self, model=with_prior(self.model, options))

    @property
    def own_losses(self) -> Losses | None:
        """Return the losses for the classes that the model knows."""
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
        """Work one point. A diagonal covariance shows p(x|y) as the product that it is."""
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

    def spread_ratio(self) -> float:
        """Compare the widest class with the narrowest, along the axis where they differ most.

        A class with no spread of its own is left out, since its deviation is only a floor.
        """
        deviations = self.shapes()[:, :2]
        varies = self.plane.varies[self.classes]
        along_axes = [deviations[varies[:, axis], axis] for axis in (0, 1)]
        ratios = [float(own.max() / own.min()) for own in along_axes if len(own)]
        return max(ratios, default=1)

    def tilt_range(self) -> float:
        """Measure how far apart the classes' correlations lie. Two points show no correlation."""
        has_ellipse = self.plane.varies[self.classes].all(axis=1) & (self.model.prior.counts > 2)
        correlations = self.shapes()[has_ellipse, 2]
        return float(np.ptp(correlations)) if len(correlations) else 0

    def same_means(self, classes: list[int]) -> bool:
        """Say whether some of the plane's classes have one mean, but for rounding."""
        means = self.gaussian.means[[self.classes.index(k) for k in classes]]
        deviations = self.shapes()[:, :2].min(axis=0)
        return bool((np.ptp(means, axis=0) <= 1e-9 * deviations).all())

    def line(self, first: int, second: int) -> tuple[float, float, float]:
        """Find a, b and c of a·x¹ + b·x² + c, the log-odds of the second class against the first.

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


def disagreement(first: PlaneClassifier, second: PlaneClassifier) -> float:
    """Measure the share of the training points to which two models give different answers."""
    return float(np.average(first.decided != second.decided, weights=first.plane.weights))
