"""The probability of a sequence, simulation, and the comparison of a chain's orders."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.budget import digits_of, is_affordable
from explorer.models.algebra.potential import Potential
from explorer.models.algebra.ratio import Ratio, log
from explorer.models.markov.chain import Context, MarkovChain
from explorer.models.markov.symbols import windows
from explorer.tables.cells import Floats
from explorer.tables.column import Ints

ORDERS = (0, 1, 2)
HELD_OUT = 0.2  # the share of a sequence on which the orders are scored
MOST_TESTED = 2000  # symbols of that share
GENERATED = 30  # symbols that each order makes up


@dataclass(frozen=True)
class StatePath:
    """A sequence of states, with the factors of its probability p(x₁)·p(x₂|x₁)·…"""

    states: list[int]
    factors: list[Ratio]

    @staticmethod
    def of(chain: MarkovChain, states: list[int], start: Sequence[Ratio]) -> "StatePath":
        if not states:
            raise InputError(
                Message("Type a sequence of states, with no gaps, to see its probability.")
            )
        steps = [chain.step((previous,), state) for previous, state in pairwise(states)]
        return StatePath(states, [start[states[0]], *steps])

    @property
    def defined(self) -> bool:
        """Whether the product is defined: a 0/0 matters only if no zero comes before it."""
        for factor in self.factors:
            if not factor.numerator:
                return bool(factor.denominator)
        return True

    @property
    def probability(self) -> Potential:
        """The product, as a fraction or else as its logarithm."""
        values = [factor.value for factor in self.factors]
        if is_affordable(len(values), sum(digits_of([value]) for value in values)):
            return Potential.exact((), math.prod(values))
        return Potential((), np.asarray(math.fsum(map(log, values))))


def simulate(chain: MarkovChain, start: list[int], length: int, seed: int) -> Ints:
    """Continue `start` at random up to `length`, or until a context has no way out."""
    x = list(start)
    cumulative: dict[Context, Floats] = {}
    draws = np.random.default_rng(seed).random(length - len(start))
    for draw in draws.tolist():
        context = tuple(x[len(x) - chain.order :])
        if context not in cumulative:
            cumulative[context] = chain.next_probabilities(context).cumsum()
        total = cumulative[context][-1]
        if np.isnan(total):
            break
        state = cumulative[context].searchsorted(draw * total, "right")
        x.append(int(state))
    return np.array(x)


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
