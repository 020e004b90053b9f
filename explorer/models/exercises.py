"""Seeded exercises. Each step knows its rule, and what the usual slips would make of it."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from random import Random
from typing import Literal

import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.answer import Number, Term
from explorer.models.bells import Bells
from explorer.models.markov import MarkovChain
from explorer.models.naive_bayes import NaiveBayes
from explorer.models.ratio import Ratio
from explorer.models.spread import query_number
from explorer.models.tally import Tally
from explorer.tables.table import Table

Topic = Literal["counts", "zero", "smoothing", "missing", "gaussian", "markov"]
Slip = Literal[
    "all rows",
    "reversed",
    "no prior",
    "added",
    "unnormalised",
    "numerator",
    "deviation",
    "variance",
]
Values = Mapping[str, Number]

MOST_STEPS = 26


@dataclass(frozen=True)
class Step:
    name: str  # such as p(y=0), and the key of its value
    hint: Message
    rule: Callable[[Values, Slip | None], Number]  # from the earlier values
    ratio: Ratio | None = None
    uses: tuple[str, ...] = ()
    operator: str = ""


@dataclass(frozen=True, eq=False)
class Exercise:
    task: Message
    steps: list[Step]
    table: Table | None = None
    sequence: Sequence[str] = field(default=())

    def values(self, slip: Slip | None = None, given: Values | None = None) -> dict[str, Number]:
        return worked(self.steps, slip, given)


def worked(steps: list[Step], slip: Slip | None, given: Values | None = None) -> dict[str, Number]:
    """Every step's result, under a slip if any. Where an earlier value is given, it is used."""
    found: dict[str, Number] = {}
    for step in steps:
        found[step.name] = step.rule({**found, **(given or {})}, slip)
    return found


def _counted(name: str, hint: Message, ratio: Ratio, slips: Mapping[Slip, Ratio]) -> Step:
    return Step(
        name, hint, lambda _, slip: (slips.get(slip, ratio) if slip else ratio).value, ratio
    )


def _product(name: str, parts: list[str]) -> Step:
    def rule(values: Values, slip: Slip | None) -> Number:
        factors = [values[part] for part in parts[slip == "no prior" :]]
        return sum(factors) if slip == "added" else math.prod(factors)

    return Step(
        name, Message("Multiply all the factors, the first one too."), rule, None, tuple(parts), "×"
    )


def _posterior(name: str, own: str, products: list[str]) -> Step:
    def rule(values: Values, slip: Slip | None) -> Number:
        total = sum(values[product] for product in products)
        return values[own] if slip == "unnormalised" or not total else values[own] / total

    hint = Message("Divide this class's product by the sum of all the products.")
    return Step(name, hint, rule, None, (own, *products), "÷")


def _likelihood(name: str, tally: Tally, term: Term, k: int, rows: int) -> Step:
    assert term.ratios is not None
    ratio = term.ratios[k]
    slips: dict[Slip, Ratio] = {
        "all rows": replace(ratio, total=rows),
        "reversed": Ratio(
            ratio.count, sum(r.count for r in term.ratios), ratio.alpha, len(tally.labels)
        ),
        "numerator": replace(ratio, choices=0),
    }
    plain = Message(
        "Count this class's rows with this value, and divide by its rows that have any value."
    )
    smoothed = Message(
        "Add α to the count, and α for each of the column's values to the class's total."
    )
    return _counted(name, smoothed if ratio.alpha else plain, ratio, slips)


def _density(name: str, bells: Bells, x: float, k: int, label: str) -> list[Step]:
    mean, variance = f"μ({bells.name} | y={label})", f"σ²({bells.name} | y={label})"

    def spread(values: Values, slip: Slip | None) -> Number:
        return float(bells.variances[k])

    def height(values: Values, slip: Slip | None) -> Number:
        s2 = abs(float(values[variance]))
        s2 = s2 * s2 if slip == "deviation" else math.sqrt(s2) if slip == "variance" else s2
        s2 = s2 or math.inf  # no spread gives no density
        gap = x - float(values[mean])
        return math.exp(-gap * gap / (2 * s2)) / math.sqrt(2 * math.pi * s2)

    return [
        Step(mean, Message("Average this class's numbers."), lambda *_: float(bells.means[k])),
        Step(
            variance,
            Message("Sum the squared distances from the mean, and divide by n − 1."),
            spread,
        ),
        Step(name, Message("The density is exp(−(x − μ)² / (2σ²)) / √(2πσ²)."), height),
    ]


def by_hand(model: NaiveBayes, query: Mapping[str, str]) -> list[Step]:
    """Each class's factors and product, and then each posterior."""
    answer, factors = model.explain(query), model.by_column
    prior, *terms = answer.terms
    steps, products = [], []
    for k, label in enumerate(model.classes):
        parts = [f"p(y={label})"]
        hint = Message("Count this class's rows, and divide by all the rows.")
        steps.append(_counted(parts[0], hint, (prior.ratios or ())[k], {}))
        for term in terms:
            [(column, value)] = term.given.items()
            parts.append(f"p({column}={value} | y={label})")
            if isinstance(factor := factors[column], Tally):
                steps.append(_likelihood(parts[-1], factor, term, k, int(model.prior.counts.sum())))
            elif isinstance(factor, Bells):
                steps += _density(parts[-1], factor, query_number(query, column), k, label)
        products.append(f"p(x, y={label})")
        steps.append(_product(products[-1], parts))
    names = (f"p(y={label} | x)" for label in model.classes)
    return steps + [_posterior(n, own, products) for n, own in zip(names, products, strict=True)]


def classifying(model: NaiveBayes, table: Table, query: Mapping[str, str]) -> Exercise:
    answer, steps = model.explain(query), by_hand(model, query)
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
    """About one of a table's own rows, with its first two features known."""
    model, random = NaiveBayes.fit(table, target=target, kinds=kinds, alpha=alpha), Random(seed)
    usable = [f.columns[0] for f in model.factors if isinstance(f, Tally | Bells)][:2]
    row = _below(random, len(table))
    query = {name: table[name].texts.iloc[row] for name in usable}
    return classifying(model, table.select([*usable, target]), query)


def _below(random: Random, count: int) -> int:
    """Python promises the same stream for ever from random() alone, and links rely on that."""
    return int(random.random() * count)


def fresh(topic: Topic, seed: int) -> Exercise:
    random = Random(seed)
    if topic == "markov":
        return _markov(random)
    while True:  # until the table shows what the topic is about
        labels = ["0"] * (4 + _below(random, 3)) + ["1"] * (3 + _below(random, 3))
        if topic == "gaussian":
            columns = {"x1": [str(2 + 3 * int(y) + _below(random, 6)) for y in labels]}
            query = {"x1": str(5 + _below(random, 3))}
        else:
            values = {"x1": "abc", "x2": "ST"}
            columns = {n: [v[_below(random, len(v))] for _ in labels] for n, v in values.items()}
            query = {name: v[_below(random, len(v))] for name, v in values.items()}
        if topic == "missing":
            columns["x1"][_below(random, len(labels))] = "?"
        table = Table.of(pd.DataFrame(columns | {"y": labels}, dtype="str"))
        kinds = dict.fromkeys(columns, "number" if topic == "gaussian" else "category")
        model = NaiveBayes.fit(table, kinds=kinds, alpha=int(topic == "smoothing"))
        answer = model.explain(query)
        zeros = sum(not ratio.count for term in answer.terms for ratio in term.ratios or ())
        if not answer.notes and len(answer.best) == 1 and zeros == (topic in ("zero", "smoothing")):
            return classifying(model, table, query)


def _markov(random: Random) -> Exercise:
    sequence = ["ABC"[_below(random, 3)] for _ in range(16)]
    start = _below(random, 13)
    while len(set(sequence[start : start + 3])) < 2:
        sequence[start] = "ABC"[_below(random, 3)]
    chain, asked = MarkovChain.fit(sequence), sequence[start : start + 3]
    x = [chain.states.index(state) for state in asked]
    hint = Message("Count this symbol, and divide by the length of the sequence.")
    steps = [_counted(f"p(x₁={asked[0]})", hint, chain.start(x[0]), {})]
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
        steps.append(_counted(name, hint, ratio, slips))
    steps.append(_product(f"p({' '.join(asked)})", [step.name for step in steps]))
    task = Message(
        "Fit a first-order Markov chain to this sequence, and find the probability of {path}.",
        path=" ".join(asked),
    )
    return Exercise(task, steps, None, sequence)
