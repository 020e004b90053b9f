"""A Naive Bayes model as it is typed: every cell is text, so that a wrong one is not lost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Literal, TypeVar

from explorer.models.given.grid import Axis, Grid, fixed
from explorer.models.given.losses import TypedLosses

T = TypeVar("T")
Form = Literal["table", "variance", "deviation"]  # the last two are Gaussians

MOST_CLASSES = 12
MOST_FEATURES = 24
MOST_VALUES = 24


@dataclass(frozen=True)
class TypedFeature:
    name: str
    form: Form
    values: tuple[str, ...]  # of a table; a Gaussian has none
    rows: tuple[tuple[str, ...], ...]  # a row for each value, or the means, then σ² or σ
    asked: str = ""  # in a table the position of a value, and for a Gaussian a number

    @property
    def asked_row(self) -> int | None:
        positions = [str(v) for v in range(len(self.values))]
        return positions.index(self.asked) if self.asked in positions else None

    def with_cell(self, row: int, k: int, text: str) -> "TypedFeature":
        return replace(self, rows=put(self.rows, row, put(self.rows[row], k, text)))

    def with_value_named(self, v: int, name: str) -> "TypedFeature":
        return replace(self, values=put(self.values, v, name))

    def with_value(self) -> "TypedFeature":
        values = (*self.values, unused(map(str, count(len(self.values))), self.values))
        return replace(self, values=values, rows=(*self.rows, ("",) * len(self.rows[0])))

    def without_value(self, v: int) -> "TypedFeature":
        row = self.asked_row
        asked = "" if row is None or row == v else str(row - (row > v))
        values, rows = without(self.values, v), without(self.rows, v)
        return replace(self, values=values, rows=rows, asked=asked)


@dataclass(frozen=True)
class TypedModel:
    classes: tuple[str, ...]
    prior: tuple[str, ...]
    features: tuple[TypedFeature, ...]
    losses: TypedLosses | None = None
    private: bool = False  # whether it began as the counts of an uploaded table

    @staticmethod
    def blank() -> "TypedModel":
        return TypedModel(("A", "B"), ("", ""), ()).with_new_feature("table")

    def asking(self, asked: Sequence[str]) -> "TypedModel":
        """Give the first features these values in the query."""
        texts = chain(asked, [feature.asked for feature in self.features[len(asked) :]])
        pairs = zip(self.features, texts, strict=False)
        return replace(self, features=tuple(replace(old, asked=text) for old, text in pairs))

    def with_feature(self, j: int, feature: TypedFeature) -> "TypedModel":
        return replace(self, features=put(self.features, j, feature))

    def with_prior(self, k: int, text: str) -> "TypedModel":
        return replace(self, prior=put(self.prior, k, text))

    def with_new_feature(self, form: Form) -> "TypedModel":
        names = (f"x{j}" for j in count(len(self.features) + 1))
        name = unused(names, [feature.name for feature in self.features])
        rows = (("",) * len(self.classes),) * 2
        if form == "table":
            feature = TypedFeature(name, form, ("1", "0"), rows, asked="0")
        else:
            feature = TypedFeature(name, form, (), rows)
        return replace(self, features=(*self.features, feature))

    def with_class(self) -> "TypedModel":
        name = unused(map(chr, count(ord("A") + len(self.classes))), self.classes)
        features = tuple(
            replace(feature, rows=tuple((*row, "") for row in feature.rows))
            for feature in self.features
        )
        classes, prior = (*self.classes, name), (*self.prior, "")
        return replace(self, classes=classes, prior=prior, features=features)

    def without_class(self, k: int) -> "TypedModel":
        features = tuple(
            replace(feature, rows=tuple(without(row, k) for row in feature.rows))
            for feature in self.features
        )
        classes, prior = without(self.classes, k), without(self.prior, k)
        return replace(self, classes=classes, prior=prior, features=features)

    @property
    def labels(self) -> tuple[str, ...]:
        """The classes' names, made distinct even while one is empty or repeated."""
        return tuple(
            name if name and name not in self.classes[:k] else f"{name} ({k + 1})".strip()
            for k, name in enumerate(self.classes)
        )

    def with_class_named(self, k: int, name: str) -> "TypedModel":
        renamed = replace(self, classes=put(self.classes, k, name))
        names = dict(zip(self.labels, renamed.labels, strict=True))
        return replace(renamed, losses=self.losses and self.losses.with_classes_renamed(names))


_CLASSES = Axis[TypedModel](
    lambda model: model.classes, TypedModel.with_class_named, TypedModel.with_class, MOST_CLASSES
)
PRIOR_GRID = Grid[TypedModel](
    _CLASSES, fixed("p(y)"), lambda model, k, _column, text: model.with_prior(k, text)
)


def feature_grid(j: int, form: Form) -> Grid[TypedModel]:
    """Describe one feature's cells: a column for each class, and a row for each value or moment."""

    def with_cell(model: TypedModel, row: int, k: int, text: str) -> TypedModel:
        return model.with_feature(j, model.features[j].with_cell(row, k, text))

    if form != "table":
        return Grid(fixed("μ", "σ"), _CLASSES, with_cell, holds_probabilities=False)
    values = Axis[TypedModel](
        lambda model: model.features[j].values,
        lambda model, v, name: model.with_feature(j, model.features[j].with_value_named(v, name)),
        lambda model: model.with_feature(j, model.features[j].with_value()),
        MOST_VALUES,
    )
    return Grid(values, _CLASSES, with_cell)


def put(items: tuple[T, ...], i: int, item: T) -> tuple[T, ...]:
    """Return the tuple with item i replaced."""
    return (*items[:i], item, *items[i + 1 :])


def without(items: tuple[T, ...], i: int) -> tuple[T, ...]:
    return (*items[:i], *items[i + 1 :])


def unused(candidates: Iterable[str], taken: Sequence[str]) -> str:
    """Return the first candidate name that is not taken."""
    return next(name for name in candidates if name not in taken)
