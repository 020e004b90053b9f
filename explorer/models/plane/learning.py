"""Learning curves: error against training size, over repeated samples of a scene."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.models.classifiers.family import FAMILY
from explorer.models.core.decision import decide
from explorer.models.core.work import Progress, Run, here, silently
from explorer.models.factors.multivariate import MultivariateGaussianFactor
from explorer.models.plane.scene import FRESH, Scene
from explorer.tables.cells import Floats
from explorer.tables.column import Ints

SIZES = (10, 20, 40, 80, 160, 320, 640)
REPEATS = 20
TEST_SIZE = 2000
LOGISTIC = "logistic"


@dataclass(frozen=True, eq=False)
class Curves:
    errors: dict[str, Floats]  # by model, then training size and repeat

    def mean(self, key: str) -> Floats:
        return np.asarray(self.errors[key].mean(axis=1), float)

    def band(self, key: str) -> Floats:
        """The middle 80% of the repeats: a low row and a high row."""
        return np.asarray(np.quantile(self.errors[key], [0.1, 0.9], axis=1), float)

    def leaders(self) -> list[str]:
        """The generative model with the least mean error at each size."""
        keys = [key for key in self.errors if key != LOGISTIC]
        return [keys[i] for i in np.argmin([self.mean(key) for key in keys], axis=0)]


def learning_curves(
    scene: Scene,
    keys: Sequence[str],
    dimensions: int,
    progress: Progress = silently,
    run: Run = here,
) -> Curves:
    keys, repeats = [*keys, LOGISTIC], []
    for repeat in range(REPEATS):
        repeats.append(run(_errors, scene, keys, dimensions, FRESH + 1 + repeat))
        progress(len(repeats) / REPEATS)
    return Curves(dict(zip(keys, np.transpose(repeats), strict=True)))


def _errors(scene: Scene, keys: list[str], dimensions: int, stream: int) -> list[list[float]]:
    """On fresh points, by training size and model."""
    fresh, truth = _draw(scene, dimensions, TEST_SIZE, FRESH)
    samples = (_draw(scene, dimensions, size, stream) for size in SIZES)
    return [[(_predict(key, x, y, fresh) != truth).mean() for key in keys] for x, y in samples]


def _draw(scene: Scene, dimensions: int, size: int, stream: int) -> tuple[Floats, Ints]:
    """Dimensions beyond the scene's two are noise: they cost parameters and tell nothing."""
    x, y = scene.draw(size, stream)
    noise = np.random.default_rng([scene.seed, dimensions, size, stream])
    return np.hstack([x, noise.standard_normal((size, dimensions - 2))]), y


def _predict(key: str, x: Floats, y: Ints, fresh: Floats) -> Ints:
    if key == LOGISTIC:
        from sklearn.linear_model import LogisticRegression

        return np.asarray(LogisticRegression(max_iter=500).fit(x, y).predict(fresh))
    member, counts = FAMILY[key], np.bincount(y)
    columns, labels = (tuple(map(str, range(n))) for n in (x.shape[1], len(counts)))
    gaussian = MultivariateGaussianFactor.fit(
        columns, x, labels, y, shared=member.shared, diagonal=member.diagonal, ddof=1, notes=[]
    )
    assert gaussian is not None
    return decide(gaussian.log_density(fresh) + np.log(counts)[:, None])
