"""Generated points in the plane: a cloud for each class, and the user's changes to the points."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from explorer.models.factors.variance import LOG_2PI
from explorer.tables.cells import Floats
from explorer.tables.column import Ints

Point = tuple[float, float]

TRAINING, FRESH = 0, 1  # random streams
MOST_CLASSES = 4
MOST_POINTS = 1000
MOST_SEED = 9999
REACH = 5.0  # of a mean, from the origin
DEVIATIONS = (0.1, 4.0)
CORRELATION = 0.99
LEAST_SHARE = 0.02
SIGMAS = 2  # how many standard deviations out an ellipse is drawn
NEW_MEANS = {2: (0.0, 2.2), 3: (0.0, -2.2)}  # where a third and a fourth class appear


@dataclass(frozen=True)
class Cloud:
    """A class's cloud is a Gaussian or, with a bend, a Gaussian curved into a banana."""

    mean: Point
    spread: tuple[float, float] = (1, 1)  # the standard deviations. Lesson files store this name
    correlation: float = 0
    share: float = 0.5
    bend: float = 0

    @property
    def covariance(self) -> Floats:
        correlations = np.array([[1, self.correlation], [self.correlation, 1]])
        return np.asarray(correlations * np.outer(self.spread, self.spread), float)

    def place(self, z: Floats) -> Floats:
        """Bend, stretch and move standard normal draws into this cloud."""
        z1, z2 = z.T
        bent = np.array([z1, z2 + self.bend * (z1**2 - 1)])
        cholesky = np.linalg.cholesky(self.covariance)
        x = cholesky @ bent + np.array(self.mean)[:, None]
        return np.asarray(x.T, float)

    def log_density(self, x: Floats) -> Floats:
        """Undo `place`, and take the density there. Bending shears, so it changes no area."""
        cholesky = np.linalg.cholesky(self.covariance)
        z1, bent = np.linalg.inv(cholesky) @ (x - self.mean).T
        z2 = bent - self.bend * (z1**2 - 1)
        log_determinant = np.log(np.diag(cholesky)).sum()
        return np.asarray(-(z1**2 + z2**2) / 2 - LOG_2PI - log_determinant, float)

    @property
    def tip(self) -> Point:
        """Locate the end of the ellipse's major axis."""
        (variance1, covariance), (_, variance2) = self.covariance
        angle = math.atan2(2 * covariance, variance1 - variance2) / 2
        _, major_variance = np.linalg.eigvalsh(self.covariance)
        length = SIGMAS * math.sqrt(major_variance)
        x1, x2 = self.mean
        return x1 + length * math.cos(angle), x2 + length * math.sin(angle)

    def with_tip(self, tip: Point) -> "Cloud":
        """Stretch and turn the cloud. It keeps its width, unless it becomes shorter than that."""
        dx, dy = np.subtract(tip, self.mean) / SIGMAS
        major = float(np.clip(math.hypot(dx, dy), *DEVIATIONS))
        minor_variance, _ = np.linalg.eigvalsh(self.covariance)
        minor = min(math.sqrt(minor_variance), 0.95 * major)

        angle = math.atan2(dy, dx)
        cos, sin = math.cos(angle), math.sin(angle)
        rotation = np.array([[cos, -sin], [sin, cos]])
        axes = rotation * [major, minor]
        covariance = axes @ axes.T

        s1, s2 = np.sqrt(np.diag(covariance))
        correlation = float(np.clip(covariance[0, 1] / (s1 * s2), -CORRELATION, CORRELATION))
        s1, s2 = np.clip([s1, s2], *DEVIATIONS).round(2).tolist()
        return replace(self, spread=(s1, s2), correlation=round(correlation, 2))

    def with_mean(self, mean: Point) -> "Cloud":
        x1, x2 = np.clip(mean, -REACH, REACH).round(2).tolist()
        return replace(self, mean=(x1, x2))


@dataclass(frozen=True)
class Scene:
    clouds: tuple[Cloud, ...] = (
        Cloud((-1, 0), correlation=0.8),
        Cloud((1, 0), correlation=0.8),
    )
    size: int = 300
    seed: int = 3
    erased: tuple[tuple[int, int], ...] = ()  # a class, and which of its draws
    added: tuple[tuple[int, float, float], ...] = ()  # a class, and where

    @property
    def priors(self) -> Floats:
        shares: Floats = np.array([cloud.share for cloud in self.clouds])
        return shares / float(shares.sum())

    def log_joint(self, x: Floats) -> Floats:
        """Return the true log p(x, y), with classes in rows."""
        log_densities = np.array([cloud.log_density(x) for cloud in self.clouds])
        return np.asarray(log_densities + np.log(self.priors)[:, None], float)

    def counts(self, size: int) -> Ints:
        """Divide so many points among the classes by their priors, giving each at least one."""
        counts: Ints = np.maximum(1, np.round(self.priors * size)).astype(int)
        counts[counts.argmax()] += size - counts.sum()
        return counts

    def draw(self, size: int, *stream: int) -> tuple[Floats, Ints]:
        """Draw `size` points and their classes from one random stream."""
        # Each class has its own random stream, so that a control moves the points it already has.
        counts = self.counts(size)
        by_class = []
        for k, (cloud, count) in enumerate(zip(self.clouds, counts, strict=True)):
            z = _standard_normal(count, self.seed, k, *stream)
            by_class.append(cloud.place(z))
        y = np.repeat(np.arange(len(counts)), counts)
        return np.concatenate(by_class), y

    def points(self) -> tuple[Floats, Ints]:
        """Return the training points: those drawn and not erased, then those added."""
        drawn_x, drawn_y = self.draw(self.size, TRAINING)
        kept = self._kept()
        added = np.array(self.added).reshape(-1, 3)
        x = np.vstack([drawn_x[kept], added[:, 1:]])
        y = np.append(drawn_y[kept], added[:, 0].astype(int))
        return x.round(3), y

    def _draws(self) -> list[tuple[int, int]]:
        """List each drawn point's class, and its number in that class."""
        counts = self.counts(self.size).tolist()
        return [(k, i) for k, count in enumerate(counts) for i in range(count)]

    def _kept(self) -> list[int]:
        erased = set(self.erased)
        return [position for position, draw in enumerate(self._draws()) if draw not in erased]

    def with_point(self, k: int, at: Point) -> "Scene":
        point = (k, round(at[0], 3), round(at[1], 3))
        return replace(self, added=(*self.added, point))

    def without_point(self, position: int) -> "Scene":
        """Erase the point at this position in `points()`."""
        kept = self._kept()
        if position < len(kept):
            draw = self._draws()[kept[position]]
            return replace(self, erased=(*self.erased, draw))
        j = position - len(kept)
        return replace(self, added=self.added[:j] + self.added[j + 1 :])

    def with_cloud(self, k: int, cloud: Cloud) -> "Scene":
        return replace(self, clouds=(*self.clouds[:k], cloud, *self.clouds[k + 1 :]))

    def with_correlation(self, r: float) -> "Scene":
        """Set every class's correlation to r, or to −r if its sign is opposite to the first's."""
        clouds = []
        for cloud in self.clouds:
            opposed = cloud.correlation * self.clouds[0].correlation < 0
            clouds.append(replace(cloud, correlation=-r if opposed else r))
        return replace(self, clouds=tuple(clouds))

    def with_deviation(self, spread: float) -> "Scene":
        """Set the first class's standard deviation in x₁, and scale all the others with it."""
        scale = spread / self.clouds[0].spread[0]
        clouds = []
        for cloud in self.clouds:
            scaled = np.multiply(cloud.spread, scale)
            s1, s2 = np.clip(scaled, *DEVIATIONS).round(2).tolist()
            clouds.append(replace(cloud, spread=(s1, s2)))
        return replace(self, clouds=tuple(clouds))

    def with_share(self, k: int, share: float) -> "Scene":
        """Set one class's prior. The other classes divide the rest as they did before."""
        priors = self.priors * (1 - share) / (1 - self.priors[k])
        priors[k] = share
        rounded = np.maximum(priors.round(3), LEAST_SHARE / 2).tolist()
        clouds = [
            replace(cloud, share=prior) for cloud, prior in zip(self.clouds, rounded, strict=True)
        ]
        return replace(self, clouds=tuple(clouds))

    def with_classes(self, count: int) -> "Scene":
        """Drop classes, or add ones shaped like the first, and make the priors equal."""
        clouds = list(self.clouds[:count])
        for k in range(len(clouds), count):
            clouds.append(replace(self.clouds[0], mean=NEW_MEANS[k]))
        share = round(1 / count, 3)
        clouds = [replace(cloud, share=share) for cloud in clouds]
        added = tuple(point for point in self.added if point[0] < count)
        return replace(self, clouds=tuple(clouds), added=added)

    def resampled(self, seed: int) -> "Scene":
        return replace(self, seed=seed % (MOST_SEED + 1), erased=(), added=())


@lru_cache(maxsize=64)
def _standard_normal(n: int, *seed: int) -> Floats:
    return np.random.default_rng(seed).standard_normal((n, 2))
