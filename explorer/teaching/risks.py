"""Exercises on minimum risk: a classification goes on to each action's expected loss."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.core.losses import Losses
from explorer.models.core.mistakes import Mistake
from explorer.models.core.steps import SHARE, Rule, WorkedStep, posterior_of
from explorer.models.given.losses import TypedAction, TypedLosses
from explorer.models.given.typed import TypedFeature, TypedModel
from explorer.teaching.classifying import from_given
from explorer.teaching.exercise import (
    Card,
    Exercise,
    below,
    check_length,
    one_of,
    printed,
    rows_of,
    some_of,
    tenths,
)
from explorer.teaching.formulas import TIE, Products, best_step, given, sum_of_products

DECISION = "decision"


def with_losses(exercise: Exercise, typed: TypedLosses | None) -> Exercise:
    """Go on from a classification to the action of least risk, if there are losses."""
    labels = exercise.classes
    if not (typed and typed.is_about(labels)):
        return exercise
    losses = typed.read(labels)
    if losses is None:
        raise InputError(Message("The losses are not ready. Fill in every one, or remove them."))
    steps = _with_every_posterior([s for s in exercise.steps if s.name != DECISION], labels)
    risks = [_risk_step(losses, a, labels) for a in range(len(losses.actions))]
    steps += [*risks, _action_step(losses, labels, [risk.name for risk in risks])]
    check_length(len(steps), Message("Use fewer actions, classes or features."))
    costs = [[given(cost) for cost in row] for row in losses.costs]
    card = Card(
        Message("Losses: an action in each row"),
        tuple(f"y={label}" for label in labels),
        rows_of(losses.actions, costs),
    )
    task = Message("{task} Then choose the action of least risk.", task=exercise.task)
    return replace(exercise, task=task, steps=steps, cards=[*exercise.cards, card])


def _posterior(label: str) -> str:
    return f"p(y={label} | x)"


def _with_every_posterior(steps: list[WorkedStep], labels: Sequence[str]) -> list[WorkedStep]:
    """Add the second of two posteriors, which a classification alone does not ask for."""
    if any(step.name == _posterior(labels[-1]) for step in steps):
        return steps
    first, products = _posterior(labels[0]), [f"p(x, y={label})" for label in labels]
    second = posterior_of(_posterior(labels[-1]), SHARE, products[-1], products)
    by_complement = replace(second, shortcut=lambda v: 1 - v[first], uses=(*second.uses, first))
    return [*steps, by_complement]


def _risk_step(losses: Losses, a: int, labels: Sequence[str]) -> WorkedStep:
    def weighted(costs: Sequence[Fraction], weight: str) -> Products:
        pairs = zip(costs, labels, strict=True)
        return [[given(cost), weight.format(label)] for cost, label in pairs]

    costs = losses.costs[a]
    mistaken: dict[Mistake, Products] = {
        "prior for posterior": weighted(costs, "p(y={})"),
        "unnormalised": weighted(costs, "p(x, y={})"),
    }
    if len(losses.actions) == len(labels):
        column = [row[a] for row in losses.costs]
        mistaken["losses transposed"] = weighted(column, _posterior("{}"))
    hint = Message("Multiply this action's loss in each class by that class's posterior, and add.")
    name = f"R({losses.actions[a]} | x)"
    return sum_of_products(name, hint, weighted(costs, _posterior("{}")), mistaken)


def _action_step(losses: Losses, labels: Sequence[str], risks: list[str]) -> WorkedStep:
    posteriors = [_posterior(label) for label in labels]
    mistakes: dict[Mistake, Rule] = {"largest risk": best_step(risks, max)}
    if losses.actions[: len(labels)] == tuple(labels):
        mistakes["most probable"] = best_step(posteriors)
    return WorkedStep(
        DECISION,
        Message("Choose the action whose risk is smallest."),
        best_step(risks, min),
        mistakes,
        (*risks, *posteriors),
        title=Message("Best action"),
        choices=(*losses.actions, TIE),
    )


def costly_mistakes(random: Random) -> Exercise:
    """Draw two classes with unequal losses, which overturn the decision in half of the draws."""
    overturns = bool(below(random, 2))
    while True:
        exercise = _random_problem(random)
        values = exercise.values()
        first, second = (values[_posterior(label)] for label in exercise.classes)
        is_tied = first == second or values[DECISION] == len(exercise.classes)
        if not is_tied and (values[DECISION] != (second > first)) == overturns:
            return exercise


def _random_problem(random: Random) -> Exercise:
    """Draw a prior, one test and the losses. Links rely on the order of these draws."""
    prior = one_of(random, tenths(1, 4) + tenths(6, 9))
    positive = some_of(random, tenths(1, 9), 2)
    false_alarm, miss = some_of(random, range(1, 11), 2)
    rows = (tuple(map(printed, positive)), ("", ""))
    feature = TypedFeature("x", "table", ("1", "0"), rows, asked=str(below(random, 2)))
    model = TypedModel(("A", "B"), (printed(prior), ""), (feature,))
    actions = (
        TypedAction("A", {"A": "0", "B": str(miss)}),
        TypedAction("B", {"A": str(false_alarm), "B": "0"}),
    )
    return with_losses(from_given(model), TypedLosses(actions))
