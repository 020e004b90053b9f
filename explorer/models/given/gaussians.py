"""Each class's prior, mean and covariance as typed text, with the faults of each cell."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.classifiers.gda import GDA
from explorer.models.core.classes import Prior
from explorer.models.core.probability import Distribution, about, number
from explorer.models.factors.given import (
    check_covariance,
    given_multivariate,
    variance_or_deviation,
)
from explorer.models.factors.moments import Moments, Numbers
from explorer.models.given.grid import Axis, Grid, fixed
from explorer.tables.cells import tidy_one

MOST_CLASSES = 8
FARTHEST = 1e9  # standard deviations from zero; a float cannot resolve a Gaussian farther out
FIRST, BETWEEN, SECOND = range(3)  # the entries of a covariance
GaussianCell = tuple[int, str, int]  # a class's position, one of its parts, and an entry of that


@dataclass(frozen=True)
class TypedClass:
    name: str
    prior: str = ""
    mean: tuple[str, str] = ("0", "0")
    covariance: tuple[str, str, str] = ("1", "0", "1")  # a mirror entry is stored only once

    def with_text(self, part: str, entry: int, text: str) -> "TypedClass":
        mean, covariance = list(self.mean), list(self.covariance)
        match part:
            case "name":
                return replace(self, name=text)
            case "prior":
                return replace(self, prior=text)
            case "mean":
                mean[entry] = text
            case "covariance":
                covariance[entry] = text
        first, between, second = covariance
        return replace(self, mean=(mean[0], mean[1]), covariance=(first, between, second))


@dataclass(frozen=True)
class TypedGaussians:
    """The typed cells of Gaussian classes. Unused cells, as of a second axis, keep their text."""

    classes: tuple[TypedClass, ...] = (
        TypedClass("1", "1/2"),
        TypedClass("2", mean=("2", "2")),
    )
    dimensions: int = 2
    shared: bool = False  # whether the first class's covariance serves them all

    @property
    def axes(self) -> tuple[str, ...]:
        return ("x1", "x2") if self.dimensions == 2 else ("x",)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The classes' names, made distinct even while one is empty or repeated."""
        labels: list[str] = []
        for k, typed_class in enumerate(self.classes, 1):
            label = tidy_one(typed_class.name) or f"#{k}"
            while label in labels:
                label += "′"
            labels.append(label)
        return tuple(labels)

    @cached_property
    def prior(self) -> Distribution:
        """Read the priors. If none is typed, they are equal."""
        cells = [typed_class.prior for typed_class in self.classes]
        return Distribution.read(cells if any(cells) else [f"1/{len(cells)}"] * len(cells))

    def with_text(self, place: GaussianCell, text: str) -> "TypedGaussians":
        k, part, entry = place
        classes = list(self.classes)
        classes[k] = classes[k].with_text(part, entry, text)
        return replace(self, classes=tuple(classes))

    def with_another_class(self) -> "TypedGaussians":
        """Add a class. Equal priors stay equal, and unequal ones are left for the user to fix."""
        if len(self.classes) >= MOST_CLASSES:
            return self
        name = next(str(j) for j in count(len(self.classes) + 1) if str(j) not in self.labels)
        new = TypedClass(name, covariance=self.classes[0].covariance)
        return self._with_classes((*self.classes, new))

    def without_class(self, k: int) -> "TypedGaussians":
        if len(self.classes) <= 2:
            return self
        first, *others = self.classes[:k] + self.classes[k + 1 :]
        if self.shared:
            first = replace(first, covariance=self.classes[0].covariance)
        return self._with_classes((first, *others))

    def _with_classes(self, classes: tuple[TypedClass, ...]) -> "TypedGaussians":
        were_equal = self.prior.is_whole and len({p.value for p in self.prior.known}) == 1
        if were_equal:
            priors = [f"1/{len(classes)}"] * (len(classes) - 1) + [""]
            pairs = zip(classes, priors, strict=True)
            classes = tuple(replace(old, prior=prior) for old, prior in pairs)
        return replace(self, classes=classes)

    @cached_property
    def faults(self) -> dict[GaussianCell, Message]:
        found = self._prior_faults()
        for k, typed_class in enumerate(self.classes):
            if self.labels[k] != tidy_one(typed_class.name):
                found[k, "name", 0] = Message("Give each class a name of its own.")
            found |= self._gaussian_faults(k)
        return found

    def _prior_faults(self) -> dict[GaussianCell, Message]:
        """Mark the priors that are wrong or, if none is, those that are still to be typed."""
        faults = self.prior.faults_by_cell("p(y)")
        if not faults and (obstacle := self.prior.obstacle):
            faults = dict.fromkeys(self.prior.empty, about("p(y)", obstacle))
        return {(k, "prior", 0): fault for k, fault in faults.items()}

    def _gaussian_faults(self, k: int) -> dict[GaussianCell, Message]:
        owner = self._covariance_owner(k)
        mean, covariance = self.classes[k].mean, self.classes[owner].covariance
        checked = {(k, "mean", j): _fault(number, mean[j]) for j in range(self.dimensions)}
        for j in (FIRST, BETWEEN, SECOND) if self.dimensions == 2 else (FIRST,):
            read = number if j == BETWEEN else variance_or_deviation
            checked[owner, "covariance", j] = _fault(read, covariance[j])
        if found := {place: fault for place, fault in checked.items() if fault}:
            return found
        means, covariances = self._mean(k).astype(float), self._covariance(k).astype(float)
        try:
            check_covariance(covariances)
        except InputError as error:
            return {(owner, "covariance", BETWEEN): error.message}
        deviations_out = abs(means) / np.sqrt(np.diag(covariances))
        too_far = Message(
            "This mean is too large compared with its variance. Subtract a constant from "
            "every mean."
        )
        return {(k, "mean", j): too_far for j, out in enumerate(deviations_out) if out > FARTHEST}

    def _covariance_owner(self, k: int) -> int:
        """Find the class whose cells hold class k's covariance."""
        return 0 if self.shared else k

    def _mean(self, k: int) -> Numbers:
        return np.array([number(text) for text in self.classes[k].mean[: self.dimensions]])

    def _covariance(self, k: int) -> Numbers:
        first, between, second = self.classes[self._covariance_owner(k)].covariance
        rows = [[first, between], [between, second]] if self.dimensions == 2 else [[first]]
        return np.array([[number(text) for text in row] for row in rows])

    def model(self) -> GDA | None:
        """Return the model that the cells define, or None while one is at fault."""
        if self.faults:
            return None
        positions = range(len(self.classes))
        means = np.array([self._mean(k) for k in positions])
        covariances = np.array([self._covariance(k) for k in positions])
        gaussian = given_multivariate(self.axes, means.astype(float), covariances.astype(float))
        gaussian = replace(gaussian, given=Moments(means, covariances))
        prior = Prior.without_rows(self.labels, self.prior.known)
        return GDA("y", dict.fromkeys(self.axes, "number"), prior, (gaussian,), ())


_CLASSES = Axis[TypedGaussians](
    lambda typed: typed.labels,
    lambda typed, k, name: typed.with_text((k, "name", 0), name),
    TypedGaussians.with_another_class,
    MOST_CLASSES,
)
PRIOR_GRID = Grid[TypedGaussians](
    _CLASSES, fixed("p(y)"), lambda typed, k, _column, text: typed.with_text((k, "prior", 0), text)
)


def moment_grid(dimensions: int, means_only: bool = False) -> Grid[TypedGaussians]:
    """Describe the means, and the covariances beside them, with a row for each class and axis."""

    def with_cell(typed: TypedGaussians, row: int, column: int, text: str) -> TypedGaussians:
        k, i = divmod(row, dimensions)
        place = (k, "covariance", i + column - 1) if column else (k, "mean", i)
        return typed.with_text(place, text)

    rows = Axis[TypedGaussians](
        lambda typed: [label for label in typed.labels for _axis in typed.axes],
        grown=TypedGaussians.with_another_class,
        most=MOST_CLASSES * dimensions,
    )
    columns = ["μ"] if means_only else ["μ", *["Σ"] * dimensions]
    return Grid(rows, fixed(*columns), with_cell, holds_probabilities=False)


def _fault(read: Callable[[str], object], text: str) -> Message | None:
    """Return the message with which `read` refuses a cell, or None if it accepts it."""
    try:
        read(text)
    except InputError as error:
        return error.message if text else Message("Fill in the empty cell.")
    return None
