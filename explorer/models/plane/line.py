"""A classifier in one dimension: where its decision changes, and the exact area of its errors."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from explorer.models.factors.variance import normal_between
from explorer.models.plane.classifiers import FittedModel
from explorer.models.plane.outcomes import Outcomes
from explorer.models.plane.windows import Window
from explorer.tables.cells import Floats
from explorer.tables.column import Ints

# Standard deviations from a mean at which to look: 1/100 apart beside it, and out to 1,500.
STEPS = np.sinh(np.linspace(-8, 8, 1601))
HALVINGS = 50
HEADROOM = 1.2  # which leaves the legend clear of the highest curve


@dataclass(frozen=True, eq=False)
class Line:
    model: FittedModel

    @property
    def means(self) -> Floats:
        return self.model.gaussian.means[:, 0]

    @property
    def deviations(self) -> Floats:
        return np.sqrt(self.model.gaussian.covariances[:, 0, 0])

    def joint(self, x: Floats) -> Floats:
        """Return the curves p(y)·p(x|y), with classes in rows."""
        return np.exp(self.model.log_joint(x[:, None]))

    def window(self, across: Window) -> Window:
        """Give a window the height that shows every curve's peak."""
        return across[0], across[1], 0, HEADROOM * float(self.joint(self.means).max())

    def samples(self, low: float, high: float) -> Floats:
        """Choose places from low to high that draw even the narrowest curve smoothly."""
        near = self.means[:, None] + self.deviations[:, None] * np.linspace(-4, 4, 65)
        within = near[(near > low) & (near < high)]
        return np.unique(np.append(within, np.linspace(low, high, 60)))

    def _first_best(self, x: Floats) -> Ints:
        return np.asarray(self._taken(x).argmax(axis=0))

    def _taken(self, x: Floats) -> Floats:
        return self.model.actions.taken(self.model.log_joint(x[:, None]))

    @cached_property
    def crossings(self) -> list[float]:
        """Find where the decision changes. With losses there is no formula, so this bisects."""
        x = np.unique(self.means[:, None] + self.deviations[:, None] * STEPS)
        low, end = x[:-1], x[1:]
        found = []
        # A thin stretch, such as one of rejection, may lie whole between two steps.
        for _action in self.model.actions.names:
            changes = self._first_best(low) != self._first_best(end)
            if not changes.any():
                break
            low, end = self._next_change(low[changes], end[changes]), end[changes]
            found += low.tolist()
        digits = 8 - math.floor(math.log10(self.deviations.min()))  # beyond which is only rounding
        return sorted({round(crossing, digits) + 0.0 for crossing in found})

    def _next_change(self, low: Floats, high: Floats) -> Floats:
        """Bisect each interval to find where the decision first differs from that at `low`."""
        before = self._first_best(low)
        for _halving in range(HALVINGS):
            middle = (low + high) / 2
            same = self._first_best(middle) == before
            low, high = np.where(same, middle, low), np.where(same, high, middle)
        return high

    @property
    def stretches(self) -> list[tuple[float, float]]:
        """The intervals between the crossings, in each of which the decision is constant."""
        return list(pairwise([-math.inf, *self.crossings, math.inf]))

    @cached_property
    def taken(self) -> Floats:
        """Give each action its share of each stretch, with actions in rows."""
        if not self.crossings:
            return self._taken(self.means[:1])
        reach = self.deviations.max()
        ends = np.array([self.crossings[0] - reach, *self.crossings, self.crossings[-1] + reach])
        return self._taken((ends[:-1] + ends[1:]) / 2)

    @cached_property
    def outcomes(self) -> Outcomes:
        """Integrate each class's curve over the stretches on which each action is taken."""
        gaussians = list(zip(self.means, self.deviations, strict=True))
        masses = [
            [normal_between((low - mean) / sd, (high - mean) / sd) for mean, sd in gaussians]
            for low, high in self.stretches
        ]
        joint = np.array(masses) * np.exp(self.model.model.log_prior)
        return Outcomes(self.model.actions, self.taken @ joint)
