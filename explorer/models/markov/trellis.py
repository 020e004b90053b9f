"""The forward, backward and Viterbi algorithms, as one sweep that sums or maximises."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.potential import Potential
from explorer.models.core.decision import ROUNDING
from explorer.models.markov.equilibrium import Matrix
from explorer.models.markov.trellis_fast_path import sweep_logs
from explorer.tables.column import MISSING, Bools, Ints

TIME, BEFORE, NOW, SYMBOL = "time", "before", "now", "symbol"
Sweep = Literal["forward", "backward", "viterbi", "smoothed"]
Drop = Callable[[Potential, str], Potential]  # sum_out or max_out

CHUNK = 200_000  # steps among which back-pointers are found at once
MOST_TIED = 10**12  # paths, at which counting them stops
DRIFT = 1e-13  # the relative error that a long sum of logarithms may gather


@dataclass(frozen=True, eq=False)
class Trellis:
    """A trellis has a column for each step, and a row for each hidden state."""

    start: Potential  # over NOW
    transitions: Potential  # over BEFORE and NOW
    emissions: Potential  # over SYMBOL and NOW. A last row of ones is where MISSING points
    seen: Ints  # each step's symbol, or MISSING if it was not observed

    @property
    def unobserved(self) -> list[int]:
        return list(np.flatnonzero(self.seen == MISSING).tolist())

    def predicted_symbol(self, t: int) -> Potential:
        """p(oₜ | the observed symbols), for a step that was not observed."""
        emissions = replace(self.emissions, cells=self.emissions.cells[:MISSING])
        return (emissions * self.smoothed.given({TIME: t})).sum_out(NOW)

    @cached_property
    def forward(self) -> Potential:
        """αₜ(j) = p(o₁…oₜ, xₜ=j)."""
        return _sweep(self._first, self._steps, self.seen[1:], Potential.sum_out)

    @cached_property
    def backward(self) -> Potential:
        """βₜ(i) = p(oₜ₊₁…o_T | xₜ=i)."""
        ones = Potential.exact([NOW], [Fraction(1)] * len(self.start.cells))
        last = ones if self.start.is_exact else ones.in_logs()
        columns = _sweep(last, self._steps.transpose(0, 2, 1), self.seen[:0:-1], Potential.sum_out)
        return replace(columns, cells=columns.cells[::-1])

    @cached_property
    def viterbi(self) -> Potential:
        """δₜ(j) is the probability of the likeliest path to xₜ=j, together with o₁…oₜ."""
        return _sweep(self._first, self._steps, self.seen[1:], Potential.max_out)

    @cached_property
    def filtered(self) -> Potential:
        """p(xₜ | o₁…oₜ)."""
        self.check_possible()
        return _normalised_columns(self.forward)

    @cached_property
    def smoothed(self) -> Potential:
        """γₜ = p(xₜ | o₁…o_T)."""
        self.check_possible()
        return _normalised_columns(self.forward * self.backward)

    @property
    def probability(self) -> Potential:
        return self.forward.given({TIME: -1}).total()

    @cached_property
    def best_path(self) -> list[int]:
        """Follow the back-pointers from the best last state. A tie goes to the earlier state."""
        if self.best_probability.in_logs().cells == -math.inf:
            self.check_possible()  # only now, as it takes a forward sweep
        pointers, path = self.pointers, [int(self._best_ends.argmax())]
        for t in reversed(range(len(pointers))):
            path.append(pointers.item(t, path[-1]))
        return path[::-1]

    @cached_property
    def best_path_count(self) -> int:
        """Count the paths that share the highest probability, up to MOST_TIED."""
        self.check_possible()
        counts = np.ones(len(self.start.cells), np.int64)  # of the best paths into each state
        for chunk in self._best_ways_by_chunk():
            for is_best in np.moveaxis(chunk, -1, 0):
                counts = np.minimum(counts @ is_best, MOST_TIED)
        return min(int(counts[self._best_ends].sum()), MOST_TIED)

    @property
    def best_probability(self) -> Potential:
        return self.viterbi.given({TIME: -1}).max_out(NOW)

    @cached_property
    def pointers(self) -> Ints:
        """ψ: for each column but the first, the state from which each state is best reached."""
        return np.concatenate([chunk.argmax(axis=0).T for chunk in self._best_ways_by_chunk()])

    def best_sources(self, t: int, state: int) -> list[int]:
        """List the states from which a cell is best reached: several on a tie."""
        earlier = Potential((BEFORE,), self.viterbi.cells[t - 1])
        ways = earlier * self.transitions.given({NOW: state})
        return list(np.flatnonzero(_are_largest(ways, BEFORE)).tolist())

    def _best_ways_by_chunk(self) -> Iterator[Bools]:
        """Mark the best steps into each cell, by BEFORE, NOW and TIME."""
        earlier = self.viterbi.cells[:-1]
        count = len(earlier) * self.transitions.cells.size // CHUNK + 1
        for chunk in np.array_split(earlier, count):
            ways = self.transitions * Potential((BEFORE, TIME), chunk.T.copy())
            yield _are_largest(ways, BEFORE)

    @property
    def _best_ends(self) -> Bools:
        return _are_largest(self.viterbi.given({TIME: -1}), NOW)

    @property
    def is_possible(self) -> bool:
        return bool(self.probability.in_logs().cells > -math.inf)

    def check_possible(self) -> None:
        if not self.is_possible:
            totals = self.forward.sum_out(NOW)
            impossible = np.flatnonzero(totals.cells == (0 if totals.is_exact else -math.inf))
            raise InputError(
                Message(
                    "This sequence is impossible: no path of states can give its symbol number "
                    "{position:,}. Change that symbol, or a probability of 0.",
                    position=int(impossible[0]) + 1,
                )
            )

    @property
    def _first(self) -> Potential:
        return self.start * self.emissions.given({SYMBOL: int(self.seen[0])})

    @cached_property
    def _steps(self) -> Matrix:
        """For each symbol, the probability of a step that then emits it."""
        return (self.transitions * self.emissions).along((SYMBOL, BEFORE, NOW))


def _are_largest(table: Potential, name: str) -> Bools:
    """Mark the largest cells along a variable. Logarithms tie if they differ by rounding alone."""
    top = table.max_out(name).along(table.variables)
    least = top if table.is_exact else top - ROUNDING - DRIFT * abs(top)
    return np.asarray(table.cells >= least, bool)


def _sweep(first: Potential, steps: Matrix, symbols: Ints, drop: Drop) -> Potential:
    """Run the recursion from the first column, and return it and a column for each symbol."""
    if not first.is_exact:
        combine = np.maximum if drop is Potential.max_out else np.logaddexp
        return Potential((TIME, NOW), sweep_logs(first.cells, steps, symbols, combine))
    columns = [first.cells]
    for symbol in symbols:
        ways = Potential((BEFORE,), columns[-1]) * Potential((BEFORE, NOW), steps[symbol])
        columns.append(drop(ways, BEFORE).cells)
    return Potential.exact((TIME, NOW), columns)


def _normalised_columns(columns: Potential) -> Potential:
    totals = columns.sum_out(NOW)
    return columns * replace(totals, cells=1 / totals.cells if totals.is_exact else -totals.cells)
