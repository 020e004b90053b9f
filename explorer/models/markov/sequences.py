"""What a Markov chain says of sequences: their probability, and new ones like them."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.answer import Number
from explorer.models.core.ratio import Ratio, log, shares
from explorer.models.markov import equilibrium
from explorer.models.markov.chain import Context, MarkovChain
from explorer.models.markov.symbols import symbols, windows
from explorer.tables.cells import Floats, category_key
from explorer.tables.column import MISSING, Categories, Ints
from explorer.tables.table import some

ORDERS = (0, 1, 2)
HELD_OUT = 0.2  # the share of a sequence on which the orders are scored
MOST_TESTED = 2000  # symbols of that share
GENERATED = 30  # symbols that each order makes up


def split(text: str, by_character: bool) -> Categories:
    """Cut a text into characters, or else into words at spaces and commas."""
    if by_character:
        return symbols(text)
    words = re.findall(r"[^\s,，、]+", text.replace("？", "?"))
    return symbols(words)


def parse_matrix(text: str) -> MarkovChain:
    """Read a line for each state: its name, a colon, then where it goes, in the lines' order."""
    lines = [line for line in text.splitlines() if line.strip()]
    if not lines:
        raise InputError(
            Message("The matrix is empty. Write a line for each state, such as “A: 0.9 0.1”.")
        )
    names = []
    rows = []
    for number, line in enumerate(lines, 1):
        name, _, cells = line.replace("：", ":").rpartition(":")
        row = re.findall(r"[^\s,，]+", cells)
        if not name.strip() or len(row) != len(lines):
            raise InputError(
                Message(
                    "Line {line} needs a name, a colon and {count} probabilities, "
                    "one for each state.",
                    line=number,
                    count=len(lines),
                )
            )
        names.append(name.strip())
        rows.append(row)
    return MarkovChain.from_matrix(pd.DataFrame(rows, pd.Index(names), names))


@dataclass(frozen=True)
class StatePath:
    """A first-order chain gives a sequence the probability p(x₁)·p(x₂|x₁)·…"""

    states: list[int]
    factors: list[Ratio]

    @staticmethod
    def of(chain: MarkovChain, asked: Categories) -> "StatePath":
        position = {category_key(state): i for i, state in enumerate(chain.states)}
        unknown = [value for value in asked.values if category_key(value) not in position]
        if unknown:
            raise InputError(
                Message(
                    "“{value}” is not a state. Choose from: {states}.",
                    value=unknown[0],
                    states=some(chain.states),
                )
            )
        if not len(asked.codes) or (asked.codes == MISSING).any():
            raise InputError(
                Message("Type a sequence of states, with no gaps, to see its probability.")
            )
        states = [position[category_key(asked.values[code])] for code in asked.codes]
        steps = [chain.step((previous,), state) for previous, state in pairwise(states)]
        return StatePath(states, [chain.start(states[0]), *steps])

    @property
    def defined(self) -> bool:
        """A 0/0 matters only if the path can get that far."""
        for factor in self.factors:
            if not factor.numerator:
                return bool(factor.denominator)
        return True

    @property
    def probability(self) -> Fraction:
        return math.prod((factor.value for factor in self.factors), start=Fraction(1))

    @property
    def log(self) -> float:
        return log(self.probability)


def simulate(chain: MarkovChain, start: list[int], length: int, seed: int) -> Ints:
    """Continue `start` at random up to `length`, or until a context has no way out."""
    x = list(start)
    cumulative: dict[Context, Floats] = {}
    draws = np.random.default_rng(seed).random(length - len(start))
    for draw in draws.tolist():
        context = tuple(x[len(x) - chain.order :])
        if context not in cumulative:
            counts = chain.following(context).astype(float)
            cumulative[context] = shares(counts, chain.alpha).cumsum()
        total = cumulative[context][-1]
        if np.isnan(total):
            break
        state = cumulative[context].searchsorted(draw * total, "right")
        x.append(int(state))
    return np.array(x)


def running_shares(x: Ints, state: int) -> Floats:
    """Return the state's frequency among the first n symbols, for each n."""
    visits = np.cumsum(x == state)
    return np.asarray(visits / np.arange(1, len(x) + 1), float)


@dataclass(frozen=True)
class Future:
    """A chain's future is where it goes after some steps, and in the long run."""

    after: list[Number]  # each state's probability
    stationary: dict[str, Number]  # empty if there is not exactly one
    notes: list[Message]


def future(chain: MarkovChain, start: int, steps: int) -> Future:
    _, matrix = chain.moves()
    notes = []
    stationary = {}
    try:
        stationary = chain.stationary()
    except InputError as error:
        notes.append(error.message)
    absorbing = [state for i, state in enumerate(chain.states) if matrix[i, i] == 1]
    if absorbing:
        notes.append(
            Message("Absorbing, so never left once entered: {names}.", names=some(absorbing))
        )
    period = 1
    if stationary:
        [recurrent] = equilibrium.closed_classes(matrix)
        period = equilibrium.period(matrix, recurrent)
    if period > 1:
        notes.append(
            Message(
                "The chain has period {period}: the distribution after n steps can go round for "
                "ever, though the frequencies still settle.",
                period=period,
            )
        )
    after = equilibrium.after_steps(
        matrix, [Fraction(i == start) for i in range(len(matrix))], steps
    )
    stopped = 1 - float(sum(after))
    if stopped >= 0.0005:  # less would be written as 0.0%
        notes.append(
            Message(
                "Within n steps, {share:.1%} of the runs have stopped there, "
                "so the column sums to less than 1.",
                share=stopped,
            )
        )
    return Future(after, stationary, notes)


@dataclass(frozen=True)
class OrderScore:
    order: int
    parameters: int
    bits: float  # −log₂ of the held-out likelihood, per symbol
    generated: list[str]


def compare_orders(
    states: tuple[str, ...], x: Ints, alpha: Fraction, seed: int
) -> list[OrderScore]:
    """Score each order on the same unseen last fifth, and let it generate a sequence."""
    cut = int(len(x) * (1 - HELD_OUT))
    training = x[:cut]
    longest = max(ORDERS)
    held_out = x[max(0, cut - longest) :]  # with the context of its first symbol
    test_ngrams = windows(held_out, longest + 1)[:MOST_TESTED]
    training_ngrams = windows(training, longest + 1)
    if len(test_ngrams) < 2 or not len(training_ngrams):
        raise InputError(Message("The sequence is too short to hold a part out. Make it longer."))
    smoothing = alpha or Fraction(1)  # or else one unseen step would cost infinitely many bits
    scores = []
    for order in ORDERS:
        trained = MarkovChain.counted(states, training, order, smoothing)
        bits = _cross_entropy(trained, test_ngrams)
        chain = MarkovChain.counted(states, x, order, alpha)
        opening = training_ngrams[0, :order].tolist()
        generated = [states[state] for state in simulate(chain, opening, GENERATED, seed)]
        scores.append(OrderScore(order, chain.parameters, bits, generated))
    return scores


def _cross_entropy(chain: MarkovChain, ngrams: Ints) -> float:
    """Average the bits that the chain needs for the last symbol of each n-gram."""
    nats = []
    for *history, state in ngrams.tolist():
        context = tuple(history[len(history) - chain.order :])
        nats.append(-log(chain.step(context, state).value))
    return float(np.mean(nats)) / math.log(2)
