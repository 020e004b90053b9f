"""What in a rightly read table will mislead a classifier."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.counting import cross_count
from explorer.tables import limits
from explorer.tables.cells import Floats
from explorer.tables.column import MISSING, Ints
from explorer.tables.dataset import CHOSEN, Dataset
from explorer.tables.issues import DataIssue
from explorer.tables.kinds import can_be_class, guess_kind, is_identifier
from explorer.tables.table import some
from explorer.tables.targets import CLASS_NAMES
from explorer.tables.weights import weights_of

ENOUGH = 20  # with fewer rows, chance alone shows any of these patterns
LOOK = 5000  # rows, evenly spread, on which a column's shape is judged
RARE_ROWS = 5
RARE_SHARE = 0.01
SKEW, KURTOSIS = 2, (-1.5, 7)  # beyond these a bell is a poor fit; the low end means two humps


def pitfalls(data: Dataset) -> Iterator[DataIssue]:
    yield from _passed_over(data)
    target = data.table[data.target]
    if data.guesses[data.target].kind == "number" and not can_be_class(data.target, target):
        sign = Message(
            "“{name}” looks like a measurement, so each of its values becomes a class. "
            "Predict a column of labels instead.",
            name=data.target,
        )
        yield DataIssue(f"measurement {data.target}", sign)
        return
    labels, y = target.categories.values, target.categories.codes
    counts = cross_count([y], [len(labels)])
    if len(y) >= ENOUGH and counts.sum() < len(y) / 2:
        sign = Message(
            "“{name}” is empty in {count:,} of {rows:,} rows, which teach the model nothing. "
            "Is it the column to predict?",
            name=data.target,
            count=len(y) - int(counts.sum()),
            rows=len(y),
        )
        yield DataIssue(f"unlabelled {data.target}", sign)
    if len(labels) < 2:
        return
    with suppress(InputError):  # the page names a weight that is wrong
        counts = cross_count([y], [len(labels)], weights_of(data.table, data.kinds))
    rare = (counts < RARE_ROWS) | (counts < RARE_SHARE * counts.sum())
    if counts.sum() >= ENOUGH and rare.any():
        sign = Message(
            "Some classes are rare, which makes them hard to learn or test well: {classes}.",
            classes=some(f"{labels[k]} ({counts[k]:.12g})" for k in np.flatnonzero(rare)),
        )
        yield DataIssue(f"rare {data.target}", sign)
    for name in data.features:
        yield from _of_feature(data, name, y, len(labels))


def _passed_over(data: Dataset) -> Iterator[DataIssue]:
    """Say so if a column y has too many labels to be the class, and another was guessed."""
    if data.target != data.original.target or data.target.casefold() in CLASS_NAMES:
        return
    for name, column in data.table.columns.items():
        if name.casefold() != "y" or (column.numbers % 1 > 0).any():  # decimals are no labels
            continue
        count = len(column.categories.values)
        if count > limits.CLASSES:
            sign = Message(
                "“{name}” has {count:,} different values, and there can be at most {most} "
                "classes, so “{target}” is predicted instead. Is that the column to predict?",
                name=name,
                count=count,
                most=limits.CLASSES,
                target=data.target,
            )
            yield DataIssue(f"passed over {name}", sign)


def _of_feature(data: Dataset, name: str, y: Ints, classes: int) -> Iterator[DataIssue]:
    column = data.table[name]
    role = data.role(name)
    ignore = Message("Ignore it"), partial(data.with_role, name, "ignore")
    chosen = data.guesses[name].reason == CHOSEN
    if chosen and is_identifier(guess_kind(name, column)):
        sign = Message(
            "“{name}” looks like an identifier. It may only memorise rows, or their order.",
            name=name,
        )
        yield DataIssue(f"identifier {name}", sign, *ignore)
        return
    if np.count_nonzero(y != MISSING) < ENOUGH:
        return
    step = slice(None, None, len(y) // LOOK + 1)
    telltale = False
    if data.reads(name) == "categories":
        x = column.categories
        counts = cross_count([y, x.codes], [classes, len(x.values)])
        repeats = len(x.values) <= counts.sum() / 3 and counts.any(axis=1).sum() > 1
        wrong = counts.sum() - counts.max(axis=0, initial=0).sum()
        guessing = counts.sum() - counts.sum(axis=1).max()
        telltale = repeats and counts.sum() >= ENOUGH and wrong <= guessing / 100
    elif data.reads(name) == "numbers":
        groups = _by_class(column.numbers[step], y[step], classes)
        ranges = sorted((group.min(), group.max()) for group in groups)
        apart = all(a[1] < b[0] for a, b in pairwise(ranges))
        telltale = len(ranges) > 1 and sum(map(len, groups)) >= ENOUGH and apart
        if role == "number" and not telltale and not _is_bell(groups):
            sign = Message(
                "“{name}” is far from bell-shaped, so its densities will mislead.", name=name
            )
            binned = partial(data.with_role, name, "bins")
            yield DataIssue(f"shape {name}", sign, Message("Cut it into bins"), binned)
    if telltale:
        sign = Message(
            "“{name}” gives the class away by itself. Will you know it when you need a prediction?",
            name=name,
        )
        yield DataIssue(f"telltale {name}", sign, *ignore)


def _by_class(x: Floats, y: Ints, classes: int) -> list[Floats]:
    groups = (x[(y == k) & ~np.isnan(x)] for k in range(classes))
    return [group for group in groups if len(group)]


def _is_bell(groups: list[Floats]) -> bool:
    """Judge all classes together, each standardised by its own mean and deviation."""
    with np.errstate(all="ignore"):
        parts = [(x - x.mean()) / x.std() for x in groups if len(x) >= 10 and np.ptp(x)]
    if sum(map(len, parts)) < 2 * ENOUGH:
        return True
    z = np.concatenate(parts)
    square = z * z
    kurtosis = (square * square).mean() - 3
    return bool(abs((square * z).mean()) < SKEW and KURTOSIS[0] < kurtosis < KURTOSIS[1])
