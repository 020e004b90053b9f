"""A plain chain's fast path: the distribution after n steps, by powers of its matrix.

Summing x₁, …, xₙ out of a chain in order (`algebra.elimination`) multiplies a vector by the same
matrix n times. Repeated squaring gives the same result in about log n multiplications.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction

import numpy as np

from explorer.models.algebra.budget import digits_of, is_affordable
from explorer.models.algebra.ratio import over_common_denominator
from explorer.models.core.answer import Number
from explorer.models.markov.equilibrium import Matrix

SPARSE = 0.2  # the share of cells up to which it is quicker to skip the others


def after_steps(matrix: Matrix, start: Sequence[Number], steps: int) -> list[Number]:
    """Return the distribution `steps` steps after `start`, exactly if that fits the budget."""
    if not steps:
        return list(start)
    fractions = [p for p in start if isinstance(p, Fraction)]
    if matrix.dtype == object and len(fractions) == len(start):
        size = len(matrix)
        squarings = (steps // (size + 1)).bit_length()
        operations = squarings * size**3 + (steps >> squarings) * size**2
        if is_affordable(operations, digits_of(fractions) + steps * digits_of(matrix.flat)):
            return _after_exact_steps(matrix, fractions, steps)
    return _after_float_steps(matrix.astype(float, copy=False), np.array(start, float), steps)


def _after_exact_steps(matrix: Matrix, start: Sequence[Fraction], steps: int) -> list[Number]:
    """Take the steps in integers, which is far faster than reducing Fractions each time."""
    numerators, denominator = _as_integers(np.array(start, object))
    power, scale = _as_integers(matrix)
    denominator *= scale**steps
    while steps > len(matrix):  # squaring costs as much as a step for each state
        if steps % 2:
            numerators = numerators @ power
        power, steps = power @ power, steps // 2
    for _ in range(steps):
        numerators = numerators @ power
    return [Fraction(numerator, denominator) for numerator in numerators]


def _as_integers(fractions: Matrix) -> tuple[Matrix, int]:
    numerators, denominator = over_common_denominator(list(fractions.flat))
    return np.array(numerators, object).reshape(fractions.shape), denominator


def _after_float_steps(power: Matrix, distribution: Matrix, steps: int) -> list[Number]:
    while steps > len(power):
        if steps % 2:
            distribution = distribution @ power
        power, steps = power @ power, steps // 2
        power /= power.sum(axis=1, keepdims=True)  # or each squaring doubles the rounding error
    step = _stepper(power)
    for _ in range(steps):
        distribution = step(distribution)
    return list(distribution.tolist())


def _stepper(matrix: Matrix) -> Callable[[Matrix], Matrix]:
    """Return a function that multiplies a distribution by the matrix.

    This is a fast path for a large counted chain. Its steps that were never seen all have their
    row's least probability, so the matrix is that column plus a sparse one.
    """
    least = matrix.min(axis=1)
    above = matrix - least[:, None]
    if np.count_nonzero(above) > SPARSE * above.size:
        return lambda distribution: distribution @ matrix
    from scipy.sparse import csr_array

    inflow = csr_array(above).T
    return lambda distribution: inflow @ distribution + distribution @ least
