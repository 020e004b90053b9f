"""Generated points in the plane: a Gaussian cloud for each class."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from explorer.tables.cells import Floats
from explorer.tables.table import Table

TRAINING, FRESH = 0, 1
FRESH_SIZE = 20_000


@dataclass(frozen=True)
class Cloud:
    mean: tuple[float, float]
    spread: tuple[float, float] = (1, 1)
    correlation: float = 0

    @property
    def covariance(self) -> Floats:
        correlations = np.array([[1, self.correlation], [self.correlation, 1]])
        covariance: Floats = correlations * np.outer(self.spread, self.spread)
        return covariance

    def place(self, standard: Floats) -> Floats:
        """Standard normal draws, stretched and moved into this cloud."""
        return np.asarray(standard @ np.linalg.cholesky(self.covariance).T + self.mean, float)


@dataclass(frozen=True)
class Scene:
    clouds: tuple[Cloud, ...] = (Cloud((-1, 0), correlation=0.8), Cloud((1, 0), correlation=0.8))
    size: int = 300
    seed: int = 1

    def draw(self, size: int, stream: int) -> Table:
        # Each class has its own random stream, so a control moves the points it already has.
        parts = []
        for k, cloud in enumerate(self.clouds):
            random = np.random.default_rng([self.seed, stream, k])
            x = cloud.place(random.standard_normal((size // len(self.clouds), 2)))
            parts.append(pd.DataFrame({"x1": x[:, 0], "x2": x[:, 1], "y": k}))
        return Table.of(pd.concat(parts, ignore_index=True))
