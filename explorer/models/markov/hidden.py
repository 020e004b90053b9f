"""A hidden Markov model: p(x₁), p(xₙ | xₙ₋₁) and p(oₙ | xₙ), where only o is seen."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from typing import Any

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.budget import digits_of, is_affordable
from explorer.models.algebra.potential import Potential
from explorer.models.core.answer import Number
from explorer.models.core.probability import by_text
from explorer.models.markov.names import Names
from explorer.models.markov.trellis import BEFORE, NOW, SYMBOL, Trellis
from explorer.tables.column import MISSING
from explorer.tables.table import abbreviated_list

Rows = Sequence[Sequence[Fraction]]  # a row for each state

MOST_CELLS = 20_000_000  # in a trellis, and in states² × symbols


@dataclass(frozen=True, eq=False)
class HiddenMarkov:
    """In every method, None among the symbols `seen` is a step that was not observed."""

    states: tuple[str, ...]
    symbols: tuple[str, ...]
    start: Sequence[Fraction] = field(repr=False)
    transitions: Rows = field(repr=False)
    emissions: Rows = field(repr=False)

    @classmethod
    def given(
        cls,
        start: object,
        *,
        transitions: Mapping[Any, Mapping[Any, object]],
        emissions: Mapping[Any, Mapping[Any, object]],
    ) -> "HiddenMarkov":
        """Make an HMM from its tables. `start` is a state or {state: p}. Omitted entries are 0."""
        going, emitting = by_text("transitions", transitions), by_text("emissions", emissions)
        if not going or set(going) != set(emitting):
            raise InputError(
                Message(
                    "transitions and emissions need a row for each state. They have: {going}; "
                    "and: {emitting}.",
                    going=abbreviated_list(going) or "—",
                    emitting=abbreviated_list(emitting) or "—",
                )
            )
        emitted = {state: by_text(f"emissions[{state}]", emitting[state]) for state in going}
        states = Names(tuple(going))
        symbols = Names(tuple(dict.fromkeys(o for row in emitted.values() for o in row)), False)
        _check_size(len(going) ** 2 * len(symbols.names))
        moves = {state: by_text(f"transitions[{state}]", row) for state, row in going.items()}
        return cls(
            states.names,
            symbols.names,
            states.distribution("start", start),
            [states.distribution(f"transitions[{state}]", row) for state, row in moves.items()],
            [symbols.distribution(f"emissions[{state}]", row) for state, row in emitted.items()],
        )

    def probability(self, seen: Iterable[object]) -> Number:
        """Return p(o₁…o_T), summed over every path of states."""
        return _number(self._trellis(seen).probability)

    def log_probability(self, seen: Iterable[object], *, best: bool = False) -> float:
        """Return ln p(o₁…o_T), which never underflows. `best` counts the Viterbi path alone."""
        trellis = self._trellis(seen)
        return float((trellis.best_probability if best else trellis.probability).in_logs().cells)

    def filter(self, seen: Iterable[object]) -> list[dict[str, Number]]:
        """Return for each step the distribution of its state, given the symbols up to it."""
        return self._by_state(self._trellis(seen).filtered)

    def smooth(self, seen: Iterable[object]) -> list[dict[str, Number]]:
        """Return for each step the distribution of its state, given all the symbols."""
        return self._by_state(self._trellis(seen).smoothed)

    def viterbi(self, seen: Iterable[object]) -> tuple[tuple[str, ...], Number]:
        """Return the likeliest path of states, and its probability together with the symbols."""
        trellis = self._trellis(seen)
        path = tuple(map(self.states.__getitem__, trellis.best_path))
        return path, _number(trellis.best_probability)

    def next_symbol(self, seen: Iterable[object]) -> dict[str, Number]:
        """Return the distribution of the symbol that follows those seen."""
        predicted = self.trellis([*self._positions(seen), MISSING]).predicted_symbol(-1)
        return dict(zip(self.symbols, predicted.numbers.tolist(), strict=True))

    def trellis(self, seen: Sequence[int]) -> Trellis:
        """Build the trellis for symbols given by position, exactly if that fits the budget."""
        if not seen:
            raise InputError(Message("Nothing has been observed. Give at least one symbol."))
        _check_size(len(seen) * len(self.states))
        unobserved = [Fraction(1)] * len(self.states)  # the sum over every symbol
        factors = [
            Potential.exact([NOW], self.start),
            Potential.exact([BEFORE, NOW], self.transitions),
            Potential.exact([SYMBOL, NOW], [*zip(*self.emissions, strict=True), unobserved]),
        ]
        if not self._stays_exact(len(seen)):
            factors = [factor.in_logs() for factor in factors]
        start, transitions, emissions = factors
        return Trellis(start, transitions, emissions, np.array(seen))

    def _stays_exact(self, length: int) -> bool:
        sweeps = 2  # forward and backward
        operations = sweeps * (length + len(self.symbols)) * len(self.states) ** 2
        if not is_affordable(operations):
            return False
        each_step = digits_of(chain(*self.transitions)) + digits_of(chain(*self.emissions))
        return is_affordable(operations, digits_of(self.start) + length * each_step)

    def _trellis(self, seen: Iterable[object]) -> Trellis:
        return self.trellis(self._positions(seen))

    def _positions(self, seen: Iterable[object]) -> list[int]:
        return Names(self.symbols, are_states=False).path(seen)

    def _by_state(self, columns: Potential) -> list[dict[str, Number]]:
        return [dict(zip(self.states, column, strict=True)) for column in columns.numbers.tolist()]


def _number(potential: Potential) -> Number:
    number: Number = potential.numbers.item()
    return number


def _check_size(cells: int) -> None:
    if cells > MOST_CELLS:
        raise InputError(
            Message(
                "This needs a table of {cells:,} numbers, and the limit is {most:,}. "
                "Use fewer states or symbols.",
                cells=cells,
                most=MOST_CELLS,
            )
        )
