"""A Markov chain: p(xₙ | the last few symbols), by the same counting and smoothing."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.answer import Number
from explorer.models.core.counting import cross_count
from explorer.models.core.ratio import Ratio, exact_alpha, ratios, shares
from explorer.models.markov import equilibrium
from explorer.tables.cells import tidy_one
from explorer.tables.column import MISSING, Categories, Column, Ints
from explorer.tables.table import some

Context = tuple[int, ...]

MOST_STATES = 2000
MOST_CELLS = 20_000_000  # in the table of counts
MOST_ORDER = 5
ROUNDING = 1e-9  # how far from 1 a row of probabilities may sum


@dataclass(frozen=True, eq=False)
class MarkovChain:
    """A chain holds how often each state followed each context of `order` states."""

    states: tuple[str, ...]
    order: int
    alpha: Fraction
    contexts: dict[Context, int] = field(repr=False)  # the row of counts that follows each
    counts: Ints = field(repr=False)
    starts: Ints = field(repr=False)  # how often each state occurs

    @classmethod
    def fit(
        cls, sequence: Iterable[object], *, order: int = 1, alpha: float | Fraction = 0
    ) -> "MarkovChain":
        """A gap (None, NaN or an empty text) breaks the sequence: its neighbours are not joined."""
        observed = symbols(sequence)
        return cls.counted(observed.values, observed.codes, order, exact_alpha(alpha))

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
        if len(states) > MOST_STATES or len(contexts) * len(states) > MOST_CELLS:
            raise InputError(
                Message("{count:,} different symbols are too many. Use fewer.", count=len(states))
            )
        counts = cross_count([rows, ngrams[:, -1]], [len(contexts), len(states)])
        row_of = {tuple(context): row for row, context in enumerate(contexts.tolist())}
        starts = cross_count([x], [len(states)])
        return cls(states, order, alpha, row_of, counts, starts)

    @classmethod
    def from_matrix(cls, matrix: pd.DataFrame) -> "MarkovChain":
        """Make a chain from its transition matrix, which leads from each row to each column.

        A cell may be a number, a Fraction or text such as "1/4".
        """
        matrix = pd.DataFrame(matrix)
        states = tuple(map(tidy_one, matrix.index))
        targets = list(map(tidy_one, matrix.columns))
        repeated = len(set(states)) < len(states)
        if not states or repeated or sorted(states) != sorted(targets):
            raise InputError(
                Message("The rows and the columns must name the same states, once each.")
            )
        column_order = [targets.index(state) for state in states]
        cells = matrix.iloc[:, column_order].to_numpy(object)
        rows = [_as_counts(state, row) for state, row in zip(states, cells, strict=True)]
        counts = np.array(rows, object)
        contexts: dict[Context, int] = {(i,): i for i in range(len(states))}
        uniform_starts = np.ones(len(states), int)
        return cls(states, 1, Fraction(0), contexts, counts, uniform_starts)

    @property
    def parameters(self) -> int:
        contexts = len(self.states) ** self.order
        free_per_context = len(self.states) - 1
        return int(contexts * free_per_context)

    def after(self, context: Context) -> Ints:
        """Return how often each state followed a context."""
        row = self.contexts.get(context)
        return np.zeros(len(self.states), int) if row is None else self.counts[row]

    def step(self, context: Context, state: int) -> Ratio:
        """Return p(state | context), which is 0/0 if nothing followed the context and α is 0."""
        return ratios(self.after(context)[None], state, self.alpha)[0]

    def start(self, state: int) -> Ratio:
        """Return the probability that a sequence starts in this state."""
        return ratios(self.starts[None], state, self.alpha)[0]

    @property
    def transitions(self) -> pd.DataFrame:
        """The matrix leads from each row to each column. A state with no way out has NaN."""
        names = [self._names(context) or ("",) for context in self.contexts]
        index = pd.MultiIndex.from_tuples(names) if self.order > 1 else [name for (name,) in names]
        probabilities = shares(self.counts.astype(float), self.alpha)
        return pd.DataFrame(probabilities, index, list(self.states))

    def stationary(self) -> dict[str, Number]:
        """Find the distribution that a step leaves as it is.

        Raise InputError unless there is exactly one.
        """
        contexts, matrix = self.moves()
        names = [" ".join(self._names(context)) for context in contexts]
        dead_ends = [name for name, row in zip(names, matrix, strict=True) if not row.any()]
        if dead_ends:
            raise InputError(
                Message(
                    "Nothing ever follows {names}, so the chain cannot go on from there. "
                    "Lengthen the sequence, or use smoothing.",
                    names=some(dead_ends),
                )
            )
        closed = equilibrium.closed_classes(matrix)
        if len(closed) > 1:
            members = [some((names[i] for i in group), 4) for group in closed]
            raise InputError(
                Message(
                    "There is more than one stationary distribution, since the chain never leaves "
                    "any of these groups: {groups}. Add a way between them.",
                    groups=some("{" + listed + "}" for listed in members),
                )
            )
        [recurrent] = closed
        probabilities = equilibrium.solve(matrix[np.ix_(recurrent, recurrent)])
        distribution: dict[str, Number] = dict.fromkeys(self.states, Fraction(0))
        for i, probability in zip(recurrent, probabilities, strict=True):
            last_state = self.states[contexts[i][-1]]
            distribution[last_state] += probability
        return distribution

    def moves(self) -> tuple[list[Context], equilibrium.Matrix]:
        """Rewrite the chain as one of first order, whose states are contexts.

        Return the contexts and their transition matrix, which is exact while it is small.
        """
        contexts = self._possible_contexts()
        if not 0 < len(contexts) <= MOST_STATES:
            raise InputError(Message("This chain has too many contexts. Use a lower order."))
        position = {context: i for i, context in enumerate(contexts)}
        exact = len(contexts) <= equilibrium.EXACT
        matrix = np.zeros((len(contexts), len(contexts)), object if exact else float)
        for i, context in enumerate(contexts):
            given = context[: self.order]  # empty at order 0
            counts = self.after(given).astype(float)
            row = np.nan_to_num(shares(counts, self.alpha))
            for state in np.flatnonzero(row).tolist():
                j = position[(*context[1:], state)]
                matrix[i, j] = self.step(given, state).value if exact else row[state]
        return contexts, matrix

    def _possible_contexts(self) -> list[Context]:
        """List the contexts that the chain can be in, or none if they are too many to list."""
        if self.order > 1 and not self.alpha:
            # Without smoothing, only a step that was seen can be taken.
            possible = set(self.contexts)
            for context in self.contexts:
                for state in np.flatnonzero(self.after(context)).tolist():
                    possible.add((*context[1:], state))
            return sorted(possible)
        length = max(self.order, 1)
        if len(self.states) ** length > MOST_STATES:
            return []
        return list(product(range(len(self.states)), repeat=length))

    def _names(self, context: Context) -> tuple[str, ...]:
        return tuple(self.states[state] for state in context)


def symbols(sequence: Iterable[object]) -> Categories:
    """Encode a sequence. A text is read by character, and its spaces and "?" are not gaps."""
    if isinstance(sequence, str):
        sequence = "␣".join(sequence.split()).replace("?", "？")
    if not isinstance(sequence, pd.Series):
        sequence = pd.Series(list(sequence), dtype=object)
    return Column(sequence).categories


def windows(x: Ints, length: int) -> Ints:
    """Return every run of `length` symbols that has no gap, one to a row."""
    if len(x) < length:
        return np.empty((0, length), int)
    runs = np.lib.stride_tricks.sliding_window_view(x, length)
    unbroken = (runs != MISSING).all(axis=1)
    return np.asarray(runs[unbroken], np.intp)


def _as_counts(state: str, cells: Iterable[object]) -> list[int]:
    """Turn a row of probabilities into numerators over their common denominator."""
    texts = [tidy_one(cell) for cell in cells]
    if not any(texts):
        return [0] * len(texts)  # as `transitions` gives a state with no way out
    row = [_probability(state, text) for text in texts]
    total = float(sum(row))
    if abs(total - 1) > ROUNDING:
        raise InputError(
            Message(
                "The row of “{state}” sums to {total}, not 1. Change a cell; fractions such as "
                "1/3 are exact.",
                state=state,
                total=f"{total:.10g}",
            )
        )
    denominator = math.lcm(*(p.denominator for p in row))
    return [int(p * denominator) for p in row]


def _probability(state: str, text: str) -> Fraction:
    try:
        value = Fraction(text) if "/" in text else Fraction(float(text))
    except (ValueError, ZeroDivisionError, OverflowError):
        value = None
    if value is None or not 0 <= value <= 1:
        raise InputError(
            Message(
                "“{text}” in the row of “{state}” is not a probability. "
                "Write one such as 0.25 or 1/4.",
                text=text,
                state=state,
            )
        )
    simple = value.limit_denominator(10**7)  # 0.3333333333333333 was 1/3
    return simple if math.isclose(simple, value, rel_tol=1e-15) else value
