"""Find what would mislead a classifier in a table that was read correctly."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.counting import cross_count
from explorer.tables.cells import Floats
from explorer.tables.column import MISSING, Ints
from explorer.tables.dataset import Dataset
from explorer.tables.findings import Change, Finding
from explorer.tables.kinds import CHOSEN, can_be_class, guess_kind, is_identifier
from explorer.tables.steps import with_logarithm
from explorer.tables.table import abbreviated_list
from explorer.tables.weights import weights_of

LEAST_ROWS = 20  # with fewer rows, chance alone shows any of these patterns
SAMPLE_ROWS = 5000  # rows, evenly spread, on which a column's shape is judged
RARE_ROWS = 5
RARE_SHARE = 0.01
SKEW, KURTOSIS = 2, (-1.5, 7)  # beyond these a Gaussian fits poorly; the low end is bimodal


def pitfalls(data: Dataset) -> Iterator[Finding]:
    """Yield warnings about the class column, and then about each feature."""
    target = data.table[data.target]
    if data.guesses[data.target].kind == "number" and not can_be_class(data.target, target):
        message = Message(
            "it looks like a measurement, so each of its values becomes a class. "
            "Predict a column of labels instead."
        )
        yield Finding("measurement", message, columns=(data.target,))
        return
    labels, y = target.categories.values, target.categories.codes
    counts = cross_count([y], [len(labels)])
    if len(y) >= LEAST_ROWS and counts.sum() < len(y) / 2:
        message = Message(
            "it is empty in {count:,} of {rows:,} rows, which teach the model nothing. "
            "Is it the column to predict?",
            count=len(y) - int(counts.sum()),
            rows=len(y),
        )
        yield Finding("unlabelled", message, columns=(data.target,))
    if len(labels) < 2:
        return
    with suppress(InputError):  # the page names a weight that is wrong
        counts = cross_count([y], [len(labels)], weights_of(data.table, data.kinds))
    rare = (counts < RARE_ROWS) | (counts < RARE_SHARE * counts.sum())
    if counts.sum() >= LEAST_ROWS and rare.any():
        message = Message(
            "some classes are rare, which makes them hard to learn or test well: {classes}.",
            classes=abbreviated_list(
                f"{labels[k]} ({counts[k]:.12g})" for k in np.flatnonzero(rare)
            ),
        )
        yield Finding("rare", message, columns=(data.target,))
    for name in data.features:
        yield from _of_feature(data, name, y, len(labels))


def _of_feature(data: Dataset, name: str, y: Ints, classes: int) -> Iterator[Finding]:
    """Yield warnings of an identifier, of non-Gaussian numbers, or of leakage of the class."""
    column = data.table[name]
    role = data.role(name)
    ignore: tuple[Message, dict[str, object], Change] = (
        Message("Ignore"),
        {},
        partial(Dataset.with_role, name=name, role="ignore"),
    )
    chosen = data.guesses[name].reason == CHOSEN
    if chosen and is_identifier(guess_kind(name, column)):
        message = Message("an identifier may only memorise rows, or their order.")
        yield Finding("identifier", message, *ignore, (name,))
        return
    if np.count_nonzero(y != MISSING) < LEAST_ROWS:
        return
    step = slice(None, None, len(y) // SAMPLE_ROWS + 1)
    leaks_class = False
    if data.reads(name) == "categories":
        x = column.categories
        counts = cross_count([y, x.codes], [classes, len(x.values)])
        repeats = len(x.values) <= counts.sum() / 3 and counts.any(axis=1).sum() > 1
        wrong = counts.sum() - counts.max(axis=0, initial=0).sum()
        guessing = counts.sum() - counts.sum(axis=1).max()
        leaks_class = repeats and counts.sum() >= LEAST_ROWS and wrong <= guessing / 100
    elif data.reads(name) == "numbers":
        groups = _by_class(column.numbers[step], y[step], classes)
        ranges = sorted((group.min(), group.max()) for group in groups)
        apart = all(a[1] < b[0] for a, b in pairwise(ranges))
        leaks_class = len(ranges) > 1 and sum(map(len, groups)) >= LEAST_ROWS and apart
        if role == "number" and not leaks_class:
            yield from _of_shape(name, column.numbers, groups)
    if leaks_class:
        message = Message(
            "the values alone decide the class, which suggests data leakage. Will you know "
            "them when you need a prediction?"
        )
        yield Finding("telltale", message, *ignore, (name,))


def _by_class(x: Floats, y: Ints, classes: int) -> list[Floats]:
    groups = (x[(y == k) & ~np.isnan(x)] for k in range(classes))
    return [group for group in groups if len(group)]


def _of_shape(name: str, numbers: Floats, groups: list[Floats]) -> Iterator[Finding]:
    """Test the skewness and kurtosis of the values, each standardised within its class."""
    with np.errstate(all="ignore"):
        parts = [(x - x.mean()) / x.std() for x in groups if len(x) >= 10 and np.ptp(x)]
    if sum(map(len, parts)) < 2 * LEAST_ROWS:
        return
    z = np.concatenate(parts)
    square = z * z
    skewness, kurtosis = (square * z).mean(), (square * square).mean() - 3
    if abs(skewness) < SKEW and KURTOSIS[0] < kurtosis < KURTOSIS[1]:
        return
    message = Message("the numbers are far from Gaussian, so the densities will mislead.")
    button, fix = Message("Cut into bins"), partial(Dataset.with_role, name=name, role="bins")
    if skewness >= SKEW and np.nanmin(numbers) > 0:
        message = Message("the numbers are skewed to the right, so the densities will mislead.")
        button, fix = Message("Take the logarithm"), partial(with_logarithm, name=name)
    elif skewness >= SKEW:
        message = Message(
            "the numbers are skewed to the right, so the densities will mislead. Some are 0 or "
            "less, so they have no logarithm."
        )
    yield Finding("shape", message, button, {}, fix, (name,))
