"""Make steps of formulas, whose operands are earlier steps or numbers that the question gives."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from explorer.locales import Message
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.answer import Number
from explorer.models.core.mistakes import Mistake
from explorer.models.core.probability import written
from explorer.models.core.steps import Rule, Values, WorkedStep
from explorer.teaching.exercise import printed

Operand = str | Ratio  # the name of an earlier step, or a given number
Products = Sequence[Sequence[Operand]]
Combine = Callable[[Iterable[Number]], Number]  # sum or max
Function = Callable[..., Number]  # of the operands' values
TIE = Message("a tie")


def given(value: Fraction | int) -> Ratio:
    return Ratio.given(Fraction(value), written(Fraction(value)))


def value_of(operand: Operand, values: Values) -> Number:
    return values[operand] if isinstance(operand, str) else operand.value


def rule_of(function: Function, operands: Sequence[Operand]) -> Rule:
    return lambda values: function(*(value_of(operand, values) for operand in operands))


def steps_among(operands: Iterable[Operand]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(operand for operand in operands if isinstance(operand, str)))


def computed(
    name: str,
    hint: Message,
    template: str,
    operands: Sequence[Operand],
    function: Function,
    mistakes: Mapping[Mistake, Function],
) -> WorkedStep:
    """Make a step of a function of some operands. `template` writes it, with {0} for the first."""
    uses = steps_among(operands)

    def text(operand: Operand) -> str:
        if isinstance(operand, str):
            return f"{{{uses.index(operand)}}}"
        return f"({printed(operand)})" if operand.value < 0 else printed(operand)

    wrong = {mistake: rule_of(other, operands) for mistake, other in mistakes.items()}
    formula = template.format(*map(text, operands))
    return WorkedStep(name, hint, rule_of(function, operands), wrong, uses, formula=formula)


def combining(products: Products, combine: Combine = sum) -> Rule:
    """Make the rule that multiplies out some products, and adds them or takes the largest."""

    def rule(values: Values) -> Number:
        factors = ([value_of(operand, values) for operand in product] for product in products)
        return combine(math.prod(numbers, start=Fraction(1)) for numbers in factors)

    return rule


def sum_of_products(
    name: str,
    hint: Message,
    products: Products,
    mistaken: Mapping[Mistake, Products],
    combine: Combine = sum,
) -> WorkedStep:
    """Make a step that combines products. `mistaken` has those that each mistake would combine."""
    operands = [operand for product in products for operand in product]
    terms = [" × ".join(["{}"] * len(product)) for product in products]
    template = " + ".join(terms) if combine is sum else f"max({', '.join(terms)})"
    mistakes = {mistake: combining(other, combine) for mistake, other in mistaken.items()}
    if len(products) == 1:
        mistakes["added"] = combining([[operand] for operand in operands])
    elif combine is sum:
        mistakes["max for sum"] = combining(products, max)
    else:
        mistakes["sum for max"] = combining(products)
    misread = (operand for other in mistaken.values() for product in other for operand in product)
    return replace(
        computed(name, hint, template, operands, math.prod, {}),
        rule=combining(products, combine),
        mistakes=mistakes,
        uses=steps_among([*operands, *misread]),
    )


def best_of(rules: Sequence[Rule], pick: Combine = max) -> Rule:
    """Make the rule that finds the position of the best result. A tie comes after the last."""

    def rule(values: Values) -> Number:
        results = [result(values) for result in rules]
        best = pick(results)
        winners = [i for i, result in enumerate(results) if _are_equal(result, best)]
        return Fraction(winners[0] if len(winners) == 1 else len(rules))

    return rule


def best_step(names: Sequence[str], pick: Combine = max) -> Rule:
    """Make the rule that finds which of some earlier steps has the best value."""
    return best_of([combining([[name]]) for name in names], pick)


def _are_equal(a: Number, b: Number) -> bool:
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return a == b
    return math.isclose(a, b, rel_tol=1e-11)
