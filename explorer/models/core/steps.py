"""A calculation by hand. Each step knows its rule, and what the usual slips would make of it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from explorer.locales import Message
from explorer.models.classifiers.naive_bayes import NaiveBayes
from explorer.models.core.answer import Answer, Number, Term
from explorer.models.core.ratio import Ratio
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.factors.gaussian import GaussianFactor
from explorer.models.factors.variance import query_number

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


@dataclass(frozen=True)
class Step:
    name: str  # such as p(y=0), and the key of its value
    hint: Message
    rule: Callable[[Values, Slip | None], Number]  # from the earlier values
    ratio: Ratio | None = None
    uses: tuple[str, ...] = ()
    operator: str = ""


def worked(steps: list[Step], slip: Slip | None, given: Values | None = None) -> dict[str, Number]:
    """Every step's result, under a slip if any. Where an earlier value is given, it is used."""
    found: dict[str, Number] = {}
    for step in steps:
        found[step.name] = step.rule({**found, **(given or {})}, slip)
    return found


def counted(name: str, hint: Message, ratio: Ratio, slips: Mapping[Slip, Ratio]) -> Step:
    return Step(
        name, hint, lambda _, slip: (slips.get(slip, ratio) if slip else ratio).value, ratio
    )


def product_of(name: str, parts: list[str]) -> Step:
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


def _likelihood(name: str, factor: CategoricalFactor, term: Term, k: int, rows: int) -> Step:
    assert term.ratios is not None
    ratio = term.ratios[k]
    slips: dict[Slip, Ratio] = {
        "all rows": replace(ratio, total=rows),
        "reversed": Ratio(
            ratio.count, sum(r.count for r in term.ratios), ratio.alpha, len(factor.labels)
        ),
        "numerator": replace(ratio, choices=0),
    }
    plain = Message(
        "Count this class's rows with this value, and divide by its rows that have any value."
    )
    smoothed = Message(
        "Add α to the count, and α for each of the column's values to the class's total."
    )
    return counted(name, smoothed if ratio.alpha else plain, ratio, slips)


def _density(name: str, bells: GaussianFactor, x: float, k: int, label: str) -> list[Step]:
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


def by_hand(model: NaiveBayes, answer: Answer) -> list[Step]:
    """Each class's factors and product, and then each posterior."""
    factors = model.by_column
    prior, *terms = answer.terms
    steps, products = [], []
    for k, label in enumerate(model.classes):
        parts = [f"p(y={label})"]
        hint = Message("Count this class's rows, and divide by all the rows.")
        steps.append(counted(parts[0], hint, (prior.ratios or ())[k], {}))
        for term in terms:
            [(column, value)] = term.given.items()
            parts.append(f"p({column}={value} | y={label})")
            if isinstance(factor := factors[column], CategoricalFactor):
                steps.append(_likelihood(parts[-1], factor, term, k, int(model.prior.counts.sum())))
            elif isinstance(factor, GaussianFactor):
                steps += _density(parts[-1], factor, query_number(term.given, column), k, label)
        products.append(f"p(x, y={label})")
        steps.append(product_of(products[-1], parts))
    names = (f"p(y={label} | x)" for label in model.classes)
    return steps + [_posterior(n, own, products) for n, own in zip(names, products, strict=True)]
