"""How far each factor pushes an answer toward one class and away from another, in log-odds."""

from dataclasses import dataclass

import numpy as np

from explorer.models.core.answer import Answer
from explorer.models.core.classifier import Classifier
from explorer.tables.cells import Floats
from explorer.tables.column import Ints
from explorer.tables.table import Table

Columns = tuple[str, ...]  # those of one factor. The prior has none


def pushes(model: Classifier, answer: Answer, towards: str, against: str) -> dict[Columns, float]:
    """Find what the prior and each factor add to one class's log-odds. They sum to the answer's.

    Factors on the same columns are added together. Under one Gaussian, or AODE's mean, a
    feature's push is given those before it, by the chain rule.
    """
    a, b = model.classes.index(towards), model.classes.index(against)
    found: dict[Columns, float] = {}
    for term in answer.terms:
        is_learnt = term.exponent is not None or term.is_score
        if len(term.given) <= 1 or term.summed or term.parts or is_learnt:
            columns = tuple(term.given)
            found[columns] = found.get(columns, 0) + term.logs[a] - term.logs[b]
            continue
        known, so_far = {}, 0.0
        for name, value in term.given.items():
            known[name] = value
            logs = model.explain(known).terms[-1].logs
            log_odds = logs[a] - logs[b]
            found[name,] = log_odds - so_far
            so_far = log_odds
    return found


@dataclass(frozen=True, eq=False)
class StrongestFactors:
    """The few factors that count most for each row of a table, the strongest first."""

    factors: list[Columns]
    positions: Ints  # among `factors`, by rank and row; −1 where too few factors count
    log_odds: Floats  # of the likeliest class against the next, by rank and row


def strongest_factors(model: Classifier, table: Table, count: int) -> StrongestFactors:
    ranked = np.argsort(-np.nan_to_num(model.log_joint(table), nan=-np.inf), axis=0, kind="stable")
    rows = np.arange(len(table))
    factors: list[Columns] = []
    positions, log_odds = np.full((count, len(rows)), -1), np.zeros((count, len(rows)))
    for columns, logs in model.factor_logs(table):
        with np.errstate(invalid="ignore"):
            push = logs[ranked[0], rows] - logs[ranked[1], rows]
        push[np.isnan(push) | (abs(push) < 1e-9)] = 0
        position = np.full(len(rows), len(factors))
        factors.append(columns)
        for rank in range(count):  # an insertion sort, for all the rows at once
            wins = abs(push) > abs(log_odds[rank])
            log_odds[rank, wins], push[wins] = push[wins], log_odds[rank, wins]
            positions[rank, wins], position[wins] = position[wins], positions[rank, wins]
    return StrongestFactors(factors, positions, log_odds)
