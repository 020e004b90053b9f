"""Learning curves: error against training size, over repeated samples of a scene or a table."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.classifiers.family import FAMILY
from explorer.models.core.decision import decide
from explorer.models.core.work import Progress, Run, here, silently
from explorer.models.factors.multivariate import MultivariateGaussianFactor
from explorer.models.plane.plane import Plane
from explorer.models.plane.scene import FRESH, Scene
from explorer.tables.cells import Floats
from explorer.tables.column import Ints

Sample = tuple[Floats, Ints]  # points, and their classes

SIZES = (10, 20, 40, 80, 160, 320, 640)
REPEATS = 20
TEST_SIZE = 2000
FEWEST_ROWS = 30  # with a third held out, these leave two sizes to draw a line between
LOGISTIC = "logistic"

CRITICAL_T = 2.861  # Student's t for REPEATS − 1 degrees of freedom, two-sided at the 1% level
LEAST_LEAD = 0.005  # a smaller one cannot be seen on the chart, however steady it is


@dataclass(frozen=True, eq=False)
class Curves:
    """Curves hold each model's error, with a row for each size and a column for each repeat."""

    sizes: tuple[int, ...]
    errors: dict[str, Floats]

    @property
    def rivals(self) -> list[str]:
        """List the chosen models. Logistic regression is only a baseline."""
        return [key for key in self.errors if key != LOGISTIC]

    def mean(self, key: str) -> Floats:
        return np.asarray(self.errors[key].mean(axis=1), float)

    def band(self, key: str) -> Floats:
        """Return the middle 80% of the repeats, as a low row and a high row."""
        return np.asarray(np.quantile(self.errors[key], [0.1, 0.9], axis=1), float)

    def beats(self, first: str, second: str, row: int) -> bool:
        """Apply the paired t-test to two models' errors on the same samples of one size."""
        leads = self.errors[second][row] - self.errors[first][row]
        standard_error = leads.std(ddof=1) / np.sqrt(len(leads))
        return bool(leads.mean() >= max(LEAST_LEAD, CRITICAL_T * standard_error))

    def leaders(self, row: int) -> tuple[str, ...]:
        """Find the fewest models that each beat all the rest at one size. There may be none."""
        ranked = sorted(self.rivals, key=lambda key: self.mean(key)[row])
        for count in range(1, len(ranked)):
            ahead, behind = ranked[:count], ranked[count:]
            if all(self.beats(first, second, row) for first in ahead for second in behind):
                return tuple(key for key in self.rivals if key in ahead)
        return ()


def sizes_for(plane: Plane) -> tuple[int, ...]:
    """List the training sizes that the points allow. Raise InputError if they allow no curve."""
    if plane.scene:
        return SIZES
    rows = len(plane.y)
    if rows < FEWEST_ROWS:
        raise InputError(
            Message(
                "A learning curve needs {least} rows with both numbers and a class, and this "
                "table has {count}. Add rows, or use generated points.",
                least=FEWEST_ROWS,
                count=rows,
            )
        )
    return tuple(size for size in SIZES if size <= rows - held_out(plane))


def held_out(plane: Plane) -> int:
    """Return how many of a table's rows each repeat keeps for measuring the error."""
    return min(TEST_SIZE, len(plane.y) // 3)


def learning_curves(
    plane: Plane,
    keys: Sequence[str],
    dimensions: int,
    progress: Progress = silently,
    run: Run = here,
) -> Curves:
    """Train the models on the same samples, so that their errors can be compared in pairs."""
    keys = [*keys, LOGISTIC]
    sizes = sizes_for(plane)
    seed = plane.scene.seed if plane.scene else 0
    repeats = []
    for repeat in range(REPEATS):
        random = np.random.default_rng([seed, repeat])
        if plane.scene:
            test, training = _from_scene(plane.scene, repeat)
        else:
            test, training = _from_table(plane, random)
        repeats.append(run(_errors, keys, test, training, dimensions, random))
        progress(len(repeats) / REPEATS)
    by_model = np.transpose(repeats)
    return Curves(sizes, dict(zip(keys, by_model, strict=True)))


def _from_scene(scene: Scene, repeat: int) -> tuple[Sample, list[Sample]]:
    """Draw a test set and a training set of each size, all of them new to this repeat."""
    stream = FRESH + 1 + 2 * repeat
    test = scene.draw(TEST_SIZE, stream)
    return test, [scene.draw(size, stream + 1) for size in SIZES]


def _from_table(plane: Plane, random: np.random.Generator) -> tuple[Sample, list[Sample]]:
    """Split the table's rows into a test set and, from the rest, a training set of each size."""
    sizes = sizes_for(plane)
    cut = held_out(plane)
    dealt = random.choice(len(plane.y), cut + sizes[-1], replace=False)
    # Logistic regression's penalty depends on the unit. The Gaussian models' answers do not.
    x = _standardised(plane.x[dealt])
    y = plane.y[dealt]
    training = [(x[cut : cut + size], y[cut : cut + size]) for size in sizes]
    return (x[:cut], y[:cut]), training


def _standardised(x: Floats) -> Floats:
    deviations = x.std(axis=0)
    return np.asarray((x - x.mean(axis=0)) / np.where(deviations > 0, deviations, 1), float)


def _errors(
    keys: list[str],
    test: Sample,
    training: list[Sample],
    dimensions: int,
    random: np.random.Generator,
) -> list[list[float]]:
    """Measure the error on the test set, by training size and model. A tie is an error."""

    def with_noise(x: Floats) -> Floats:
        return np.hstack([x, random.standard_normal((len(x), dimensions - 2))])

    unseen, truth = with_noise(test[0]), test[1]
    errors = []
    for points, y in training:
        x = with_noise(points)
        errors.append([float(np.mean(_predict(key, x, y, unseen) != truth)) for key in keys])
    return errors


def _predict(key: str, x: Floats, y: Ints, unseen: Floats) -> Ints:
    """Train one model and classify unseen points. A small sample may lack some classes."""
    classes, positions = np.unique(y, return_inverse=True)
    if len(classes) == 1:
        return np.full(len(unseen), classes[0])
    if key == LOGISTIC:
        return _logistic(x, y, unseen)
    decided = decide(_log_joint(key, x, positions, unseen))
    return np.where(decided >= 0, classes[decided], decided)


def _logistic(x: Floats, y: Ints, unseen: Floats) -> Ints:
    from sklearn.linear_model import LogisticRegression

    with warnings.catch_warnings(action="ignore"):  # of samples with few points to a class
        return np.asarray(LogisticRegression(max_iter=500).fit(x, y).predict(unseen))


def _log_joint(key: str, x: Floats, y: Ints, unseen: Floats) -> Floats:
    member = FAMILY[key]
    counts = np.bincount(y)
    columns = tuple(map(str, range(x.shape[1])))
    labels = tuple(map(str, range(len(counts))))
    gaussian = MultivariateGaussianFactor.fit(
        columns, x, labels, y, shared=member.shared, diagonal=member.diagonal, ddof=1, notes=[]
    )
    log_joint: Floats = np.log(counts)[:, None] + np.zeros(len(unseen))
    if gaussian:
        varying = [columns.index(name) for name in gaussian.columns]
        log_joint += gaussian.log_density(unseen[:, varying])
    return log_joint
