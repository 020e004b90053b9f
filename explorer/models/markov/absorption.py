"""Absorbing chains: how long a run goes on, and where it ends."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.answer import Number
from explorer.models.markov import equilibrium
from explorer.models.markov.equilibrium import Matrix
from explorer.tables.table import abbreviated_list

MOST_VISITS = 1e300  # a float holds little more


@dataclass(frozen=True)
class Absorption:
    """The results by starting state. Q holds the transient steps, and R the absorbing ones."""

    visits: dict[str, dict[str, Number]]  # N = (I − Q)⁻¹, which counts the start as a visit
    steps: dict[str, Number]  # t = N·1
    probabilities: dict[str, dict[str, Number]]  # B = N·R


def ends_of(matrix: Matrix) -> list[int]:
    """Find the states that lead to no other: the absorbing ones, and those with no way out."""
    leaves = (matrix != 0) & ~np.eye(len(matrix), dtype=bool)
    return list(np.flatnonzero(~leaves.any(axis=1)).tolist())


def absorption(states: Sequence[str], matrix: Matrix) -> Absorption:
    """Compute the expected visits, the expected steps and the absorption probabilities."""
    ends = ends_of(matrix)
    if not ends:
        raise InputError(
            Message("No state is absorbing. Give one a probability of 1 of staying where it is.")
        )
    if endless := [group for group in equilibrium.closed_classes(matrix) if len(group) > 1]:
        raise InputError(
            Message(
                "From {names} the chain never reaches an absorbing state, so a run may go on for "
                "ever. Add a way out of them.",
                names=abbreviated_list(states[i] for group in endless for i in group),
            )
        )
    transient = sorted(set(range(len(states))) - set(ends))
    visits = fundamental(matrix, transient)
    probabilities = visits @ matrix[np.ix_(transient, ends)].astype(visits.dtype)
    starts = [states[i] for i in transient]

    def by_start(table: Matrix, columns: list[int]) -> dict[str, dict[str, Number]]:
        names = [states[j] for j in columns]
        rows = (dict(zip(names, row, strict=True)) for row in table.tolist())
        return dict(zip(starts, rows, strict=True))

    steps = dict(zip(starts, visits.sum(axis=1).tolist(), strict=True))
    return Absorption(by_start(visits, transient), steps, by_start(probabilities, ends))


def fundamental(matrix: Matrix, transient: list[int]) -> Matrix:
    """Return N = (I − Q)⁻¹: in fractions, if they fit the budget."""
    rows = equilibrium.within_budget(matrix[transient])
    exits = np.delete(rows, transient, axis=1).sum(axis=1)
    with np.errstate(all="ignore"):
        visits = _visits(rows[:, transient], exits)
    if not (visits < MOST_VISITS).all():
        raise InputError(
            Message(
                "A run would last over 10³⁰⁰ steps, which is too many to compute. "
                "Raise the smallest probabilities."
            )
        )
    return visits


def _visits(q: Matrix, exits: Matrix) -> Matrix:
    """Invert I − Q by recursive blocks. `exits` is 1 minus the sum of each row of Q.

    It never subtracts, so floats keep their digits even where a state is hardly ever left.
    """
    if len(q) < 2:
        return np.diag(1 / exits)
    half = len(q) // 2
    out, back = q[:half, half:], q[half:, :half]
    first = _visits(q[:half, :half], exits[:half] + out.sum(axis=1))
    detours = back @ first  # visits to the first half, between two in the second
    second = _visits(q[half:, half:] + detours @ out, exits[half:] + detours @ exits[:half])
    across = first @ out @ second
    return np.block([[first + across @ detours, across], [second @ detours, second]])


def long_run_shares(matrix: Matrix, start: Sequence[Fraction]) -> list[Number]:
    """Return the long-run share of time in each state, from a given start.

    Each closed class's stationary distribution is weighted by the probability of entering it.
    """
    classes = equilibrium.closed_classes(matrix)
    recurrent = {state for group in classes for state in group}
    transient = [state for state in range(len(matrix)) if state not in recurrent]
    visits = fundamental(matrix, transient)
    first = np.array(start, visits.dtype)
    entering = first + first[transient] @ visits @ matrix[transient].astype(visits.dtype)
    shares: list[Number] = [Fraction(0)] * len(matrix)
    for group in classes:
        within = equilibrium.solve(matrix[np.ix_(group, group)])
        for state, share in zip(group, within, strict=True):
            shares[state] = share * sum(entering[group].tolist())
    return shares


def outcome(found: Absorption, start: Mapping[str, Fraction]) -> tuple[Number, dict[str, Number]]:
    """Return the expected steps from a start, and each possible end, likeliest first."""
    steps: Number = Fraction(0)
    ends: dict[str, Number] = {}
    for state, weight in start.items():
        if weight:
            steps += weight * found.steps.get(state, 0)
            for end, p in found.probabilities.get(state, {state: Fraction(1)}).items():
                ends[end] = ends.get(end, 0) + weight * p
    return steps, {end: p for end, p in sorted(ends.items(), key=lambda item: -item[1]) if p}
