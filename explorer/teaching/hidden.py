"""An exercise on a hidden Markov model: the forward algorithm, the likelihood, and Viterbi."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from explorer.locales import Message
from explorer.models.core.answer import Number
from explorer.models.core.mistakes import Mistake
from explorer.models.core.steps import Rule, Values, WorkedStep, adding, always, multiplying, sum_of
from explorer.models.markov.hidden import HiddenMarkov, Rows
from explorer.teaching.exercise import Card, Exercise, one_of, printed, some_of, tenths

STATES, SYMBOLS, TIMES = ("1", "2"), ("a", "b", "c"), "₁₂₃"
Combine = Callable[[Iterable[Number]], Number]  # sum or max, over the paths into a state
# Rows of emissions, in tenths. The cells of a row differ, so that a misread one is detected.
EMISSIONS = [(1, 2, 7), (1, 3, 6), (1, 4, 5), (2, 3, 5)]


def hidden_chain(random: Random) -> Exercise:
    """Draw a model and three observations that have a single likeliest path."""
    while True:
        model = _random_model(random)
        seen = [one_of(random, range(len(SYMBOLS))) for _ in TIMES]
        trellis = _Trellis(model, seen)
        if len(set(seen)) > 1 and not trellis.has_tie():
            break
    symbols = [SYMBOLS[o] for o in seen]
    path, _probability = model.viterbi(symbols)
    task = Message(
        "A hidden Markov model (HMM) emits {symbols}. Find the probability of that, "
        "and of its likeliest path of states.",
        symbols=" ".join(symbols),
    )
    convention = Message(
        "α(j) is the probability of the symbols so far, together with state j now. "
        "δ(j) counts only the likeliest path to j, so δ₁ = α₁."
    )
    states = [Message("state {state}", state=state) for state in STATES]
    leaving = [Message("from {state}", state=state) for state in STATES]
    entering = tuple(Message("to {state}", state=state) for state in STATES)
    cards = [
        Card(Message("Start"), ("p",), _rows(states, [[p] for p in model.start])),
        Card(Message("Transitions"), entering, _rows(leaving, model.transitions)),
        Card(Message("Emissions"), SYMBOLS, _rows(states, model.emissions)),
    ]
    conclusion = Message("The likeliest path is {path}.", path=" → ".join(path))
    return Exercise(
        task, trellis.steps(), cards=cards, conventions=[convention], conclusion=conclusion
    )


def _random_model(random: Random) -> HiddenMarkov:
    """Draw a model whose transition matrix is not symmetric. Links rely on the order of draws."""
    first = one_of(random, tenths(2, 4) + tenths(6, 8))
    leaving = some_of(random, tenths(1, 4), 2)
    transitions = [[1 - leaving[0], leaving[0]], [leaving[1], 1 - leaving[1]]]
    rows = some_of(random, EMISSIONS, 2)
    emissions = [[Fraction(n, 10) for n in some_of(random, row, len(row))] for row in rows]
    return HiddenMarkov(STATES, SYMBOLS, [first, 1 - first], transitions, emissions)


def _rows(headers: Sequence[str], table: Rows) -> tuple[tuple[str, ...], ...]:
    return tuple((header, *map(printed, row)) for header, row in zip(headers, table, strict=True))


def _column(letter: str, t: int) -> list[str]:
    """Name the steps of one column. Viterbi's first column is the forward one."""
    return [f"{letter if t else 'α'}{TIMES[t]}({state})" for state in STATES]


@dataclass(frozen=True)
class _Trellis:
    """The steps of the forward and Viterbi trellises for one observed sequence."""

    model: HiddenMarkov
    seen: Sequence[int]

    def has_tie(self) -> bool:
        """Return whether two paths are equally good somewhere, so that neither is the likeliest."""
        *earlier, last = self.model.trellis(self.seen).viterbi.cells
        into = list(zip(*self.model.transitions, strict=True))
        ways = [column * moves for column in earlier for moves in into]
        return any(len(set(scores)) < len(scores) for scores in [*ways, last])

    def steps(self) -> list[WorkedStep]:
        states, later = range(len(STATES)), range(1, len(TIMES))
        return [
            *(self._first_step(j) for j in states),
            *(self._forward_step(t, j) for t in later for j in states),
            self._total_step(),
            *(self._viterbi_step(t, j) for t in later for j in states),
            self._best_step(),
        ]

    def _first_step(self, j: int) -> WorkedStep:
        start, emission = self.model.start[j], self.model.emissions[j][self.seen[0]]
        mistakes: dict[Mistake, Rule] = {
            "no emission": always(start),
            "no start": always(emission),
            "equal starts": always(emission / len(STATES)),
            "added": always(start + emission),
        }
        hint = Message("Multiply this state's start by its emission of the first symbol.")
        formula = f"{printed(start)} × {printed(emission)}"
        return WorkedStep(
            _column("α", 0)[j], hint, always(start * emission), mistakes, formula=formula
        )

    def _forward_step(self, t: int, j: int) -> WorkedStep:
        hint = Message("Multiply each earlier α by its transition to here. Add them, then emit.")
        return self._later_step("α", t, j, hint, "({} + {})", sum, {"max for sum": max})

    def _viterbi_step(self, t: int, j: int) -> WorkedStep:
        hint = Message(
            "Multiply each earlier δ by its transition to here. Take the larger, then emit."
        )
        return self._later_step("δ", t, j, hint, "max({}, {})", max, {"sum for max": sum})

    def _later_step(
        self,
        letter: str,
        t: int,
        j: int,
        hint: Message,
        form: str,
        combine: Combine,
        mistaken: dict[Mistake, Combine],
    ) -> WorkedStep:
        """Make the step for state j at time t > 0. `mistaken` holds the wrong ways to combine."""
        earlier, emitting = _column(letter, t - 1), self.model.emissions[j]
        into, emission = [row[j] for row in self.model.transitions], emitting[self.seen[t]]

        def rule(how: Combine, moves: Sequence[Fraction], emitted: Fraction) -> Rule:
            pairs = list(zip(earlier, moves, strict=True))
            return lambda values: how(values[name] * move for name, move in pairs) * emitted

        staying = [move * (i == j) for i, move in enumerate(into)]
        mistakes: dict[Mistake, Rule] = {
            **{mistake: rule(how, into, emission) for mistake, how in mistaken.items()},
            "no emission": rule(combine, into, Fraction(1)),
            "no transition": rule(combine, [Fraction(1)] * len(into), emission),
            "transposed": rule(combine, self.model.transitions[j], emission),
            "earlier symbol": rule(combine, into, emitting[self.seen[t - 1]]),
            "same state": rule(sum, staying, emission),
        }
        ways = (f"{{{i}}} × {printed(move)}" for i, move in enumerate(into))
        formula = f"{form.format(*ways)} × {printed(emission)}"
        name, right = _column(letter, t)[j], rule(combine, into, emission)
        return WorkedStep(name, hint, right, mistakes, tuple(earlier), formula=formula)

    def _total_step(self) -> WorkedStep:
        last = _column("α", len(TIMES) - 1)
        step = sum_of(f"p({self._symbols})", Message("Add the last column of α."), last)
        return replace(
            step, mistakes={"multiplied": multiplying(last), "max for sum": _largest(last)}
        )

    def _best_step(self) -> WorkedStep:
        last = _column("δ", len(TIMES) - 1)
        return WorkedStep(
            f"max p(x, {self._symbols})",
            Message("Take the larger of the last column of δ."),
            _largest(last),
            {"sum for max": adding(last)},
            tuple(last),
            formula="max({0}, {1})",
        )

    @property
    def _symbols(self) -> str:
        return " ".join(SYMBOLS[o] for o in self.seen)


def _largest(names: Sequence[str]) -> Rule:
    def largest(values: Values) -> Number:
        return max(values[name] for name in names)

    return largest
