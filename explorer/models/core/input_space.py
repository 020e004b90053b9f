"""The whole of a classifier on categories: every input, and the sums over them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.budget import digits_of, is_affordable
from explorer.models.core.answer import Answer, Number
from explorer.models.core.decision import winners
from explorer.models.core.losses import Losses
from explorer.tables.table import abbreviated_list

if TYPE_CHECKING:
    from explorer.models.core.classifier import Classifier

MOST_JOINTS = 4096  # inputs × classes
MOST_AVERAGED = 1024  # the same where each joint is a mean of products, as under AODE
TOLERANCE = 1e-6  # by which a distribution may miss a sum of 1


@dataclass(frozen=True)
class Input:
    """One combination of the features' values."""

    values: tuple[str, ...]
    joints: tuple[Number, ...]  # p(x, y), by class
    best: tuple[str, ...]  # several classes on a tie, and none if the input cannot occur

    @property
    def error(self) -> Number:
        """p(x, the decision is wrong), which is the same however a tie is broken."""
        return sum(sorted(self.joints)[:-1], Fraction(0))


@dataclass(frozen=True)
class Choice:
    """The actions at one input."""

    losses: tuple[Number, ...]  # Σ λ(a, y) · p(x, y), by action
    best: tuple[str, ...]

    @property
    def least(self) -> Number:
        return min(self.losses)

    @staticmethod
    def of(joints: Sequence[Number], losses: Losses) -> "Choice":
        weighted = tuple(
            sum(cost * p for cost, p in zip(costs, joints, strict=True)) for costs in losses.costs
        )
        scores = np.array(joints)
        if scores.dtype != object:
            with np.errstate(divide="ignore"):
                scores = np.log(scores)
        wins = winners(scores[:, None], losses)[:, 0]
        return Choice(weighted, tuple(losses.actions[a] for a in np.flatnonzero(wins)))


@dataclass(frozen=True)
class Decisions:
    """The least-risk action at each input, and without seeing any feature."""

    by_input: list[Choice]
    without_features: Choice

    @property
    def expected_loss(self) -> Number:
        return sum(choice.least for choice in self.by_input)

    @property
    def value_of_information(self) -> Number:
        """The expected loss that the features save. Summed by input, it is never below 0."""
        blind = self.without_features.losses.index(self.without_features.least)
        return sum(choice.losses[blind] - choice.least for choice in self.by_input)


@dataclass(frozen=True, eq=False)
class InputSpace:
    """Every input of a model, with its joint probabilities."""

    features: tuple[str, ...]
    classes: tuple[str, ...]
    inputs: list[Input]
    most_inputs: int  # that a model like this one may have

    @staticmethod
    def of(model: "Classifier") -> "InputSpace":
        """Answer every input. Raise InputError unless the model gives each one a probability."""
        values = _values(model)
        first = model.answer({name: listed[0] for name, listed in values.items()})
        values = {name: listed for name, listed in values.items() if name in first.given}
        most = (MOST_AVERAGED if first.summands else MOST_JOINTS) // len(model.classes)
        _check_size(math.prod(map(len, values.values())), len(model.classes), most)
        inputs = [
            _input(x, model.answer(dict(zip(values, x, strict=True))))
            for x in product(*values.values())
        ]
        return InputSpace(tuple(values), model.classes, _within_budget(inputs), most)

    @property
    def error_rate(self) -> Number:
        return sum(x.error for x in self.inputs)

    @cached_property
    def prior(self) -> list[Number]:
        """p(y), as the sum of each class's joint probabilities."""
        return [sum(joints) for joints in zip(*(x.joints for x in self.inputs), strict=True)]

    def decisions(self, losses: Losses) -> Decisions:
        by_input = [Choice.of(x.joints, losses) for x in self.inputs]
        return Decisions(by_input, Choice.of(self.prior, losses))


def _values(model: "Classifier") -> dict[str, tuple[str, ...]]:
    """Return each feature's values, once it is sure that their probabilities sum to 1."""
    if model.answer({}).is_learnt:
        raise InputError(
            Message(
                "This model learns only p(y|x), so it does not say how probable an input is. "
                "Use Naive Bayes, TAN or AODE, or measure its error by cross-validation."
            )
        )
    tables = model.counted
    if others := [name for name in model.features_in_use if name not in tables]:
        raise InputError(
            Message(
                "Inputs can be listed only if every feature is a category, and these are not: "
                "{names}. Discretise them, or leave them out.",
                names=abbreviated_list(others),
            )
        )
    _check_sum("p(y)", np.exp(model.log_prior).sum())
    for name, table in tables.items():
        totals = np.exp(table.logs(model.alpha)).sum(axis=1)
        for label, total in zip(model.classes, totals, strict=True):
            _check_sum(f"p({name} | y={label})", total)
    return {name: table.values for name, table in tables.items() if table.values}


def _check_sum(name: str, total: float) -> None:
    if abs(total - 1) > TOLERANCE:
        raise InputError(
            Message(
                "{name} sums to {total:.6g}. To sum over every input, give the probability of "
                "every value, so that they sum to 1.",
                name=name,
                total=float(total),
            )
        )


def _check_size(inputs: int, classes: int, most: int) -> None:
    if inputs > most:
        raise InputError(
            Message(
                "This model has {count} inputs, and with {classes:,} classes the limit is "
                "{most:,}. Use fewer features, or measure its error by cross-validation.",
                count=f"{inputs:,}" if inputs < 10**12 else "> 10¹²",
                classes=classes,
                most=most,
            )
        )


def _input(values: tuple[str, ...], answer: Answer) -> Input:
    if answer.undefined:
        raise InputError(
            Message(
                "The input ({values}) has a factor of 0/0, and so no probability. Raise α above 0.",
                values=abbreviated_list(values),
            )
        )
    return Input(values, tuple(answer.joint.values()), answer.best)


def _within_budget(inputs: list[Input]) -> list[Input]:
    """Turn every joint into a float, unless all are fractions whose sums fit the budget."""
    joints = [p for x in inputs for p in x.joints]
    fractions = [p for p in joints if isinstance(p, Fraction)]
    if len(fractions) == len(joints) and is_affordable(len(joints), digits_of(fractions)):
        return inputs
    return [replace(x, joints=tuple(map(float, x.joints))) for x in inputs]
