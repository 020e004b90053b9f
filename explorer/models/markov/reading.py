"""Validate a typed chain row by row, and build its model once every row is valid."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.probability import Distribution, about
from explorer.models.markov.chain import MarkovChain
from explorer.models.markov.hidden import HiddenMarkov
from explorer.models.markov.names import Names
from explorer.models.markov.rows import has_unit_columns, normalised
from explorer.models.markov.trellis import Trellis
from explorer.models.markov.typed import TypedChain

START = "p(x₁)"
FINEST = 10**200  # the largest common denominator of a row


@dataclass(frozen=True, eq=False)
class ChainReading:
    typed: TypedChain
    rows: list[Distribution]
    start: Distribution  # of a hidden chain, as are the emissions
    emissions: list[Distribution]

    @cached_property
    def titled(self) -> list[tuple[str, Distribution]]:
        """Every distribution of the chain, each with its title."""
        names = self.typed.names
        rows = [(f"p(xₙ | xₙ₋₁={x})", row) for x, row in zip(names, self.rows, strict=True)]
        if not self.typed.is_hidden:
            return rows
        emitted = [(f"p(oₙ | xₙ={x})", row) for x, row in zip(names, self.emissions, strict=True)]
        return [(START, self.start), *rows, *emitted]

    @property
    def faults(self) -> list[Message]:
        """List what is wrong in all the tables. A cell that is still empty is no fault."""
        by_row = (row.faults_by_cell(title).values() for title, row in self.titled)
        return list(dict.fromkeys(fault for faults in by_row for fault in faults))

    @cached_property
    def is_finished(self) -> bool:
        return all(row.is_sound for _, row in self.titled)

    @property
    def is_blank(self) -> bool:
        """Whether no probability has been typed yet."""
        typed = self.typed
        return not any(any(row) for row in (*typed.rows, typed.start, *typed.emissions))

    @cached_property
    def is_by_columns(self) -> bool:
        """Whether the columns sum to 1 and the rows do not, as some books print a matrix."""
        return any(row.imbalance for row in self.rows) and has_unit_columns(self.typed.rows)

    @cached_property
    def in_fractions(self) -> bool:
        """Whether the tables are typed as fractions, so that the working should be."""
        return any("/" in ratio.written for _, row in self.titled for ratio in row.known)

    @cached_property
    def chain(self) -> MarkovChain:
        """The Markov chain of the states, with the text of each typed probability."""
        self._check_finished()
        rows = [normalised(row.known) for row in self.rows]
        chain = MarkovChain.of_probabilities(self.typed.names, rows)
        written = tuple(tuple(ratio.written for ratio in row.known) for row in self.rows)
        return replace(chain, written=written)

    @cached_property
    def trellis(self) -> Trellis:
        self._check_finished()
        typed = self.typed
        [start], steps, emissions = map(_values, ([self.start], self.rows, self.emissions))
        model = HiddenMarkov(typed.names, typed.symbol_names, start, steps, emissions)
        return model.trellis(Names(model.symbols, are_states=False).written(typed.seen))

    @property
    def unfinished(self) -> Message:
        """The message about the first row that is wrong or incomplete."""
        title, row = next((title, row) for title, row in self.titled if not row.is_sound)
        return about(title, row.fault or Message("Type these probabilities next."))

    def _check_finished(self) -> None:
        if not self.is_finished:
            raise InputError(self.unfinished)


def read(typed: TypedChain) -> ChainReading:
    rows, emissions = (list(map(read_row, table)) for table in (typed.rows, typed.emissions))
    return ChainReading(typed, rows, read_row(typed.start), emissions)


def read_row(cells: Sequence[str]) -> Distribution:
    """Read a distribution, and refuse one whose fractions are too long to work with."""
    row = Distribution.read(cells)
    if math.lcm(*(ratio.value.denominator for ratio in row.known)) <= FINEST:
        return row
    finest = max(row.known, key=lambda ratio: ratio.value.denominator)
    fault = Message("A number has too many digits. Round it, or write 0.")
    return replace(row, wrong={**row.wrong, row.ratios.index(finest): fault})


def _values(rows: Sequence[Distribution]) -> list[list[Fraction]]:
    return [[ratio.value for ratio in row.known] for row in rows]
