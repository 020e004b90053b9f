"""An exercise on a Markov chain that is counted from a sequence."""

from dataclasses import replace
from random import Random

from explorer.locales import Message
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.mistakes import Mistake
from explorer.models.core.steps import WorkedStep, counted, product_of
from explorer.models.markov.chain import MarkovChain
from explorer.teaching.exercise import Exercise, below, one_of

LENGTH = 16


def counted_chain(random: Random) -> Exercise:
    """Draw a sequence, and ask for the probability of three consecutive symbols of it."""
    sequence = [one_of(random, "ABC") for _ in range(LENGTH)]
    start = below(random, 13)
    while len(set(sequence[start : start + 3])) < 2:
        sequence[start] = one_of(random, "ABC")
    chain, asked = MarkovChain.fit(sequence), sequence[start : start + 3]
    first, second, third = asked
    hint = Message("Count this symbol, and divide by the length of the sequence.")
    mistakes: dict[Mistake, Ratio] = {"equal starts": Ratio(1, len(chain.states))}
    steps = [
        counted(f"p(x₁={first})", hint, chain.start(chain.states.index(first)), mistakes),
        _transition(f"p(x₂={second} | x₁={first})", chain, first, second),
        _transition(f"p(x₃={third} | x₂={second})", chain, second, third),
    ]
    parts, path = [step.name for step in steps], " ".join(asked)
    hint = Message("Multiply all the factors, the first one too.")
    steps.append(product_of(f"p({path})", hint, parts, {"no start": parts[1:]}))
    task = Message(
        "Fit a first-order Markov chain to this sequence, and find the probability of {path}.",
        path=path,
    )
    convention = Message("Take p(x₁) as the symbol's share of the whole sequence. Do not smooth.")
    return Exercise(task, steps, sequence=sequence, conventions=[convention])


def _transition(name: str, chain: MarkovChain, before: str, after: str) -> WorkedStep:
    """Make the step for one transition probability, with its common mistakes."""
    a, b = chain.states.index(before), chain.states.index(after)
    ratio = chain.step((a,), b)
    mistakes: dict[Mistake, Ratio] = {
        "all pairs": replace(ratio, total=LENGTH - 1),
        "pair reversed": chain.step((b,), a),
        "pairs into": replace(ratio, total=int(chain.counts[:, b].sum())),
        "last symbol": replace(ratio, total=int(chain.starts[a])),
        "no memory": chain.start(b),
    }
    hint = Message("Of the pairs that begin with the condition, count those that go on this way.")
    return counted(name, hint, ratio, mistakes)
