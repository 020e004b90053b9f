"""Exercises on the probability of a path through a Markov chain, counted or given."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.mistakes import Mistake
from explorer.models.core.notation import subscript
from explorer.models.core.steps import GIVEN, WorkedStep, counted, product_of, smoothing_mistakes
from explorer.models.markov.chain import MarkovChain
from explorer.models.markov.sequences import StatePath
from explorer.models.markov.symbols import Sequences
from explorer.tables.column import MISSING
from explorer.teaching.exercise import Card, Exercise, below, check_length, one_of, printed, rows_of

LENGTH = 16
LISTED_SYMBOLS = 60  # beyond which a question gives the counts
MOST_STATES = 12


def counted_chain(random: Random) -> Exercise:
    """Draw a sequence, and ask for the probability of three consecutive symbols of it."""
    sequence = [one_of(random, "ABC") for _ in range(LENGTH)]
    start = below(random, 13)
    while len(set(sequence[start : start + 3])) < 2:
        sequence[start] = one_of(random, "ABC")
    chain, asked = MarkovChain.fit(sequence), sequence[start : start + 3]
    states = list(map(chain.states.index, asked))
    steps = _path_steps(chain, states, _counted_start(chain, states[0]), " ".join(asked))
    task = Message(
        "Fit a first-order Markov chain to this sequence, and find the probability of {path}.",
        path=" ".join(asked),
    )
    convention = Message("Take p(x₁) as the symbol's share of the whole sequence. Do not smooth.")
    return Exercise(task, steps, sequence=sequence, conventions=[convention])


def along_path(
    chain: MarkovChain, path: StatePath, sequences: Sequences | None, counts_start: bool
) -> Exercise:
    """Make the exercise on a path. `sequences` are those from which the chain was counted."""
    check_length(len(path.states) + 1, Message("Shorten the path."))
    if not all(factor.denominator for factor in path.factors):
        raise InputError(
            Message("Nothing ever follows one of the path's states. Change the path, or raise α.")
        )
    names = [chain.states[state] for state in path.states]
    task = Message("Find the probability of the path x = {path}.", path=" → ".join(names))
    first, conventions = _counted_start(chain, path.states[0]), []
    if not counts_start:
        conventions.append(
            Message("It is given that {start}.", start=f"{first.name} = {printed(path.factors[0])}")
        )
        given = Ratio.given(path.factors[0].value, printed(path.factors[0]))
        first = counted(first.name, GIVEN, given, {})
    steps = _path_steps(chain, path.states, first, "x")
    if sequences is None:
        return Exercise(task, steps, cards=[matrix_card(chain)], conventions=conventions)
    if chain.alpha:
        conventions.append(
            Message("Smooth the counts with α = {alpha}.", alpha=printed(chain.alpha))
        )
    else:
        conventions.append(Message("Do not smooth: α = 0."))
    codes = sequences.codes
    if len(codes) > LISTED_SYMBOLS or (codes == MISSING).any():
        return Exercise(
            task, steps, cards=_count_cards(chain, counts_start), conventions=conventions
        )
    if counts_start:
        conventions.append(Message("Take p(x₁) as the symbol's share of the whole sequence."))
    conventions.insert(0, Message("Count a first-order Markov chain from this sequence."))
    sequence = [chain.states[code] for code in codes]
    return Exercise(task, steps, sequence=sequence, conventions=conventions)


def transitions_of(chain: MarkovChain) -> list[list[Ratio]]:
    """List the rows of the transition matrix, or refuse one that is too large to print."""
    if len(chain.states) > MOST_STATES:
        raise InputError(
            Message("A question takes at most {most} states. Merge some.", most=MOST_STATES)
        )
    states = range(len(chain.states))
    return [[chain.step((i,), j) for j in states] for i in states]


def matrix_card(chain: MarkovChain, rows: Sequence[Sequence[Ratio]] = ()) -> Card:
    return transition_card(Message("Transitions"), chain.states, rows or transitions_of(chain))


def transition_card(title: str, states: Sequence[str], rows: Sequence[Sequence[Ratio]]) -> Card:
    leaving = [Message("from {state}", state=state) for state in states]
    entering = tuple(Message("to {state}", state=state) for state in states)
    return Card(title, entering, rows_of(leaving, rows))


def _count_cards(chain: MarkovChain, counts_start: bool) -> list[Card]:
    counts = [[Ratio(ratio.count, 1) for ratio in row] for row in transitions_of(chain)]
    pairs = transition_card(Message("Counted transitions"), chain.states, counts)
    starts = (Message("count"), *map(str, chain.starts))
    first = Card(Message("Counts for p(x₁)"), chain.states, (starts,))
    return [first, pairs] if counts_start else [pairs]


def _counted_start(chain: MarkovChain, state: int) -> WorkedStep:
    hint = Message("Count this symbol, and divide by the length of the sequence.")
    ratio = chain.start(state)
    mistakes: dict[Mistake, Ratio] = {"equal starts": Ratio(1, len(chain.states))}
    if ratio.alpha:
        hint = Message("Add α to this count, and α for each state to the total.")
        mistakes |= smoothing_mistakes(ratio)
    return counted(f"p(x₁={chain.states[state]})", hint, ratio, mistakes)


def _path_steps(
    chain: MarkovChain, states: Sequence[int], first: WorkedStep, path: str
) -> list[WorkedStep]:
    steps = [first]
    for n, (a, b) in enumerate(pairwise(states), 1):
        before, after = (
            f"x{subscript(n)}={chain.states[a]}",
            f"x{subscript(n + 1)}={chain.states[b]}",
        )
        steps.append(_transition(f"p({after} | {before})", chain, a, b))
    parts = [step.name for step in steps]
    hint = Message("Multiply all the factors, the first one too.")
    return [*steps, product_of(f"p({path})", hint, parts, {"no start": parts[1:]})]


def _transition(name: str, chain: MarkovChain, a: int, b: int) -> WorkedStep:
    """Make the step for one transition probability, with its common mistakes."""
    ratio, backwards = chain.step((a,), b), chain.step((b,), a)
    if chain.given is not None:
        hint = Message("Take the row of the earlier state, and the column of the later one.")
        return counted(name, hint, ratio, {"transposed": backwards})
    mistakes: dict[Mistake, Ratio] = {
        "all pairs": replace(ratio, total=int(chain.counts.sum())),
        "pair reversed": backwards,
        "pairs into": replace(ratio, total=int(chain.counts[:, b].sum())),
        "last symbol": replace(ratio, total=int(chain.starts[a])),
        "no memory": chain.start(b),
    }
    hint = Message("Of the pairs that begin with the condition, count those that go on this way.")
    if ratio.alpha:
        hint = Message("Add α to this count, and α for each state to the total.")
        mistakes |= smoothing_mistakes(ratio)
    return counted(name, hint, ratio, mistakes)
