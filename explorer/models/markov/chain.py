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
from explorer.models.core.ratio import Ratio, exact_alpha, ratios, shares
from explorer.models.factors.categorical import cross_count
from explorer.models.markov import equilibrium
from explorer.tables.cells import tidy_one
from explorer.tables.column import MISSING, Categories, Column, Ints
from explorer.tables.table import some

Context = tuple[int, ...]

MOST_STATES, MOST_CELLS, MOST_ORDER = 2000, 20_000_000, 5
ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class MarkovChain:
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
        found = symbols(sequence)
        return cls.counted(found.values, found.codes, order, exact_alpha(alpha))

    @classmethod
    def counted(
        cls, states: tuple[str, ...], x: Ints, order: int, alpha: Fraction
    ) -> "MarkovChain":
        if not isinstance(order, int | np.integer) or not 0 <= order <= MOST_ORDER:
            raise InputError(
                Message("order must be a whole number from 0 to {most}.", most=MOST_ORDER)
            )
        runs = windows(x, order + 1)
        if not len(runs):
            raise InputError(
                Message(
                    "The sequence needs {count} symbols in a row. Make it longer.", count=order + 1
                )
            )
        if order == 1:
            seen, rows = np.arange(len(states))[:, None], runs[:, 0]
        else:
            seen, rows = np.unique(runs[:, :-1], axis=0, return_inverse=True)
        if len(states) > MOST_STATES or len(seen) * len(states) > MOST_CELLS:
            raise InputError(
                Message("{count:,} different symbols are too many. Use fewer.", count=len(states))
            )
        counts = cross_count([rows, runs[:, -1]], [len(seen), len(states)])
        contexts = {tuple(context): row for row, context in enumerate(seen.tolist())}
        return cls(states, order, alpha, contexts, counts, cross_count([x], [len(states)]))

    @classmethod
    def from_matrix(cls, matrix: pd.DataFrame) -> "MarkovChain":
        """From in rows, to in columns. A cell may be a number, a Fraction or text such as "1/4"."""
        matrix = pd.DataFrame(matrix)
        states, targets = tuple(map(tidy_one, matrix.index)), list(map(tidy_one, matrix.columns))
        if not states or sorted(states) != sorted(targets) or len(set(states)) < len(states):
            raise InputError(
                Message("The rows and the columns must name the same states, once each.")
            )
        cells = matrix.iloc[:, [targets.index(state) for state in states]].to_numpy(object)
        counts = np.array(
            [_whole(state, row) for state, row in zip(states, cells, strict=True)], object
        )
        contexts: dict[Context, int] = {(i,): i for i in range(len(states))}
        return cls(states, 1, Fraction(0), contexts, counts, np.ones(len(states), int))

    @property
    def parameters(self) -> int:
        return int(len(self.states) ** self.order * (len(self.states) - 1))

    def after(self, context: Context) -> Ints:
        """The counts of what followed a context."""
        row = self.contexts.get(context)
        return np.zeros(len(self.states), int) if row is None else self.counts[row]

    def step(self, context: Context, state: int) -> Ratio:
        """p(state | context). It is 0/0 if nothing ever followed the context, and α is 0."""
        return ratios(self.after(context)[None], state, self.alpha)[0]

    def start(self, state: int) -> Ratio:
        return ratios(self.starts[None], state, self.alpha)[0]

    @property
    def transitions(self) -> pd.DataFrame:
        """From in rows, to in columns; NaN for a state with no way out."""
        names = [tuple(self.states[s] for s in context) or ("",) for context in self.contexts]
        index = pd.MultiIndex.from_tuples(names) if self.order > 1 else [name for (name,) in names]
        return pd.DataFrame(shares(self.counts.astype(float), self.alpha), index, list(self.states))

    def stationary(self) -> dict[str, Number]:
        """The distribution that a step leaves as it is. InputError unless there is exactly one."""
        contexts, matrix = self.moves()
        names = [" ".join(self.states[s] for s in context) for context in contexts]
        if dead := [name for name, row in zip(names, matrix, strict=True) if not row.any()]:
            raise InputError(
                Message(
                    "Nothing ever follows {names}, so the chain cannot go on from there. "
                    "Lengthen the sequence, or use smoothing.",
                    names=some(dead),
                )
            )
        closed = equilibrium.closed_classes(matrix)
        if len(closed) > 1:
            raise InputError(
                Message(
                    "There is more than one stationary distribution, since the chain never leaves "
                    "any of these groups: {groups}. Add a way between them.",
                    groups=some("{" + some((names[i] for i in group), 4) + "}" for group in closed),
                )
            )
        found: dict[str, Number] = dict.fromkeys(self.states, Fraction(0))
        for i, share in zip(
            closed[0], equilibrium.solve(matrix[np.ix_(closed[0], closed[0])]), strict=True
        ):
            found[self.states[contexts[i][-1]]] += share
        return found

    def moves(self) -> tuple[list[Context], equilibrium.Matrix]:
        """The chain as one of first order, whose states are contexts. Exact while it is small."""
        size, memory = len(self.states), max(self.order, 1)
        if self.order > 1 and not self.alpha:
            reached = {
                (*c[1:], int(s)) for c in self.contexts for s in np.flatnonzero(self.after(c))
            }
            contexts = sorted({*self.contexts, *reached})
        else:
            contexts = (
                list(product(range(size), repeat=memory)) if size**memory <= MOST_STATES else []
            )
        if not 0 < len(contexts) <= MOST_STATES:
            raise InputError(Message("This chain has too many contexts. Use a lower order."))
        position, exact = {c: i for i, c in enumerate(contexts)}, len(contexts) <= equilibrium.EXACT
        matrix = np.zeros((len(contexts), len(contexts)), object if exact else float)
        for i, context in enumerate(contexts):
            given = context[: self.order]
            row = np.nan_to_num(shares(self.after(given).astype(float), self.alpha))
            for s in np.flatnonzero(row).tolist():
                matrix[i, position[(*context[1:], s)]] = (
                    self.step(given, s).value if exact else row[s]
                )
        return contexts, matrix


def symbols(sequence: Iterable[object]) -> Categories:
    """A text is a sequence of characters, of which a space and a question mark are not gaps."""
    if isinstance(sequence, str):
        sequence = "␣".join(sequence.split()).replace("?", "？")
    cells = sequence if isinstance(sequence, pd.Series) else pd.Series(list(sequence), dtype=object)
    return Column(cells).categories


def windows(x: Ints, length: int) -> Ints:
    """Every run of so many symbols that has no gap."""
    if len(x) < length:
        return np.empty((0, length), int)
    runs = np.lib.stride_tricks.sliding_window_view(x, length)
    return np.asarray(runs[(runs != MISSING).all(axis=1)], np.intp)


def _whole(state: str, cells: Iterable[object]) -> list[int]:
    """A row of probabilities as counts over their common denominator."""
    texts = [tidy_one(cell) for cell in cells]
    if not any(texts):
        return [0] * len(texts)  # as `transitions` gives a state with no way out
    row = [_probability(state, text) for text in texts]
    if abs(float(sum(row)) - 1) > ROUNDING:
        raise InputError(
            Message(
                "The row of “{state}” sums to {total}, not 1. Change a cell; fractions such as "
                "1/3 are exact.",
                state=state,
                total=f"{float(sum(row)):.10g}",
            )
        )
    common = math.lcm(*(p.denominator for p in row))
    return [int(p * common) for p in row]


def _probability(state: str, text: str) -> Fraction:
    try:
        value = Fraction(text) if "/" in text else Fraction(float(text))
    except (ValueError, ZeroDivisionError, OverflowError):
        value = Fraction(-1)
    if not 0 <= value <= 1:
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
