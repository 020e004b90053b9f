"""The steps of a hidden Markov model's trellises: forward, backward, Viterbi and posterior."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from explorer.locales import Message
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.answer import Number
from explorer.models.core.mistakes import Mistake
from explorer.models.core.notation import subscript
from explorer.models.core.steps import Rule, Values, WorkedStep, multiplying
from explorer.tables.column import MISSING
from explorer.teaching.chains import transition_card
from explorer.teaching.exercise import Card, rows_of
from explorer.teaching.formulas import (
    Combine,
    Function,
    Operand,
    Products,
    best_of,
    best_step,
    combining,
    computed,
    given,
    sum_of_products,
)

Rows = Sequence[Sequence[Ratio]]


@dataclass(frozen=True)
class TrellisSteps:
    """Writes the steps for one sequence. Columns count from 0 in code, and from 1 in names."""

    states: Sequence[str]
    symbols: Sequence[str]
    start: Sequence[Ratio]
    transitions: Rows
    emissions: Rows
    seen: Sequence[int]
    sequence: str = "o"  # what the steps call the observed symbols

    def cards(self) -> list[Card]:
        states = [Message("state {state}", state=state) for state in self.states]
        return [
            Card(Message("Start"), ("p",), rows_of(states, [[p] for p in self.start])),
            transition_card(Message("Transitions"), self.states, self.transitions),
            Card(Message("Emissions"), tuple(self.symbols), rows_of(states, self.emissions)),
        ]

    def first_column(self) -> Iterator[WorkedStep]:
        hint = Message("Multiply this state's start by its emission of the first symbol.")
        for j, name in enumerate(self._column("α", 0)):
            start, emission = self.start[j], self._emission(j, 0)
            mistaken: dict[Mistake, Products] = {
                "no emission": [[start]],
                "no start": [[emission]],
                "equal starts": [[Ratio(1, len(self.states)), emission]],
            }
            yield sum_of_products(name, hint, [[start, emission]], mistaken)

    def forward(self) -> Iterator[WorkedStep]:
        """Yield the columns after the first, and then the probability of the symbols."""
        hint = Message("Multiply each earlier α by its transition to here. Add them, then emit.")
        yield from self._later_columns("α", hint, sum)
        last = self._column("α", self._last)
        hint = Message("Add the last column of α.")
        step = sum_of_products(self._probability, hint, [[name] for name in last], {})
        yield replace(step, mistakes={"multiplied": multiplying(last), **step.mistakes})

    def viterbi(self) -> Iterator[WorkedStep]:
        """Yield the columns after the first, and then the probability of the likeliest path."""
        hint = Message(
            "Multiply each earlier δ by its transition to here. Take the larger, then emit."
        )
        yield from self._later_columns("δ", hint, max)
        last = [[name] for name in self._column("δ", self._last)]
        hint = Message("Take the larger of the last column of δ.")
        yield sum_of_products(f"max p(x, {self.sequence})", hint, last, {}, max)

    def likeliest_path(self) -> Iterator[WorkedStep]:
        """Yield a choice of each state of the path, from the last back to the first."""
        column, name = self._column("δ", self._last), _on_path(self._last)
        hint = Message("Take the state with the largest δ in the last column.")
        yield WorkedStep(name, hint, best_step(column), uses=column, choices=tuple(self.states))
        yield from map(self._traced_back, reversed(range(self._last)))

    def backward(self) -> Iterator[WorkedStep]:
        """Yield the columns before the last, whose cells are all 1."""
        hint = Message("For each next state, multiply the transition, its emission and its β. Add.")
        for t in reversed(range(self._last)):
            for i, name in enumerate(self._column("β", t)):
                moves, later = self.transitions[i], self._backward_column(t + 1)
                into = [row[i] for row in self.transitions]
                mistaken: dict[Mistake, Products] = {
                    "transposed": _zipped(into, self._emitted(t + 1), later),
                    "no emission": _zipped(moves, later),
                    "earlier symbol": _zipped(moves, self._emitted(t), later),
                }
                products = _zipped(moves, self._emitted(t + 1), later)
                yield sum_of_products(name, hint, products, mistaken)

    def probability_by_backward(self) -> WorkedStep:
        emitted, first = self._emitted(0), self._backward_column(0)
        mistaken: dict[Mistake, Products] = {
            "no start": _zipped(emitted, first),
            "no emission": _zipped(self.start, first),
        }
        hint = Message("For each state, multiply its start, its first emission and its β₁. Add.")
        return sum_of_products(
            self._probability, hint, _zipped(self.start, emitted, first), mistaken
        )

    def posteriors(self, t: int) -> Iterator[WorkedStep]:
        hint = Message("Multiply this cell's α by its β, and divide by p(o).")
        mistakes: dict[Mistake, Function] = {"unnormalised": lambda alpha, beta, _: alpha * beta}
        cells = zip(self._column("α", t), self._backward_column(t), strict=True)
        for name, (alpha, beta) in zip(self._column("γ", t), cells, strict=True):
            operands = [alpha, beta, self._probability]
            yield computed(
                name, hint, "{} × {} ÷ ({})", operands, lambda a, b, p: a * b / p, mistakes
            )

    def prediction(self, t: int) -> Iterator[WorkedStep]:
        """Yield the probability of each symbol at a step that was not observed."""
        hint = Message("Multiply each state's γ by its emission of this symbol, and add.")
        for k, symbol in enumerate(self.symbols):
            products = _zipped(self._column("γ", t), [row[k] for row in self.emissions])
            yield sum_of_products(f"p(o{subscript(t + 1)}={symbol} | o)", hint, products, {})

    @property
    def _last(self) -> int:
        return len(self.seen) - 1

    @property
    def _probability(self) -> str:
        return f"p({self.sequence})"

    def _column(self, letter: str, t: int) -> tuple[str, ...]:
        """Name the steps of one column. Viterbi's first column is the forward one."""
        letter = "α" if (letter, t) == ("δ", 0) else letter
        return tuple(f"{letter}{subscript(t + 1)}({state})" for state in self.states)

    def _backward_column(self, t: int) -> Sequence[Operand]:
        return [given(1)] * len(self.states) if t == self._last else self._column("β", t)

    def _emission(self, j: int, t: int) -> Ratio:
        return given(1) if self.seen[t] == MISSING else self.emissions[j][self.seen[t]]

    def _emitted(self, t: int) -> list[Ratio]:
        return [self._emission(j, t) for j in range(len(self.states))]

    def _later_columns(self, letter: str, hint: Message, combine: Combine) -> Iterator[WorkedStep]:
        for t in range(1, len(self.seen)):
            for j in range(len(self.states)):
                yield self._later_step(letter, t, j, hint, combine)

    def _later_step(
        self, letter: str, t: int, j: int, hint: Message, combine: Combine
    ) -> WorkedStep:
        def emitting(ways: Products, time: int = t) -> Products:
            return [[*way, self._emission(j, time)] for way in ways]

        earlier = self._column(letter, t - 1)
        ways = _zipped(earlier, [row[j] for row in self.transitions])
        mistaken: dict[Mistake, Products] = {
            "no emission": ways,
            "no transition": emitting(_zipped(earlier)),
            "transposed": emitting(_zipped(earlier, self.transitions[j])),
            "earlier symbol": emitting(ways, t - 1),
            "same state": emitting([ways[j]]),
        }
        name = self._column(letter, t)[j]
        step = sum_of_products(name, hint, emitting(ways), mistaken, combine)
        # The solution takes the emission out of the sum, as the books do.
        inner = sum_of_products(name, hint, ways, {}, combine).formula
        inner = f"({inner})" if combine is sum else inner
        return replace(step, formula=f"{inner} × {self._emission(j, t).written}")

    def _traced_back(self, t: int) -> WorkedStep:
        column, following = self._column("δ", t), _on_path(t + 1)

        def rule(values: Values) -> Number:
            j = min(int(values[following]), len(self.states) - 1)  # a student's numbers may tie
            ways = _zipped(column, [row[j] for row in self.transitions])
            return best_of([combining([way]) for way in ways])(values)

        hint = Message("Multiply each δ by its transition to the path's next state. Take the best.")
        mistakes: dict[Mistake, Rule] = {"greedy": best_step(column)}
        uses = (*column, following)
        return WorkedStep(_on_path(t), hint, rule, mistakes, uses, choices=tuple(self.states))


def _on_path(t: int) -> str:
    return f"x{subscript(t + 1)}*"


def _zipped(*factors: Sequence[Operand]) -> Products:
    return list(zip(*factors, strict=True))
