"""Where a chain goes from a start: after some steps, in the long run, and in a simulation."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.answer import Number
from explorer.models.markov import equilibrium
from explorer.models.markov.absorption import long_run_shares
from explorer.models.markov.chain import MarkovChain
from explorer.models.markov.chain_fast_path import after_steps
from explorer.models.markov.sequences import simulate
from explorer.tables.cells import Floats
from explorer.tables.column import Ints
from explorer.tables.table import abbreviated_list

SIMULATED = 5000  # symbols of a single run
RUNS, RUN_LENGTH = 1000, 1000  # where runs differ for ever, by the closed class that they enter
CURVE_POINTS = 120


@dataclass(frozen=True)
class Future:
    """A chain's distributions after n steps and in the long run, as lists by state."""

    before: list[Number]  # a step earlier than `after`, or empty if no step is taken
    after: list[Number]
    long_run: list[Number]  # the share of time. It is empty if some state has no way out
    depends_on_start: bool  # if not, the long run is the one stationary distribution
    notes: list[Message]


@dataclass(frozen=True, eq=False)
class LongRun:
    """The part of a chain's future that is the same for any number of steps."""

    matrix: equilibrium.Matrix
    start: Sequence[Fraction]
    shares: list[Number]
    depends_on_start: bool
    notes: list[Message]

    def distribution(self, steps: int) -> list[Number]:
        return after_steps(self.matrix, self.start, steps)

    def future(self, steps: int) -> Future:
        before = self.distribution(steps - 1) if steps else []
        after = after_steps(self.matrix, before, 1) if steps else self.distribution(0)
        notes = list(self.notes)
        stopped = 1 - float(sum(after))
        if stopped >= 0.0005:  # less would be written as 0.0%
            notes.append(
                Message(
                    "Within n steps, {share:.1%} of the runs have stopped there, "
                    "so the column sums to less than 1.",
                    share=stopped,
                )
            )
        return Future(before, after, self.shares, self.depends_on_start, notes)


def long_run_of(chain: MarkovChain, start: Sequence[Fraction]) -> LongRun:
    """Find the long-run distribution from a start, with notes on absorption and period."""
    _, matrix = chain.moves()
    closed = equilibrium.closed_classes(matrix)
    depends_on_start = len(closed) > 1 and bool(matrix.any(axis=1).all())
    notes = []
    long_run: list[Number] = []
    if depends_on_start:
        long_run = long_run_shares(matrix, start)
        groups = (
            "{" + abbreviated_list((chain.states[i] for i in group), 4) + "}" for group in closed
        )
        notes.append(
            Message(
                "The long run depends on the start, since the chain never leaves any of these "
                "groups: {groups}. The simulation averages {runs:,} runs.",
                groups=abbreviated_list(groups),
                runs=RUNS,
            )
        )
    else:
        try:
            long_run = list(chain.stationary().values())
        except InputError as error:
            notes.append(error.message)
    if absorbing := [chain.states[i] for i, *others in closed if not others and matrix[i, i]]:
        notes.append(
            Message(
                "Absorbing, so never left once entered: {names}.", names=abbreviated_list(absorbing)
            )
        )
    entered = [group for group in closed if long_run and long_run[group[0]]]
    period = int(np.lcm.reduce([1, *(equilibrium.period(matrix, group) for group in entered)]))
    if period > 1:
        notes.append(
            Message(
                "The chain has period {period}: the distribution after n steps can go round for "
                "ever, though the frequencies still settle.",
                period=period,
            )
        )
    return LongRun(matrix, start, long_run, depends_on_start, notes)


@dataclass(frozen=True, eq=False)
class Simulation:
    lengths: Ints
    frequencies: Floats  # for each length, each state's share of the symbols so far


def simulation(chain: MarkovChain, start: Sequence[Fraction], many: bool, seed: int) -> Simulation:
    """Simulate one long run, or else many, whose frequencies are averaged."""
    random, size = np.random.default_rng([seed, 1]), len(chain.states)
    weights = np.array(start, float)
    firsts = random.choice(size, RUNS, p=weights / weights.sum())
    if many:
        runs = _parallel_map(chain, firsts, random)
    else:
        runs = simulate(chain, [int(firsts[0])], SIMULATED, seed)[:, None]
    lengths = np.unique(np.geomspace(1, len(runs), CURVE_POINTS).round().astype(int))
    stretches = np.split(runs, lengths[:-1])
    visits = np.cumsum(
        [np.bincount(stretch.ravel(), minlength=size) for stretch in stretches], axis=0
    )
    return Simulation(lengths, visits / visits.sum(axis=1, keepdims=True))


def _parallel_map(chain: MarkovChain, firsts: Ints, random: np.random.Generator) -> Ints:
    """Simulate many runs at once. Return a row for each step, and a column for each run."""
    size = len(chain.states)
    cumulative = chain.transitions.to_numpy().cumsum(axis=1)
    # Row i is shifted to run from i to i + 1, so that one search serves every run.
    ladder = (cumulative / cumulative[:, -1:] + np.arange(size)[:, None]).ravel()
    rows = [firsts]
    for draws in random.random((RUN_LENGTH - 1, len(firsts))):
        rows.append(ladder.searchsorted(rows[-1] + draws, "right") % size)
    return np.array(rows)
