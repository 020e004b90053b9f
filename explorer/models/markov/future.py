"""Where a chain goes from a start: after some steps, in the long run, and in a simulation."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from explorer.locales import Message
from explorer.models.core.answer import Number
from explorer.models.markov import equilibrium
from explorer.models.markov.absorption import long_run_shares
from explorer.models.markov.chain import MarkovChain
from explorer.models.markov.chain_fast_path import after_steps
from explorer.models.markov.communication import CommunicatingClass, communicating_classes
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
    classes: list[CommunicatingClass]


@dataclass(frozen=True, eq=False)
class LongRun:
    """The part of a chain's future that is the same for any number of steps."""

    matrix: equilibrium.Matrix
    start: Sequence[Fraction]
    shares: list[Number]
    depends_on_start: bool
    notes: list[Message]
    classes: list[CommunicatingClass]

    def distribution(self, steps: int) -> list[Number]:
        return after_steps(self.matrix, self.start, steps)

    def future(self, steps: int) -> Future:
        before = self.distribution(steps - 1) if steps else []
        after = after_steps(self.matrix, before, 1) if steps else self.distribution(0)
        return Future(before, after, self.shares, self.depends_on_start, self.notes, self.classes)


def long_run_of(chain: MarkovChain, start: Sequence[Fraction]) -> LongRun:
    """Find the long-run distribution from a start, with notes on absorption and period."""
    _, matrix = chain.moves()
    closed = equilibrium.closed_classes(matrix)
    dead_ends = [] if chain.alpha else chain.dead_ends
    depends_on_start = len(closed) > 1 and not dead_ends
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
    elif dead_ends:
        notes.append(
            Message(
                "Nothing ever follows {names}, so a run that gets there has ended, and stays "
                "there. For a stationary distribution, lengthen the sequence or use smoothing.",
                names=abbreviated_list(dead_ends),
            )
        )
    else:
        long_run = list(chain.stationary().values())
    if absorbing := [chain.states[i] for i, *others in closed if not others and matrix[i, i]]:
        notes.append(
            Message(
                "Absorbing, so never left once entered: {names}.", names=abbreviated_list(absorbing)
            )
        )
    entered = [group for group in closed if long_run and long_run[group[0]]]
    period = math.lcm(*(equilibrium.period(matrix[np.ix_(group, group)]) for group in entered))
    if period > 1:
        notes.append(
            Message(
                "The chain has period {period}: the distribution after n steps can go round for "
                "ever, though the frequencies still settle.",
                period=period,
            )
        )
    staying = equilibrium.staying_at_dead_ends(matrix)
    classes = communicating_classes(chain.states, matrix)
    return LongRun(staying, start, long_run, depends_on_start, notes, classes)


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
