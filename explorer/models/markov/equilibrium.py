"""The long run of a transition matrix, whose cells may be Fractions or floats."""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.models.core.answer import Number

Matrix = NDArray[Any]

EXACT = 16  # states, up to which fractions stay quick


def closed_classes(matrix: Matrix) -> list[list[int]]:
    """The groups of states that reach each other and nothing else."""
    reach = (matrix != 0).astype(np.float32) + np.eye(len(matrix), dtype=np.float32)
    while not np.array_equal(reach, further := np.sign(reach @ reach)):
        reach = further
    recurrent = np.flatnonzero((reach <= reach.T).all(axis=1))
    groups = {tuple(np.flatnonzero(reach[state]).tolist()) for state in recurrent}
    return sorted(map(list, groups))


def solve(matrix: Matrix) -> list[Number]:
    """π = πP for one closed class. Grassmann, Taksar and Heyman's elimination never subtracts."""
    if len(matrix) > 200:  # where LAPACK is far quicker
        system = np.vstack([(matrix.T - np.eye(len(matrix)))[1:], np.ones(len(matrix))])
        return list(np.linalg.solve(system, np.eye(len(matrix))[-1]).tolist())
    p = matrix.copy()
    for n in range(len(p) - 1, 0, -1):
        p[:n, n] = p[:n, n] / p[n, :n].sum()
        p[:n, :n] += np.outer(p[:n, n], p[n, :n])
    weights: list[Number] = [Fraction(1)]
    for n in range(1, len(p)):
        weights.append(sum(w * p[i, n] for i, w in enumerate(weights)))
    total = sum(weights)
    return [weight / total for weight in weights]


def period(matrix: Matrix, group: list[int]) -> int:
    """The greatest common divisor of the lengths of a closed class's cycles."""
    depth, queue, divisor = {group[0]: 0}, [group[0]], 0
    for state in queue:
        for following in np.flatnonzero(matrix[state] != 0).tolist():
            if following not in depth:
                depth[following] = depth[state] + 1
                queue.append(following)
            divisor = math.gcd(divisor, depth[state] + 1 - depth[following])
        if divisor == 1:
            break
    return divisor


def after_steps(matrix: Matrix, start: int, steps: int) -> list[Number]:
    shares = np.zeros(len(matrix), matrix.dtype)
    shares[start] = Fraction(1)
    for _ in range(steps):
        shares = shares @ matrix
    return list(shares.tolist())
