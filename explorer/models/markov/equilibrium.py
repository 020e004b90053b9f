"""The long run of a transition matrix, whose cells may be Fractions or floats."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.models.core.answer import Number

Matrix = NDArray[Any]

EXACT = 16  # states, up to which fractions stay quick
EXACT_BITS = 10_000  # of a denominator. Python will not print one that is much longer
ELIMINATED = 200  # states, beyond which LAPACK is far quicker than our own elimination


def closed_classes(matrix: Matrix) -> list[list[int]]:
    """Find the groups of states that reach each other and nothing else."""
    reaches = _reachability(matrix)
    # A state is recurrent if every state that it reaches can reach it back.
    recurrent = np.flatnonzero((reaches <= reaches.T).all(axis=1))
    groups = {tuple(np.flatnonzero(reaches[state]).tolist()) for state in recurrent}
    return sorted(map(list, groups))


def _reachability(matrix: Matrix) -> Matrix:
    """Put 1 wherever the row's state can lead to the column's, in any number of steps."""
    reaches: Matrix = (matrix != 0).astype(np.float32) + np.eye(len(matrix), dtype=np.float32)
    while True:
        twice_as_far = np.sign(reaches @ reaches)
        if np.array_equal(reaches, twice_as_far):
            return reaches
        reaches = twice_as_far


def solve(matrix: Matrix) -> list[Number]:
    """Solve π = πP for one closed class."""
    if len(matrix) > ELIMINATED:
        return _solve_linear_system(matrix)
    return _solve_by_elimination(matrix)


def _solve_linear_system(matrix: Matrix) -> list[Number]:
    """Replace one balance equation, which the others imply, by Σπ = 1."""
    identity = np.eye(len(matrix))
    balance = matrix.T - identity
    system = np.vstack([balance[1:], np.ones(len(matrix))])
    return list(np.linalg.solve(system, identity[-1]).tolist())


def _solve_by_elimination(matrix: Matrix) -> list[Number]:
    """Use Grassmann, Taksar and Heyman's elimination, which never subtracts."""
    p = matrix.copy()
    for n in range(len(p) - 1, 0, -1):
        p[:n, n] = p[:n, n] / p[n, :n].sum()
        p[:n, :n] += np.outer(p[:n, n], p[n, :n])
    weights: list[Number] = [Fraction(1)]
    for n in range(1, len(p)):
        inflow = sum(weight * p[i, n] for i, weight in enumerate(weights))
        weights.append(inflow)
    total = sum(weights)
    return [weight / total for weight in weights]


def period(matrix: Matrix, group: list[int]) -> int:
    """Find the greatest common divisor of the lengths of a closed class's cycles."""
    root = group[0]
    depth = {root: 0}
    queue = [root]
    divisor = 0
    for state in queue:  # a breadth-first search: the queue grows as it is read
        for following in np.flatnonzero(matrix[state] != 0).tolist():
            if following not in depth:
                depth[following] = depth[state] + 1
                queue.append(following)
            divisor = math.gcd(divisor, depth[state] + 1 - depth[following])
        if divisor == 1:
            break
    return divisor


def after_steps(matrix: Matrix, start: Sequence[Fraction], steps: int) -> list[Number]:
    """Return the distribution so many steps after `start`, in fractions while they are short."""
    if matrix.dtype == object:
        denominator = math.lcm(*(p.denominator for p in matrix.flat))
        if steps * math.log2(denominator) <= EXACT_BITS:
            # Whole numbers multiply far faster than Fractions, which reduce at every step.
            whole = np.vectorize(int, [object])(matrix * denominator)
            numerators = np.array(start, object) @ np.linalg.matrix_power(whole, steps)
            return [Fraction(numerator, denominator**steps) for numerator in numerators]
    distribution, power = np.array(start, float), matrix.astype(float)
    while steps > len(matrix):  # squaring costs as much as a step for each state
        if steps % 2:
            distribution = distribution @ power
        power, steps = power @ power, steps // 2
    for _ in range(steps):
        distribution = distribution @ power
    return list(distribution.tolist())


def dead_ends_within(matrix: Matrix, start: Sequence[Fraction], steps: int) -> list[int]:
    """Find the states with no way out that the chain can reach with a step still to take."""
    possible = matrix != 0
    newest = np.array(start) != 0
    reached = np.zeros(len(matrix), bool)
    for _ in range(min(steps, len(matrix))):
        reached |= newest
        newest = possible[newest].any(axis=0) & ~reached
    return list(np.flatnonzero(reached & ~possible.any(axis=1)).tolist())
