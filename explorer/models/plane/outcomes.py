"""The error rate and the expected loss of a classifier's decisions."""

from dataclasses import dataclass

import numpy as np

from explorer.models.core.decision import winners
from explorer.models.core.losses import Losses
from explorer.tables.cells import Floats
from explorer.tables.column import Bools, Ints


@dataclass(frozen=True)
class Actions:
    """The actions are what a classifier chooses among. Without losses, they are the classes."""

    labels: tuple[str, ...]
    losses: Losses | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return self.losses.actions if self.losses else self.labels

    @property
    def others(self) -> list[int]:
        """Find the actions that name no class, such as “reject”."""
        return [a for a, name in enumerate(self.names) if name not in self.labels]

    @property
    def hues(self) -> list[int]:
        """Give each action a place in the palette: its class's, or one after all the classes."""
        order = [*self.labels, *(self.names[a] for a in self.others)]
        return [order.index(name) for name in self.names]

    @property
    def errs(self) -> Bools:
        """Mark, for each action and true class, whether the action names another class."""
        hues, classes = np.array(self.hues)[:, None], len(self.labels)
        return np.asarray((hues < classes) & (hues != np.arange(classes)), bool)

    def scores(self, log_joint: Floats) -> Floats:
        """Score each action smoothly, so that the one of least risk scores highest."""
        if self.losses is None:
            return log_joint
        # Taking away each class's least loss changes no decision, and leaves none below 0.
        regrets = self.losses.matrix - self.losses.matrix.min(axis=0)
        with np.errstate(divide="ignore"):
            log_regrets = np.log(regrets)
        return np.array([-np.logaddexp.reduce(log_joint.T + row, axis=-1).T for row in log_regrets])

    def taken(self, log_joint: Floats) -> Floats:
        """Give each action its share of each point. Actions that tie share it equally."""
        best = winners(log_joint, self.losses)
        return np.asarray(best / np.maximum(best.sum(axis=0), 1), float)

    def outcomes(self, log_joint: Floats, y: Ints, weights: Floats | None = None) -> "Outcomes":
        rows = np.ones(len(y)) if weights is None else weights
        counts = [
            np.bincount(y, shares * rows, len(self.labels)) for shares in self.taken(log_joint)
        ]
        return Outcomes(self, np.array(counts) / rows.sum())


@dataclass(frozen=True, eq=False)
class Outcomes:
    actions: Actions
    shares: Floats  # p(action, true class), with actions in rows

    @property
    def error(self) -> float | None:
        """Return how often a wrong class is named, or None if no action names a class."""
        errs = self.actions.errs
        return float(self.shares[errs].sum()) if errs.any() else None

    @property
    def loss(self) -> float:
        assert self.actions.losses is not None
        return float((self.shares * self.actions.losses.matrix).sum())

    @property
    def others(self) -> dict[str, float]:
        """Return how often each action that names no class is taken."""
        return {self.actions.names[a]: float(self.shares[a].sum()) for a in self.actions.others}
