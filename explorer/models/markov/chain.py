"""A Markov chain, p(xₙ | the last few symbols), with the same smoothing as the classifiers."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from itertools import product

import numpy as np
import pandas as pd

from explorer.errors import InputError, not_a_choice
from explorer.locales import Message
from explorer.models.algebra.budget import MAKING, digits_of, is_affordable
from explorer.models.algebra.counting import cross_count
from explorer.models.algebra.ratio import Ratio, exact_alpha, log, ratios, shares
from explorer.models.core.answer import Number
from explorer.models.markov import equilibrium
from explorer.models.markov.absorption import Absorption, absorption, ends_of
from explorer.models.markov.chain_fast_path import after_steps
from explorer.models.markov.communication import CommunicatingClass, communicating_classes
from explorer.models.markov.long_product import product_of_powers
from explorer.models.markov.names import Names
from explorer.models.markov.rows import has_unit_columns, row_probabilities
from explorer.models.markov.symbols import Sequences, symbols, windows
from explorer.tables.cells import Floats, tidy_one
from explorer.tables.column import Bools, Ints
from explorer.tables.table import abbreviated_list

Context = tuple[int, ...]

MOST_STATES = 2000
MOST_CELLS = 20_000_000  # in the table of counts
MOST_ORDER = 5
MOST_STEPS = 10**9


@dataclass(frozen=True, eq=False)
class MarkovChain:
    """A Markov chain, either counted from sequences or given by its transition matrix.

    A counted chain holds how often each state followed each context of `order` states.
    A given chain holds its probabilities in `given`, and its counts are all zero.
    """

    states: tuple[str, ...]
    order: int
    alpha: Fraction
    contexts: dict[Context, int] = field(repr=False)  # the row of counts that follows each
    counts: Ints = field(repr=False)
    starts: Ints = field(repr=False)  # how often each state occurs or, of many sequences, is first
    given: equilibrium.Matrix | None = field(default=None, repr=False)  # of Fractions
    written: tuple[tuple[str, ...], ...] = field(default=(), repr=False)  # each step, if typed

    @classmethod
    def fit(
        cls, sequence: Iterable[object], *, order: int = 1, alpha: float | Fraction = 0
    ) -> "MarkovChain":
        """Count the transitions in a sequence. A gap (None, NaN or "") breaks it in two."""
        observed = symbols(sequence)
        return cls.counted(observed.values, observed.codes, order, exact_alpha(alpha))

    @classmethod
    def fit_many(
        cls, sequences: Iterable[Iterable[object]], *, order: int = 1, alpha: float | Fraction = 0
    ) -> "MarkovChain":
        """Count within each sequence, and never from the end of one to the start of the next."""
        return cls.counted_in(Sequences.of(sequences), order, exact_alpha(alpha))

    @classmethod
    def counted_in(cls, sequences: Sequences, order: int, alpha: Fraction) -> "MarkovChain":
        """Count the transitions. With several sequences, their first symbols give p(x₁)."""
        chain = cls.counted(sequences.states, sequences.codes, order, alpha)
        if len(sequences.firsts) < 2 or not order:
            return chain
        return replace(chain, starts=cross_count([sequences.firsts], [len(chain.states)]))

    @classmethod
    def counted(
        cls, states: tuple[str, ...], x: Ints, order: int, alpha: Fraction
    ) -> "MarkovChain":
        """Count the transitions in x, which holds each symbol's position among the states."""
        if not isinstance(order, int | np.integer) or not 0 <= order <= MOST_ORDER:
            raise InputError(
                Message("order must be a whole number from 0 to {most}.", most=MOST_ORDER)
            )
        ngrams = windows(x, order + 1)
        if not len(ngrams):
            raise InputError(
                Message(
                    "The sequence needs {count} symbols in a row. Make it longer.", count=order + 1
                )
            )
        if order == 1:
            # Every state gets a row, even one that nothing follows.
            contexts = np.arange(len(states))[:, None]
            rows = ngrams[:, 0]
        else:
            contexts, rows = np.unique(ngrams[:, :-1], axis=0, return_inverse=True)
        _check_size(len(states), order, len(contexts))
        counts = cross_count([rows, ngrams[:, -1]], [len(contexts), len(states)])
        row_of = {tuple(context): row for row, context in enumerate(contexts.tolist())}
        starts = cross_count([x], [len(states)])
        return cls(states, order, alpha, row_of, counts, starts)

    @classmethod
    def from_matrix(cls, matrix: pd.DataFrame, *, by: str = "rows") -> "MarkovChain":
        """Make a chain from its transition matrix, which leads from each row to each column.

        A cell may be a number, a Fraction or text such as "1/4". With `by="columns"`, the matrix
        leads from each column to each row.
        """
        if by not in ("rows", "columns"):
            raise not_a_choice("by", by, ("rows", "columns"))
        matrix = pd.DataFrame(matrix) if by == "rows" else pd.DataFrame(matrix).T
        states = tuple(map(tidy_one, matrix.index))
        targets = list(map(tidy_one, matrix.columns))
        repeated = len(set(states)) < len(states)
        if not states or repeated or sorted(states) != sorted(targets):
            raise InputError(
                Message("The rows and the columns must name the same states, once each.")
            )
        column_order = [targets.index(state) for state in states]
        cells = matrix.iloc[:, column_order].to_numpy(object).tolist()
        try:
            rows = [row_probabilities(state, row) for state, row in zip(states, cells, strict=True)]
        except InputError:
            if by == "rows" and has_unit_columns(cells):
                message = Message('The columns sum to 1, and the rows do not. Pass by="columns".')
                raise InputError(message) from None
            raise
        return cls.of_probabilities(states, rows)

    @classmethod
    def of_probabilities(
        cls, states: tuple[str, ...], rows: Sequence[Sequence[Fraction]]
    ) -> "MarkovChain":
        """Make a first-order chain of rows that each sum to 1 or 0. Its start is uniform."""
        size = len(states)
        contexts: dict[Context, int] = {(i,): i for i in range(size)}
        counts, starts = np.zeros((size, size), int), np.zeros(size, int)
        return cls(states, 1, Fraction(0), contexts, counts, starts, np.array(rows, object))

    @property
    def parameters(self) -> int:
        contexts = len(self.states) ** self.order
        free_per_context = len(self.states) - 1
        return int(contexts * free_per_context)

    @property
    def has_ends(self) -> bool:
        """Whether some state of a first-order chain leads to no other."""
        return not self.alpha and bool(ends_of(self._possible_steps))

    @property
    def dead_ends(self) -> list[str]:
        """List the states of a first-order chain from which no step was counted or given."""
        has_step = self._possible_steps.any(axis=1)
        return [self.states[i] for i in np.flatnonzero(~has_step)]

    @property
    def communicating_classes(self) -> list[CommunicatingClass]:
        """Group the states that can reach each other. Above order 1, contexts are grouped."""
        contexts, matrix = self.moves()
        return communicating_classes([" ".join(self._names(c)) for c in contexts], matrix)

    @property
    def is_irreducible(self) -> bool:
        """Whether every state can reach every other."""
        return len(self.communicating_classes) == 1

    @property
    def period(self) -> int:
        """The period, which is 1 if the chain is aperiodic.

        For a reducible chain it is the least common multiple of its closed classes' periods.
        """
        closed = (group for group in self.communicating_classes if group.is_closed)
        return math.lcm(*(group.period or 1 for group in closed))

    @cached_property
    def _possible_steps(self) -> Bools:
        return np.asarray((self.counts if self.given is None else self.given) != 0)

    def following(self, context: Context) -> Ints:
        """Return how often each state followed a context."""
        row = self.contexts.get(context)
        return np.zeros(len(self.states), int) if row is None else self.counts[row]

    def step(self, context: Context, state: int) -> Ratio:
        """Return p(state | context), which is 0/0 if nothing followed the context and α is 0."""
        if self.given is None:
            return ratios(self.following(context)[None], state, self.alpha)[0]
        [source] = context
        if not self._possible_steps[source].any():
            return Ratio(0, 0)
        written = self.written[source][state] if self.written else ""
        return Ratio.given(self.given[source, state], written)

    def start(self, state: int) -> Ratio:
        """Return the probability that a sequence starts in this state."""
        if self.given is not None:
            return Ratio(1, len(self.states))
        return ratios(self.starts[None], state, self.alpha)[0]

    @property
    def transitions(self) -> pd.DataFrame:
        """The matrix leads from each row to each column. A state with no way out has NaN."""
        names = [self._names(context) or ("",) for context in self.contexts]
        index = pd.MultiIndex.from_tuples(names) if self.order > 1 else [name for (name,) in names]
        return pd.DataFrame(self._as_floats(slice(None)), index, list(self.states))

    def next_probabilities(self, context: Context) -> Floats:
        """Return p(state | context) for every state, or NaN if the context has no way out."""
        if context in self.contexts:
            return self._as_floats(self.contexts[context])
        return shares(self.following(context), self.alpha)

    def _as_floats(self, rows: int | slice) -> Floats:
        table = self.counts if self.given is None else self.given
        return shares(table[rows].astype(float), self.alpha)

    def stationary(self) -> dict[str, Number]:
        """Return the stationary distribution. Raise InputError unless it is unique.

        It is the distribution that one more step leaves unchanged.
        """
        contexts, matrix = self.moves()
        names = [" ".join(self._names(context)) for context in contexts]
        dead_ends = [name for name, row in zip(names, matrix, strict=True) if not row.any()]
        if dead_ends:
            raise _no_way_out(dead_ends)
        closed = equilibrium.closed_classes(matrix)
        if len(closed) > 1:
            members = [abbreviated_list((names[i] for i in group), 4) for group in closed]
            raise InputError(
                Message(
                    "There is more than one stationary distribution, since the chain never leaves "
                    "any of these groups: {groups}. Where it ends depends on where it starts.",
                    groups=abbreviated_list("{" + listed + "}" for listed in members),
                )
            )
        [recurrent] = closed
        probabilities = equilibrium.solve(matrix[np.ix_(recurrent, recurrent)])
        distribution: dict[str, Number] = dict.fromkeys(self.states, Fraction(0))
        for i, probability in zip(recurrent, probabilities, strict=True):
            last_state = self.states[contexts[i][-1]]
            distribution[last_state] += probability
        return distribution

    def after(self, steps: int, *, start: object = None) -> dict[str, Number]:
        """Return the distribution `steps` steps after `start`: a state, or {state: p}.

        A run that reaches a state with no way out has ended, and stays there.
        """
        if not isinstance(steps, int | np.integer) or not 0 <= steps <= MOST_STEPS:
            raise InputError(
                Message("steps must be a whole number from 0 to {most:,}.", most=MOST_STEPS)
            )
        contexts, matrix = self.moves()
        opening = self._opening(start)
        if any(p and context not in contexts for context, p in opening.items()):
            raise _no_way_out(" ".join(self._names(c)) for c in opening if c not in contexts)
        first = [opening.get(context, Fraction(0)) for context in contexts]
        distribution: dict[str, Number] = dict.fromkeys(self.states, Fraction(0))
        last = after_steps(equilibrium.staying_at_dead_ends(matrix), first, int(steps))
        for context, probability in zip(contexts, last, strict=True):
            distribution[self.states[context[-1]]] += probability
        return distribution

    def probability(self, path: Iterable[object], *, start: object = None) -> Fraction:
        """Return p(x₁)·p(x₂|x₁)·…, where `start` gives p(x₁).

        This is a fast path: with every state observed, variable elimination only multiplies.
        """
        return product_of_powers(self._factors(path, start))

    def log_probability(self, path: Iterable[object], *, start: object = None) -> float:
        """Return the natural logarithm of `probability`."""
        return math.fsum(count * log(p) for p, count in self._factors(path, start).items())

    def _factors(self, path: Iterable[object], start: object) -> Counter[Fraction]:
        """Count how often each value occurs among the factors of a path's probability."""
        x = Names(self.states).path(path)
        length = max(self.order, 1)
        if len(x) < length:
            raise InputError(
                Message(
                    "The sequence needs {count} symbols in a row. Make it longer.", count=length
                )
            )
        first = self._opening(start).get(tuple(x[:length]), Fraction(0))
        factors, stuck = Counter([first]), []
        shifted = (x[length - back :] for back in range(self.order, -1, -1))
        for ngram, count in Counter(zip(*shifted, strict=False)).items():
            step = self.step(ngram[:-1], ngram[-1])
            if step.denominator:
                factors[step.value] += count
            else:
                stuck.append(" ".join(self._names(ngram[:-1])))
        if stuck and 0 not in factors:
            raise _no_way_out(dict.fromkeys(stuck))
        return factors

    def absorption(self) -> Absorption:
        """Find how long the chain goes on from each state, and where it ends."""
        if self.order != 1:
            raise InputError(Message("Absorption needs a chain of order 1. Fit it with order=1."))
        return absorption(self.states, self.moves()[1])

    def _opening(self, start: object) -> dict[Context, Fraction]:
        """Return the probability of each first context: as given, or else as counted."""
        names = Names(self.states)
        if self.order < 2:
            counted = [self.start(state).value for state in range(len(self.states))]
            first = counted if start is None else names.distribution("start", start)
            return {(state,): p for state, p in enumerate(first)}
        if start is not None:
            return names.contexts(start, self.order)
        totals = self.counts.sum(axis=1).tolist()
        whole = sum(totals)
        return {context: Fraction(totals[row], whole) for context, row in self.contexts.items()}

    def moves(self) -> tuple[list[Context], equilibrium.Matrix]:
        """Rewrite the chain as one of first order, whose states are contexts.

        Return the contexts and their transition matrix, which is exact if that fits the budget.
        """
        contexts = self._possible_contexts()
        if not 0 < len(contexts) <= MOST_STATES:
            raise InputError(Message("This chain has too many contexts. Use a lower order."))
        rows = self._rows(contexts)
        if self.order < 2:
            return contexts, rows
        position = {context: i for i, context in enumerate(contexts)}
        matrix = np.full((len(contexts), len(contexts)), Fraction(0), rows.dtype)
        for i, state in np.argwhere(rows).tolist():
            matrix[i, position[(*contexts[i][1:], state)]] = rows[i, state]
        return contexts, matrix

    def _rows(self, contexts: list[Context]) -> equilibrium.Matrix:
        """Return p(state | context) for every pair, with 0 for 0/0."""
        operations = MAKING * len(contexts) ** 2
        if self.given is not None:
            digits = max(map(digits_of, self.given)) if is_affordable(operations) else 0
            return self.given if is_affordable(operations, digits) else self.given.astype(float)
        counts = np.array([self.following(context[: self.order]) for context in contexts])
        digits = math.log10(counts.max() + 1) + digits_of([self.alpha])
        if not is_affordable(operations, digits):
            rows = shares(counts.astype(float), self.alpha)
            rows[np.isnan(rows[:, 0])] = 0
            return rows
        smoothed = counts.astype(object) + self.alpha
        totals = smoothed.sum(axis=1, keepdims=True)
        return np.asarray(smoothed / np.where(totals == 0, 1, totals))

    def _possible_contexts(self) -> list[Context]:
        """List the contexts that the chain can be in, or none if they are too many to list."""
        if self.order > 1 and not self.alpha:
            # Without smoothing, only a step that was seen can be taken.
            possible = set(self.contexts)
            for context in self.contexts:
                for state in np.flatnonzero(self.following(context)).tolist():
                    possible.add((*context[1:], state))
            return sorted(possible)
        length = max(self.order, 1)
        if len(self.states) ** length > MOST_STATES:
            return []
        return list(product(range(len(self.states)), repeat=length))

    def _names(self, context: Context) -> tuple[str, ...]:
        return tuple(self.states[state] for state in context)


def _check_size(states: int, order: int, contexts: int) -> None:
    if states > MOST_STATES:
        raise InputError(
            Message("{count:,} different symbols are too many. Use fewer.", count=states)
        )
    if contexts * states > MOST_CELLS:
        fitting = max(lower for lower in range(order) if states ** (lower + 1) <= MOST_CELLS)
        raise InputError(
            Message(
                "Order {order} is too high for this sequence: its table would have {cells:,} "
                "cells, and the limit is {most:,}. Use order {fitting} or lower, or fewer "
                "different symbols.",
                order=order,
                cells=contexts * states,
                most=MOST_CELLS,
                fitting=fitting,
            )
        )


def _no_way_out(names: Iterable[str]) -> InputError:
    return InputError(
        Message(
            "Nothing ever follows {names}, so the chain cannot go on from there. "
            "Lengthen the sequence, or use smoothing.",
            names=abbreviated_list(names),
        )
    )
