"""A plane holds points, each with one or two coordinates and a class."""

from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.classifiers.family import FAMILY
from explorer.models.classifiers.gda import Points
from explorer.models.core.losses import Losses
from explorer.models.factors.multivariate import matrix
from explorer.models.given.gaussians import TypedGaussians
from explorer.models.plane.classifiers import FittedModel, gaussian_of
from explorer.models.plane.scene import FRESH, Scene
from explorer.models.plane.windows import SCENE_WINDOW, Window, window_around, window_for
from explorer.tables.cells import Floats, spell
from explorer.tables.column import MISSING, Bools, Ints
from explorer.tables.dataset import Dataset
from explorer.tables.table import Table
from explorer.tables.weights import weight_column, weights_of

FRESH_SIZE = 20_000
MOST_DRAWN = 1000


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
        window = window_for(gaussian_of(model)) if model else SCENE_WINDOW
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
        return Plane(axes, classes.values, x, y, window_around(x), data=data, weights=weights)

    @property
    def is_line(self) -> bool:
        return len(self.axes) == 1

    def table(self) -> Table:
        """Write the generated points as a table of text."""
        frame = pd.DataFrame(self.x, columns=list(self.axes)).assign(y=self.y)
        return Table.of(frame.map(spell).astype("str"))

    @cached_property
    def checksum(self) -> int:
        """A CRC of the points and their classes, which is the same on any machine."""
        return crc32(np.column_stack([self.x, self.y]).astype("<f8").tobytes())

    @cached_property
    def varies(self) -> Bools:
        """Whether each class's points differ along each axis."""
        by_class = (self.x[self.y == k] for k in range(len(self.labels)))
        return np.array([(points != points[:1]).any(axis=0) for points in by_class])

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

    def as_given(self, losses: Losses | None = None) -> FittedModel:
        """Return the typed model, as GDA if its covariances are equal and else as QDA."""
        model = self.typed and self.typed.model()
        if not model:
            raise InputError(Message("Mend the marked cells under Classes, and the model returns."))
        covariances = gaussian_of(model).covariances
        is_shared = (covariances == covariances[0]).all()
        return FittedModel("gda" if is_shared else "qda", self, model, losses=losses)

    def fit(self, key: str, variance: str = "n-1", losses: Losses | None = None) -> FittedModel:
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
