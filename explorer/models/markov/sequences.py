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
from explorer.models.markov.chain import MarkovChain, symbols, windows
from explorer.tables.cells import Floats, category_key
from explorer.tables.column import MISSING, Categories, Ints
from explorer.tables.table import some

ORDERS = (0, 1, 2)
HELD_OUT, MOST_TESTED = 0.2, 2000
GENERATED = 30


def split(text: str, by_character: bool) -> Categories:
    return symbols(text if by_character else re.findall(r"[^\s,，、]+", text.replace("？", "?")))


def parse_matrix(text: str) -> MarkovChain:
    """A line for each state: its name, a colon, then where it goes, in the lines' order."""
    lines = [line.replace("：", ":").rpartition(":") for line in text.splitlines() if line.strip()]
    rows = [re.findall(r"[^\s,，]+", cells) for _, _, cells in lines]
    for number, ((name, _, _), row) in enumerate(zip(lines, rows, strict=True), 1):
        if not name.strip() or len(row) != len(lines):
            raise InputError(
                Message(
                    "Line {line} needs a name, a colon and {count} probabilities, "
                    "one for each state.",
                    line=number,
                    count=len(lines),
                )
            )
    names = [name.strip() for name, _, _ in lines]
    return MarkovChain.from_matrix(pd.DataFrame(rows, pd.Index(names), names))


@dataclass(frozen=True)
class StatePath:
    """A sequence under a chain of first order: p(x₁)·p(x₂|x₁)·…"""

    states: list[int]
    factors: list[Ratio]

    @staticmethod
    def of(chain: MarkovChain, asked: Categories) -> "StatePath":
        known = {category_key(state): s for s, state in enumerate(chain.states)}
        if strange := [value for value in asked.values if category_key(value) not in known]:
            raise InputError(
                Message(
                    "“{value}” is not a state. Choose from: {states}.",
                    value=strange[0],
                    states=some(chain.states),
                )
            )
        if not len(asked.codes) or (asked.codes == MISSING).any():
            raise InputError(
                Message("Type a sequence of states, with no gaps, to see its probability.")
            )
        x = [known[category_key(asked.values[code])] for code in asked.codes]
        return StatePath(x, [chain.start(x[0]), *(chain.step((a,), b) for a, b in pairwise(x))])

    @property
    def defined(self) -> bool:
        """A 0/0 matters only if the path can get that far."""
        return next((bool(f.denominator) for f in self.factors if not f.numerator), True)

    @property
    def probability(self) -> Fraction:
        return math.prod((factor.value for factor in self.factors), start=Fraction(1))

    @property
    def log(self) -> float:
        return log(self.probability)


def simulate(chain: MarkovChain, start: list[int], length: int, seed: int) -> Ints:
    """It stops early at a context with no way out."""
    x, thresholds = list(start), {}
    for chance in np.random.default_rng(seed).random(length - len(start)).tolist():
        context = tuple(x[len(x) - chain.order :])
        if context not in thresholds:
            thresholds[context] = shares(chain.after(context).astype(float), chain.alpha).cumsum()
        if np.isnan(total := thresholds[context][-1]):
            break
        x.append(int(thresholds[context].searchsorted(chance * total, "right")))
    return np.array(x)


def running_shares(x: Ints, state: int) -> Floats:
    return np.asarray(np.cumsum(x == state) / np.arange(1, len(x) + 1), float)


@dataclass(frozen=True)
class Future:
    after: list[Number]
    stationary: dict[str, Number]  # empty if there is not exactly one
    notes: list[Message]


def future(chain: MarkovChain, start: int, steps: int) -> Future:
    matrix, notes, stationary = chain.moves()[1], [], {}
    try:
        stationary = chain.stationary()
    except InputError as error:
        notes.append(error.message)
    if absorbing := [state for s, state in enumerate(chain.states) if matrix[s, s] == 1]:
        notes.append(
            Message("Absorbing, so never left once entered: {names}.", names=some(absorbing))
        )
    if (
        stationary
        and (period := equilibrium.period(matrix, equilibrium.closed_classes(matrix)[0])) > 1
    ):
        notes.append(
            Message(
                "The chain has period {period}: the distribution after n steps can go round for "
                "ever, though the frequencies still settle.",
                period=period,
            )
        )
    after = equilibrium.after_steps(matrix, start, steps)
    if (stopped := 1 - float(sum(after))) > 1e-9:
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
    """Each order is scored on the same unseen last fifth, so it must be smoothed."""
    cut, longest = int(len(x) * (1 - HELD_OUT)), max(ORDERS)
    tests, opening = (
        windows(x[max(0, cut - longest) :], longest + 1)[:MOST_TESTED],
        windows(x[:cut], longest + 1),
    )
    if len(tests) < 2 or not len(opening):
        raise InputError(Message("The sequence is too short to hold a part out. Make it longer."))
    orders = []
    for order in ORDERS:
        trained = MarkovChain.counted(states, x[:cut], order, alpha or Fraction(1))
        nats = [
            -log(trained.step(tuple(run[longest - order : -1]), run[-1]).value)
            for run in tests.tolist()
        ]
        whole = MarkovChain.counted(states, x, order, alpha)
        made = simulate(whole, opening[0, :order].tolist(), GENERATED, seed)
        bits = float(np.mean(nats)) / math.log(2)
        orders.append(OrderScore(order, whole.parameters, bits, [states[s] for s in made]))
    return orders
