"""Variable elimination sums a product of potentials over some variables, one at a time."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from explorer.models.algebra.potential import Potential, multiplied


@dataclass(frozen=True, eq=False)
class Elimination:
    """One step: multiply the potentials that mention a variable, and sum or max it out."""

    variable: str
    used: tuple[Potential, ...]
    product: Potential
    result: Potential
    left: tuple[Potential, ...]  # all that remain, with the result last


def eliminations(
    potentials: Sequence[Potential], order: Iterable[str], maximise: bool = False
) -> Iterator[Elimination]:
    """Sum the variables out in the given order, or max them out, and yield each step."""
    left = tuple(potentials)
    for name in order:
        used = tuple(table for table in left if name in table.variables)
        product = multiplied(used)
        result = product.max_out(name) if maximise else product.sum_out(name)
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


def traced_back(steps: Sequence[Elimination]) -> dict[str, int]:
    """Find the values that gave the maximum, from the last step back. A tie goes to the first."""
    best: dict[str, int] = {}
    for step in reversed(steps):
        best[step.variable] = int(step.product.given(best).cells.argmax())
    return best
