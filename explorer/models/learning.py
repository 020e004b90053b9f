"""Learning curves: error against training size, over repeated samples of a scene."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from explorer.models.family import FAMILY
from explorer.models.gaussian import Gaussian
from explorer.models.scene import FRESH, Scene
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
    scene: Scene, keys: Sequence[str], dimensions: int, progress: Callable[[float], object]
) -> Curves:
    """Dimensions beyond the scene's two are noise: they cost parameters and tell nothing."""

    def draw(size: int, *stream: int) -> tuple[Floats, Ints]:
        x, y = scene.draw(size, *stream)
        noise = np.random.default_rng([scene.seed, dimensions, size, *stream])
        return np.hstack([x, noise.standard_normal((size, dimensions - 2))]), y

    test_x, test_y = draw(TEST_SIZE, FRESH)
    errors = {key: np.empty((len(SIZES), REPEATS)) for key in [*keys, LOGISTIC]}
    for repeat, (i, size) in product(range(REPEATS), enumerate(SIZES)):
        x, y = draw(size, FRESH + 1 + repeat)
        for key, table in errors.items():
            table[i, repeat] = (_predict(key, x, y, test_x) != test_y).mean()
        if size == SIZES[-1]:
            progress((repeat + 1) / REPEATS)
    return Curves(errors)


def _predict(key: str, x: Floats, y: Ints, fresh: Floats) -> Ints:
    if key == LOGISTIC:
        from sklearn.linear_model import LogisticRegression

        return np.asarray(LogisticRegression(max_iter=500).fit(x, y).predict(fresh))
    member, counts = FAMILY[key], np.bincount(y)
    columns, labels = (tuple(map(str, range(n))) for n in (x.shape[1], len(counts)))
    gaussian = Gaussian.fit(
        columns, x, labels, y, shared=member.shared, diagonal=member.diagonal, lost=1, notes=[]
    )
    assert gaussian is not None
    return np.asarray((gaussian.log_density(fresh) + np.log(counts)[:, None]).argmax(axis=0))
