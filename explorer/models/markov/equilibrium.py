"""Closed classes, stationary distributions and periods of a matrix of Fractions or floats."""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.models.algebra.budget import digits_of, is_affordable
from explorer.models.core.answer import Number

Matrix = NDArray[Any]

ELIMINATED = 200  # states, beyond which LAPACK is far quicker than our own elimination


def within_budget(matrix: Matrix) -> Matrix:
    """Turn fractions into floats, unless solving a linear system in them fits the budget."""
    operations = len(matrix) ** 3
    if matrix.dtype != object or not is_affordable(operations):
        return matrix.astype(float, copy=False)
    digits = sum(map(digits_of, matrix))  # of the solution, by Cramer's rule
    return matrix if is_affordable(operations, digits) else matrix.astype(float)


def components(matrix: Matrix) -> list[tuple[list[int], bool]]:
    """Find the groups of states that reach each other, and whether each is never left."""
    possible = matrix != 0
    if possible.all():
        return [(list(range(len(matrix))), True)]
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    count, component = connected_components(csr_array(possible), connection="strong")
    leaves = (possible & (component[:, None] != component)).any(axis=1)
    left = set(component[leaves].tolist())
    return sorted((np.flatnonzero(component == n).tolist(), n not in left) for n in range(count))


def closed_classes(matrix: Matrix) -> list[list[int]]:
    """Find the closed communicating classes: states that reach each other and no others."""
    return [group for group, is_closed in components(matrix) if is_closed]


def solve(matrix: Matrix) -> list[Number]:
    """Solve π = πP for one closed class."""
    if len(matrix) > ELIMINATED:
        return _solve_linear_system(matrix.astype(float, copy=False))
    return _solve_by_elimination(within_budget(matrix))


def _solve_linear_system(matrix: Matrix) -> list[Number]:
    """Replace one balance equation, which the others imply, by Σπ = 1."""
    system = matrix.T.copy()
    np.fill_diagonal(system, 0)
    np.fill_diagonal(system, -system.sum(axis=0))  # p − 1 would lose the digits of a rare way out
    system[0] = 1
    totals = np.eye(1, len(matrix))[0]
    return list(np.linalg.solve(system, totals).clip(min=0).tolist())


def _solve_by_elimination(matrix: Matrix) -> list[Number]:
    """Use Grassmann, Taksar and Heyman's elimination, which never subtracts."""
    p = matrix.copy()
    for n in range(len(p) - 1, 0, -1):
        p[:n, n] = p[:n, n] / p[n, :n].sum()
        p[:n, :n] += np.outer(p[:n, n], p[n, :n])
    weights = np.array([Fraction(1)], p.dtype)
    for n in range(1, len(p)):
        weights = np.append(weights, weights @ p[:n, n])
        weights /= weights.sum()  # at every step, or floats could overflow
    return list(weights.tolist())


def period(matrix: Matrix) -> int:
    """Find the greatest common divisor of the cycles' lengths in one class, or 0 if it has none."""
    depth = {0: 0}
    queue = [0]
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


def staying_at_dead_ends(matrix: Matrix) -> Matrix:
    """Make each state with no way out absorbing, so that a run that has ended stays ended."""
    dead_ends = np.flatnonzero(~(matrix != 0).any(axis=1))
    if not len(dead_ends):
        return matrix
    staying = matrix.copy()
    staying[dead_ends, dead_ends] = Fraction(1)
    return staying
