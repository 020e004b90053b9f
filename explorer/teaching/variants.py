"""Seeded variants of a teacher's question, with as many steps and with other numbers."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from random import Random

import numpy as np

from explorer.errors import InputError
from explorer.models.core.factor import Query
from explorer.models.core.options import Options
from explorer.models.core.probability import Distribution, number, written
from explorer.models.given.typed import TypedFeature, TypedModel, put
from explorer.tables.bags import split
from explorer.tables.dataset import Dataset
from explorer.teaching.classifying import asking, from_given, model_of, narrowed
from explorer.teaching.exercise import Exercise, below, one_of, some_of

TRIES = 12
ROWS_PER_DROPPED = 5
MOST_DROPPED = 2


def variant_of_rows(data: Dataset, options: Options, query: Query, seed: int) -> Exercise:
    """Ask about other values of the same features. A short table also loses a row or two."""
    data, random = narrowed(data, query), Random(seed)
    model = model_of(data, options)
    original = asking(model, data, options, query)
    can_drop = original.table is not None and not data.columns_of("weight")
    to_drop = min(len(data.table) // ROWS_PER_DROPPED, MOST_DROPPED) if can_drop else 0

    def draw() -> Exercise:
        dropped = some_of(random, range(len(data.table)), to_drop) if to_drop else []
        remaining = np.delete(np.arange(len(data.table)), dropped)
        rest = data.edited(data.table.take(remaining)) if dropped else data
        refitted = model_of(rest, options) if dropped else model
        return asking(refitted, rest, options, _another_query(rest, query, random))

    return most_like(original, draw)


def variant_of_given(typed: TypedModel, seed: int) -> Exercise:
    """Ask about other values of the same features, under a prior that is moved a little."""
    random = Random(seed)

    def draw() -> Exercise:
        asked = [_another_value(feature, random) for feature in typed.features]
        return from_given(replace(typed.asking(asked), prior=_moved(typed.prior, random)))

    return most_like(from_given(typed), draw)


def most_like(original: Exercise, draw: Callable[[], Exercise]) -> Exercise:
    """Prefer a variant with as many steps, and with a zero count only if the question has one."""
    drawn = []
    for _ in range(TRIES):
        with suppress(InputError):
            drawn.append(draw())
            if _difference(drawn[-1], original) == (0, False):
                break
    return min(drawn, key=lambda variant: _difference(variant, original), default=original)


def _difference(variant: Exercise, original: Exercise) -> tuple[int, bool]:
    """Compare two exercises by their number of steps, then by whether they have a zero count."""

    def has_zero(exercise: Exercise) -> bool:
        return any(step.ratio and not step.ratio.count for step in exercise.steps)

    return abs(len(variant.steps) - len(original.steps)), has_zero(variant) != has_zero(original)


def _another_query(data: Dataset, query: Query, random: Random) -> dict[str, str]:
    """Draw a query: all its numbers from one row, and each category from a row of its own."""
    rows = len(data.table)
    row = below(random, rows)
    words = data.columns_of("word")
    counts = some_of(random, [query.get(name, "") for name in words], len(words))
    drawn = dict(zip(words, counts, strict=True))
    for name, kind in data.kinds.items():
        if kind == "text":
            drawn[name] = _another_message(data, name, query[name], random)
        elif kind not in ("word", "weight"):
            source = below(random, rows) if kind == "category" else row
            drawn[name] = data.table[name].texts.iloc[source]
    return drawn


def _another_message(data: Dataset, name: str, text: str, random: Random) -> str:
    """Replace each word of a text by a random word of the table, keeping the repeats."""
    vocabulary = data.table[name].bag.words
    repeats = [count for word, count in Counter(split(text)).items() if word in vocabulary]
    words = some_of(random, sorted(vocabulary), len(repeats))
    return " ".join(word for word, count in zip(words, repeats, strict=True) for _ in range(count))


def _another_value(feature: TypedFeature, random: Random) -> str:
    """Draw a value of a given feature. A number moves by up to one standard deviation."""
    if not feature.asked or not any(map(any, feature.rows)):
        return feature.asked
    if feature.form == "table":
        return str(below(random, len(feature.values)))
    spread = float(number(one_of(random, feature.rows[1])))
    deviation = spread if feature.form == "deviation" else spread**0.5
    return shifted(float(number(feature.asked)), deviation, random)


def shifted(value: float, deviation: float, random: Random) -> str:
    """Move a number by up to one standard deviation, in a step of one significant digit."""
    shift = float(f"{deviation * (2 * random.random() - 1):.1g}")
    return f"{value + shift:.12g}"


def moved_row(cells: Sequence[str], random: Random) -> tuple[str, ...]:
    """Move a typed distribution a little. What is impossible or certain stays so."""
    row = Distribution.read(cells)
    possible = [v for v, ratio in enumerate(row.known) if ratio.value]
    if not row.is_sound or len(possible) < 2:
        return tuple(cells)
    moved = dict(
        zip(possible, _moved([row.known[v].written for v in possible], random), strict=True)
    )
    return tuple(moved.get(v, "0") for v in range(len(cells)))


def _moved(cells: Sequence[str], random: Random) -> tuple[str, ...]:
    """Scale the least probability by ½ to 1½, to two digits. The greatest makes up for it."""
    known = Distribution.read(cells).known
    order = sorted(range(len(known)), key=lambda k: known[k].value)
    least, greatest = order[0], order[-1]
    moved = Fraction(f"{float(known[least].value) * (0.5 + random.random()):.2g}")
    rest = known[least].value + known[greatest].value - moved
    texts = tuple(ratio.written for ratio in known)
    like = [cells[least]]
    return put(put(texts, least, written(moved, like)), greatest, written(rest, like))
