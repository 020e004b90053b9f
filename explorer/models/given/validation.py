"""Read the arguments of `NaiveBayes.given` and `GDA.given` into factors."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.factor import Factor
from explorer.models.core.probability import (
    about,
    by_class,
    by_text,
    distribution,
    likelihood,
    number,
)
from explorer.models.factors.given import (
    GivenTableFactor,
    check_covariance,
    given_gaussian,
    given_multivariate,
    variance_or_deviation,
)
from explorer.tables.cells import Floats, tidy_one

ByClass = Mapping[Any, Any]


@contextmanager
def _naming(argument: str) -> Iterator[None]:
    """Prefix any InputError raised inside with the name of the argument."""
    try:
        yield
    except InputError as error:
        raise InputError(about(argument, error.message)) from None


def table_factor(name: str, table: ByClass, labels: tuple[str, ...]) -> Factor:
    argument = f"tables[{name!r}]"
    given = zip(labels, by_class(argument, table, labels), strict=True)
    columns = {label: by_text(f"{argument}[{label!r}]", cells) for label, cells in given}
    values = list(dict.fromkeys(value for column in columns.values() for value in column))
    if not values:
        raise InputError(Message("{name} has no values.", name=argument))
    read = [_column(f"{argument}[{label!r}]", cells, values) for label, cells in columns.items()]
    rows = zip(*read, strict=True)
    return GivenTableFactor.of(name, labels, dict(zip(values, rows, strict=True)))


def _column(argument: str, cells: Mapping[str, object], values: list[str]) -> tuple[Ratio, ...]:
    """Read one class's probabilities. A lone value is the observed one, and needs no others."""
    if len(values) == 1:
        with _naming(argument):
            return (likelihood(cells.get(values[0])),)
    return distribution(argument, [cells.get(value) for value in values])


def gaussian_factor(name: str, gaussians: ByClass, labels: tuple[str, ...]) -> Factor:
    argument = f"gaussians[{name!r}]"
    means, variances = [], []
    for label, pair in zip(labels, by_class(argument, gaussians, labels), strict=True):
        with _naming(f"{argument}[{label!r}]"):
            mean, variance = _numbers(pair, (2,))
            means.append(mean)
            variances.append(variance_or_deviation(variance))
    return given_gaussian(name, means, variances)


def multivariate_factor(
    columns: Iterable[object], means: ByClass, covariances: object, labels: tuple[str, ...]
) -> Factor:
    names = _names(columns)
    if not isinstance(covariances, Mapping):
        covariances = dict.fromkeys(labels, covariances)
    centres, matrices = [], []
    for label, mean in zip(labels, by_class("means", means, labels), strict=True):
        with _naming(f"means[{label!r}]"):
            centres.append(_numbers(mean, (len(names),)))
    for label, matrix in zip(labels, by_class("covariances", covariances, labels), strict=True):
        with _naming(f"covariances[{label!r}]"):
            matrices.append(_numbers(matrix, (len(names), len(names))))
            check_covariance(matrices[-1])
    return given_multivariate(names, np.array(centres), np.array(matrices))


def _names(columns: Iterable[object]) -> tuple[str, ...]:
    listed = [columns] if isinstance(columns, str) else columns
    names = tuple(map(tidy_one, listed))
    if not names or "" in names or len(set(names)) < len(names):
        raise InputError(Message("{name} has an empty or a repeated name.", name="columns"))
    return names


def _numbers(given: object, shape: Sequence[int]) -> Floats:
    """Read an array of that shape. In one dimension a bare number will do."""
    cells = np.array(given, object)
    if cells.shape != shape and not cells.size == 1 == np.prod(shape):
        raise InputError(Message("Give {shape} numbers.", shape=" × ".join(map(str, shape))))
    return np.array([number(cell) for cell in cells.flat], float).reshape(shape)
