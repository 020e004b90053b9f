"""Exercises on where a Markov chain goes: after n steps, in the long run, and until it ends."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.answer import Number
from explorer.models.core.mistakes import Mistake
from explorer.models.core.notation import subscript
from explorer.models.core.steps import Rule, WorkedStep, adding, always, sum_of
from explorer.models.markov.absorption import Absorption
from explorer.models.markov.chain import MarkovChain
from explorer.models.markov.future import long_run_of
from explorer.teaching.chains import matrix_card, transitions_of
from explorer.teaching.exercise import Card, Exercise, check_length, check_sizes, rows_of
from explorer.teaching.formulas import Operand, Products, given, sum_of_products

Rows = list[list[Ratio]]


def after_steps(chain: MarkovChain, start: Sequence[Ratio], count: int) -> Exercise:
    """Ask for the distribution after each step, and for the stationary one if there is just one."""
    rows, fix = _matrix(chain), Message("Ask for fewer steps.")
    check_length(len(rows) * (count + 1), fix)
    steps = list(_stepping(chain.states, rows, start, count))
    long_run = long_run_of(chain, [ratio.value for ratio in start])
    if long_run.shares and not long_run.depends_on_start:
        steps += _stationary(chain.states, long_run.shares)
        task = Message(
            "Find the distribution after n = {count} steps, and the stationary distribution π.",
            count=count,
        )
    else:
        task = Message("Find the distribution after n = {count} steps.", count=count)
    if not steps:
        raise InputError(Message("There is nothing to work out. Raise the number of steps, n."))
    cards = [Card("p(x₁)", chain.states, rows_of([""], [start])), matrix_card(chain, rows)]
    exercise = Exercise(task, steps, cards=cards)
    check_sizes(exercise, fix)
    return exercise


def until_absorbed(chain: MarkovChain, found: Absorption, start: Sequence[Ratio]) -> Exercise:
    """Ask how long a run lasts and where it ends, from each transient state that may be first."""
    rows = _matrix(chain)
    possible = [name for name, p in zip(chain.states, start, strict=True) if p.value]
    firsts = [name for name in possible if name in found.steps] or list(found.steps)
    if not firsts:
        raise InputError(Message("Every state is absorbing. Give one a way to another."))
    steps = [step for first in firsts for step in _absorbing(chain.states, rows, found, first)]
    fix = Message("Start from one state.")
    check_length(len(steps), fix)
    task = Message(
        "Find how long a run from {states} lasts on average, and where it ends.",
        states=", ".join(firsts),
    )
    convention = Message(
        "N(i, j) is the expected number of visits to j from i, counting the start. "
        "t(i) is the expected number of steps, and B(i, j) the probability of ending in j."
    )
    exercise = Exercise(task, steps, cards=[matrix_card(chain, rows)], conventions=[convention])
    check_sizes(exercise, fix)
    return exercise


def _matrix(chain: MarkovChain) -> Rows:
    """Return the transitions. A run that reaches a state with no way out stays there."""
    return [
        [ratio if ratio.denominator else given(int(i == j)) for j, ratio in enumerate(row)]
        for i, row in enumerate(transitions_of(chain))
    ]


def _stepping(
    states: Sequence[str], rows: Rows, start: Sequence[Ratio], count: int
) -> Iterator[WorkedStep]:
    def paired(shares: Sequence[Operand], moves: Sequence[Ratio]) -> Products:
        return list(zip(shares, moves, strict=True))

    hint = Message("Multiply each state's last probability by its transition to here, and add.")
    before: Sequence[Operand] = start
    for n in range(2, count + 2):
        names = [f"p(x{subscript(n)}={state})" for state in states]
        for j, name in enumerate(names):
            into = [row[j] for row in rows]
            mistaken: dict[Mistake, Products] = {
                "transposed": paired(before, rows[j]),
                "same state": [[before[j], into[j]]],
                "one step": paired(start, into),
            }
            yield sum_of_products(name, hint, paired(before, into), mistaken)
        before = names


def _stationary(states: Sequence[str], shares: Sequence[Number]) -> list[WorkedStep]:
    hint = Message("Solve π = πP, together with Σπ = 1.")
    # The rows sum to 1, so Pπ = π has the uniform solution.
    mistakes: dict[Mistake, Rule] = {"transposed": always(Fraction(1, len(states)))}
    *first, last = (
        WorkedStep(f"π({state})", hint, always(share), mistakes)
        for state, share in zip(states, shares, strict=True)
    )
    others = tuple(step.name for step in first)
    return [*first, replace(last, shortcut=lambda v: 1 - adding(others)(v), uses=others)]


def _absorbing(
    states: Sequence[str], rows: Rows, found: Absorption, first: str
) -> Iterator[WorkedStep]:
    visits = {state: f"N({first}, {state})" for state in found.visits[first]}
    hint = Message("N is the inverse of I − Q, where Q holds the steps between transient states.")
    for state, value in found.visits[first].items():
        mistakes: dict[Mistake, Rule] = {
            "start not counted": always(value - (state == first)),
            "transposed": always(found.visits[state][first]),
        }
        yield WorkedStep(visits[state], hint, always(value), mistakes)
    total = sum_of(f"t({first})", Message("Add this row of N."), list(visits.values()))
    yield replace(total, mistakes={"start not counted": lambda values: total.rule(values) - 1})
    hint = Message("Multiply the visits to each state by its transition to this end, and add.")
    for end in found.probabilities[first]:
        into = {state: rows[states.index(state)][states.index(end)] for state in visits}
        products: Products = [(visits[state], into[state]) for state in visits]
        yield sum_of_products(
            f"B({first}, {end})", hint, products, {"direct only": [[into[first]]]}
        )
