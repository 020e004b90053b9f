"""Seeded exercises: a task, its data and its steps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from random import Random
from typing import Literal

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.classifiers.naive_bayes import NaiveBayes
from explorer.models.core.answer import Number
from explorer.models.core.ratio import Ratio
from explorer.models.core.steps import Slip, Step, Values, counted, product_of, worked
from explorer.models.markov.chain import MarkovChain
from explorer.tables.table import Table
from explorer.tables.weights import weight_column, weights_of

Topic = Literal["counts", "zero", "smoothing", "missing", "gaussian", "markov"]
MOST_STEPS = 26


@dataclass(frozen=True, eq=False)
class Exercise:
    task: Message
    steps: list[Step]
    table: Table | None = None
    sequence: Sequence[str] = field(default=())

    def values(self, slip: Slip | None = None, given: Values | None = None) -> dict[str, Number]:
        return worked(self.steps, slip, given)


def classifying(model: NaiveBayes, table: Table, query: Mapping[str, str]) -> Exercise:
    answer = model.explain(query)
    steps = model.steps(answer)
    steps = steps[: len(steps) - len(model.classes) + 1]  # one posterior is practice enough
    if len(steps) > MOST_STEPS or not answer.best:
        raise InputError(
            Message("This query is too long to work by hand, or has no answer. Use a fresh table.")
        )
    task = Message(
        "Classify {query} by Naive Bayes, with α = {alpha}. Leave the prior unsmoothed.",
        query=", ".join(f"{n}={v}" for n, v in answer.given.items()),
        alpha=f"{float(model.alpha):g}",
    )
    return Exercise(task, steps, table)


def from_table(
    table: Table, target: str, kinds: Mapping[str, str], alpha: float, seed: int
) -> Exercise:
    """Ask about one of a table's own rows, with its first two features known."""
    model, random = NaiveBayes.fit(table, target=target, kinds=kinds, alpha=alpha), Random(seed)
    usable = [factor.name for factor in model.factors if factor.by_hand][:2]
    weights = weights_of(table, kinds)
    rows = range(len(table)) if weights is None else np.flatnonzero(weights).tolist()
    row = rows[_below(random, len(rows))]
    query = {name: table[name].texts.iloc[row] for name in usable}
    if (weight := weight_column(kinds)) is None:
        return classifying(model, table.select([*usable, target]), query)
    exercise = classifying(model, table.select([*usable, target, weight]), query)
    task = Message(
        "{task} Count each row as often as “{name}” says.", task=exercise.task, name=weight
    )
    return replace(exercise, task=task)


def _below(random: Random, count: int) -> int:
    """Draw by random() alone, whose stream Python promises for ever: links rely on that."""
    return int(random.random() * count)


def fresh(topic: Topic, seed: int) -> Exercise:
    random = Random(seed)
    if topic == "markov":
        return _markov(random)
    kind = "number" if topic == "gaussian" else "category"
    alpha = 1 if topic == "smoothing" else 0
    wanted_zeros = 1 if topic in ("zero", "smoothing") else 0
    while True:  # until the table shows what the topic is about
        table, query = _random_table(topic, random)
        model = NaiveBayes.fit(table, kinds=dict.fromkeys(query, kind), alpha=alpha)
        answer = model.explain(query)
        zeros = sum(not ratio.count for term in answer.terms for ratio in term.ratios or ())
        if not answer.notes and len(answer.best) == 1 and zeros == wanted_zeros:
            return classifying(model, table, query)


def _random_table(topic: Topic, random: Random) -> tuple[Table, dict[str, str]]:
    """Draw a small table and a query. Links rely on the order of these draws."""

    def one_of(values: str) -> str:
        return values[_below(random, len(values))]

    labels = ["0"] * (4 + _below(random, 3))
    labels += ["1"] * (3 + _below(random, 3))
    if topic == "gaussian":
        columns = {"x1": [str(2 + 3 * int(y) + _below(random, 6)) for y in labels]}
        query = {"x1": str(5 + _below(random, 3))}
    else:
        choices = {"x1": "abc", "x2": "ST"}
        columns = {name: [one_of(values) for _ in labels] for name, values in choices.items()}
        query = {name: one_of(values) for name, values in choices.items()}
    if topic == "missing":
        columns["x1"][_below(random, len(labels))] = "?"
    return Table.of(pd.DataFrame(columns | {"y": labels}, dtype="str")), query


def _markov(random: Random) -> Exercise:
    sequence = ["ABC"[_below(random, 3)] for _ in range(16)]
    start = _below(random, 13)
    while len(set(sequence[start : start + 3])) < 2:
        sequence[start] = "ABC"[_below(random, 3)]
    chain, asked = MarkovChain.fit(sequence), sequence[start : start + 3]
    x = [chain.states.index(state) for state in asked]
    hint = Message("Count this symbol, and divide by the length of the sequence.")
    steps = [counted(f"p(x₁={asked[0]})", hint, chain.start(x[0]), {})]
    for names, (a, b) in zip([("x₂", "x₁"), ("x₃", "x₂")], pairwise(x), strict=True):
        ratio = chain.step((a,), b)
        slips: dict[Slip, Ratio] = {
            "all rows": replace(ratio, total=len(sequence) - 1),
            "reversed": replace(ratio, total=int(chain.counts[:, b].sum())),
        }
        name = f"p({names[0]}={chain.states[b]} | {names[1]}={chain.states[a]})"
        hint = Message(
            "Of the pairs that begin with the condition, count those that go on this way."
        )
        steps.append(counted(name, hint, ratio, slips))
    steps.append(product_of(f"p({' '.join(asked)})", [step.name for step in steps]))
    task = Message(
        "Fit a first-order Markov chain to this sequence, and find the probability of {path}.",
        path=" ".join(asked),
    )
    return Exercise(task, steps, None, sequence)
