"""Count each node with its parents in a table's rows."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.budget import MAKING, digits_of, is_affordable
from explorer.models.algebra.counting import Counts
from explorer.models.algebra.potential import Potential
from explorer.models.algebra.ratio import Ratio, amount, log_shares, over_common_denominator
from explorer.models.core.factor import Training
from explorer.models.core.probability import ROUNDING, exact
from explorer.models.factors.binned import BinnedFactor
from explorer.models.factors.categorical import CategoricalFactor
from explorer.models.factors.conditional import Variable
from explorer.models.networks import limits
from explorer.tables.cells import Floats, tidy_one
from explorer.tables.column import MISSING
from explorer.tables.dataset import Dataset
from explorer.tables.table import Table, no_such_column
from explorer.tables.weights import MOST_TOTAL_WEIGHT, read_weights, weights_of

MOST_EXACT_WEIGHTS = 5000  # distinct ones that are read as fractions


def split_weights(table: Table, weight: object) -> tuple[Table, Floats | None, Fraction]:
    """Take a column out as the rows' weights. Return the rest, the weights, and their unit.

    The unit makes them whole numbers if it can, so that weights such as 1/12 add up exactly.
    """
    if weight is None:
        return table, None, Fraction(1)
    name = tidy_one(weight)
    if name not in table.columns:
        raise no_such_column(name, table.columns)
    rest = table.select(other for other in table.columns if other != name)
    weights = read_weights(table, name)
    distinct, codes = np.unique(weights, return_inverse=True)
    if len(distinct) <= MOST_EXACT_WEIGHTS:
        fractions = [exact(number) or Fraction(0) for number in distinct.tolist()]
        whole, denominator = over_common_denominator(fractions)
        if max(whole, default=0) * len(weights) <= MOST_TOTAL_WEIGHT:
            return rest, np.array(whole, float)[codes], Fraction(1, denominator)
    return rest, weights, Fraction(1)


def is_joint_table(data: Dataset) -> bool:
    """Return whether the rows have weights that sum to 1, and so are probabilities."""
    try:
        weights = weights_of(data.table, data.kinds)
    except InputError:
        return False
    return weights is not None and abs(float(weights.sum()) - 1) <= ROUNDING


def variables_of(
    table: Table, names: Iterable[str], binned: Collection[str] = (), weights: Floats | None = None
) -> dict[str, Variable]:
    """Read columns as a classifier does, with every row in one class."""
    training = Training(table, "", {}, ("",), np.zeros(len(table), int), weights)
    variables = {}
    for name in names:
        factor = (BinnedFactor if name in binned else CategoricalFactor).fit(name, training)
        if not factor or not factor.values:
            raise InputError(Message("“{name}” has no values. Give it some.", name=name))
        variables[name] = Variable(factor, factor.positions_in(table), weights)
    return variables


def counts_of(name: str, parents: Sequence[str], variables: Mapping[str, Variable]) -> Counts:
    """Count the rows in which a node and all its parents are known."""
    family = [variables[member] for member in (*parents, name)]
    shape = [member.size for member in family]
    limits.check_table(name, math.prod(shape))
    # cross_count keeps a slot for MISSING on every axis, which many parents would multiply.
    known = np.all([member.x != MISSING for member in family], axis=0)
    cells = np.ravel_multi_index(tuple(member.x[known] for member in family), shape)
    weights = variables[name].weights
    counts = np.bincount(cells, None if weights is None else weights[known], math.prod(shape))
    return counts.reshape(shape)


def ratio_rows(counts: Counts, alpha: Fraction) -> list[list[Ratio]]:
    """Return the smoothed ratios, in a row for each combination of the parents' values."""
    rows = counts.reshape(-1, counts.shape[-1])
    totals = map(amount, rows.sum(axis=1).tolist())
    return [
        [Ratio(amount(count), total, alpha, len(row)) for count in row]
        for row, total in zip(rows.tolist(), totals, strict=True)
    ]


def estimated(family: tuple[str, ...], counts: Counts, alpha: Fraction) -> Potential:
    """Estimate a node's table from counts. A row with no counts becomes uniform."""
    counts = np.where(counts.any(axis=-1, keepdims=True), counts, 1)
    if not is_affordable(MAKING * counts.size, digits_of([alpha])):
        return Potential(family, log_shares(counts, alpha))
    cells = [[ratio.value for ratio in row] for row in ratio_rows(counts, alpha)]
    return Potential.exact(family, np.array(cells, object).reshape(counts.shape))


def unseen_note(name: str) -> Message:
    return Message(
        "Some values of the parents of “{name}” are in no row together. There its table is 0/0, "
        "and is taken as uniform.",
        name=name,
    )
