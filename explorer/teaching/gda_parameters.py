"""Where an exercise on GDA gets its priors, means and covariances: stated, or from a few rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np
import pandas as pd

from explorer.locales import Message
from explorer.models.algebra.ratio import Ratio
from explorer.models.classifiers.gda import GDA
from explorer.models.core.answer import Number
from explorer.models.core.mistakes import Mistake
from explorer.models.core.notation import subscript
from explorer.models.core.steps import Rule, Values, WorkedStep, always, looked_up
from explorer.models.factors.moments import ClassRows, FewRows, Moments
from explorer.tables.cells import spell
from explorer.tables.table import Table
from explorer.teaching.entry import rounded, to_places
from explorer.teaching.exercise import Card, printed, rows_of
from explorer.teaching.formulas import Operand, given

DIGITS = 4  # to which fitted parameters are rounded

Matrix = list[list[Operand]]


@dataclass(frozen=True)
class Parameters:
    """Each class's mean and covariance, with what a question shows and asks to reach them."""

    means: list[list[Operand]]
    covariances: list[Matrix]  # one, if the classes share it
    steps: list[WorkedStep]
    conventions: list[Message]
    cards: Sequence[Card] = ()
    table: Table | None = None


def parameters_of(model: GDA, columns: Sequence[str]) -> Parameters:
    """Ask for the parameters if the rows are few enough, and state them otherwise."""
    [factor] = model.factors
    known = [factor.columns.index(name) for name in columns]
    rows = factor.rows
    if rows and not rows.is_floored and rows.weights is None:
        return _estimated(model, rows, known)
    if factor.exact:
        return _stated(model, columns, factor.exact.marginal(known), [])
    fitted = Moments(factor.means, factor.covariances).marginal(known)
    note = Message("The parameters have been fitted for you, and rounded.")
    return _stated(model, columns, _rounded(fitted), [note])


def _rounded(fitted: Moments) -> Moments:
    """Round the covariances to a few digits, and the means to match the standard deviations."""
    variances = np.diagonal(fitted.covariances, axis1=1, axis2=2).min(axis=0)
    places = [DIGITS - 2 - math.floor(math.log10(variance) / 2) for variance in variances]
    means = [[to_places(x, n) for x, n in zip(mean, places, strict=True)] for mean in fitted.means]
    covariances = np.vectorize(rounded, otypes=[object])(fitted.covariances, DIGITS)
    return Moments(np.array(means, object), covariances)


def _stated(
    model: GDA, columns: Sequence[str], moments: Moments, conventions: list[Message]
) -> Parameters:
    labels = [f"y={label}" for label in model.classes]
    priors = [Ratio.given(ratio.value, printed(ratio)) for ratio in model.prior_term.ratios or ()]
    means = [[given(x) for x in mean] for mean in moments.means]
    is_shared = (moments.covariances == moments.covariances[0]).all()
    distinct = moments.covariances[:1] if is_shared else moments.covariances
    covariances = [[[given(x) for x in row] for row in matrix] for matrix in distinct]
    by_class = [[prior, *mean] for prior, mean in zip(priors, means, strict=True)]
    heads = ("p(y)", *(f"μ({name})" for name in columns))
    cards = [Card(Message("Priors and means"), heads, rows_of(labels, by_class))]
    for label, matrix in zip(labels, covariances, strict=False):
        symbol = "σ²" if len(columns) == 1 else "Σ"
        title = Message("{symbol}, for every class", symbol=symbol)
        cards.append(
            Card(
                title if is_shared else f"{symbol}({label})",
                tuple(columns),
                rows_of(columns, matrix),
            )
        )
    steps = [looked_up(f"p({label})", prior) for label, prior in zip(labels, priors, strict=True)]
    return Parameters(
        [[*mean] for mean in means],
        [[[*row] for row in matrix] for matrix in covariances],
        steps,
        conventions,
        cards,
    )


def _estimated(model: GDA, rows: FewRows, known: list[int]) -> Parameters:
    names = [model.factors[0].columns[j] for j in known]
    labels = [f"y={label}" for label in model.classes]
    classes = [ClassRows(of_class.x[:, known], of_class.weights) for of_class in rows.classes]
    means = [[f"μ({name} | {label})" for name in names] for label in labels]
    steps = [model.prior_step(k) for k in range(len(labels))]
    for of_class, mean in zip(classes, means, strict=True):
        steps += [_mean_step(name, of_class, j) for j, name in enumerate(mean)]
    pools = [range(len(labels))] if rows.shared else [[k] for k in range(len(labels))]
    covariances = []
    for pool, estimate in zip(pools, rows.estimates, strict=True):
        members = [(classes[k], means[k]) for k in pool]
        other = estimate.count if rows.ddof else estimate.count - len(members)
        matrix: Matrix = [[given(0)] * len(names) for _ in names]
        for i, j in combinations_with_replacement(range(len(names)), 2):
            if i == j or not rows.diagonal:
                name = _entry_name(i, j, len(names), "" if rows.shared else labels[pool[0]])
                matrix[i][j] = matrix[j][i] = name
                steps.append(_covariance_step(name, members, i, j, estimate.divisor, other))
        covariances.append(matrix)
    frame = pd.DataFrame(rows.x[:, known], columns=names).map(spell)
    frame.insert(len(names), "y", np.array(model.classes)[rows.y], allow_duplicates=True)
    table = Table.of(frame.astype("str"))
    conventions = _conventions(model, rows)
    return Parameters([[*mean] for mean in means], covariances, steps, conventions, table=table)


def _conventions(model: GDA, rows: FewRows) -> list[Message]:
    if rows.shared:
        divisor = f"n − {len(model.classes)}" if rows.ddof else "n"
        how = Message(
            "The classes share one Σ: add their sums of products of deviations, and divide by "
            "{divisor}, where n counts all the rows.",
            divisor=divisor,
        )
    else:
        how = Message(
            "Each class has its own Σ: divide its sums of products of deviations by {divisor}, "
            "where n counts its rows.",
            divisor="n − 1" if rows.ddof else "n",
        )
    conventions = [how]
    if rows.diagonal:
        conventions.append(Message("This model keeps only the diagonal of Σ."))
    if model.prior.given:
        shares = zip(model.classes, model.prior.given, strict=True)
        prior = ", ".join(f"p(y={label}) = {printed(share)}" for label, share in shares)
        conventions.append(Message("The prior is given: {prior}.", prior=prior))
    return conventions


def _entry_name(i: int, j: int, size: int, label: str) -> str:
    symbol = "σ²" if size == 1 else f"Σ{subscript(i + 1)}{subscript(j + 1)}"
    return f"{symbol}({label})" if label else symbol


def _mean_step(name: str, rows: ClassRows, j: int) -> WorkedStep:
    mistakes: dict[Mistake, Rule] = {"undivided": always(rows.mean[j] * rows.count)}
    return WorkedStep(
        name, Message("Average this class's numbers."), always(rows.mean[j]), mistakes
    )


def _covariance_step(
    name: str,
    members: list[tuple[ClassRows, list[str]]],
    i: int,
    j: int,
    divisor: Fraction,
    other_divisor: Fraction,
) -> WorkedStep:
    """Make the step for one entry of Σ. Each member is a class's rows, and its means' steps."""

    def scatter(values: Values) -> Number:
        """Sum the products of deviations, about whatever means the student found."""
        total: Number = sum(
            (x[i] - values[mean[i]]) * (x[j] - values[mean[j]])
            for rows, mean in members
            for x in rows.x
        )
        return total

    mistakes: dict[Mistake, Rule] = {
        "undivided": scatter,
        "other divisor": lambda values: scatter(values) / other_divisor,
    }
    hint = Message(
        "In each row, multiply the two features' deviations from their class's means. "
        "Add these up, and divide by {divisor}.",
        divisor=printed(divisor),
    )
    uses = tuple(dict.fromkeys(mean[n] for _rows, mean in members for n in (i, j)))
    return WorkedStep(name, hint, lambda values: scatter(values) / divisor, mistakes, uses)
