"""Seeded variants of a teacher's question: as long as hers, and with other numbers."""

from collections import Counter
from collections.abc import Callable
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
ROWS_TO_SPARE_ONE = 5
MOST_SPARED = 2


def variant_of_rows(data: Dataset, options: Options, query: Query, seed: int) -> Exercise:
    """Ask about other values of the same features. A short table also loses a row or two."""
    data, random = narrowed(data, query), Random(seed)
    model = model_of(data, options)
    own = asking(model, data, options, query)
    can_spare = own.table is not None and not data.columns_of("weight")
    spared = min(len(data.table) // ROWS_TO_SPARE_ONE, MOST_SPARED) if can_spare else 0

    def draw() -> Exercise:
        gone = some_of(random, range(len(data.table)), spared) if spared else []
        rest = (
            data.edited(data.table.take(np.delete(np.arange(len(data.table)), gone)))
            if gone
            else data
        )
        refitted = model_of(rest, options) if gone else model
        return asking(refitted, rest, options, _another_query(rest, query, random))

    return _most_like(own, draw)


def variant_of_given(typed: TypedModel, seed: int) -> Exercise:
    """Ask about other values of the same features, under a prior that is moved a little."""
    random = Random(seed)

    def draw() -> Exercise:
        asked = [_another_value(feature, random) for feature in typed.features]
        return from_given(replace(typed.asking(asked), prior=_another_prior(typed, random)))

    return _most_like(from_given(typed), draw)


def _most_like(own: Exercise, draw: Callable[[], Exercise]) -> Exercise:
    """Prefer a variant with as many steps, and with a zero count only if the question has one."""
    drawn = []
    for _ in range(TRIES):
        with suppress(InputError):
            drawn.append(draw())
            if _unlikeness(drawn[-1], own) == (0, False):
                break
    return min(drawn, key=lambda variant: _unlikeness(variant, own), default=own)


def _unlikeness(variant: Exercise, own: Exercise) -> tuple[int, bool]:
    def has_zero(exercise: Exercise) -> bool:
        return any(step.ratio and not step.ratio.count for step in exercise.steps)

    return abs(len(variant.steps) - len(own.steps)), has_zero(variant) != has_zero(own)


def _another_query(data: Dataset, query: Query, random: Random) -> dict[str, str]:
    """Numbers come from one row, so that they belong together, and each category from its own."""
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
    """Put another word of the table in the place of each, as often as that one occurs."""
    vocabulary = data.table[name].bag.words
    repeats = [count for word, count in Counter(split(text)).items() if word in vocabulary]
    words = some_of(random, sorted(vocabulary), len(repeats))
    return " ".join(word for word, count in zip(words, repeats, strict=True) for _ in range(count))


def _another_value(feature: TypedFeature, random: Random) -> str:
    if not feature.asked or not any(map(any, feature.rows)):
        return feature.asked
    if feature.form == "table":
        return str(below(random, len(feature.values)))
    spread = float(number(one_of(random, feature.rows[1])))
    deviation = spread if feature.form == "deviation" else spread**0.5
    shift = float(f"{deviation * (2 * random.random() - 1):.1g}")
    return f"{float(number(feature.asked)) + shift:.12g}"


def _another_prior(typed: TypedModel, random: Random) -> tuple[str, ...]:
    """Scale the least prior by ½ to 1½, to two digits. The greatest makes up the difference."""
    known = Distribution.read(typed.prior).known
    order = sorted(range(len(known)), key=lambda k: known[k].value)
    least, greatest = order[0], order[-1]
    moved = Fraction(f"{float(known[least].value) * (0.5 + random.random()):.2g}")
    rest = known[least].value + known[greatest].value - moved
    texts = tuple(ratio.written for ratio in known)
    like = [typed.prior[least]]
    return put(put(texts, least, written(moved, like)), greatest, written(rest, like))
