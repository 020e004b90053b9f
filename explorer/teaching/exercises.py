"""Seeded exercises, on a small random table for a topic, or on a row of the user's table."""

from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Literal

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.models.core.options import Options
from explorer.tables.dataset import Dataset, Source
from explorer.tables.kinds import BY_THE_SAMPLE, Guess
from explorer.tables.table import Table
from explorer.tables.weights import weights_of
from explorer.teaching.chains import counted_chain
from explorer.teaching.classifying import asking, from_rows, model_of
from explorer.teaching.exercise import Exercise, below, one_of
from explorer.teaching.gda import shared_covariance
from explorer.teaching.hidden import hidden_chain
from explorer.teaching.networks import two_causes
from explorer.teaching.risks import costly_mistakes
from explorer.teaching.separation import random_graph

Topic = Literal[
    "counts",
    "zero",
    "smoothing",
    "missing",
    "gaussian",
    "gda",
    "risk",
    "network",
    "separation",
    "markov",
    "hidden",
]
Columns = dict[str, list[str]]
_WITHOUT_TABLE = {
    "gda": shared_covariance,
    "risk": costly_mistakes,
    "network": two_causes,
    "separation": random_graph,
    "markov": counted_chain,
    "hidden": hidden_chain,
}
RETRIES = 10  # other rows to try, if a row makes no question


def from_table(data: Dataset, options: Options, seed: int) -> Exercise:
    """Ask about a random row of a table: its first two plain features, or else its words."""
    model, random = model_of(data, options), Random(seed)
    plain = [name for name in model.features if model.kinds[name] not in ("text", "word")]
    usable = plain[:2] or [name for factor in model.factors[:1] for name in factor.columns]
    weights = weights_of(data.table, data.kinds)
    rows = range(len(data.table)) if weights is None else np.flatnonzero(weights).tolist()

    def of_a_row() -> Exercise:
        row = one_of(random, rows)
        return from_rows(data, options, {name: data.table[name].texts.iloc[row] for name in usable})

    for _ in range(RETRIES):
        with suppress(InputError):
            return of_a_row()
    return of_a_row()


def conventions_for(topic: str, options: Options) -> Options:
    """Keep only the options that affect a topic."""
    return Options(
        smooth_prior=options.smooth_prior and topic == "smoothing",
        variance=options.variance if topic == "gaussian" else Options().variance,
    )


def fresh(topic: Topic, seed: int, options: Options | None = None) -> Exercise:
    """Generate a topic's exercise from a seed."""
    random = Random(seed)
    if topic in _WITHOUT_TABLE:
        return _WITHOUT_TABLE[topic](random)
    usual = Options(alpha=1 if topic == "smoothing" else 0)
    chosen = replace(conventions_for(topic, options or usual), alpha=usual.alpha)
    wanted_zeros = 1 if topic in ("zero", "smoothing") else 0
    while True:  # redraw until the table suits the topic, judged by fixed options
        columns, query = _random_table(topic, random)
        if topic != "gaussian" and _zero_counts(columns, query) != wanted_zeros:
            continue
        data = _dataset(columns, "number" if topic == "gaussian" else "category")
        model = model_of(data, usual)
        answer = model.explain(query)
        if not answer.notes and len(answer.best) == 1:
            return asking(model if chosen == usual else model_of(data, chosen), data, chosen, query)


def _zero_counts(columns: Columns, query: dict[str, str]) -> int:
    """Count the pairs of a query's value and a class that no row has."""
    labels = columns["y"]
    seen = {name: set(zip(columns[name], labels, strict=True)) for name in query}
    return sum((x, y) not in seen[name] for name, x in query.items() for y in set(labels))


def _dataset(columns: Columns, kind: str) -> Dataset:
    table = Table.of(pd.DataFrame(columns, dtype="str"))
    return Dataset(table, "y", dict.fromkeys(columns, Guess(kind, BY_THE_SAMPLE)), Source())


def _random_table(topic: Topic, random: Random) -> tuple[Columns, dict[str, str]]:
    """Draw a small table and a query. Links rely on the order of these draws."""
    labels = ["0"] * (4 + below(random, 3))
    labels += ["1"] * (3 + below(random, 3))
    if topic == "gaussian":
        columns = {"x1": [str(2 + 3 * int(y) + below(random, 6)) for y in labels]}
        query = {"x1": str(5 + below(random, 3))}
    else:
        choices = {"x1": "abc", "x2": "ST"}
        columns = {
            name: [one_of(random, values) for _ in labels] for name, values in choices.items()
        }
        query = {name: one_of(random, values) for name, values in choices.items()}
    if topic == "missing":
        columns["x1"][below(random, len(labels))] = "?"
    return columns | {"y": labels}, query
