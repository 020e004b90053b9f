"""Exercises on GDA: from the means and covariances to the densities at a point, and its class."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.classifiers.gda import GDA
from explorer.models.core.answer import Number
from explorer.models.core.mistakes import Mistake
from explorer.models.core.steps import SHARE, WorkedStep, posterior_of, product_of
from explorer.models.factors.moments import FEW_COLUMNS, Numbers, inverted
from explorer.models.given.gaussians import TypedClass, TypedGaussians
from explorer.teaching.exercise import (
    Exercise,
    below,
    check_length,
    check_sizes,
    one_of,
    printed,
    tenths,
)
from explorer.teaching.formulas import TIE, Function, Operand, best_step, computed, given, rule_of
from explorer.teaching.gda_parameters import Matrix, parameters_of
from explorer.teaching.risks import DECISION

Point = Mapping[str, Fraction]
Distance = Callable[[Numbers, Numbers, Number], Number]  # of x − μ, Σ and |Σ|
FEWER = Message("Use fewer classes or features.")
NEAREST, FARTHEST = Fraction(1, 4), 8  # D², in a generated exercise


def at_point(model: GDA, point: Point, name: Message) -> Exercise:
    """Make the exercise that classifies a point. `name` is the model's."""
    _check(model, point)
    found = parameters_of(model, list(point))
    x, labels = [given(value) for value in point.values()], model.classes
    steps, is_shared = list(found.steps), len(found.covariances) == 1
    for k, label in enumerate(labels):
        covariance = found.covariances[0 if is_shared else k]
        determinant: Operand = covariance[0][0]
        if len(x) > 1:
            determinant = "|Σ|" if is_shared else f"|Σ(y={label})|"
            if not (is_shared and k):
                steps.append(_determinant_step(determinant, covariance))
        distance, density = f"D²(y={label})", f"p(x | y={label})"
        hint = Message("Multiply the prior by the density.")
        steps += [
            _distance_step(distance, x, found.means[k], covariance, determinant),
            _density_step(density, distance, determinant, len(x)),
            product_of(
                f"p(x, y={label})", hint, [f"p(y={label})", density], {"no prior": [density]}
            ),
        ]
    steps += _deciding_steps(labels)
    check_length(len(steps), FEWER)
    query = ", ".join(f"{column}={printed(value)}" for column, value in zip(point, x, strict=True))
    meaning = Message("D² = (x − μ)ᵀΣ⁻¹(x − μ) is the squared Mahalanobis distance.")
    exercise = Exercise(
        Message("Classify {query} by {model}.", query=query, model=name),
        steps,
        found.table,
        cards=found.cards,
        conventions=[*found.conventions, meaning],
        classes=labels,
    )
    check_sizes(exercise, Message("Choose a point nearer to the classes."))
    return exercise


def _check(model: GDA, point: Point) -> None:
    if not (model.factors and point):
        raise InputError(Message("The query has no number that the model knows. Give it one."))
    if len(point) > FEW_COLUMNS:
        raise InputError(
            Message(
                "A question on GDA takes at most {most} features. Leave some unknown.",
                most=FEW_COLUMNS,
            )
        )
    check_length(4 * len(model.classes), FEWER)
    [factor] = model.factors
    if factor.marginal(np.array([factor.columns.index(name) for name in point])).is_singular:
        raise InputError(
            Message(
                "Σ has no inverse, because a column follows exactly from the others. Ignore that "
                "column to see the steps."
            )
        )


def _deciding_steps(labels: Sequence[str]) -> list[WorkedStep]:
    products = [f"p(x, y={label})" for label in labels]
    densities = [f"p(x | y={label})" for label in labels]
    asked = labels[:1] if len(labels) == 2 else labels  # the second is only 1 − the first
    posteriors = [posterior_of(f"p(y={y} | x)", SHARE, f"p(x, y={y})", products) for y in asked]
    decision = WorkedStep(
        DECISION,
        Message("Choose the class whose product is largest."),
        best_step(products),
        {"no prior": best_step(densities)},
        (*products, *densities),
        title=Message("Predicted class"),
        choices=(*labels, TIE),
    )
    return [*posteriors, decision]


def _square(entries: Sequence[Number]) -> Numbers:
    return np.array(entries, object).reshape(math.isqrt(len(entries)), -1)


def _determinant_step(name: str, covariance: Matrix) -> WorkedStep:
    def determinant(*entries: Number) -> Number:
        return inverted(_square(entries))[1]

    mistakes: dict[Mistake, Function] = {
        "diagonal": lambda *entries: math.prod(np.diag(_square(entries)))
    }
    template, hint = "", Message("Find the determinant of Σ.")
    if len(covariance) == 2:
        template = "{0} × {3} − {1} × {2}"
        hint = Message("Multiply along each diagonal of Σ, and subtract the second product.")
        mistakes["determinant added"] = lambda a, b, c, d: a * d + b * c
    operands = [entry for row in covariance for entry in row]
    return computed(name, hint, template, operands, determinant, mistakes)


def _distance_step(
    name: str,
    x: Sequence[Operand],
    mean: Sequence[Operand],
    covariance: Matrix,
    determinant: Operand,
) -> WorkedStep:
    size = len(x)

    def of(distance: Distance) -> Function:
        def function(*numbers: Number) -> Number:
            offset = np.array(numbers[:size], object) - numbers[size : 2 * size]
            return distance(offset, _square(numbers[2 * size : -1]), numbers[-1])

        return function

    wrong: dict[Mistake, Distance] = {
        "no inverse": lambda offset, sigma, _: offset @ sigma @ offset,
        "euclidean": lambda offset, *_: offset @ offset,
        "unsquared": lambda *parts: math.sqrt(math.fabs(_mahalanobis(*parts))),
    }
    template, hint = "", Message("Invert Σ, and multiply it on both sides by x − μ.")
    if size == 1:
        template, hint = "({0} − {1})² ÷ ({2})", Message("Square x − μ, and divide by σ².")
    else:
        wrong["diagonal"] = lambda offset, sigma, _: offset @ (offset / np.diag(sigma))
    if size == 2:
        a, b = "({0} − {2})", "({1} − {3})"
        template = f"({{7}} × {a}² − 2 × {{5}} × {a}{b} + {{4}} × {b}²) ÷ ({{8}})"
        wrong["cross sign"] = partial(_mahalanobis, cross=-1)
        wrong["cross once"] = partial(_mahalanobis, cross=Fraction(1, 2))
    operands = [*x, *mean, *(entry for row in covariance for entry in row), determinant]
    mistakes = {mistake: of(distance) for mistake, distance in wrong.items()}
    step = computed(name, hint, template, operands, of(_mahalanobis), mistakes)
    directly = of(lambda offset, sigma, _: offset @ inverted(sigma)[0] @ offset)
    return replace(step, shortcut=rule_of(directly, operands))


def _mahalanobis(
    offset: Numbers, covariance: Numbers, determinant: Number, cross: Fraction | int = 1
) -> Number:
    """Return D² by the adjugate, so that an error in |Σ| is carried. `cross` scales cross terms."""
    inverse, true_determinant = inverted(covariance)
    diagonal = np.diag(np.diag(inverse))
    adjugate = (diagonal + cross * (inverse - diagonal)) * true_determinant
    squared: Number = offset @ adjugate @ offset / determinant
    return squared


def _density_step(name: str, distance: str, determinant: Operand, size: int) -> WorkedStep:
    def density(squared: Number, volume: Number, features: int = size) -> float:
        return math.exp(-squared / 2) / math.sqrt((2 * math.pi) ** features * math.fabs(volume))

    mistakes: dict[Mistake, Function] = {
        "no half": lambda squared, volume: density(2 * squared, volume),
        "no normaliser": lambda squared, _: math.exp(-squared / 2),
        "no root" if size > 1 else "deviation": lambda squared, v: density(squared, v * v),
    }
    if size > 1:
        mistakes["one dimension"] = lambda squared, volume: density(squared, volume, 1)
    normaliser = {1: "√(2π × {})", 2: "(2π × √({}))"}.get(size, f"√((2π)^{size} × {{}})")
    hint = Message(
        "The density is exp(−D²/2) ÷ {normaliser}.",
        normaliser=normaliser.format("σ²" if size == 1 else "|Σ|").replace("(|Σ|)", "|Σ|"),
    )
    template = f"exp(−({{}})/2) ÷ {normaliser}"
    return computed(name, hint, template, [distance, determinant], density, mistakes)


def shared_covariance(random: Random) -> Exercise:
    """Draw two classes with one tilted covariance, and a point at a fair distance from both."""
    while True:
        typed, point = _random_problem(random)
        if model := typed.model():
            exercise = at_point(model, point, Message("GDA"))
            values = exercise.values()
            distances = {values[f"D²(y={label})"] for label in model.classes}
            if len(distances) == 2 and NEAREST <= min(distances) <= max(distances) <= FARTHEST:
                return exercise


def _random_problem(random: Random) -> tuple[TypedGaussians, Point]:
    """Draw small whole numbers. Links rely on the order of these draws."""
    first, second = (str(2 + below(random, 3)) for _ in range(2))
    covariance = (first, one_of(random, ["-1", "1", "2"]), second)
    prior = one_of(random, tenths(2, 4) + tenths(6, 8))
    means = [(str(below(random, 5)), str(below(random, 5))) for _ in range(2)]
    classes = (
        TypedClass("0", printed(prior), means[0], covariance),
        TypedClass("1", "", means[1], covariance),
    )
    point = {axis: Fraction(below(random, 5)) for axis in ("x1", "x2")}
    return TypedGaussians(classes, shared=True), point
