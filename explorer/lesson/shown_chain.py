"""The Markov chain on show, with the page's settings resolved against it."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

import numpy as np

from explorer.lesson.chains import first_state, settled, start_of
from explorer.lesson.markov import MarkovSettings, Start
from explorer.models.markov.absorption import Absorption
from explorer.models.markov.chain import MarkovChain
from explorer.models.markov.names import Names
from explorer.models.markov.samples import chains, sample_of
from explorer.models.markov.sequences import StatePath, simulate
from explorer.models.markov.symbols import Sequences
from explorer.tables.column import MISSING

EXAMPLE_LENGTH = 4  # symbols


@dataclass(frozen=True, eq=False)
class ShownChain:
    settings: MarkovSettings
    chain: MarkovChain
    sequences: Sequences | None = None  # the data that the chain was fitted to, if any

    @cached_property
    def order(self) -> list[int]:
        """The states in display order: the most frequent first, if the chain was fitted."""
        if not self.sequences:
            return list(range(len(self.chain.states)))
        steps = self.chain.counts.sum(axis=0) + self.chain.counts.sum(axis=1)
        return list(np.argsort(-steps, kind="stable").tolist())

    @property
    def path_start(self) -> Start:
        return settled(self.settings.path_start, self.settings, "counted")

    @property
    def future_start(self) -> Start:
        return settled(self.settings.future_start, self.settings, "state")

    @cached_property
    def example(self) -> list[int]:
        """The states of the default path, which is shown until the user types a sequence."""
        if self.sequences:
            x = self.sequences.codes
            if len(self.sequences.firsts) == 1:
                return list(x[x != MISSING][:EXAMPLE_LENGTH].tolist())
            opening = x[np.argmax(x != MISSING) :][:EXAMPLE_LENGTH].tolist()
            return list(opening[: [*opening, MISSING].index(MISSING)])
        if key := sample_of(self.settings.typed):
            return list(chains()[key].path)
        first = (
            first_state(self.chain, self.path_start) if self.path_start.opening == "state" else 0
        )
        return list(simulate(self.chain, [first], EXAMPLE_LENGTH, 0).tolist())

    def path(self) -> StatePath:
        """Return the typed or default path. Raise InputError if it or its start is invalid."""
        probe, names = self.settings.probe, Names(self.chain.states)
        read = names.path if self.settings.source == "characters" else names.written
        states = read(probe) if probe.strip() else self.example
        start = self.path_start
        if start.opening == "given" and states:
            start = Start("state", self.chain.states[states[0]])
        return StatePath.of(self.chain, states, start_of(self.chain, start))

    def first_distribution(self) -> tuple[Fraction, ...]:
        """Return the initial distribution p(x₁) for the long run and for absorption."""
        return tuple(p.value for p in start_of(self.chain, self.future_start))

    def until_absorbed(self, found: Absorption) -> Self:
        """Return a copy that starts at the first transient state, unless the user chose a start."""
        start = self.settings.future_start
        if start.opening != "usual" or start.state in found.steps:
            return self
        names = (self.chain.states[i] for i in self.order)
        start = replace(start, state=next((name for name in names if name in found.steps), None))
        return replace(self, settings=replace(self.settings, future_start=start))
