"""What a model's decisions would have cost, on rows that it had not seen."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.models.core.decision import winners
from explorer.models.core.losses import Losses
from explorer.models.evaluation.blocks import blocks
from explorer.models.evaluation.cross_validation import Evaluation
from explorer.models.evaluation.folds import scored
from explorer.tables.cells import Floats
from explorer.tables.column import Ints


@dataclass(frozen=True)
class Cost:
    mean: float  # for one row
    error: float  # the mean's standard error
    shares: tuple[float, ...]  # of the rows, by action
    ties: int
    unanswered: int


def cost_of(evaluation: Evaluation, key: str, losses: Losses) -> Cost:
    """Measure a model's mean loss on held-out rows.

    Actions that tie share their row equally. A row with no answer is decided by the prior.
    """
    y = evaluation.y
    baseline = evaluation.held_out["commonest"].models[0]
    assert baseline
    by_prior = winners(
        scored(baseline, evaluation.table.take(np.arange(1)), evaluation.labels), losses
    )
    paid = np.empty(len(y))
    taken = np.zeros(len(losses.actions))
    ties = unanswered = 0
    for rows, scores in _held_out_scores(evaluation, key):
        best = winners(scores, losses)
        count = best.sum(axis=0)
        ties += int((count > 1).sum())
        unanswered += int((count == 0).sum())
        best = np.where(count > 0, best, by_prior)
        chances = best / best.sum(axis=0)
        paid[rows] = (chances * losses.matrix[:, y[rows]]).sum(axis=0)
        taken += chances.sum(axis=1)
    error = paid.std(ddof=1) / np.sqrt(len(y))
    return Cost(float(paid.mean()), float(error), tuple(taken / len(y)), ties, unanswered)


def _held_out_scores(evaluation: Evaluation, key: str) -> Iterator[tuple[Ints, Floats]]:
    """Yield positions of rows and their log scores, recomputing any that were not kept."""
    answers, labels = evaluation.held_out[key], evaluation.labels
    for fold in range(evaluation.fold_count):
        rows = np.flatnonzero(evaluation.folds == fold)
        if len(answers.posteriors) == len(labels):
            with np.errstate(divide="ignore"):
                logs = np.log(answers.posteriors[:, rows])
            yield rows, logs
        elif (model := evaluation.model(key, fold)) is None:
            yield rows, np.full((len(labels), len(rows)), -np.inf)
        else:
            for place, block in blocks(evaluation.table.take(rows), len(labels)):
                yield rows[place], evaluation.run(scored, model, block, labels)
