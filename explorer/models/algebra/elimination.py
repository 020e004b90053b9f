"""Variable elimination sums a product of potentials over some variables, one at a time."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from explorer.models.algebra.potential import Potential, multiplied

Scope = Mapping[str, int]  # a potential's variables, and how many values each has


@dataclass(frozen=True, eq=False)
class Elimination:
    """One step: multiply the potentials that mention a variable, and sum it out."""

    variable: str
    used: tuple[Potential, ...]
    product: Potential
    result: Potential
    left: tuple[Potential, ...]  # all that remain, with the result last


def eliminations(potentials: Sequence[Potential], order: Iterable[str]) -> Iterator[Elimination]:
    """Sum the variables out in the given order, and yield each step."""
    left = tuple(potentials)
    for name in order:
        used = tuple(table for table in left if name in table.variables)
        product = multiplied(used)
        result = product.sum_out(name)
        left = (*(table for table in left if name not in table.variables), result)
        yield Elimination(name, used, product, result, left)


def summed_over(potentials: Sequence[Potential], order: Iterable[str]) -> Potential:
    """Return the product of the potentials, with the variables in `order` summed out."""
    for step in eliminations(potentials, order):
        potentials = step.left
    return multiplied(potentials)


def marginals(potentials: Sequence[Potential], order: Iterable[str]) -> dict[str, Potential] | None:
    """Return every variable's distribution, or None if the product is zero throughout.

    The order names all the variables. Each step's product lacks only what later steps learnt of
    its result's variables, so one pass back through the steps completes them all.
    """
    steps = list(eliminations(potentials, order))
    if multiplied(steps[-1].left if steps else potentials).normalised() is None:
        return None
    taken_by = {used: step.variable for step in steps for used in step.used}
    completed: dict[str, Potential] = {}
    for step in reversed(steps):
        product = step.product
        if step.result.variables:
            later = completed[taken_by[step.result]].onto(step.result.variables)
            product *= later / step.result
        completed[step.variable] = product
    found = {name: product.onto([name]).normalised() for name, product in completed.items()}
    return {name: marginal for name, marginal in found.items() if marginal}


def cheap_order(scopes: Iterable[Scope], hidden: Iterable[str]) -> list[str]:
    """Choose at each step the variable whose product is smallest: the first, on a tie."""
    families, waiting, order = _families(scopes), list(hidden), []
    while waiting:
        name = min(waiting, key=lambda name: math.prod(families[name].values()))
        _eliminate(families, name)
        waiting.remove(name)
        order.append(name)
    return order


def costs(scopes: Iterable[Scope], order: Iterable[str]) -> list[int]:
    """Count the cells of each step's product, without computing it."""
    families = _families(scopes)
    return [math.prod(_eliminate(families, name).values()) for name in order]


def _families(scopes: Iterable[Scope]) -> dict[str, dict[str, int]]:
    """Map each variable to itself and the variables that share a potential with it."""
    families: dict[str, dict[str, int]] = {}
    for scope in scopes:
        for name in scope:
            families.setdefault(name, {}).update(scope)
    return families


def _eliminate(families: dict[str, dict[str, int]], name: str) -> Scope:
    """Join a variable's neighbours, as summing it out does, and return its product's scope."""
    family = families.pop(name)
    for other in family.keys() - {name}:
        families[other].update(family)
        del families[other][name]
    return family
