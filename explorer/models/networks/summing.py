"""Sum a classifier's factors over the parents that a query leaves unknown."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.budget import MAKING, is_affordable
from explorer.models.algebra.elimination import summed_over
from explorer.models.algebra.ordering import cheap_order, costs
from explorer.models.algebra.potential import stay_exact
from explorer.models.algebra.ratio import Ratio
from explorer.models.core.answer import Term
from explorer.models.factors.conditional import CLASS, MOST_CELLS, ConditionalFactor


def summed_out(
    factors: Sequence[ConditionalFactor], known: Mapping[str, str], alpha: Fraction
) -> list[Term]:
    """Return a term for each group of factors that unknown variables tie together."""
    groups: list[list[ConditionalFactor]] = []
    for factor in factors:
        hidden = factor.family.keys() - known.keys()
        tied = [group for group in groups if any(hidden & other.family.keys() for other in group)]
        joined = [other for group in tied for other in group]
        groups = [*(group for group in groups if group not in tied), [*joined, factor]]
    return [_term(group, known, alpha) for group in groups]


def _term(factors: list[ConditionalFactor], known: Mapping[str, str], alpha: Fraction) -> Term:
    members = {name: node for factor in factors for name, node in factor.family.items()}
    positions = {name: members[name].position(known[name]) for name in members if name in known}
    hidden = [factor.name for factor in factors if factor.name not in known]
    sizes = [zip((CLASS, *factor.family), factor.counts.shape, strict=True) for factor in factors]
    scopes = [{name: n for name, n in scope if name not in known} for scope in sizes]
    order = cheap_order(scopes, hidden)
    cells = costs(scopes, order)
    if max(cells) > MOST_CELLS:
        raise InputError(Message("Too many parents are unknown to sum over. Give some a value."))
    # A sum is undefined if it depends on whether a 0/0 is taken for 0 or for 1.
    stand_ins = [0] if alpha else [0, 1]
    operations = MAKING * sum(cells) * len(stand_ins)
    exact = is_affordable(operations) and stay_exact(
        [factor.potential(positions, alpha, 0, exact=True) for factor in factors], operations
    )
    sums = []
    for stand_in in stand_ins:
        tables = [factor.potential(positions, alpha, stand_in, exact) for factor in factors]
        sums.append(summed_over(tables, order).cells)
    is_defined = sums[0] == sums[-1]
    given = {factor.name: known[factor.name] for factor in factors if factor.name in known}
    if exact:
        pairs = zip(sums[0], is_defined, strict=True)
        ratios = (Ratio(p.numerator, p.denominator) if ok else Ratio(0, 0) for p, ok in pairs)
        term = Term.counted(given, tuple(ratios))
    else:
        term = Term(given, tuple(np.where(is_defined, sums[0], math.nan).tolist()))
    conditions = {name: known[name] for name in positions if name not in given}
    return replace(term, parents=conditions, summed=tuple(hidden))
