"""A chain as it is typed: every cell is text, so that a wrong one is not lost."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, count
from string import ascii_lowercase, ascii_uppercase

from explorer.models.given.grid import Axis, Grid, fixed
from explorer.models.given.typed import put, unused, without
from explorer.tables.table import distinct_names

MOST_STATES = 100
MOST_HIDDEN, MOST_SYMBOLS = 12, 24
LONGEST_TEXT_CELL = 100  # characters that `from_text` keeps of one cell

Row = tuple[str, ...]


@dataclass(frozen=True)
class TypedChain:
    """The typed cells of a chain. One with symbols is an HMM; others use only two fields."""

    states: tuple[str, ...]
    rows: tuple[Row, ...]
    start: Row = ()
    symbols: tuple[str, ...] = ()
    emissions: tuple[Row, ...] = ()
    seen: str = ""

    @staticmethod
    def blank(hidden: bool) -> "TypedChain":
        empty = (("", ""),) * 2
        if hidden:
            return TypedChain(("1", "2"), empty, ("", ""), ("a", "b"), empty)
        return TypedChain(("A", "B"), empty)

    @staticmethod
    def from_text(text: str) -> "TypedChain":
        """Read lines such as "Rain: 1/2 1/2". What is missing from them becomes an empty cell."""
        lines = [line.replace("：", ":") for line in text.splitlines() if line.strip()]
        if not lines:
            return TypedChain.blank(hidden=False)
        parts = [line.rpartition(":") for line in lines]
        names = [name.strip() for name, _, _ in parts]
        cells_by_line = (re.findall(r"[^\s,，]+", numbers) for _, _, numbers in parts)
        rows = [[cell[:LONGEST_TEXT_CELL] for cell in cells] for cells in cells_by_line]
        size = min(max(len(rows), *map(len, rows)), MOST_STATES)

        def padded(texts: Sequence[str]) -> Row:
            return (*texts, *[""] * size)[:size]

        return TypedChain(padded(names), tuple(map(padded, [*rows, *[[]] * size][:size])))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The states' names, made distinct even while one is empty or repeated."""
        return tuple(distinct_names(self.states))

    @cached_property
    def symbol_names(self) -> tuple[str, ...]:
        return tuple(distinct_names(self.symbols))

    @property
    def is_hidden(self) -> bool:
        return bool(self.symbols)

    @property
    def most_states(self) -> int:
        return MOST_HIDDEN if self.is_hidden else MOST_STATES

    @property
    def is_well_formed(self) -> bool:
        """Whether its tables have consistent sizes. A stored one may have been edited by hand."""
        size = len(self.states)
        hidden = size if self.is_hidden else 0
        return (
            0 < size <= self.most_states
            and len(self.symbols) <= MOST_SYMBOLS
            and list(map(len, self.rows)) == [size] * size
            and len(self.start) == hidden
            and list(map(len, self.emissions)) == [len(self.symbols)] * hidden
        )

    def with_step(self, i: int, j: int, text: str) -> "TypedChain":
        return replace(self, rows=put(self.rows, i, put(self.rows[i], j, text)))

    def with_emission(self, i: int, k: int, text: str) -> "TypedChain":
        return replace(self, emissions=put(self.emissions, i, put(self.emissions[i], k, text)))

    def with_start(self, i: int, text: str) -> "TypedChain":
        return replace(self, start=put(self.start, i, text))

    def with_state_named(self, i: int, name: str) -> "TypedChain":
        return replace(self, states=put(self.states, i, name))

    def with_symbol_named(self, k: int, name: str) -> "TypedChain":
        return replace(self, symbols=put(self.symbols, k, name))

    def transposed(self) -> "TypedChain":
        return replace(self, rows=tuple(zip(*self.rows, strict=True)))

    def with_new_state(self) -> "TypedChain":
        states = (*self.states, _next_name(self.names, ascii_uppercase))
        grown = replace(self, states=states, rows=(*map(_longer, self.rows), ("",) * len(states)))
        if not self.is_hidden:
            return grown
        emissions = (*self.emissions, ("",) * len(self.symbols))
        return replace(grown, start=_longer(self.start), emissions=emissions)

    def without_state(self, i: int) -> "TypedChain":
        return replace(
            self,
            states=without(self.states, i),
            rows=tuple(without(row, i) for row in without(self.rows, i)),
            start=without(self.start, i),
            emissions=without(self.emissions, i),
        )

    def with_new_symbol(self) -> "TypedChain":
        symbols = (*self.symbols, _next_name(self.symbol_names, ascii_lowercase))
        return replace(self, symbols=symbols, emissions=tuple(map(_longer, self.emissions)))

    def without_symbol(self, k: int) -> "TypedChain":
        emissions = tuple(without(row, k) for row in self.emissions)
        return replace(self, symbols=without(self.symbols, k), emissions=emissions)


def grids(typed: TypedChain) -> dict[str, Grid[TypedChain]]:
    """Describe a chain's tables: "step" and, if it is hidden, "start" and "emission"."""
    states = Axis[TypedChain](
        lambda chain: chain.states,
        TypedChain.with_state_named,
        TypedChain.with_new_state,
        typed.most_states,
    )
    symbols = Axis[TypedChain](
        lambda chain: chain.symbols,
        TypedChain.with_symbol_named,
        TypedChain.with_new_symbol,
        MOST_SYMBOLS,
    )
    plain = {"step": Grid(states, states, TypedChain.with_step)}
    if not typed.is_hidden:
        return plain
    start = Grid(states, fixed("p(x₁)"), lambda chain, i, _j, text: chain.with_start(i, text))
    return plain | {"start": start, "emission": Grid(states, symbols, TypedChain.with_emission)}


def _longer(row: Row) -> Row:
    """Add a cell to a row. It is 0 if the row has one empty cell, which so stays implied."""
    return (*row, "0" if any(row) and row.count("") == 1 else "")


def _next_name(names: Sequence[str], letters: str) -> str:
    if names[-1].isdecimal() and len(names[-1]) < 10:
        return unused(map(str, count(int(names[-1]))), names)
    return unused(chain(letters[len(names) :], map(str, count(len(names) + 1))), names)
